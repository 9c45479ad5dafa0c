import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { basename, dirname } from 'node:path';
import { Problems } from '../../diagnostics/problems.ts';
import { changeIn } from '../../pipeline/watch.ts';
import type {
  Command,
  RenameCommand,
  RenameReport,
  ReplyOf,
  RequestOf,
  SaveReport,
  Snapshot,
  TextFile,
} from '../api.ts';
import {
  type Change,
  EMPTY_LOG,
  isConflict,
  isUnsaved,
  type LoggedEdit,
  rebased,
  type Saved,
  settled,
  subjectOf,
  travelled,
  withSent,
} from '../log/log.ts';
import { isSameValue } from '../values.ts';
import { type Edited, openSaved, type Place } from './changes.ts';
import { deckPathsOf } from './deck-files.ts';
import { describeGame, NO_GAME } from './describe.ts';
import { type Memory, memoryOf } from './memory.ts';
import { Previews } from './previews.ts';
import { placeProblems } from './problem-places.ts';
import { readingOf, savedIn } from './reading.ts';
import { keysByPlace, loggedRename, typedRename } from './renaming.ts';
import { labelOf } from './row-values.ts';
import { saveDeck, saveRows } from './save.ts';
import { altersGame, fileChangesIn, isData, overlayOf, readTexts } from './text-files.ts';

/** How often it looks for a new deck, and for what another studio has done. */
const LOOK_MS = 1_000;
/** The tab, and the start of the batch, of the edits that a rename makes. */
const RENAME = 'rename';

export interface State {
  readonly place: Place;
  /** The last state of the files that could be read. */
  readonly saved: Edited;
  readonly previews: Previews;
  readonly snapshot: Snapshot;
}

/** The open game and its log of edits. It does one thing at a time, and emits `change` when either has changed. */
export class Workspace extends EventEmitter<{ change: [] }> {
  #state!: State;
  #queue: Promise<unknown>;
  #memory: Memory;
  #savedValues: Saved;
  readonly #run = randomUUID();
  #serial = 0;
  readonly #watched = new Set<string>();
  #watching = new AbortController();
  #readAt = 0;
  #deckPaths = '';
  /** The unsaved text that the game was last read with. */
  #laid = '';
  readonly #looking = setInterval(() => this.#look(), LOOK_MS).unref();
  #isClosed = false;

  constructor(place: Place) {
    super();
    this.setMaxListeners(0);
    this.#memory = memoryOf(place.path);
    this.#savedValues = savedIn(this.#memory.known.value);
    this.#queue = this.#read(place, undefined);
  }

  get state(): Promise<State> {
    return this.#queue.then(() => this.#state);
  }

  get serial(): number {
    return this.#serial;
  }

