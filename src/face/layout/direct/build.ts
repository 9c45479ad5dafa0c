import type { LayoutJob, LayoutNode } from '../job.ts';
import type { Ruler } from '../measure.ts';
import { type Adjustments, SIDES } from '../tree.ts';
import { Block } from './block.ts';
import type { Box, Source } from './box.ts';
import { Column } from './column.ts';
import { exactLength, isRelative } from './lengths.ts';
import { Paragraph } from './paragraph.ts';
import { Picture } from './picture.ts';
import { Row } from './row.ts';
import {
  type BoxStyle,
  boxStyleOf,
  type FlexStyle,
  flexStyleOf,
  type Inherited,
  inheritedOf,
  oneOf,
  PLAIN_BOX,
  ROOT_INHERITED,
} from './style.ts';
import { decline } from './unsupported.ts';
import { type Atom, type Inline, type Run, wordsOf } from './words.ts';

const TEXT_PROPERTIES = new Set(
  'display color lineHeight letterSpacing textAlign whiteSpace overflowWrap verticalAlign'.split(' '),
);
const BOX_PROPERTIES = new Set([
  ...TEXT_PROPERTIES,
  ...'position top right bottom left width height minWidth minHeight maxWidth maxHeight boxSizing overflow'.split(' '),
  ...'flexDirection flexWrap flexGrow flexShrink flexBasis alignItems alignSelf justifyContent'.split(' '),
  ...'gap rowGap columnGap transform opacity boxShadow objectFit objectPosition'.split(' '),
  ...'background backgroundColor backgroundImage backgroundSize backgroundPosition backgroundRepeat'.split(' '),
  ...['', 'TopLeft', 'TopRight', 'BottomRight', 'BottomLeft'].map((corner) => `border${corner}Radius`),
  ...SIDES.flatMap((side) => [`margin${side}`, `padding${side}`]),
  ...SIDES.flatMap((side) => ['Width', 'Style', 'Color'].map((aspect) => `border${side}${aspect}`)),
]);

const SCRIPT_SHIFTS = new Map<unknown, number>([
  [undefined, 0],
  ['baseline', 0],
  ['sub', -0.2],
  ['super', 0.34],
]);

/** What a box is to its parent. */
interface Seat {
  readonly role: 'root' | 'block' | 'item' | 'absolute' | 'inline';
  /** The parent's height does not depend on its content, so percentages of it have a meaning. */
  readonly hasHeight: boolean;
  readonly flex?: FlexStyle;
}

const ABSOLUTE: Seat = { role: 'absolute', hasHeight: true };

function hasOwnHeight({ height, inset, margin, alignSelf }: BoxStyle, seat: Seat): boolean {
  if (!seat.hasHeight && isRelative(height)) decline('a share of an unknown height');
  const { role, hasHeight, flex } = seat;
  if (flex && !flex.isRow) return hasHeight;
  if (height !== undefined) return true;
  if (role === 'absolute') return inset[0] !== undefined && inset[2] !== undefined;
  const isStretched = (alignSelf ?? flex?.alignItems) === 'stretch' && !margin.includes(undefined);
  return hasHeight && flex?.wraps === false && isStretched;
}

function admitMinimums({ minWidth, minHeight }: BoxStyle, { flex, hasHeight }: Seat): void {
  if ((isRelative(minWidth) && !flex?.isRow) || (isRelative(minHeight) && !(hasHeight && flex?.isRow === false)))
    decline('a relative minimum');
}

function admit({ tag, style, level }: LayoutNode, properties: ReadonlySet<string>): void {
  oneOf(tag, 'div', 'img', 'br');
  if (level !== undefined) decline('right-to-left text');
  for (const name in style) if (!properties.has(name)) decline(name);
}

function shiftOf({ node, inherited }: Source, outerSize: number): number {
  const share = SCRIPT_SHIFTS.get(node.style.verticalAlign);
  return share === undefined ? exactLength(node.style.verticalAlign, inherited.size) : share * outerSize;
}

/** Turns a job's nodes into boxes. Throws `Unsupported`. */
export class BoxBuilder {
  readonly #job: LayoutJob;
  readonly #sizes: Adjustments['sizes'];
  readonly #ruler: Ruler;

  constructor(job: LayoutJob, sizes: Adjustments['sizes'], ruler: Ruler) {
    this.#job = job;
    this.#sizes = sizes;
    this.#ruler = ruler;
  }

  root(): Box {
    return this.#box(this.#job.root, ROOT_INHERITED, { role: 'root', hasHeight: true });
  }

