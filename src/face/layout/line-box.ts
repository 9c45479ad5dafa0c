// Gives one line's fragments their heights: `vertical-align`, line heights, and the boxes of inline elements.
import type { Fragment } from '../../text/place.ts';
import type { RubyBox } from '../../text/ruby.ts';
import { resolved } from '../css/parts.ts';
import type { InlinePiece, InlineSpan, LayoutBox } from './boxes.ts';
import type { Frame, FramePart, Whole } from './frame.ts';
import { edgesOf, marginsDown, scrolls } from './sizes.ts';
import { isVertical, lineMetricsOf, type Sides, type UsedStyle } from './used-style.ts';

/** What stands in a paragraph's lines besides text. */
export interface Atoms {
  readonly whole: Whole;
  frameOf(atom: LayoutBox): Frame;
  rubyOf(inline: Extract<InlinePiece, { kind: 'ruby' }>): RubyBox<InlinePiece>;
}

interface LinePlace {
  readonly x: number;
  readonly y: number;
  /** The paragraph's. */
  readonly width: number;
  readonly isRightToLeft: boolean;
}

/** Things that share a baseline: the line's own, or that of something aligned to its top or bottom. */
interface Group {
  readonly edge?: 'top' | 'bottom';
  above: number;
  below: number;
}

interface Standing {
  readonly group: Group;
  /** Above its group's baseline. */
  readonly rise: number;
}

function riseOf({ verticalAlign, line }: UsedStyle, outer: UsedStyle, above: number, below: number): number {
  if (typeof verticalAlign !== 'string')
    return isVertical(outer) ? 0 : resolved(verticalAlign, line.above + line.below);
  if (verticalAlign === 'sub' || verticalAlign === 'super') return outer.fontSize / (verticalAlign === 'sub' ? -5 : 3);
  if (verticalAlign === 'middle') return ((isVertical(outer) ? 0 : outer.line.xHeight) - above + below) / 2;
  if (verticalAlign === 'text-top') return outer.line.ascent - above;
  return verticalAlign === 'text-bottom' ? below - outer.line.descent : 0;
}

/** From the top of its margin. A box with no line in it stands on the baseline. */
function baselineOf(atom: LayoutBox, frame: Frame, line: UsedStyle): number {
  const height = frame.height + marginsDown(frame.edges);
  if (isVertical(line)) return height / 2;
  const isBlock = atom.kind === 'block' || atom.kind === 'paragraph';
  const own = isBlock ? (scrolls(atom) ? undefined : frame.lastBaseline) : frame.baseline;
  if (own === undefined) return height;
  return own + frame.edges.margin[0];
}

function liesIn({ item }: Fragment<InlinePiece>, span: InlineSpan): boolean {
  let own = item.tag.span;
  while (own && own !== span) own = own.outer;
  return own === span;
}

/** An element starts on the side that its `direction` says, whichever way its own words run. */
export function withEdgesOutside(fragments: Fragment<InlinePiece>[]): Fragment<InlinePiece>[] {
  if (fragments.every(({ level }) => level === 0)) return fragments;
  let x = fragments[0]?.x ?? 0;
  for (const edge of [...fragments]) {
    const { kind, span } = edge.item.tag;
    if (!span || kind !== edge.item.kind || (kind !== 'open' && kind !== 'close')) continue;
    const isInside = (fragment: Fragment<InlinePiece>): boolean => liesIn(fragment, span);
    const to =
      (kind === 'open') === (span.style.direction === 'rtl')
        ? fragments.findLastIndex(isInside)
        : fragments.findIndex(isInside);
    fragments.splice(to, 0, ...fragments.splice(fragments.indexOf(edge), 1));
  }
  for (const fragment of fragments) [fragment.x, x] = [x, x + fragment.width];
  return fragments;
}