  /** With a `path`, it turns to a copy of the game, and takes the log along. */
  reload(path?: string): Promise<void> {
    return this.#inTurn(() => {
      const last = this.#state;
      if (path === undefined) return this.#read(last.place, last);
      const [old, copy] = [this.#memory, memoryOf(path)];
      copy.known.value = old.known.value;
      copy.log.value = old.log.value;
      old.log.value = { ...EMPTY_LOG, heard: old.log.value.heard };
      this.#memory = copy;
      return this.#read({ root: last.place.root, workingFolder: last.place.workingFolder, path }, undefined);
    });
  }

  sync(request: RequestOf<'sync'>): Promise<ReplyOf<'sync'>> {
    return this.#inTurn(async () => {
      const {
        revision,
        edits = [],
        command,
      }: Partial<typeof request> = request.path === this.#state.place.path ? request : {};
      await this.#catchUp();
      const { log } = this.#memory;
      const edited = edits.reduce((old, edit) => withSent(old, edit, this.#savedValues), log.value);
      if (edited !== log.value) {
        log.value = edited;
        this.#announce();
      }
      const outcome = command && (await this.#obey(command));
      if (this.#laid !== laidIn(log.value.changes)) await this.#read(this.#state.place, this.#state);
      if (command) this.#announce();
      const { snapshot } = this.#state;
      const { changes, done, undone, heard } = log.value;
      return {
        ...outcome,
        log: {
          run: this.#run,
          serial: this.#serial,
          changes,
          heard,
          undo: done.at(-1),
          redo: undone.at(-1),
          isKept: log.isKept,
        },
        snapshot: snapshot.revision === revision ? undefined : snapshot,
      };
    });
  }

  /** Templates and art are read only when something is drawn, so the list grows. */
  watch(paths: readonly string[]): void {
    if (paths.every((path) => this.#watched.has(path))) return;
    for (const path of paths) this.#watched.add(path);
    this.#awaitChange();
  }

  close(): void {
    this.#isClosed = true;
    this.#watching.abort();
    clearInterval(this.#looking);
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** From the clock, so that a page never takes a new run's for one that it has seen. */
  #announce(): void {
    this.#serial = Math.max(this.#serial + 1, Date.now());
    this.emit('change');
  }

  async #obey(command: Command): Promise<Pick<ReplyOf<'sync'>, 'step' | 'save' | 'rename'>> {
    const { log } = this.#memory;
    if (command.name === 'rename') return { rename: await this.#rename(command) };
    if (command.name === 'save') {
      const rename = await this.#renameAsTyped();
      return { rename, save: await this.#save(command.force) };
    }
    if (command.name === 'settle') {
      log.value = settled(log.value, command.key, command.verdict, this.#savedValues);
      return {};
    }
    const { log: moved, step } = travelled(log.value, command.name, this.#savedValues);
    log.value = moved;
    if (step?.batch?.startsWith(RENAME)) await this.#readRenamed();
    return { step };
  }

  /** With `isTyped`, the name is in its row's form already, so a row with no uses needs nothing more. */
  async #rename(command: Omit<RenameCommand, 'name'>, isTyped = false): Promise<RenameReport> {
    const { log } = this.#memory;
    const { place, saved } = this.#state;
    const { report, texts, values } = await loggedRename(place, saved, log.value.changes, command);
    if (texts.length === 0 || (isTyped && report.places?.every(({ isDefinition }) => isDefinition))) return report;
    const batch = `${RENAME} ${randomUUID()}`;
    const make = (edit: LoggedEdit, base: Saved): void => {
      const sent = { ...edit, batch, tab: RENAME, number: (log.value.heard[RENAME] ?? 0) + 1, time: Date.now() };
      log.value = withSent(log.value, sent, base);
    };
    for (const edit of texts) make(edit, () => this.#savedValues(edit.key) ?? edit.from);
    await this.#readRenamed();
    for (const change of log.value.changes) {
      const to = values.get(change.key);
      if (to && change.values && !isSameValue(to, change.values))
        make({ ...subjectOf(change), from: change.values, to }, this.#savedValues);
    }
    return report;
  }

  /** A name that was typed over in a row's form is a rename too. One that is refused is saved as any other edit is. */
  async #renameAsTyped(): Promise<RenameReport | undefined> {
    const reports: RenameReport[] = [];
    for (const { key } of this.#memory.log.value.changes) {
      const change = this.#memory.log.value.changes.find((other) => other.key === key);
      const request = change && typedRename(change, this.#state.saved);
      const report = request && (await this.#rename(request, true));
      if (report?.places) reports.push(report);
    }
    if (reports.length === 0) return undefined;
    return {
      places: reports.flatMap(({ places = [] }) => places),
      problems: reports.flatMap(({ problems }) => problems),
    };
  }

  /** Both sides of an unsaved value that a rename has changed are the studio's own, so they are in no conflict. */
  async #readRenamed(): Promise<void> {
    const { log } = this.#memory;
    const contested = new Set(log.value.changes.filter(isConflict).map(({ key }) => key));
    await this.#read(this.#state.place, this.#state, true);
    const changes = log.value.changes.map((change) =>
      change.kind === 'file' || contested.has(change.key) ? change : { ...change, rival: undefined },
    );
    log.value = { ...log.value, changes };
  }

  async #save(force: boolean): Promise<SaveReport> {
    await this.#read(this.#state.place, this.#state);
    const { place, saved, snapshot } = this.#state;
    const { log, known } = this.#memory;
    const nothing = { count: 0, decks: [], problems: [] };
    if (snapshot.isBroken) return { ...nothing, outcome: 'refused', problems: snapshot.problems };
    // A change whose component has been removed has nowhere to go, and waits in the log.
    const hasHome = ({ kind, home }: Change): boolean =>
      kind === 'file' || (kind === 'row' ? snapshot.collections : snapshot.decks).some(({ key }) => key === home);
    const changes = log.value.changes.filter((change) => isUnsaved(change) && hasHome(change));
    const isAllHomeless = changes.length === 0 && log.value.changes.some(isUnsaved);
    if (changes.some(isConflict) || isAllHomeless) return { ...nothing, outcome: 'conflict' };
    const forget = (written: readonly Change[]): void => {
      const keys = new Set(written.map(({ key }) => key));
      log.value = { ...log.value, changes: log.value.changes.filter(({ key }) => !keys.has(key)) };
    };

    const rows = changes.filter(({ kind }) => kind !== 'deck');
    if (rows.length > 0) {
      const result = await saveRows(place, saved, rows, force);
      if ('outcome' in result) return { ...nothing, ...result };
      const { edited, removals } = result;
      const keys = new Map([...edited.rows].map(([key, { row }]) => [labelOf(row), key]));
      const described = edited.game ? (await describeGame(edited.game)).collections : [];
      const before = { known: { ...known.value, removals: [...known.value.removals, ...removals] }, log: log.value };
      known.value = readingOf(place, edited, described, before, keys).known;
      forget(rows);
      // A deck's cards may have new names by now, which its file is about to be given.
      this.#state = { ...this.#state, place: { ...place, keys, overlay: undefined } };
    }
    const problems = new Problems();
    const decks: string[] = [];
    for (const change of changes.filter(({ kind }) => kind === 'deck')) {
      const path = await saveDeck(this.#state.place, change, problems);
      if (path === undefined) break;
      const others = known.value.decks.filter(({ key }) => key !== change.key);
      const own = {
        key: change.key,
        home: change.home,
        values: change.values ?? {},
        isReadyMade: false,
        isDamaged: false,
      };
      known.value = { ...known.value, decks: [...others, { ...own, path }] };
      forget([change]);
      decks.push(`${basename(dirname(path))}/${basename(path)}`);
    }
    await this.#read(place, this.#state);
    const count = rows.length + decks.length;
    return { outcome: count < changes.length ? 'refused' : 'saved', count, decks, problems: problems.list };
  }

  #look(): void {
    this.#inTurn(async () => {
      const { place, saved } = this.#state;
      const hasNewDecks = saved.game && deckPathsOf(saved.game, place).join() !== this.#deckPaths;
      await (hasNewDecks ? this.#read(place, this.#state) : this.#catchUp());
    }).catch(() => {});
  }

  async #catchUp(): Promise<void> {
    if (this.#memory.log.refresh()) this.#announce();
    const isStale = this.#memory.known.refresh() || this.#laid !== laidIn(this.#memory.log.value.changes);
    if (isStale) await this.#read(this.#state.place, this.#state);
  }

  #awaitChange(): void {
    this.#watching.abort();
    if (this.#isClosed) return;
    this.#watching = new AbortController();
    changeIn([...this.#watched], this.#readAt, this.#watching.signal).then(
      () => this.reload(),
      () => {},
    );
  }

  /** A bug is shown on the page, and the next change to the files gets another try. */
  async #read(place: Place, last: State | undefined, isRenamed = false): Promise<void> {
    this.#watching.abort();
    this.#readAt = Date.now();
    if (!last) this.#watched.clear();
    try {
      this.#state = await this.#stateOf(place, last, isRenamed);
    } catch (error) {
      const kept = last ?? this.#state;
      if (!kept) throw error;
      if (process.env.CUTSHEET_DEBUG) console.error(error);
      const failure = error instanceof Error ? error.message : String(error);
      this.#state = { ...kept, snapshot: { ...kept.snapshot, revision: randomUUID(), isBroken: true, failure } };
    }
    this.#awaitChange();
    this.#announce();
  }

  /** The game with its unsaved data laid over the disk. Changes to text are first merged with what is there now. */
  async #open(place: Place): Promise<{ start: Place; opened: Edited; texts: TextFile[] }> {
    const { log, known } = this.#memory;
    const bare = { ...place, overlay: undefined };
    const onDisk = await openSaved(bare);
    log.refresh();
    const { changes, done, undone } = log.value;
    const logged = [...changes, ...done, ...undone].flatMap(({ kind, home }) => (kind === 'file' ? home : []));
    const texts = readTexts(onDisk.files, logged, onDisk.game?.files.has('game.yaml') === false && !onDisk.game.base);
    const saved = savedIn(known.value, texts);
    const merged = changes.flatMap((change) => (change.kind === 'file' ? rebased([change], saved, new Set()) : change));
    log.value = { ...log.value, changes: merged };
    this.#laid = laidIn(merged);
    const overlay = onDisk.files && overlayOf(onDisk.files.folder, merged.filter(altersGame));
    if (!overlay?.size) return { start: bare, opened: onDisk, texts };
    const start = { ...place, overlay };
    return { start, opened: await openSaved(start), texts };
  }

  async #stateOf(from: Place, last: State | undefined, isRenamed: boolean): Promise<State> {
    const { start, opened, texts } = await this.#open(from);
    const description = opened.game ? await describeGame(opened.game) : NO_GAME;
    const { log, known } = this.#memory;
    log.refresh();
    known.refresh();
    const keys = isRenamed && last ? keysByPlace(last.saved, opened.game) : undefined;
    const reading = readingOf(start, opened, description.collections, { known: known.value, log: log.value }, keys);
    const { place, saved, collections, isBroken } = reading;
    known.value = reading.known;
    log.value = reading.log;
    this.#savedValues = savedIn(reading.known, texts);
    for (const { name } of texts) this.#watched.add(opened.files?.absolutePath(name) ?? name);
    for (const path of sourcesOf(opened)) this.#watched.add(path);
    const shown = last && isBroken ? last.saved : saved;
    this.#deckPaths = shown.game ? deckPathsOf(shown.game, place).join() : '';
    const problems = await placeProblems(saved, saved.problems.list);
    const facts = { revision: randomUUID(), path: place.path, texts, problems, isBroken, failure: undefined };
    if (last && isBroken) return { ...last, snapshot: { ...last.snapshot, ...facts } };
    return {
      place,
      saved,
      previews: new Previews(place, saved, (edited) => this.watch(sourcesOf(edited))),
      snapshot: { ...description, ...facts, collections, deckFiles: reading.known.decks },
    };
  }
}

/** Differs when the game must be read again. Only the name of a new template counts, not its text. */
function laidIn(changes: readonly Change[]): string {
  const laid = fileChangesIn(changes).filter(altersGame);
  return laid.map(({ home, values }) => JSON.stringify([home, isData(home) && values])).join();
}

export function sourcesOf({ files }: Edited): string[] {
  return files?.touched().map((name) => files.absolutePath(name)) ?? [];
}
