// The widgets of a .pcio file. There is no specification: these are the fields that VirtualTabletop's importer reads,
// under the older names, which every version of it knows.
import type { Box } from '../../drawing/drawing.ts';
import type { Component } from '../../game/game.ts';
import { MM } from '../../units/length.ts';
import { seeded, shuffled } from '../../units/random.ts';
import {
  copiesIn,
  type Die,
  type NumberedDie,
  type PieceDesign,
  type Stack,
  type VirtualTable,
} from '../table/table.ts';
import { arrange, type RoomSize } from './arrange.ts';

type Widget = Readonly<Record<string, unknown>>;
export type AddressOf = (design: PieceDesign, side: 'front' | 'back') => string;

/** Something that takes room on the table. `scale` is in pixels to a micrometre. */
interface Thing {
  roomAt(scale: number): RoomSize;
  widgets(id: string, place: Box, scale: number, addressOf: AddressOf): Widget[];
}

export interface RoomLayout {
  /** Pixels to a millimetre. */
  readonly scale: number;
  widgets(addressOf: AddressOf): Widget[];
}

const TABLE = { width: 1600, height: 1000 };
const MARGIN = 12;
const GAP = 10;
/** At the most, a poker card is a little larger than the site's own. */
const SCALES = { most: 2.2 / MM, least: 0.1 / MM };
/** A holder's rim, its label above and to each side, and the button below, whose words are cramped between these two widths. */
const HOLDER = { rim: 4, label: 40, overhang: 6, button: 36, shortButton: 68, longButton: 122 };
const LONGEST_NARROW_LABEL = 8;
const SMALLEST_DIE = 50;
const COUNTER = { width: 140, height: 44, label: 28 };
const SPINNER = 80;
const LOWEST_HAND = 100;
const CREDITS_HEIGHT = 20;
const FEWEST_WITH_DISCARDS = 10;
const MOST_COUNTERS = 10;

/** Absent where the things do not fit at any scale. */
export function layOut(table: VirtualTable, credits: readonly string[]): RoomLayout | undefined {
  const things = [
    ...table.stacks.flatMap((stack) => thingsOfStack(stack, table)),
    ...table.dice.map(dice),
    ...table.numberedDice.flatMap((die) => Array<Thing>(die.count).fill(spinner(die))),
    counters(table),
  ];
  const held = table.stacks.filter(({ component }) => component.kind === 'cards');
  const bottom = TABLE.height - (credits.length > 0 ? CREDITS_HEIGHT + 4 : MARGIN);
  const handAt = (scale: number): Box => {
    const height = held.reduce(
      (most, { component }) => Math.max(most, sizeOf(component, scale).height + 12),
      LOWEST_HAND,
    );
    return { x: MARGIN, y: bottom - height, width: TABLE.width - 2 * MARGIN, height };
  };
  const found = arrange(
    (scale) =>
      things
        .map((thing) => thing.roomAt(scale))
        .map(({ width, height }) => ({ width: width + GAP, height: height + GAP })),
    (scale) => ({ x: MARGIN, y: MARGIN, width: TABLE.width - 2 * MARGIN + GAP, height: handAt(scale).y - MARGIN }),
    SCALES,
  );
  if (!found) return undefined;
  const { scale, places } = found;
  const footer = {
    id: 'credits',
    type: 'labelText',
    x: MARGIN,
    y: bottom + 4,
    width: TABLE.width - 2 * MARGIN,
    height: CREDITS_HEIGHT,
  };
  return {
    scale: scale * MM,
    widgets: (addressOf) =>
      [
        ...(credits.length > 0
          ? [{ ...footer, labelContent: credits.join(' '), textSize: 14, textAlign: 'center' }]
          : []),
        { id: 'hand', type: 'hand', ...handAt(scale), enabled: true },
        ...things.flatMap((thing, index) => thing.widgets(`w${index + 1}`, places[index] as Box, scale, addressOf)),
      ].map((widget, index) => ({ ...widget, z: index + 1 })),
  };
}

