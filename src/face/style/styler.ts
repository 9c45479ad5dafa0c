import type { Located } from '../../diagnostics/diagnostic.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import type { Drawing } from '../../drawing/drawing.ts';
import type { Cascade } from '../css/cascade.ts';
import { conicBands } from '../css/conic.ts';
import { artName } from '../css/resolver.ts';
import { type Element, isElement } from '../html/element.ts';
import { fitSize } from '../html/tags.ts';
import { exceed } from '../template/budget.ts';
import { spanOfOrigin } from '../template/output.ts';
import type { Host } from '../template/scope.ts';
import { markDirections } from './bidi.ts';
import { type Computed, type ComputedStyles, INITIAL } from './computed.ts';
import { type Draft, isDraft, laysOutItems } from './draft.ts';
import type { InlineSvgs } from './inline-svg.ts';
import { setWords, tidyChildren } from './words.ts';

interface StylerContext extends Cascade {
  readonly host: Host;
  readonly styles: ComputedStyles;
  readonly svgs: InlineSvgs;
  readonly isLowInk: boolean;
}

const KEPT_TAGS = new Set(['br', 'ul', 'ol', 'li']);
const MOVES = ['transform', 'translate', 'rotate', 'scale'];
const OFFSETS = ['top', 'right', 'bottom', 'left'];
const MARGINS = ['marginTop', 'marginRight', 'marginBottom', 'marginLeft'];

/** Styles the elements of one face. */
export class Styler {
  /** Every picture and icon on it, by `artName`. */
  readonly art = new Map<string, Located<Drawing>>();
  readonly #context: StylerContext;
  #inlineBoxes = 0;
  #flexBoxes = 0;
  #conicBands = 0;

  constructor(context: StylerContext) {
    this.#context = context;
  }

