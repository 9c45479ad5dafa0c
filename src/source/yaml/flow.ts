import { type Budget, checkDepth } from './budget.ts';
import { scalarAt, skipComments, skipSpaces } from './scan.ts';
import type { PairSyntax, Syntax } from './syntax.ts';

const ALIAS = /\*([\w-]+)(?=[\s,\]}]|$)/y;

/** Reads one-line scalars, aliases, and `[...]` and `{...}` made of them, which covers JSON. */
export class FlowParser {
  constructor(
    private readonly text: string,
    private readonly budget: Budget,
  ) {}

  /** `undefined` where the text is wrong, or is rarer YAML than this class knows. */
  node(start: number, depth: number, inFlow: boolean): Syntax | undefined {
    this.budget.spend(1, start);
    const first = this.text[start];
    if (first === '[' || first === '{') return this.#collection(start, depth + 1);
    if (first !== '*') return scalarAt(this.text, start, inFlow);
    ALIAS.lastIndex = start;
    const name = ALIAS.exec(this.text)?.[1];
    return name === undefined ? undefined : { kind: 'alias', name, start, end: ALIAS.lastIndex };
  }

  #collection(start: number, depth: number): Syntax | undefined {
    checkDepth(depth, start);
    const { text } = this;
    const closer = text[start] === '[' ? ']' : '}';
    const items: Syntax[] = [];
    const pairs: PairSyntax[] = [];
    let at = skipComments(text, start + 1);
    while (text[at] !== closer) {
      let last = this.node(at, depth, true);
      if (!last) return undefined;
      if (closer === ']') items.push(last);
      else {
        const key = last;
        const colon = skipSpaces(text, key.end);
        last = text[colon] === ':' ? this.node(skipComments(text, colon + 1), depth, true) : undefined;
        if (!last) return undefined;
        pairs.push({ key, value: last });
      }
      at = skipComments(text, last.end);
      if (text[at] === ',') at = skipComments(text, at + 1);
      else if (text[at] !== closer) return undefined;
    }
    const end = at + 1;
    return closer === ']'
      ? { kind: 'list', isFlow: true, items, start, end }
      : { kind: 'map', isFlow: true, pairs, start, end };
  }
}
