import { contrastOf, mixColors, parseColor, WHITE } from '../../drawing/color.ts';
import type { Color } from '../../drawing/drawing.ts';
import { formatValue } from '../../formula/format.ts';
import { isRecord } from '../../formula/value.ts';
import type { Row } from '../../game/game.ts';
import { partOf } from '../template/datum.ts';
import { type ColumnPlan, textIn } from './plan.ts';

const PALETTE = ['#1f5f7a', '#9a3b34', '#3c6b3f', '#5c4a8f', '#8f5a14', '#1d6a66', '#8a3563', '#46505e'];
const DARK = '#1d2026';
const SUITS = new Map([
  ['♥', '#b3261e'],
  ['♦', '#b3261e'],
  ['♠', '#30353f'],
  ['♣', '#30353f'],
]);

/** From a colour column, from one called `color` that holds names, from a row that this one refers to, or from a suit. */
export function ownColorOf(row: Row, { roles, sortingColumn }: ColumnPlan): Color | undefined {
  const colorColumn = [...roles.keys()].find((key) => roles.get(key) === 'color');
  const related = [...roles.keys()].map((key) => row.get(key) ?? null).filter(isRecord);
  const named = [row, ...related].flatMap((record) =>
    ['color', 'colour'].map((key) => formatValue(partOf({ value: record }, key)?.value ?? null)),
  );
  const given = [textIn(row, colorColumn), ...named].map(parseColor).find((color) => color?.startsWith('#'));
  return given ?? SUITS.get(textIn(row, sortingColumn));
}

/** A face's colour, that of text on it, and a shade dark enough for small text on white. */
export function schemeOf(own: Color | undefined, sort: number): { accent: Color; onAccent: Color; deep: Color } {
  const accent = (own ?? PALETTE[sort % PALETTE.length] ?? DARK).slice(0, '#rrggbb'.length);
  const shades = [0.38, 0.5, 0.62, 0.74].map((share) => mixColors(accent, DARK, share));
  return {
    accent,
    onAccent: contrastOf(accent, WHITE) >= 3.5 ? WHITE : DARK,
    deep: shades.find((shade) => contrastOf(shade, WHITE) >= 6) ?? DARK,
  };
}
