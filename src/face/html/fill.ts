import type { Located, Span } from '../../diagnostics/diagnostic.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { printed } from '../../game/translation/printed.ts';
import { bulletsIn } from '../../markup/bullets.ts';
import { plainText } from '../../markup/plain.ts';
import { readRuby } from '../../markup/ruby.ts';
import { readStyle } from '../../markup/styles.ts';
import type { Inline, Ruby } from '../../markup/tree.ts';
import { type Declaration, readDeclarations } from '../css/declarations.ts';
import type { Rule } from '../css/sheet.ts';
import { exceed } from '../template/budget.ts';
import { pictureAt } from '../template/find.ts';
import { type Slot, spanOfOrigin, translatedSource } from '../template/output.ts';
import type { Host } from '../template/scope.ts';
import { type Element, isElement, type Words } from './element.ts';
import { translatedChildren } from './sentences.ts';
import { hasSlot, isTag, type LocatedText, type SkeletonTag } from './skeleton.ts';
import { fillSlots, splitAtSlots } from './slots.ts';
import { checkAttributeValue } from './tags.ts';
import { noteUnrendered } from './unrendered.ts';

const INLINE_TAGS = { bold: 'b', italic: 'i', struck: 's' };

const styleAttributes = new WeakMap<LocatedText, readonly Declaration[]>();

function pictureSourceOf({ name, attributes }: SkeletonTag): LocatedText | undefined {
  if (name === 'img') return attributes.get('src');
  return name === 'image' ? (attributes.get('href') ?? attributes.get('xlink:href')) : undefined;
}

/** Puts one row's data into a parsed template. Throws `OverLimit`. */
export class Filler {
  readonly #slots: readonly Slot[];
  readonly #rules: readonly Rule[];
  readonly #host: Host;
  #characters = 0;
  elementCount = 0;
  /** A picture or icon could not be had, for a reason that is already reported. */
  isIncomplete = false;

  constructor(slots: readonly Slot[], rules: readonly Rule[], host: Host) {
    this.#slots = slots;
    this.#rules = rules;
    this.#host = host;
  }

