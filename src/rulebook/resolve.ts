import type { Assets } from '../assets/assets.ts';
import { Problems } from '../diagnostics/problems.ts';
import type { Drawing } from '../drawing/drawing.ts';
import type { FaceOptions, Piece } from '../face/face.ts';
import { renderLooseFace, renderPieces } from '../face/pieces.ts';
import type { Component, Game, Range, Row, RulebookSource } from '../game/game.ts';
import type { Book, Cover } from './book.ts';
import { compileBook, type Materials, startContext } from './compile/book.ts';
import { pictureOf, spriteOf } from './compile/sprites.ts';
import { spread } from './directives/components.ts';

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
  const lacking = new Map<Row, Component>();
  const materials: Materials = {
    assets,
    pieceOf(component, row) {
      if (!rendered.has(row)) lacking.set(row, component);
      return rendered.get(row);
    },
  };

  function compile(found: Problems): Book | undefined {
    const book = compileBook(game, source, materials, found);
    if (!book) return undefined;
    const style = { ...book.style, isLowInk: options.ink === 'low' };
    return { ...book, style, cover: source.cover ? undefined : defaultCover(game, book, materials, found) };
  }

  // The first reading tells which faces are needed, and is the only one if all are at hand.
  const trial = new Problems();
  let book = compile(trial);
  if (lacking.size === 0) for (const diagnostic of trial.list) problems.add(diagnostic);
  else {
    const wanted = [...lacking].map(([row, component]) => ({ component, row, copies: 1 }));
    const quietly = { ...options, onProgress: undefined };
    for (const piece of await renderPieces(game, assets, wanted, quietly, problems)) rendered.set(piece.row, piece);
    book = compile(problems);
  }
  if (book && source.cover) {
    const texts = { title: book.title, subtitle: book.subtitle ?? '' };
    const face = await renderLooseFace(
      game,
      assets,
      { source: source.cover, size: book.style.page, texts },
      options,
      problems,
    );
    book = { ...book, cover: face && { kind: 'drawn', drawing: face.drawing } };
  }
  return book;
}

function defaultCover(game: Game, book: Book, materials: Materials, problems: Problems): Cover {
  const facts = [
    ...(game.players ? [range(game.players, 'player')] : []),
    ...(game.minutes ? [range(game.minutes, 'minute')] : []),
  ];
  return { kind: 'default', pictures: coverPictures(game, book, materials, problems), facts };
}

/** A hand from the component with the most different cards, or failing cards, pieces. */
function coverPictures(game: Game, book: Book, materials: Materials, problems: Problems): Drawing[] {
  const appeal = ({ kind, rows }: Component): number => Math.min(rows.length, 50) * (kind === 'cards' ? 10 : 1);
  const [best] = game.components
    .filter(({ kind }) => kind !== 'supply' && kind !== 'box')
    .sort((a, b) => appeal(b) - appeal(a));
  const rows = best?.rows.filter((row) => !row.broken && row.copies > 0) ?? [];
  const context = startContext(game, book.style, materials, problems);
  return spread(rows, COVER_PICTURES).flatMap(
    (row) => pictureOf(spriteOf(row, 'front', row.span, context), COVER_PICTURE_WIDTH)?.drawing ?? [],
  );
}

function range({ min, max }: Range, unit: string): string {
  return `${min === max ? min : `${min}–${max}`} ${unit}${max === 1 ? '' : 's'}`;
}
