// What it costs to refuse a game that is beyond a limit.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { QUICK, SLOW } from '../support/over-limit.mjs';
import { cutsheet, runOnce } from './measure.mjs';
import { printTable, target } from './report.mjs';

const MOST_SECONDS = 5;
const MOST_MEGABYTES = 512;

export function measure(work) {
  const rows = [...QUICK, ...SLOW].map(({ what, limit, files }, index) => {
    const folder = join(work, `over-limit-${index}`);
    mkdirSync(folder);
    for (const [name, content] of Object.entries(files())) writeFileSync(join(folder, name), content);
    const { seconds, mebibytes, stderr } = runOnce({ ...cutsheet(folder, 'build'), status: 1 });
    if (!stderr.includes(`over the ${limit} limit`)) throw new Error(`${what} passed the ${limit} limit:\n${stderr}`);

    const [, time, , isQuick] = target(what, seconds, 's', { most: MOST_SECONDS });
    const [, memory, , isSmall] = target(what, (mebibytes * 2 ** 20) / 1e6, 'MB', { most: MOST_MEGABYTES });
    return [what, limit, time, memory, isQuick === 'yes' ? isSmall : isQuick];
  });
  printTable(
    `Refusing a game, within ${MOST_SECONDS} s and ${MOST_MEGABYTES} MB`,
    ['Game', 'Limit named', 'Time', 'Peak memory', 'Holds'],
    rows,
  );
}
