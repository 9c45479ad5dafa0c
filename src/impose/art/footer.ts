import type { DrawNode } from '../../drawing/drawing.ts';
import { translation } from '../../drawing/geometry.ts';
import { DRAFT_COLOR } from '../../face/fault-label.ts';
import type { Fonts } from '../../fonts/fonts.ts';
import type { Game } from '../../game/game.ts';
import type { OwnWords } from '../../language/own-words.ts';
import { textLine } from '../../text/label.ts';
import { Memo } from '../../units/memo.ts';
import type { Rect } from '../geometry/rect.ts';
import type { SheetPage } from '../sheets.ts';
import { centredIn, roomIn, smallPrint } from './labels.ts';

const SEPARATOR = ' · ';
const STAMP = { size: 8, weight: 700, color: DRAFT_COLOR, y: 1.95 };

/** Game, version, contents and page. Where room is short the names are cut, never the version or the page. */
export function footerWriter(
  game: Game,
  pageCount: number,
  fonts: Fonts,
  isDraft = false,
): (page: SheetPage, strip: Rect) => DrawNode {
  const version = game.version === undefined ? '' : ` ${/^\d/.test(game.version) ? 'v' : ''}${game.version}`;
  const { words } = game;
  const pageOf = (page: number): string => words.say('sheet_page', { page: String(page), pages: String(pageCount) });
  const widthOf = (text: string): number => smallPrint(text, fonts).width;
  const stamp = isDraft ? textLine(fonts, `${words.say('sheet_draft')}  `, STAMP) : { nodes: [], width: 0 };
  const fixed = stamp.width + widthOf(`${version}${SEPARATOR}${SEPARATOR}${pageOf(pageCount)}`);
  const starts = new Memo<string>(100_000);
  return (page, strip) => {
    const room = roomIn(strip) - fixed;
    const contents = contentsOf(page, words);
    const start = starts.get(`${room} ${contents}`, () => {
      const name = smallPrint(game.name, fonts, Math.max(room / 2, room - widthOf(contents)));
      return name.text + version + SEPARATOR + smallPrint(contents, fonts, room - name.width).text;
    });
    const line = smallPrint(`${start}${SEPARATOR}${pageOf(page.number)}`, fonts);
    if (!isDraft) return centredIn(strip, line, true);
    const rest: DrawNode = { kind: 'group', transform: translation(stamp.width, 0), children: line.nodes };
    return centredIn(strip, { ...line, nodes: [...stamp.nodes, rest], width: stamp.width + line.width }, true);
  };
}

function contentsOf({ kind, placements }: SheetPage, words: OwnWords): string {
  if (kind === 'blank') return words.say('sheet_blank');
  const partsByName = new Map<string, Set<string>>();
  for (const { piece, part } of placements) {
    const { component, row } = piece;
    const name = part && component.rows.length > 1 ? `${component.name}: ${row.name}` : component.name;
    const parts = partsByName.get(name) ?? new Set();
    partsByName.set(name, part ? parts.add(part.label) : parts);
  }
  const names = [...partsByName].map(([name, parts]) =>
    parts.size === 0 ? name : words.say('sheet_part', { name, part: [...parts].join(' + ') }),
  );
  return kind === 'backs' ? words.say('sheet_backs', { names: names.join('; ') }) : names.join('; ');
}
