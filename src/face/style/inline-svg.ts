import type { Span } from '../../diagnostics/diagnostic.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import type { Drawing } from '../../drawing/drawing.ts';
import type { WordsPlace } from '../../drawing/svg/hooks.ts';
import { readSvg } from '../../drawing/svg/read.ts';
import { escapeXml } from '../../drawing/svg/tree.ts';
import { withTrueMinus } from '../../formula/format.ts';
import { svgTypesetter } from '../../text/svg.ts';
import { Memo } from '../../units/memo.ts';
import { type Cascade, cascade, type Variables } from '../css/cascade.ts';
import { withMixedColors } from '../css/color.ts';
import { artName } from '../css/resolver.ts';
import { type Element, type ElementContent, isElement } from '../html/element.ts';
import { nameOfOrigin, type Origin, spanOfOrigin } from '../template/output.ts';
import type { Host } from '../template/scope.ts';
import type { Computed } from './computed.ts';

/** These place the `<svg>` in the page, which is layout's job. */
const PAGE_ATTRIBUTES = new Set(['class', 'id', 'width', 'height', 'preserveAspectRatio', 'data-ink', 'opacity']);
const SIZES = /^(width|height)$/;
const MOST_TEXT_KEPT = 4_000_000;

/** Turns each different inline `<svg>` into a drawing, once. */
export class InlineSvgs {
  readonly #host: Host;
  readonly #drawings = new Memo<Drawing | undefined>(MOST_TEXT_KEPT);

  constructor(host: Host) {
    this.#host = host;
  }

  draw(svg: Element, computed: Computed, context: Cascade): Drawing | undefined {
    const writer = new SvgWriter(context);
    writer.writeRoot(svg, computed);
    const clip = computed.declared.values.overflow !== 'visible';
    return this.#drawings.get(`${clip}${writer.text}`, () => this.#read(writer, clip, svg));
  }

  #read(writer: SvgWriter, clip: boolean, svg: Element): Drawing | undefined {
    const locate = (offset: number): Span =>
      writer.places.findLast((place) => place.offset <= offset)?.span ?? svg.span;
    const fieldAt = (offset: number): WordsPlace | undefined => {
      const origin = writer.places.findLast((place) => place.offset <= offset)?.origin;
      return origin && { span: spanOfOrigin(origin), where: `\`${nameOfOrigin(origin)}\` of \`${origin.row.name}\`` };
    };
    const { assets, problems } = this.#host;
    const typesetter = svgTypesetter(assets.fonts, (families, place) => {
      const family = families.map(assets.fonts.familyNamed).find(Boolean);
      if (family !== undefined) return family;
      const hint = didYouMean(families[0] ?? '', assets.fonts.families);
      return problems.error('font-unknown', place.where ? svg.span : place.span, `unknown font \`${families[0]}\``, {
        hint,
      });
    });
    return readSvg(
      writer.text,
      { clip, hashedText: writer.hashedText, locate, fieldAt, typesetter, image: (href) => writer.art.get(href) },
      problems,
    );
  }
}

/** Writes elements out as SVG, with the stylesheets, variables and icons of the face applied. */
class SvgWriter {
  text = '';
  readonly places: { readonly offset: number; readonly span: Span; readonly origin?: Origin }[] = [];
  readonly art = new Map<string, Drawing>();
  readonly #figures: [offset: number, typed: string][] = [];
  readonly #context: Cascade;

  constructor(context: Cascade) {
    this.#context = context;
  }

  /** The text with a hyphen for each true minus that was put in, which is how a manifest hashes it. */
  get hashedText(): string {
    let [text, done] = ['', 0];
    for (const [at, typed] of this.#figures)
      [text, done] = [text + this.text.slice(done, at) + typed, at + typed.length];
    return text + this.text.slice(done);
  }

  writeRoot(svg: Element, { inherited }: Computed): void {
    const hasViewBox = svg.attributes.has('viewBox') || svg.attributes.has('viewbox');
    const own = [...svg.attributes].filter(([name]) => !PAGE_ATTRIBUTES.has(name) || (!hasViewBox && SIZES.test(name)));
    const attributes = new Map([
      ['font-family', inherited.family],
      ['font-weight', String(inherited.weight)],
      ['font-style', inherited.italic ? 'italic' : 'normal'],
      ...own.map(([name, value]): [string, string] => [name === 'viewbox' ? 'viewBox' : name, value]),
      ...inherited.svgStyle,
    ]);
    if (!hasViewBox && !(attributes.has('width') && attributes.has('height'))) {
      this.#context.problems.error('html-attribute-invalid', svg.span, 'this `<svg>` has no `viewBox`', {
        hint: 'say what its coordinates span, as in `viewBox="0 0 100 60"`',
      });
    }
    this.#writeTag('svg', attributes, svg, inherited.variables);
  }

  #write(content: ElementContent, inherited: Variables): void {
    if (!isElement(content)) {
      this.places.push({ offset: this.text.length, span: content.span, origin: content.origin });
      const text = content.isFigures ? withTrueMinus(content.text) : content.text;
      if (text !== content.text) this.#figures.push([this.text.length, content.text]);
      this.text += escapeXml(text);
      return;
    }
    if (content.isTransparent) {
      this.text += content.typed ?? '';
      for (const child of content.children) this.#write(child, inherited);
      return;
    }
    if (content.isMarkup && content.tag === 'br') this.text += ' ';
    if (content.tag === 'br' || content.tag === 'rt' || (/^(img|image)$/.test(content.tag) && !content.art)) return;
    const { applied, variables } = cascade(content, inherited, this.#context);
    const attributes = new Map(content.attributes);
    // Rules that size the icons of a page must not reach those placed in a picture's own units.
    const style = applied
      .map(({ declaration, filled }) => filled ?? declaration)
      .filter(({ property }) => !content.art || !SIZES.test(property))
      .map(({ property, value }) => `${property}:${value}`);
    if (style.length > 0) attributes.set('style', style.join(';'));
    if (content.tag === 'span' && content.declarations.length > 0) attributes.set('fill', 'currentColor');
    if (content.isMarkup && /^[bi]$/.test(content.tag))
      attributes.set(content.tag === 'b' ? 'font-weight' : 'font-style', content.tag === 'b' ? 'bold' : 'italic');
    if (content.art) this.#place(content.art.drawing, attributes);
    this.#writeTag(content.art ? 'image' : content.isMarkup ? 'tspan' : content.tag, attributes, content, variables);
  }

  #place(drawing: Drawing, attributes: Map<string, string>): void {
    const href = `art:${artName(drawing)}`;
    this.art.set(href, drawing);
    attributes.set('href', href);
    const size = attributes.get('size') ?? (attributes.has('width') || attributes.has('height') ? undefined : '100%');
    if (size !== undefined) attributes.set('width', size).set('height', size);
    attributes.delete('size');
    attributes.delete('xlink:href');
  }

  #writeTag(tag: string, attributes: ReadonlyMap<string, string>, element: Element, variables: Variables): void {
    const { resolver } = this.#context;
    this.places.push({ offset: this.text.length, span: element.span });
    this.text += `<${tag}`;
    for (const [name, typed] of attributes) {
      const traced = resolver.withVariables({ value: typed }, variables, element.span);
      const mixes = traced?.value.includes('color-mix(');
      const value =
        traced && mixes
          ? resolver.attempt(name, traced, element.span, () => withMixedColors(traced.value))
          : traced?.value;
      if (value) this.text += ` ${name}="${escapeXml(value)}"`;
    }
    this.text += '>';
    for (const child of element.children) this.#write(child, variables);
    this.text += `</${tag}>`;
  }
}
