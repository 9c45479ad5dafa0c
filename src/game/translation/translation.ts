import { describeSpan, type Located, type Span } from '../../diagnostics/diagnostic.ts';
import { addToGroup } from '../../diagnostics/group-by.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { shortened } from '../../formula/format.ts';
import { catalogueLanguageOf, OwnWords } from '../../language/own-words.ts';
import { isPhraseKey, PHRASES, type PhraseKey } from '../../language/phrases/index.ts';
import { checkPlaceholders } from '../settings.ts';
import { hasWords, type Mismatch, mismatchesOf, withQuotes } from './marks.ts';
import { keyOf, type PoEntry, type ReadEntry } from './po-file.ts';

/** Where a text lives. */
export interface TextHome {
  readonly context: string;
  readonly span?: Span;
  /** The context holds many texts, as a template or a section does. */
  readonly isShared?: boolean;
  /** For the translator. */
  readonly notes?: string;
}

export interface WantedText extends TextHome {
  readonly source: string;
}

export interface TranslationSettings {
  readonly language: string;
  readonly sourceLanguage: string;
  readonly file: string;
  readonly entries: readonly ReadEntry[];
  /** Those of the games that an expansion extends. */
  readonly inherited?: readonly ReadEntry[];
  /** `gather` only lists what is asked for. `draft` marks each text that is printed untranslated. */
  readonly purpose?: 'gather' | 'draft';
}

export const OWN_CONTEXT = 'cutsheet:';

