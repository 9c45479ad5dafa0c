import { type Located, type Span, spanWithin } from '../../diagnostics/diagnostic.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { parseColor } from '../../drawing/color.ts';
import type { Color } from '../../drawing/drawing.ts';
import { reportUnprintable } from '../../fonts/coverage.ts';
import { formatValue } from '../../formula/format.ts';
import { runFormula } from '../../formula/formula.ts';
import { printedPassage } from '../../game/translation/printed.ts';
import { parseLine } from '../../markup/line.ts';
import type { Braces } from '../../markup/tree.ts';
import type { SourceEntry, SourceNode, SourceScalar } from '../../source/node.ts';
import { parseDimensions, parseLength, toPoints } from '../../units/length.ts';
import { type BookBlock, type BookText, wordsOf } from '../book.ts';
import type { Context } from './context.ts';
import { compileText, formulaText } from './text.ts';

export const FLOATS = ['left', 'right'] as const;
const YES = ['', 'true', 'yes'];
const NO = ['false', 'no'];
/** Lengths, in points. */
const SHORTEST = 6;
const LONGEST = 15_000;

/** A directive's options, or an entry in one of its lists. Each reader reports a bad value and gives `undefined`. */
export class Options {
  readonly #nodes = new Map<string, SourceNode>();

  /** `subject` is what messages call the holder, such as "`::figure`". */
  constructor(
    entries: readonly SourceEntry[],
    known: readonly string[],
    subject: string,
    readonly span: Span,
    readonly context: Context,
  ) {
    for (const { key, keySpan, value } of entries) {
      if (!known.includes(key)) {
        context.problems.error('directive-option-unknown', keySpan, `${subject} has no option \`${key}\``, {
          hint: didYouMean(key, known) ?? 'remove it: there are no options here',
        });
      } else if (this.#nodes.has(key)) invalid(keySpan, `\`${key}\` is given twice`, 'keep one of them', context);
      else this.#nodes.set(key, value);
    }
  }

  node(key: string): SourceNode | undefined {
    return this.#nodes.get(key);
  }

  required(key: string, example: string): SourceNode | undefined {
    const node = this.node(key);
    if (node) return node;
    return this.context.problems.error('directive-invalid', this.span, `\`${key}\` is missing here`, {
      hint: `add it, as in \`${key}: ${example}\``,
    });
  }

  scalar(key: string): SourceScalar | undefined {
    const node = this.node(key);
    return node && scalarOf(node, this.context);
  }

  /** As typed, or as its formula gives it. */
  word(key: string): Located | undefined {
    const node = this.node(key);
    return node && wordOf(node, this.context);
  }

  text(key: string): BookText | undefined {
    const node = this.node(key);
    return node && textOf(node, this.context);
  }

  /** Plain words for readers. */
  words(key: string): string | undefined {
    const word = this.word(key);
    return word && printedPassage(this.context.game, word, this.context.problems).value;
  }

  flag(key: string): boolean | undefined {
    return this.#read(key, '`true` or `false`', (text) =>
      YES.includes(text) ? true : NO.includes(text) ? false : undefined,
    );
  }

  number(key: string, least: number, most: number): number | undefined {
    return this.#read(key, `a number from ${least} to ${most}`, (text) =>
      text !== '' && Number(text) >= least && Number(text) <= most ? Number(text) : undefined,
    );
  }

  /** In points. */
  length(key: string): number | undefined {
    return this.#read(key, 'a length of 3mm or more, such as `30mm`', (text) => {
      const points = toPoints(parseLength(text) ?? 0);
      return points >= SHORTEST && points <= LONGEST ? points : undefined;
    });
  }

  /** In points. One length stands for a square. */
  size(key: string): { width: number; height: number } | undefined {
    return this.#read(key, 'a size such as `60x40mm`, or one length for a square', (text) => {
      const side = parseLength(text) ?? 0;
      const size = parseDimensions(text) ?? { width: side, height: side };
      const [width, height] = [toPoints(size.width), toPoints(size.height)];
      return Math.min(width, height) >= SHORTEST && Math.max(width, height) <= LONGEST ? { width, height } : undefined;
    });
  }

  color(key: string): Color | undefined {
    return this.#read(key, 'a colour such as `teal` or `"#c04020"`, in quotes', parseColor);
  }

  choice<Choice extends string>(key: string, choices: readonly Choice[]): Choice | undefined {
    const word = this.word(key);
    return word && choiceOf(word, key, choices, this.context);
  }

  /** A YAML list, or words parted by commas. */
  list(key: string): readonly SourceNode[] | undefined {
    const node = this.node(key);
    if (node?.kind !== 'scalar') return node && (node.kind === 'list' ? node.items : [node]);
    return isFormula(node) ? [node] : splitAtCommas(node);
  }

  entries(key: string, example: string): readonly SourceEntry[] {
    const node = this.node(key);
    if (!node || node.kind === 'map') return node?.entries ?? [];
    const hint = `below \`${key}:\`, indent lines such as \`${example}\``;
    return invalid(node.span, `\`${key}\` needs names, each with a value`, hint, this.context) ?? [];
  }

  #read<Result>(key: string, wanted: string, parse: (text: string) => Result | undefined): Result | undefined {
    const word = this.word(key);
    if (!word) return undefined;
    const result = parse(word.value.trim().toLowerCase());
    if (result !== undefined) return result;
    const typed = word.value ? `\`${word.value}\`` : 'blank';
    return invalid(word.span, `\`${key}\` cannot be ${typed}`, `write ${wanted}`, this.context);
  }
}

