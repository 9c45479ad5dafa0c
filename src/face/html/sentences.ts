// A template's fixed words are translated a sentence at a time, after its branches have run and before its data goes in.
import type { Span } from '../../diagnostics/diagnostic.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { withPluralForms } from '../../game/translation/marks.ts';
import { placeInFile } from '../../game/translation/places.ts';
import { SLOT_MARK, type Slot } from '../template/output.ts';
import type { Host } from '../template/scope.ts';
import { isTag, type LocatedText, type SkeletonTag } from './skeleton.ts';

type Part = SkeletonTag | LocatedText;

/** Words with the values and tags among them: `Gain <b>{1}</b> {2}`. */
interface Sentence {
  readonly parts: readonly Part[];
  readonly source: string;
  readonly span: Span;
  /** What each `{1}` stands for: a slot's mark, or a tag with no words in it. */
  readonly values: readonly (string | SkeletonTag)[];
  readonly tags: ReadonlyMap<string, SkeletonTag>;
}

const PHRASING = new Set('a b i u s em strong span small big sub sup mark code tspan br wbr img'.split(' '));
const UNPRINTED = new Set(['style', 'script', 'title', 'desc', 'metadata']);
/** A translator may add these. */
const FREE_TAGS = new Set('b i em strong br sub sup small'.split(' '));
const SLOT_MARKS = new RegExp(SLOT_MARK, 'g');

const cut = new WeakMap<SkeletonTag, (Sentence | Part)[]>();
/** The tags within a sentence, whose words are not looked up again. */
const settled = new WeakSet<SkeletonTag>();

function isPhrasing(part: Part): boolean {
  return !isTag(part) || (PHRASING.has(part.name) && part.children.every(isPhrasing));
}

function hasLetters(part: Part): part is LocatedText {
  return !isTag(part) && /\p{L}/u.test(part.text);
}

function sentencesOf({ children }: SkeletonTag): (Sentence | Part)[] {
  const runs: Part[][] = [[]];
  for (const child of children) {
    if (isPhrasing(child)) runs.at(-1)?.push(child);
    else runs.push([child], []);
  }
  return runs.flatMap((run): (Sentence | Part)[] => {
    const first = run.find(hasLetters);
    return first ? [sentenceOf(run, first.locate(first.text.search(/\p{L}/u)))] : run;
  });
}

function sentenceOf(parts: readonly Part[], span: Span): Sentence {
  const values: (string | SkeletonTag)[] = [];
  const tags = new Map<string, SkeletonTag>();
  function spelt(part: Part): string {
    if (!isTag(part))
      return part.text.replace(/[ \t\n]+/g, ' ').replace(SLOT_MARKS, (mark) => `{${values.push(mark)}}`);
    if (part.name === 'br') return '<br>';
    if (part.children.length === 0) return `{${values.push(part)}}`;
    let name = part.name;
    const differs = (other: SkeletonTag | undefined): boolean =>
      !!other && other.attributes.size + part.attributes.size > 0;
    for (let count = 2; differs(tags.get(name)); count++) name = `${part.name}${count}`;
    tags.set(name, part);
    return `<${name}>${part.children.map(spelt).join('')}</${name}>`;
  }
  return { parts, span, source: parts.map(spelt).join(''), values, tags };
}

/** A tag's children in the game's language. A translation is never read as HTML: it can only place the sentence's own tags. */
export function translatedChildren(tag: SkeletonTag, slots: readonly Slot[], host: Host): readonly Part[] {
  const { game, problems } = host;
  const { translation } = game;
  if (!translation || settled.has(tag) || UNPRINTED.has(tag.name)) return tag.children;
  const sentences = cut.get(tag) ?? sentencesOf(tag);
  cut.set(tag, sentences);
  return sentences.flatMap((sentence): readonly Part[] => {
    if (!('source' in sentence)) return [sentence];
    const slotAt = (index: number): Slot | undefined => {
      const value = sentence.values[index];
      return typeof value === 'string' ? slots[Number(SLOT_MARK.exec(value)?.[1])] : undefined;
    };
    const notes = sentence.values
      .map((_, index) => `{${index + 1}} is ${slotAt(index)?.typed ?? 'a picture'}`)
      .join('\n');
    const found = translation.text(sentence.source, { ...placeInFile(sentence.span), notes }, problems);
    if (!found) return sentence.parts.map(asSettled);
    const countOf = (index: number): number => {
      const slot = slotAt(index);
      return slot?.kind === 'text' ? Number(slot.text) : Number.NaN;
    };
    return rebuilt(withPluralForms(found.value, countOf, game.words), sentence, found.span);
  });
}

function asSettled(part: Part): Part {
  if (!isTag(part)) return part;
  const copy = { ...part, children: part.children.map(asSettled) };
  settled.add(copy);
  return copy;
}

function rebuilt(text: string, { values, tags }: Sentence, span: Span): Part[] {
  const top: Part[] = [];
  const open: { name: string; tag: SkeletonTag }[] = [];
  const add = (part: Part): unknown => (open.at(-1)?.tag.children ?? top).push(part);
  const locate = (): Span => span;
  // Control characters would be taken for the marks of slots.
  for (const token of text
    .replace(/\r\n?|\n/g, '<br>')
    .replace(/\p{Cc}/gu, ' ')
    .split(/(\{\d+\}|<\/?[a-z]+\d*>)/)) {
    const value = /^\{\d+\}$/.test(token) ? values[Number(token.slice(1, -1)) - 1] : undefined;
    const [, slash, name = ''] = /^<(\/?)(\w+)>$/.exec(token) ?? [];
    if (value !== undefined) add(typeof value === 'string' ? { text: value, locate } : value);
    else if (!tags.has(name) && !FREE_TAGS.has(name)) add({ text: token, locate });
    else if (slash) {
      const index = open.findLastIndex((each) => each.name === name);
      if (index >= 0) open.length = index;
    } else {
      const tag: SkeletonTag = {
        name,
        span,
        attributes: new Map(),
        isUnclosed: false,
        ...tags.get(name),
        children: [],
      };
      settled.add(tag);
      add(tag);
      if (name !== 'br' && open.length < LIMITS.nesting.most) open.push({ name, tag });
    }
  }
  return top;
}
