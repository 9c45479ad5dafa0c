import type { Located, Span } from '../../diagnostics/diagnostic.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import type { Drawing } from '../../drawing/drawing.ts';
import { printsAlone, reportUnprintable } from '../../fonts/coverage.ts';
import { withTrueMinus } from '../../formula/format.ts';
import type { Cascade } from '../css/cascade.ts';

import { callOf, partsOf, splitAt } from '../css/parts.ts';
import { artName, type BareHost } from '../css/resolver.ts';
import { type Element, isElement, type Words } from '../html/element.ts';
import { fitSize } from '../html/tags.ts';
import { exceed } from '../template/budget.ts';
import { nameOfOrigin, spanOfOrigin } from '../template/output.ts';
import type { Computed, ComputedStyles } from './computed.ts';
import type { InlineSvgs } from './inline-svg.ts';
import {
  type Declared,
  type Inherited,
  isStyledElement,
  type Source,
  type StyledElement,
  type StyledText,
} from './styled.ts';

interface StylerContext extends Cascade {
  readonly host: Omit<BareHost, 'game'>;
  readonly styles: ComputedStyles;
  /** A book has none. */
  readonly svgs?: InlineSvgs;
  readonly isLowInk: boolean;
  /** The translation of some `content`. */
  readonly translate?: (text: string, span: Span) => Located;
}

/** These languages have capitals of their own. */
const OWN_CASING = /^(?:tr|az|lt|el)\b/;

/** Styles the elements of one face. */
export class Styler {
  /** Every picture and icon on it, by `artName`. */
  readonly art = new Map<string, Located<Drawing>>();
  readonly sources: Source[] = [];
  readonly #context: StylerContext;
  readonly #hasPseudoRules: boolean;
  #conicBands = 0;
  #hasFit = false;

  constructor(context: StylerContext) {
    this.#context = context;
    this.#hasPseudoRules = context.rules.some(({ pseudo }) => pseudo);
  }

  /** `undefined` for an element that prints nothing. */
  style(element: Element, parent?: StyledElement): StyledElement | undefined {
    const { isLowInk, styles, host } = this.#context;
    const outer = parent?.inherited ?? styles.outermost;
    const computed = styles.of(element, outer, this.#context);
    if (!computed || computed.declared.values.display === 'none') return undefined;
    const { inherited } = computed;
    const { attributes, span, tag } = element;
    const { content = 'none' } = computed.declared.values;
    const isPseudo = tag.startsWith('::');
    if (isPseudo && (content === 'none' || content === 'normal')) return undefined;
    if (!isPseudo && content !== 'none' && content !== 'normal') {
      host.problems.error(
        'css-value-invalid',
        span,
        'this element has `content`, which prints only before or after one',
        {
          hint: 'end the rule’s selector with `::before` or `::after`',
        },
      );
    }
    for (const drawing of computed.art) this.art.set(artName(drawing), { value: drawing, span });
    this.#countConicBands(element, computed.declared);
    const art = this.#artOf(element, computed);
    if (!art && (tag === 'img' || tag === 'svg')) return undefined;

    const ink = isLowInk ? attributes.get('data-ink') : undefined;
    const fit = attributes.has('data-fit') ? fitSize(attributes.get('data-fit') ?? '') : undefined;
    this.#hasFit ||= fit !== undefined;
    const source = { span, origin: art && element.origin, weight: 1, lastId: 0, fit };
    let declared = art ? pictureStyle(element, computed.declared) : computed.declared;
    if (/^[a-z-]+-gradient\(/.test(content)) declared = declared.with('backgroundImage', content);
    const styled: StyledElement = {
      id: this.sources.push(source) - 1,
      element,
      declared: ink === 'drop' ? declared.with('opacity', '0') : declared,
      inherited,
      children: [],
      art,
      fit,
      bleeds: !parent || attributes.has('data-bleed'),
      part: attributes.get('data-part') || undefined,
      keepsInk: ink === 'keep',
      isDecor: parent?.isDecor || attributes.has('data-decor'),
    };
    if (isPseudo) this.#addChildren(this.#contentOf(element, content), styled);
    else if (!art) this.#addChildren(this.#childrenOf(element), styled);
    source.lastId = this.sources.length - 1;
    if (this.#hasFit && /flex|grid/.test(parent?.declared.values.display ?? '') && holdsFit(styled))
      allowShrinking(styled);
    return styled;
  }

  #childrenOf(element: Element): readonly (Element | Words)[] {
    if (!this.#hasPseudoRules || element.tag === 'br') return element.children;
    return [madeIn(element, '::before'), ...element.children, madeIn(element, '::after')];
  }

  #contentOf(pseudo: Element, content: string): (Element | Words)[] {
    const { span, parent } = pseudo;
    // What follows a slash is for screen readers.
    const [shown = []] = splitAt(partsOf(content), '/');
    return shown.flatMap((part): Element | Words | [] => {
      const [name, [argument = '']] = callOf(part);
      if (part.startsWith('"')) {
        const typed: string = JSON.parse(part);
        const shown = this.#context.translate?.(typed, span);
        return { text: shown?.value ?? typed, span: shown?.span ?? span };
      }
      if (name === 'attr') return { text: parent?.attributes.get(argument) ?? '', span };
      const drawing = this.art.get(argument.slice('art:'.length))?.value;
      return drawing ? { ...madeIn(pseudo, 'img'), art: { drawing, kind: 'icon' } } : [];
    });
  }

  #addChildren(children: readonly (Element | Words)[], parent: StyledElement): void {
    for (const child of children) {
      const styled = isElement(child) ? this.style(child, parent) : this.#text(child, parent.inherited);
      if (styled) parent.children.push(styled);
    }
  }

  #text({ text: typed, span, origin, isFigures }: Words, inherited: Inherited): StyledText {
    const { assets, problems } = this.#context.host;
    const spaced = inherited.whiteSpace.startsWith('pre')
      ? typed.replaceAll('\t', '    ')
      : typed.replace(/[ \t\n]{2,}|[\t\n]/g, ' ');
    const text = withTextTransform(spaced, inherited).normalize('NFC');
    if (text !== ' ' && !printsAlone(text, assets.fonts.pick(inherited))) {
      const place = origin
        ? { span: spanOfOrigin(origin), where: `\`${nameOfOrigin(origin)}\` of \`${origin.row.name}\`` }
        : { span };
      reportUnprintable(text, inherited, assets.fonts, place, problems);
    }
    const id = this.sources.length;
    this.sources.push({ span, origin, weight: text.length, lastId: id });
    return isFigures && text.includes('-') ? { id, text: withTrueMinus(text), hashedText: text } : { id, text };
  }

