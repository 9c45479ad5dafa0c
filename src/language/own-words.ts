import { type Micrometres, millimetres, type Size } from '../units/length.ts';
import { PHRASES, type PhraseKey } from './phrases/index.ts';
import { CATALOGUE_LANGUAGES, type Phrase } from './phrases/phrase.ts';

export type PhraseValues = Readonly<Record<string, string | number>>;

/** A stretch of a phrase, which was typed `**bold**`, as `code` or plainly. */
export interface PhrasePart {
  readonly text: string;
  readonly look: 'plain' | 'bold' | 'code';
}

/** Gives a game's own wording of a phrase, where it has one. */
export type Rewording = (key: PhraseKey) => string | undefined;

export const PLACEHOLDER = /\{([a-z_]+)((?:\|[^{}|]*)*)\}/g;

const PLURAL_ORDER: readonly Intl.LDMLPluralRule[] = ['zero', 'one', 'two', 'few', 'many', 'other'];
/** By their ISO 15924 codes. */
const RIGHT_TO_LEFT_SCRIPTS = /Arab|Hebr|Syrc|Thaa|Nkoo|Adlm|Rohg/;
const UNSPACED_SCRIPTS = /Jpan|Han[st]/;

/** Intl has no quotation marks. Any other language has the English ones. */
const QUOTES: readonly (readonly [marks: string, languages: RegExp])[] = [
  ['«»', /^(?:de-CH|pt-PT|es|it|ru|uk|be|el|ca|nb|no|fa|ar|fr)\b/],
  ['„“', /^(?:de|cs|sk|sl|bg|lt|et|is|hr|sr)\b/],
  ['„”', /^(?:pl|hu|ro)\b/],
  ['””', /^(?:sv|fi|he)\b/],
  ['「」', /^(?:ja|zh-(?:Hant|TW|HK))\b/],
];

export function scriptOf(language: string): string {
  return new Intl.Locale(language).maximize().script ?? '';
}

export function isRightToLeft(language: string | undefined): boolean {
  return language !== undefined && RIGHT_TO_LEFT_SCRIPTS.test(scriptOf(language));
}

/** The catalogue's column for a language: `pt` for `pt-PT`, but none for Chinese in its traditional script. */
export function catalogueLanguageOf(tag: string): keyof Phrase | undefined {
  const { language } = new Intl.Locale(tag);
  return CATALOGUE_LANGUAGES.find((each) => each === language && scriptOf(each) === scriptOf(tag));
}

/** What cutsheet itself prints, and how numbers and lists are written, in one language. The machine's own is never used. */
export class OwnWords {
  readonly language: string;
  readonly #reworded: Rewording;
  readonly #column: keyof Phrase | undefined;
  readonly #isEnglish: boolean;
  #numbers?: Intl.NumberFormat;
  #plurals?: Intl.PluralRules;

  constructor(language = 'en', reworded: Rewording = () => undefined) {
    this.language = language;
    this.#reworded = reworded;
    this.#column = language === 'en' ? language : catalogueLanguageOf(language);
    this.#isEnglish = this.#column === 'en';
  }

  say(key: PhraseKey, values: PhraseValues = {}): string {
    return this.parts(key, values)
      .map(({ text }) => text)
      .join('');
  }

  /** False where the phrase falls back on English. */
  speaks(key: PhraseKey): boolean {
    return this.#column !== undefined || this.#reworded(key) !== undefined;
  }

  /** The looks are read before the values go in, so a name with stars in it stays as it is. */
  parts(key: PhraseKey, values: PhraseValues = {}): PhrasePart[] {
    const own = this.#reworded(key);
    const speaker = own === undefined && !this.#column ? ENGLISH : this;
    const fill = (text: string): string =>
      text.replace(PLACEHOLDER, (typed, name: string, forms: string) => {
        const value = Object.hasOwn(values, name) ? values[name] : undefined;
        if (typeof value !== 'number') return value ?? typed;
        return forms === '' ? this.number(value) : speaker.plural(value, forms.split('|').slice(1));
      });
    return (own ?? PHRASES[key][this.#column ?? 'en'])
      .split(/(\*\*.+?\*\*|`.+?`)/)
      .map((text, index): PhrasePart => {
        if (index % 2 === 0) return { text: fill(text), look: 'plain' };
        return text.startsWith('`')
          ? { text: fill(text.slice(1, -1)), look: 'code' }
          : { text: fill(text.slice(2, -2)), look: 'bold' };
      })
      .filter(({ text }) => text !== '');
  }

  /** The language's plural categories, in the order in which forms are listed. */
  get pluralCategories(): Intl.LDMLPluralRule[] {
    const { pluralCategories } = this.#pluralRules().resolvedOptions();
    return PLURAL_ORDER.filter((category) => pluralCategories.includes(category));
  }

  plural(count: number, forms: readonly string[]): string {
    return forms[this.pluralCategories.indexOf(this.#pluralRules().select(count))] ?? forms.at(-1) ?? '';
  }

  /** With its thousands grouped. Digits are always 0 to 9, as they are on dice and in the data. */
  number(value: number): string {
    this.#numbers ??= new Intl.NumberFormat([this.language, 'en'], { numberingSystem: 'latn' });
    return this.#numbers.format(value);
  }

  /** Numbers as formulas write them, with the language's decimal sign. */
  figures(text: string): string {
    return this.#isEnglish ? text : text.replace(/(?<=\d)\.(?=\d)/g, () => this.number(1.5).charAt(1));
  }

  length(length: Micrometres): string {
    return this.say('millimetres', { length: this.figures(String(millimetres(length))) });
  }

  size({ width, height }: Size, ...more: readonly Micrometres[]): string {
    const sides = [width, height, ...more].map((side) => this.figures(String(millimetres(side))));
    return this.say('millimetres', { length: sides.join(' × ') });
  }

  /** `2–4 players`. */
  range(key: 'players' | 'minutes', { min, max }: { readonly min: number; readonly max: number }): string {
    return this.say(key, { range: min === max ? `${min}` : `${min}–${max}`, n: max });
  }

  /** `a, b and c`. */
  list(items: readonly string[], type: Intl.ListFormatType = 'conjunction'): string {
    return new Intl.ListFormat([this.#isEnglish ? 'en-GB' : this.language, 'en-GB'], { type }).format(items);
  }

  /** What parts the items of a list that has no `and`. */
  get comma(): string {
    if (this.#isEnglish) return ', ';
    const script = scriptOf(this.language);
    return UNSPACED_SCRIPTS.test(script) ? '、' : script === 'Arab' ? '، ' : ', ';
  }

  /** What parts one sentence from the next. */
  get gap(): string {
    return !this.#isEnglish && UNSPACED_SCRIPTS.test(scriptOf(this.language)) ? '' : ' ';
  }

  /** A label as it stands after other words. German nouns keep their capitals. */
  withinSentence(label: string): string {
    return this.#column === 'de' ? label : label.toLocaleLowerCase([this.language, 'en']);
  }

  quoted(text: string): string {
    const [open, close] = QUOTES.find(([, languages]) => languages.test(this.language))?.[0] ?? '“”';
    const space = this.#column === 'fr' ? '\u00a0' : '';
    return `${open}${space}${text}${space}${close}`;
  }

  #pluralRules(): Intl.PluralRules {
    this.#plurals ??= new Intl.PluralRules([this.language, 'en']);
    return this.#plurals;
  }
}

export const ENGLISH = new OwnWords();
