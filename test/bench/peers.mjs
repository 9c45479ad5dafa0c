// The same deck through cutsheet, headless Chromium and Typst.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cardsOf, cardsYaml, STYLES, writeGame, writePeerSources } from './deck.mjs';
import { cutsheet, findProgram, megabytesOf, sideBySide } from './measure.mjs';
import { figure, printTable, printTargets, target } from './report.mjs';

const SIZES = (process.env.BENCH_CARDS ?? '100,1000,10000').split(',').map(Number);
/** Each row's name, and the row of Chromium's that it is compared with. */
const ROWS = {
  cold: ['cutsheet', 'Chromium'],
  rebuild: ['cutsheet, after one edit', 'Chromium'],
  Chromium: ['Chromium', 'Chromium'],
  Typst: ['Typst', 'Chromium'],
  rich: ['cutsheet, rich CSS', 'richChromium'],
  richChromium: ['Chromium, rich CSS', 'richChromium'],
};
/** Chromium takes minutes over more, so a larger deck is run once, and in plain CSS only. */
const MOST_REPEATED = 1000;
/** The ratios to Chromium are targets, and a shared machine is noisy. */
const TURNS = Number(process.env.BENCH_RUNS ?? 7);
export const CHROMIUM_FLAGS = `--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
  --disable-component-update --disable-sync --no-pdf-header-footer --user-data-dir=profile`.split(/\s+/);

export function measure(work) {
  const programs = {
    Chromium: findProgram('chromium', 'chromium-browser', 'google-chrome'),
    Typst: findProgram('typst'),
  };
  for (const [name, path] of Object.entries(programs)) if (!path) console.log(`\n${name} is not installed: skipped.`);
  const results = new Map(SIZES.map((count) => [count, measureDeck(work, count, programs)]));

  printTable(
    'Against Chromium and Typst',
    ['Cards', 'Tool', 'Time', 'Against Chromium', 'Peak memory', 'File'],
    [...results].flatMap(([count, tools]) =>
      Object.entries(tools).map(([tool, { seconds, mebibytes, megabytes }]) => [
        count.toLocaleString('en'),
        ROWS[tool][0],
        figure(seconds, 's'),
        figure(seconds / tools[ROWS[tool][1]]?.seconds, '×'),
        figure(mebibytes, 'MiB'),
        figure(megabytes, 'MB'),
      ]),
    ),
  );

  const { cold, rebuild, rich, Chromium, richChromium, Typst } = results.get(1000) ?? {};
  const large = results.get(10_000)?.cold;
  printTargets('1,000 cards', [
    target('Cold build, against Chromium', cold?.seconds / Chromium?.seconds, '×', { most: 0.8 }),
    target('Cold build with rich CSS, against Chromium', rich?.seconds / richChromium?.seconds, '×', { most: 1 }),
    target('Rebuild after one edit, against Chromium', rebuild?.seconds / Chromium?.seconds, '×', { most: 0.4 }),
    target('File size', cold?.megabytes, 'MB', { most: 0.36 }),
    target('File size, against Chromium', cold?.megabytes / Chromium?.megabytes, '×', { most: 0.75 }),
    target('File size, against Typst', cold?.megabytes / Typst?.megabytes, '×', { most: 1 }),
    target('Peak memory', Math.max(cold?.mebibytes, rebuild?.mebibytes, rich?.mebibytes), 'MiB', { most: 350 }),
    target('10,000 cards: time, against 1,000', large?.seconds / cold?.seconds, '×', { most: 11 }),
    target('10,000 cards: peak memory', large?.mebibytes, 'MiB', { most: 800 }),
  ]);
}

function measureDeck(work, count, programs) {
  const cards = cardsOf(count);
  const isRepeated = count <= MOST_REPEATED;
  const plain = commandsFor(join(work, `plain-${count}`), cards, STYLES.plain, programs);
  const rich = isRepeated ? commandsFor(join(work, `rich-${count}`), cards, STYLES.rich, programs) : {};
  const commands = { ...plain, rich: rich.cold, richChromium: rich.Chromium };
  const measured = sideBySide(commands, isRepeated ? TURNS : 1);
  for (const [tool, result] of Object.entries(measured))
    result.megabytes = megabytesOf(join(commands[tool].cwd, commands[tool].output));
  return measured;
}

/** `rebuild` must follow `cold`, whose cache it uses. */
function commandsFor(folder, cards, css, { Chromium, Typst }) {
  const cwd = writeGame(folder, cards, undefined, css);
  writePeerSources(cwd, cards, css);
  const build = { ...cutsheet(cwd, 'build', '--out', 'kit'), output: 'kit/sheets.pdf' };
  const save = (rows) => writeFileSync(join(cwd, 'cards.yaml'), cardsYaml(rows));
  const startCold = () => {
    save(cards);
    rmSync(build.env.CUTSHEET_CACHE_DIR, { recursive: true, force: true });
  };
  const middle = cards.length >> 1;
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  return {
    cold: { ...build, before: startCold },
    rebuild: { ...build, before: () => save(cards.with(middle, { ...cards[middle], name: 'Edited' })) },
    Chromium: Chromium && {
      cwd,
      env: process.env,
      argv: [Chromium, ...CHROMIUM_FLAGS, ...asRoot, '--print-to-pdf=chromium.pdf', 'cards.html'],
      output: 'chromium.pdf',
    },
    Typst: Typst && {
      cwd,
      argv: [Typst, 'compile', '--ignore-system-fonts', '--font-path', '.', 'cards.typ', 'typst.pdf'],
      output: 'typst.pdf',
    },
  };
}
