import { createContext } from 'preact';
import { useContext, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { CollectionInfo, Command, Preview, Problem, ReplyOf, RowRequest, Snapshot } from '../../api.ts';
import { type Change, isConflict, isUnsaved, type LoggedEdit, type Subject } from '../../log/log.ts';
import { fileEdit, textIn } from '../../log/text.ts';
import { messageOf } from '../client.ts';
import { type ViewRow, viewRows } from './edits.ts';
import { useLatest } from './latest.ts';
import type { Link } from './link.ts';
import { useStored } from './stored.ts';

/** The whole game is checked, and then laid out, only when typing has paused for this long. */
const CHECK_DELAY_MS = 300;
const LAYOUT_DELAY_MS = 1_500;

export const VIEWS = [
  'Cards',
  'Layout',
  'Game',
  'Rulebook',
  'Balance',
  'Playtest',
  'Decks',
  'Languages',
  'Print',
  'Changes',
] as const;

/** Where the designer is in the studio. */
interface Spot {
  readonly view: (typeof VIEWS)[number];
  readonly collection?: string;
  readonly row?: string;
  readonly isTable?: boolean;
  readonly hasGuides?: boolean;
  readonly side?: 'front' | 'back';
  readonly book?: string;
  /** The open part of the Game view. Absent: the open component or table. */
  readonly part?: string;
  /** The one that is being translated, and the one to print in. */
  readonly language?: string;
  readonly printedIn?: string;
  readonly deck?: string;
  /** Of a deck that is not begun yet. */
  readonly deckKind?: string;
}

interface Notice {
  readonly text: string;
  readonly isFault?: boolean;
}

/** What all the views share. */
export interface Session {
  readonly snapshot: Snapshot;
  readonly tab: string;
  readonly isConnected: boolean;
  /** Of the files. While the studio is stopped it is one that no reply can match, so nothing counts as current. */
  readonly revision: string;
  /** Every change that Save would write. */
  readonly unsaved: readonly Change[];
  /** Those of them that alter the game, as a deck does not. */
  readonly changes: readonly Change[];
  /** The changes to every row but the open one, which stay the same while it is typed in. */
  readonly otherChanges: readonly Change[];
  readonly conflicts: readonly Change[];
  readonly problems: readonly Problem[];
  /** The rows' worked-out values are those of the game on screen. */
  readonly isResolved: boolean;
  /** So are the problems, down to the last face and page. */
  readonly isChecked: boolean;
  readonly isChecking: boolean;
  readonly isListingChanges: boolean;
  readonly spot: Spot;
  readonly collection?: CollectionInfo;
  readonly row?: ViewRow;
  /** Of the open row, and absent until it has been drawn. */
  readonly preview?: Preview;
  readonly notice?: Notice;
  /** What the last rename has left for a person, until it has been read. */
  readonly leftToDo: readonly Problem[];
  /** A field to put the cursor in. Each jump makes a new object. */
  readonly jump?: Pick<Problem, 'row' | 'path'>;
  rowsOf(collection: CollectionInfo): readonly ViewRow[];
  /** Several at once are undone as one. */
  edit(edit: LoggedEdit | readonly LoggedEdit[], box?: string): void;
  /** `changes` as they are by now, which is later than this session if an edit has just been made. */
  changesNow(): readonly Change[];
  /** Settles once the server has every edit. */
  flush(): Promise<void>;
  /** A text file with its unsaved changes, or nothing where there is none of that name. */
  textOf(name: string): string | undefined;
  /** Gives files, new or old, these whole texts. One Undo takes them all back. */
  editTexts(texts: Readonly<Record<string, string>>, box?: string): void;
  /** Gives nothing, and says why, if the studio cannot be reached. */
  run(command: Command): Promise<ReplyOf<'sync'> | undefined>;
  goTo(spot: Partial<Spot>): void;
  show(subject: Subject): void;
  showChanges(isOpen: boolean): void;
  showRenamed(leftToDo: readonly Problem[]): void;
  /** `collection` is needed only for a row that has just been added. */
  jumpTo(place: Pick<Problem, 'row' | 'path'>, collection?: string): void;
  notify(notice: Notice | undefined): void;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error('no session is open');
  return session;
}

export function useNewSession(link: Link, snapshot: Snapshot, isConnected: boolean): Session {
  const { path, collections, isBroken } = snapshot;
  const revision = isConnected ? snapshot.revision : 'stopped';
  const unsaved = link.changes.filter(isUnsaved);
  const conflicts = unsaved.filter(isConflict);
  const altersGame = ({ kind, home }: Change): boolean =>
    kind === 'file' || (kind === 'row' && collections.some(({ key }) => key === home));
  const changes = unsaved.filter(altersGame);
  const [spot, goTo] = useSpot(path);
  const [notice, notify] = useState<Notice>();
  const [leftToDo, setLeftToDo] = useState<readonly Problem[]>([]);
  const [jump, setJump] = useState<Session['jump']>();
  const [isListingChanges, showChanges] = useState(false);

  // A component that is renamed in its file is found again by the open row.
  const collection =
    collections.find(({ key }) => key === spot.collection) ??
    collections.find(({ rows }) => rows.some(({ key }) => key === spot.row)) ??
    collections[0];
  // The canvas draws the open row itself, and a preview would only hold up its next face.
  const wanted: RowRequest | undefined =
    collection && spot.row && spot.view !== 'Layout'
      ? { collection: collection.key, key: spot.row, guides: !!spot.hasGuides }
      : undefined;
  const check = useLatest('check', isBroken ? undefined : { changes, row: wanted }, revision, CHECK_DELAY_MS);
  const layout = useLatest('layout', isBroken ? undefined : { changes }, revision, LAYOUT_DELAY_MS);

  const rowsOf = useMemo(() => {
    const resolved = new Map(changes.length > 0 ? check.reply?.rows : []);
    const made = new Map<CollectionInfo, ViewRow[]>();
    return (of: CollectionInfo): ViewRow[] => {
      if (!made.has(of)) made.set(of, viewRows(of, link.changes, resolved));
      return made.get(of) ?? [];
    };
  }, [link.changes, snapshot, check.reply]);
  const row = collection && rowsOf(collection).find(({ key }) => key === spot.row);

  const otherChanges = changes.filter(({ key }) => key !== spot.row);
  const change = row?.change?.values ? row.change : undefined;
  const quick = useLatest('preview', row && wanted && { ...wanted, changes: otherChanges, change }, revision);
  const isRefused = check.reply?.problems.some((problem) => problem.row === row?.key && isRefusal(problem));
  const settled = check.isCurrent && !isRefused ? check.reply?.preview : undefined;
  const preview = row && (settled ?? (quick.request?.key === row.key ? quick.reply : undefined));

  const checked = isBroken ? snapshot.problems : (check.reply ?? snapshot).problems;
  const laidOut = isBroken ? [] : (layout.reply?.problems ?? []);
  // Until the whole game has been checked again, the open row's own preview is the newest word on that row.
  const newest = (found: readonly Problem[], isCurrent: boolean): readonly Problem[] =>
    isCurrent || isBroken || !preview
      ? found
      : found.filter((problem) => problem.row !== row?.key || isRefusal(problem));
  const problems = distinct([
    ...newest(checked, check.isCurrent || (!change && check.request?.changes.length === changes.length)),
    ...newest(laidOut, layout.isCurrent && !settled),
    ...(isBroken ? [] : (preview?.problems ?? [])),
  ]);

  const isChecked = check.isCurrent && layout.isCurrent;
  const failure = isConnected && (quick.error ?? check.error ?? layout.error);
  useLayoutEffect(() => {
    if (failure) notify({ text: failure, isFault: true });
  }, [failure]);

  function textOf(name: string): string | undefined {
    const values = link.changes.find(({ kind, home }) => kind === 'file' && home === name)?.values;
    return values ? textIn(values) : link.snapshot?.texts.find((file) => file.name === name)?.text;
  }

  return {
    snapshot,
    textOf,
    flush: () => link.sync(),
    changesNow: () => link.changes.filter(isUnsaved).filter(altersGame),
    editTexts(texts, box) {
      const edits = Object.entries(texts).flatMap(([name, to]) =>
        textOf(name) === to ? [] : fileEdit(name, textOf(name), to),
      );
      const batch = edits.length > 1 ? crypto.randomUUID() : undefined;
      for (const edit of edits) link.edit({ ...edit, batch }, batch ?? box);
    },
    tab: link.tab,
    isConnected,
    revision,
    unsaved,
    changes,
    otherChanges,
    conflicts,
    problems,
    spot,
    collection,
    row,
    preview,
    notice,
    jump,
    rowsOf,
    goTo,
    notify,
    isListingChanges,
    showChanges,
    leftToDo,
    showRenamed: (problems) => setLeftToDo(problems.filter(({ line }) => line !== undefined)),
    isResolved: isConnected && !isBroken && (changes.length === 0 || check.isCurrent),
    isChecked,
    isChecking: isConnected && !isBroken && !isChecked && !check.error && !layout.error,
    edit: (edit, box) => link.edit(edit, box),
    run: (command) => link.run(command).catch((error) => void notify({ text: messageOf(error), isFault: true })),
    show: ({ kind, key, home }) =>
      kind === 'file' ||
      goTo(kind === 'deck' ? { view: 'Decks', deck: key } : { view: 'Cards', collection: home, row: key }),
    jumpTo(place, known) {
      const home = known ?? collections.find((other) => rowsOf(other).some(({ key }) => key === place.row))?.key;
      if (!home) return;
      goTo({ view: 'Cards', collection: home, row: place.row });
      setJump({ ...place });
    },
  };
}

/** Each tab has its own spot, which starts from the last one used. */
function useSpot(path: string): [Spot, (spot: Partial<Spot>) => void] {
  const [last, remember] = useStored<Spot>(`spot ${path}`, { view: 'Cards' });
  const language = new URLSearchParams(location.search).get('lang');
  const [spot, setSpot] = useState<Spot>(
    language ? { ...last, view: 'Languages', language, printedIn: language } : last,
  );
  useLayoutEffect(() => remember(() => spot), [spot]);
  return [spot, (part) => setSpot((old) => ({ ...old, ...part }))];
}

/** Only the whole check tries a change on its file. */
function isRefusal({ code, severity }: Problem): boolean {
  return severity === 'error' && code.startsWith('edit-');
}

/** A template's fault is found both by the whole layout and by the open row's preview. */
function distinct(problems: readonly Problem[]): Problem[] {
  const identityOf = ({ code, message, file, line, row }: Problem): string =>
    JSON.stringify([code, message, file ?? row, line]);
  return [...new Map(problems.map((problem) => [identityOf(problem), problem])).values()];
}

/** What a list of problems needs in order to jump to their rows. */
export function useJumps(): { nameOf(problem: Problem): string | undefined; onJump(problem: Problem): void } {
  const { snapshot, rowsOf, jumpTo } = useSession();
  const names = useMemo(
    () => new Map(snapshot.collections.flatMap(rowsOf).map(({ key, name }) => [key, name])),
    [rowsOf],
  );
  return { nameOf: ({ row = '' }) => names.get(row), onJump: (problem) => jumpTo(problem) };
}
