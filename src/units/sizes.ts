import { parseDimensions, type Size } from './length.ts';

function sizes(entries: Record<string, [number, number]>): ReadonlyMap<string, Size> {
  return new Map(Object.entries(entries).map(([name, [width, height]]) => [name, { width, height }]));
}

export const POKER: Size = { width: 63_500, height: 88_900 };

export const PIECE_SIZES = sizes({
  poker: [POKER.width, POKER.height],
  bridge: [57_150, 88_900],
  mini: [44_450, 63_500],
  tarot: [69_850, 120_650],
  square: [63_500, 63_500],
  jumbo: [88_900, 139_700],
  euro: [59_000, 92_000],
  'mini-us': [41_000, 63_000],
  'mini-euro': [44_000, 68_000],
});

export const PAPER_SIZES = sizes({
  a4: [210_000, 297_000],
  letter: [215_900, 279_400],
  a3: [297_000, 420_000],
  legal: [215_900, 355_600],
  a5: [148_000, 210_000],
  a6: [105_000, 148_000],
  'half-letter': [139_700, 215_900],
  tabloid: [279_400, 431_800],
});

/** One of the `named` sizes in any case, or dimensions such as `63x88mm`. */
export function parseSize(text: string, named: ReadonlyMap<string, Size>): Size | undefined {
  return named.get(text.trim().toLowerCase()) ?? parseDimensions(text);
}
