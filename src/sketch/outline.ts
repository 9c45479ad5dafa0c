// A template as it is typed, with every branch there at once, and the offsets that an edit needs.
import { parse } from 'handlebars/dist/cjs/handlebars/compiler/base.js';
import { Parser } from 'htmlparser2';
import type { Span } from '../diagnostics/diagnostic.ts';
import { stretchAt } from '../face/template/source.ts';
import { readRules, type TypedRule } from './typed-css.ts';

export interface TextRange {
  readonly start: number;
  readonly end: number;
}

export interface Attribute extends TextRange {
  readonly name: string;
  /** Inside its quotes. Absent where it has no value, or for a helper's option, where that is not quoted text. */
  readonly value?: TextRange;
}

/** An HTML element, a `{{tag}}`, a `{{#block}}` or a `{{> partial}}`. */
export interface Node extends TextRange {
  readonly kind: 'element' | 'tag' | 'block' | 'partial';
  readonly name: string;
  readonly outline: TypedTemplate;
  readonly children: Node[];
  /** An element's attributes, or a helper's options. */
  readonly attributes: Attribute[];
  readonly params: readonly hbs.AST.Expression[];
  /** An element's content, or each branch of a block. */
  readonly branches: TextRange[];
  parent?: Node;
  /** It starts in one branch and ends in another, so it cannot be cut out whole. */
  isTangled?: boolean;
}

/** Stands for each character of a Handlebars tag. HTML and CSS both read it as a letter. */
const BLOT = '\ue000';

const UNPRINTED = new Set(['style', 'link', 'meta', 'title', 'br', 'wbr']);

export function isPrinted({ kind, name }: Node): boolean {
  return kind === 'element' ? !UNPRINTED.has(name) : kind === 'tag' && /^(?:icon|image|moves)$/.test(name);
}

export function isWithin(inner: TextRange, outer: TextRange): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function descendantsOf(node: Node): Node[] {
  return node.children.flatMap((child) => [child, ...descendantsOf(child)]);
}

/** A template or a stylesheet, which the renderer has already read without fault. */
export class TypedTemplate {
  /** In the order of the text. */
  readonly nodes: Node[] = [];
  readonly rules: TypedRule[] = [];
  /** The text with Handlebars tags blotted out, and their comments blank. */
  readonly blotted: string;
  /** The content of each `<style>` that applies whatever the row. */
  readonly sheets: TextRange[] = [];
  readonly #lineStarts: number[];
  readonly #blocks: Node[] = [];

  constructor(
    readonly file: string,
    readonly text: string,
  ) {
    this.#lineStarts = [0, ...[...text.matchAll(/\r\n?|\n/g)].map((match) => match.index + match[0].length)];
    this.blotted = text;
    if (/\.css$/i.test(file)) this.sheets.push({ start: 0, end: text.length });
    else {
      const [found, characters] = [[] as Node[], Array<string>(text.length).fill(BLOT)];
      this.#readProgram(parse(text.replace(/\r\n?/g, '\n')), found, characters);
      this.blotted = characters.join('');
      this.#nest([...found, ...this.#elements()]);
    }
    for (const sheet of this.sheets) this.rules.push(...readRules(this, sheet));
  }

