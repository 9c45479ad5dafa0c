import valueParser, { type FunctionNode, type Node } from 'postcss-value-parser';
import { didYouMean, nearest } from '../../diagnostics/suggest.ts';
import { joined } from '../../diagnostics/wording.ts';
import { COLOR_NAMES, parseColor } from '../../drawing/color.ts';
import { colorOf } from './color.ts';
import { InvalidValue } from './invalid-value.ts';
import { GRADIENT, type Grammar, type TokenKind } from './properties.ts';

export interface ValueContext {
  /** The face's size in points. */
  readonly width: number;
  readonly height: number;
  /** The name that stands for a picture, given its path. */
  picture(path: string): string;
}

/** The `px` of a checked value are tenths of a point. satori rounds to whole ones, and stored manifests hash them. */
export const UNITS_PER_POINT = 10;
export const UNITS_PER_MM = (UNITS_PER_POINT * 72) / 25.4;
export const UNITS_PER_PIXEL = 0.75 * UNITS_PER_POINT;

const ABSOLUTE_UNITS = new Map([
  ['mm', UNITS_PER_MM],
  ['cm', 10 * UNITS_PER_MM],
  ['in', 72 * UNITS_PER_POINT],
  ['pt', UNITS_PER_POINT],
  ['px', UNITS_PER_PIXEL],
  ['rem', 16 * UNITS_PER_PIXEL],
]);
const OTHER_UNITS = new Map<string, TokenKind>([
  ['', 'number'],
  ['%', 'percent'],
  ['em', 'length'],
  ['fr', 'fraction'],
  ['deg', 'angle'],
  ['turn', 'angle'],
  ['rad', 'angle'],
]);
const KIND_NAMES: Record<TokenKind, string> = {
  length: 'a length such as `3mm`',
  percent: 'a percentage',
  number: 'a number',
  angle: 'an angle such as `45deg`',
  fraction: 'a share such as `1fr`',
  color: 'a colour such as `navy` or `#1d6a73`',
  image: 'a gradient or `url(...)`',
  name: 'a name',
  string: 'text in quotes',
};
const MATH = ['calc', 'min', 'max', 'clamp', ''];
const MATH_TERMS: Grammar = {
  kinds: ['length', 'percent', 'number', 'angle'],
  words: ['+', '-', '*', '/'],
  functions: [],
  most: 200,
};
const GRADIENT_NAME = /^(repeating-)?(linear|radial|conic)-gradient$/;
const LARGEST_NUMBER = 10_000;
const DEEPEST = 12;

/** The parts of a value, checked, with colours as hex digits and absolute lengths in `px`. */
export function readValue(value: string, grammar: Grammar, context: ValueContext): string[] {
  const parts = readParts(valueParser(value).nodes, grammar, context, 0);
  const count = parts.filter((part) => part !== ',' && part !== '/').length;
  if (count === 0) throw new InvalidValue(`give it ${expected(grammar)}`);
  const dividers = parts.filter((part) => part === ',' || part === '/');
  if (dividers.length >= count) throw new InvalidValue(`remove the \`${dividers[0]}\``);
  if (count > grammar.most) {
    throw new InvalidValue(
      `give it ${grammar.most === 1 ? 'one value' : `${grammar.most} values at most`}, and end it with \`;\``,
    );
  }
  return parts;
}

export function joinParts(parts: readonly string[]): string {
  return parts.join(' ').replaceAll(' ,', ',');
}

function readParts(nodes: readonly Node[], grammar: Grammar, context: ValueContext, depth: number): string[] {
  if (depth > DEEPEST) throw new InvalidValue('put fewer brackets inside one another');
  return nodes
    .filter(({ type }) => type !== 'space' && type !== 'comment')
    .map((node) => {
      if (node.type === 'div' && node.value === ':')
        throw new InvalidValue('is a `;` missing before the next property?');
      if (node.type === 'div') return node.value;
      if (node.type === 'function') return readFunction(node, grammar, context, depth);
      // Outside `calc()` itself, the parser leaves `2mm*3` as one word.
      if (grammar === MATH_TERMS && node.type === 'word') {
        if (/[\da-z%][+-][\d.]+[a-z%]/i.test(node.value))
          throw new InvalidValue('put a space on each side of `+` and `-`');
        const terms = node.value.split(/(\*)/).filter(Boolean);
        return terms.map((term) => readWord(term, grammar, context)).join(' ');
      }
      const takesWordsOnly = depth === 0 && isMadeOfCalls(grammar) && !grammar.functions.includes('url');
      const allowed = takesWordsOnly ? { ...grammar, kinds: [] } : grammar;
      if (node.type !== 'string') return readWord(node.value, allowed, context);
      if (grammar.kinds.includes('string')) return JSON.stringify(unescaped(node.value));
      if (grammar.kinds.includes('name') && /^[\w\s.-]*$/.test(node.value)) return `"${node.value}"`;
      if (grammar.kinds.includes('fraction')) throw new InvalidValue('name the areas in `grid-template-areas`');
      throw new InvalidValue('write it without quotes');
    });
}

