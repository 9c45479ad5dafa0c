import { luminanceOf, mixColors, WHITE } from '../color.ts';
import type { Box, Color, Matrix, PathNode, Stroke } from '../drawing.ts';
import { scaleOf } from '../geometry.ts';
import { isConvex, segmentsOf } from '../path.ts';
import type { BackdropColors } from './backdrop.ts';
import { darkened, isDark, isFaint, isVivid, legible, seenOn, type Tone } from './tones.ts';

/** Sizes are in printed points. A fill up to this thick is a line, and stays. */
const LINE = 1.6;
/** A fill up to this size is a pip or a dot, and stays. */
const PIP = 9;
/** An icon or a picture up to this size is read like a word, and stays. */
export const SYMBOL = 24;
const OUTLINE_WIDTH = 0.5;
const THICKEST_STROKE = 1.2;
const SHAPE_CONTRAST = 2.5;
const FAINT_LINE = '#999999';
const TOKEN_TINT = 0.25;

/** A path, with all that decides what becomes of it. */
export interface PlacedPath {
  readonly path: PathNode;
  readonly matrix: Matrix;
  /** Its visible part, in the face's coordinates. */
  readonly box: Box;
  readonly ground: BackdropColors;
  readonly fill: Tone | undefined;
  readonly line: Tone | undefined;
  /** A `symbol` is part of a small icon. A `token` is the background of a piece that its colour may tell apart. */
  readonly role: 'shape' | 'symbol' | 'background' | 'token';
}

/** What becomes of a fill: its new colour, and the colour of an outline that stands in for it. */
interface NewFill {
  readonly color?: Color;
  readonly edge?: Color;
}

export const longSide = (box: Box): number => Math.max(box.width, box.height);
export const shortSide = (box: Box): number => Math.min(box.width, box.height);

export function thriftyPaint(placed: PlacedPath): { fill?: Color; stroke?: Stroke } {
  const { color, edge }: NewFill = placed.fill ? newFill(placed, placed.fill) : {};
  const outline: Stroke | undefined = edge
    ? { paint: edge, width: OUTLINE_WIDTH / scaleOf(placed.matrix), join: 'round' }
    : undefined;
  return { fill: color, stroke: newStroke(placed) ?? outline };
}

function newFill(placed: PlacedPath, tone: Tone): NewFill {
  const { path, matrix, box, ground, role } = placed;
  const seen = seenOn(ground.was, tone);
  // White costs no ink, and still hides what the fill hid.
  const blank = tone.alpha > 0.9 ? WHITE : undefined;
  if (role === 'token' && blank && isVivid(seen)) return { color: mixColors(WHITE, seen, TOKEN_TINT) };
  if (role === 'token' || role === 'background') return { color: blank };
  if (isFaint(tone, ground)) {
    if (tone.alpha === 0 || !isUpright(path.d, matrix)) return { color: blank };
    if (shortSide(box) <= LINE && longSide(box) > SYMBOL) return { color: FAINT_LINE };
    return { color: blank, edge: shortSide(box) > PIP ? FAINT_LINE : undefined };
  }
  if (role === 'shape' && longSide(box) > PIP && shortSide(box) > LINE)
    return { color: blank, edge: darkened(seen, WHITE, SHAPE_CONTRAST) };
  if (!hasFlipped(ground)) return { color: seen };
  // Light marks on this ground turn dark, so a dark one must differ from them.
  const isDarkOnDark = ground.was !== undefined && isDark(ground.was) && luminanceOf(seen) < luminanceOf(ground.was);
  if (isDarkOnDark && shortSide(box) > LINE) return { color: blank, edge: seen };
  return { color: legible(seen, ground.now ?? WHITE, SHAPE_CONTRAST) };
}

function newStroke({ path: { d, stroke }, matrix, box, ground, line, role }: PlacedPath): Stroke | undefined {
  if (!stroke || !line) return undefined;
  const isSmall = role === 'symbol' || longSide(box) <= PIP;
  const width = isSmall ? stroke.width : Math.min(stroke.width, THICKEST_STROKE / scaleOf(matrix));
  if (isFaint(line, ground)) return isUpright(d, matrix) ? { ...stroke, paint: FAINT_LINE, width } : undefined;
  const seen = seenOn(ground.was, line);
  return { ...stroke, paint: hasFlipped(ground) ? legible(seen, ground.now ?? WHITE, SHAPE_CONTRAST) : seen, width };
}

/** The ground went from dark to light or back, so colours chosen for it may no longer show. */
function hasFlipped({ was, now }: BackdropColors): boolean {
  if (was === now || now === undefined) return false;
  return was === undefined || isDark(was) !== isDark(now) || (!isDark(now) && luminanceOf(was) < 0.75);
}

/** A box, perhaps rounded, or a grid. However faint, these lay out a face, where slants and curves only adorn it. */
function isUpright(d: string, [a, b]: Matrix): boolean {
  if (Math.abs(a * b) > 1e-6) return false;
  let [x, y] = [0, 0];
  let straights = 0;
  const runsSquare = segmentsOf(d).every(({ command, points }) => {
    const [fromX, fromY] = [x, y];
    [x, y] = points.at(-1) ?? [x, y];
    const [across, down] = [Math.abs(x - fromX), Math.abs(y - fromY)];
    if (command === 'L' && across + down > 0.01) straights += 1;
    return command === 'C' ? isConvex(d) : command !== 'L' || Math.min(across, down) < 0.01;
  });
  return runsSquare && straights > 0;
}
