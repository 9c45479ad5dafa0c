import type { Fonts } from '../../fonts/fonts.ts';
import type { Paragraph } from '../../text/paragraph.ts';
import { UNITS_PER_POINT } from '../css/value.ts';
import { isStyledElement, type StyledElement, type StyledText } from '../style/styled.ts';
import type { Trim } from '../trim.ts';
import type { Content, Frame, Space, Whole, Widths } from './frame.ts';
import { withCollapsedBorders } from './table-cells.ts';
import { anonymousStyleIn, type Geometry, isVertical, NO_SIDES, type UsedStyle, usedStyleOf } from './used-style.ts';

/** An element, or something that layout puts round part of one. */
export interface BoxOwner {
  /** For an anonymous box, the element that it lies in. */
  readonly styled: StyledElement;
  readonly style: UsedStyle;
  readonly isAnonymous: boolean;
}

/**
 * A `block` holds boxes and a `paragraph` holds lines. A `turned` box holds one child, which is its content laid flat.
 * A `table` holds captions and `rows` boxes, which hold `row` boxes, which hold cells.
 */
export type BoxKind = 'block' | 'paragraph' | 'flex' | 'grid' | 'table' | 'rows' | 'row' | 'picture' | 'turned';

/** How it sits in its parent. An `item` is of a flex box, a grid or a table. */
export type BoxRole = 'block' | 'item' | 'atom' | 'float' | 'absolute';

export interface LayoutBox extends BoxOwner {
  readonly kind: BoxKind;
  readonly role: BoxRole;
  readonly geometry: Geometry;
  readonly children: readonly LayoutBox[];
  readonly inlines: readonly InlinePiece[];
  /** A list item's bullet or number, where it hangs outside. */
  readonly marker?: string;
  /** A table's cell, whose borders lie half outside it. */
  readonly sharesBorders?: boolean;
  /** For a `turned` box: the longest that its lines may be where it has no height. */
  readonly longestLine?: number;
  readonly fonts: Fonts;
  /** What has been worked out so far. Flex and grid ask the same of a box several times. */
  readonly known: Known;
}

interface Known {
  readonly frames: { readonly space: Space; readonly frame: Frame }[];
  /** By the height of the box's inside. */
  widths?: Map<number | undefined, Widths>;
  /** A paragraph as it was last shaped. Shaping is the costly step, and seldom depends on the width. */
  shaped?: Paragraph<InlinePiece>;
  /** A paragraph's lines as they were last set, clear of any float. */
  lines?: { readonly whole: Whole; readonly content: Content };
}

/** An element that flows in lines. */
export interface InlineSpan extends BoxOwner {
  readonly outer?: InlineSpan;
}

/** `span` is what it lies in or, for an `open` or a `close`, what it is an end of. Absent: the paragraph itself. */
export type InlinePiece = { readonly span?: InlineSpan } & (
  | { readonly kind: 'text'; readonly text: string; readonly id: number }
  | { readonly kind: 'open' | 'close' }
  | { readonly kind: 'box'; readonly box: LayoutBox }
  | { readonly kind: 'ruby'; readonly base: readonly InlinePiece[]; readonly reading: readonly InlinePiece[] }
);

/** Font sizes, by id, for the elements that `data-fit` has shrunk. */
export type FittedSizes = ReadonlyMap<number, number>;

/** What all the boxes of one face are made with. */
interface Tree {
  readonly trim: Trim;
  readonly sizes: FittedSizes;
  readonly fonts: Fonts;
}

/** An owner whose box is being made. */
interface Parent extends BoxOwner {
  readonly tree: Tree;
}

/** A child, with what it inherits. */
interface Child {
  readonly node: StyledElement | StyledText;
  /** Absent for a text. */
  readonly style?: UsedStyle;
  readonly outer: UsedStyle;
  /** How far `data-fit` has shrunk its text. */
  readonly scale: number;
  readonly ordinal?: number;
}

const BULLETS = new Map([
  ['disc', '•'],
  ['circle', '◦'],
  ['square', '▪'],
]);
const NUMERALS = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const TABLE_LEVELS: readonly (readonly [BoxKind, RegExp])[] = [
  ['table', /^table-(?:caption|\w+-group)$/],
  ['rows', /^table-row$/],
  ['row', /^table-cell$/],
];

const pictureGeometries = new WeakMap<Geometry, Geometry>();

