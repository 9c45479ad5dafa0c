// Tabletop Simulator's saved object: kb.tabletopsimulator.com/custom-content/save-file-format

import type { Component, Shape } from '../../game/game.ts';
import { thousandths } from '../../units/numbers.ts';
import { POKER } from '../../units/sizes.ts';
import type { SheetGrid } from '../table/sheets.ts';
import { copiesIn, type Die, type NumberedDie, type PieceDesign, type Stack } from '../table/table.ts';

export interface DeckSheet {
  /** From 1, and different for every sheet of a saved object. */
  readonly key: number;
  readonly grid: SheetGrid;
  readonly faceUrl: string;
  readonly backUrl: string;
  /** `backUrl` is a sheet too, and the last cell is what others see of a card in a hand. */
  readonly hasUniqueBacks: boolean;
}

export interface CardPlace {
  readonly sheet: DeckSheet;
  readonly cell: number;
}

export interface PieceUrls {
  readonly front: string;
  readonly back: string;
}

/** Something to put on the table, and the room that it takes there. */
export interface TableItem {
  readonly width: number;
  readonly depth: number;
  stateAt(x: number, z: number): object;
}

/** The table's unit in micrometres: an unscaled card is about 3.06 of them tall. */
const UNIT = POKER.height / 3.06;
/** In the table's units, unscaled: a tile's shorter side, a square token's side and a figurine's height. */
const TILE_SIDE = 2;
const TOKEN_SIDE = 3.6;
const FIGURINE_HEIGHT = 2.5;
const BAG = { width: 3, depth: 3 };
const DIE = { width: 1, depth: 1 };
const BOOK = { width: 7, depth: 9 };
const GAP = 1;
const ROW_WIDTH = 45;

const CARD_TYPES: Partial<Record<Shape, number>> = { rounded: 0, hex: 3, round: 4 };
const SQUARE_CARD = 1;
const TILE_TYPES: Partial<Record<Shape, number>> = { hex: 1, round: 2, rounded: 3 };
const SQUARE_TILE = 0;
const CUBE = 1;
const RANDOM_ORDER = 2;
/** How the game turns a cube to show each of its sides. */
const CUBE_TURNS = [
  { x: -90, y: 0, z: 0 },
  { x: 0, y: 0, z: 0 },
  { x: 0, y: 0, z: -90 },
  { x: 0, y: 0, z: 90 },
  { x: 0, y: 0, z: -180 },
  { x: 90, y: 0, z: 0 },
];
const BB_CODE = /\[(?=(?:\/?(?:[bcisu]|sub|sup|url[^\]]*)|-|[\da-f]{2}|[\da-f]{6}|[\da-f]{8})\])/gi;

interface Pose {
  readonly x: number;
  readonly z: number;
  readonly scale?: number;
  readonly scaleY?: number;
  readonly isFaceDown?: boolean;
}

/** An empty pair of tags keeps the game from reading `[b]` or `[12]` as a code. */
function asText(text: string): string {
  return text.replace(BB_CODE, '[[i][/i]');
}

function stateOf(kind: string, name: string, { x, z, scale = 1, scaleY = 1, isFaceDown }: Pose): object {
  const position = { posX: thousandths(x), posY: 1, posZ: thousandths(z) };
  const rotation = { rotX: 0, rotY: 180, rotZ: isFaceDown ? 180 : 0 };
  const size = { scaleX: thousandths(scale), scaleY: thousandths(scaleY), scaleZ: thousandths(scale) };
  return {
    Name: kind,
    Transform: { ...position, ...rotation, ...size },
    Nickname: asText(name),
    ColorDiffuse: { r: 1, g: 1, b: 1 },
  };
}

function designState(kind: string, { row, text, tags }: PieceDesign, pose: Pose): object {
  return { ...stateOf(kind, row.name, pose), Description: asText(text), Tags: tags };
}

function roomFor({ size }: Component): Pick<TableItem, 'width' | 'depth'> {
  return { width: size.width / UNIT, depth: size.height / UNIT };
}

/** The game has no deck of one card, so that is a card by itself. */
export function deckItem(stack: Stack, placeOf: (design: PieceDesign) => CardPlace): TableItem {
  const { component, name, designs, isFaceDown } = stack;
  const customDeck = (used: readonly PieceDesign[]): object =>
    Object.fromEntries(used.map(placeOf).map(({ sheet }) => [sheet.key, sheetState(sheet, component)]));
  const stateAt = (x: number, z: number): object => {
    const pose = { x, z, scale: component.size.height / POKER.height, isFaceDown };
    const hiding = { HideWhenFaceDown: !component.twoSided };
    const cards = copiesIn(stack).map((design) => {
      const { sheet, cell } = placeOf(design);
      const card = { CardID: sheet.key * 100 + cell, Hands: true, ...hiding, CustomDeck: customDeck([design]) };
      return { ...designState('Card', design, pose), ...card };
    });
    const [first, second] = cards;
    if (first && !second) return first;
    const contents = {
      DeckIDs: cards.map((card) => card.CardID),
      CustomDeck: customDeck(designs),
      ContainedObjects: cards,
    };
    return { ...stateOf('DeckCustom', name, pose), Tags: [component.name], ...contents };
  };
  return { ...roomFor(component), stateAt };
}

