// Games played by random bots on one core, and tic-tac-toe beside boardgame.io.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { TIC_TAC_TOE } from '../play/games.mjs';
import { cutsheet, sideBySide } from './measure.mjs';
import { figure, printTable, printTargets, target } from './report.mjs';

const [OURS, THEIRS] = [500_000, 10_000];

/** Its own reducer with no client, and with its undo history turned off: the fastest way that it offers. */
const peerScript = (home) => `
const { CreateGameReducer, InitializeGame, ProcessGameConfig } = require(${JSON.stringify(join(home, 'dist/cjs/internal.js'))});
const LINES = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
const game = ProcessGameConfig({
  disableUndo: true,
  setup: () => ({ cells: Array(9).fill(null) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: { mark: ({ G, playerID }, cell) => void (G.cells[cell] = playerID) },
  endIf: ({ G: { cells }, ctx }) => {
    if (LINES.some(([a, b, c]) => cells[a] !== null && cells[a] === cells[b] && cells[a] === cells[c]))
      return { winner: ctx.currentPlayer };
    if (!cells.includes(null)) return { draw: true };
  },
});
const reducer = CreateGameReducer({ game });
const start = InitializeGame({ game, numPlayers: 2 });
let wins = 0;
for (let played = 0; played < ${THEIRS}; played++) {
  let state = start;
  while (!state.ctx.gameover) {
    const free = state.G.cells.flatMap((mark, cell) => (mark === null ? cell : []));
    const args = [free[Math.floor(Math.random() * free.length)]];
    state = reducer(state, { type: 'MAKE_MOVE', payload: { type: 'mark', args, playerID: state.ctx.currentPlayer } });
  }
  if (state.ctx.gameover.winner === '0') wins++;
}
process.exit(Math.abs(wins / ${THEIRS} - 0.585) < 0.03 ? 0 : 1);
`;

export function measure(work) {
  const cwd = join(work, 'play');
  mkdirSync(cwd);
  for (const [name, text] of Object.entries(TIC_TAC_TOE)) writeFileSync(join(cwd, name), text);
  const home = resolve(process.env.BENCH_BOARDGAME_IO ?? '.', 'node_modules/boardgame.io');
  const hasPeer = existsSync(home);
  if (!hasPeer) console.log('\nBENCH_BOARDGAME_IO names no folder with boardgame.io installed: skipped.');
  writeFileSync(join(cwd, 'peer.cjs'), peerScript(home));
  const play = (game, games, ...more) =>
    cutsheet(cwd, 'playtest', game, '--bots', 'random', '--threads', '1', '--games', String(games), ...more);
  const { two, four, few, many, peer } = sideBySide({
    two: play('sysifus-corp', 1000),
    four: play('sysifus-corp', 1000, '--players', '4'),
    few: play('.', OURS / 10),
    many: play('.', OURS),
    ...(hasPeer && { peer: { argv: [process.execPath, 'peer.cjs'], cwd, env: { NODE_ENV: 'production' } } }),
  });
  const rates = { cutsheet: OURS / many.seconds, 'boardgame.io': THEIRS / peer?.seconds };
  printTable(
    'Tic-tac-toe, by random bots on one core',
    ['Tool', 'Games a second', 'Peak memory'],
    [
      ['cutsheet', Math.round(rates.cutsheet).toLocaleString('en'), figure(many.mebibytes, 'MiB')],
      ...(peer
        ? [['boardgame.io', Math.round(rates['boardgame.io']).toLocaleString('en'), figure(peer.mebibytes, 'MiB')]]
        : []),
    ],
  );
  printTargets('Playtests', [
    target('1,000 random games of Sysifus Corp, 2 players', two.seconds, 's', { most: 10 }),
    target('1,000 random games of Sysifus Corp, 4 players', four.seconds, 's', { most: 10 }),
    target('Tic-tac-toe: games a second, against boardgame.io', rates.cutsheet / rates['boardgame.io'], '×', {
      least: 10,
    }),
    target('Peak memory, for 10 times the games', many.mebibytes / few.mebibytes, '×', { most: 1.1 }),
  ]);
}
