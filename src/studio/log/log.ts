// The log of edits, as plain data and pure functions. The server keeps it; a page runs the same functions on the edits
// that it has yet to hear back about.
import { isSameValue, isValues, spellingOf, type Value, type Values, valueAt } from '../values.ts';
import { merged as mergedValues, type Winner } from './merge.ts';
import { excerpts, mergedText, textIn } from './text.ts';

const MOST_STEPS = 300;
const MOST_TABS = 100;
/** Typing in one box is one edit, until it pauses for this long. */
const PAUSE_MS = 1_200;

export const SUBJECT_KINDS = ['row', 'deck', 'file'] as const;

/** A thing that can be edited. */
export interface Subject {
  readonly kind: (typeof SUBJECT_KINDS)[number];
  /** Its identity, which outlasts any change to its name, its place or its file. */
  readonly key: string;
  /** A row's component or table, a deck's kind, or a file's name. */
  readonly home: string;
  /** The row that it follows while it is not in its file. Empty for the top, and absent for the end. */
  readonly after?: string;
  /** It starts from the text of the row that it follows, remarks and all. */
  readonly isCopy?: boolean;
}

/** `null` is a subject that does not exist: an edit from it adds, and one to it deletes. */
export interface LoggedEdit extends Subject {
  readonly from: Values | null;
  readonly to: Values | null;
  /** Edits that follow one another with the same batch are undone as one. */
  readonly batch?: string;
}

/** An edit as a page sends it, with all that the page saw of its subject. */
export interface SentEdit extends LoggedEdit {
  readonly tab: string;
  /** Counts up in each tab, so that an edit which is sent twice is made once. */
  readonly number: number;
  readonly time: number;
  /** The box that was typed in. */
  readonly box?: string;
}

/** An edit that can be undone, cut down to the values that it changed. */
export interface Step extends LoggedEdit, Partial<Pick<SentEdit, 'tab' | 'time' | 'box'>> {}

/** How a subject differs from its file. */
export interface Change extends Subject {
  /** As it was last read. */
  readonly base: Values | null;
  readonly values: Values | null;
  /** In a conflict: `values`, but with the other side's word on each value that both have changed. */
  readonly rival?: Values | null;
  /** It has left its file since it was edited. */
  readonly isGone?: boolean;
  /** In a conflict over which row is which: the one that was edited, as it then was. */
  readonly formerly?: Values;
}

export interface Log {
  readonly changes: readonly Change[];
  readonly done: readonly Step[];
  readonly undone: readonly Step[];
  /** The number of each tab's last edit. */
  readonly heard: Readonly<Record<string, number>>;
}

/** A subject as its file has it. */
export type Saved = (key: string) => Values | null;

export const EMPTY_LOG: Log = { changes: [], done: [], undone: [], heard: {} };

export function subjectOf({ kind, key, home, after, isCopy }: Subject): Subject {
  return { kind, key, home, after, isCopy };
}

export function keysIn({ changes, done, undone }: Log): Set<string> {
  return new Set([...changes, ...done, ...undone].map(({ key }) => key));
}

export function isConflict({ rival, isGone }: Change): boolean {
  return rival !== undefined || isGone === true;
}

/** An empty item that has just been added to a list is a change to the form alone. */
export function isUnsaved(change: Change): boolean {
  const { base, values } = change;
  return isConflict(change) || base === null || values === null || !isSameValue(base, values);
}

function isSame(a: Values | null, b: Values | null): boolean {
  return a === null || b === null ? a === b : spellingOf(a) === spellingOf(b);
}

type Side = Values | null;

function merged({ kind }: Subject, base: Side, mine: Side, theirs: Side, winner: Winner): Side {
  if (kind !== 'file') return mergedValues(base, mine, theirs, winner);
  if (base && mine && theirs) return { text: mergedText(textIn(base), textIn(mine), textIn(theirs), winner) };
  if (isSame(base, mine)) return theirs;
  return isSame(base, theirs) || winner === 'mine' ? mine : theirs;
}

function changeOf(changes: readonly Change[], subject: Subject, saved: Saved): Change {
  const base = saved(subject.key);
  return changes.find(({ key }) => key === subject.key) ?? { ...subjectOf(subject), base, values: base };
}

/** Nothing where there is no difference left. */
function tidied({ rival, formerly, ...change }: Change): Change[] {
  const { base, values, isGone } = change;
  // The studio deletes no file, so one whose making is undone after a save stays.
  if ((isGone || change.kind === 'file') && values === null) return [];
  if (rival !== undefined && !isSame(rival, values)) return [{ ...change, rival, formerly }];
  return isSame(base, values) ? [] : [change];
}

function replaced(changes: readonly Change[], change: Change): Change[] {
  const index = changes.findIndex(({ key }) => key === change.key);
  return index < 0 ? [...changes, ...tidied(change)] : changes.toSpliced(index, 1, ...tidied(change));
}

/** An edit of a value that is no longer what its author saw is made, and is a conflict. */
export function withEdit(changes: readonly Change[], edit: LoggedEdit, saved: Saved): Change[] {
  const change = changeOf(changes, edit, saved);
  const { values, rival = values } = change;
  const { from, to } = edit;
  if (from && to && values === null && change.base === null) {
    return replaced(changes, { ...change, base: from, values: to, isGone: true });
  }
  return replaced(changes, {
    ...change,
    values: merged(edit, from, to, values, 'mine'),
    rival: merged(edit, from, to, rival, 'theirs'),
  });
}

