import type { Assets } from '../../assets/assets.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Drawing } from '../../drawing/drawing.ts';
import { escapeXml } from '../../drawing/svg/tree.ts';
import type { BookDesign } from '../../rulebook/design/design.ts';
import type { Part } from '../../rulebook/design/part.ts';
import { CODE_FAMILY } from '../../rulebook/theme.ts';
import { SCREEN_DPI, toSvg } from '../svg/write.ts';
import type { PageFonts } from './fonts.ts';

/** Declarations, each set with what follows the element's selector, such as `::before`. */
type Styling = readonly (readonly [suffix: string, declarations: string])[];

const ART = /url\("?art:([^)"]*)"?\)/g;
/** The most pixels that a background keeps along its longer side. */
const BACKGROUND_PIXELS = 1_600;

/**
 * Gives a browser the styles that the book's parts have on paper. It writes the checked values of each different part,
 * under selectors of its own, so no selector or other text of the author's reaches the page.
 */
export class PartStyles {
  readonly #design: BookDesign;
  readonly #fonts: PageFonts;
  /** By the plain selector of an element: each way that one is styled. */
  readonly #variants = new Map<string, Map<string, { index: number; styling: Styling }>>();
  readonly #known = new Map<object, Map<string, string>>();
  readonly #families: string[] = [];
  readonly #art: Drawing[] = [];

  constructor(design: BookDesign, fonts: PageFonts) {
    this.#design = design;
    this.#fonts = fonts;
  }

  /** The attributes that make an element of this tag look like the part. `more` are classes for the screen's layout. */
  attributes(tag: string, part: Part, ...more: (string | false | undefined)[]): string {
    const named = escapeXml([...part.name.split('.').slice(1), ...more].filter(Boolean).join(' '));
    // A bare `div` only holds things together, and must not take the style of a part.
    const classes = named || (tag === 'div' ? part.name : '');
    const selector = classes === '' ? `${tag}:not([class])` : `${tag}[class="${classes}"]`;
    const known = this.#known.get(part.styled) ?? new Map<string, string>();
    this.#known.set(part.styled, known);
    let attributes = known.get(selector);
    if (attributes === undefined) {
      const styling = this.#stylingOf(part);
      const variants = this.#variants.get(selector) ?? new Map<string, { index: number; styling: Styling }>();
      const variant = variants.get(styling.join()) ?? { index: variants.size, styling };
      this.#variants.set(selector, variants.set(styling.join(), variant));
      attributes = (classes && ` class="${classes}"`) + (variant.index > 0 ? ` data-style="${variant.index}"` : '');
      known.set(selector, attributes);
    }
    return attributes;
  }

  /** A part's own declarations, or those of them whose property fits. */
  declarations(part: Part, properties?: RegExp): string {
    const all: string[] = part.css().match(/(?:"(?:[^"\\]|\\.)*"|[^;])+/g) ?? [];
    const { family } = part.style.text;
    if (part.styled.declared.values.fontFamily !== undefined) all.push(`font-family:${this.family(family)}`);
    // Of two values for one property, the later counts.
    const last = new Map(all.map((each, index) => [each.slice(0, each.indexOf(':')), index]));
    return all
      .filter((each, index) => last.get(each.slice(0, each.indexOf(':'))) === index)
      .filter((each) => !each.startsWith('content:') && (properties?.test(each) ?? true))
      .map((each) => (each === 'text-align:justify' ? 'text-align:var(--justify,justify)' : each))
      .join(';')
      .replace(ART, (_, name: string) => this.#picture(this.#design.art.get(name)?.value));
  }

  /** The rules for a part's `::before` and `::after`. */
  addedTo(part: Part): Styling {
    return (['::before', '::after'] as const).flatMap((which) => {
      const added = part.added(which);
      return added ? [[which, `${this.declarations(added)};content:${this.#contentOf(added)}`] as const] : [];
    });
  }

  /** A value for `font-family`. */
  family(name: string): string {
    if (!this.#families.includes(name)) this.#families.push(name);
    return `var(--font${this.#families.indexOf(name)})`;
  }

  /** Call it last: it holds the styles, fonts' names and pictures of all that has been written. */
  async rules(assets: Pick<Assets, 'fonts' | 'bitmaps'>, problems: Problems): Promise<string> {
    const variables = this.#families.map(
      (name, index) => `--font${index}:${this.#fonts.stack(name, name === CODE_FAMILY ? 'monospace' : 'sans-serif')}`,
    );
    for (const [index, drawing] of this.#art.entries()) {
      const dpi = Math.min(SCREEN_DPI, (72 * BACKGROUND_PIXELS) / Math.max(drawing.width, drawing.height));
      // CSS may stretch a background, which an SVG by itself resists.
      const svg = (await toSvg(drawing, assets, { dpi, problems })).replace('<svg', '<svg preserveAspectRatio="none"');
      variables.push(`--art${index}:url(data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')})`);
    }
    let rules = `:root{${variables.join(';')}}\n`;
    for (const [selector, variants] of this.#variants) {
      for (const { index, styling } of variants.values()) {
        const own = `:where(main ${selector}${index > 0 ? `[data-style="${index}"]` : ':not([data-style])'})`;
        for (const [suffix, declarations] of styling) if (declarations) rules += `${own}${suffix}{${declarations}}\n`;
      }
    }
    return rules;
  }

  #stylingOf(part: Part): Styling {
    const added = this.addedTo(part);
    const own = this.declarations(part) + (added.length > 0 ? ';position:relative;isolation:isolate' : '');
    // On paper, what is positioned on a part lies behind its text.
    const styling = [['', own] as const, ...added.map(([which, css]) => [which, `z-index:-1;${css}`] as const)];
    if (part.name !== 'li') return styling;
    const marker = part.child('span.marker');
    const sign = marker.added('::before');
    this.#fonts.use(
      `0123456789.•◦▪${part.numeral(1) === '1' ? '' : 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'}`,
      marker.style.text,
    );
    const content = sign ? `;content:${this.#contentOf(sign)} "\\2003"` : '';
    return [...styling, ['::marker', this.declarations(marker) + content]];
  }

  #contentOf(added: Part): string {
    const pieces = added.styled.children.map((child) => {
      if (!('text' in child)) return '';
      this.#fonts.use(child.text, added.style.text);
      return `"${child.text.replace(/[^\p{L}\p{N}]/gu, (sign) => `\\${sign.codePointAt(0)?.toString(16)} `)}"`;
    });
    const [icon] = added.styled.children.flatMap((child) => ('text' in child ? [] : (child.art?.drawing ?? [])));
    if (!icon) return pieces.join(' ').trim() || '""';
    // A picture in `content` cannot be sized, so it becomes a background.
    const room = `${(icon.width / icon.height + 0.1).toFixed(2)}em`;
    return `${pieces.join(' ').trim() || '""'};padding-inline-start:${room};background:${this.#picture(icon)} 0 50%/auto 1em no-repeat`;
  }

  #picture(drawing: Drawing | undefined): string {
    if (!drawing) return 'none';
    if (!this.#art.includes(drawing)) this.#art.push(drawing);
    return `var(--art${this.#art.indexOf(drawing)})`;
  }
}
