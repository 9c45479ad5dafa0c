// What an expansion's kit holds: the pieces that someone who owns the base still lacks.
import { loadAssets } from '../assets/load.ts';
import { Problems } from '../diagnostics/problems.ts';
import type { FaceOptions, Piece } from '../face/face.ts';
import { renderPieces } from '../face/pieces.ts';
import type { Game } from '../game/game.ts';
import { pathOfPiece, pieceHashesOf } from './print/manifest.ts';
import { allWanted } from './print/selection.ts';

/**
 * The pieces that are new or look different, and the extra copies of those that look the same. The base's are drawn
 * as the base alone has them, since a replaced value, icon or template may change any of them.
 */
export async function beyondBase(
  base: Game,
  pieces: readonly Piece[],
  options: FaceOptions,
  problems: Problems,
): Promise<Piece[]> {
  const paths = new Set(pieces.map(pathOfPiece));
  // A face that only the base alone cannot draw has changed, and is no fault of this kit.
  const unheard = new Problems();
  const assets = await loadAssets(base, unheard, { cache: options.cache });
  const wanted = allWanted(base).filter((each) => paths.has(pathOfPiece(each)));
  const keyOf = (piece: Piece): string => `${pathOfPiece(piece)} ${Object.values(pieceHashesOf(piece))}`;
  const drawn = await renderPieces(base, assets, wanted, { ...options, draft: undefined }, unheard);
  const owned = new Map(drawn.map((piece) => [keyOf(piece), piece.copies]));
  const lacking = pieces
    .map((piece) => ({ ...piece, copies: piece.copies - (owned.get(keyOf(piece)) ?? 0) }))
    .filter(({ copies }) => copies > 0);
  if (pieces.length > 0 && lacking.length === 0) {
    problems.note('base-unchanged', undefined, `these pieces are all as they are in \`${base.name}\``, {
      hint: 'to print them all the same, add `--with-base`',
    });
  }
  return lacking;
}
