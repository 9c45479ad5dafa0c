import { LIMITS } from '../diagnostics/limits.ts';
import { fail, failLimit, limitSize } from './fault.ts';
import {
  childrenOf,
  type Extent,
  type Node,
  type Operator,
  type PlacedText,
  quoted,
  type Shape,
  spanOf,
} from './syntax.ts';
import { type Token, tokenize } from './tokens.ts';

const LEVEL = { where: 1, or: 2, and: 3, not: 4, comparison: 5, sum: 6, product: 7, sign: 8 } as const;

const INFIX: readonly (readonly [Operator | 'where', number])[] = [
  ['where', LEVEL.where],
  ['or', LEVEL.or],
  ['and', LEVEL.and],
  ...(['=', '!=', '<', '<=', '>', '>=', 'in', 'not in'] as const).map((sign) => [sign, LEVEL.comparison] as const),
  ['+', LEVEL.sum],
  ['-', LEVEL.sum],
  ['*', LEVEL.product],
  ['/', LEVEL.product],
];

const SPLIT_HINT = 'move part of it to `values` or `formulas`';

/** Throws a `Fault` at the first thing that cannot be read. */
export function parse(source: PlacedText): Node {
  limitSize('formulaText', source.text.length, { source, start: 0, end: 1 });
  return new Parser(source).whole();
}

class Parser {
  readonly #tokens: readonly Token[];
  readonly #end: Token;
  #at = 0;
  #depth = 0;

  constructor(source: PlacedText) {
    this.#tokens = tokenize(source);
    const start = this.#tokens.at(-1)?.start ?? 0;
    this.#end = { kind: 'end', text: '', source, start, end: this.#tokens.at(-1)?.end ?? 0 };
  }

  whole(): Node {
    if (this.#tokens.length === 0) {
      fail('formula-syntax', spanOf(this.#end), 'this formula is empty', 'write one, such as `2 * power`');
    }
    const node = this.#expression(0);
    return this.#peek().kind === 'end' ? node : this.#unexpected(this.#peek());
  }

  #peek(ahead = 0): Token {
    return this.#tokens[this.#at + ahead] ?? this.#end;
  }

  #take(): Token {
    return this.#tokens[this.#at++] ?? this.#end;
  }

