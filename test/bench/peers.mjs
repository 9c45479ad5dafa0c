// The same deck through cutsheet, headless Chromium and Typst.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cardsOf, cardsYaml, writeGame, writePeerSources } from './deck.mjs';
import { cutsheet, findProgram, megabytesOf, sideBySide } from './measure.mjs';
import { figure, printTable, printTargets, target } from './report.mjs';

const SIZES = (process.env.BENCH_CARDS ?? '100,1000,10000').split(',').map(Number);
const OUTPUTS = {
  satori: 'kit/sheets.pdf',
  cutsheet: 'kit/sheets.pdf',
  rebuild: 'kit/sheets.pdf',
  Chromium: 'chromium.pdf',
  Typst: 'typst.pdf',
};
const NAMES = { rebuild: 'cutsheet, after one edit', satori: 'cutsheet, all through satori' };
/** The ratios to Chromium are targets, and a shared machine is noisy. */
const TURNS = Number(process.env.BENCH_RUNS ?? 7);
const CHROMIUM_FLAGS = `--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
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
        NAMES[tool] ?? tool,
        figure(seconds, 's'),
        figure(seconds / tools.Chromium?.seconds, '×'),
        figure(mebibytes, 'MiB'),
        figure(megabytes, 'MB'),
      ]),
    ),
  );

  const { cutsheet: cold, rebuild, Chromium, Typst } = results.get(1000) ?? {};
  const large = results.get(10_000)?.cutsheet;
  printTargets('1,000 cards', [
    target('Cold build, against Chromium', cold?.seconds / Chromium?.seconds, '×', { most: 2 }),
    target('Rebuild after one edit, against Chromium', rebuild?.seconds / Chromium?.seconds, '×', { most: 0.4 }),
    target('File size', cold?.megabytes, 'MB', { most: 2 }),
    target('File size, against Chromium', cold?.megabytes / Chromium?.megabytes, '×', { most: 0.75 }),
    target('File size, against Typst', cold?.megabytes / Typst?.megabytes, '×', { most: 1 }),
    target('Peak memory', cold?.mebibytes, 'MiB', { most: 550 }),
    target('10,000 cards: time, against 1,000', large?.seconds / cold?.seconds, '×', { most: 11 }),
    target('10,000 cards: peak memory', large?.mebibytes, 'MiB', { most: 800 }),
  ]);
}

function measureDeck(work, count, programs) {
  const cards = cardsOf(count);
  const cwd = writeGame(join(work, `deck-${count}`), cards);
  writePeerSources(cwd, cards);
  const build = cutsheet(cwd, 'build', '--out', 'kit');
  const save = (rows) => writeFileSync(join(cwd, 'cards.yaml'), cardsYaml(rows));
  const startCold = () => {
    save(cards);
    rmSync(build.env.CUTSHEET_CACHE_DIR, { recursive: true, force: true });
  };
  // The same design, but for a property that the direct engine leaves to satori.
  const slowFolder = writeGame(join(work, `satori-${count}`), cards);
  const template = join(slowFolder, 'card.hbs');
  writeFileSync(template, readFileSync(template, 'utf8').replace('height: 16mm', 'height: 16mm; z-index: 0'));
  const slowBuild = cutsheet(slowFolder, 'build', '--out', 'kit');
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const commands = {
    cutsheet: { ...build, before: startCold },
    rebuild: { ...build, before: () => save(cards.with(count >> 1, { ...cards[count >> 1], name: 'Edited' })) },
    satori: { ...slowBuild, before: () => rmSync(slowBuild.env.CUTSHEET_CACHE_DIR, { recursive: true, force: true }) },
    Chromium: programs.Chromium && {
      cwd,
      env: process.env,
      argv: [programs.Chromium, ...CHROMIUM_FLAGS, ...asRoot, `--print-to-pdf=${OUTPUTS.Chromium}`, 'cards.html'],
    },
    Typst: programs.Typst && {
      cwd,
      argv: [programs.Typst, 'compile', '--ignore-system-fonts', '--font-path', '.', 'cards.typ', OUTPUTS.Typst],
    },
  };
  const measured = sideBySide(commands, count > 1000 ? 1 : TURNS);
  for (const [tool, result] of Object.entries(measured))
    result.megabytes = megabytesOf(join(commands[tool].cwd, OUTPUTS[tool]));
  return measured;
}
