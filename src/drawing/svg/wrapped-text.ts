// Text that a drawing program leaves to be wrapped: Inkscape's flowed text, and the HTML labels of draw.io.
import { alphaOf } from '../color.ts';
import type { Box, DrawNode } from '../drawing.ts';
import { rectanglePath } from '../geometry.ts';
import { pathBounds, pathCovers, transformPath } from '../path.ts';
import { parseTransform } from './coordinates.ts';
import type { SetRun } from './hooks.ts';
import type { Scope } from './scope.ts';
import { OUTLINES } from './shapes.ts';
import { type PlacedRun, paintRuns, svgDirectionOf } from './text.ts';
import { addText, type Character, spansOf, type TextSpan } from './text-spans.ts';
import { isElement, type SvgElement, textIn } from './tree.ts';

/** A paragraph, or the part of one up to a line break. */
interface Passage {
  readonly scope: Scope;
  readonly characters: Character[];
  readonly spaceAbove: number;
  readonly indent: number;
  /** The bullet or number of a list item that it starts. */
  readonly marker?: string;
}

interface WrappedLine {
  /** Their `x` counts from the line's left, and their `y` from the top of the whole text. */
  readonly runs: readonly PlacedRun[];
  readonly width: number;
  /** The share of the spare width that lies on its left. */
  readonly alignment: number;
}

type Attributes = SvgElement['attributes'];

const BLOCKS = /^(?:flowPara|flowDiv|div|p|h[1-3]|ul|ol|li)$/;
const LIST_INDENT = 40;
const BOLD = { 'font-weight': 'bold' };
const ITALIC = { 'font-style': 'italic' };
const margins = (margin: string): Attributes => ({ 'margin-top': margin, 'margin-bottom': margin });
/** The elements that wrapped text may hold, with the style that each starts from. */
const PRESETS = new Map<string, Attributes>(
  Object.entries({
    ...Object.fromEntries(
      'flowPara flowDiv flowSpan flowLine div span font a br li'.split(' ').map((name) => [name, {}]),
    ),
    b: BOLD,
    strong: BOLD,
    i: ITALIC,
    em: ITALIC,
    u: { 'text-decoration': 'underline' },
    strike: { 'text-decoration': 'line-through' },
    p: margins('1em'),
    ul: margins('1em'),
    ol: margins('1em'),
    h1: { ...BOLD, ...margins('.67em'), 'font-size': '2em' },
    h2: { ...BOLD, ...margins('.83em'), 'font-size': '1.5em' },
    h3: { ...BOLD, ...margins('1em'), 'font-size': '1.17em' },
  }),
);
const ALIGNMENTS = new Map(Object.entries({ center: 0.5, right: 1, end: 1, 'flex-end': 1 }));
const SLACK = 0.01;

/** Browsers leave flowed text out. It prints here as Inkscape shows it, if its frame is a rectangle. */
export function drawFlowedText(scope: Scope): DrawNode[] {
  if (textIn(scope.element).trim() === '') return [];
  const frame = frameOf(scope);
  if (!frame) {
    const hint = 'in Inkscape, select it and choose Text > Convert to Text';
    return scope.reader.ignored(scope.element, 'text that flows into a shape is left out', hint) ?? [];
  }
  const paragraphs = scope.children.filter(({ element }) => BLOCKS.test(element.name));
  const { lines } = wrap(passagesOf(paragraphs).passages, frame.width);
  return paintRuns(placedIn(frame, lines), scope);
}

function frameOf(flow: Scope): Box | undefined {
  const [given, ...others] = flow.children.find(({ element }) => element.name === 'flowRegion')?.children ?? [];
  const used = given?.element.name === 'use' ? given.linked() : undefined;
  const shape = used ? flow.definition(used) : given;
  const outline = shape && others.length === 0 && OUTLINES.get(shape.element.name)?.(shape);
  if (!outline) return undefined;
  const transform = parseTransform(shape, 'transform');
  const d = transform ? transformPath(transform, outline) : outline;
  const box = pathBounds(d);
  return box && (shape.element.name === 'rect' || pathCovers(d, box)) ? box : undefined;
}

