/** Words with a colour or a named style: `[Burn]{color=red}` and `[Burn]{.fire}`. */
import { type Located, spanWithin } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { didYouMean } from '../diagnostics/suggest.ts';
import { COLOR_NAMES, parseColor } from '../units/color.ts';

export interface WordStyle {
  readonly classes: readonly string[];
  /** As `#rrggbb`, or with two more digits for its opacity. */
  readonly color?: string;
  /** What a book's index lists the words under. It is empty where that is the words themselves. */
  readonly term?: string;
}

/** Braces that start otherwise, as in `[x]{coin}` and `[x]{n=3}`, are an icon or just text. */
const STYLE = /\{ *(?:\.[\p{L}_]|#[\da-f]{3}|index(?=[ =}])|col[a-z]{0,4}(?: *=|: |:#))[^{}\r\n]{0,200}\}/iuy;
const BRACKETS = /\\[^\r\n]|`\s*=[^`]*`|[[\]]|\n[ \t\r]*\n/g;
const SETTING = /\.([\p{L}_][\p{L}\p{M}\p{N}_-]*)|colou?r *= *(?:"([^"]*)"|'([^']*)'|(\w+\([^)]*\)|\S*))|\S+/giu;
const INDEX_TERM = /(?<=[{\s])index(?: *= *(?:"([^"]*)"|'([^']*)'|([^\s}]+))|(?=[\s}]))/i;
const USAGE = 'write `{color=red}`, `{color=#c04020}` or `{.name}`';

/** The braces of a style, if they start at `text[at]`. */
export function styleAt(text: string, at: number): string | undefined {
  STYLE.lastIndex = at;
  return STYLE.exec(text)?.[0];
}

/** For each `[` that opens styled words, where its `]` is. */
export function styledBrackets(text: string): Map<number, number> {
  const pairs = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: found, index } of text.includes(']{') ? text.matchAll(BRACKETS) : []) {
    if (found === '[') open.push(index);
    else if (found[0] === '\n') open.length = 0;
    else if (found === ']') {
      const start = open.pop();
      if (start !== undefined && styleAt(text, index + 1)) pairs.set(start, index);
    }
  }
  return pairs;
}

/** What the braces ask for. */
export function readStyle({ value: typed, span }: Located, problems: Problems): WordStyle | undefined {
  const classes: string[] = [];
  let color: string | undefined;
  const indexed = INDEX_TERM.exec(typed);
  const others = typed.replace(INDEX_TERM, (whole) => ' '.repeat(whole.length));
  for (const match of others.slice(1, -1).matchAll(SETTING)) {
    const [whole, name, ...spellings] = match;
    const value = spellings.find((each) => each !== undefined);
    const at = spanWithin(span, typed, match.index + 1, whole.length);
    if (name !== undefined) classes.push(name);
    else if (value === undefined) {
      return problems.error('markup-invalid', at, `\`${whole}\` is neither a colour nor a style’s name`, {
        hint: USAGE,
      });
    } else {
      color = parseColor(value);
      if (color?.startsWith('#')) continue;
      const message = value === '' ? 'the colour is missing here' : `\`${value}\` is not a colour`;
      return problems.error('color-invalid', at, message, { hint: didYouMean(value, COLOR_NAMES, USAGE) });
    }
  }
  return { classes, color, ...(indexed && { term: indexed.slice(1).join('').trim() }) };
}
