import { LIMITS } from '../../diagnostics/limits.ts';
import { clamp } from '../../units/numbers.ts';
import { CURRENT_COLOR } from '../color.ts';
import type { Box, Color, DrawNode } from '../drawing.ts';
import { quoted, type Reader } from './reader.ts';
import type { Stylesheet, SvgDeclarations } from './stylesheet.ts';
import { elementById, hrefOf, type SvgElement, type SvgTree } from './tree.ts';
import { parseSvgColor, substituted } from './values.ts';

/** What all the elements of one picture share. */
export interface SvgDocument {
  readonly reader: Reader;
  readonly tree: SvgTree;
  readonly stylesheet: Stylesheet;
  /** Draws an element. It is handed down, because masks, patterns and markers hold elements in turn. */
  readonly draw: (scope: Scope) => DrawNode[];
}

/** What an element takes from the place where it is drawn, apart from styles. */
interface Surroundings {
  /** What percentages refer to. */
  readonly viewport: Pick<Box, 'width' | 'height'>;
  /** The picture's pixels per unit. */
  readonly scale: number;
  /** Inside a `<clipPath>`, where only bare shapes count. */
  readonly isClip?: boolean;
  /** Inside a `<marker>`: the shape that it is on. */
  readonly marked?: Scope;
}

/** The bounding box of what an element draws, which is measured only if something needs it. */
export type Bounds = () => Box | undefined;

export type Axis = 'width' | 'height' | 'both';

