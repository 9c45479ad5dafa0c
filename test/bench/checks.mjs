// The commands that people wait on most: checking a deck, and checking data.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cardsOf, writeGame } from './deck.mjs';
import { bareNodeSeconds, cutsheet, runOnce, sideBySide } from './measure.mjs';
import { figure, printTargets, target } from './report.mjs';

const DECK = fileURLToPath(new URL('../../content/sysifus-corp/decks/recommended.yaml', import.meta.url));
const RENDERER_PACKAGES = ['satori', 'pdfkit', 'fontkit', '@resvg', 'harfbuzzjs'];

export function measure(work) {
  const checkData = (count) => cutsheet(writeGame(join(work, `rows-${count}`), cardsOf(count)), 'check', '--data-only');
  const commands = { small: checkData(1000), large: checkData(10_000) };
  const { small, large } = sideBySide(commands);

  const { cwd } = commands.small;
  const checkDeck = { ...cutsheet(cwd, 'deck', 'check', DECK), env: {}, weigh: false };
  const { deck } = sideBySide({ deck: checkDeck }, 11);
  const renderers = renderersLoadedBy(checkDeck);
  if (renderersLoadedBy(cutsheet(cwd, 'build', '--only', 'cards/nothing-of-this-name'), 2).length === 0) {
    throw new Error('Node no longer logs the modules that it loads');
  }

  printTargets('Checking', [
    target(
      `\`deck check\` (${figure(deck.seconds, 's')}), against \`node -e 0\``,
      deck.seconds / bareNodeSeconds(cwd),
      '×',
      { most: 15 },
    ),
    target('`deck check`: rendering packages loaded', renderers.length, '', { most: 0 }),
    target(
      `\`--data-only\`, 10,000 rows (${figure(large.seconds, 's')}), against 1,000`,
      large.seconds / small.seconds,
      '×',
      { most: 12 },
    ),
    target('`--data-only`, 10,000 rows: peak memory', large.mebibytes, 'MiB', { most: 400 }),
  ]);
}

function renderersLoadedBy(command, status = 0) {
  const { stderr } = runOnce({ ...command, status, env: { NODE_DEBUG: 'esm,module' } });
  // A bundled package is named in the comments of the chunk that holds it.
  const chunks = [...new Set(stderr.match(/file:\S+\/dist\/[\w.-]+\.js/g))].map((url) =>
    readFileSync(new URL(url), 'utf8'),
  );
  const loaded = [stderr, ...chunks].join('\n');
  return RENDERER_PACKAGES.filter((name) => loaded.includes(`node_modules/${name}/`));
}
