// The glyphs of a colour (COLR) font are drawings. Writers and low ink treat them as they do icons.
import * as harfbuzz from 'harfbuzzjs';
import { alphaOf, BLACK, CURRENT_COLOR } from '../drawing/color.ts';
import type { Color, Drawing, DrawNode, Gradient, Matrix, Paint, TextNode } from '../drawing/drawing.ts';
import { compose, IDENTITY } from '../drawing/geometry.ts';
import { SYMBOL } from '../drawing/ink/shapes.ts';
import { transformPath } from '../drawing/path.ts';
import { normalPath } from '../drawing/svg/path-data.ts';
import { visitLeaves } from '../drawing/walk.ts';
import { hashOf } from '../source/hash.ts';
import { colorFrom } from '../units/color.ts';
import type { FontFace } from './fonts.ts';

const UNSEEN: Color = '#00000000';
/** In characters of path data. The most detailed real emoji has about 200,000. */
const MOST_DETAIL = 2_000_000;
const MODE = harfbuzz.PaintCompositeMode;
/** HarfBuzz numbers them on from `SCREEN`. */
const BLENDS = `screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion multiply
  hue saturation color luminosity`.split(/\s+/);

/** A glyph being painted, in the font's units with y up. */
interface Canvas {
  readonly outlineOf: FontFace['outlineOf'];
  readonly matrices: Matrix[];
  readonly clips: { readonly d: string; readonly isBox: boolean }[];
  readonly layers: DrawNode[][];
  detail: number;
}

let canvas: Canvas;
let painter: harfbuzz.PaintFuncs | undefined;
const silhouettes = new WeakMap<Drawing, Drawing>();

/** A text with its colour glyphs as stamps. The text itself stays, unseen, to be found and copied. */
export function inColour(node: TextNode, face: FontFace): DrawNode[] {
  const { glyphs, fill, stroke, isEcho } = node;
  if (!face.artOf || !glyphs.ids.some(face.artOf)) return [node];
  const scale = node.size / face.unitsPerEm;
  const isHollow = typeof fill === 'string' && alphaOf(fill) === 0;
  const paint = isHollow ? stroke?.paint : fill;
  const color = typeof paint === 'string' ? paint : BLACK;
  const opacity = paint ? alphaOf(color) : 0;
  // Low ink would darken the pale parts of a flag or a face, as it does those of an icon.
  const ink = !isEcho && node.size <= SYMBOL ? 'keep' : undefined;
  const art = glyphs.ids.flatMap((id, index): DrawNode | [] => {
    const [x, y] = [node.x + (glyphs.xs[index] ?? 0) * scale, node.y - (glyphs.ys?.[index] ?? 0) * scale];
    const transform: Matrix = [scale, 0, 0, -scale, x, y];
    const drawing = face.artOf?.(id);
    if (!drawing) {
      const d = transformPath(transform, normalPath(face.outlineOf(id)) ?? '');
      return d === '' ? [] : { kind: 'path', d, fill, stroke };
    }
    if (opacity === 0) return [];
    const stamp: DrawNode = {
      kind: 'stamp',
      drawing: isEcho ? silhouetteOf(drawing) : drawing,
      transform,
      color: color === CURRENT_COLOR ? color : color.slice(0, 7),
    };
    return { kind: 'group', opacity: opacity < 1 ? opacity : undefined, ink, children: [stamp] };
  });
  return isEcho || !fill ? art : [...art, { ...node, fill: UNSEEN, stroke: undefined }];
}

function silhouetteOf(drawing: Drawing): Drawing {
  const known = silhouettes.get(drawing);
  if (known) return known;
  const nodes: DrawNode[] = [];
  visitLeaves(drawing.nodes, (node) => node.kind === 'path' && nodes.push({ ...node, fill: CURRENT_COLOR }));
  const silhouette = { ...drawing, key: hashOf('silhouette', drawing.key), nodes };
  silhouettes.set(drawing, silhouette);
  return silhouette;
}

/** The layers of a glyph, in the font's units with y up. Absent for a glyph that has no colours. */
export function paintGlyph(font: harfbuzz.Font, glyph: number, outlineOf: Canvas['outlineOf']): DrawNode[] | undefined {
  canvas = { outlineOf, matrices: [], clips: [], layers: [[]], detail: 0 };
  painter ??= newPainter();
  const isPainted = font.paintGlyphOrFail(glyph, painter);
  return isPainted && canvas.detail <= MOST_DETAIL && canvas.layers[0]?.length ? canvas.layers[0] : undefined;
}