export function stackLine(
  fragments: readonly Fragment<InlinePiece>[],
  box: LayoutBox,
  atoms: Atoms,
  place: LinePlace,
): { parts: FramePart[]; height: number; baseline: number } {
  const main: Group = { above: box.style.line.above, below: box.style.line.below };
  const groups = [main];
  const standings = new Map<InlineSpan | LayoutBox | undefined, Standing>().set(undefined, { group: main, rise: 0 });

  function reach({ group, rise }: Standing, above: number, below: number): void {
    group.above = Math.max(group.above, above + rise);
    group.below = Math.max(group.below, below - rise);
  }

  function stand(owner: InlineSpan | LayoutBox, outer: InlineSpan | undefined, above: number, below: number): Standing {
    const { verticalAlign: edge } = owner.style;
    const around = standingOf(outer);
    const group: Group = edge === 'top' || edge === 'bottom' ? { edge, above, below } : around.group;
    if (group !== around.group) groups.push(group);
    const rise = group === around.group ? around.rise + riseOf(owner.style, (outer ?? box).style, above, below) : 0;
    const standing = { group, rise };
    reach(standing, above, below);
    standings.set(owner, standing);
    return standing;
  }

  function standingOf(span: InlineSpan | undefined): Standing {
    const known = standings.get(span);
    return known || !span ? (known as Standing) : stand(span, span.outer, span.style.line.above, span.style.line.below);
  }

  for (const { item, lettering } of fragments) {
    const { tag } = item;
    const standing = standingOf(tag.span);
    const { style } = tag.span ?? box;
    if (tag.kind === 'ruby') reach(standing, atoms.rubyOf(tag).height, 0);
    else if (tag.kind === 'box' && tag.box.role === 'atom') {
      const frame = atoms.frameOf(tag.box);
      const above = baselineOf(tag.box, frame, style);
      stand(tag.box, tag.span, above, frame.height + marginsDown(frame.edges) - above);
    } else if (lettering && style.lineHeight.ems === undefined && style.lineHeight.points === undefined) {
      // With `line-height: normal`, a fallback font makes room for itself.
      const { above, below } = lineMetricsOf(style, lettering.face.metrics, lettering.size);
      reach(standing, above, below);
    }
  }
  for (const { edge, above, below } of groups) {
    if (edge === 'top') main.below = Math.max(main.below, above + below - main.above);
    if (edge === 'bottom') main.above = Math.max(main.above, above + below - main.below);
  }
  const height = main.above + main.below;
  const baselineAt = (owner: InlineSpan | LayoutBox | undefined): number => {
    const { group, rise } = standings.get(owner) as Standing;
    return place.y + (group.edge === 'bottom' ? height - group.below : group.above) - rise;
  };

  const firstWide = fragments.findIndex(({ width }) => width !== 0);

  function partsOf(fragment: Fragment<InlinePiece>, isFirst: boolean): FramePart[] {
    const { tag } = fragment.item;
    const x = place.x + fragment.x;
    const y = baselineAt(tag.span);
    if (fragment.lettering) return [{ kind: 'text', fragment, owner: tag.span ?? box, x: place.x, y }];
    if (tag.kind === 'ruby') {
      const { base, reading, rise } = atoms.rubyOf(tag);
      const set = (words: RubyBox<InlinePiece>['base'], at: number): FramePart[] =>
        words.flatMap((word) =>
          word.lettering ? { kind: 'text', fragment: word, owner: word.item.tag.span ?? box, x, y: at } : [],
        );
      return [...set(base, y), ...set(reading, y - rise)];
    }
    if (tag.kind !== 'box' || tag.box.role === 'float') return [];
    if (tag.box.role === 'atom') {
      const frame = atoms.frameOf(tag.box);
      const { margin } = frame.edges;
      return [
        {
          kind: 'frame',
          frame,
          x: x + margin[3],
          y: baselineAt(tag.box) - baselineOf(tag.box, frame, box.style) + margin[0],
        },
      ];
    }
    const isInline = tag.box.style.display.startsWith('inline');
    const area = isInline
      ? { x, y: place.y, width: 0 }
      : { x: 0, y: place.y + (isFirst ? 0 : height), width: place.width };
    return [{ kind: 'absolute', box: tag.box, ...area, height: 0, shares: [Number(place.isRightToLeft), 0] }];
  }

  /** The parts of the fragments from `from` up to `to`, which all lie in `outer`. */
  function partsIn(outer: InlineSpan | undefined, from: number, to: number): FramePart[] {
    const childOf = (index: number): InlineSpan | undefined => {
      let span = fragments[index]?.item.tag.span;
      while (span && span !== outer && span.outer !== outer) span = span.outer;
      return span === outer ? undefined : span;
    };
    const parts: FramePart[] = [];
    for (let start = from, end = from + 1; start < to; start = end++) {
      const span = childOf(start);
      while (span && end < to && childOf(end) === span) end++;

      if (span) parts.push(spanPart(span, fragments.slice(start, end), partsIn(span, start, end)));
      else parts.push(...partsOf(fragments[start] as Fragment<InlinePiece>, firstWide < 0 || start <= firstWide));
    }
    return parts;
  }

  /** An element that goes on to another line has no edge on that side. */
  function spanPart(span: InlineSpan, own: readonly Fragment<InlinePiece>[], parts: readonly FramePart[]): FramePart {
    const whole = edgesOf(span.style.geometry, atoms.whole.width);
    const has = (kind: string): boolean =>
      own.some(({ item }) => item.kind === kind && item.tag.kind === kind && item.tag.span === span);
    const isRightToLeft = span.style.direction === 'rtl';
    const hasLeft = has(isRightToLeft ? 'close' : 'open');
    const hasRight = has(isRightToLeft ? 'open' : 'close');
    const cut = (sides: Sides): Sides => [sides[0], hasRight ? sides[1] : 0, sides[2], hasLeft ? sides[3] : 0];
    const edges = {
      margin: cut(whole.margin),
      border: cut(whole.border),
      padding: cut(whole.padding),
      across: whole.across,
      down: whole.down,
    };
    const { ascent, descent } = span.style.line;
    const x = place.x + (own[0]?.x ?? 0) + edges.margin[3];
    const width = own.reduce((sum, fragment) => sum + fragment.width, -edges.margin[1] - edges.margin[3]);
    const left = x + edges.border[3] + edges.padding[3];
    const top = baselineAt(span) - ascent;
    // They were made for this span alone.
    for (const part of parts) Object.assign(part, { x: part.x - left, y: part.y - top });
    const frame = {
      owner: span,
      whole: atoms.whole,
      width,
      height: ascent + descent + edges.down,
      edges,
      parts,
      goesOn: [!hasLeft, !hasRight] as const,
    };
    return { kind: 'frame', frame, x, y: top - edges.border[0] - edges.padding[0] };
  }

  return { parts: partsIn(undefined, 0, fragments.length), height, baseline: baselineAt(undefined) };
}
