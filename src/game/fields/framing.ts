// Columns such as `art_focus` and `art_zoom`, with which a row says what part of its `art` to show.
import type { Problems } from '../../diagnostics/problems.ts';
import { formatValue } from '../../formula/format.ts';
import type { Collection, Field, Row } from '../game.ts';
import { quoted } from '../nodes.ts';

type Focus = readonly [across: number, down: number];

const MOST_ZOOM = 20;
const CENTRE = 0.5;
const ACROSS = new Map([
  ['left', 0],
  ['right', 1],
]);
const DOWN = new Map([
  ['top', 0],
  ['bottom', 1],
]);
const MIDDLE = /^(?:cent(?:er|re)|middle)$/;

const KINDS = [
  {
    suffix: '_focus',
    read: focusIn,
    hint: 'give the point to keep in view, across and down, as in `30% 20%` or `top left`',
  },
  { suffix: '_zoom', read: zoomIn, hint: `give a number from 1 to ${MOST_ZOOM}, as in \`1.5\` or \`150%\`` },
];

/** As in CSS: `30% 20%`, `top`, `left top` or `top left`. */
function focusIn(text: string): Focus | undefined {
  const words = text.toLowerCase().match(/\d+(?:[.,]\d+)?\s*%|[^\s,;-]+/g) ?? [];
  if (words.length === 0 || words.length > 2 || /-\s*\d/.test(text)) return undefined;
  const [first = '', second = 'center'] = words;
  const [across, down] = DOWN.has(first) || ACROSS.has(second) ? [second, first] : [first, second];
  const shareOf = (word: string, named: ReadonlyMap<string, number>): number =>
    MIDDLE.test(word) ? CENTRE : (named.get(word) ?? (word.endsWith('%') ? numberIn(word) / 100 : Number.NaN));
  const focus = [shareOf(across, ACROSS), shareOf(down, DOWN)] as const;
  return focus.every((share) => share <= 1) ? focus : undefined;
}

function zoomIn(text: string): number | undefined {
  if (!/^\s*\d+(?:[.,]\d+)?\s*[%x×]?\s*$/i.test(text)) return undefined;
  const zoom = numberIn(text) / (text.includes('%') ? 100 : 1);
  return zoom >= 1 && zoom <= MOST_ZOOM ? zoom : undefined;
}

function numberIn(text: string): number {
  return Number.parseFloat(text.replace(',', '.'));
}

function textOf(row: Row, name: string): string {
  return row.broken ? '' : formatValue(row.get(name) ?? null);
}

/**
 * The columns that frame a picture. One that the game's own templates or formulas read is theirs to apply, and one that
 * holds only prose, such as a note to the artist, is an ordinary column.
 */
export function framingColumns(
  columns: ReadonlyMap<string, Field>,
  rows: readonly Row[],
  isUsed: (name: string) => boolean,
  problems: Problems,
): Set<string> {
  const framing = new Set<string>();
  for (const [picture, { type }] of columns) {
    for (const { suffix, read, hint } of type === 'image' ? KINDS : []) {
      const name = picture + suffix;
      if (!columns.has(name) || isUsed(name)) continue;
      const given = rows.filter((row) => textOf(row, name) !== '');
      const faulty = given.filter((row) => read(textOf(row, name)) === undefined);
      if (faulty.length === given.length && !faulty.some((row) => /^[\d\W]+$/.test(textOf(row, name)))) continue;
      framing.add(name);
      for (const row of faulty)
        problems.warning(
          'picture-framing',
          row.spanOf([name]),
          `\`${name}\` cannot be ${quoted(textOf(row, name))}, so it is passed over`,
          { hint },
        );
    }
  }
  return framing;
}

/** How a row frames the picture in one of its fields, if it does. */
export function framingOf(
  row: Row,
  picture: string,
  { framing }: Pick<Collection, 'framing'>,
): { focus: Focus; zoom: number } | undefined {
  const typed = (suffix: string): string => (framing?.has(picture + suffix) ? textOf(row, picture + suffix) : '');
  const [focus, zoom] = [focusIn(typed('_focus')), zoomIn(typed('_zoom'))];
  return focus || zoom ? { focus: focus ?? [CENTRE, CENTRE], zoom: zoom ?? 1 } : undefined;
}
