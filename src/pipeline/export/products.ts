// What each print service sells. docs/print-services.md lists the same, and says how sure each line is.
import { INCH, type Micrometres, parseDimensions, type Size } from '../../units/length.ts';

export const SERVICE_DPI = 300;

export interface Product {
  readonly name: string;
  readonly family: 'cards' | 'punched' | 'boards';
  readonly shape: 'rectangle' | 'round' | 'hex';
  /** The way up that the service takes it. */
  readonly trim: Size;
  /** What the trim lies in the middle of, in pixels. */
  readonly canvas: { readonly width: number; readonly height: number };
}

/** A canvas is given only where it is not the trim with the service's usual bleed. */
type Line = readonly [name: string, trim: string, more?: { shape?: Product['shape']; canvas?: [number, number] }];

const [ROUND, HEX] = [{ shape: 'round' }, { shape: 'hex' }] as const;

function products(
  family: Product['family'],
  bleed: Micrometres,
  lines: readonly Line[],
  round = Math.round,
): Product[] {
  const pixels = (length: Micrometres): number => round(((length + 2 * bleed) * SERVICE_DPI) / INCH);
  return lines.flatMap(([name, typed, more]) => {
    const trim = parseDimensions(typed);
    if (!trim) return [];
    const [width, height] = more?.canvas ?? [pixels(trim.width), pixels(trim.height)];
    return { name, family, shape: more?.shape ?? 'rectangle', trim, canvas: { width, height } };
  });
}

export const GAME_CRAFTER_BLEED = INCH / 8;
export const GAME_CRAFTER: readonly Product[] = [
  ...products('cards', GAME_CRAFTER_BLEED, [
    ['Poker Deck', '2.5x3.5in'],
    ['Euro Poker Deck', '63x88mm', { canvas: [825, 1125] }],
    ['Bridge Deck', '2.25x3.5in'],
    ['US Game Deck', '56x87mm', { canvas: [750, 1125] }],
    ['Mint Tin Deck', '52x87mm', { canvas: [750, 1125] }],
    ['Business Deck', '2x3.5in'],
    ['Domino Deck', '1.75x3.5in'],
    ['Divider Deck', '3x3.5in'],
    ['Mini Deck', '1.75x2.5in'],
    ['Micro Deck', '1.25x1.75in'],
    ['Tarot Deck', '2.75x4.75in'],
    ['Jumbo Deck', '3.5x5.5in'],
    ['Small Square Deck', '2.5x2.5in'],
    ['Euro Square Deck', '70x70mm', { canvas: [900, 900] }],
    ['Square Deck', '3.5x3.5in'],
    ['Circle Deck', '3.5x3.5in', ROUND],
    ['Hex Deck', '3.75x3.25in', HEX],
  ]),
  ...products('punched', GAME_CRAFTER_BLEED, [
    ['Small Square Chit', '0.5x0.5in'],
    ['Medium Square Chit', '0.75x0.75in'],
    ['Large Square Chit', '1x1in'],
    ['Domino Chit', '1x2in'],
    ['Small Circle Chit', '0.5x0.5in', ROUND],
    ['Medium Circle Chit', '0.75x0.75in', ROUND],
    ['Large Circle Chit', '1x1in', ROUND],
    ['Mini Circle Tile', '1.25x1.25in', ROUND],
    ['Mini Square Tile', '1.25x1.25in'],
    ['Small Square Tile', '2x2in'],
    ['Medium Square Tile', '2.5x2.5in'],
    ['Large Square Tile', '3.5x3.5in'],
    ['Domino Tile', '2x4in'],
    ['Hex Shard', '0.75x0.66in', { ...HEX, canvas: [300, 300] }],
    ['Mini Hex Tile', '1.25x1.08in', { ...HEX, canvas: [450, 450] }],
    ['Small Hex Tile', '2x1.75in', HEX],
    ['Medium Hex Tile', '2.5x2.2in', { ...HEX, canvas: [825, 750] }],
    ['Large Hex Tile', '3.75x3.25in', HEX],
  ]),
  ...products('boards', GAME_CRAFTER_BLEED, [
    ['Small Square Board', '4x4in'],
    ['Quarter Board', '5x5in'],
    ['Square Board', '8x8in'],
    ['Large Square Board', '10x10in'],
    ['Sliver Board', '2x8in'],
    ['Strip Board', '2x10in'],
    ['Domino Board', '4x8in'],
    ['Skinny Board', '4x10in'],
    ['Half Board', '5x10in'],
    ['Accordion Board', '8x16in'],
    ['Bi-Fold Board', '9x18in'],
    ['Medium Six-Fold Board', '16x16in'],
    ['Quad-Fold Board', '18x18in'],
    ['Large Quad-Fold Board', '20x20in'],
    ['Six-Fold Board', '27x18in'],
    ['Postcard Mat', '6x4in'],
    ['Big Mat', '10x16in'],
    ['Quad-Fold Mat', '11x17in'],
    ['Hex Mat', '5.25x4.5in', HEX],
    ['Large Hex Mat', '9.5x8.25in', HEX],
  ]),
];

export const PLAYING_CARDS_BLEED = (36 * INCH) / SERVICE_DPI;
export const PLAYING_CARDS: readonly Product[] = products('cards', PLAYING_CARDS_BLEED, [
  ['Poker', '2.5x3.5in'],
  ['Standard', '63x88mm', { canvas: [816, 1110] }],
  ['Bridge', '2.25x3.5in'],
  ['Business', '2x3.5in'],
  ['Domino', '1.75x3.5in'],
  ['Mini', '1.75x2.5in'],
  ['Micro', '1.25x1.75in'],
  ['Tarot', '2.75x4.75in'],
  ['Jumbo', '3.5x5.5in'],
  ['Small Square', '2.5x2.5in'],
  ['Square', '3.5x3.5in'],
]);

export const DRIVE_THRU_BLEED = INCH / 8;
/** Its pages need be no whole number of pixels. */
export const DRIVE_THRU: readonly Product[] = products(
  'cards',
  DRIVE_THRU_BLEED,
  [
    ['US Poker', '2.5x3.5in'],
    ['Euro Poker', '63x88mm'],
    ['Bridge', '2.25x3.5in'],
    ['Mini', '1.625x2.5in'],
    ['Tarot', '2.75x4.75in'],
  ],
  (pixels) => pixels,
);
