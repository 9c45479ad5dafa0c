import { fail } from './fault.ts';
import { type Extent, type PlacedText, quoted, spanOf } from './syntax.ts';

export interface Token extends Extent {
  readonly kind: 'number' | 'dice' | 'text' | 'name' | 'symbol' | 'end';
  /** As typed; for text, what stands between the quotes. Words such as `and` are symbols. */
  readonly text: string;
}

const KEYWORDS = new Set(['and', 'or', 'not', 'in', 'where', 'true', 'false']);
const DICE = /^\d*d\d+$/i;
const WORD = /[\p{L}\p{N}\p{M}_]+/uy;
const DECIMAL = /\d*\.\d+/y;
const SYMBOL = /[<>!]=|[-+*/=<>()[\],.]/y;

const STRAIGHT_QUOTES = 'use straight quotes, as in "boss"; a word processor curls them';

/** What people bring from other languages, longest first, with what to write here. */
const FOREIGN = new Map([
  ['!==', 'write `!=`'],
  ['==', 'write a single `=`'],
  ['<>', 'write `!=`'],
  ['=<', 'write `<=`'],
  ['=>', 'write `>=`'],
  ['&&', 'write `and`'],
  ['||', 'write `or`'],
  ['**', 'write `pow(2, 3)` for a power'],
  ['->', 'a worked example belongs in card text or a rulebook; to compare here, write `=`'],
  ['^', 'write `pow(2, 3)` for a power'],
  ['&', 'write `and`, or `text(a, b)` to join text'],
  ['|', 'write `or`'],
  ['%', 'write `mod(a, b)` for a remainder, or `0.25` for 25%'],
  ['?', 'write `if(condition, then, otherwise)`'],
  [':', 'write `range(1, 6)` for a run of numbers, or `if(condition, then, otherwise)` for a choice'],
  [';', 'put commas between the inputs of a function'],
  ['×', 'write `*`'],
  ['÷', 'write `/`'],
  ['−', 'write a plain `-`'],
  ['–', 'write a plain `-`'],
  ['≤', 'write `<=`'],
  ['≥', 'write `>=`'],
  ['≠', 'write `!=`'],
  ['{', 'write names without braces, and group with `(` and `)`'],
  ...[...'“”„‘’«»'].map((quote) => [quote, STRAIGHT_QUOTES] as const),
]);

/** Why a name cannot be declared, if it cannot. */
export function nameFault(name: string): string | undefined {
  if (DICE.test(name)) return `\`${name}\` is a dice roll in formulas`;
  if (KEYWORDS.has(name) || name === 'this' || name === 'game') return `\`${name}\` has its own meaning in formulas`;
  if (/^\d+$/.test(name)) return `\`${name}\` is a number in formulas`;
  return matchAt(WORD, name, 0) === name ? undefined : 'a name has only letters, digits and `_`';
}

export function tokenize(source: PlacedText): Token[] {
  const tokens: Token[] = [];
  let at = /^\s*=/.exec(source.text)?.[0].length ?? 0;
  while (at < source.text.length) {
    if (/\s/.test(source.text.charAt(at))) {
      at += 1;
    } else {
      const token = tokenAt(source, at);
      tokens.push(token);
      at = token.end;
    }
  }
  return tokens;
}

function tokenAt(source: PlacedText, start: number): Token {
  const token = (kind: Token['kind'], text: string): Token => ({ kind, text, source, start, end: start + text.length });
  const decimal = matchAt(DECIMAL, source.text, start);
  if (decimal) return token('number', decimal);
  const word = matchAt(WORD, source.text, start);
  if (word) return token(kindOfWord(word), word);
  const first = String.fromCodePoint(source.text.codePointAt(start) ?? 0);
  if (first === '"' || first === "'") return textAt(source, start, first);

  const foreign = [3, 2, 1].map((length) => source.text.slice(start, start + length)).find((part) => FOREIGN.has(part));
  const symbol = matchAt(SYMBOL, source.text, start);
  if (symbol && !foreign) return token('symbol', symbol);
  const stray = token('symbol', foreign ?? first);
  const hint =
    FOREIGN.get(stray.text) ?? (first === '!' ? 'write `not`' : 'remove it, or put it in quotes if it is text');
  return fail('formula-syntax', spanOf(stray), `${quoted(stray)} has no meaning in a formula`, hint);
}

function kindOfWord(word: string): Token['kind'] {
  if (/^\d+$/.test(word)) return 'number';
  if (DICE.test(word)) return 'dice';
  return KEYWORDS.has(word) ? 'symbol' : 'name';
}

/** A doubled quote stands for one, as in a spreadsheet. */
function textAt(source: PlacedText, start: number, quote: string): Token {
  let close = source.text.indexOf(quote, start + 1);
  while (close >= 0 && source.text[close + 1] === quote) close = source.text.indexOf(quote, close + 2);
  if (close < 0) {
    const hint = /[”’]/.test(source.text) ? STRAIGHT_QUOTES : `add a ${quote} where it ends`;
    fail('formula-syntax', source.spanAt(start, 1), 'this text has no closing quote', hint);
  }
  const text = source.text.slice(start + 1, close).replaceAll(quote + quote, quote);
  return { kind: 'text', text, source, start, end: close + 1 };
}

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}
