import type { Span } from '../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { SpanAt } from '../formula/syntax.ts';
import { Lines } from '../source/lines.ts';
import { type InlineMark, liveIn, markAt } from './marks.ts';
import { isPlainStar } from './stars.ts';
import { styleAt, styledBrackets } from './styles.ts';
import type { Inline } from './tree.ts';

const SPECIAL = /[\\*{[`\r\n]/g;
const ESCAPABLE = /[\\*{}[\]`]/;

/** Stars that may yet open bold or italic text, with all that has followed them. */
interface Opening {
  stars: number;
  inlines: Inline[];
  /** How deeply bold and italic are nested in `inlines`. */
  depth: number;
}

/**
 * Reads card text. Whatever is not markup stays as typed, line breaks included.
 * `at` is where the text starts, or, where it does not stand in its file as is, how to find its characters.
 */
export function parseInline(text: string, at: Span | SpanAt, problems: Problems): Inline[] {
  const spanAt = typeof at === 'function' ? at : placesIn(text, at);
  const brackets = styledBrackets(text);
  let tooDeepAt: number | undefined;

  /** Stars pair up within styled words, and not across their brackets. */
  function read(from: number, to: number, depth: number): Inline[] {
    const emphasis = new Emphasis();
    let position = from;
    while (position < to && tooDeepAt === undefined) {
      SPECIAL.lastIndex = position;
      const next = Math.min(to, SPECIAL.exec(text)?.index ?? to);
      emphasis.add({ kind: 'text', text: text.slice(position, next) });
      if (next === to) break;
      if (text[next] === '*' && !isPlainStar(text, next)) {
        position = next;
        while (text[position] === '*') position += 1;
        emphasis.stars(position - next, text[next - 1], text[position]);
      } else {
        const mark = specialAt(text, next, spanAt) ?? styledAt(next, depth + emphasis.depth + 1);
        const isInside = mark !== undefined && mark.end <= to;
        emphasis.add(isInside ? mark.inline : { kind: 'text', text: text.charAt(next) });
        position = isInside ? mark.end : next + 1;
      }
      if (depth + emphasis.depth > LIMITS.nesting.most) tooDeepAt ??= next;
    }
    return emphasis.finish();
  }

  function styledAt(open: number, depth: number): InlineMark | undefined {
    const close = brackets.get(open);
    const value = close && styleAt(text, close + 1);
    if (!close || !value) return undefined;
    if (depth > LIMITS.nesting.most) tooDeepAt ??= open;
    const style = { value, span: spanAt(close + 1, value.length) };
    return { inline: { kind: 'styled', style, children: read(open + 1, close, depth) }, end: close + 1 + value.length };
  }

  const inlines = read(0, text.length, 0);
  if (tooDeepAt === undefined) return inlines;
  const hint = `write \`\\${text[tooDeepAt] === '[' ? '[` for a bracket' : '*` for a star'} that is not markup`;
  reportLimit(problems, 'nesting', spanAt(tooDeepAt, 1), 'this text', hint);
  return [{ kind: 'text', text }];
}

/** Finds places in a text that stands in its file as is, from `start` on. Most texts are never asked for one. */
export function placesIn(text: string, start: Span): SpanAt {
  let lines: Lines | undefined;
  return (offset, length) => {
    lines ??= new Lines(text, start);
    return lines.span(offset, length);
  };
}

function specialAt(text: string, at: number, spanAt: SpanAt): InlineMark | undefined {
  const following = text.charAt(at + 1);
  switch (text[at]) {
    case '\\':
      return ESCAPABLE.test(following) ? { inline: { kind: 'text', text: following }, end: at + 2 } : undefined;
    case '\r':
    case '\n':
      return { inline: { kind: 'break' }, end: text.startsWith('\r\n', at) ? at + 2 : at + 1 };
    case '`': {
      const close = text.indexOf('`', at + 1);
      const inside: SpanAt = (offset, length) => spanAt(at + 1 + offset, length);
      const live = close < 0 ? undefined : liveIn(text.slice(at + 1, close), inside);
      return live && { inline: live, end: close + 1 };
    }
    default:
      return markAt(text, at, spanAt);
  }
}

/** Pairs stars as they come. Those that find no partner are text. */
class Emphasis {
  readonly #outer: Opening[] = [];
  #current: Opening = { stars: 0, inlines: [], depth: 0 };

  get depth(): number {
    return Math.max(this.#outer.length, this.#current.depth);
  }

  add(inline: Inline): void {
    const { inlines } = this.#current;
    const last = inlines.at(-1);
    if (inline.kind !== 'text') inlines.push(inline);
    else if (last?.kind === 'text') inlines[inlines.length - 1] = { kind: 'text', text: last.text + inline.text };
    else if (inline.text !== '') inlines.push(inline);
  }

  /** Stars open before a word and close after one. */
  stars(count: number, before = ' ', after = ' '): void {
    // As in `X*-1`, or a footnote's mark before a dash.
    const endsWord = count === 1 && /[\p{Lu}\p{Ll}\p{N}]/u.test(before) && /[^\p{L}\p{N}]/u.test(after);
    const opens = !endsWord && /\S/.test(after);
    const closes = /\S/.test(before);
    // In `*a**b**c*` the two stars begin bold text, and do not end the italic.
    const isOtherKind = opens && count + this.#current.stars === 3 && /[\p{L}\p{N}(]/u.test(after);
    let left = count;
    while (closes && !isOtherKind && left > 0 && this.#current.stars > 0) left -= this.#close(left);
    if (left > 0 && opens && !(closes && /[.,;:!?)]/.test(after))) {
      this.#outer.push(this.#current);
      this.#current = { stars: left, inlines: [], depth: 0 };
    } else {
      this.add({ kind: 'text', text: '*'.repeat(left) });
    }
  }

  finish(): Inline[] {
    while (this.#outer.length > 0) this.#abandon();
    return this.#current.inlines;
  }

  /** Gives the number of stars used. */
  #close(available: number): number {
    const opening = this.#current;
    // A stray star inside bold text, as in `**5*x**`, does not take the stars that end the bold.
    if (opening.stars === 1 && available === 2 && (this.#outer.at(-1)?.stars ?? 0) >= 2) {
      this.#abandon();
      return 0;
    }
    const used = Math.min(2, opening.stars, available);
    opening.inlines = [{ kind: used === 2 ? 'bold' : 'italic', children: opening.inlines }];
    opening.stars -= used;
    opening.depth += 1;
    if (opening.stars === 0) this.#abandon();
    return used;
  }

  /** Hands what the innermost opening holds to the one outside it, with any unused stars as text. */
  #abandon(): void {
    const { stars, inlines, depth } = this.#current;
    this.#current = this.#outer.pop() ?? this.#current;
    this.#current.depth = Math.max(this.#current.depth, depth);
    this.add({ kind: 'text', text: '*'.repeat(stars) });
    for (const inline of inlines) this.add(inline);
  }
}