  #sees(symbol: string, ahead = 0): boolean {
    const token = this.#peek(ahead);
    return token.kind === 'symbol' && token.text === symbol;
  }

  /** A node that runs from `from` to the last token taken. */
  #node(shape: Shape, from: Extent): Node {
    const height = 1 + childrenOf(shape).reduce((tallest, child) => Math.max(tallest, child.height), 0);
    if (height > LIMITS.formulaLength.most) failLimit('formulaLength', spanOf(from), 'this formula', SPLIT_HINT);
    // Adding keys after a spread is several times slower.
    return Object.assign(shape, { source: from.source, start: from.start, end: this.#peek(-1).end, height });
  }

  /** Reads on while operators bind more tightly than `above`. */
  #expression(above: number): Node {
    const first = this.#peek();
    if (++this.#depth > LIMITS.nesting.most) failLimit('nesting', spanOf(first), 'this formula', SPLIT_HINT);
    let left = this.#operand();
    let previous = 0;
    for (let infix = this.#infix(); infix && infix[1] > above; infix = this.#infix()) {
      const [operator, level] = infix;
      if (level === LEVEL.comparison && previous === level) {
        const hint = 'join two comparisons with `and`, as in `1 <= cost and cost <= 5`';
        fail('formula-syntax', spanOf(this.#peek()), 'comparisons cannot be chained', hint);
      }
      this.#at += operator === 'not in' ? 2 : 1;
      const right = this.#expression(level);
      const shape: Shape =
        operator === 'where'
          ? { kind: 'where', list: left, condition: right }
          : { kind: 'binary', operator, left, right };
      left = this.#node(shape, first);
      previous = level;
    }
    this.#depth -= 1;
    return left;
  }

  #infix(): (typeof INFIX)[number] | undefined {
    if (this.#peek().kind !== 'symbol') return undefined;
    const typed = this.#sees('not') && this.#sees('in', 1) ? 'not in' : this.#peek().text;
    return INFIX.find(([operator]) => operator === typed);
  }

  #operand(): Node {
    const first = this.#peek();
    const operator = (['-', '+', 'not'] as const).find((symbol) => this.#sees(symbol));
    if (operator) {
      this.#take();
      const of = this.#expression(operator === 'not' ? LEVEL.not : LEVEL.sign);
      return this.#node({ kind: 'unary', operator, of }, first);
    }
    let node = this.#atom();
    while (this.#sees('.')) {
      const dot = this.#take();
      const name = this.#take();
      if (name.kind === 'text' || !/^[\p{L}\p{N}_]/u.test(name.text)) {
        const hint = name.text === '.' ? 'write `range(1, 6)` for a run of numbers' : 'write it as in `staff.power`';
        fail('formula-syntax', spanOf(dot), 'the name of a field must follow `.`', hint);
      }
      node = this.#node({ kind: 'field', of: node, name: name.text, nameAt: name }, first);
    }
    return node;
  }

  #atom(): Node {
    const token = this.#take();
    const { kind, text } = token;
    if (kind === 'text') return this.#node({ kind: 'literal', value: text }, token);
    if (kind === 'number') return this.#node({ kind: 'literal', value: numberIn(token) }, token);
    if (kind === 'dice') return this.#node(diceIn(token), token);
    if (kind === 'name') {
      if (!this.#sees('(')) return this.#node({ kind: 'name', name: text }, token);
      return this.#node({ kind: 'call', name: text, nameAt: token, inputs: this.#items(this.#take(), ')') }, token);
    }
    if (text === 'true' || text === 'false') return this.#node({ kind: 'literal', value: text === 'true' }, token);
    if (text === '[') return this.#node({ kind: 'list', items: this.#items(token, ']') }, token);
    if (text !== '(') return missingValue(token);
    const inner = this.#expression(0);
    this.#close(token, ')');
    return inner;
  }

  #items(opener: Token, closer: string): Node[] {
    const items: Node[] = [];
    while (!this.#sees(closer) && this.#peek().kind !== 'end') {
      items.push(this.#expression(0));
      if (!this.#sees(',')) break;
      this.#take();
    }
    this.#close(opener, closer);
    return items;
  }

  #close(opener: Token, closer: string): void {
    if (this.#peek().kind === 'end' || this.#sees(closer === ')' ? ']' : ')')) {
      fail('formula-syntax', spanOf(opener), `this ${quoted(opener)} is never closed`, `add \`${closer}\``);
    }
    if (!this.#sees(closer)) this.#unexpected(this.#peek());
    this.#take();
  }

  #unexpected(token: Token): never {
    const message = `${quoted(token)} cannot follow ${quoted(this.#peek(-1))}`;
    return fail('formula-syntax', spanOf(token), message, hintBetween(this.#peek(-1), token));
  }
}

function hintBetween(before: Token, token: Token): string {
  const lower = token.text.toLowerCase();
  if (token.kind === 'name' && INFIX.some(([operator]) => operator === lower))
    return `write \`${lower}\`, in lower case`;
  if (before.text === 'NOT') return 'write `not`, in lower case';
  if (before.text === 'if') return 'write `if(condition, then, otherwise)`';
  if (token.text === ')' || token.text === ']') return 'remove it, or add the bracket that it closes';
  if (token.text === '[') return 'write `at(list, 1)` for an item of a list, or `rows where ...` to choose rows';
  if (token.text === ',') return 'write decimals with a point, as in `1.5`, and lists in `[` and `]`';
  if (lower === 'x') return 'write `*` to multiply';
  if (lower === 'is') return 'write `=` to compare';
  if (before.kind === 'name' && token.kind === 'name') {
    return `a name has \`_\` for a space, as in \`${before.text}_${token.text}\`, and text needs quotes`;
  }
  return 'put an operator such as `*`, or a comma, between them';
}

function missingValue(token: Token): never {
  const side = token.kind === 'end' ? 'after' : 'before';
  const isLogic = token.text === 'and' || token.text === 'or';
  const hint = isLogic ? `put it between two conditions: \`a ${token.text} b\`` : 'add a number or a name';
  return fail('formula-syntax', spanOf(token), `a value is missing ${side} ${quoted(token)}`, hint);
}

function numberIn(token: Token): number {
  const value = Number(token.text);
  if (value <= Number.MAX_SAFE_INTEGER) return value;
  return fail('formula-syntax', spanOf(token), 'this number is too large', 'use at most 15 digits');
}

function diceIn(token: Token): Shape {
  const [count, sides] = token.text.toLowerCase().split('d');
  const dice = { kind: 'dice', count: Number(count || 1), sides: Number(sides) } as const;
  if (dice.count > 0 && dice.sides > 0) return dice;
  return fail('formula-syntax', spanOf(token), `${quoted(token)} cannot be rolled`, 'write a roll such as `2d6`');
}