const LENGTH = /^([+-]?(?:\d{1,30}(?:\.\d{0,40})?|\.\d{1,40})(?:e[+-]?\d{1,2})?)(%|[a-z]{0,3})$/i;
const PIXELS_PER_UNIT = new Map(
  Object.entries({ '': 1, px: 1, pt: 4 / 3, pc: 16, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, rem: 16 }),
);
const FONT_SIZES = new Map(
  Object.entries({ 'xx-small': 9, 'x-small': 10, small: 13, medium: 16, large: 18, 'x-large': 24, 'xx-large': 32 }),
);
/** Some programs write the last two for a value that is not set. */
const UNSET = new Set(['', 'inherit', 'unset', 'null', 'undefined']);
const DEFAULT_FONT_SIZE = 16;
const LONGEST_VALUE = 2_000;
const SUBSTITUTES = /(?:var|light-dark)\(/;

/** An element in the place where it is drawn, with its styles and the means to read them. */
export class Scope {
  readonly document: SvgDocument;
  readonly element: SvgElement;
  readonly around: Surroundings;
  readonly parent: Scope | undefined;
  readonly #declarations: SvgDeclarations;
  #fontSize: number | undefined;

  constructor(document: SvgDocument, element: SvgElement, around: Surroundings, parent?: Scope) {
    this.document = document;
    this.element = element;
    this.around = around;
    this.parent = parent;
    this.#declarations = document.stylesheet.declarationsOf(element);
  }

  get reader(): Reader {
    return this.document.reader;
  }

  child(element: SvgElement): Scope {
    return new Scope(this.document, element, this.around, this);
  }

  get children(): Scope[] {
    return this.element.children.map((element) => this.child(element));
  }

  changed(changes: Partial<Surroundings>): Scope {
    return new Scope(this.document, this.element, { ...this.around, ...changes }, this.parent);
  }

  /** The same element, with its faults and its fonts noted by another reader. */
  readBy(reader: Reader): Scope {
    return new Scope({ ...this.document, reader }, this.element, this.around, this.parent);
  }

  /** A gradient, mask or the like, which takes its styles from where it is written. */
  definition(element: SvgElement): Scope {
    const { viewport, scale } = this.around;
    return new Scope(this.document, element, { viewport, scale }, element.parent && this.definition(element.parent));
  }

  own(name: string): string | undefined {
    const typed = this.#declarations[name]?.trim();
    if (typed === undefined) return undefined;
    const value = SUBSTITUTES.test(typed) ? this.#substituted(typed) : typed;
    // A long value is read again wherever it is inherited or reused.
    if (value.length > LONGEST_VALUE) this.reader.spend(this.element, value.length / LONGEST_VALUE);
    return value.length < 10 && UNSET.has(value) ? undefined : value;
  }

  #substituted(value: string): string {
    const { reader, element } = this;
    if (value.split('(').length > LIMITS.nesting.most) reader.refuse(element, 'nesting', 'use fewer variables in it');
    reader.spend(element, 0.5);
    return reader.within(element, () => substituted(value, (name) => this.inherited(name)));
  }

  inherited(name: string): string | undefined {
    return this.own(name) ?? this.parent?.inherited(name);
  }

  bad(name: string, value: string): undefined {
    return this.reader.badValue(this.element, name, value);
  }

  /** In units; `percent` is what 100% means. */
  measure(name: string, value: string | undefined, percent: Axis | number): number | undefined {
    if (value === undefined || value === 'auto' || value === 'normal') return undefined;
    const plain = Number(value);
    if (Math.abs(plain) < 1e30) return plain;
    const [, amount, unit = ''] = LENGTH.exec(value) ?? [];
    const factor = amount === undefined ? undefined : this.#unit(unit.toLowerCase(), percent, name);
    return factor === undefined ? this.bad(name, value) : Number(amount) * factor;
  }

  length(name: string, percent: Axis | number): number | undefined {
    return this.measure(name, this.own(name), percent);
  }

  /** An opacity or an offset, from 0 to 1. */
  share(name: string, value = this.own(name)): number | undefined {
    const share = this.measure(name, value, 1);
    return share === undefined ? undefined : clamp(share, 0, 1);
  }

  get fontSize(): number {
    const value = this.own('font-size');
    const outer = (): number => this.parent?.fontSize ?? DEFAULT_FONT_SIZE;
    const relative = value === 'smaller' ? '83%' : value === 'larger' ? '120%' : value;
    this.#fontSize ??= FONT_SIZES.get(value ?? '') ?? this.measure('font-size', relative, outer()) ?? outer();
    return this.#fontSize;
  }

  /** `currentColor` stays as it is unless the picture says what it means. */
  color(name: string, value: string): Color | undefined {
    const color = parseSvgColor(value);
    if (color === undefined) return this.bad(name, value);
    return color === CURRENT_COLOR ? this.currentColor : color;
  }

  get currentColor(): Color {
    const value = this.own('color');
    const color = value === undefined ? CURRENT_COLOR : (parseSvgColor(value) ?? this.bad('color', value));
    return color === undefined || color === CURRENT_COLOR ? (this.parent?.currentColor ?? CURRENT_COLOR) : color;
  }

  /** The element that `url(#id)` names, if it is of one of these kinds. */
  target(value: string, kinds: readonly string[], hasFallback = false): SvgElement | undefined {
    const address = value.slice(4, value.lastIndexOf(')')).replace(/["']/g, '').trim();
    return this.#find(address, kinds, hasFallback);
  }

  /** The `<filter>`, `<mask>` or `<clipPath>` that a property names. */
  effect(property: string, kind: string): SvgElement | undefined {
    const value = this.own(property);
    if (value === undefined || value === 'none') return undefined;
    if (value.startsWith('url(') && value.indexOf(')') === value.length - 1) return this.target(value, [kind]);
    const hint = `define a \`<${kind}>\`, and name it with \`url(#id)\``;
    return this.reader.unsupported(this.element, `a \`${property}\` of ${quoted(value)}`, hint);
  }

  /** The element that this one's `href` names. */
  linked(kinds?: readonly string[], isOptional = false): SvgElement | undefined {
    const href = hrefOf(this.element);
    return href ? this.#find(href, kinds, isOptional) : undefined;
  }

  #find(address: string, kinds: readonly string[] | undefined, isOptional: boolean): SvgElement | undefined {
    if (!address.startsWith('#')) return this.reader.external(this.element, address);
    const found = elementById(this.document.tree, address.slice(1), this.element);
    if (found && (!kinds || kinds.includes(found.name))) return found;
    if (isOptional) return undefined;
    if (found?.name.toLowerCase() === 'meshgradient') {
      const hint = 'use an ordinary gradient there, or export the picture as a PNG';
      return this.reader.ignored(
        this.element,
        'a mesh gradient cannot be printed, so this part is left unpainted',
        hint,
      );
    }
    const message = `this SVG picture refers to ${quoted(address)}, which it does not define`;
    return this.reader.ignored(this.element, message, 'correct the reference, or remove it');
  }

  #unit(unit: string, percent: Axis | number, name: string): number | undefined {
    if (unit === 'em' || unit === 'ex') {
      const size = name === 'font-size' ? (this.parent?.fontSize ?? DEFAULT_FONT_SIZE) : this.fontSize;
      return unit === 'em' ? size : size / 2;
    }
    if (unit !== '%') return PIXELS_PER_UNIT.get(unit);
    const { viewport } = this.around;
    if (percent === 'both') return Math.hypot(viewport.width, viewport.height) / Math.SQRT2 / 100;
    return (typeof percent === 'number' ? percent : viewport[percent]) / 100;
  }
}