function sheetState({ faceUrl, backUrl, grid, hasUniqueBacks }: DeckSheet, { shape }: Component): object {
  return {
    FaceURL: faceUrl,
    BackURL: backUrl,
    NumWidth: grid.columns,
    NumHeight: grid.rows,
    BackIsHidden: !hasUniqueBacks,
    UniqueBack: hasUniqueBacks,
    Type: CARD_TYPES[shape] ?? SQUARE_CARD,
  };
}

/** The game cuts these from their picture's transparency. */
export function isCutToken({ kind, shape }: Component): boolean {
  return shape === 'custom' && kind !== 'cards' && kind !== 'standees';
}

/** Tokens, standees, boards or sheets. Several come in a bag. */
export function looseItem(stack: Stack, urlsOf: (design: PieceDesign) => PieceUrls): TableItem {
  const { component, name, isFaceDown } = stack;
  const copies = copiesIn(stack);
  const stateAt = (x: number, z: number): object => {
    const states = copies.map((design) =>
      looseState(design, urlsOf(design), { x, z, isFaceDown: isFaceDown && design.back !== undefined }),
    );
    const [first, second] = states;
    if (first && !second) return first;
    const order = stack.designs.length > 1 && { Bag: { Order: RANDOM_ORDER } };
    return { ...stateOf('Bag', name, { x, z }), ...order, ContainedObjects: states };
  };
  return { ...(copies.length > 1 ? BAG : roomFor(component)), stateAt };
}

function looseState(design: PieceDesign, { front, back }: PieceUrls, pose: Pose): object {
  const { component } = design;
  const { kind, size, shape } = component;
  const image = { ImageURL: front, ImageSecondaryURL: back };
  const [Thickness, Stackable] = [0.1, kind === 'tokens'];
  if (kind === 'standees') {
    const scale = size.height / UNIT / FIGURINE_HEIGHT;
    return {
      ...designState('Figurine_Custom', design, { ...pose, scale, scaleY: scale, isFaceDown: false }),
      CustomImage: image,
    };
  }
  if (isCutToken(component)) {
    const scale = Math.sqrt(size.width * size.height) / UNIT / TOKEN_SIDE;
    const showing = (url: string): object => ({
      ...designState('Custom_Token', design, { ...pose, scale, isFaceDown: false }),
      CustomImage: {
        ImageURL: url,
        CustomToken: { Thickness, MergeDistancePixels: 5, Stackable: Stackable && back === front },
      },
    });
    // A token has one picture, so its back is a second state.
    return { ...showing(front), ...(back !== front && { States: { 2: showing(back) } }) };
  }
  const scale = Math.min(size.width, size.height) / UNIT / TILE_SIDE;
  return {
    ...designState('Custom_Tile', design, { ...pose, scale }),
    HideWhenFaceDown: pose.isFaceDown === true,
    CustomImage: {
      ...image,
      CustomTile: { Type: TILE_TYPES[shape] ?? SQUARE_TILE, Thickness, Stackable, Stretch: true },
    },
  };
}

function timesOver(count: number, item: TableItem): TableItem[] {
  return Array<TableItem>(count).fill(item);
}

/** A cube's tooltip names the side that is up. */
export function cubeItems({ component, sides, count }: Die, url: string): TableItem[] {
  const stateAt = (x: number, z: number): object => ({
    ...stateOf('Custom_Dice', component.name, { x, z }),
    Tags: [component.name],
    CustomImage: { ImageURL: url, CustomDice: { Type: CUBE } },
    RotationValues: sides.map(({ row }, index) => ({ Value: asText(row.name), Rotation: CUBE_TURNS[index] })),
  });
  return timesOver(count, { ...DIE, stateAt });
}

export function numberedDieItems({ name, sides, count }: NumberedDie, description = ''): TableItem[] {
  const stateAt = (x: number, z: number): object => ({
    ...stateOf(`Die_${sides}`, name, { x, z }),
    Description: asText(description),
  });
  return timesOver(count, { ...DIE, stateAt });
}

export function bookItem(title: string, url: string): TableItem {
  const book = { PDFUrl: url, PDFPassword: '', PDFPage: 0, PDFPageOffset: 0 };
  return { ...BOOK, stateAt: (x, z) => ({ ...stateOf('Custom_PDF', title, { x, z }), CustomPDF: book }) };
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