  fill(tag: SkeletonTag, parent?: Element): Element {
    const { problems } = this.#host;
    const attributes = new Map<string, string>();
    for (const [name, { text, span }] of tag.attributes) {
      if (name === 'style') continue;
      const value = hasSlot(text) ? fillSlots(text, this.#slots, problems).value : text;
      if (value !== text) checkAttributeValue(name, value, span, problems);
      attributes.set(name, value);
    }
    const declarations = this.#styleOf(tag);
    const element = this.#make(tag.name, parent, tag.span, { attributes, declarations, ...this.#pictureOf(tag) });
    for (const child of translatedChildren(tag, this.#slots, this.#host)) {
      if (isTag(child)) element.children.push(this.fill(child, element));
      else this.#addPassage(child, element);
    }
    return element;
  }

  #styleOf(tag: SkeletonTag): readonly Declaration[] {
    const style = tag.attributes.get('style');
    if (!style) return [];
    const { problems } = this.#host;
    const before = problems.errorCount;
    const declarations = styleAttributes.get(style) ?? readDeclarations(style.text, style.locate, problems);
    if (problems.errorCount === before) styleAttributes.set(style, declarations);
    return declarations;
  }

  #pictureOf(tag: SkeletonTag): Pick<Element, 'art' | 'origin'> {
    const source = pictureSourceOf(tag);
    if (!source && tag.name === 'img') {
      this.#host.problems.error('html-attribute-invalid', tag.span, '`<img>` has no `src`', {
        hint: 'add `src="art/picture.png"`',
      });
    }
    if (!source) return {};
    const { value, origin } = fillSlots(source.text, this.#slots, this.#host.problems);
    if (value === '') return {};
    const at = origin ? spanOfOrigin(origin) : source.locate(0, hasSlot(source.text) ? undefined : source.text.length);
    const drawing = pictureAt(value, at, origin, this.#host);
    this.isIncomplete ||= !drawing;
    return { art: drawing && { drawing, kind: 'picture' }, origin };
  }

  #addPassage({ text, locate }: LocatedText, parent: Element): void {
    for (const part of splitAtSlots(text, this.#slots)) {
      if (typeof part === 'string')
        this.#addText(part, parent, { span: part.trim() === '' ? parent.span : locate(text.indexOf(part)) });
      else if (part.kind === 'text' && part.figures !== undefined)
        this.#addText(part.figures, parent, { span: part.span, origin: part.origin, isFigures: true });
      else if (part.kind === 'text') this.#addPlain(parent, part);
      else if (part.kind === 'rich') this.#addRich(part.inlines, parent, part);
      else {
        const attributes = new Map(part.attributes);
        if (part.kind === 'icon') attributes.set('class', `icon ${attributes.get('class') ?? ''}`);
        const declarations = readDeclarations(attributes.get('style') ?? '', () => part.span, this.#host.problems);
        this.#add('img', parent, part, { attributes, declarations, art: { drawing: part.drawing, kind: part.kind } });
      }
    }
  }

  #addPlain(parent: Element, slot: Extract<Slot, { kind: 'text' }>): void {
    const { game, problems } = this.#host;
    const { span, origin, value = slot.text } = slot;
    noteUnrendered(slot.text, slot, this.#host);
    const shown = printed(game, value, { span, row: origin?.row ?? slot.row, path: origin?.path }, problems);
    this.#addLines(shown.value.replace(/[\r\n]$/, ''), parent, { ...slot, ...translatedSource(slot, shown, game) });
  }

  #addLines(text: string, parent: Element, slot: Slot): void {
    text.split(/\r\n|[\n\r\v\u2028\u2029]/).forEach((line, index) => {
      if (index > 0) this.#add('br', parent, slot, { isMarkup: true });
      this.#addText(line, parent, slot);
    });
  }

  #addInlines(inlines: readonly Inline[], parent: Element, slot: Slot): void {
    for (const inline of inlines) {
      if (inline.kind === 'break') this.#add('br', parent, slot, { isMarkup: true });
      else if (inline.kind === 'icon') this.#addIcon(inline.name, inline.span, parent, slot);
      else if (inline.kind === 'link') this.#addInlines(inline.children, parent, slot);
      else if (inline.kind === 'styled') this.#addInlines(inline.children, this.#addStyle(inline, parent, slot), slot);
      else if (inline.kind === 'reference') this.#addReference(inline.target, plainText([inline]), parent, slot);
      else if (inline.kind === 'ruby') this.#addRuby(inline, parent, slot);
      else if (inline.kind === 'text' && inline.isFigures)
        this.#addText(inline.text, parent, { ...slot, isFigures: true });
      else if (inline.kind === 'code')
        this.#addText(inline.text, this.#add('code', parent, slot, { isMarkup: true }), slot);
      else if ('children' in inline)
        this.#addInlines(inline.children, this.#add(INLINE_TAGS[inline.kind], parent, slot, { isMarkup: true }), slot);
      else this.#addLines(inline.kind === 'text' ? inline.text : plainText([inline]), parent, slot);
    }
  }

  #addRich(inlines: readonly Inline[], parent: Element, slot: Slot): void {
    for (const { marker, content } of bulletsIn(inlines)) {
      const bullet = { isMarkup: true, isTransparent: true, typed: marker };
      this.#addInlines(content, marker === undefined ? parent : this.#add('bullet', parent, slot, bullet), slot);
    }
  }

  /** `target` is a row's path, or nothing for a rulebook's heading. */
  #addReference(target: string, words: string, parent: Element, slot: Slot): void {
    const attributes = new Map(
      target === ''
        ? []
        : [
            ['data-to', target],
            ['data-component', target.split('/')[0] ?? ''],
          ],
    );
    this.#addLines(words, this.#add('ref', parent, slot, { attributes, isMarkup: true, isTransparent: true }), slot);
  }

  #addStyle({ style, isImplied }: { style: Located; isImplied?: boolean }, parent: Element, slot: Slot): Element {
    const { problems } = this.#host;
    const { classes = [], color } = readStyle(style, problems) ?? {};
    for (const name of isImplied ? [] : classes) this.#checkClass(name, style.span);
    const attributes = new Map(classes.length > 0 ? [['class', classes.join(' ')]] : []);
    const declarations = color ? readDeclarations(`color: ${color}`, () => style.span, problems) : [];
    return this.#add('span', parent, slot, { attributes, declarations, isMarkup: true });
  }

  #checkClass(name: string, span: Span): void {
    const known = this.#rules.flatMap(({ selector }) => selector.match(/\.[^\s.,#:>+~()[\]]+|\[class/g) ?? []);
    if (known.includes(`.${name}`) || known.includes('[class')) return;
    this.#host.problems.warning('css-class-unknown', span, `this face has no style called \`.${name}\``, {
      hint: didYouMean(`.${name}`, known, `add a rule for \`.${name}\` to its template, or write \`{color=red}\``),
    });
  }

  #addRuby(inline: Ruby, parent: Element, slot: Slot): void {
    for (const [base, reading] of readRuby(inline, this.#host.problems) ?? []) {
      const ruby = this.#add('ruby', parent, slot, { isMarkup: true });
      this.#addText(base, ruby, slot);
      this.#addText(reading, this.#add('rt', ruby, slot, { isMarkup: true }), slot);
    }
  }

  #addIcon(name: string, at: Span, parent: Element, slot: Slot): void {
    const { assets, problems } = this.#host;
    const drawing = assets.icon(name, at, problems);
    this.isIncomplete ||= !drawing;
    const attributes = new Map<string, string>().set('class', 'icon');
    // A number and its icon are read as one, so no line ends between them.
    const before = parent.children.at(-1);
    if (before && !isElement(before) && /\d $/.test(before.text))
      parent.children.splice(-1, 1, { ...before, text: `${before.text.slice(0, -1)}\u00a0` });
    if (drawing) this.#add('img', parent, slot, { attributes, art: { drawing, kind: 'icon' }, isMarkup: true });
  }

  #addText(text: string, parent: Element, { span, origin, isFigures }: Omit<Words, 'text'>): void {
    if (text === '') return;
    this.#characters += text.trim().length;
    if (this.#characters > LIMITS.faceText.most) {
      exceed(
        this.#host.problems,
        'faceText',
        origin ? spanOfOrigin(origin) : span,
        'shorten the text, or put it in a rulebook',
      );
    }
    parent.children.push({ text, span, origin, isFigures });
  }

  #add(tag: string, parent: Element, { span, origin }: Slot, rest: Partial<Element>): Element {
    const element = this.#make(tag, parent, span, rest, origin);
    parent.children.push(element);
    return element;
  }

  /** Every element has every field, for code that meets objects of one shape runs far faster. */
  #make(tag: string, parent: Element | undefined, span: Span, rest: Partial<Element>, origin = rest.origin): Element {
    const { attributes = new Map(), declarations = [], isMarkup, isTransparent, typed, art } = rest;
    const element = {
      tag,
      attributes,
      declarations,
      children: [],
      parent,
      span,
      origin,
      isMarkup,
      isTransparent,
      typed,
      art,
    };
    this.elementCount += 1;
    if (this.elementCount <= LIMITS.faceElements.most) return element;
    return exceed(this.#host.problems, 'faceElements', element.span, 'put less on one face');
  }
}