export function markerOf(type: string, ordinal: number): string {
  if (BULLETS.has(type)) return `${BULLETS.get(type)} `;
  let [text, left] = ['', ordinal];
  for (; type.endsWith('alpha') && left > 0; left = Math.floor((left - 1) / 26))
    text = String.fromCharCode(97 + ((left - 1) % 26)) + text;
  for (const [letters, worth] of type.endsWith('roman') && ordinal < 4000 ? NUMERALS : [])
    for (; left >= worth; left -= worth) text += letters;
  return `${(type.startsWith('upper') ? text.toUpperCase() : text) || ordinal}. `;
}

function kindOf({ display }: UsedStyle): BoxKind {
  if (display.endsWith('flex') || display.endsWith('grid')) return display.endsWith('flex') ? 'flex' : 'grid';
  return display.endsWith('table') ? 'table' : 'block';
}

/** The outermost element is the trim box, whatever it says. */
function asTrim({ padding, border, hasShareOfHeight }: Geometry, { width, height }: Trim): Geometry {
  return {
    width,
    minWidth: undefined,
    maxWidth: undefined,
    height,
    minHeight: undefined,
    maxHeight: undefined,
    ratio: undefined,
    margin: NO_SIDES,
    inset: NO_SIDES,
    padding,
    border,
    hasShareOfHeight,
  };
}

/** The boxes of a face, with the anonymous ones that CSS puts in. */
export function boxTreeOf(root: StyledElement, trim: Trim, sizes: FittedSizes, fonts: Fonts): LayoutBox {
  const tree = { trim, sizes, fonts };
  const scale = scaleOf(root, 1, sizes);
  const style = usedStyleOf(root, undefined, scale, fonts);
  const box = boxOf({ styled: root, style, isAnonymous: false, tree }, { scale }, 'item', false);
  return Object.assign(box, { geometry: asTrim(box.geometry, trim) });
}

function scaleOf(styled: StyledElement, outer: number, sizes: FittedSizes): number {
  const size = sizes.get(styled.id);
  return size === undefined ? outer : (size * UNITS_PER_POINT) / styled.inherited.fontSize;
}

function childrenOf(styled: StyledElement, outer: UsedStyle, outerScale: number, tree: Tree): Child[] {
  const children: Child[] = [];
  let count = Number(styled.element.attributes.get('start') ?? 1);
  for (const node of styled.children) {
    if (!isStyledElement(node)) {
      children.push({ node, style: undefined, outer, scale: outerScale, ordinal: undefined });
      continue;
    }
    const scale = scaleOf(node, outerScale, tree.sizes);
    const style = usedStyleOf(node, outer, scale, tree.fonts);
    if (style.display === 'contents') children.push(...childrenOf(node, style, scale, tree));
    else children.push({ node, style, outer, scale, ordinal: style.display === 'list-item' ? count++ : undefined });
  }
  return children;
}

function make(
  owner: Parent,
  kind: BoxKind,
  role: BoxRole,
  children: readonly LayoutBox[],
  inlines: readonly InlinePiece[] = [],
): LayoutBox {
  const {
    styled,
    style,
    isAnonymous,
    tree: { fonts },
  } = owner;
  const known = { frames: [], widths: undefined, shaped: undefined, lines: undefined };
  return { styled, style, isAnonymous, kind, role, geometry: style.geometry, children, inlines, fonts, known };
}

function anonymous({ styled, style, tree }: Parent): Parent {
  return { styled, style: anonymousStyleIn(style), isAnonymous: true, tree };
}

function boxOf(owner: Parent, child: Pick<Child, 'scale' | 'ordinal'>, role: BoxRole, isTurned: boolean): LayoutBox {
  const { styled, style, tree } = owner;
  if (styled.art) return picture(make(owner, 'picture', role, []), isTurned);
  const children = childrenOf(styled, style, child.scale, tree);
  if (isVertical(style) && !isTurned) {
    const flat = { ...owner, isAnonymous: true, style: { ...style, geometry: anonymousStyleIn(style).geometry } };
    return {
      ...make(owner, 'turned', role, [filled(flat, kindOf(style), 'item', children)]),
      longestLine: tree.trim.height,
    };
  }
  const type = child.ordinal === undefined ? undefined : style.listStyleType;
  const marker = type && markerOf(type, child.ordinal ?? 1);
  if (!marker) return filled(owner, kindOf(style), role, children);
  if (style.listStylePosition === 'outside') return { ...filled(owner, 'block', role, children), marker };
  return filled(owner, 'block', role, [{ node: { id: styled.id, text: marker }, outer: style, scale: 1 }, ...children]);
}

