import { groupBy } from '../../diagnostics/group-by.ts';
import { counted } from '../../diagnostics/wording.ts';
import type { Piece } from '../../face/face.ts';
import { sourceNameOf } from '../../game/collections.ts';
import type { Game } from '../../game/game.ts';
import { ENGLISH } from '../../language/own-words.ts';
import type { Differences } from '../diff/compare.ts';
import {
  type Manifest,
  type ManifestEntry,
  type PieceHashes,
  pathOfEntry,
  pathOfPiece,
  pieceHashesOf,
} from './manifest.ts';
import { allWanted, componentNamed, type Wanted } from './selection.ts';

interface JobOptions {
  /** The names after `--only`, which chose the pieces. */
  readonly only?: readonly string[];
  readonly oneEach?: boolean;
  /** The manifest after `--changed-since`. */
  readonly earlier?: Manifest;
  readonly differences?: Pick<Differences, 'origins' | 'renumbered'>;
  /** Printed copies that differ only in their numbering are kept. */
  readonly skipRenumbered?: boolean;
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
  readonly reason: 'changed' | 'removed' | 'fewer' | 'renamed' | 'renumbered';
}

/** An entry of the earlier manifest, with how many of its copies no piece has yet claimed. */
interface Stock {
  readonly entry: ManifestEntry;
  spare: number;
}

/**
 * Decides what to print and what to throw away. The manifest lists the whole game, but counts as printed only what
 * this job or an earlier one put on paper, so that a later `--changed-since` never skips what was left out.
 */
export function planJob(game: Game, chosen: readonly Piece[], options: JobOptions): Job {
  const { only, oneEach, earlier, differences, skipRenumbered } = options;
  const current = chosen.map((piece) => {
    const origin = differences?.origins.get(pathOfPiece(piece));
    // It is recorded as it was printed, so that a later reprint can still renumber it.
    const isKept = skipRenumbered && origin?.printed && differences?.renumbered.has(pathOfPiece(piece));
    const look: PieceHashes = isKept ? { hash: origin.hash, detail: origin.detail } : pieceHashesOf(piece);
    return { piece, origin, look, numbering: (isKept ? origin : piece).numbering, kept: 0 };
  });
  const heirs = new Map(current.map(({ piece, origin }) => [origin && pathOfEntry(origin), piece]));
  const chosenLooks = new Map(current.map(({ piece, look }) => [pathOfEntry(entryOf(piece)), look]));
  const wholeComponents = new Set(only?.map((name) => componentNamed(name.trim(), game)?.key));
  const isInJob = (entry: ManifestEntry): boolean =>
    only === undefined ||
    chosenLooks.has(pathOfEntry(entry)) ||
    heirs.has(pathOfEntry(entry)) ||
    wholeComponents.has(entry.component);
  // A manifest that recorded no details is taken to have had the present ones.
  const details = new Map(current.map(({ look }) => [look.hash, look.detail]));
  const detailOf = (entry: ManifestEntry): PieceHashes['detail'] => {
    const own = chosenLooks.get(pathOfEntry(entry));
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

  const planned = current.map(({ piece, look, numbering, kept }) => {
    const copies = oneEach ? Math.min(1, piece.copies - kept) : piece.copies - kept;
    return {
      piece: { ...piece, copies },
      entry: Object.assign(entryOf(piece), { printed: kept + copies }, look, { numbering }),
    };
  });
  const untouched = earlier?.pieces.filter((entry) => !isInJob(entry)) ?? [];
  const whole = only === undefined ? [] : allWanted(game);
  const discards = stocks
    .filter(({ spare }) => spare > 0)
    .map(({ entry, spare }): Discard => {
      const heir = heirs.get(pathOfEntry(entry));
      const path = heir ? pathOfPiece(heir) : pathOfEntry(entry);
      const reason = reasonToDiscard(entry, chosenLooks.get(path), heir, differences?.renumbered.has(path));
      return { component: entry.component, id: entry.id, name: entry.name, copies: spare, reason };
    });
  return {
    pieces: planned.map(({ piece }) => piece).filter(({ copies }) => copies > 0),
    discards: discards.sort((a, b) => Number(a.reason === 'renumbered') - Number(b.reason === 'renumbered')),
    manifest: {
      game: sourceNameOf(game),
      version: game.version,
      translation: game.translation?.language,
      pieces: merged(whole, [...untouched, ...planned.map(({ entry }) => entry)]),
    },
  };
}

/** `4 copies of Intern (staff): changed`. */
export function describeDiscard({ component, name, copies, reason }: Discard): string {
  return `${counted(copies, 'copy', 'copies')} of ${name} (${component}): ${ENGLISH.say(`discard_${reason}`)}`;
}

function entryOf({ component, row, copies }: Wanted): ManifestEntry {
  return { component: component.key, id: row.id, name: row.name, copies, printed: 0, hash: null };
}

function sameRowAndLook(entry: ManifestEntry): string {
  return `${sameLook(entry)} ${pathOfEntry(entry)}`;
}

function sameLook({ hash, detail }: PieceHashes): string {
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

function reasonToDiscard(
  entry: ManifestEntry,
  look?: PieceHashes,
  heir?: Piece,
  isRenumbered = false,
): Discard['reason'] {
  if (!look) return 'removed';
  if (sameLook(look) === sameLook(entry)) return 'fewer';
  if (isRenumbered && entry.printed <= (heir?.copies ?? 0)) return 'renumbered';
  return heir && heir.row.name !== entry.name ? 'renamed' : 'changed';
}

/** The whole game in its order, with what is known of each piece; then the known pieces that it lacks. */
function merged(whole: readonly Wanted[], known: readonly ManifestEntry[]): ManifestEntry[] {
  const entries = new Map(whole.map(entryOf).map((entry) => [pathOfEntry(entry), entry]));
  for (const entry of known) entries.set(pathOfEntry(entry), entry);
  return [...entries.values()];
}