  /** `undefined` for an element that prints nothing. */
  style(element: Element, parent?: Draft): Draft | undefined {
    const { isLowInk } = this.#context;
    const computed = this.#context.styles.of(element, parent?.inherited ?? INITIAL, this.#context);
    const { style, inherited } = computed;
    const { attributes } = element;
    if (style.display === 'none') return undefined;
    for (const drawing of computed.art) this.art.set(artName(drawing), { value: drawing, span: element.span });
    this.#countConicBands(element, style);
    const art = this.#artOf(element, computed);
    if (!art && (element.tag === 'img' || element.tag === 'svg')) return undefined;

    const isItem =
      !parent ||
      (laysOutItems(parent) && !element.isMarkup) ||
      style.position === 'absolute' ||
      (style.float ?? 'none') !== 'none';
    const fit = attributes.has('data-fit') ? fitSize(attributes.get('data-fit') ?? '') : undefined;
    if (isLowInk && attributes.get('data-ink') === 'drop') style.opacity = '0';
    const draft: Draft = {
      tag: art ? 'img' : KEPT_TAGS.has(element.tag) ? element.tag : 'div',
      style,
      inherited,
      children: [],
      span: element.span,
      origin: element.origin,
      isMarkup: element.isMarkup,
      isInline: (style.display === 'inline' && !isItem) || style.display === 'contents' || undefined,
      isPlaced: isPlaced(style) || undefined,
      art,
      fit,
      bleeds: !parent || attributes.has('data-bleed') || undefined,
      part: attributes.get('data-part') || undefined,
      keepsInk: (isLowInk && attributes.get('data-ink') === 'keep') || undefined,
    };
    const isInlineBox = !isItem && String(style.display).startsWith('inline-');
    const [inlineBoxes, flexBoxes] = [this.#inlineBoxes, this.#flexBoxes];
    this.#enterBox(element, isInlineBox, laysOutItems(draft));
    if (!art) this.#addChildren(element, draft);
    [this.#inlineBoxes, this.#flexBoxes] = [inlineBoxes, flexBoxes];
    if (parent && laysOutItems(parent) && holdsFit(draft)) allowShrinking(draft);
    return draft;
  }

  #addChildren(element: Element, draft: Draft): void {
    const { assets, problems } = this.#context.host;
    for (const child of element.children) {
      const styled = isElement(child) ? this.style(child, draft) : setWords(child, draft, assets.fonts, problems);
      if (Array.isArray(styled)) draft.children.push(...styled);
      else if (styled) draft.children.push(styled);
    }
    tidyChildren(draft);
    // The boxes that tidying made share their parent's span, and have not been through here themselves.
    for (const child of draft.children) if (isDraft(child) && child.span === draft.span) markDirections(child);
    markDirections(draft);
  }

  /** satori lays these boxes out several times over, so the work multiplies with each level. */
  #enterBox({ span }: Element, isInlineBox: boolean, isFlexBox: boolean): void {
    const { problems } = this.#context;
    if (isInlineBox) this.#inlineBoxes += 1;
    if (isFlexBox) this.#flexBoxes += 1;
    if (this.#inlineBoxes > LIMITS.inlineBoxes.most)
      exceed(problems, 'inlineBoxes', span, 'use `display: flex` in place of `inline-block` or `inline-flex`');
    if (this.#flexBoxes > LIMITS.flexBoxes.most)
      exceed(problems, 'flexBoxes', span, 'remove `display: flex` from the elements that hold only one thing');
  }

  #countConicBands({ span }: Element, { background, backgroundImage, mask, maskImage }: Draft['style']): void {
    for (const value of [background, backgroundImage, mask, maskImage])
      if (typeof value === 'string') this.#conicBands += conicBands(value);
    if (this.#conicBands <= LIMITS.conicBands.most) return;
    exceed(this.#context.problems, 'conicBands', span, 'use fewer and wider bands, or draw them in an `<svg>`');
  }

  #artOf(element: Element, computed: Computed): Draft['art'] {
    const isSvg = element.tag === 'svg';
    const drawing = isSvg ? this.#context.svgs.draw(element, computed, this.#context) : element.art?.drawing;
    if (!drawing) return undefined;
    const kind = element.art?.kind ?? 'svg';
    const { style, inherited } = computed;
    const aspect = element.attributes.get('preserveAspectRatio') ?? '';
    const covers = isSvg ? aspect.includes('slice') : !element.parent || element.attributes.has('data-bleed');
    style.objectFit ??= aspect === 'none' ? 'fill' : covers ? 'cover' : 'contain';
    if (kind === 'icon') {
      if (style.width === undefined) style.height ??= '1em';
      style.flexShrink ??= '0';
    }
    // Alone on its line, a picture would otherwise leave room below it for the tails of letters.
    const isAlone = element.parent?.children.every((sibling) => isElement(sibling) || sibling.text.trim() === '');
    style.verticalAlign ??= kind === 'icon' ? '-0.16em' : isAlone ? 'top' : 'baseline';
    const opacity = element.attributes.get('opacity');
    if (opacity) style.opacity ??= String(Number(opacity));
    const color = isSvg ? undefined : element.attributes.get('color');
    const tinted = color && this.#context.resolver.resolve('color', { value: color }, element.span)?.settings[0]?.[1];
    this.art.set(artName(drawing), {
      value: drawing,
      span: element.origin ? spanOfOrigin(element.origin) : element.span,
    });
    return { name: artName(drawing), kind, color: tinted || inherited.color };
  }
}

function isPlaced(style: Draft['style']): boolean {
  if (style.position === 'absolute' || MOVES.some((name) => (style[name] ?? 'none') !== 'none')) return true;
  if (style.position === 'relative' && OFFSETS.some((name) => name in style)) return true;
  return MARGINS.some((name) => name in style && /^-|^calc/.test(String(style[name])));
}

function holdsFit(draft: Draft): boolean {
  return draft.fit !== undefined || draft.children.some((child) => isDraft(child) && holdsFit(child));
}

/** A flex item is never smaller than its content unless told so, and then its text would never need to shrink. */
function allowShrinking({ style, fit }: Draft): void {
  if (fit !== undefined || Number(style.flexGrow) > 0) style.minWidth ??= '0px';
  if (Number(style.flexGrow) > 0) style.minHeight ??= '0px';
}