/** Whether a `<foreignObject>` is a label as draw.io writes them: a `<div>` that places the text, and then the text. */
export function isLabel(foreign: Scope): boolean {
  const [holder, ...others] = foreign.children;
  if (holder?.element.name !== 'div' || others.length > 0) return false;
  if (holder.own('display') === 'flex') return Boolean(holder.own('padding-top') && holder.own('margin-left'));
  return holder.own('display') === 'inline-block' && holder.own('vertical-align') === 'top';
}

export function drawLabel(foreign: Scope): DrawNode[] {
  const [element] = foreign.element.children;
  if (!element) return [];
  const holder = styledChild(foreign, element, { fill: 'currentColor', stroke: 'none', 'xml:space': 'default' });
  const inner = (holder.own('display') === 'flex' ? holder.children[0] : holder)?.children[0] ?? holder;
  const room = holder.length('width', 'width') ?? foreign.length('width', 'width') ?? 0;
  const wraps = inner.inherited('white-space') !== 'nowrap';
  const { passages, spaceBelow } = passagesOf([holder]);
  const { lines, height: textHeight, isWrapped } = wrap(passages, wraps ? room : undefined);
  const width = lines.reduce((widest, line) => Math.max(widest, line.width), isWrapped ? room : 0);
  const height = textHeight + spaceBelow;
  const share = (value = ''): number => ALIGNMENTS.get(value.replace('unsafe ', '')) ?? 0;
  const across = share(holder.own('justify-content') ?? holder.own('text-align'));
  const left = (foreign.length('x', 'width') ?? 0) + (holder.length('margin-left', 'width') ?? 0);
  const top = (foreign.length('y', 'height') ?? 0) + (holder.length('padding-top', 'height') ?? 0);
  const spareHeight = (holder.length('height', 'height') ?? height) - height;
  const box = {
    x: left + (room - width) * across,
    y: top + spareHeight * share(holder.own('align-items')),
    width,
    height,
  };
  const background = [inner, holder.children[0]].map((part) => part?.own('background-color')).find(Boolean);
  const fill = background && inner.color('background-color', background);
  const ground: DrawNode[] = fill && alphaOf(fill) > 0 ? [{ kind: 'path', d: rectanglePath(box), fill }] : [];
  return [...ground, ...paintRuns(placedIn(box, lines), foreign)];
}

function styledChild(parent: Scope, element: SvgElement, preset: Attributes): Scope {
  const { face } = element.attributes;
  const attributes = { ...preset, ...(face && { 'font-family': face }), ...element.attributes };
  return parent.child({ ...element, attributes });
}

function passagesOf(blocks: readonly Scope[]): { passages: Passage[]; spaceBelow: number } {
  const passages: Passage[] = [];
  let characters: Character[] = [];
  let [space, indent] = [0, 0];
  let marker: string | undefined;

  function endPassage(scope: Scope, mayBeEmpty: boolean): void {
    if (characters.length === 0 && !mayBeEmpty) return;
    passages.push({ scope, characters, spaceAbove: space, indent, marker });
    [characters, space, marker] = [[], 0, undefined];
  }

  function add(scope: Scope, outer: Scope): void {
    const { element, reader } = scope;
    const isBlock = BLOCKS.test(element.name);
    const block = isBlock ? scope : outer;
    const addMargin = (name: string): void => {
      const isCleared = /^0(?:px)?$/.test(scope.own('margin') ?? '');
      space = Math.max(space, isCleared ? 0 : (scope.length(name, 'width') ?? 0));
    };
    if (isBlock) endPassage(outer, false);
    if (isBlock) addMargin('margin-top');
    const step = /^[uo]l$/.test(element.name) ? (scope.length('padding-left', 'width') ?? LIST_INDENT) : 0;
    indent += step;
    let items = 0;
    for (const part of element.content ?? []) {
      reader.spend(element, 1);
      const preset = isElement(part) && PRESETS.get(part.name);
      if (isElement(part) && part.name === 'li')
        marker = element.name === 'ol' ? `${++items}.\u00a0` : '•\u00a0\u00a0\u00a0';
      if (!isElement(part)) addText(scope, part, characters);
      else if (preset) add(styledChild(scope, part, preset), block);
      else reader.unsupported(part, `\`<${part.name}>\` among wrapped text`);
    }
    const breaksLine = /^(?:br|flowLine|flowPara)$/.test(element.name);
    if (isBlock || breaksLine) endPassage(block, breaksLine);
    if (isBlock) addMargin('margin-bottom');
    indent -= step;
  }

  for (const block of blocks) add(block, block);
  return { passages, spaceBelow: space };
}

