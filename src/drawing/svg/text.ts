// Places the runs of a `<text>` as SVG says: in chunks, stretched, anchored, and last of all bent along a path.
import { groupBy } from '../../diagnostics/group-by.ts';
import { unionOf } from '../bounds.ts';
import type { Box, DrawNode, Matrix } from '../drawing.ts';
import {
  compose,
  IDENTITY,
  type Point,
  rectanglePath,
  rotation,
  scaling,
  transformBox,
  translation,
} from '../geometry.ts';
import { transformPath } from '../path.ts';
import { parseTransform } from './coordinates.ts';
import { withEffects } from './effects.ts';
import { transformed } from './groups.ts';
import type { LineOptions, Paints, SetRun } from './hooks.ts';
import { painted, paintedWith, paintsWithin } from './painting.ts';
import { type MeasuredPath, normalPath } from './path-data.ts';
import type { Bounds, Scope } from './scope.ts';
import { measured, OUTLINES } from './shapes.ts';
import { charactersOf, spansOf, standsAlone, stretchesGlyphs, type TextSpan } from './text-spans.ts';

/** `x` runs along the line and `y` across it, even where the line runs down the page or follows a path. */
export interface PlacedRun {
  readonly span: TextSpan;
  readonly run: SetRun;
  x: number;
  y: number;
  /** How much wider `textLength` makes its glyphs. */
  stretch: number;
  /** From the line's coordinates to the text's, where they differ. */
  frame?: Matrix;
}

/** What lies between two absolute places. It is shaped, ordered and anchored by itself. */
interface Chunk {
  readonly first: TextSpan;
  /** From left to right. */
  readonly runs: readonly PlacedRun[];
  /** How far its `dy`s move the pen. */
  readonly drop: number;
}

const ANCHORS = new Map(Object.entries({ middle: 0.5, end: 1 }));
const DECORATIONS = new Map(Object.entries({ underline: 0.1, 'line-through': -0.3, overline: -0.9 }));
/** Writers round the places of glyphs to a hundredth of a unit, which would show in text smaller than this. */
const SMALLEST_IN_PLACE = 2;
const QUARTER_TURN = rotation(90);

export function drawText(scope: Scope): DrawNode[] {
  const isVertical = /^(?:tb|vertical)/.test(scope.inherited('writing-mode') ?? '');
  const spans = spansOf(charactersOf(scope)).map((span) => (isVertical ? turned(span) : span));
  const chunks = cutIntoChunks(spans).map((own) => setChunk(own, isVertical));
  stretch(chunks);
  const paths = new Map<Scope, MeasuredPath | undefined>();
  let [x, y] = [0, 0];
  for (const [index, chunk] of chunks.entries()) {
    const { first, runs } = chunk;
    const { path } = first;
    if (path && !paths.has(path)) {
      paths.set(path, pathOf(path));
      [x, y] = [0, 0];
    }
    x = (first.x ?? x) + (first.dx ?? 0);
    y = (path ? undefined : first.y) ?? y;
    const [left, right] = extentOf(runs);
    const shift = x - left - (right - left) * anchorOf(first.scope);
    for (const placed of runs) {
      placed.x += shift;
      placed.y += y + (isVertical ? 0 : baselineDrop(placed.span, scope));
      if (isVertical) placed.frame = QUARTER_TURN;
    }
    x += right - left;
    y += chunk.drop;
    const course = path && paths.get(path);
    if (!course) continue;
    bend(runs, path, course, spans);
    // Text after a path starts at its end.
    if (chunks[index + 1]?.first.path !== path) [x, y] = course.at(course.length).point;
  }
  const shown = chunks.filter(({ first }) => !first.path || paths.get(first.path)).flatMap(({ runs }) => runs);
  const nodes = paintRuns(shown, scope);
  if (nodes.length === 0 || !spans.some(standsAlone)) return nodes;
  const words = cutIntoChunks(spans).map((own) => own.map(({ text }) => text).join(''));
  return [{ kind: 'group', actualText: words.join(' '), children: nodes }];
}

/** Vertical text is set as a level line, which is then turned clockwise. */
function turned(span: TextSpan): TextSpan {
  return { ...span, x: span.y, y: span.x && -span.x, dx: span.dy, dy: span.dx && -span.dx };
}

function cutIntoChunks(spans: readonly TextSpan[]): [TextSpan, ...TextSpan[]][] {
  const chunks: [TextSpan, ...TextSpan[]][] = [];
  for (const span of spans) {
    const chunk = chunks.at(-1);
    const isPlaced = span.x !== undefined || (span.y !== undefined && !span.path);
    if (chunk && !isPlaced && chunk[0].path === span.path) chunk.push(span);
    else chunks.push([span]);
  }
  return chunks;
}

export function svgDirectionOf(scope: Scope): LineOptions['direction'] {
  if (scope.inherited('unicode-bidi') === 'plaintext') return undefined;
  return scope.inherited('direction') === 'rtl' ? 'rtl' : 'ltr';
}