/** A paragraph keeps its translation wherever in its book it goes. */
function bookOf(context: string): string | undefined {
  return /^[^#/]+#/.exec(context)?.[0];
}

function isDone(entry: PoEntry | undefined): entry is PoEntry {
  return entry !== undefined && entry.text.trim() !== '' && !entry.isFuzzy;
}

/**
 * A game's words in another language. Nothing is looked up until it is printed, so what is missing is just what a
 * job needs, and `translate` gathers a game's texts by printing it.
 */
export class Translation {
  readonly language: string;
  readonly file: string;
  readonly words: OwnWords;
  /** What has been asked for, in order. */
  readonly wanted = new Map<string, WantedText>();
  /** The translated names of the game and its parts, which labels print. */
  readonly titles: Located[] = [];
  readonly #settings: TranslationSettings;
  readonly #problems: Problems;
  readonly #exact = new Map<string, ReadEntry>();
  readonly #byContext = new Map<string, ReadEntry[]>();
  readonly #checked = new Map<ReadEntry, { text: string; mismatches: readonly Mismatch[] }>();
  readonly #settled = new Set<string>();

  /** `problems` hears of what is looked up with none given. */
  constructor(settings: TranslationSettings, problems: Problems) {
    ({ language: this.language, file: this.file } = settings);
    this.#settings = settings;
    this.#problems = problems;
    this.words = new OwnWords(this.language, (key) => this.#phrase(key));
    for (const entry of [...(settings.inherited ?? []), ...settings.entries]) {
      if (entry.isObsolete) continue;
      addToGroup(this.#byContext, entry.context, entry);
      for (const context of [entry.context, bookOf(entry.context) ?? entry.context]) {
        const key = keyOf({ context, source: entry.source });
        if (isDone(entry) || !isDone(this.#exact.get(key))) this.#exact.set(key, entry);
      }
    }
  }

  /** The translation and its line. Where there is none fit to print, that is reported and the source is given. */
  text(typed: string, place: TextHome, problems = this.#problems): Located | undefined {
    const source = typed.trim().replaceAll('\r\n', '\n');
    if (!hasWords(source)) return undefined;
    const wanted = { ...place, source };
    const entry = this.#entryFor(wanted);
    // One that is out of date in a base's file is revised there.
    const isInherited = entry !== undefined && entry.text.trim() !== '' && entry.span.file !== this.file;
    if (!isInherited && !this.wanted.has(keyOf(wanted))) this.wanted.set(keyOf(wanted), wanted);
    if (this.#settings.purpose === 'gather') return undefined;
    if (!entry || !isDone(entry)) return this.#reportGap(wanted, entry, problems);
    const { text, mismatches } = this.#check(entry);
    for (const { message, hint } of mismatches) {
      problems.error('translation-mismatch', entry.span, `the translation of \`${place.context}\` ${message}`, {
        notes: [`the source is “${shortened(source)}”`],
        hint,
      });
    }
    if (mismatches.length > 0) return undefined;
    const [before, after] = [typed.length - typed.trimStart().length, typed.trimEnd().length];
    return { value: typed.slice(0, before) + text + typed.slice(after), span: entry.span };
  }

  /** As `text`, for places where no label can tell of a gap: in a draft the source is then marked as such. */
  orMarked(typed: string, place: TextHome, problems = this.#problems): { value: string; span?: Span } {
    return this.text(typed, place, problems) ?? { value: hasWords(typed) ? this.gapMark + typed : typed };
  }

  get gapMark(): string {
    const { purpose, sourceLanguage } = this.#settings;
    return purpose === 'draft' ? `[${sourceLanguage.toUpperCase()}] ` : '';
  }

  /** Whether the file knows this place, and so whether what lies there is printed. */
  knows(context: string): boolean {
    return this.#byContext.has(context);
  }

  /** Notes a text that is already in the language, so that it is not looked up when a template prints it. */
  settle(text: string): string {
    this.#settled.add(text);
    return text;
  }

  isSettled(text: string): boolean {
    return this.#settled.has(text);
  }

  /** Whether the translator typed this. */
  owns({ file }: Span): boolean {
    return file === this.file || this.#settings.inherited?.some(({ span }) => span.file === file) === true;
  }

  #entryFor({ context, source }: WantedText): ReadEntry | undefined {
    return (
      this.#exact.get(keyOf({ context, source })) ??
      this.#exact.get(keyOf({ context: bookOf(context) ?? context, source }))
    );
  }

  #check(entry: ReadEntry): { text: string; mismatches: readonly Mismatch[] } {
    const checked = this.#checked.get(entry) ?? {
      text: withQuotes(entry.text.trim(), this.words),
      mismatches: mismatchesOf(entry),
    };
    this.#checked.set(entry, checked);
    return checked;
  }

  #phrase(key: PhraseKey): string | undefined {
    if (this.#settings.purpose === 'gather') return undefined;
    const wanted = { context: OWN_CONTEXT + key, source: PHRASES[key].en };
    const entry = this.#entryFor(wanted);
    if (entry && isDone(entry))
      return checkPlaceholders(key, entry.text, entry.span, this.#problems) ? entry.text : undefined;
    // A phrase of nothing but values and punctuation will do as it is.
    if (catalogueLanguageOf(this.language) || !hasWords(wanted.source)) return undefined;
    this.#reportGap(wanted, entry, this.#problems);
    return this.gapMark + wanted.source;
  }

  #reportGap(wanted: WantedText, entry: ReadEntry | undefined, problems: Problems): undefined {
    const { context, source, span, isShared } = wanted;
    const notes = [`the source is “${shortened(source)}”${span ? `, at ${describeSpan(span)}` : ''}`];
    const subject = isShared ? `“${shortened(source)}” in \`${context}\`` : `\`${context}\``;
    const update = `run \`cutsheet translate GAME ${this.language}\``;
    const old = entry ?? this.#formerEntry(wanted);
    if (old && old.text.trim() !== '') {
      const former = entry ? entry.previous : old.source;
      return problems.error('translation-stale', old.span, `the translation of ${subject} is out of date`, {
        notes: [...notes, ...(former === undefined ? [] : [`it was written for “${shortened(former)}”`])],
        hint: entry
          ? 'revise it, and clear its `fuzzy` mark (in Poedit, “Needs work”)'
          : `${update}, and revise this entry`,
      });
    }
    return problems.error(
      'translation-missing',
      old?.span ?? { file: this.file, line: 1, column: 1 },
      `${subject} is not translated`,
      {
        notes,
        hint: entry ? 'fill in its `msgstr`; `build --draft` prints without it' : `${update} to add its entry`,
      },
    );
  }

  /** The entry that was written for an earlier wording of this text. */
  #formerEntry({ context, source, isShared }: WantedText): ReadEntry | undefined {
    const entries = this.#byContext.get(context) ?? [];
    if (!isShared) return entries.at(-1);
    const scored = entries.slice(0, MOST_COMPARED).map((entry) => ({ entry, score: likeness(entry.source, source) }));
    return scored.filter(({ score }) => score >= LEAST_LIKENESS).sort((a, b) => b.score - a.score)[0]?.entry;
  }

  /** What is wrong with one entry by itself. */
  static faultsOf(entry: ReadEntry): Mismatch[] {
    const key = entry.context.slice(OWN_CONTEXT.length);
    if (!entry.context.startsWith(OWN_CONTEXT) || !isPhraseKey(key)) return mismatchesOf(entry);
    const found = new Problems();
    checkPlaceholders(key, entry.text, entry.span, found);
    return found.list.map(({ message, hint = '' }) => ({ message, hint }));
  }
}

const MOST_COMPARED = 200;
export const LEAST_LIKENESS = 0.5;

/** The share of their runs of three letters that two texts have in common. */
export function likeness(a: string, b: string): number {
  const [first, second] = [runsOf(a), runsOf(b)];
  let shared = 0;
  for (const run of first) if (second.has(run)) shared += 1;
  return (2 * shared) / (first.size + second.size || 1);
}

function runsOf(text: string): Set<string> {
  const padded = ` ${text.toLowerCase()} `;
  return new Set(Array.from({ length: padded.length - 2 }, (_, index) => padded.slice(index, index + 3)));
}
