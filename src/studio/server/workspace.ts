import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { collectionsOf } from '../../game/collections.ts';
import { changeIn } from '../../pipeline/watch.ts';
import type { Snapshot } from '../api.ts';
import { type Edited, openSaved, type Place } from './changes.ts';
import { describeGame, NO_GAME } from './describe.ts';
import { Previews } from './previews.ts';
import { placeProblems } from './problem-places.ts';

export interface State {
  readonly place: Place;
  /** The last state of the files that could be read. */
  readonly saved: Edited;
  readonly previews: Previews;
  readonly snapshot: Snapshot;
}

/** The open game. It follows the files, and emits `change` after reading them again. */
export class Workspace extends EventEmitter<{ change: [] }> {
  #state: Promise<State>;
  readonly #watched = new Set<string>();
  #watching = new AbortController();
  #readAt = 0;
  #isClosed = false;

  constructor(place: Place) {
    super();
    this.setMaxListeners(0);
    this.#state = this.#read(place, undefined);
  }

  get state(): Promise<State> {
    return this.#state;
  }

  /** With a `path`, it turns to another game. */
  async reload(path?: string): Promise<State> {
    const earlier = this.#state;
    this.#state = earlier.then((last) =>
      path === undefined ? this.#read(last.place, last) : this.#read({ root: last.place.root, path }, undefined),
    );
    const state = await this.#state;
    this.emit('change');
    return state;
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

  async #read(place: Place, last: State | undefined): Promise<State> {
    this.#watching.abort();
    this.#readAt = Date.now();
    const opened = await openSaved(place);
    if (!last) this.#watched.clear();
    for (const path of sourcesOf(opened)) this.#watched.add(path);
    this.#awaitChange();
    const facts = {
      revision: randomUUID(),
      path: place.path,
      problems: await placeProblems(opened, opened.problems.list),
    };
    if (last && hasLostRows(last.saved, opened))
      return { ...last, snapshot: { ...last.snapshot, ...facts, isBroken: true } };
    const description = opened.game ? await describeGame(opened.game) : NO_GAME;
    return {
      place,
      saved: opened,
      previews: new Previews(place, opened, (edited) => this.watch(sourcesOf(edited))),
      snapshot: { ...description, ...facts, isBroken: !opened.game },
    };
  }
}

export function sourcesOf({ files }: Edited): string[] {
  return files?.touched().map((name) => files.absolutePath(name)) ?? [];
}

/** Whether rows are missing only because their file cannot be read just now. */
function hasLostRows({ game: before }: Edited, { game: after }: Edited): boolean {
  if (!before || !after) return !after;
  const counts = new Map(collectionsOf(before).map(({ key, rows }) => [key, rows.length]));
  return collectionsOf(after).some(({ key, rows, incomplete }) => incomplete && rows.length < (counts.get(key) ?? 0));
}