export function entriesOf(braces: Braces | undefined): SourceEntry[] {
  return (braces?.options ?? []).map(({ key, value }) => ({
    key: key.value,
    keySpan: key.span,
    value: optionScalar(value),
  }));
}

export function optionsIn(
  braces: Braces | undefined,
  known: readonly string[],
  subject: string,
  span: Span,
  context: Context,
): Options {
  return new Options(entriesOf(braces), known, subject, span, context);
}

/** What braces can say of any block. */
export function placingOf(braces: Braces | undefined, options: Options): Pick<BookBlock, 'classes' | 'spansColumns'> {
  return { ...(braces?.classes && { classes: braces.classes }), ...(options.flag('span') && { spansColumns: true }) };
}

export function invalid(span: Span, message: string, hint: string | undefined, { problems }: Context): undefined {
  return problems.error('directive-option-invalid', span, message, { hint });
}

export function choiceOf<Choice extends string>(
  { value, span }: Located,
  key: string,
  choices: readonly Choice[],
  context: Context,
): Choice | undefined {
  return (
    choices.find((choice) => choice === value) ??
    invalid(span, `\`${key}\` cannot be \`${value}\``, didYouMean(value, choices), context)
  );
}

export function isFormula(node: SourceScalar): boolean {
  return node.text.trimStart().startsWith('=');
}

export function scalarOf(node: SourceNode, context: Context): SourceScalar | undefined {
  if (node.kind === 'scalar') return node;
  const hint = 'put text in quotes if it starts with `{` or `[`, or holds a colon';
  return invalid(node.span, `one value is needed here, not a ${node.kind}`, hint, context);
}

export function wordOf(node: SourceNode, context: Context): Located | undefined {
  const scalar = scalarOf(node, context);
  if (!scalar || !isFormula(scalar)) return scalar && { value: scalar.text, span: scalar.span };
  const value = runFormula(scalar, context.scope, context.problems);
  return value === undefined ? undefined : { value: formatValue(value), span: scalar.span };
}

export function textOf(node: SourceNode, context: Context): BookText | undefined {
  const scalar = scalarOf(node, context);
  if (!scalar) return undefined;
  if (isFormula(scalar)) return formulaText(scalar, context);
  const typed = { value: scalar.text, span: scalar.span };
  const { value, span } = printedPassage(context.game, typed, context.problems);
  const spanAt = (offset: number, length?: number): Span =>
    span === typed.span ? scalar.spanAt(offset, length) : span;
  return compileText(parseLine(value, spanAt, context.problems), { ...context, typedAt: span });
}

/** Text to be written on a picture. It never reaches the book's own text, so its characters are checked here. */
export function labelOf(node: SourceNode | undefined, context: Context): BookText | undefined {
  const { art, theme, problems } = context;
  const text = node && textOf(node, context);
  if (text && art) reportUnprintable(wordsOf(text), { family: theme.fonts.body }, art.fonts, node, problems);
  return text;
}

/** Something typed outside YAML, such as a label, in the form that options have. */
export function optionScalar({ value, span }: Located): SourceScalar {
  const spanAt = (offset: number, length?: number): Span => spanWithin(span, value, offset, length);
  return { kind: 'scalar', text: value, value, isCell: false, span, spanAt };
}

/** A stretch of a scalar, without the spaces around it. */
export function sliceOf(node: SourceScalar, from: number, to = node.text.length): SourceScalar {
  const part = node.text.slice(from, to);
  const value = part.trim();
  return optionScalar({ value, span: node.spanAt(from + part.length - part.trimStart().length, value.length) });
}

export function splitAtCommas(node: SourceScalar): SourceScalar[] {
  return [...node.text.matchAll(/[^,]+/g)]
    .map((match) => sliceOf(node, match.index, match.index + match[0].length))
    .filter((part) => part.text !== '');
}
