// Carries a translator's work over to the texts that a game prints now. No text is ever dropped: what has no place goes under `#~`.
import { describeSpan } from '../../diagnostics/diagnostic.ts';
import { groupBy } from '../../diagnostics/group-by.ts';
import { defaultId } from '../names.ts';
import { type Mark, marksOf, withMarks } from './marks.ts';
import { keyOf, type PoEntry } from './po-file.ts';
import { LEAST_LIKENESS, likeness, type WantedText } from './translation.ts';

/** Whether something that this kind of mark can name still goes by this name, spelt as an id. */
export type IsInUse = (name: string, kind: Mark['kind']) => boolean;

type Keyed = Pick<PoEntry, 'context' | 'source'>;

const MOST_COMPARISONS = 200_000;
const NAME_IN_FORMULA = /"[^"]*"|[\p{L}_][\p{L}\p{M}\p{N}_]*|\S/gu;

/** `staff/intern` and `text`, of `staff/intern.text`. */
function partsOf(context: string): [owner: string, field: string] {
  const [, owner = context, field = ''] = /^([^.#]*)[.#](.*)$/s.exec(context) ?? [];
  return [owner, field];
}

/** Texts can turn into one another only within a book, a template, or one field of a component. */
function familyOf({ context }: Keyed): string {
  return context.startsWith('templates/') ? context : context.replace(/#.*|\/[^.]*/s, '');
}

function skeletonOf({ source }: Keyed): string {
  return withMarks(source, ({ kind }) => kind);
}

function namesIn({ kind, typed }: { kind: string; typed: string }): string[] {
  if (kind === 'live') return typed.match(NAME_IN_FORMULA) ?? [];
  // A keyword's number is no part of its name.
  return kind === 'reference' ? typed.split(/( [+−-]?[\d.]+| \p{Lu})?([?!]?)$/u).filter(Boolean) : [typed];
}

/** The translation with the new names in its marks, if the source differs only by names that the game no longer has. */
function renamed(old: PoEntry, source: string, isInUse: IsInUse): string | undefined {
  const [before = [], after = []] = [old.source, source].map((text) => marksOf(text).flatMap(namesIn));
  if (skeletonOf(old) !== skeletonOf({ ...old, source }) || before.length !== after.length) return undefined;
  const names = new Map(before.flatMap((name, index) => (name === after[index] ? [] : [[name, after[index] ?? '']])));
  const isGone = (name: string, { kind }: Mark): boolean =>
    /\p{L}{2}/u.test(name) && !isInUse(defaultId(name.replace(/^.*\//, '')), kind);
  const isFollowed = (mark: Mark): boolean => namesIn(mark).every((name) => !names.has(name) || isGone(name, mark));
  if (!marksOf(old.source).every(isFollowed)) return undefined;
  const newName = (name: string): string => names.get(name) ?? name;
  return withMarks(old.text, (mark) =>
    mark.kind === 'live' ? mark.typed.replace(NAME_IN_FORMULA, newName) : namesIn(mark).map(newName).join(''),
  );
}

class Pairing {
  readonly pairs = new Map<WantedText, PoEntry>();
  readonly left: Set<PoEntry>;

  constructor(
    readonly wanted: readonly WantedText[],
    old: readonly PoEntry[],
  ) {
    this.left = new Set(old);
  }

  get unpaired(): WantedText[] {
    return this.wanted.filter((each) => !this.pairs.has(each));
  }

  pair(wanted: WantedText, entry: PoEntry | undefined): void {
    if (!entry || this.pairs.has(wanted) || !this.left.delete(entry)) return;
    this.pairs.set(wanted, entry);
  }

  by(
    keyFor: (each: Keyed) => string,
    suits: (wanted: WantedText, entry: PoEntry) => boolean = () => true,
    oldKeyFor = keyFor,
  ): void {
    const groups = groupBy([...this.left], oldKeyFor);
    for (const wanted of this.unpaired) {
      const group = groups.get(keyFor(wanted)) ?? [];
      const index = group.findIndex((entry) => suits(wanted, entry));
      if (index >= 0) this.pair(wanted, group.splice(index, 1)[0]);
    }
  }

  byLikeness(): void {
    const families = groupBy([...this.left], familyOf);
    let budget = MOST_COMPARISONS;
    const scored = this.unpaired.flatMap((wanted) => {
      const family = families.get(familyOf(wanted)) ?? [];
      budget -= family.length;
      return budget < 0 ? [] : family.map((entry) => ({ wanted, entry, score: likeness(entry.source, wanted.source) }));
    });
    for (const { wanted, entry } of scored
      .filter(({ score }) => score >= LEAST_LIKENESS)
      .sort((a, b) => b.score - a.score))
      this.pair(wanted, entry);
  }
}

function paired(wanted: readonly WantedText[], old: readonly PoEntry[], isInUse: IsInUse): Pairing {
  const pairing = new Pairing(wanted, old);
  const isSingle = ({ isShared }: WantedText): boolean => !isShared;
  const isRenamed = ({ source }: WantedText, entry: PoEntry): boolean => renamed(entry, source, isInUse) !== undefined;
  pairing.by(keyOf);
  pairing.by((each) => `${each.context} ${skeletonOf(each)}`, isRenamed);
  pairing.by((each) => `${familyOf(each)} ${each.source}`);
  pairing.by(({ source }) => source);
  pairing.by(skeletonOf, isRenamed);
  pairing.by(({ context }) => context, isSingle);
  // A row whose other texts have moved to a new id has been renamed, and its name follows them.
  const owners = new Map([...pairing.pairs].map(([now, then]) => [partsOf(then.context)[0], partsOf(now.context)[0]]));
  const moved = ({ context }: Keyed): string => {
    const [owner, field] = partsOf(context);
    return `${owners.get(owner) ?? owner}.${field}`;
  };
  pairing.by(({ context }) => context, isSingle, moved);
  pairing.byLikeness();
  return pairing;
}

/** `usualOf` gives the text that a new entry starts with. */
export function mergedEntries(
  wanted: readonly WantedText[],
  old: readonly PoEntry[],
  isInUse: IsInUse,
  usualOf: (wanted: WantedText) => string | undefined,
): PoEntry[] {
  const written = old.filter(({ text }) => text !== '').sort((a, b) => Number(a.isObsolete) - Number(b.isObsolete));
  const { pairs, left } = paired(wanted, written, isInUse);
  const blanks = new Map(old.filter(({ text }) => text === '').map((entry) => [keyOf(entry), entry]));
  const memory = new Map(written.filter(({ isFuzzy }) => !isFuzzy).map((entry) => [entry.source, entry.text]));
  const entries = new Map<string, PoEntry>();
  for (const each of wanted) {
    const { context, source, notes, span } = each;
    const reference =
      span &&
      describeSpan(span)
        .replace(/^cutsheet:/, '')
        .replace(/\s/g, '_');
    const place = { context, source, notes, reference, isObsolete: false };
    const [entry, blank] = [pairs.get(each), blanks.get(keyOf(each))];
    if (entry) {
      const text = entry.source === source ? entry.text : renamed(entry, source, isInUse);
      const stale = { isFuzzy: true, previous: (entry.isFuzzy && entry.previous) || entry.source };
      const remarks = [entry.remarks, blank?.remarks].filter(Boolean).join('\n');
      entries.set(keyOf(each), { ...entry, ...place, remarks, ...(text === undefined ? stale : { text }) });
    } else {
      // The same words elsewhere are offered, but may not suit here.
      const [usual, offered] = blank ? [] : [usualOf(each), memory.get(source)];
      const text = usual ?? offered ?? '';
      entries.set(keyOf(each), { flags: [], ...blank, ...place, text, isFuzzy: usual === undefined && text !== '' });
    }
  }
  const remarked = [...blanks].flatMap(([key, entry]) => (entry.remarks && !entries.has(key) ? [entry] : []));
  for (const entry of [...left, ...remarked]) {
    // gettext allows one entry for a key, so a second text for it is kept as a remark.
    const holder = entries.get(keyOf(entry));
    const remarks = [holder?.remarks, entry.remarks, holder?.text === entry.text ? '' : `earlier: ${entry.text}`];
    const obsolete = { ...entry, isObsolete: true, notes: undefined, reference: undefined };
    entries.set(keyOf(entry), holder ? { ...holder, remarks: remarks.filter(Boolean).join('\n') } : obsolete);
  }
  return [...entries.values()];
}
