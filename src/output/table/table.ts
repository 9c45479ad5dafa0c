// What lies on a virtual table when a game begins. Each table's writer shows these same things in its own way.
import type { Piece } from '../../face/face.ts';
import type { Component } from '../../game/game.ts';
import type { OwnWords } from '../../language/own-words.ts';

export interface VirtualTable {
  readonly name: string;
  readonly words: OwnWords;
  /** The most who play. */
  readonly players: number;
  /** In the game's order. */
  readonly stacks: readonly Stack[];
  readonly dice: readonly Die[];
  readonly numberedDice: readonly NumberedDie[];
}

/** A piece, with what its front says in plain words. */
export interface PieceDesign extends Piece {
  readonly text: string;
  readonly tags: readonly string[];
}

/** Pieces of one component that lie on one another. It may be a single piece. */
export interface Stack {
  /** A deck is drawn from, and its cards go into hands. Pieces are moved about, and a board is played on. */
  readonly role: 'deck' | 'pieces' | 'board';
  readonly component: Component;
  readonly name: string;
  readonly designs: readonly PieceDesign[];
  readonly isFaceDown: boolean;
}

export interface Die {
  readonly component: Component;
  /** A design that several sides show comes as often. */
  readonly sides: readonly PieceDesign[];
  readonly count: number;
}

/** The dice that every table has. */
export const USUAL_SIDES = [4, 6, 8, 10, 12, 20];

/** An ordinary die, from a supply. */
export interface NumberedDie {
  readonly name: string;
  readonly sides: number;
  readonly count: number;
}

/** Each copy, from the top down. */
export function copiesIn({ designs }: Stack): PieceDesign[] {
  return designs.flatMap((design) => Array<PieceDesign>(design.copies).fill(design));
}
