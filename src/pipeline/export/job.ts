import type { Assets } from '../../assets/assets.ts';
import type { Piece } from '../../face/face.ts';
import type { Component, Game } from '../../game/game.ts';
import type { OnProgress } from '../progress.ts';
import type { AddFile, OpenFile } from '../publish.ts';
import type { ExportSettings } from './options.ts';

/** What each kind of export works from. */
export interface ExportJob {
  readonly game: Game;
  readonly assets: Assets;
  /** Each component's laid-out pieces, in the game's order. */
  readonly components: ReadonlyMap<Component, readonly Piece[]>;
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
