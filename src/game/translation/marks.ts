// What a translation must keep of its source: the numbers, and the marks that stand for something other than words.
import { joined } from '../../diagnostics/wording.ts';
import type { OwnWords } from '../../language/own-words.ts';
import { defaultId } from '../names.ts';
import type { PoEntry } from './po-file.ts';

const KINDS = ['live', 'reference', 'value', 'icon', 'footnote', 'link', 'tag'] as const;
type Kind = (typeof KINDS)[number];

const NAMES: Record<Kind | 'number', string> = {
  live: 'live value',
  reference: 'reference',
  value: 'value',
  icon: 'icon',
  footnote: 'footnote',
  link: 'address',
  tag: 'tag',
  number: 'number',
};

/** The first group takes an escaped sign, and the last a style, so that neither is read as anything else. */
const MARK = new RegExp(
  [
    /\\[^\p{L}\p{N}\s]/u,
    /(?<live>`\s*=[^`]*`)/u,
    /\[\[(?<reference>[^[\]|]+)/u,
    /(?<value>\{\d+(?:\|[^{}]*)?\})/u,
    /(?<icon>\{[\p{L}\p{N}_][\p{L}\p{N}\p{M}_:-]*\})/u,
    /(?<footnote>\[\^[^\]\s]+\])/u,
    /\]\((?<link>[^)\s]+)\)/u,
    /(?<tag><\/?[a-z]+\d*>)/u,
    /(?<=\])\{[^{}]*\}/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);
const FREE_TAGS = /^<\/?(?:b|i|em|strong|br|sub|sup|small)>$/;
const NUMBER = /(?:(?<![\p{sc=Latin}\p{sc=Cyrillic}\d)%])[+−–-])?\d+(?:[.,'’\s٫٬]\d{3}(?!\d))*(?:[.,٫]\d+)?/gu;
/** Many languages write as a figure what English spells out. */
const SPELT = [
  'zero|no|none|nothing|free',
  'an?|one|once|first|single|each|every|per|another|alone',
  'two|twice|second|both|pair|double|half',
  'three|thrice|third|triple',
  'four|fourth|quarter',
  ...['five|fifth', 'six|sixth', 'seven|seventh', 'eight|eighth', 'nine|ninth', 'ten|tenth', 'eleven', 'twelve|dozen'],
].map((words) => new RegExp(`\\b(?:${words})\\b`, 'i'));
/** A translator's remark that vouches for an entry's numbers, as where `2` has become `beide`. */
const VOUCHED = /\bnumbers checked\b/i;

export interface Mark {
  readonly kind: Kind;
  readonly typed: string;
}

export function marksOf(text: string): Mark[] {
  return [...text.matchAll(MARK)].flatMap(({ groups }) => markIn(groups) ?? []);
}

function markIn(groups: Record<string, string | undefined> = {}): Mark | undefined {
  const kind = KINDS.find((each) => groups[each] !== undefined);
  return kind && { kind, typed: groups[kind] ?? '' };
}

export function withMarks(text: string, change: (mark: Mark) => string): string {
  return text.replace(MARK, (whole, ...rest) => {
    const mark = markIn(rest.at(-1));
    return mark ? whole.replace(mark.typed, () => change(mark)) : whole;
  });
}

/** Whether there is anything to translate. */
export function hasWords(text: string): boolean {
  return /\p{L}/u.test(/[`{[<]/.test(text) ? text.replace(MARK, '') : text);
}

export function isPlural(formula: string): boolean {
  return /^[`=\s]*plural\s*\(/.test(formula);
}

/** Straight quotes become the language's own. */
export function withQuotes(text: string, words: OwnWords): string {
  return text.replace(
    /`[^`]*`|\{[^{}]*\}|\[\[[^\]|]*|(?<!\d)"((?:[^"`{]|`[^`]*`|\{[^{}]*\})+)"/g,
    (whole, inside?: string) => (inside === undefined ? whole : words.quoted(inside)),
  );
}

function figureOf(digit: string): string {
  // Unicode keeps each script's digits together, from zero up.
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero -= 1;
  return String((code - zero) % 10);
}

/** `1,000` and `1.000` are alike, and so are `2.5` and `2,5`, in any script's digits. */
function numbersOf(text: string): string[] {
  const words = text
    .replace(MARK, '\0')
    .replace(/[＋－．]/g, (sign) => sign.normalize('NFKC'))
    .replace(/(?![0-9])\p{Nd}/gu, figureOf);
  return (words.match(NUMBER) ?? []).map((number) =>
    number
      .replace(/[.,'’\s٫٬](?=\d{3}(?!\d))/gu, '')
      .replace(/[,٫]/, '.')
      .replace(/[−–]/, '-'),
  );
}

/** Each mark as it is compared and as it is shown. */
function comparable(text: string, kind: Kind | 'number'): [key: string, shown: string][] {
  if (kind === 'number') return numbersOf(text).map((number) => [number, number]);
  const typed = marksOf(text).flatMap((mark) => (mark.kind === kind ? [mark.typed] : []));
  switch (kind) {
    case 'live':
      return typed
        .filter((live) => !isPlural(live))
        .map((live) => [live.replace(/("[^"]*")|\s+/g, '$1'), live.slice(1, -1).trim()]);
    case 'reference':
      return [...new Map(typed.map((target) => [defaultId(target), `[[${target.trim()}]]`]))];
    case 'value':
      return [...new Set(typed.filter((value) => !value.includes('|')))].map((value) => [value, value]);
    default:
      return typed.filter((mark) => !FREE_TAGS.test(mark)).map((mark) => [mark, mark]);
  }
}

function beyond(some: readonly [string, string][], others: readonly [string, string][]): string[] {
  const left = new Map<string, number>();
  for (const [key] of others) left.set(key, (left.get(key) ?? 0) + 1);
  return some.flatMap(([key, shown]) => {
    const count = left.get(key) ?? 0;
    left.set(key, count - 1);
    return count > 0 ? [] : [shown];
  });
}

const HINTS: Partial<Record<Kind | 'number', string>> = {
  live: 'copy each live value as it is; words within it have entries of their own',
  reference:
    'keep the source’s name in the brackets, which prints as its translation; to inflect it, write `[[Name|words]]`',
  number: 'use the source’s numbers; if it is right as it stands, give the entry the comment `numbers checked`',
};

export interface Mismatch {
  readonly message: string;
  readonly hint: string;
}

/** What a translation has lost, added or changed. */
export function mismatchesOf({ source, text, remarks = '' }: Pick<PoEntry, 'source' | 'text' | 'remarks'>): Mismatch[] {
  if (!/[`{[<\]\p{Nd}]/u.test(source + text)) return [];
  return [...KINDS, 'number' as const].flatMap((kind): Mismatch[] => {
    if (kind === 'number' && VOUCHED.test(remarks)) return [];
    const [before, after] = [comparable(source, kind), comparable(text, kind)];
    const lost = beyond(before, after);
    const isSpelt = (shown: string): boolean =>
      kind === 'number' && /^\d+$/.test(shown) && !!SPELT[+shown]?.test(source);
    const added = beyond(after, before).filter((shown) => lost.length > 0 || !isSpelt(shown));
    if (lost.length + added.length === 0) return [];
    const named = (all: readonly string[]): string => joined(all.map((shown) => `\`${shown}\``));
    const the = (all: readonly string[]): string => `the ${NAMES[kind]}${all.length > 1 ? 's' : ''} ${named(all)}`;
    const fault =
      added.length === 0
        ? `loses ${the(lost)}`
        : lost.length === 0
          ? `adds ${the(added)}`
          : `changes ${the(lost)} to ${named(added)}`;
    return [{ message: fault, hint: HINTS[kind] ?? `copy each ${NAMES[kind]} of the source as it is, in any order` }];
  });
}

/** Replaces `{1|Karte|Karten}` with the form that its number takes. */
export function withPluralForms(text: string, countOf: (index: number) => number, words: OwnWords): string {
  return text.replace(/\{(\d+)\|([^{}]*)\}/g, (_, place: string, forms: string) =>
    words.plural(countOf(Number(place) - 1), forms.split('|')),
  );
}
