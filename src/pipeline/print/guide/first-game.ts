import type { Game, Row } from '../../../game/game.ts';
import type { Sheets } from '../../../impose/sheets.ts';
import { type BookBlock, bold, plain } from '../../../rulebook/book.ts';
import { header, heading, paragraph, table, type Wording } from './blocks.ts';
import { pageRanges } from './contents.ts';

/** The pages to print and the things to bring for each number of players. Numbers that need the same share a line. */
export function firstGameBlocks(game: Game, { firstGames }: Sheets, wording: Wording): BookBlock[] {
  const { firstGame, components } = game;
  if (!firstGames || !firstGame) return [];
  const { words, safe } = wording;
  const isUnneeded = (row: Row): boolean => firstGame.copies.get(row)?.every((count) => count === 0) === true;
  const supplies = components.flatMap(({ kind, rows }) =>
    kind === 'supply' ? rows.filter((row) => !isUnneeded(row)) : [],
  );
  const lines: { least?: number; most?: number; cells: string[] }[] = [];
  for (const [index, { players, pages, sheets }] of firstGames.entries()) {
    const brought = supplies.flatMap((row) => {
      const count = firstGame.copies.get(row)?.[index] ?? row.copies;
      return count > 0 ? [`${words.number(count)}\u00a0× ${row.name}`] : [];
    });
    const cells = [
      pageRanges(pages),
      words.number(sheets),
      ...(supplies.length > 0 ? [brought.join(words.comma)] : []),
    ];
    const last = lines.at(-1);
    if (last?.cells.join('|') === cells.join('|')) last.most = players;
    else lines.push({ least: players, most: players, cells });
  }
  const unneeded = components.filter(({ rows }) => rows.length > 0 && rows.every(isUnneeded));
  const hasPlayers = lines[0]?.least !== undefined;
  const rows = lines.map(({ least, most, cells }) => [
    ...(hasPlayers ? [bold(least === most ? `${least}` : `${least}–${most}`)] : []),
    ...cells.map((cell) => plain(safe(cell))),
  ]);
  const names = safe(words.list(unneeded.map(({ name }) => name)));
  const columns = header(
    wording,
    ...(hasPlayers ? (['player_count'] as const) : []),
    'pages',
    'sheet_count',
    ...(supplies.length > 0 ? (['bring'] as const) : []),
  );
  return [
    heading(words.say('first_game')),
    paragraph(
      words.say('first_game_pages', { file: 'sheets.pdf' }) +
        (unneeded.length > 0 ? words.gap + words.say('first_game_later', { names }) : ''),
    ),
    table(columns, rows),
  ];
}
