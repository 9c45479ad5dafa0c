import { createContext } from 'preact';
import { useContext, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Change, CollectionInfo, Preview, Problem, RowRequest, Snapshot } from '../../api.ts';
import { type Conflict, conflictsOf, savedRowsOf, stillUnsaved, type ViewRow, viewRows } from './edits.ts';
import { type History, useHistory } from './history.ts';
import { useLatest } from './latest.ts';
import { useStored } from './stored.ts';

/** The whole game is checked, and then laid out, only when typing has paused for this long. */
const CHECK_DELAY_MS = 300;
const LAYOUT_DELAY_MS = 1_500;

export const VIEWS = ['Cards', 'Rulebook', 'Balance', 'Decks', 'Print'] as const;

/** Where the designer is in the studio. */
interface Spot {
  readonly view: (typeof VIEWS)[number];
  readonly collection?: string;
  readonly row?: string;
  readonly isTable?: boolean;
  readonly hasGuides?: boolean;
}

interface Notice {
  readonly text: string;
  readonly isFault?: boolean;
}

/** What all the views share. */
export interface Session {
  readonly snapshot: Snapshot;
  readonly history: History<readonly Change[]>;
  readonly changes: readonly Change[];
  /** The changes to every row but the open one, which stay the same while it is typed in. */
  readonly otherChanges: readonly Change[];
  readonly conflicts: readonly Conflict[];
  readonly problems: readonly Problem[];
  readonly isChecking: boolean;
  readonly spot: Spot;
  readonly collection?: CollectionInfo;
  readonly row?: ViewRow;
  /** Of the open row, and absent until it has been drawn. */
  readonly preview?: Preview;
  readonly notice?: Notice;
  /** A field to put the cursor in. Each jump makes a new object. */
  readonly jump?: Pick<Problem, 'row' | 'path'>;
  rowsOf(collection: CollectionInfo): readonly ViewRow[];
  goTo(spot: Partial<Spot>): void;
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

export function useNewSession(snapshot: Snapshot): Session {
  const { revision, path, collections, isBroken } = snapshot;
  const history = useHistory<readonly Change[]>(`changes ${path}`, []);
  const changes = history.value;
  const [spot, goTo] = useSpot(path);
  const [notice, notify] = useState<Notice>();
  const [jump, setJump] = useState<Session['jump']>();
  const saved = useMemo(() => savedRowsOf(snapshot), [snapshot]);
  // A row that seems gone may only be in a file that cannot be read.
  const isSound = !snapshot.problems.some(({ severity, row }) => severity === 'error' && !row);
  useLayoutEffect(() => {
    if (isSound) history.amend((old) => stillUnsaved(old, saved));
  }, [saved]);
  const conflicts = useMemo(() => (isBroken ? [] : conflictsOf(changes, saved)), [changes, saved]);

  const collection = collections.find(({ key }) => key === spot.collection) ?? collections[0];
  const wanted: RowRequest | undefined =
    collection && spot.row ? { collection: collection.key, key: spot.row, guides: !!spot.hasGuides } : undefined;
  const check = useLatest('check', isBroken ? undefined : { changes, row: wanted }, revision, CHECK_DELAY_MS);
  const layout = useLatest('layout', isBroken ? undefined : { changes }, revision, LAYOUT_DELAY_MS);

  const rowsOf = useMemo(() => {
    const resolved = new Map(changes.length > 0 ? check.reply?.rows : []);
    const contested = new Set(conflicts.map(({ change }) => change.key));
    const made = new Map<CollectionInfo, ViewRow[]>();
    return (of: CollectionInfo): ViewRow[] => {
      if (!made.has(of)) made.set(of, viewRows(of, changes, resolved, contested));
      return made.get(of) ?? [];
    };
  }, [conflicts, check.reply]);
  const row = collection && rowsOf(collection).find(({ key }) => key === spot.row);

  const otherChanges = changes.filter(({ key }) => key !== spot.row);
  const request = row && wanted && { ...wanted, changes: otherChanges, values: row.change?.values };
  const quick = useLatest('preview', request, revision);
  const settled =
    check.isCurrent && !check.error && !isBroken && conflicts.length === 0 ? check.reply?.preview : undefined;
  const preview = row && (settled ?? (quick.request?.key === row.key ? quick.reply : undefined));

  const checked = isBroken ? snapshot.problems : (check.reply ?? snapshot).problems;
  const laidOut = isBroken ? [] : (layout.reply?.problems ?? []);
  // An unchanged row is only drawn by its preview, not checked, so there the whole check still has its say.
  const isCheckOfSavedRow = !row?.change && check.request?.changes.length === changes.length;
  const previewed = preview && row?.key;
  const problems = distinct([
    ...(isCheckOfSavedRow ? checked : exceptOfRow(checked, previewed)),
    ...exceptOfRow(laidOut, previewed),
    ...(preview?.problems ?? []),
  ]);

  const failure = quick.error ?? check.error ?? layout.error;
  useLayoutEffect(() => {
    if (failure) notify({ text: failure, isFault: true });
  }, [failure]);

  return {
    snapshot,
    history,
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
    isChecking: !isBroken && !(check.isCurrent && layout.isCurrent),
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
  const [spot, setSpot] = useState(last);
  useLayoutEffect(() => remember(() => spot), [spot]);
  return [spot, (part) => setSpot((old) => ({ ...old, ...part }))];
}

/** The open row's own preview is the newest word on it. */
function exceptOfRow(problems: readonly Problem[], key: string | undefined): readonly Problem[] {
  return key === undefined ? problems : problems.filter(({ row }) => row !== key);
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