export function withSent(log: Log, edit: SentEdit, saved: Saved): Log {
  const { tab, number, time, box, batch } = edit;
  if (number <= (log.heard[tab] ?? 0)) return log;
  const others = Object.entries(log.heard).filter(([other]) => other !== tab);
  const heard = Object.fromEntries([...others.slice(-MOST_TABS), [tab, number]]);
  const changes = withEdit(log.changes, edit, saved);
  const [before, to] = [changeOf(log.changes, edit, saved).values, changeOf(changes, edit, saved).values];
  const last = log.done.at(-1);
  const goesOn =
    box !== undefined && last?.key === edit.key && last.tab === tab && last.box === box && log.undone.length === 0;
  const isRun = goesOn && time - (last.time ?? 0) < PAUSE_MS;
  const from = isRun ? merged(edit, last.to, last.from, before, 'mine') : before;
  const step = { ...subjectOf(edit), from, to, tab, time, box, batch };
  return withStep({ ...log, changes, heard, done: isRun ? log.done.slice(0, -1) : log.done }, step);
}

function withStep(log: Log, step: Step): Log {
  if (isSame(step.from, step.to)) return log;
  const [from, to] =
    step.from && step.to ? (step.kind === 'file' ? excerpted : narrowed)(step.from, step.to) : [step.from, step.to];
  return { ...log, done: [...log.done.slice(1 - MOST_STEPS), { ...step, from, to }], undone: [] };
}

function excerpted(from: Values, to: Values): [Values, Values] {
  const [a, b] = excerpts(textIn(from), textIn(to));
  return [{ text: a }, { text: b }];
}

/** Without the fields that are the same. A list stays whole, since its other items say which one is meant. */
function narrowed(from: Values, to: Values): [Values, Values] {
  const parts = [...new Set([...Object.keys(from), ...Object.keys(to)])].flatMap((key): [string, Value, Value][] => {
    const [a, b] = [valueAt(from, [key]), valueAt(to, [key])];
    if (spellingOf(a) === spellingOf(b)) return [];
    return [isValues(a) && isValues(b) ? [key, ...narrowed(a, b)] : [key, a, b]];
  });
  return [
    Object.fromEntries(parts.map(([key, a]) => [key, a])),
    Object.fromEntries(parts.map(([key, , b]) => [key, b])),
  ];
}

/** Takes back the last edit, or makes again the last that was taken back. A save in between makes no difference. */
export function travelled(log: Log, way: 'undo' | 'redo', saved: Saved): { log: Log; step?: Step } {
  const [source, target] = way === 'undo' ? [log.done, log.undone] : [log.undone, log.done];
  const step = source.at(-1);
  if (!step) return { log };
  const edit = way === 'undo' ? { ...step, from: step.to, to: step.from } : step;
  // A step holds too little to bring back a row that has since been deleted elsewhere.
  const isMoot = edit.from && edit.to && changeOf(log.changes, edit, saved).values === null;
  const changes = isMoot ? log.changes : withEdit(log.changes, edit, saved);
  const [left, grown] = [source.slice(0, -1), [...target, { ...step, box: undefined }]];
  const steps = way === 'undo' ? { done: left, undone: grown } : { done: grown, undone: left };
  const moved = { ...log, changes, ...steps };
  return step.batch !== undefined && left.at(-1)?.batch === step.batch
    ? travelled(moved, way, saved)
    : { log: moved, step };
}

/** What to keep of a change: all of it, all but its side of a conflict, or nothing. */
export const VERDICTS = ['mine', 'theirs', 'saved'] as const;

/** Whichever side loses, Undo brings it back. */
export function settled(log: Log, key: string, verdict: (typeof VERDICTS)[number], saved: Saved): Log {
  const change = log.changes.find((other) => other.key === key);
  if (!change) return log;
  const { values: mine, rival = mine, isGone } = change;
  const theirs = isGone ? null : rival;
  const values = { mine, theirs, saved: saved(key) }[verdict];
  const changes = replaced(log.changes, { ...subjectOf(change), base: saved(key), values });
  return withStep({ ...log, changes }, { ...subjectOf(change), from: verdict === 'mine' ? theirs : mine, to: values });
}

/** The changes, over the files as they now are. A subject in `doubtful` may be another one, so its author is asked. */
export function rebased(changes: readonly Change[], saved: Saved, doubtful: ReadonlySet<string>): Change[] {
  return changes.flatMap((change) => {
    const { base, values, rival = values, key } = change;
    const now = saved(key);
    if (now === null) return base === null ? [change] : isUnsaved(change) ? tidied({ ...change, isGone: true }) : [];
    return tidied({
      ...subjectOf(change),
      base: now,
      values: merged(change, base, values, now, 'mine'),
      rival: doubtful.has(key) ? now : merged(change, base, rival, now, 'theirs'),
      formerly: change.formerly ?? ((doubtful.has(key) && base) || undefined),
    });
  });
}

/** The log with all its rows rewritten, as after a component or a field has been renamed in the files. */
export function withRowsRenamed(log: Log, home: string, newHome: string, rename: (values: Values) => Values): Log {
  const each = <T extends Values | null | undefined>(values: T): T => (values && rename(values)) as T;
  const isRenamed = (subject: Subject): boolean => subject.kind === 'row' && subject.home === home;
  const ofStep = (step: Step): Step =>
    isRenamed(step) ? { ...step, home: newHome, from: each(step.from), to: each(step.to) } : step;
  const ofChange = (change: Change): Change =>
    isRenamed(change)
      ? { ...change, home: newHome, base: each(change.base), values: each(change.values), rival: each(change.rival) }
      : change;
  return { ...log, changes: log.changes.map(ofChange), done: log.done.map(ofStep), undone: log.undone.map(ofStep) };
}
