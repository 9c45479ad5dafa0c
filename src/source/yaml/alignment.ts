import type { Lines } from '../lines.ts';
import { isDash } from './scan.ts';

const CHARACTERS_ABOVE = 2_000;
const DASH_MARGIN = /^ *(?=- )/;
const KEY_MARGIN = /^ *(?:- +)*(?=[^\s#][^:]*:(?:\s|$))/;
const WHOLE_FIELD = /^( *)[\w-]+: +[^\s#&|>]/;

/** Where the line at `at` lines up with no block: which line is likeliest wrong, and the column that it should start in. */
export function misaligned(lines: Lines, at: number): { offset: number; column?: number } {
  const start = lines.startOfLine(at);
  const column = at - start;
  const above = lines.text.slice(Math.max(0, start - CHARACTERS_ABOVE), start).split('\n');
  const margin = isDash(lines.text, at) ? DASH_MARGIN : KEY_MARGIN;
  const marginOf = (line = ''): number | undefined => margin.exec(line)?.[0].length;

  // One field that has slipped to the left ends its block, and so strands the sound line below it.
  const slipped = WHOLE_FIELD.exec(above.at(-2) ?? '')?.[1]?.length;
  if (slipped !== undefined && slipped < column && margin === KEY_MARGIN && marginOf(above.at(-3)) === column) {
    return { offset: lines.startOfLine(start - 1) + slipped, column };
  }
  const others = above.flatMap((line) => marginOf(line) ?? []).filter((other) => other !== column);
  const [nearest] = others.reverse().sort((a, b) => Math.abs(a - column) - Math.abs(b - column));
  return { offset: at, column: nearest };
}
