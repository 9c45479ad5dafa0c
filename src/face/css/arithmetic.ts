/** What one of each unit is worth. */
interface Units {
  readonly px: number;
  readonly em: number;
  readonly percent: number;
}

/** Works out a length, with its `calc()`, `min()`, `max()` and `clamp()`. `NaN` where it is none. */
export function arithmetic(value: string, { px, em, percent }: Units): number {
  const tokens: string[] = value.match(/-?[\d.]+(?:px|em|%)?|[a-z]*\(|[^\s]/g) ?? [];
  function term(): number {
    const token = tokens.shift() ?? '';
    const unit = token.endsWith('px') ? px : token.endsWith('em') ? em : token.endsWith('%') ? percent : 1;
    if (!token.endsWith('(')) return Number.parseFloat(token) * unit;
    const values = [sum()];
    while (tokens.shift() === ',') values.push(sum());
    const [least = Number.NaN, wanted = Number.NaN, most = Number.NaN] = values;
    if (token === 'clamp(') return Math.max(least, Math.min(wanted, most));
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
  const result = sum();
  return tokens.length === 0 ? result : Number.NaN;
}
