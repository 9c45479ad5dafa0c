import type { Assets } from '../../assets/assets.ts';
import type { Piece } from '../../face/face.ts';
import type { Component, Game } from '../../game/game.ts';
import type { Book } from '../../rulebook/book.ts';
import type { Wanted } from '../print/selection.ts';
import type { OnProgress } from '../progress.ts';
import type { AddFile, OpenFile } from '../publish.ts';
import type { ExportSettings } from './options.ts';

/** What each kind of export works from. */
export interface ExportJob {
  readonly game: Game;
  /** The game's, or the custom deck's. */
  readonly title: { readonly name: string; readonly slug: string };
  readonly isCustomDeck: boolean;
  readonly assets: Assets;
  /** Each component's laid-out pieces, in the game's order. */
  readonly components: ReadonlyMap<Component, readonly Piece[]>;
  /** What players bring themselves. A partial export has none. */
  readonly supplies: readonly Wanted[];
  /** Reads the books that go with the pieces, each by its key. A partial export has none, and a faulty one is absent. */
  books(): Promise<Map<string, Book | undefined>>;
  /** Lays out pieces that were not asked for. */
  draw(wanted: readonly Wanted[]): Promise<Piece[]>;
  readonly settings: ExportSettings;
  readonly folder: string;
  /** Asked before any drawing. It reports what stands in the way of these files. */
  mayWrite(names: readonly string[]): boolean;
  readonly add: AddFile;
  readonly open: OpenFile;
  readonly onProgress?: OnProgress;
}

/** The one back that all these pieces have, if they do. */
export function sharedBack(pieces: readonly Piece[]): Piece['back'] {
  const back = pieces[0]?.back;
  return pieces.every((piece) => piece.back?.drawing.key === back?.drawing.key) ? back : undefined;
}
