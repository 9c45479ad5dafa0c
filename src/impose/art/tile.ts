import type { DrawNode } from '../../drawing/drawing.ts';
import { translation } from '../../drawing/geometry.ts';
import type { Fonts } from '../../fonts/fonts.ts';
import type { OwnWords } from '../../language/own-words.ts';
import { type Micrometres, MM, type Size, toPoints } from '../../units/length.ts';
import { between, mirrored, type Rect, type Segment, segment } from '../geometry/rect.ts';
import type { Tile } from '../geometry/tiling.ts';
import type { Art } from './art.ts';
import { labelIn } from './labels.ts';
import { cutLines, GLUE_COLOR, rectPath, segmentsPath } from './marks.ts';

/** Art left bare at the start of a glue strip, so that a part laid a little short shows no gap. */
const SLACK: Micrometres = 1.5 * MM;
/** How far an alignment mark reaches on each side of a seam. */
const TICK: Micrometres = 1.5 * MM;
const TICK_PLACES = [0.2, 0.8];

/** A part's share of the front, with its glue strips and its halves of the marks across each seam. */
export function tileFront(whole: Art, tile: Tile, fonts: Fonts, words: OwnWords): Art {
  const { window, right, below } = tile;
  const edges = { left: 0, top: 0, right: window.width, bottom: window.height };
  const strip = (rect: Rect, next: string): DrawNode[] => [
    { kind: 'path', d: rectPath(rect), fill: GLUE_COLOR },
    ...labelIn(rect, words.say('glue_strip', { part: tile.label, next }), fonts),
  ];
  const seamsX = [...(tile.left ? [0] : []), ...(right ? [right.at] : [])];
  const seamsY = [...(tile.above ? [0] : []), ...(below ? [below.at] : [])];
  const ticks = TICK_PLACES.flatMap((place): Segment[] => {
    const [x, y] = [Math.round(window.width * place), Math.round(window.height * place)];
    return [
      ...seamsX.map((at) => segment(at - TICK, y, at + 2 * TICK, y)),
      ...seamsY.map((at) => segment(x, at - TICK, x, at + 2 * TICK)),
    ];
  });
  return [
    shifted(whole, window),
    ...(right ? strip(between({ ...edges, left: right.at + SLACK }), right.label) : []),
    ...(below ? strip(between({ ...edges, top: below.at + SLACK }), below.label) : []),
    ...cutLines(segmentsPath(ticks)),
  ];
}

/** What lies behind a part: seen from the back, left and right change places. */
export function tileBack(whole: Art, tile: Tile, size: Size): Art {
  return [shifted(whole, mirrored(tile.window, 'vertical', size))];
}

function shifted(whole: Art, window: Rect): DrawNode {
  return { kind: 'group', transform: translation(-toPoints(window.x), -toPoints(window.y)), children: whole };
}
