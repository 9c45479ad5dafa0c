import type { Piece } from '../../../face/face.ts';
import { copiesOf } from '../../../face/pieces.ts';
import type { Component, Game } from '../../../game/game.ts';
import type { Tiling } from '../../../impose/geometry/tiling.ts';
import type { Sheets } from '../../../impose/sheets.ts';

/** What the sheets hold of one component. */
export interface SheetContent {
  readonly component: Component;
  readonly copies: number;
  readonly standIns: number;
  /** Both sides of its sheets, in order, so that any range can be printed by itself. */
  readonly pages: readonly number[];
  readonly tiling?: Tiling;
  readonly hasLooseBacks: boolean;
}

/** In the game's order. */
export function sheetContentsOf(sheets: Sheets, game: Game): SheetContent[] {
  const found = new Map<Component, { pieces: Set<Piece>; pages: Set<number>; tiling?: Tiling; loose?: boolean }>();
  for (const { number, placements } of sheets.pages) {
    const nextKind = sheets.pages[number]?.kind;
    const hasSecondSide = nextKind === 'backs' || nextKind === 'blank';
    for (const { piece, part, isLooseBack } of placements) {
      const seen = found.get(piece.component) ?? { pieces: new Set(), pages: new Set() };
      found.set(piece.component, seen);
      seen.pieces.add(piece);
      seen.pages.add(number);
      if (hasSecondSide) seen.pages.add(number + 1);
      seen.tiling ??= part?.tiling;
      seen.loose ??= isLooseBack;
    }
  }
  const order = game.components.map(({ key }) => key);
  const inOrder = [...found].sort(([a], [b]) => order.indexOf(a.key) - order.indexOf(b.key));
  return inOrder.map(([component, { pieces, pages, tiling, loose = false }]) => ({
    component,
    copies: component.die && [...pieces][0]?.netSides ? netsOf([...pieces]) : copiesOf([...pieces]),
    standIns: copiesOf([...pieces].filter(({ row }) => row.provenance === 'stand-in')),
    pages: [...pages],
    tiling,
    hasLooseBacks: loose,
  }));
}

/** `1–4, 7`, from ascending numbers. */
export function pageRanges(pages: readonly number[]): string {
  const starts = pages.filter((page, index) => pages[index - 1] !== page - 1);
  const ends = pages.filter((page, index) => pages[index + 1] !== page + 1);
  return starts.map((start, index) => (start === ends[index] ? `${start}` : `${start}–${ends[index]}`)).join(', ');
}

function netsOf(sides: readonly Piece[]): number {
  return Math.max(...sides.map(({ copies, row }) => Math.ceil(copies / row.copies)));
}
