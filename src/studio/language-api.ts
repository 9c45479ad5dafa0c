// What the Languages view and the server say to each other.
import type { Faces, Problem } from './api.ts';
import type { Change } from './log/log.ts';

export interface EntryInfo {
  /** Its `msgctxt` and `msgid` lines as typed, by which the page finds it in the file. */
  readonly head: string;
  readonly context: string;
  readonly source: string;
  /** The source that a stale text was written for. */
  readonly previous?: string;
  readonly notes?: string;
  readonly state: 'done' | 'missing' | 'stale' | 'faulty';
  readonly faults: readonly { readonly message: string; readonly hint: string }[];
}

interface InLanguage {
  readonly changes: readonly Change[];
  readonly language: string;
}

export interface LanguageCalls {
  /** `entries` is absent where the file cannot be read. */
  translation(request: InLanguage): { readonly entries?: readonly EntryInfo[]; readonly problems: readonly Problem[] };
  /** A piece that prints this entry, if one does. */
  translatedFace(request: InLanguage & Pick<EntryInfo, 'context' | 'source'>): {
    readonly piece?: { readonly collection: string; readonly name: string; readonly id: string };
    readonly faces?: Faces;
    readonly problems: readonly Problem[];
  };
  /** What `translate` would save, for the page to put in the log. `added` counts the texts that the file lacks. */
  planTranslation(request: InLanguage): {
    readonly language?: string;
    readonly texts: Readonly<Record<string, string>>;
    readonly added: number;
    readonly problems: readonly Problem[];
  };
}