function wrap(
  passages: readonly Passage[],
  width: number | undefined,
): { lines: WrappedLine[]; height: number; isWrapped: boolean } {
  const lines: WrappedLine[] = [];
  let height = 0;
  let isWrapped = false;
  for (const { scope, characters, spaceAbove, indent, marker } of passages) {
    // The paragraph's own font gives each line its least height, even an empty one.
    const strut = spansOf([{ scope, text: 'x', offset: scope.element.offset }]);
    const spans = spansOf(characters);
    const align = scope.inherited('text-align') ?? '';
    const options = {
      direction: svgDirectionOf(scope),
      width: width && Math.max(0, width - indent) + SLACK,
      isJustified: align === 'justify',
    };
    const { typesetter } = scope.reader.hooks;
    const set = typesetter?.lines(spans, options) ?? [];
    const bullet = marker ? spansOf([{ scope, text: marker, offset: scope.element.offset }]) : [];
    const bulletRuns = typesetter?.lines(bullet, {}).flat() ?? [];
    isWrapped ||= set.length > 1;
    height += spaceAbove;
    for (const [index, line] of (set.length > 0 ? set : [[]]).entries()) {
      const hanging = index === 0 ? runsFrom(indent - widthOf(bulletRuns), bulletRuns, bullet) : [];
      const own = [...hanging, ...runsFrom(indent, line, spans)];
      const reaches = [...strut, ...own.map(({ span }) => span)].map(reachOf);
      const y = height + Math.max(0, ...reaches.map(({ above }) => above));
      height = y + Math.max(0, ...reaches.map(({ below }) => below));
      const runs = own.map((placed) => ({ ...placed, y }));
      lines.push({ runs, width: indent + widthOf(line), alignment: ALIGNMENTS.get(align) ?? 0 });
    }
  }
  return { lines, height, isWrapped };
}

function widthOf(runs: readonly SetRun[]): number {
  return runs.reduce((sum, { width }) => sum + width, 0);
}

function runsFrom(left: number, runs: readonly SetRun[], spans: readonly TextSpan[]): PlacedRun[] {
  return runs.flatMap((run) => {
    const span = spans[run.span];
    return span ? { span, run, x: left + run.x, y: 0, stretch: 1 } : [];
  });
}

/** The room that a span needs on each side of its baseline. */
function reachOf({ scope, style: { size }, metrics }: TextSpan): { above: number; below: number } {
  const { ascent, descent, lineGap } = metrics;
  const stated = scope.inherited('line-height');
  const height =
    Number(stated) * size || scope.measure('line-height', stated, size) || (ascent + descent + lineGap) * size;
  const above = (height + (ascent - descent) * size) / 2;
  return { above, below: height - above };
}

function placedIn(box: Box, lines: readonly WrappedLine[]): PlacedRun[] {
  return lines.flatMap(({ runs, width, alignment }) => {
    const left = box.x + Math.max(0, box.width - width) * alignment;
    return runs.map((placed) => ({ ...placed, x: left + placed.x, y: box.y + placed.y }));
  });
}
