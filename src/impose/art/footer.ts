import type { Fonts } from '../../assets/assets.ts';
import { textLine } from '../../assets/text.ts';
import type { DrawNode } from '../../drawing/drawing.ts';
import type { Game } from '../../game/game.ts';
import { toPoints } from '../../units/length.ts';
import type { Rect } from '../geometry/rect.ts';
import type { SheetPage } from '../sheets.ts';
import { LABEL_PADDING, labelIn } from './labels.ts';
import { LABEL_SIZE } from './marks.ts';

const SEPARATOR = '  ·  ';

/** Game, version, contents and page. Where room is short the names are cut, never the version or the page. */
export function drawFooter(game: Game, page: SheetPage, pageCount: number, strip: Rect, fonts: Fonts): DrawNode[] {
  const widthOf = (text: string): number => textLine(fonts, text, { size: LABEL_SIZE }).width;
  const within = (text: string, maxWidth: number): string =>
    textLine(fonts, text, { size: LABEL_SIZE, maxWidth })
      .nodes.map((node) => node.text)
      .join('');
  const version = game.version === undefined ? '' : ` ${/^\d/.test(game.version) ? 'v' : ''}${game.version}`;
  const place = `page ${page.number} of ${pageCount}`;
  const length = toPoints(Math.max(strip.width, strip.height)) - 3 * LABEL_PADDING;
  const room = length - widthOf([version, '', place].join(SEPARATOR));
  const contents = contentsOf(page);
  const name = within(game.name, Math.max(room / 2, room - widthOf(contents)));
  return labelIn(strip, [name + version, within(contents, room - widthOf(name)), place].join(SEPARATOR), fonts, true);
}

function contentsOf({ kind, number, placements }: SheetPage): string {
  if (kind === 'blank') return `back of page ${number - 1}, blank on purpose`;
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
