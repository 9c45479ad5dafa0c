import type { Assets } from '../assets/assets.ts';
import type { Located, Span } from '../diagnostics/diagnostic.ts';
import { Problems } from '../diagnostics/problems.ts';
import type { Drawing } from '../drawing/drawing.ts';
import type { FaceOptions, Piece } from '../face/face.ts';
import { renderPieces } from '../face/pieces.ts';
import type { Component, Game, Row, RulebookSource } from '../game/game.ts';
import type { Book, Cover } from './book.ts';
import { compileBook, type Materials, rowsPicturedIn, startContext } from './compile/book.ts';
import { pictureOf, spriteOf } from './compile/sprites.ts';
import { type BookDesign, readDesign } from './design/design.ts';
import { drawOwnPages } from './design/templates.ts';
import { sampleOf } from './directives/components.ts';
import { withArtCredited } from './directives/rulings.ts';
import { checkCharacters } from './layout/characters.ts';

const COVER_PICTURES = 5;
const COVER_PICTURE_WIDTH = 150;

/** Reads, checks and illustrates a rulebook. Any face that it shows and `pieces` lacks is rendered for it. */
export async function resolveBook(
  game: Game,
  source: RulebookSource,
  assets: Assets,
  pieces: readonly Piece[],
  options: FaceOptions,
  problems: Problems,
): Promise<Book | undefined> {
  const rendered = new Map(pieces.map((piece) => [piece.row, piece]));
  const quietly = { ...options, onProgress: undefined };
  const lacking = lackingFaces(game, source, rendered);
  if (lacking.length > 0)
    for (const piece of await renderPieces(game, assets, lacking, quietly, problems)) rendered.set(piece.row, piece);

  const art: Located<Drawing>[] = [];
  function picture(file: string, span: Span): Drawing | undefined {
    const value = assets.picture(file, span, problems);
    if (value) art.push({ value, span });
    return value;
  }
  const isLowInk = options.ink === 'low';
  let design: BookDesign | undefined;
  const materials: Materials = {
    designOf(style) {
      design ??= readDesign(game, source, { ...style, isLowInk }, assets, problems);
      return design;
    },
    assets: { ...assets, picture },
    pieceOf: (_, row) => rendered.get(row),
  };
  const compiled = compileBook(game, source, materials, problems);
  if (!compiled || !design) return undefined;
  const cover = source.cover ? undefined : defaultCover(game, compiled, materials, problems);
  const book = { ...compiled, art, design, style: { ...compiled.style, isLowInk }, cover };
  const drawn = await drawOwnPages(game, source, book, design, assets, options, problems);
  // Finding each character's font tells whether emoji must be credited. Typesetting reports what is missing.
  checkCharacters(book, assets.fonts, new Problems());
  return { ...book, ...drawn, blocks: withArtCredited(book.blocks, assets.credits()) };
}

/** A whole kit has drawn every face, and so need not ask which ones the book shows. */
function lackingFaces(
  game: Game,
  source: RulebookSource,
  rendered: ReadonlyMap<Row, Piece>,
): Pick<Piece, 'component' | 'row' | 'copies'>[] {
  const isDrawn = ({ kind, rows }: Component): boolean =>
    kind === 'supply' || rows.every((row) => row.broken || rendered.has(row));
  if (game.components.every(isDrawn)) return [];
  const pictured = new Map([...rowsPicturedIn(game, source), ...(source.cover ? [] : coverHand(game))]);
  return [...pictured].flatMap(([row, component]) => (rendered.has(row) ? [] : [{ component, row, copies: 1 }]));
}

function defaultCover(game: Game, book: Book, materials: Materials, problems: Problems): Cover {
  const facts = [
    ...(game.players ? [game.words.range('players', game.players)] : []),
    ...(game.minutes ? [game.words.range('minutes', game.minutes)] : []),
  ];
  const context = startContext(game, book.style, materials, problems);
  const pictures = coverHand(game).flatMap(
    ([row]) => pictureOf(spriteOf(row, 'front', row.span, context), COVER_PICTURE_WIDTH)?.drawing ?? [],
  );
  return { kind: 'default', pictures, facts };
}

/** A hand from the component with the most different cards, or failing cards, pieces. */
function coverHand(game: Game): [Row, Component][] {
  const appeal = ({ kind, rows }: Component): number => Math.min(rows.length, 50) * (kind === 'cards' ? 10 : 1);
  const [best] = game.components
    .filter(({ kind }) => kind !== 'supply' && kind !== 'box' && kind !== 'dice')
    .sort((a, b) => appeal(b) - appeal(a));
  if (!best) return [];
  const rows = best.rows.filter((row) => !row.broken && row.copies > 0);
  return sampleOf(rows, COVER_PICTURES).map((row) => [row, best]);
}
