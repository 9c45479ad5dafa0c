import { paginate } from './paginate.ts';
import { heightOf, overlaid, type Strip, stacked } from './strip.ts';

/** The strips in two columns as even as can be, if they fit that height. `offset` is from one column to the next. */
export function inTwoColumns(strips: readonly Strip[], offset: number, tallest: number): Strip[] | undefined {
  const whole = heightOf(strips);
  if (whole > tallest * 2.5) return undefined;
  for (let height = whole / 2; ; height += tallest / 50) {
    const columns = paginate(strips, Math.min(height, tallest));
    const isWhole = columns.every((column) => column.at(-1)?.breakAfter !== 'never');
    if (columns.length <= 2 && isWhole && columns.every((column) => heightOf(column) <= tallest + 0.1)) {
      return [overlaid(columns.map((column, index) => stacked(column, index * offset)))];
    }
    if (height >= tallest) return undefined;
  }
}