/** A card gets a white ground with round corners. Anything else keeps the shape of its picture. */
export function isCard({ kind, shape }: Component): boolean {
  return kind === 'cards' && (shape === 'rectangle' || shape === 'rounded');
}

function sizeOf({ size, die }: Component, usual: number): RoomSize {
  const scale = die ? Math.max(usual, SMALLEST_DIE / Math.max(size.width, size.height)) : usual;
  return { width: Math.max(1, Math.round(size.width * scale)), height: Math.max(1, Math.round(size.height * scale)) };
}

function thingsOfStack(stack: Stack, { players, words }: VirtualTable): Thing[] {
  const copies = copiesIn(stack);
  const [only, other] = stack.designs;
  // Each player's sheet is played on like a board. One with a second side must be a piece, which can be turned over.
  if (only && !other && (stack.role === 'board' || (stack.component.kind === 'sheet' && copies.length <= players)))
    return copies.map((design) =>
      design.back ? loose({ ...stack, designs: [{ ...design, copies: 1 }] }) : board(design),
    );
  if (!stack.isFaceDown || copies.length === 1) return [loose(stack)];
  const hasDiscards = stack.component.kind === 'cards' && copies.length >= FEWEST_WITH_DISCARDS;
  return [pile(stack, hasDiscards ? words.say('table_discards') : undefined)];
}

function board(design: PieceDesign): Thing {
  return {
    roomAt: (scale) => sizeOf(design.component, scale),
    widgets: (id, { x, y }, scale, addressOf) => [
      { id, type: 'board', x, y, ...sizeOf(design.component, scale), boardImage: addressOf(design, 'front') },
    ],
  };
}

function loose(stack: Stack): Thing {
  return {
    roomAt: (scale) => sizeOf(stack.component, scale),
    widgets: (id, { x, y }, scale, addressOf) => [
      { ...deckOf(id, stack.component, stack.designs, scale, addressOf), x, y },
      ...piecesOf(id, stack, copiesIn(stack), { x, y }),
    ],
  };
}

/** Shuffled, in a holder whose button gathers and shuffles it again. */
function pile(stack: Stack, discards: string | undefined): Thing {
  const { component, name, designs } = stack;
  const { rim, label, button, overhang, shortButton, longButton } = HOLDER;
  const sizesAt = (scale: number): { card: RoomSize; snug: RoomSize; width: number } => {
    const card = sizeOf(component, scale);
    const snug = { width: card.width + 2 * rim, height: card.height + 2 * rim };
    const isNarrow = snug.width <= shortButton && name.length <= LONGEST_NARROW_LABEL;
    return { card, snug, width: Math.max(snug.width, isNarrow ? shortButton : longButton) };
  };
  return {
    roomAt(scale) {
      const { snug, width } = sizesAt(scale);
      return { width: width + 2 * overhang + (discards ? GAP + snug.width : 0), height: label + snug.height + button };
    },
    widgets(id, place, scale, addressOf) {
      const { card, snug, width } = sizesAt(scale);
      const [x, y, parent] = [place.x + overhang, place.y + label, `${id}-pile`];
      const holder = { type: 'cardPile', x, y, ...snug };
      // The same game gives the same file, but no two piles the same order.
      const order = shuffled(copiesIn(stack), seeded(Number(id.slice(1))));
      return [
        { ...holder, id: parent, width, label: name, hasShuffleButton: true, allowedDecks: [id] },
        ...(discards
          ? [{ ...holder, id: `${id}-discards`, x: x + width + GAP, label: discards, hasShuffleButton: false }]
          : []),
        { ...deckOf(id, component, designs, scale, addressOf), x, y, parent },
        ...piecesOf(id, stack, order, { x: x + Math.round((width - card.width) / 2), y: y + rim, parent }),
      ];
    },
  };
}

