// How a rulebook's cost grows with its length.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cardsOf, seededRandom, someWords, writeFiles, writeGame } from './deck.mjs';
import { cutsheet, runOnce, sideBySide } from './measure.mjs';
import { printTargets, target } from './report.mjs';

export function measure(work) {
  const [short, long] = [20, 200].map((pages) => bookOf(join(work, `book-${pages}`), pages));
  const results = sideBySide({ short: short.command, long: long.command });
  printTargets('Rulebooks', [
    target(`${long.pages} pages: time, against ${short.pages}`, results.long.seconds / results.short.seconds, '×', {
      most: 12,
    }),
    target(`${long.pages} pages: peak memory`, results.long.mebibytes, 'MiB', { most: 500 }),
  ]);
}

/** Adds chapters until the book has at least this many pages. */
function bookOf(folder, wantedPages) {
  const cards = cardsOf(9);
  const gameFile = readFileSync(join(writeGame(folder, cards), 'game.yaml'), 'utf8');
  const command = cutsheet(folder, 'build', '--no-cache', '--out', 'kit');
  for (let chapters = Math.ceil(wantedPages / 3); ; ) {
    const random = seededRandom(3);
    const text = Array.from({ length: chapters }, (_, index) => chapter(index, cards[index % 9].name, random));
    writeFiles(folder, {
      'game.yaml': `${gameFile}rulebooks: { rules: rules.md }\n`,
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