  #countConicBands({ span }: Element, { conicBands }: Declared): void {
    this.#conicBands += conicBands;
    if (this.#conicBands <= LIMITS.conicBands.most) return;
    exceed(this.#context.problems, 'conicBands', span, 'use fewer and wider bands, or draw them in an `<svg>`');
  }

  #artOf(element: Element, computed: Computed): StyledElement['art'] {
    const isSvg = element.tag === 'svg';
    const drawing = isSvg ? this.#context.svgs?.draw(element, computed, this.#context) : element.art?.drawing;
    if (!drawing) return undefined;
    const color = isSvg ? undefined : element.attributes.get('color');
    const tinted = color && this.#context.resolver.resolve('color', { value: color }, element.span)?.settings[0]?.[1];
    const { origin } = element;
    this.art.set(artName(drawing), { value: drawing, span: origin ? spanOfOrigin(origin) : element.span });
    const aspect = ownAspectOf(element, drawing, computed.declared);
    return { drawing, kind: element.art?.kind ?? 'svg', color: tinted || computed.inherited.color, aspect };
  }
}

/** An element that the template did not write. */
function madeIn(parent: Element, tag: string): Element {
  return { tag, attributes: new Map(), declarations: [], children: [], parent, span: parent.span };
}

export function withTextTransform(text: string, { textTransform, language }: Inherited): string {
  if (textTransform === 'none') return text;
  const locale = OWN_CASING.exec(language ?? '')?.[0] ?? 'en';
  if (textTransform === 'uppercase') return text.toLocaleUpperCase(locale);
  if (textTransform === 'lowercase') return text.toLocaleLowerCase(locale);
  return text.replace(/(?<![\p{L}\p{M}\d'’\u00ad])\p{L}/gu, (letter) => letter.toLocaleUpperCase(locale));
}

/** A file that states no special way to fit is left to `object-fit: contain`, which hides what lies off its page. */
function ownAspectOf(
  { tag, attributes, parent }: Element,
  { view }: Drawing,
  { values }: Declared,
): string | undefined {
  if (!view?.box || values.objectPosition !== undefined) return undefined;
  if (tag === 'svg' && values.objectFit === 'fill') return 'none';
  if (values.objectFit !== undefined) return undefined;
  if (tag === 'svg') return attributes.get('preserveAspectRatio') ?? 'xMidYMid';
  const bleeds = !parent || attributes.has('data-bleed');
  return (bleeds ? /none|slice/ : /none|slice|Min|Max/).test(view.aspect ?? '') ? view.aspect : undefined;
}

/** What a picture or an icon has where the template is silent. */
function pictureStyle({ tag, attributes, parent, art }: Element, own: Declared): Declared {
  const aspect = attributes.get('preserveAspectRatio') ?? '';
  const covers = tag === 'svg' ? aspect.includes('slice') : !parent || attributes.has('data-bleed');
  let declared = own.withDefault('objectFit', aspect === 'none' ? 'fill' : covers ? 'cover' : 'contain');
  if (art?.kind === 'icon') {
    if (declared.values.width === undefined) declared = declared.withDefault('height', '1em');
    declared = declared.withDefault('flexShrink', '0').withDefault('verticalAlign', '-0.16em');
  } else {
    // Alone on its line, a picture would otherwise leave room below it for the tails of letters.
    const isAlone = parent?.children.every((sibling) =>
      isElement(sibling) ? !sibling.isTransparent : sibling.text.trim() === '',
    );
    declared = declared.withDefault('verticalAlign', isAlone ? 'top' : 'baseline');
  }
  const opacity = attributes.get('opacity');
  return opacity && Number(opacity) >= 0 ? declared.withDefault('opacity', String(Number(opacity))) : declared;
}

function holdsFit({ fit, children }: StyledElement): boolean {
  return fit !== undefined || children.some((child) => isStyledElement(child) && holdsFit(child));
}

/** A flex item is never smaller than its content unless told so, and then its text would never need to shrink. */
function allowShrinking(item: StyledElement): void {
  const grows = Number(item.declared.values.flexGrow) > 0;
  item.unshrunk = item.declared;
  if (item.fit !== undefined || grows) item.declared = item.declared.withDefault('minWidth', '0px');
  if (grows) item.declared = item.declared.withDefault('minHeight', '0px');
}
