import valueParser from 'postcss-value-parser';
import { argumentsOf } from './color.ts';

/** Even a gradient of one band has a wedge for each degree. */
const FEWEST_BANDS = 10;
const PER_TURN = new Map([
  ['deg', 360],
  ['%', 100],
  ['turn', 1],
  ['rad', 2 * Math.PI],
  ['px', Number.POSITIVE_INFINITY],
]);

function turnsOf({ type, value }: valueParser.Node): number[] {
  const amount = valueParser.unit(value);
  if (type === 'function') return value === 'color-mix' ? [] : [Number.NaN];
  return amount ? [Number(amount.number) / (PER_TURN.get(amount.unit) ?? Number.NaN)] : [];
}

function bandsOf(gradient: valueParser.FunctionNode): number {
  const stops = argumentsOf(gradient)
    .filter(([first]) => !/^(from|at)$/.test(first?.value ?? ''))
    .map((stop) => stop.flatMap(turnsOf));
  if (!gradient.value.startsWith('repeating')) return 2 * stops.length;
  const period = Math.max(...stops.flat(), stops.at(-1)?.length === 0 ? 1 : 0) - (stops[0]?.[0] ?? 0);
  return period > 0 ? Math.max(stops.length, stops.flat().length) * Math.ceil(1 / period) : Number.POSITIVE_INFINITY;
}

/** How many bands the conic gradients in a checked value have. satori draws each as up to 128 wedges. */
export function conicBands(value: string): number {
  if (!value.includes('conic-gradient(')) return 0;
  const gradients = valueParser(value).nodes.filter(
    (node): node is valueParser.FunctionNode => node.type === 'function' && node.value.includes('conic'),
  );
  return gradients.reduce((sum, gradient) => sum + Math.max(FEWEST_BANDS, bandsOf(gradient)), 0);
}