  #source(node: LayoutNode, outer: Inherited): Source {
    return { node, inherited: inheritedOf(node, outer, this.#sizes.get(node.id)) };
  }

  #box(node: LayoutNode, outer: Inherited, seat: Seat): Box {
    const { role } = seat;
    admit(node, BOX_PROPERTIES);
    const source = this.#source(node, outer);
    const own = boxStyleOf(node, source.inherited.size);
    // The root is the trim box whatever it says.
    const style = role === 'root' ? { ...PLAIN_BOX, ...this.#job.trim, border: own.border, edge: own.edge } : own;
    const display = oneOf(node.style.display, 'block', 'inline', 'flex');
    admitMinimums(style, seat);
    const hasHeight = hasOwnHeight(style, seat);
    const art = node.art && this.#job.art[node.art.name];
    if (art) return new Picture(style, source, art, role !== 'block' && role !== 'inline');
    if (node.tag === 'br') decline('a line break that is a box');
    const absolutes: Box[] = [];
    const box =
      display === 'flex'
        ? this.#flex(style, source, hasHeight, absolutes)
        : new Block(style, source, this.#blocks(source, hasHeight, absolutes), role === 'block');
    box.absolutes.push(...absolutes);
    return box;
  }

  #flex(style: BoxStyle, source: Source, hasHeight: boolean, absolutes: Box[]): Box {
    const { node, inherited } = source;
    const flex = flexStyleOf(node, inherited.size);
    const items: Box[] = [];
    for (const child of node.children) {
      if (typeof child === 'string')
        items.push(...this.#paragraph([{ run: this.#run(source, 0), text: child }], source, true));
      else if (child.style.position === 'absolute') absolutes.push(this.#box(child, inherited, ABSOLUTE));
      else items.push(this.#box(child, inherited, { role: 'item', hasHeight, flex }));
    }
    return new (flex.isRow ? Row : Column)(style, source, flex, items);
  }

  #blocks(source: Source, hasHeight: boolean, absolutes: Box[]): Box[] {
    const { node, inherited } = source;
    if (node.style.alignItems ?? node.style.justifyContent) decline('alignment in a block');
    const blocks: Box[] = [];
    let inlines: Inline[] = [];
    for (const child of node.children) {
      if (typeof child !== 'string' && child.style.position === 'absolute')
        absolutes.push(this.#box(child, inherited, ABSOLUTE));
      else if (typeof child === 'string' || child.style.display === 'inline') this.#inline(child, source, 0, inlines);
      else {
        blocks.push(
          ...this.#paragraph(inlines, source, false),
          this.#box(child, inherited, { role: 'block', hasHeight }),
        );
        inlines = [];
      }
    }
    return [...blocks, ...this.#paragraph(inlines, source, false)];
  }

  #inline(child: LayoutNode | string, parent: Source, shift: number, into: Inline[]): void {
    if (typeof child === 'string') {
      if (child.includes('\n')) decline('a line break in text');
      into.push({ run: this.#run(parent, shift), text: child });
      return;
    }
    if (child.style.display !== 'inline' || child.style.position === 'absolute') decline('a box in a line');
    if (child.art) {
      into.push(this.#atom(child, parent));
      return;
    }
    admit(child, TEXT_PROPERTIES);
    if (child.part ?? child.bleeds ?? child.keepsInk) decline('an inline element that is marked');
    const source = this.#source(child, parent.inherited);
    if (child.tag === 'br') into.push({ run: this.#run(parent, shift), text: '\n' });
    const raised = shift + shiftOf(source, parent.inherited.size);
    for (const inner of child.children) this.#inline(inner, source, raised, into);
  }

  #atom(node: LayoutNode, { inherited }: Source): Atom {
    const box = this.#box(node, inherited, { role: 'inline', hasHeight: false });
    const { edge, margin } = box.style;
    if (edge.some((width) => width > 0) || margin.includes(undefined)) decline('a picture in a line');
    const { verticalAlign: align } = node.style;
    if (align === 'top' || align === 'bottom' || align === 'middle') return { box, align };
    return { box, align: align === 'baseline' ? 0 : exactLength(align, box.source?.inherited.size ?? 0) };
  }

  /** satori, like Chrome, rounds a font's ascent and descent, and floors half of the leading. */
  #run({ node, inherited }: Source, shift: number): Run {
    const font = (node.text && this.#job.fonts[node.text.font]) ?? decline('text without a font');
    const { size, letterSpacing } = inherited;
    const extent = this.#ruler.extent(font);
    const [above, below] = [Math.round(extent.ascent * size), Math.round(extent.descent * size)];
    const height = size * inherited.lineHeight;
    const ascent = above + Math.floor((height - above - below) / 2);
    return { node, inherited, font, size, letterSpacing, shift, ascent, descent: height - ascent };
  }

  #paragraph(inlines: readonly Inline[], container: Source, isItem: boolean): Paragraph[] {
    const words = wordsOf(inlines, container.inherited.wraps, this.#ruler);
    if (words.length === 0) return [];
    const isPlain = inlines.every(
      (inline) => 'run' in inline && inline.run.node === container.node && inline.text !== '\n',
    );
    return [new Paragraph(words, { strut: this.#run(container, 0), isPlain, isItem })];
  }
}
