import { existsSync, lstatSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Problems } from '../diagnostics/problems.ts';
import { counted } from '../diagnostics/wording.ts';
import type { Game } from '../game/game.ts';
import { foldedName } from '../source/disk.ts';
import { ifPossible, onFile } from '../source/system-errors.ts';
import {
  entryAt,
  hashOfFile,
  type Output,
  obstacleTo,
  RECORD,
  readRecord,
  recordText,
  type Writer,
} from './ownership.ts';
import type { Swap } from './swap.ts';
import { hashIfOurForm, isUnlistedOutput, listedOutputs } from './unrecorded.ts';

export interface ForceOption {
  /** Replaces files that cutsheet did not write, or that have been changed since. */
  readonly force?: boolean;
}

/** Where a run writes, and on what terms. */
export interface Destination extends ForceOption {
  readonly folder: string;
  /** Its source files are never replaced or removed. */
  readonly game?: Game;
  /** Absent for files that are the user's from the start, such as a new deck. No record is kept of those. */
  readonly writer?: Writer;
  /** Files of this writer's last run that are still good, though this run does not write them. */
  readonly keeps?: readonly string[];
}

interface Refusal {
  readonly message: string;
  readonly hint: string;
}

export interface Plan extends Swap {
  /** Every name that the folder's record gives up, whether or not its file is still there. */
  readonly dropped: readonly string[];
  /** For once the swap is made. */
  readonly warnings: readonly (Refusal & { readonly code: 'output-stale' | 'output-shared' })[];
}

const MOST_NAMED = 20;
const ELSEWHERE = 'choose another folder with `--out`';
/** Any export may hold it, so it does not show that two are of the same thing. */
const CREDITS = 'credits.txt';

/** What stands in a destination's folder at one moment, and what may be done to it. Its methods throw `FileError`. */
export class Survey {
  readonly #destination: Destination;
  readonly #outputs: readonly Output[];
  /** By folded name, since on most disks a name's letter case does not tell two files apart. */
  readonly #ownHashes = new Map<string, Set<string>>();
  readonly #sources: ReadonlySet<string | undefined>;

  constructor(destination: Destination) {
    const { folder, game, writer } = destination;
    this.#destination = destination;
    const recorded = writer && readRecord(folder);
    this.#outputs = recorded ? [...recorded, ...listedOutputs(folder, recorded)] : [];
    for (const [name, hash] of this.#outputs.flatMap(({ files }) => Object.entries(files))) {
      this.#ownHashes.set(foldedName(name), (this.#ownHashes.get(foldedName(name)) ?? new Set<string>()).add(hash));
    }
    const sources = game?.files.touched().map((name) => identityOf(game.files.absolutePath(name)));
    this.#sources = new Set(sources?.filter((identity) => identity !== undefined));
  }

  /** Whether this command has written here before, for any game. */
  get holdsEarlierRun(): boolean {
    return this.#outputs.some(({ command }) => command === this.#destination.writer?.command);
  }

  /** Whether this writer's last run here wrote a file of this name. */
  owns(name: string): boolean {
    return this.#outputs.some((output) => this.#isOwn(output) && name in output.files);
  }

