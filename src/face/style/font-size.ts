import { InvalidValue } from '../css/invalid-value.ts';
import { UNITS_PER_POINT } from '../layout/job.ts';

const LARGEST_FONT = 2_000 * UNITS_PER_POINT;

/** A checked `font-size` as a number, which `data-fit` needs. Throws `InvalidValue`. */
export function fontSizeOf(value: string | undefined, outer: number): number {
  if (value === undefined) return outer;
  if (value === 'smaller' || value === 'larger') return value === 'larger' ? outer * 1.2 : outer / 1.2;
  const size = arithmetic(value.match(/-?[\d.]+(?:px|em|%)?|[a-z]*\(|[^\s]/g) ?? [], outer);
  if (!(size >= 0 && size <= LARGEST_FONT))
    throw new InvalidValue('give it a size between 0 and the limit of 2,000 pt');
  return Math.round(size * 100) / 100;
}

/** Works out `calc()`, `min()`, `max()` and `clamp()`, consuming the tokens. */
function arithmetic(tokens: string[], em: number): number {
  function term(): number {
    const token = tokens.shift() ?? '';
    if (!token.endsWith('('))
      return Number.parseFloat(token) * (token.endsWith('em') ? em : token.endsWith('%') ? em / 100 : 1);
    const values = [sum()];
    while (tokens.shift() === ',') values.push(sum());
    if (token === 'clamp(') return values.sort((a, b) => a - b)[1] ?? Number.NaN;
    return token === 'min(' ? Math.min(...values) : Math.max(...values);
  }
  function product(): number {
    let value = term();
    while (tokens[0] === '*' || tokens[0] === '/') value = tokens.shift() === '*' ? value * term() : value / term();
    return value;
  }
  function sum(): number {
    let value = product();
    while (tokens[0] === '+' || tokens[0] === '-')
      value = tokens.shift() === '+' ? value + product() : value - product();
    return value;
  }
  return sum();
}