function setChunk(spans: readonly [TextSpan, ...TextSpan[]], isVertical: boolean): Chunk {
  const [first] = spans;
  const { scope } = first;
  let [x, y] = [0, 0];
  const shifts = spans.map((span) => {
    x += span.dx ?? 0;
    y += span.dy ?? 0;
    return { span, x, y };
  });
  const lines = scope.reader.hooks.typesetter?.lines(spans, { direction: svgDirectionOf(scope), isVertical }) ?? [];
  const runs = lines.flat().flatMap((run) => {
    const shift = shifts[run.span];
    return shift ? { ...shift, x: shift.x + run.x, run, stretch: 1 } : [];
  });
  return { first, runs, drop: y };
}

function widthOf({ run, stretch }: PlacedRun): number {
  return run.width * stretch;
}

function extentOf(runs: readonly PlacedRun[]): [left: number, right: number] {
  if (runs.length === 0) return [0, 0];
  const left = runs.reduce((least, { x }) => Math.min(least, x), Number.POSITIVE_INFINITY);
  return [left, runs.reduce((most, placed) => Math.max(most, placed.x + widthOf(placed)), left)];
}

/** Gives each element with a `textLength` that length. */
function stretch(chunks: readonly Chunk[]): void {
  const parts = chunks.flatMap(({ runs }) =>
    [...groupBy(runs, ({ span }) => span.stretcher)].map(([stretcher, own]) => ({ stretcher, own, runs })),
  );
  for (const [stretcher, ownParts] of groupBy(parts, (part) => part.stretcher)) {
    if (!stretcher) continue;
    const natural = ownParts.map(({ own }) => extentOf(own)).reduce((sum, [left, right]) => sum + right - left, 0);
    const wanted = stretcher.length('textLength', 'width') ?? natural;
    const gaps = ownParts.reduce((sum, { own }) => sum + own.length, -1);
    const factor = stretchesGlyphs(stretcher) && natural > 0 ? wanted / natural : 1;
    const gap = stretchesGlyphs(stretcher) || gaps === 0 ? 0 : (wanted - natural) / gaps;
    for (const { own, runs } of ownParts) {
      let growth = 0;
      for (const placed of runs) {
        placed.x += growth;
        if (placed.span.stretcher !== stretcher) continue;
        placed.stretch = factor;
        growth += placed.run.width * (factor - 1) + (placed === own.at(-1) ? 0 : gap);
      }
    }
  }
}

/** The share of a chunk that lies left of its place. */
function anchorOf(scope: Scope): number {
  const share = ANCHORS.get(scope.inherited('text-anchor') ?? '') ?? 0;
  return scope.inherited('direction') === 'rtl' ? 1 - share : share;
}

/** How far a span's baseline lies below the line that the text is placed by. */
function baselineDrop({ scope, style, metrics }: TextSpan, text: Scope): number {
  const { ascent, descent, xHeight } = metrics;
  const lines = new Map([
    ['middle', xHeight / 2],
    ['central', (ascent - descent) / 2],
    ['mathematical', ascent / 2],
    ['hanging', 0.8 * ascent],
    ['text-before-edge', ascent],
    ['text-after-edge', -descent],
    ['ideographic', -descent],
  ]);
  const drops = [scope.own('alignment-baseline'), scope.inherited('dominant-baseline')].map((name = '') =>
    lines.get(name),
  );
  let drop = style.size * (drops[0] ?? drops[1] ?? 0);
  for (let part: Scope | undefined = scope; part && part !== text.parent; part = part.parent) {
    const shift = part.own('baseline-shift') ?? 'baseline';
    const half = ((ascent + descent) * part.fontSize) / 2;
    if (shift === 'super' || shift === 'sub') drop += shift === 'sub' ? half : -half;
    else if (shift !== 'baseline') drop -= part.measure('baseline-shift', shift, part.fontSize) ?? 0;
  }
  return drop;
}

function pathOf(textPath: Scope): MeasuredPath | undefined {
  const { reader, element } = textPath;
  const data = element.attributes.path;
  const shape = data === undefined ? shapeOf(textPath) : undefined;
  const outline = shape ? OUTLINES.get(shape.element.name)?.(shape) : data && normalPath(data);
  if (!outline) {
    const hint = 'give it `href="#id"`, with the id of a `<path>` or `<circle>` in the same picture';
    return reader.mistake(element, 'this `<textPath>` has no path to follow, so its text cannot print', hint);
  }
  const transform = shape && parseTransform(shape, 'transform');
  const d = transform ? transformPath(transform, outline) : outline;
  return measured(textPath, d, textPath.own('side') === 'right');
}

function shapeOf(textPath: Scope): Scope | undefined {
  const element = textPath.linked([...OUTLINES.keys()], true);
  return element && textPath.definition(element);
}

