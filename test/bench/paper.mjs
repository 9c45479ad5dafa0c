// The sheets and the ink that each bundled kit takes: all of it, and a first game. It needs poppler's pdftoppm.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { build } from '../../dist/index.js';
import { printTable } from './report.mjs';

/** For each page, the share of it that cyan, magenta, yellow and black cover, added up. Greys take black alone. */
export function inkOfPages(pdf) {
  const pictures = execFileSync('pdftoppm', ['-r', '36', pdf], { maxBuffer: 1 << 30 });
  const pages = [];
  for (let at = 0; at < pictures.length; ) {
    const [head, width, height] = /^P6\s(\d+) (\d+)\s255\s/.exec(pictures.toString('latin1', at, at + 30));
    const end = at + head.length + 3 * width * height;
    let ink = 0;
    for (at += head.length; at < end; at += 3) {
      const lightest = Math.max(pictures[at], pictures[at + 1], pictures[at + 2]);
      ink += 255 - lightest + (3 * lightest - pictures[at] - pictures[at + 1] - pictures[at + 2]);
    }
    pages.push(ink / 255 / width / height);
  }
  return pages;
}

/** `BENCH_GAMES` may name some of them, with commas between. */
export async function measure(work) {
  const bundled = readdirSync(new URL('../../content', import.meta.url)).filter((name) => !name.includes('.'));
  const rows = [];
  for (const game of process.env.BENCH_GAMES?.split(',') ?? bundled) {
    const out = join(work, 'paper', game);
    const { pages, backs, firstGames = [] } = await build(game, { out, paper: 'a4' });
    const ink = inkOfPages(join(out, 'sheets.pdf'));
    const whole = { pages: ink.map((_, index) => index + 1), sheets: backs.startsWith('duplex') ? pages / 2 : pages };
    for (const job of [whole, ...firstGames]) {
      const used = job.pages.reduce((total, page) => total + ink[page - 1], 0);
      const name = job === whole ? 'The whole kit' : `A first game${job.players ? ` for ${job.players}` : ''}`;
      rows.push([game, name, String(job.sheets), used.toFixed(1)]);
    }
  }
  printTable(
    'Paper and ink on A4. Ink is counted in pages of one solid colour',
    ['Game', 'Job', 'Sheets', 'Ink'],
    rows,
  );
}
