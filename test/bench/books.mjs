// How a rulebook's cost grows with its length, and how it compares with Chromium printing the web edition.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cardsOf, seededRandom, someWords, writeFiles, writeGame } from './deck.mjs';
import { cutsheet, findProgram, runOnce, sideBySide } from './measure.mjs';
import { CHROMIUM_FLAGS } from './peers.mjs';
import { figure, printTable, printTargets, target } from './report.mjs';

const DESIGN = 'look: tome, columns: 2';

export function measure(work) {
  const [short, long, longest] = [10, 100, 200].map((pages) => bookOf(join(work, `book-${pages}`), pages));
  const [shortDesigned, designed] = [10, 100].map((pages) => bookOf(join(work, `tome-${pages}`), pages, DESIGN));
  const results = sideBySide({
    short: short.command,
    long: long.command,
    longest: longest.command,
    shortDesigned: shortDesigned.command,
    designed: designed.command,
    browser: printedByChromium(long),
    designedBrowser: printedByChromium(designed),
  });
  const ratio = (a, b) => results[a].seconds / results[b]?.seconds;
  const times = (name, { pages }, own, browser) => [
    `${pages} pages, ${name}`,
    figure(results[own].seconds, 's'),
    figure(results[browser]?.seconds, 's'),
  ];
  printTable(
    'Rulebooks, against Chromium',
    ['Book', 'cutsheet: the whole kit', 'Chromium: the web edition to PDF'],
    [times('classic', long, 'long', 'browser'), times('tome in two columns', designed, 'designed', 'designedBrowser')],
  );
  printTargets('Rulebooks', [
    target(`${long.pages} pages: time, against ${short.pages}`, ratio('long', 'short'), '×', { most: 12 }),
    target(
      `${designed.pages} pages in columns: time, against ${shortDesigned.pages}`,
      ratio('designed', 'shortDesigned'),
      '×',
      { most: 12 },
    ),
    target(`${long.pages} pages: time, against Chromium`, ratio('long', 'browser'), '×', { most: 1 }),
    target(`${designed.pages} pages in columns: time, against Chromium`, ratio('designed', 'designedBrowser'), '×', {
      most: 1,
    }),
    target(`${longest.pages} pages: peak memory`, results.longest.mebibytes, 'MiB', { most: 500 }),
  ]);
}

function printedByChromium({ command: { cwd } }) {
  const chromium = findProgram('chromium', 'chromium-browser', 'google-chrome');
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const argv = [chromium, ...CHROMIUM_FLAGS, ...asRoot, '--print-to-pdf=chromium.pdf', 'kit/rules.html'];
  return chromium && { cwd, env: process.env, argv, weigh: false };
}

/** Adds chapters until the book has at least this many pages. */
function bookOf(folder, wantedPages, design = '') {
  const cards = cardsOf(9);
  const gameFile = readFileSync(join(writeGame(folder, cards), 'game.yaml'), 'utf8');
  const command = cutsheet(folder, 'build', '--no-cache', '--out', 'kit');
  for (let chapters = Math.ceil(wantedPages / 3); ; ) {
    const random = seededRandom(3);
    const text = Array.from({ length: chapters }, (_, index) => chapter(index, cards[index % 9].name, random));
    writeFiles(folder, {
      'game.yaml': `${gameFile}language: en\nrulebooks: { rules: { source: rules.md, ${design} } }\n`,
      'rules.md': `::contents\n\n${text.join('\n')}`,
    });
    runOnce(command);
    const pages = readFileSync(join(folder, 'kit/rules.pdf'), 'latin1').match(/\/Type\s*\/Page\b/g).length;
    if (pages >= wantedPages) return { command, pages };
    chapters = Math.max(chapters + 1, Math.floor((chapters * wantedPages) / pages));
  }
}

function chapter(index, card, random) {
  const words = (count) => someWords(random, count);
  return `# Chapter ${index + 1}

${words(70)} {coin} \`= ${index} + 1 -> ${index + 1}\` **${words(3)}** [[Chapter ${Math.max(1, index)}]] ${words(40)}.

- ${words(20)}
  - ${words(12)}
- ${words(20)}

::figure[${card}]{caption="${words(6)}" width=30mm}

${words(90)}.

::table[cards where cost > 4]{columns="name, cost"}
`;
}
