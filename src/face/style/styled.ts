import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Color, Drawing } from '../../drawing/drawing.ts';
import { hashOf } from '../../source/hash.ts';
import { sum } from '../../units/numbers.ts';
import { physicalName } from '../css/box-style.ts';
import type { Variables } from '../css/cascade.ts';
import { conicBands } from '../css/conic.ts';
import { KEYWORDS, type Setting } from '../css/shorthands.ts';
import type { Element } from '../html/element.ts';
import type { Origin } from '../template/output.ts';

/** What an element hands down that is needed before layout, for its text and its inline SVG. */
export interface Inherited {
  /** Two with the same id differ only in their variables. */
  readonly id: number;
  readonly variables: Variables;
  readonly color: Color;
  readonly family: string;
  readonly weight: number;
  readonly italic: boolean;
  /** In the `px` of checked values. */
  readonly fontSize: number;
  readonly language?: string;
  readonly textTransform: string;
  readonly textAlign: string;
  readonly whiteSpace: string;
  readonly direction?: string;
  readonly writingMode?: string;
  /** What inline SVG below it is painted with. */
  readonly svgStyle: ReadonlyMap<string, string>;
}

/** An element with its row's data and its style: what layout is given. */
export interface StyledElement {
  /** Its index among the face's sources. */
  readonly id: number;
  readonly element: Element;
  declared: Declared;
  /** Its style before it was allowed to shrink, which a manifest's hash must tell apart. */
  unshrunk?: Declared;
  readonly inherited: Inherited;
  readonly children: (StyledElement | StyledText)[];
  readonly art?: {
    readonly drawing: Drawing;
    readonly kind: 'icon' | 'picture' | 'svg';
    readonly color: Color;
    /** The `preserveAspectRatio` of an SVG that fits itself into its whole box, in place of `object-fit`. */
    readonly aspect?: string;
  };
  /** The smallest font size that `data-fit` allows, in points. */
  readonly fit?: number;
  readonly bleeds: boolean;
  readonly part?: string;
  readonly keepsInk: boolean;
  /** It, or an element around it, has `data-decor`: it may be cropped, covered or printed over. */
  readonly isDecor: boolean;
}

/** Text as it will print, but for the spaces that layout collapses. */
export interface StyledText {
  readonly id: number;
  readonly text: string;
  /** The text with a hyphen for each true minus that was put in, which is how a manifest hashes it. */
  readonly hashedText?: string;
}

export function isStyledElement(node: StyledElement | StyledText): node is StyledElement {
  return 'element' in node;
}

/** Its picture or background keeps its size, and fills the bleed with its reflection. */
export function mirrorsBleed({ element }: Pick<StyledElement, 'element'>): boolean {
  return element.attributes.get('data-bleed') === 'mirror';
}

/** Where an element or a text came from. */
export interface Source {
  /** In the template. */
  readonly span: Span;
  /** The field that gave the text or the picture. */
  readonly origin?: Origin;
  /** How many characters that field gave. */
  readonly weight: number;
  /** The id of the last source inside it. */
  lastId: number;
  readonly fit?: number;
}

const IMAGES = ['background', 'backgroundImage', 'mask', 'maskImage', 'borderImage', 'borderImageSource'];

/** An element's own CSS. Elements that are styled alike share one, so what follows from it is worked out once. */
export class Declared {
  /** In cascade order. */
  readonly settings: readonly Setting[];
  /** The last value of each name. One that only resets is left out, and sides are named as if left to right. */
  readonly values: Readonly<Record<string, string>>;
  /** Equal for equal settings and fonts, in every run. */
  readonly key: string;
  readonly conicBands: number;
  /** By a property's name, and then by its value. */
  readonly #variants = new Map<string, Map<string, Declared>>();

  constructor(settings: readonly Setting[], font: string) {
    const values = new Map<string, string>();
    for (const [name, value] of settings) {
      values.delete(physicalName(name));
      if (!KEYWORDS.has(value) && `${name}:${value}` !== 'textShadow:none') values.set(physicalName(name), value);
    }
    this.settings = settings;
    this.values = Object.fromEntries(values);
    this.key = hashOf(font, settings.join(';'));
    this.conicBands = sum(IMAGES.map((name) => conicBands(this.values[name] ?? '')));
  }

  with(name: string, value: string): Declared {
    const byValue = this.#variants.get(name) ?? new Map<string, Declared>();
    const variant = byValue.get(value) ?? new Declared([...this.settings, [name, value]], this.key);
    this.#variants.set(name, byValue.set(value, variant));
    return variant;
  }

  /** Gives a property a value if the template has not. */
  withDefault(name: string, value: string): Declared {
    return name in this.values ? this : this.with(name, value);
  }
}
