// A bundled game built from a translation, beside the same from its source.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { po } from 'gettext-parser';
import { writeFiles } from './deck.mjs';
import { cutsheet, runOnce, sideBySide } from './measure.mjs';
import { figure, printTable, printTargets, target } from './report.mjs';

export function measure(work) {
  const cwd = writeFiles(join(work, 'languages'), {});
  runOnce(cutsheet(cwd, 'init', 'game', '--from', 'sysifus-corp'));
  runOnce(cutsheet(cwd, 'translate', 'game', 'es'));
  // Each text stands for its own translation, so that both kits have the same amount to set.
  const path = join(cwd, 'game', 'lang', 'es.po');
  const table = po.parse(readFileSync(path));
  for (const entry of Object.values(table.translations).flatMap(Object.values)) entry.msgstr[0] ||= entry.msgid;
  writeFileSync(path, po.compile(table));

  const build = (...options) => cutsheet(cwd, 'build', 'game', ...options);
  runOnce(build());
  runOnce(build('--lang', 'es'));
  const rows = Object.entries({ Cold: ['--no-cache'], Cached: [] }).map(([name, options]) => ({
    name,
    ...sideBySide({ source: build(...options), translated: build('--lang', 'es', ...options) }, 5),
  }));
  printTable(
    'Sysifus Corp, in translation',
    ['Build', 'Source', 'Translated'],
    rows.map(({ name, source, translated }) => [name, figure(source.seconds, 's'), figure(translated.seconds, 's')]),
  );
  printTargets(
    'Languages',
    rows.map(({ name, source, translated }) =>
      target(`${name}: a translated build against its source’s`, translated.seconds / source.seconds, '×', {
        most: 1.2,
      }),
    ),
  );
}
