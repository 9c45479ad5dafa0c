import svgpath from 'svgpath';
import { Memo } from '../memo.ts';
import { decimals } from '../path.ts';

const normalised = new Memo<string | null>(500_000);

/** Any SVG path data as absolute `M`, `L`, `C` and `Z`. Absent where it is malformed. */
export function normalPath(data: string): string | undefined {
  return normalised.get(data, () => normalise(data)) ?? undefined;
}

function normalise(data: string): string | null {
  const path = svgpath(data);
  if ('err' in path && path.err) return null;
  const parts: string[] = [];
  let isClosed = false;
  const add = ([command, ...values]: [string, ...number[]], _index: number, x: number, y: number): void => {
    const [a = 0, b = 0, endX = 0, endY = 0] = values;
    if (isClosed && command !== 'M') parts.push(`M${decimals([x, y])}`);
    isClosed = command === 'Z' || command === 'z';
    if (isClosed) parts.push('Z');
    else if (command === 'H') parts.push(`L${decimals([a, y])}`);
    else if (command === 'V') parts.push(`L${decimals([x, a])}`);
    else if (command === 'Q') {
      const handles = [x + 2 * a, y + 2 * b, endX + 2 * a, endY + 2 * b].map((sum) => sum / 3);
      parts.push(`C${decimals([...handles, endX, endY])}`);
    } else parts.push(command + decimals(values));
  };
  path.abs().unshort().unarc().iterate(add);
  return parts.join('');
}