  offsetOf({ line, column }: Pick<Span, 'line' | 'column'>): number {
    return (this.#lineStarts[line - 1] ?? 0) + column - 1;
  }

  spanAt(offset: number): Span {
    const line = stretchAt(this.#lineStarts, offset);
    return { file: this.file, line: line + 1, column: offset - (this.#lineStarts[line] ?? 0) + 1 };
  }

  rangeOf({ loc: { start, end } }: hbs.AST.Node): TextRange {
    return { start: this.offsetOf(start) + 1, end: this.offsetOf(end) + 1 };
  }

  slice({ start, end }: TextRange): string {
    return this.text.slice(start, end);
  }

  /** Whether a block starts or ends in here, so that what it holds differs from row to row. */
  hasBlockIn(range: TextRange): boolean {
    return this.#blocks.some(({ start, end }) => [start, end - 1].some((at) => at >= range.start && at < range.end));
  }

  #readProgram(program: hbs.AST.Program | undefined, found: Node[], characters: string[]): void {
    for (const statement of program?.body ?? []) {
      const range = this.rangeOf(statement);
      if (statement.type === 'ContentStatement' || statement.type === 'CommentStatement') {
        for (let at = range.start; at < range.end; at++)
          characters[at] = statement.type === 'CommentStatement' ? ' ' : this.text.charAt(at);
        continue;
      }
      const { path, name = path, params, hash } = statement as hbs.AST.BlockStatement & { name?: hbs.AST.Node };
      const isBlock = 'program' in statement || 'inverse' in statement;
      const node: Node = {
        ...range,
        kind: statement.type.startsWith('Partial') ? 'partial' : isBlock ? 'block' : 'tag',
        // A bare `{{icon}}` is a field, which has no name here.
        name: isBlock || name !== path || params.length > 0 ? String((name as hbs.AST.PathExpression).original) : '',
        outline: this,
        children: [],
        attributes: (hash?.pairs ?? []).map((pair) => this.#option(pair)),
        params: isBlock || name !== path || params.length > 0 ? params : [path],
        branches: [],
      };
      found.push(node);
      if (isBlock) this.#blocks.push(node);
      for (const branch of branchesOf(statement as hbs.AST.BlockStatement)) {
        const [first, last] = [branch.body[0], branch.body.at(-1)];
        node.branches.push({ start: first ? this.rangeOf(first).start : 0, end: last ? this.rangeOf(last).end : 0 });
        this.#readProgram(branch, found, characters);
      }
    }
  }

  #option(pair: hbs.AST.HashPair): Attribute {
    const { start, end } = this.rangeOf(pair.value);
    const value = pair.value.type === 'StringLiteral' ? { start: start + 1, end: end - 1 } : undefined;
    return { ...this.rangeOf(pair), name: pair.key, value };
  }

  #elements(): Node[] {
    const { blotted } = this;
    const [found, open] = [
      [] as Node[],
      [] as { name: string; start: number; attributes: Attribute[]; inside: number }[],
    ];
    const parser: Parser = new Parser(
      {
        onopentagname: (name) => open.push({ name, start: parser.startIndex, attributes: [], inside: 0 }),
        onattribute(name, _text, quote) {
          const start = parser.startIndex;
          const typed = /^([^\s=/>]+)(?:(\s*=\s*)("[^"]*"|'[^']*'|[^\s>]*))?/.exec(
            blotted.slice(start, parser.endIndex + 1),
          );
          const [end, given = ''] = [start + (typed?.[0].length ?? 0), typed?.[3]];
          const value = quote ? { start: end - given.length + 1, end: end - 1 } : { start: end - given.length, end };
          open.at(-1)?.attributes.push({ name, start, end, value: quote === undefined ? undefined : value });
        },
        onopentag() {
          const own = open.at(-1);
          if (own) own.inside = parser.endIndex + 1;
        },
        onclosetag: (_name, isImplied) => {
          const { name = '', start = 0, attributes = [], inside = 0 } = open.pop() ?? {};
          const close = Math.max(inside, parser.startIndex);
          const end = isImplied
            ? inside + blotted.slice(inside, close).trimEnd().length
            : blotted.indexOf('>', close) + 1;
          const branches = [{ start: inside, end: isImplied ? end : close }];
          found.push({
            kind: 'element',
            name,
            start,
            end,
            attributes,
            branches,
            params: [],
            children: [],
            outline: this,
          });
        },
      },
      { recognizeSelfClosing: true, lowerCaseAttributeNames: false },
    );
    parser.end(blotted);
    return found;
  }

  #nest(all: Node[]): void {
    const open: Node[] = [];
    for (const node of all.sort((a, b) => a.start - b.start || b.end - a.end)) {
      while ((open.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= node.start) open.pop();
      const parent = open.at(-1);
      if (parent && !parent.branches.some((branch) => isWithin(node, branch))) {
        if (node.end <= (parent.branches[0]?.start ?? 0)) continue;
        parent.isTangled = node.isTangled = true;
      }
      if (parent?.kind === 'element' && (parent.name === 'svg' || parent.name === 'style')) continue;
      node.parent = parent;
      parent?.children.push(node);
      this.nodes.push(node);
      open.push(node);
      const [content] = node.branches;
      const isSheet = node.kind === 'element' && node.name === 'style' && open.every(({ kind }) => kind === 'element');
      if (isSheet && content && !this.hasBlockIn(content)) this.sheets.push(content);
    }
  }
}

/** `{{else if}}` is a block of its own to the parser, and only one more branch here. */
function branchesOf({ program, inverse }: hbs.AST.BlockStatement): hbs.AST.Program[] {
  const chained = inverse && 'chained' in inverse && inverse.chained ? inverse.body[0] : undefined;
  return [program, ...(chained ? branchesOf(chained as hbs.AST.BlockStatement) : [inverse])].filter(Boolean);
}

export function attributeOf(node: Node, name: string): Attribute | undefined {
  return node.attributes.find((attribute) => attribute.name === name);
}

/** The classes that it has whatever the row. */
export function classesOf(node: Node): string[] {
  const value = attributeOf(node, 'class')?.value;
  if (!value) return [];
  const { blotted, text } = node.outline;
  const typed = (node.kind === 'element' ? blotted : text).slice(value.start, value.end);
  const plain = node.outline.hasBlockIn(value) ? typed.replace(new RegExp(`\\S*${BLOT}.*${BLOT}\\S*`, 's'), '') : typed;
  return plain.split(/\s+/).filter((name) => /^[\p{L}_][\p{L}\d_-]*$/u.test(name));
}
