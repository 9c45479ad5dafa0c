import { shapeBounds, unionOf } from '../bounds.ts';
import type { DrawNode, TextNode } from '../drawing.ts';
import { rectanglePath } from '../geometry.ts';
import { faded } from './groups.ts';
import type { SvgFont } from './hooks.ts';
import { painted } from './painting.ts';
import type { Bounds, Scope } from './scope.ts';
import { spansOf, type TextSpan } from './text-spans.ts';

interface Run {
  readonly scope: Scope;
  node: TextNode;
}

const WEIGHTS = new Map(Object.entries({ normal: 400, bold: 700, bolder: 700, lighter: 300 }));
const ANCHORS = new Map(Object.entries({ middle: 0.5, end: 1 }));
/** How far the baseline lies below each of these lines in a usual font, as a share of its size. */
const BASELINES = new Map(
  Object.entries({
    middle: 0.25,
    central: 0.34,
    mathematical: 0.4,
    hanging: 0.75,
    'text-before-edge': 0.95,
    'text-after-edge': -0.28,
    ideographic: -0.28,
  }),
);
const SHIFTS = new Map(Object.entries({ baseline: '0', super: '40%', sub: '-20%' }));
const DECORATIONS = new Map(Object.entries({ underline: 0.1, 'line-through': -0.3, overline: -0.9 }));
const LETTERS = new Intl.Segmenter('en');

export function drawText(scope: Scope): DrawNode[] {
  const runs: Run[] = [];
  let chunk: Run[] = [];
  let [x, y] = [0, 0];
  const endChunk = (): void => {
    const [first] = chunk;
    const shift = first && (x - first.node.x) * (ANCHORS.get(first.scope.inherited('text-anchor') ?? '') ?? 0);
    for (const run of chunk) runs.push(shift ? { ...run, node: { ...run.node, x: run.node.x - shift } } : run);
    chunk = [];
  };
  for (const span of spansOf(scope)) {
    if (span.x !== undefined || span.y !== undefined) endChunk();
    x = (span.x ?? x) + (span.dx ?? 0);
    y = (span.y ?? y) + (span.dy ?? 0);
    for (const node of setSpan(span, x, y)) {
      chunk.push({ scope: span.scope, node });
      x += node.width;
    }
  }
  endChunk();
  const bounds: Bounds = () => unionOf(runs.map((run) => shapeBounds(run.node)));
  return runs.flatMap(({ scope: style, node }) => {
    const nodes = node.text.trim() === '' ? [] : painted(style, node, bounds);
    for (const d of decorationsOf(style, node)) nodes.push(...painted(style, { kind: 'path', d }, bounds));
    return style === scope ? nodes : faded(nodes, style.share('opacity') ?? 1);
  });
}

function fontOf(scope: Scope): SvgFont {
  const weight = scope.inherited('font-weight') ?? 'normal';
  return {
    families: (scope.inherited('font-family') ?? '')
      .split(',')
      .map((family) => family.replace(/["']/g, '').trim())
      .filter((family) => family !== ''),
    weight: WEIGHTS.get(weight) ?? (Number(weight) || 400),
    italic: /^(?:italic|oblique)/.test(scope.inherited('font-style') ?? ''),
  };
}

function setSpan({ scope, text }: TextSpan, x: number, y: number): TextNode[] {
  const { reader, fontSize: size } = scope;
  if (!reader.hooks.runs) return reader.unsupported(scope.element, 'text', 'turn the text into paths') ?? [];
  if (!(size > 0)) return [];
  const letterSpacing = scope.measure('letter-spacing', scope.inherited('letter-spacing'), size) || undefined;
  const shift = scope.own('baseline-shift');
  const baseline = scope.inherited('dominant-baseline') ?? scope.own('alignment-baseline') ?? '';
  const drop =
    size * (BASELINES.get(baseline) ?? 0) -
    (scope.measure('baseline-shift', SHIFTS.get(shift ?? '') ?? shift, size) ?? 0);
  let left = x;
  return reader.hooks.runs(text, fontOf(scope)).map((run) => {
    reader.borrowed.add(run.font);
    const width = run.width * size + (letterSpacing ? letterSpacing * lettersIn(run.text) : 0);
    const start = left;
    left += width;
    return {
      kind: 'text',
      text: run.text,
      x: start,
      y: y + drop,
      width,
      font: run.font,
      size,
      letterSpacing,
      glyphs: { ids: [], xs: [], clusters: [] },
    };
  });
}

function lettersIn(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : [...LETTERS.segment(text)].length;
}

function decorationsOf(scope: Scope, { x, y, width, size }: TextNode): string[] {
  const lines = scope.inherited('text-decoration') ?? scope.inherited('text-decoration-line');
  if (lines === undefined) return [];
  return [...DECORATIONS]
    .filter(([name]) => lines.includes(name))
    .map(([, drop]) => rectanglePath({ x, y: y + drop * size, width, height: size / 18 }));
}
