import type { Located } from '../../diagnostics/diagnostic.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { type Cells, cellBox, columnName } from '../../drawing/cells.ts';
import type { Box } from '../../drawing/drawing.ts';
import { formatValue } from '../../formula/format.ts';
import { isList } from '../../formula/value.ts';
import type { SourceNode } from '../../source/node.ts';
import { parseLength, toPoints } from '../../units/length.ts';
import type { Sprite } from '../draw/sprite.ts';
import type { Context } from './context.ts';
import { formulaItemsOf } from './items.ts';
import { invalid, isFormula, scalarOf } from './options.ts';

/** What places are measured on: a face or a board, in its own points. */
export interface Ground extends Pick<Sprite, 'width' | 'height' | 'parts'> {
  readonly cells?: Cells;
}

const CELL = /^([a-z])(\d{1,3})$/i;
const COORDINATE = /^[+-]?(?:\d{1,3}(?:\.\d{1,6})?|\.\d{1,6})(?:%|[a-z]{2})?$/i;
/** How far off a board a place may lie, in lengths of the board. */
const FARTHEST = 10;

/** The places in a value, each as words: `[2, 3]` is the one place `2 3`, and `[a1, b2]` is two. */
export function placeWords(node: SourceNode, context: Context): Located[] {
  const { span } = node;
  const words =
    node.kind === 'list' ? node.items.flatMap((item) => placeWords(item, context)) : scalarWords(node, context);
  const [first, second] = words;
  const isPair = words.length === 2 && words.every(({ value }) => COORDINATE.test(value));
  return isPair ? [{ value: `${first?.value} ${second?.value}`, span }] : words;
}

function scalarWords(node: SourceNode, context: Context): Located[] {
  const scalar = scalarOf(node, context);
  if (!scalar) return [];
  const { span } = scalar;
  if (!isFormula(scalar)) return [{ value: scalar.text.trim(), span }];
  const values = formulaItemsOf(scalar, context)?.values ?? [];
  return values.map((value) => ({
    value: isList(value) ? value.map(formatValue).join(' ') : formatValue(value),
    span,
  }));
}

/** The box of a cell or a part, or a point as a box of no size. */
export function placeOf(word: Located, ground: Ground, context: Context): Box | undefined {
  const { value, span } = word;
  context.scope.shared.observer?.book({ kind: 'part', value, span });
  const part = ground.parts?.get(value);
  if (part) return part;
  const pair = value.split(/[\s,]+/);
  if (pair.length === 2 && pair.every((text) => COORDINATE.test(text))) return pairPlace(pair, word, ground, context);
  if (ground.cells && CELL.test(value)) return cellNamed(word, ground.cells, context);
  // Parts are known only once the face is drawn.
  if (!ground.parts) return undefined;
  const usual = ground.cells ? 'a cell such as `b2`' : 'a position such as `50% 20%`';
  const parts = [...ground.parts.keys()];
  const otherwise = `write ${usual}, or mark an element of the template with \`data-part="${value}"\``;
  return invalid(span, `no part or place here is called \`${value}\``, didYouMean(value, parts) ?? otherwise, context);
}

export function cellNamed({ value, span }: Located, cells: Cells, context: Context): Box | undefined {
  const [, letter = '', digits = '0'] = CELL.exec(value) ?? [];
  const [column, row] = [letter.toLowerCase().charCodeAt(0) - 96, Number(digits)];
  if (column <= cells.columns && row >= 1 && row <= cells.rows) return cellBox(cells, column, row);
  const hint = `its cells run from \`a1\`, at the bottom left, to \`${columnName(cells.columns)}${cells.rows}\``;
  return invalid(span, `the board has no cell \`${value}\``, hint, context);
}

function pairPlace(
  pair: readonly string[],
  { value, span }: Located,
  ground: Ground,
  context: Context,
): Box | undefined {
  const [across = '', down = ''] = pair;
  const [column, row] = [Number(across), Number(down)];
  const box =
    ground.cells && Number.isFinite(column + row)
      ? cellBox(ground.cells, column, row)
      : { x: distance(across, ground.width), y: distance(down, ground.height), width: 0, height: 0 };
  if (Math.abs(box.x) <= ground.width * FARTHEST && Math.abs(box.y) <= ground.height * FARTHEST) return box;
  const hint = 'give two lengths or percentages near the picture, such as `[40mm, 25mm]` or `50% 20%`';
  return invalid(span, `\`${value}\` is not a place that can be shown`, hint, context);
}

function distance(text: string, whole: number): number {
  return text.endsWith('%') ? (Number(text.slice(0, -1)) * whole) / 100 : toPoints(parseLength(text) ?? Number.NaN);
}
