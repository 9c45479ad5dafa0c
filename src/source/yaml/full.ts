import { createRequire } from 'node:module';
import type { CST, ParsedNode, Scalar } from 'yaml';
import { LIMITS } from '../../diagnostics/limits.ts';
import { type Budget, checkDepth, OverLimit } from './budget.ts';
import { isWhite } from './scan.ts';
import { plainScalar, type Syntax, textScalar } from './syntax.ts';

/** Why a piece of text is not YAML, in the `yaml` package's terms. */
export interface Failure {
  readonly kind: 'failure';
  readonly code: string;
  readonly message: string;
  readonly offset: number;
}

const NODES_PER_CALL = 8;
const NODES_PER_TOKEN = 0.5;
const TAGS = /^tag:yaml\.org,2002:(?:str|int|float|bool|null|map|seq)$/;

let loaded: typeof import('yaml') | undefined;

/** Most files never need the package, and loading it takes longer than reading them. */
function yaml(): typeof import('yaml') {
  loaded ??= createRequire(import.meta.url)('yaml') as typeof import('yaml');
  return loaded;
}

/** Parses any YAML with the `yaml` package. `piece[0]` is at offset `shift` of its file. */
export function parseFully(piece: string, shift: number, depth: number, budget: Budget): Syntax | Failure {
  const { Composer, Lexer, Parser } = yaml();
  budget.spend(NODES_PER_CALL, shift);
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let count = 0;
  for (const lexeme of new Lexer().lex(piece)) {
    // The package holds all of a piece's tokens at once, at about a kilobyte each.
    if (++count > LIMITS.yamlTokens.most) throw new OverLimit('yamlTokens', shift + parser.offset);
    budget.spend(NODES_PER_TOKEN, shift + parser.offset);
    checkDepth(depth + parser.stack.length - 2, shift + parser.offset);
    tokens.push(...parser.next(lexeme));
  }
  tokens.push(...parser.end());
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false });
  const [document] = withoutStackTraces(() => [...composer.compose(tokens, true, piece.length)]);
  const [error] = document?.errors ?? [];
  if (error) return { kind: 'failure', code: error.code, message: error.message, offset: shift + error.pos[0] };
  const converter = new Converter(piece, shift);
  const root = converter.node(document?.contents ?? null, 0);
  return converter.failure ?? root;
}

/** The package makes an `Error` for each fault, and a hostile piece has a hundred thousand. */
function withoutStackTraces<T>(work: () => T): T {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return work();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

class Converter {
  failure?: Failure;

  constructor(
    private readonly piece: string,
    private readonly shift: number,
  ) {}

  node(node: ParsedNode | null, near: number): Syntax {
    const { isAlias, isScalar, isSeq } = yaml();
    if (!node) return plainScalar('', near + this.shift, near + this.shift);
    const [start, end] = [node.range[0] + this.shift, node.range[1] + this.shift];
    if (isAlias(node)) return { kind: 'alias', name: node.source, start, end };
    if (node.tag !== undefined && !TAGS.test(node.tag)) {
      const offset = this.piece.lastIndexOf('!', node.range[0]) + this.shift;
      this.failure ??= { kind: 'failure', code: 'TAG', message: 'a `!` starts a tag, and tags are not used', offset };
    }
    const { anchor } = node;
    if (isScalar(node)) return { ...this.#scalar(node), anchor };
    const isFlow = node.flow === true;
    if (isSeq(node)) {
      const items = node.items.map((item) => this.node(item, node.range[0]));
      return { kind: 'list', isFlow, items, anchor, start, end: isFlow ? end : (items.at(-1)?.end ?? end) };
    }
    const pairs = node.items.map(({ key, value }) => ({
      key: this.node(key, node.range[0]),
      value: value ? this.node(value, node.range[0]) : undefined,
    }));
    const last = pairs.at(-1)?.value ?? pairs.at(-1)?.key;
    return { kind: 'map', isFlow, pairs, anchor, start, end: isFlow ? end : (last?.end ?? end) };
  }

  #scalar(node: Scalar.Parsed): Syntax {
    let [start, end] = node.range;
    while (end > 0 && isWhite(this.piece[end - 1])) end -= 1;
    start = Math.min(start, end);
    const isPlain = (node.type ?? 'PLAIN') === 'PLAIN' && !node.tag?.endsWith('str');
    return (isPlain ? plainScalar : textScalar)(node.source, start + this.shift, end + this.shift);
  }
}
