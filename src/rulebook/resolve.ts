import type { Assets } from '../assets/assets.ts';
import type { Located, Span } from '../diagnostics/diagnostic.ts';
import { Problems } from '../diagnostics/problems.ts';
import type { Drawing } from '../drawing/drawing.ts';
import type { FaceOptions, Piece } from '../face/face.ts';
import { renderPieces } from '../face/pieces.ts';
import type { Component, Game, Range, Row, RulebookSource } from '../game/game.ts';
import type { Book, Cover } from './book.ts';
import { compileBook, type Materials, startContext } from './compile/book.ts';
import { pictureOf, spriteOf } from './compile/sprites.ts';
import { type BookDesign, readDesign } from './design/design.ts';
import { drawOwnPages } from './design/templates.ts';
import { sampleOf } from './directives/components.ts';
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
  const lacking = new Map<Row, Component>();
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
    // A picture is read only once, so its faults must not be left behind in the first reading.
    assets: { ...assets, picture },
    pieceOf(component, row) {
      if (!rendered.has(row)) lacking.set(row, component);
      return rendered.get(row);
    },
  };

  function compile(found: Problems): Book | undefined {
    const book = compileBook(game, source, materials, found);
    if (!book) return undefined;
    const style = { ...book.style, isLowInk };
    return {
      ...book,
      art,
      design,
      style,
      cover: source.cover ? undefined : defaultCover(game, book, materials, found),
    };
  }

  // The first reading tells which faces are needed and whose art must be credited. Often it is the only one.
  const credited = assets.credits().length;
  const trial = new Problems();
  let book = compile(trial);
  // Finding each character's font tells whether emoji must be credited. Typesetting reports what is missing.
  if (book) checkCharacters(book, assets.fonts, new Problems());
  const drawn = book && design && (await drawOwnPages(game, source, book, design, assets, options, problems));
  if (lacking.size > 0) {
    const wanted = [...lacking].map(([row, component]) => ({ component, row, copies: 1 }));
    const quietly = { ...options, onProgress: undefined };
    for (const piece of await renderPieces(game, assets, wanted, quietly, problems)) rendered.set(piece.row, piece);
  }
  if (lacking.size > 0 || assets.credits().length > credited) book = compile(problems);
  else for (const diagnostic of trial.list) problems.add(diagnostic);
  return book && { ...book, ...drawn };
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
  return sampleOf(rows, COVER_PICTURES).flatMap(
    (row) => pictureOf(spriteOf(row, 'front', row.span, context), COVER_PICTURE_WIDTH)?.drawing ?? [],
  );
}

function range({ min, max }: Range, unit: string): string {
  return `${min === max ? min : `${min}–${max}`} ${unit}${max === 1 ? '' : 's'}`;
}