  /** Whether a path leads to the file of this name here. */
  holds(name: string, path: string): boolean {
    return existsSync(path) && identityOf(path) === identityOf(this.#pathOf(name));
  }

  /** Those of `keeps` that are still there. */
  get kept(): string[] {
    const own = this.#outputs.filter((output) => this.#isOwn(output));
    const { keeps = [] } = this.#destination;
    return keeps.filter((name) => own.some(({ files }) => name in files) && entryAt(this.#pathOf(name)));
  }

  /** Reports what is sure to stand in the way of these files, whatever they turn out to hold. */
  allows(names: readonly string[], problems: Problems): boolean {
    const refusals = names.map((name) => {
      // A recorded file may be huge, and `plan` must read it anyway.
      if (this.#ownHashes.has(foldedName(name))) return this.#obstacleAt(name);
      // A file in our own form may hold just what will be written, and then it is in nobody's way.
      return this.#refusalOf(name, () => hashIfOurForm(this.#pathOf(name)) !== undefined);
    });
    return reportRefusals(refusals, problems);
  }

  /** How to put these files, given with their hashes, in the place of the last run's. */
  plan(files: ReadonlyMap<string, string>, problems: Problems): Plan | undefined {
    const present = new Map<string, string>();
    const refusals = [...files].map(([name, wanted]) =>
      this.#refusalOf(name, (hash) => {
        present.set(name, hash);
        return hash === wanted;
      }),
    );
    const { writer } = this.#destination;
    if (writer && entryAt(this.#pathOf(RECORD))?.isDirectory()) refusals.push(this.#refusalOf(RECORD, () => false));
    if (!reportRefusals(refusals, problems)) return undefined;
    // A file that is already right is left alone, so it does not matter if a viewer holds it.
    const incoming = [...files.keys()].filter((name) => present.get(name) !== files.get(name));
    if (!writer) return { incoming, stale: [], dropped: [], warnings: [] };

    // Another game's output of this kind goes too if part of it is replaced, since the rest would mislead.
    const isSuperseded = (output: Output): boolean =>
      this.#isOwn(output) ||
      (output.command === writer.command &&
        Object.keys(output.files).some((name) => name !== CREDITS && files.has(name)));
    const superseded = this.#outputs.filter(isSuperseded);
    const others = this.#outputs.filter((output) => !superseded.includes(output));
    const kept = this.kept;
    const staying = new Set([...files.keys(), ...kept, ...others.flatMap((other) => Object.keys(other.files))]);
    const dropped = [...new Set(superseded.flatMap((old) => Object.keys(old.files)))].filter(
      (name) => !staying.has(name),
    );
    const { stale, changed } = this.#sortOut(dropped, [...staying]);
    const current = { ...writer, files: Object.fromEntries(files) };
    const during = [...this.#outputs, { ...writer, files: Object.fromEntries(present) }, current];
    const replaced = new Set(incoming);
    const after = [
      ...others.map((other) => narrowed(other, (name) => !replaced.has(name))),
      ...superseded.filter((old) => this.#isOwn(old)).map((old) => narrowed(old, (name) => kept.includes(name))),
      current,
    ];
    return {
      incoming,
      stale,
      dropped,
      record: { during: recordText(during), after: recordText(after) },
      warnings: [
        ...changed.map((name) => this.#staleWarning(name)),
        ...others.flatMap((other) => this.#sharingWarnings(other, replaced)),
      ],
    };
  }

  #isOwn({ command, game }: Output): boolean {
    const { writer } = this.#destination;
    return command === writer?.command && (game === undefined || game === writer.game);
  }

  get #wayOut(): string {
    return this.#destination.writer ? `move it away, or ${ELSEWHERE}` : 'move it away, or choose another name';
  }

  /** What is in the way whatever it holds, and even of `--force`. */
  #obstacleAt(name: string): Refusal | undefined {
    const { folder } = this.#destination;
    const [path, hint] = [this.#pathOf(name), this.#wayOut];
    const obstacle = obstacleTo(folder, name);
    if (obstacle) {
      const what = entryAt(obstacle)?.isSymbolicLink() ? 'a link to somewhere else' : 'a file, not a folder';
      return { message: `\`${obstacle}\` is ${what}`, hint };
    }
    const entry = entryAt(path);
    if (!entry) return undefined;
    if (this.#sources.has(identityOf(path))) {
      return { message: `\`${path}\` is one of the game’s own files, and would be replaced`, hint: ELSEWHERE };
    }
    if (entry.isDirectory()) return { message: `\`${path}\` is a folder, not a file`, hint };
    if (!entry.isFile() && !entry.isSymbolicLink()) return { message: `\`${path}\` is not an ordinary file`, hint };
    return undefined;
  }

  #refusalOf(name: string, isAsWanted: (hash: string) => boolean): Refusal | undefined {
    const { force, writer } = this.#destination;
    const [path, obstacle] = [this.#pathOf(name), this.#obstacleAt(name)];
    const entry = obstacle ? undefined : entryAt(path);
    if (!entry) return obstacle;
    const hash = entry.isFile() ? hashOfFile(path) : undefined;
    const own = this.#ownHashes.get(foldedName(name));
    if ((hash && (isAsWanted(hash) || own?.has(hash))) || force) return undefined;
    if (!writer) return { message: `\`${path}\` already exists`, hint: this.#wayOut };
    if (!own && isUnlistedOutput(path)) return undefined;
    const what = !hash
      ? 'is a link'
      : own
        ? 'has been changed since cutsheet wrote it'
        : 'is not known to be cutsheet’s';
    const isSheet = /^export (?:csv|xlsx)$/.test(writer.command);
    return {
      message: `\`${path}\` ${what}, and would be replaced`,
      hint: `${isSheet && own ? 'bring its edits in with `cutsheet import`, ' : ''}move it away, ${ELSEWHERE}, or add \`--force\` to replace it`,
    };
  }

  /** Parts the files that are out of date into those that are ours to remove, and those that the user has changed. */
  #sortOut(names: readonly string[], staying: readonly string[]): { stale: string[]; changed: string[] } {
    const [stale, changed]: [string[], string[]] = [[], []];
    const spellings = new Map(staying.map((name) => [foldedName(name), name]));
    for (const name of names) {
      const path = this.#pathOf(name);
      const entry = obstacleTo(this.#destination.folder, name) ? undefined : entryAt(path);
      if (!entry) continue;
      const [identity, twin] = [identityOf(path), spellings.get(foldedName(name))];
      if (this.#sources.has(identity) || (twin && identityOf(this.#pathOf(twin)) === identity)) continue;
      const isUnchanged = entry.isFile() && this.#ownHashes.get(foldedName(name))?.has(hashOfFile(path));
      (isUnchanged ? stale : changed).push(name);
    }
    return { stale, changed };
  }

  #staleWarning(name: string): Plan['warnings'][number] {
    const message = `\`${this.#pathOf(name)}\` is out of date, but is kept because it has been changed`;
    return { code: 'output-stale', message, hint: 'delete it once you have no more need of it' };
  }

  #sharingWarnings({ command, files }: Output, replaced: ReadonlySet<string>): Plan['warnings'] {
    return Object.keys(files)
      .filter((name) => replaced.has(name) && entryAt(this.#pathOf(name)))
      .map((name) => ({
        code: 'output-shared',
        message: `\`${this.#pathOf(name)}\` has replaced the one that \`${command}\` wrote`,
        hint: 'to keep both, give each a folder of its own with `--out`',
      }));
  }

  #pathOf(name: string): string {
    return join(this.#destination.folder, name);
  }
}

/** True if there are none. */
function reportRefusals(found: readonly (Refusal | undefined)[], problems: Problems): boolean {
  const refusals = found.filter((refusal) => refusal !== undefined);
  const more = refusals.length - MOST_NAMED;
  for (const [index, { message, hint }] of refusals.slice(0, MOST_NAMED).entries()) {
    const rest =
      more > 0 && index === MOST_NAMED - 1 ? [`${counted(more, 'more is', 'more are')} in the way`] : undefined;
    problems.error('output-occupied', undefined, message, { notes: rest, hint });
  }
  return refusals.length === 0;
}

function narrowed(output: Output, isWanted: (name: string) => boolean): Output {
  return { ...output, files: Object.fromEntries(Object.entries(output.files).filter(([name]) => isWanted(name))) };
}

/** The same for two spellings of one file, through links or on a disk that ignores case. */
function identityOf(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const { dev, ino } = onFile(path, () => statSync(path, { bigint: true }));
  return `${dev}:${ino}`;
}

/**
 * The folder to write to: the one typed, which is trusted, else `out/<game>/...below`. A game's folder may hold an
 * `out` of its author's making, so there a link that could lead anywhere is refused.
 */
export function outputFolder(
  typed: string | undefined,
  game: Game,
  below: readonly string[],
  problems: Problems,
): string | undefined {
  if (typed !== undefined) return typed;
  const parts = ['out', game.slug, ...(game.translation ? [game.translation.language] : []), ...below];
  return resolve('.').startsWith(game.files.folder) ? unlinkedFolder('.', parts, problems) : join(...parts);
}

/** A folder below `base`, unless the way to it goes through a link. */
export function unlinkedFolder(base: string, parts: readonly string[], problems: Problems): string | undefined {
  const folder = join(base, ...parts);
  const link = parts
    .map((_, index) => join(base, ...parts.slice(0, index + 1)))
    .find((path) => ifPossible(() => lstatSync(path).isSymbolicLink()));
  if (link === undefined) return folder;
  return problems.error('output-occupied', undefined, `\`${link}\` is a link to somewhere else`, {
    hint: `if it is your own link, write through it with \`--out ${folder}\``,
  });
}
