import type { DrawNode } from '../../drawing/drawing.ts';
import { Memo } from '../../drawing/memo.ts';
import type { Fonts } from '../../fonts/fonts.ts';
import type { Game } from '../../game/game.ts';
import type { Rect } from '../geometry/rect.ts';
import type { SheetPage } from '../sheets.ts';
import { centredIn, roomIn, smallPrint } from './labels.ts';

const SEPARATOR = ' · ';

/** Game, version, contents and page. Where room is short the names are cut, never the version or the page. */
export function footerWriter(game: Game, pageCount: number, fonts: Fonts): (page: SheetPage, strip: Rect) => DrawNode {
  const version = game.version === undefined ? '' : ` ${/^\d/.test(game.version) ? 'v' : ''}${game.version}`;
  const widthOf = (text: string): number => smallPrint(text, fonts).width;
  const fixed = widthOf(`${version}${SEPARATOR}${SEPARATOR}page ${pageCount} of ${pageCount}`);
  const starts = new Memo<string>(100_000);
  return (page, strip) => {
    const room = roomIn(strip) - fixed;
    const contents = contentsOf(page);
    const start = starts.get(`${room} ${contents}`, () => {
      const name = smallPrint(game.name, fonts, Math.max(room / 2, room - widthOf(contents)));
      return name.text + version + SEPARATOR + smallPrint(contents, fonts, room - name.width).text;
    });
    return centredIn(strip, smallPrint(`${start}${SEPARATOR}page ${page.number} of ${pageCount}`, fonts), true);
  };
}

function contentsOf({ kind, placements }: SheetPage): string {
  if (kind === 'blank') return 'this back is blank on purpose';
  const partsByName = new Map<string, Set<string>>();
  for (const { piece, part } of placements) {
    const { component, row } = piece;
    const name = part && component.rows.length > 1 ? `${component.name}: ${row.name}` : component.name;
    const parts = partsByName.get(name) ?? new Set();
    partsByName.set(name, part ? parts.add(part.label) : parts);
  }
  const names = [...partsByName].map(([name, parts]) =>
    parts.size === 0 ? name : `${name}, part ${[...parts].join(' + ')}`,
  );
  return `${names.join('; ')}${kind === 'backs' ? ' (backs)' : ''}`;
}
