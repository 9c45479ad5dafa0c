// All that differs between an earlier edition and a game as it is now drawn.
import type { Assets } from '../../assets/assets.ts';
import { Problems } from '../../diagnostics/problems.ts';
import type { FaceOptions, Numbering, Piece } from '../../face/face.ts';
import { renderPieces } from '../../face/pieces.ts';
import type { Game } from '../../game/game.ts';
import { gameJson } from '../../game/json.ts';
import { type Manifest, type ManifestEntry, pathOfEntry, pathOfPiece, pieceHashesOf } from '../print/manifest.ts';
import type { PlacedChange } from './change.ts';
import { compareData, gameDataOf } from './compare-data.ts';
import type { Edition } from './edition.ts';
import { type BookRecord, type BookRecords, compareBook } from './sections.ts';

export interface DrawnGame {
  readonly game: Game;
  readonly assets: Assets;
  readonly pieces: readonly Piece[];
  readonly faceOptions: FaceOptions;
  /** Absent where they were not set. */
  readonly books?: BookRecords;
}

export interface Differences {
  readonly changes: readonly PlacedChange[];
  /** Each piece's earlier entry, by its present `COMPONENT/ID`. */
  readonly origins: ReadonlyMap<string, ManifestEntry>;
  /** The pieces that look different, other than in their numbering. */
  readonly altered: ReadonlySet<string>;
  /** Those that would look the same with their old `@number` and `@total`. */
  readonly renumbered: ReadonlySet<string>;
  readonly staleBooks: ReadonlySet<string>;
  /** An old text, with its icons under their present names. */
  withNewIcons(text: string): string;
}

export async function compareWith(earlier: Edition, now: DrawnGame): Promise<Differences> {
  const present = gameDataOf(gameJson(now.game));
  const data = earlier.data && present && compareData(earlier.data, present);
  const entries = earlier.manifest ? withNumbering(earlier.manifest) : [];
  const origins = new Map(
    entries.map((entry) => [data?.successors.get(pathOfEntry(entry)) ?? pathOfEntry(entry), entry]),
  );
  const originOf = (piece: Piece): ManifestEntry | undefined => origins.get(pathOfPiece(piece));
  const looksAsItDid = (piece: Piece): boolean => {
    const [old, { hash, detail }] = [originOf(piece), pieceHashesOf(piece)];
    return old?.hash === hash && (old.detail === undefined || old.detail === detail);
  };
  const different = now.pieces.filter((piece) => originOf(piece)?.hash && !looksAsItDid(piece));

  // Drawing a piece with its old numbers tells, whichever release wrote the manifest.
  const trials = different.flatMap((piece) => {
    const numbering = originOf(piece)?.numbering;
    return numbering && piece.numbering && numbering !== piece.numbering ? [{ ...piece, numbering }] : [];
  });
  const quietly = { ...now.faceOptions, onProgress: undefined, draft: undefined };
  const redone = trials.length > 0 ? await renderPieces(now.game, now.assets, trials, quietly, new Problems()) : [];
  const renumbered = new Set(redone.filter(looksAsItDid).map(pathOfPiece));
  const altered = new Set(different.map(pathOfPiece).filter((path) => !renumbered.has(path)));

  const isSameVersion = earlier.manifest?.version === now.game.version;
  const seesPictures = altered.size > 0 || (isSameVersion && renumbered.size === 0);
  const [olds, news] = [earlier.books, now.books].map((books) => new Map(Object.entries(books ?? {})));
  const keys = earlier.books && now.books ? [...new Set([...(news?.keys() ?? []), ...(olds?.keys() ?? [])])] : [];
  const withNewIcons = (text: string): string => data?.withNewIcons(text) ?? text;
  const updated = (book?: BookRecord): BookRecord | undefined =>
    book && {
      ...book,
      sections: book.sections.map((each) => ({ ...each, text: withNewIcons(each.text) })),
    };
  const ofBooks = keys.map(
    (key) => [key, compareBook(key, updated(olds?.get(key)), news?.get(key), seesPictures)] as const,
  );
  return {
    changes: [...(data?.changes ?? []), ...ofBooks.flatMap(([, changes]) => changes)],
    ...{ origins, altered, renumbered, withNewIcons },
    staleBooks: new Set(ofBooks.flatMap(([key, changes]) => (changes.length > 0 && news?.has(key) ? key : []))),
  };
}

/** cutsheet 0.1 recorded no numbers, but listed each component's pieces in their order. */
function withNumbering({ pieces }: Manifest): ManifestEntry[] {
  const totals = new Map<string, number>();
  const numbers = pieces.map(({ component }) => totals.set(component, (totals.get(component) ?? 0) + 1).get(component));
  return pieces.map((entry, index) => ({
    ...entry,
    numbering: entry.numbering ?? (`${numbers[index]}/${totals.get(entry.component)}` as Numbering),
  }));
}
