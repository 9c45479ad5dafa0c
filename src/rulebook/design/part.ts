import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Box, DrawNode } from '../../drawing/drawing.ts';
import { colorIn } from '../../face/css/box-style.ts';
import { resolved } from '../../face/css/parts.ts';
import { UNITS_PER_POINT } from '../../face/css/value.ts';
import { markerOf } from '../../face/layout/boxes.ts';
import type { Edges } from '../../face/layout/frame.ts';
import type { PlacedBox, PlacedFragment } from '../../face/layout/place.ts';
import { edgesOf } from '../../face/layout/sizes.ts';
import { type UsedStyle, usedStyleOf } from '../../face/layout/used-style.ts';
import { paintDecorations, paintTextShadows } from '../../face/paint/letters.ts';
import { isStyledElement, type StyledElement } from '../../face/style/styled.ts';
import { withTextTransform } from '../../face/style/styler.ts';
import type { Fonts } from '../../fonts/fonts.ts';
import type { Direction } from '../../text/direction.ts';
import { drawLetters, type Fragment, type Ink } from '../../text/place.ts';
import { type BookBlock, sideOf } from '../book.ts';
import type { Theme } from '../theme.ts';
import type { BookElement } from './dialect.ts';
import { nameOf } from './names.ts';
import { type BoxPainter, hasGround } from './painter.ts';
import type { BookStyles } from './styles.ts';

/** What all the parts of one book share. */
export interface Workshop {
  readonly fonts: Fonts;
  readonly styles: BookStyles;
  readonly painter: BoxPainter;
  /** Where faults that have no declaration to blame are reported. */
  readonly span: Span;
  /** The number of each chapter, from 1. */
  readonly chapters: Map<BookBlock, number>;
}

type Attributes = Readonly<Record<string, string | undefined>>;

/** These lie on one page, and so are laid out by all of CSS. */
const FIXED = /^div\.(page|cover)(\.|$)/;
/** A heading inside any other block is no chapter's. */
const SEEN_THROUGH = /^(:root|div\.(block|columns)(\.|$))/;
const ONLY_ON_PAPER = /^(display|fontFamily|break|columnSpan)/;

/** One element of a book with its style. Each is made on first use, and kept for the next pass of the layout. */
export class Part {
  /** A tag with its classes: `aside.box.note`. */
  readonly name: string;
  readonly style: UsedStyle;
  readonly styled: StyledElement;
  /** It has `display: none`, or lies in a part that has. */
  readonly isHidden: boolean;
  readonly direction: Direction;
  readonly #workshop: Workshop;
  readonly #element: BookElement;
  readonly #parent?: Part;
  readonly #scale: number;
  #made?: Map<unknown, readonly Part[]>;

  private constructor(
    workshop: Workshop,
    name: string,
    element: BookElement,
    styled: StyledElement | undefined,
    parent: Part | undefined,
    scale: number,
  ) {
    this.name = name;
    this.isHidden = !styled || (parent?.isHidden ?? false);
    this.styled = styled ?? { ...(parent?.styled as StyledElement), children: [] };
    this.style = usedStyleOf(this.styled, parent?.style, scale, workshop.fonts);
    this.direction = (element.attributes.get('dir') as Direction | undefined) ?? parent?.direction ?? 'ltr';
    this.#workshop = workshop;
    this.#element = element;
    this.#parent = parent;
    this.#scale = scale;
  }

  /** `undefined` where the stylesheet hides the whole book. */
  static root(workshop: Workshop, classes: readonly string[], { direction, language }: Theme): Part | undefined {
    const attributes = { dir: direction, ...(language && { lang: language }) };
    const element = elementOf(['main', ...classes].join('.'), attributes, workshop.span);
    const styled = workshop.styles.of(element, ':root', undefined, true);
    return styled && new Part(workshop, ':root', element, styled, undefined, 1);
  }