function startOffsetOf(textPath: Scope, { length }: MeasuredPath): number {
  const stated = (textPath.own('path') ? undefined : shapeOf(textPath)?.length('pathLength', 1)) || length;
  return stated > 0 ? ((textPath.length('startOffset', stated) ?? 0) * length) / stated : 0;
}

/** Stands each letter on the path, by its middle. On a closed path, text carries on past the start. */
function bend(runs: readonly PlacedRun[], textPath: Scope, path: MeasuredPath, spans: readonly TextSpan[]): void {
  const start = startOffsetOf(textPath, path);
  const middleOf = (placed: PlacedRun): number => placed.x + widthOf(placed) / 2;
  for (const placed of runs) {
    const { point, degrees } = path.at(start + middleOf(placed));
    placed.frame = compose(translation(...point), rotation(degrees), translation(-middleOf(placed), 0));
  }
  const inked = runs.filter(({ run }) => run.text.trim() !== '');
  const [left, right] = extentOf(inked);
  const isOff = (placed: PlacedRun): boolean => start + middleOf(placed) < 0 || start + middleOf(placed) > path.length;
  if (path.isClosed ? right - left <= path.length * 1.001 : !inked.some(isOff)) return;
  const excess = path.isClosed
    ? right - left - path.length
    : Math.max(0, -start - left) + Math.max(0, start + right - path.length);
  const words = spans.filter((span) => span.path === textPath);
  textPath.reader.offPath(words, excess / (right - left), right - left <= path.length);
}

/** From a run's own coordinates, with its left on the origin, to the text's. Absent for one that is drawn in place. */
function matrixOf({ span, run, x, y, stretch, frame }: PlacedRun): Matrix | undefined {
  if (!frame && !span.rotate && stretch === 1 && span.style.size >= SMALLEST_IN_PLACE) return undefined;
  // On a path, a letter turns about the point of the path under its middle.
  const pivot: Point = span.path ? [(run.width * stretch) / 2, -y] : [0, 0];
  return compose(frame ?? IDENTITY, translation(x, y), rotation(span.rotate ?? 0, pivot), scaling(stretch, 1));
}

/** A box given from the run's left and baseline, as a path in the text's coordinates. */
function pathAt(placed: PlacedRun, box: Box): string {
  return transformPath(matrixOf(placed) ?? translation(placed.x, placed.y), rectanglePath(box));
}

function boxAround(placed: PlacedRun): Box {
  const { ascent, descent } = placed.span.metrics;
  const { size } = placed.span.style;
  const box = { x: 0, y: -ascent * size, width: placed.run.width, height: (ascent + descent) * size };
  return transformBox(matrixOf(placed) ?? translation(placed.x, placed.y), box);
}

/** Each element's letters are painted together, so that an outline under one never covers its neighbour. */
export function paintRuns(runs: readonly PlacedRun[], text: Scope): DrawNode[] {
  let box: Box | undefined;
  const bounds: Bounds = () => {
    box ??= unionOf(runs.map(boxAround));
    return box;
  };
  const neighbours: [PlacedRun, ...PlacedRun[]][] = [];
  for (const placed of runs) {
    const last = neighbours.at(-1);
    if (last?.[0].span.scope === placed.span.scope) last.push(placed);
    else neighbours.push([placed]);
  }
  return neighbours.flatMap((own) => {
    const { scope } = own[0].span;
    const isBlank = own.every(({ run }) => run.text.trim() === '');
    const draw = (paints: Paints): DrawNode[] => own.flatMap((placed) => drawRun(placed, paints));
    const letters = isBlank ? [] : paintedWith(scope, draw, bounds);
    const lines = decorationsOf(scope, own).flatMap((d) => painted(scope, d, bounds));
    const start = text.reader.shapes;
    let nodes = [...letters, ...lines];
    for (let part: Scope | undefined = scope; part && part !== text && nodes.length > 0; part = part.parent) {
      nodes = withEffects(part, nodes, bounds, text.reader.shapes - start + own.length);
    }
    return nodes;
  });
}

/** Text with no fill is kept, so that it can still be found and copied. */
function drawRun(placed: PlacedRun, paints: Paints): DrawNode[] {
  const own = paints.fill || paints.isEcho ? paints : { ...paints, fill: '#00000000' };
  const matrix = matrixOf(placed);
  if (!matrix) return placed.run.draw(placed.x, placed.y, own);
  return transformed(placed.run.draw(0, 0, paintsWithin(matrix, own)), matrix);
}

function decorationsOf(scope: Scope, runs: readonly PlacedRun[]): string[] {
  const lines = scope.inherited('text-decoration') ?? scope.inherited('text-decoration-line') ?? '';
  const size = scope.fontSize;
  const strip = (placed: PlacedRun, drop: number): string =>
    pathAt(placed, { x: 0, y: drop * size, width: placed.run.width, height: size / 18 });
  return [...DECORATIONS]
    .filter(([name]) => lines.includes(name))
    .map(([, drop]) => runs.map((placed) => strip(placed, drop)).join(''));
}
