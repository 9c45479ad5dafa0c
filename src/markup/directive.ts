import type { Located } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { shortened } from '../formula/format.ts';
import type { SpanAt } from '../formula/syntax.ts';
import type { Braces, Directive } from './tree.ts';

const NAME = /^:+[ \t]*([\p{L}\p{N}_-]*)[ \t]*/u;
const KEY = /([\p{L}\p{N}_-]+)([ \t]*=[ \t]*)?/uy;
const CLASS_OR_ID = /([.#])([\p{L}_][\p{L}\p{M}\p{N}_-]*)/uy;
const BRACES_HINT = 'write options as in `{width=20mm float=right .name}`';
const FORM_HINT = 'write it on a line of its own, as in `::name[label]{key=value other="two words"}`';

/** Reads the line `::name[label]{key=value flag}`. `spanAt` counts from the start of the line. */
export function readDirective(line: string, spanAt: SpanAt, problems: Problems): Directive | undefined {
  return new DirectiveReader(line.trimEnd(), spanAt, problems, FORM_HINT).read();
}

/** Reads `{.name key=value flag}` alone. */
export function readBraces(typed: string, spanAt: SpanAt, problems: Problems): Braces | undefined {
  return new DirectiveReader(typed, spanAt, problems, BRACES_HINT).braces();
}

class DirectiveReader {
  #at = 0;

  constructor(
    private readonly line: string,
    private readonly spanAt: SpanAt,
    private readonly problems: Problems,
    private readonly usage: string,
  ) {}

  read(): Directive | undefined {
    const { line } = this;
    const [head = '', name = ''] = NAME.exec(line) ?? [];
    if (name === '') return this.#reject('this directive has no name');
    this.#at = head.length;
    let label: Located | undefined;
    if (line[this.#at] === '[') {
      const close = this.#endOfLabel();
      if (close < 0) return this.#reject('this `[` is never closed', 'add `]` on the same line');
      const typed = line.slice(this.#at + 1, close);
      if (typed.trim() !== '') label = this.#located(typed.trim(), close - typed.trimStart().length);
      this.#at = close + 1;
      this.#skip(/\s/);
    }
    const braces = line[this.#at] === '{' ? this.braces() : { options: [] };
    if (!braces) return undefined;
    this.#skip(/\s/);
    if (this.#at < line.length)
      return this.#reject(`\`${shortened(line.slice(this.#at))}\` cannot follow the directive`);
    return { kind: 'directive', name, ...(label && { label }), ...braces, span: this.spanAt(0, head.trimEnd().length) };
  }

  /** A label may hold brackets and quotes of its own, or a stray one. */
  #endOfLabel(): number {
    const { line } = this;
    if (line.endsWith(']')) return line.length - 1;
    let [depth, isQuoted] = [0, false];
    for (let at = this.#at; at < line.length; at++) {
      if (line[at] === '"') isQuoted = !isQuoted;
      if (!isQuoted && line[at] === '[') depth += 1;
      if (!isQuoted && line[at] === ']' && --depth === 0) return at;
    }
    return line.lastIndexOf(']');
  }

  braces(): Braces | undefined {
    const { line } = this;
    const open = this.#at++;
    const options = new Map<string, { key: Located; value: Located }>();
    const classes: string[] = [];
    let id: string | undefined;
    // Jekyll starts its braces with a colon.
    for (this.#skip(/[\s,:]/); line[this.#at] !== '}'; this.#skip(/[\s,]/)) {
      if (this.#at >= line.length) return this.#reject('this `{` is never closed', 'add `}` on the same line', open);
      CLASS_OR_ID.lastIndex = this.#at;
      const [, sign, word] = CLASS_OR_ID.exec(line) ?? [];
      if (word) {
        if (sign === '.') classes.push(word);
        else id = word;
        this.#at = CLASS_OR_ID.lastIndex;
        continue;
      }
      KEY.lastIndex = this.#at;
      const [typed, name, equals] = KEY.exec(line) ?? [];
      if (!typed || !name) return this.#reject('an option must be `key=value`, or a key alone');
      if (options.has(name))
        return this.#reject(`the option \`${shortened(name)}\` is given twice`, 'remove one of them');
      const key = this.#located(name, this.#at);
      this.#at += typed.length;
      const value = equals ? this.#value() : { value: '', span: key.span };
      if (!value) return undefined;
      options.set(name, { key, value });
    }
    this.#at += 1;
    return { options: [...options.values()], ...(classes.length > 0 && { classes }), ...(id && { id }) };
  }

  #value(): Located | undefined {
    const start = this.#at;
    const quote = this.line.charAt(start);
    if (/[“”‘’]/.test(quote)) return this.#reject('this quote is curly', 'use straight quotes: "');
    if (quote === '"' || quote === "'") {
      const close = this.line.indexOf(quote, start + 1);
      if (close < 0) return this.#reject('this value has no closing quote', `add a ${quote} where it ends`);
      this.#at = close + 1;
      return this.#located(this.line.slice(start + 1, close), start + 1);
    }
    this.#skip(/[^\s}]/);
    const value = this.line.slice(start, this.#at).replace(/,$/, '');
    return value === '' ? this.#reject('a value must follow `=`') : this.#located(value, start);
  }

  #skip(pattern: RegExp): void {
    while (pattern.test(this.line.charAt(this.#at))) this.#at += 1;
  }

  #located(value: string, at: number): Located {
    return { value, span: this.spanAt(at, value.length) };
  }

  #reject(message: string, hint = this.usage, at = this.#at): undefined {
    return this.problems.error('directive-syntax', this.spanAt(at, 1), message, { hint });
  }
}