  /** A part inside it that has no neighbours to speak of, such as a title or some bold words. */
  child(name: string, attributes?: Attributes): Part {
    const key = attributes ? name + JSON.stringify(attributes) : name;
    const make = (): Part[] => [this.#partOf(name, elementOf(name, attributes, this.#workshop.span, this.#element))];
    return this.#once(key, make)[0] as Part;
  }

  /** A part for each item, side by side, so that `+` and `:nth-child()` match them. */
  children<Item>(
    items: readonly Item[],
    describe: (item: Item, index: number) => string | readonly [name: string, attributes: Attributes],
  ): readonly Part[] {
    return this.#once(items, () => {
      const { children } = this.#element;
      children.length = 0;
      let previous: BookElement | undefined;
      const named = items.map((item, index) => {
        const described = describe(item, index);
        const [name, attributes] = typeof described === 'string' ? [described] : described;
        const element = { ...elementOf(name, attributes, this.#workshop.span, this.#element), previous };
        // A break is not there for `h1 + p`.
        if (name !== 'br') children.push(element);
        if (name !== 'br') previous = element;
        return { name, element };
      });
      return named.map(({ name, element }) => this.#partOf(name, element));
    });
  }

  blocks(blocks: readonly BookBlock[]): readonly Part[] {
    const isNested = this.#isNested();
    return this.children(blocks, (block) => {
      const side = sideOf(block, this.direction);
      const number = this.#workshop.chapters.get(block)?.toString();
      return [nameOf(block, isNested), { dir: side === this.direction ? undefined : side, 'data-number': number }];
    });
  }

  /** The same part, with its type and all that is measured in ems smaller or larger. */
  scaled(scale: number): Part {
    if (scale === 1 || this.isHidden) return this;
    const make = (): Part[] => [
      new Part(this.#workshop, this.name, this.#element, this.styled, this.#parent, this.#scale * scale),
    ];
    return this.#once(scale, make)[0] as Part;
  }

  /** The same part with one more class, for what is known only once it is being set. */
  withClass(name: string): Part {
    return this.#parent?.child(`${this.name}.${name}`, { dir: this.#element.attributes.get('dir') }) ?? this;
  }

  /** Its `::before` or `::after`. The content is in that part's `styled.children`. */
  added(which: '::before' | '::after'): Part | undefined {
    if (this.styled.children.length === 0) return undefined;
    return this.#once(which, () =>
      this.#added()
        .filter(({ element }) => element.tag === which)
        .map((styled) => new Part(this.#workshop, which, styled.element, styled, this, this.#scale)),
    )[0];
  }

  /** Of a chapter's heading. */
  get chapterNumber(): string | undefined {
    return this.#element.attributes.get('data-number');
  }

  get inherited(): StyledElement['inherited'] {
    return this.styled.inherited;
  }

  /** The value of `breakBefore`, `breakAfter`, `breakInside` or `columnSpan`. */
  paged(property: string): string | undefined {
    return this.styled.declared.values[property];
  }

  /** `width` is what percentages are of. */
  edges(width: number): Edges {
    return edgesOf(this.style.geometry, width);
  }

  /** `undefined` where it is `auto`. */
  length(property: 'width' | 'height' | 'textIndent' | 'columnGap' | 'rowGap', whole: number): number | undefined {
    const length = this.style[property];
    return length === undefined || typeof length === 'string' ? undefined : resolved(length, whole);
  }

  /** How far its baseline lies above that of the line. */
  get rise(): number {
    const { verticalAlign, fontSize } = this.style;
    if (typeof verticalAlign !== 'string') return resolved(verticalAlign, fontSize);
    return fontSize * ({ super: 0.5, sub: -0.25 }[verticalAlign] ?? 0);
  }

  /** After `text-transform`. */
  cased(text: string): string {
    return withTextTransform(text, this.inherited);
  }

  /** A list item's number, in the style of this list. */
  numeral(ordinal: number): string {
    return markerOf(this.style.listStyleType ?? 'decimal', ordinal).replace(/\.? $/, '');
  }

  get hasGround(): boolean {
    return hasGround(this.style) || this.#added().some(isPositioned);
  }

  /** Its background, border and shadow, with whatever is positioned on it. */
  ground(box: Box): DrawNode[] {
    if (this.isHidden || !this.hasGround) return [];
    const declared = this.styled.declared.with('direction', this.direction).with('display', 'block');
    const alone = { ...this.styled, declared, children: this.#added().filter(isPositioned) };
    return this.#workshop.painter.paint(alone, this.style.fontSize, box);
  }

  /** For a part that lies on one page: itself as the box solver takes it, round this content. */
  holding(...content: readonly (StyledElement | string | undefined)[]): StyledElement | undefined {
    const children = content.flatMap((each) =>
      typeof each === 'string' ? { id: 0, text: this.cased(each) } : (each ?? []),
    );
    const [before, after] = [this.added('::before')?.styled ?? [], this.added('::after')?.styled ?? []];
    return this.isHidden ? undefined : { ...this.styled, children: [before, children, after].flat() };
  }

  /** Letters with their outline, shadow and underline. `y` is the baseline. */
  letters<Tag>(fragment: Fragment<Tag>, x: number, y: number, ink: Ink): DrawNode[] {
    const { style } = this;
    const width = style.WebkitTextStrokeWidth;
    const stroke = width > 0 ? { paint: colorIn(style, style.WebkitTextStrokeColor), width } : undefined;
    const nodes = drawLetters(fragment, x, y, { ...ink, stroke });
    const underlined = this.#underlined();
    if (!underlined && !style.textShadow) return nodes;
    // The painter of faces reads no more than this of a text and its box.
    const parent = { style: underlined?.style ?? style, styled: this.styled } as PlacedBox;
    const text = { style, fragment, x, y, parent } as unknown as PlacedFragment;
    return [
      ...paintTextShadows([text], style),
      ...paintDecorations(text, false),
      ...nodes,
      ...paintDecorations(text, true),
    ];
  }

  /** Its declarations for a browser, where `1rem` is the book's type. A picture is still `url(art:NAME)`. */
  css(): string {
    let root: Part = this;
    while (root.#parent) root = root.#parent;
    const inRems = (typed: string, amount?: string): string =>
      amount === undefined
        ? typed
        : `${Number((Number(amount) / UNITS_PER_POINT / root.style.fontSize).toFixed(4))}rem`;
    return this.styled.declared.settings
      .filter(([name]) => !ONLY_ON_PAPER.test(name))
      .map(([name, value]) => {
        const property = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
        return `${property}:${value.replace(/"(?:[^"\\]|\\.)*"|([\d.]+)px/g, inRems).replaceAll('<', '\\3c ')}`;
      })
      .join(';');
  }

  #added(): StyledElement[] {
    return this.styled.children.filter(isStyledElement);
  }

  #underlined(): Part | undefined {
    return this.style.textDecorationLine ? this : this.#parent ? this.#parent.#underlined() : undefined;
  }

  #isNested(): boolean {
    return !SEEN_THROUGH.test(this.name) || (this.#parent ? this.#parent.#isNested() : false);
  }

  #partOf(name: string, element: BookElement): Part {
    const isFixed = FIXED.test(name) || this.#isOnPage();
    const styled = this.#workshop.styles.of(element, name, this.styled, !isFixed);
    return new Part(this.#workshop, name, element, styled, this, this.#scale);
  }

  #isOnPage(): boolean {
    return /^div\.page(\.|$)/.test(this.name) || (this.#parent ? this.#parent.#isOnPage() : false);
  }

  #once(key: unknown, make: () => readonly Part[]): readonly Part[] {
    this.#made ??= new Map();
    const parts = this.#made.get(key) ?? make();
    this.#made.set(key, parts);
    return parts;
  }
}

function isPositioned({ declared }: StyledElement): boolean {
  return declared.values.position === 'absolute';
}

function elementOf(name: string, given: Attributes | undefined, span: Span, parent?: BookElement): BookElement {
  const [tag = '', ...classes] = name.split('.');
  const attributes = new Map([['class', classes.join(' ')]]);
  for (const [key, value] of Object.entries(given ?? {})) if (value !== undefined) attributes.set(key, value);
  return { tag, attributes, declarations: [], children: [], parent, span };
}
