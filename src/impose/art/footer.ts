import type { Fonts } from '../../assets/assets.ts';
import type { TextLine } from '../../assets/text.ts';
import type { DrawNode } from '../../drawing/drawing.ts';
import type { Game } from '../../game/game.ts';
import type { Rect } from '../geometry/rect.ts';
import type { SheetPage } from '../sheets.ts';
import { centredIn, roomIn, smallPrint } from './labels.ts';

const SEPARATOR = ' · ';

/** Game, version, contents and page. Where room is short the names are cut, never the version or the page. */
export function footerWriter(game: Game, pageCount: number, fonts: Fonts): (page: SheetPage, strip: Rect) => DrawNode {
  const version = game.version === undefined ? '' : ` ${/^\d/.test(game.version) ? 'v' : ''}${game.version}`;
  const lines = new Map<string, TextLine>();
  // Shaping is the slow part of a long job, and nearly all of a footer is the same on the next page.
  const set = (text: string, maxWidth?: number): TextLine => {
    const line = lines.get(`${maxWidth} ${text}`) ?? smallPrint(text, fonts, maxWidth);
    lines.set(`${maxWidth} ${text}`, line);
    return line;
  };
  return (page, strip) => {
    const afterName = set(version + SEPARATOR);
    const room = roomIn(strip) - afterName.width - set(`${SEPARATOR}page ${pageCount} of ${pageCount}`).width;
    const contents = contentsOf(page);
    const name = set(game.name, Math.max(room / 2, room - set(contents).width));
    const place = [set(`${SEPARATOR}page `), set(`${page.number}`), set(` of ${pageCount}`)];
    return centredIn(strip, inRow([name, afterName, set(contents, room - name.width), ...place]), true);
  };
}

/** Runs that meet in one font become one, so that a reader can search and copy the line whole. */
function inRow(lines: readonly TextLine[]): TextLine {
  const nodes: TextLine['nodes'] = [];
  let width = 0;
  for (const node of lines.flatMap((line) => line.nodes)) {
    const last = nodes.at(-1);
    if (last?.font === node.font)
      nodes.splice(-1, 1, { ...last, text: last.text + node.text, width: last.width + node.width });
    else nodes.push({ ...node, x: width });
    width += node.width;
  }
  return { nodes, width };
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