function newPainter(): harfbuzz.PaintFuncs {
  const funcs = new harfbuzz.PaintFuncs();
  funcs.setPushTransformFunc((a, b, c, d, e, f) => canvas.matrices.push(compose(matrixNow(), [a, b, c, d, e, f])));
  funcs.setPopTransformFunc(() => canvas.matrices.pop());
  funcs.setPushClipGlyphFunc((glyph) => clip(canvas.outlineOf(glyph), false));
  funcs.setPushClipRectangleFunc((left, low, right, high) => clip(`M${left} ${low}H${right}V${high}H${left}Z`, true));
  funcs.setPopClipFunc(() => canvas.clips.pop());
  funcs.setColorFunc((isForeground, color) => fillClip(colorOf({ isForeground, color })));
  funcs.setLinearGradientFunc((line, x0, y0, x1, y1, x2, y2) => {
    // Colours are constant along the line from the first point to the third.
    const [acrossX, acrossY] = [y2 - y0, x0 - x2];
    const share = ((x1 - x0) * acrossX + (y1 - y0) * acrossY) / (acrossX ** 2 + acrossY ** 2 || 1);
    const { first, last, ...ramp } = rampOf(line);
    const [dx, dy] = [acrossX * share, acrossY * share];
    fillClip({
      kind: 'linear',
      ...ramp,
      x1: x0 + dx * first,
      y1: y0 + dy * first,
      x2: x0 + dx * last,
      y2: y0 + dy * last,
    });
  });
  funcs.setRadialGradientFunc((line, x0, y0, r0, x1, y1, r1) => {
    const { first, last, stops, ...ramp } = rampOf(line);
    const between = (from: number, to: number, share: number): number => from + (to - from) * share;
    const [inner, outer] = r1 >= r0 ? [first, last] : [last, first];
    const r = between(r0, r1, outer) || 1;
    const rings = stops
      .map(({ offset, color }) => ({ offset: Math.max(0, between(r0, r1, between(first, last, offset)) / r), color }))
      .sort((a, b) => a.offset - b.offset);
    const centres = { cx: between(x0, x1, outer), cy: between(y0, y1, outer) };
    fillClip({
      kind: 'radial',
      ...ramp,
      stops: rings,
      r,
      ...centres,
      fx: between(x0, x1, inner),
      fy: between(y0, y1, inner),
    });
  });
  // Neither PDF nor SVG has sweeps.
  funcs.setSweepGradientFunc(({ colorStops }) => {
    const middle = colorStops[colorStops.length >> 1];
    if (middle) fillClip(colorOf(middle));
  });
  funcs.setPushGroupFunc(() => canvas.layers.push([]));
  funcs.setPopGroupFunc((mode) => {
    const [above = [], below = []] = [canvas.layers.pop(), canvas.layers.pop()];
    canvas.layers.push(composite(above, below, mode));
  });
  return funcs;
}

function matrixNow(): Matrix {
  return canvas.matrices.at(-1) ?? IDENTITY;
}

function clip(outline: string, isBox: boolean): void {
  canvas.detail += outline.length;
  const d = canvas.detail > MOST_DETAIL ? '' : transformPath(matrixNow(), normalPath(outline) ?? '');
  canvas.clips.push({ d, isBox });
}

/** The innermost clip is the shape. A box outside it only says how far the glyph reaches. */
function fillClip(fill: Paint): void {
  const shape = canvas.clips.at(-1);
  if (!shape?.d) return;
  let node: DrawNode = { kind: 'path', d: shape.d, fill };
  for (const { d, isBox } of canvas.clips.slice(0, -1).reverse()) {
    if (!isBox) node = { kind: 'group', clip: { d }, children: [node] };
  }
  for (const { d } of canvas.clips) canvas.detail += d.length;
  canvas.layers.at(-1)?.push(node);
}

function colorOf({ isForeground, color }: Omit<harfbuzz.ColorStop, 'offset'>): Color {
  return isForeground ? CURRENT_COLOR : colorFrom([color.red, color.green, color.blue], color.alpha / 255);
}

/** A font's stops may lie anywhere. These run from 0 to 1, which stand for `first` and `last`. */
function rampOf({
  colorStops,
  extend,
}: harfbuzz.ColorLine): Pick<Gradient, 'stops' | 'spread' | 'transform'> & { first: number; last: number } {
  const sorted = colorStops.toSorted((a, b) => a.offset - b.offset);
  const first = sorted[0]?.offset ?? 0;
  const last = Math.max(sorted.at(-1)?.offset ?? 1, first + 0.001);
  canvas.detail += 30 * sorted.length;
  const stops = sorted.map((stop) => ({ offset: (stop.offset - first) / (last - first), color: colorOf(stop) }));
  const spread = ([undefined, 'repeat', 'reflect'] as const)[extend];
  return {
    first,
    last,
    stops: stops.length > 0 ? stops : [{ offset: 0, color: UNSEEN }],
    spread,
    transform: matrixNow(),
  };
}

/** The modes that cut one layer out of another are rare, and lay it on top instead. */
function composite(above: DrawNode[], below: DrawNode[], mode: harfbuzz.PaintCompositeMode): DrawNode[] {
  const within = (children: DrawNode[], nodes: DrawNode[]): DrawNode[] => [
    { kind: 'group', mask: { nodes, alpha: true }, children },
  ];
  if (mode === MODE.CLEAR) return [];
  if (mode === MODE.SRC) return above;
  if (mode === MODE.DEST) return below;
  if (mode === MODE.DEST_OVER) return [...above, ...below];
  if (mode === MODE.SRC_IN) return within(above, below);
  if (mode === MODE.DEST_IN) return within(below, above);
  const blend = BLENDS[mode - MODE.SCREEN];
  return blend ? [...below, { kind: 'group', blend, children: above }] : [...below, ...above];
}