/** With no size, a picture fills the width. */
function shapedGeometry(own: Geometry, ratio: number): Geometry {
  const known = pictureGeometries.get(own);
  if (known?.ratio === ratio) return known;
  const filling = own.height === undefined ? (whole: number) => whole : undefined;
  const geometry = { ...own, ratio, width: own.width ?? filling };
  pictureGeometries.set(own, geometry);
  return geometry;
}

/** A picture has the shape of its art. */
function picture(box: LayoutBox, isTurned: boolean): LayoutBox {
  const { width: across = 1, height: down = 1 } = box.styled.art?.drawing ?? {};
  const { ratio = isTurned ? down / across : across / down } = box.geometry;

  return Object.assign(box, { geometry: shapedGeometry(box.geometry, ratio) });
}

function elementBox(child: Child, style: UsedStyle, role: BoxRole, { tree }: Parent): LayoutBox {
  const own = style.position === 'absolute' ? 'absolute' : style.float && role !== 'item' ? 'float' : role;
  return boxOf(
    { styled: child.node as StyledElement, style, isAnonymous: false, tree },
    child,
    own,
    isVertical(child.outer),
  );
}

function filled(owner: Parent, kind: BoxKind, role: BoxRole, children: readonly Child[]): LayoutBox {
  if (kind === 'flex' || kind === 'grid') return make(owner, kind, role, itemsOf(owner, children));
  if (kind !== 'block') {
    const box = make(owner, kind, role, tablePartsOf(owner, kind, children));
    return kind === 'table' ? withCollapsedBorders(box) : box;
  }
  const flow = new Flow(owner);
  flow.add(children, undefined);
  if (flow.blocks.length === 0) return make(owner, 'paragraph', role, [], flow.takeInlines());
  flow.endParagraph();
  return make(owner, 'block', role, flow.blocks);
}

/** The children that `boxFor` takes, with each run of the others wrapped. */
function grouped(
  children: readonly Child[],
  boxFor: (child: Child, style: UsedStyle) => LayoutBox | undefined,
  wrap: (run: Child[]) => LayoutBox,
): LayoutBox[] {
  const boxes: LayoutBox[] = [];
  let run: Child[] = [];
  for (const child of [...children, undefined]) {
    const style = child?.style;
    const box = child && style && boxFor(child, style);
    if (child && !box) run.push(child);
    else {
      if (run.some(({ node }) => isStyledElement(node) || /[^ \n]/.test(node.text))) boxes.push(wrap(run));
      if (box) boxes.push(box);
      run = [];
    }
  }
  return boxes;
}

/** A field's text stays together as one item, with its bold words, icons and line breaks. */
function itemsOf(owner: Parent, children: readonly Child[]): LayoutBox[] {
  const isItem = ({ element }: StyledElement): boolean => !element.isMarkup && element.tag !== 'br';
  return grouped(
    children,
    (child, style) => (isItem(child.node as StyledElement) ? elementBox(child, style, 'item', owner) : undefined),
    (run) => filled(anonymous(owner), 'block', 'item', run),
  ).sort((a, b) => a.style.order - b.style.order);
}

function tablePartsOf(owner: Parent, kind: BoxKind, children: readonly Child[]): LayoutBox[] {
  const level = TABLE_LEVELS.findIndex(([each]) => each === kind);
  const inner = TABLE_LEVELS[level + 1]?.[0] ?? 'block';
  const partOf = (child: Child, style: UsedStyle): LayoutBox | undefined => {
    const styled = child.node as StyledElement;
    if (!TABLE_LEVELS[level]?.[1].test(style.display)) return undefined;
    if (inner === 'block' || style.display === 'table-caption') return elementBox(child, style, 'item', owner);
    return filled(
      { styled, style, isAnonymous: false, tree: owner.tree },
      inner,
      'item',
      childrenOf(styled, style, child.scale, owner.tree),
    );
  };
  return grouped(children, partOf, (run) => filled(anonymous(owner), inner, 'item', run));
}

/** Sorts a block's content into paragraphs and the blocks between them, and collapses its spaces. */
class Flow {
  readonly blocks: LayoutBox[] = [];
  readonly #owner: Parent;
  #inlines: InlinePiece[] = [];
  #dropsSpace = true;

  constructor(owner: Parent) {
    this.#owner = owner;
  }

