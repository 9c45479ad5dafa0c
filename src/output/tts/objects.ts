// Tabletop Simulator's saved object: kb.tabletopsimulator.com/custom-content/save-file-format

import type { Component, Shape } from '../../game/game.ts';
import { thousandths } from '../../units/numbers.ts';
import { POKER } from '../../units/sizes.ts';
import type { SheetGrid } from './sheets.ts';

export interface DeckSheet {
  /** From 1, and different for every sheet of a saved object. */
  readonly key: number;
  readonly grid: SheetGrid;
  readonly faceUrl: string;
  readonly backUrl: string;
  /** `backUrl` is a sheet too. */
  readonly hasUniqueBacks: boolean;
  /** In the order of the cells. */
  readonly cards: readonly { readonly name: string; readonly copies: number }[];
}

interface LoosePiece {
  readonly name: string;
  readonly copies: number;
  readonly frontUrl: string;
  readonly backUrl: string;
}

/** Something to put on the table, and the room that it takes there. */
export interface TableItem {
  readonly width: number;
  readonly depth: number;
  stateAt(x: number, z: number): object;
}

/** The table's unit in micrometres: an unscaled card is about 3.06 of them tall. */
const UNIT = POKER.height / 3.06;
/** An unscaled tile's shorter side, and an unscaled figurine's height, in the table's units. */
const TILE_SIDE = 2;
const FIGURINE_HEIGHT = 2.5;
const BAG_SIDE = 3;
const GAP = 1;
const ROW_WIDTH = 45;

const CARD_TYPES: Record<Shape, number> = { rounded: 0, rectangle: 1, hex: 3, round: 4, custom: 3 };
const TILE_TYPES: Record<Shape, number> = { rectangle: 0, hex: 1, round: 2, rounded: 3, custom: 0 };

interface Pose {
  readonly x: number;
  readonly z: number;
  readonly scale: number;
  readonly scaleY?: number;
  readonly isFaceDown?: boolean;
}

function stateOf(kind: string, name: string, { x, z, scale, scaleY = 1, isFaceDown }: Pose): object {
  const position = { posX: thousandths(x), posY: 1, posZ: thousandths(z) };
  const rotation = { rotX: 0, rotY: 180, rotZ: isFaceDown ? 180 : 0 };
  const size = { scaleX: thousandths(scale), scaleY: thousandths(scaleY), scaleZ: thousandths(scale) };
  return {
    Name: kind,
    Transform: { ...position, ...rotation, ...size },
    Nickname: name,
    ColorDiffuse: { r: 1, g: 1, b: 1 },
  };
}

function roomFor({ size }: Component): Pick<TableItem, 'width' | 'depth'> {
  return { width: size.width / UNIT, depth: size.height / UNIT };
}

/** The game has no deck of one card, so that is a card by itself. */
export function deckItem(component: Component, sheets: readonly DeckSheet[]): TableItem {
  const customDeck = (used: readonly DeckSheet[]): object =>
    Object.fromEntries(used.map((sheet) => [sheet.key, sheetState(sheet, component)]));
  const stateAt = (x: number, z: number): object => {
    const pose = { x, z, scale: component.size.height / POKER.height, isFaceDown: !component.twoSided };
    const cards = sheets.flatMap((sheet) =>
      sheet.cards.flatMap(({ name, copies }, cell) => {
        const card = {
          ...stateOf('Card', name, pose),
          CardID: sheet.key * 100 + cell,
          Hands: true,
          CustomDeck: customDeck([sheet]),
        };
        return Array.from({ length: copies }, () => card);
      }),
    );
    const [first, second] = cards;
    if (first && !second) return first;
    const contents = {
      DeckIDs: cards.map((card) => card.CardID),
      CustomDeck: customDeck(sheets),
      ContainedObjects: cards,
    };
    return { ...stateOf('DeckCustom', component.name, pose), ...contents };
  };
  return { ...roomFor(component), stateAt };
}

function sheetState({ faceUrl, backUrl, grid, hasUniqueBacks }: DeckSheet, { shape }: Component): object {
  return {
    FaceURL: faceUrl,
    BackURL: backUrl,
    NumWidth: grid.columns,
    NumHeight: grid.rows,
    BackIsHidden: true,
    UniqueBack: hasUniqueBacks,
    Type: CARD_TYPES[shape],
  };
}

/** A token, standee, board or sheet. Several copies come in a bag. */
export function looseItem(component: Component, piece: LoosePiece): TableItem {
  const single = (x: number, z: number): object => looseState(component, piece, x, z);
  if (piece.copies === 1) return { ...roomFor(component), stateAt: single };
  const stateAt = (x: number, z: number): object => ({
    ...stateOf('Bag', piece.name, { x, z, scale: 1 }),
    ContainedObjects: Array(piece.copies).fill(single(x, z)),
  });
  return { width: BAG_SIDE, depth: BAG_SIDE, stateAt };
}

function looseState({ kind, size, shape }: Component, piece: LoosePiece, x: number, z: number): object {
  const image = { ImageURL: piece.frontUrl, ImageSecondaryURL: piece.backUrl };
  if (kind === 'standees') {
    const scale = size.height / UNIT / FIGURINE_HEIGHT;
    return { ...stateOf('Figurine_Custom', piece.name, { x, z, scale, scaleY: scale }), CustomImage: image };
  }
  const scale = Math.min(size.width, size.height) / UNIT / TILE_SIDE;
  const tile = { Type: TILE_TYPES[shape], Thickness: 0.1, Stackable: kind === 'tokens', Stretch: true };
  return { ...stateOf('Custom_Tile', piece.name, { x, z, scale }), CustomImage: { ...image, CustomTile: tile } };
}

/** The text of a saved object, with its items side by side in rows. */
export function savedObject(name: string, items: readonly TableItem[]): string {
  let [left, far, rowDepth] = [0, 0, 0];
  const states = items.map(({ width, depth, stateAt }) => {
    if (left > 0 && left + width > ROW_WIDTH) [left, far, rowDepth] = [0, far - rowDepth - GAP, 0];
    const state = stateAt(left + width / 2, far - depth / 2);
    left += width + GAP;
    rowDepth = Math.max(rowDepth, depth);
    return state;
  });
  return `${JSON.stringify({ SaveName: name, GameMode: name, ObjectStates: states }, null, 1)}\n`;
}