/** The designs that cards, pieces or dice are made from. It does not show in play. */
function deckOf(
  id: string,
  component: Component,
  designs: readonly PieceDesign[],
  scale: number,
  addressOf: AddressOf,
): Widget {
  const { width, height } = sizeOf(component, scale);
  const templateOf = (field: string): object => ({
    includeBorder: isCard(component),
    includeRadius: isCard(component),
    objects: [
      { type: 'image', x: 0, y: 0, w: width, h: height, color: 'transparent', valueType: 'dynamic', value: field },
    ],
  });
  const typeOf = (design: PieceDesign): object => ({
    label: design.row.name,
    image: addressOf(design, 'front'),
    back: addressOf(design, 'back'),
    ...(design.text !== '' && { description: design.text }),
  });
  return {
    id,
    type: 'cardDeck',
    ...(!isCard(component) && { collectionType: component.die ? 'dice' : 'pieces' }),
    cardTypes: Object.fromEntries(designs.map((design, index) => [`type-${index + 1}`, typeOf(design)])),
    faceTemplate: templateOf('image'),
    backTemplate: templateOf('back'),
    cardWidth: width,
    cardHeight: height,
    enlarge: !component.die && Math.max(width, 1.6 * height) < TABLE.width / 3,
  };
}

/** `order` is from the top down, and later widgets lie on earlier ones. */
function piecesOf(deck: string, stack: Stack, order: readonly PieceDesign[], place: Widget): Widget[] {
  const numbers = new Map(stack.designs.map((design, index) => [design, index + 1]));
  return order.toReversed().map((design, index) => ({
    id: `${deck}-${index + 1}`,
    type: isCard(stack.component) ? 'card' : 'piece',
    deck,
    cardType: `type-${numbers.get(design)}`,
    faceup: !stack.isFaceDown,
    ...place,
  }));
}

function dice({ component, sides, count }: Die): Thing {
  const columns = Math.ceil(Math.sqrt(count));
  const pitchAt = (scale: number): number => Math.max(...Object.values(sizeOf(component, scale))) + GAP;
  return {
    roomAt: (scale) => ({
      width: columns * pitchAt(scale) - GAP,
      height: Math.ceil(count / columns) * pitchAt(scale) - GAP,
    }),
    widgets: (id, { x, y }, scale, addressOf) => [
      { ...deckOf(id, component, sides, scale, addressOf), x, y },
      ...Array.from({ length: count }, (_, index) => ({
        id: `${id}-${index + 1}`,
        type: 'dice',
        deck: id,
        diceValue: 'type-1',
        x: x + (index % columns) * pitchAt(scale),
        y: y + Math.floor(index / columns) * pitchAt(scale),
        ...sizeOf(component, scale),
      })),
    ],
  };
}

function spinner({ sides }: NumberedDie): Thing {
  const [room, options] = [{ width: SPINNER, height: SPINNER }, Array.from({ length: sides }, (_, index) => index + 1)];
  return {
    roomAt: () => room,
    widgets: (id, { x, y }) => [{ id, type: 'spinner', x, y, ...room, options, value: sides }],
  };
}

/** One for each player's score, side by side in twos. */
function counters({ players, words }: VirtualTable): Thing {
  const count = Math.min(players, MOST_COUNTERS);
  const { width, height, label } = COUNTER;
  const [columns, across, down] = [count > 3 ? 2 : 1, width + GAP, label + height];
  return {
    roomAt: () => ({ width: columns * across - GAP, height: Math.ceil(count / columns) * down }),
    widgets: (id, { x, y }) =>
      Array.from({ length: count }, (_, index) => ({
        id: `${id}-${index + 1}`,
        type: 'counter',
        label: words.say('table_player', { n: index + 1 }),
        x: x + (index % columns) * across,
        y: y + label + Math.floor(index / columns) * down,
        width,
        height,
        counterValue: 0,
      })),
  };
}