  add(children: readonly Child[], span: InlineSpan | undefined): void {
    const isTablePart = (child?: Child): boolean => child?.style?.display.startsWith('table-') === true;
    for (let index = 0, child = children[0]; child; child = children[++index]) {
      const { node, style, outer } = child;
      if (!isStyledElement(node) || !style) {
        // The text of an element with `display: contents` still has that element's style.
        const own =
          outer.text === (span ?? this.#owner).style.text
            ? span
            : { styled: this.#owner.styled, style: anonymousStyleIn(outer), isAnonymous: true, outer: span };
        this.#addText(node as StyledText, outer, own);
      } else if (style.position === 'absolute' || style.float)
        this.#inlines.push({ kind: 'box', span, box: elementBox(child, style, 'block', this.#owner) });
      else if (isTablePart(child)) {
        const start = index;
        while (isTablePart(children[index + 1]) || (children[index + 1]?.node as StyledText | undefined)?.text === ' ')
          index++;
        this.#addBlock(filled(anonymous(this.#owner), 'table', 'block', children.slice(start, index + 1)));
      } else if (!style.display.startsWith('inline')) this.#addBlock(elementBox(child, style, 'block', this.#owner));
      else if (style.display !== 'inline' || node.art || isVertical(style) !== isVertical(outer)) {
        this.#inlines.push({ kind: 'box', span, box: elementBox(child, style, 'atom', this.#owner) });
        this.#dropsSpace = false;
      } else this.#addSpan(node, { styled: node, style, isAnonymous: false, outer: span }, child.scale);
    }
  }

  #addSpan(styled: StyledElement, span: InlineSpan, scale: number): void {
    const { tag } = styled.element;
    if (tag === 'br' || tag === 'wbr') {
      if (tag === 'br') this.#trimEnd();
      this.#inlines.push({ kind: 'text', text: tag === 'br' ? '\n' : '\u200b', id: styled.id, span: span.outer });
      this.#dropsSpace = tag === 'br';
      return;
    }
    const children = childrenOf(styled, span.style, scale, this.#owner.tree);
    this.#inlines.push({ kind: 'open', span });
    if (tag === 'ruby') this.#addRuby(children, span);
    else this.add(children, span);
    this.#inlines.push({ kind: 'close', span });
  }

  #addRuby(children: readonly Child[], span: InlineSpan): void {
    const wordsOf = (part: readonly Child[]): InlinePiece[] => {
      const flow = new Flow(this.#owner);
      flow.add(part, span);
      this.blocks.push(...flow.blocks);
      return flow.takeInlines();
    };
    let start = 0;
    for (const [index, child] of children.entries()) {
      if (!isStyledElement(child.node) || child.node.element.tag !== 'rt') continue;
      this.#inlines.push({
        kind: 'ruby',
        span,
        base: wordsOf(children.slice(start, index)),
        reading: wordsOf([child]),
      });
      [start, this.#dropsSpace] = [index + 1, false];
    }
    this.add(children.slice(start), span);
  }

  #addText({ id, text: typed }: StyledText, { whiteSpace, text: { keepsSpaces } }: UsedStyle, span?: InlineSpan): void {
    let text = whiteSpace === 'pre-line' ? typed.replace(/ +/g, ' ').replace(/ ?\n ?/g, '\n') : typed;
    if (!keepsSpaces && this.#dropsSpace && text.startsWith(' ')) text = text.slice(1);
    if (text === '') return;
    this.#inlines.push({ kind: 'text', text, id, span });
    this.#dropsSpace = text.endsWith('\n') || (!keepsSpaces && text.endsWith(' '));
  }

  #addBlock(box: LayoutBox): void {
    this.endParagraph();
    this.blocks.push(box);
  }

  #trimEnd(): void {
    const index = this.#inlines.findLastIndex(
      (each) => each.kind === 'text' || each.kind === 'ruby' || (each.kind === 'box' && each.box.role === 'atom'),
    );
    const last = this.#inlines[index];
    if (last?.kind === 'text' && last.text.endsWith(' ') && !(last.span ?? this.#owner).style.text.keepsSpaces)
      this.#inlines[index] = { ...last, text: last.text.slice(0, -1) };
  }

  takeInlines(): InlinePiece[] {
    this.#trimEnd();
    this.#dropsSpace = true;
    return this.#inlines.splice(0);
  }

  endParagraph(): void {
    const inlines = this.takeInlines();
    const apart = inlines.filter(
      (inline): inline is Extract<InlinePiece, { kind: 'box' }> => inline.kind === 'box' && inline.box.role !== 'atom',
    );
    if (apart.length === inlines.length) for (const { box } of apart) this.blocks.push(box);
    else this.blocks.push(make(anonymous(this.#owner), 'paragraph', 'block', [], inlines));
  }
}
