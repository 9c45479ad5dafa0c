import { groupBy } from '../../diagnostics/group-by.ts';
import { counted } from '../../diagnostics/wording.ts';
import type { Piece } from '../../face/face.ts';
import type { Game } from '../../game/game.ts';
import { type Look, lookOf, type Manifest, type ManifestEntry } from './manifest.ts';
import { allWanted, componentNamed, type Wanted } from './selection.ts';

interface JobOptions {
  /** The names after `--only`, which chose the pieces. */
  readonly only?: readonly string[];
  readonly oneEach?: boolean;
  /** The manifest after `--changed-since`. */
  readonly earlier?: Manifest;
}

interface Job {
  /** What to print, each with the copies to print. Empty where nothing has changed. */
  readonly pieces: readonly Piece[];
  readonly discards: readonly Discard[];
  readonly manifest: Manifest;
}

/** Printed copies that the game no longer uses. */
export interface Discard {
  readonly component: string;
  readonly id: string;
  /** As it was when they were printed. */
  readonly name: string;
  readonly copies: number;
  readonly reason: 'changed' | 'removed' | 'fewer';
}

/** An entry of the earlier manifest, with how many of its copies no piece has yet claimed. */
interface Stock {
  readonly entry: ManifestEntry;
  spare: number;
}

export const DISCARD_REASONS: Record<Discard['reason'], string> = {
  changed: 'changed',
  removed: 'no longer in the game',
  fewer: 'fewer are needed',
};

/**
 * Decides what to print and what to throw away. The manifest lists the whole game, but counts as printed only what
 * this job or an earlier one put on paper, so that a later `--changed-since` never skips what was left out.
 */
export function planJob(game: Game, chosen: readonly Piece[], options: JobOptions): Job {
  const { only, oneEach, earlier } = options;
  const current = chosen.map((piece) => ({ piece, look: lookOf(piece), kept: 0 }));
  const chosenLooks = new Map(current.map(({ piece, look }) => [pathOf(entryOf(piece)), look]));
  const wholeComponents = new Set(only?.map((name) => componentNamed(name.trim(), game)?.key));
  const isInJob = (entry: ManifestEntry): boolean =>
    only === undefined || chosenLooks.has(pathOf(entry)) || wholeComponents.has(entry.component);
  // A manifest that recorded no details is taken to have had the present ones.
  const details = new Map(current.map(({ look }) => [look.hash, look.detail]));
  const detailOf = (entry: ManifestEntry): Look['detail'] => {
    const own = chosenLooks.get(pathOf(entry));
    return own?.hash === entry.hash ? own.detail : details.get(entry.hash);
  };
  const stocks = (earlier?.pieces ?? [])
    .filter(isInJob)
    .map((entry) => ({ entry: { detail: detailOf(entry), ...entry }, spare: entry.printed }));

  // A piece keeps its own copies first, then any that look the same: a new id alone needs no paper.
  for (const keyOf of earlier ? [sameRowAndLook, sameLook] : []) {
    const shelves = groupBy(stocks, ({ entry }) => keyOf(entry));
    for (const each of current) {
      const shelf = shelves.get(keyOf({ ...entryOf(each.piece), ...each.look })) ?? [];
      each.kept += take(shelf, each.piece.copies - each.kept);
    }
  }

  const planned = current.map(({ piece, look, kept }) => {
    const copies = oneEach ? Math.min(1, piece.copies - kept) : piece.copies - kept;
    return { piece: { ...piece, copies }, entry: Object.assign(entryOf(piece), { printed: kept + copies }, look) };
  });
  const untouched = earlier?.pieces.filter((entry) => !isInJob(entry)) ?? [];
  const whole = only === undefined ? [] : allWanted(game);
  return {
    pieces: planned.map(({ piece }) => piece).filter(({ copies }) => copies > 0),
    discards: stocks.filter(({ spare }) => spare > 0).map((stock) => discardOf(stock, chosenLooks)),
    manifest: {
      game: game.name,
      version: game.version,
      pieces: merged(whole, [...untouched, ...planned.map(({ entry }) => entry)]),
    },
  };
}

/** `4 copies of Intern (staff): changed`. */
export function describeDiscard({ component, name, copies, reason }: Discard): string {
  return `${counted(copies, 'copy', 'copies')} of ${name} (${component}): ${DISCARD_REASONS[reason]}`;
}

function entryOf({ component, row, copies }: Wanted): ManifestEntry {
  return { component: component.key, id: row.id, name: row.name, copies, printed: 0, hash: null };
}

function pathOf({ component, id }: ManifestEntry): string {
  return `${component}/${id}`;
}

function sameRowAndLook(entry: ManifestEntry): string {
  return `${sameLook(entry)} ${pathOf(entry)}`;
}

function sameLook({ hash, detail }: Look): string {
  return `${hash} ${detail}`;
}

/** Claims up to `wanted` copies, and says how many it got. */
function take(shelf: Stock[], wanted: number): number {
  let taken = 0;
  for (let stock = shelf.at(-1); stock && taken < wanted; stock = shelf.at(-1)) {
    const count = Math.min(stock.spare, wanted - taken);
    stock.spare -= count;
    taken += count;
    if (stock.spare === 0) shelf.pop();
  }
  return taken;
}

function discardOf({ entry, spare }: Stock, chosenLooks: ReadonlyMap<string, Look>): Discard {
  const look = chosenLooks.get(pathOf(entry));
  const reason = look === undefined ? 'removed' : sameLook(look) === sameLook(entry) ? 'fewer' : 'changed';
  return { component: entry.component, id: entry.id, name: entry.name, copies: spare, reason };
}

/** The whole game in its order, with what is known of each piece; then the known pieces that it lacks. */
function merged(whole: readonly Wanted[], known: readonly ManifestEntry[]): ManifestEntry[] {
  const entries = new Map(whole.map(entryOf).map((entry) => [pathOf(entry), entry]));
  for (const entry of known) entries.set(pathOf(entry), entry);
  return [...entries.values()];
}