/** CSS writes a character by its number, as in `\2022`. */
function unescaped(text: string): string {
  return text.replace(/\\(?:([\da-f]{1,6}) ?|(.))/gis, (_, hex: string | undefined, character: string) =>
    hex ? String.fromCodePoint(Math.min(0x10ffff, Number.parseInt(hex, 16))) : character,
  );
}

function readWord(typed: string, grammar: Grammar, context: ValueContext): string {
  const word = typed.toLowerCase();
  const { kinds, words } = grammar;
  if (words.includes(word)) return word;
  const color = kinds.includes('color') ? parseColor(word) : undefined;
  if (color) return color;
  const amount = valueParser.unit(word);
  if (amount) return readAmount(Number(amount.number), amount.unit, grammar, context);
  if (kinds.includes('name') && /^[a-z_][\w-]*$/.test(word)) return typed;
  const known = kinds.includes('color') ? [...words, ...COLOR_NAMES] : words;
  throw new InvalidValue(didYouMean(word, known, `give it ${expected(grammar)}`));
}

function readAmount(amount: number, unit: string, grammar: Grammar, { width, height }: ValueContext): string {
  const ofFace = new Map([
    ['vw', width],
    ['vh', height],
    ['vmin', Math.min(width, height)],
    ['vmax', Math.max(width, height)],
  ]).get(unit);
  const scale = ofFace === undefined ? ABSOLUTE_UNITS.get(unit) : (ofFace * UNITS_PER_POINT) / 100;
  const kind = scale === undefined ? OTHER_UNITS.get(unit) : 'length';
  if (!(Math.abs(amount) <= LARGEST_NUMBER)) throw new InvalidValue('use a number within the limit of 10,000');
  if (kind !== undefined && grammar.kinds.includes(kind)) {
    return scale === undefined ? `${Number(amount.toFixed(5))}${unit}` : `${Number((amount * scale).toFixed(3))}px`;
  }
  if (!grammar.kinds.includes('length') || (kind !== undefined && kind !== 'number')) {
    if (amount === 0 && unit === '' && grammar.kinds.includes('angle')) return '0deg';
    throw new InvalidValue(`give it ${expected(grammar)}`);
  }
  if (amount === 0 && unit === '') return '0px';
  if (/^(?:ch|ex|cap|lh)$/.test(unit)) throw new InvalidValue(`use \`em\` or \`mm\` in place of \`${unit}\``);
  const meant = unit === '' ? undefined : nearest(unit, ABSOLUTE_UNITS.keys());
  throw new InvalidValue(`give it a unit, as in \`${amount}${meant ?? 'mm'}\``);
}

function readFunction(node: FunctionNode, grammar: Grammar, context: ValueContext, depth: number): string {
  const name = node.value.toLowerCase();
  const { kinds, functions } = grammar;
  const call = (inner: Grammar, spelling = name): string =>
    `${spelling}(${joinParts(readParts(node.nodes, inner, context, depth + 1))})`;
  if (node.unclosed) throw new InvalidValue('close its bracket');
  const color = kinds.includes('color') ? colorOf(node) : undefined;
  if (color) return color;
  if (name === 'url' && kinds.includes('image')) return `url(${context.picture(node.nodes[0]?.value ?? '')})`;
  if (name === 'url' && functions.includes('url')) return valueParser.stringify(node);
  if (name === 'attr' && functions.includes(name)) return call({ ...grammar, kinds: ['name'], functions: [] });
  if (GRADIENT_NAME.test(name) && kinds.includes('image')) return call(GRADIENT);
  if (MATH.includes(name) && kinds.some((kind) => MATH_TERMS.kinds.includes(kind))) return call(MATH_TERMS);
  if (name === 'repeat' && functions.includes(name)) return call({ ...grammar, kinds: [...kinds, 'number'] });
  if (functions.includes(name))
    return call(
      grammar,
      name.replace(/(?<=translate|scale|skew)[xy]$/, (axis) => axis.toUpperCase()),
    );
  const known = [...functions, ...(kinds.includes('image') ? ['linear-gradient', 'radial-gradient', 'url'] : [])];
  throw new InvalidValue(didYouMean(name, known, `give it ${expected(grammar)}`));
}

/** As in `transform`, whose lengths and numbers belong inside its functions. A grid's tracks may also stand bare. */
function isMadeOfCalls({ kinds, functions }: Grammar): boolean {
  return functions.length > 0 && !kinds.includes('fraction') && !kinds.includes('string');
}

function expected(grammar: Grammar): string {
  const { kinds, words, functions } = grammar;
  const forms = isMadeOfCalls(grammar)
    ? functions.map((name) => `\`${name}()\``)
    : kinds.map((kind) => KIND_NAMES[kind]);
  return joined([...forms, ...words.map((word) => `\`${word}\``)].slice(0, 11), 'or');
}
