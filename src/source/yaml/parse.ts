import { Composer, CST, isAlias, isScalar, isSeq, Lexer, type ParsedNode, Parser, type Scalar } from 'yaml';
import { LIMITS } from '../../diagnostics/limits.ts';
import { isWhite, skipSpaces } from './scan.ts';
import { plainScalar, type Syntax, textScalar } from './syntax.ts';

/** Why a text cannot be read. `code` is the `yaml` package's, or one of `TAG`, `NO_BREAK_SPACE` and `MULTIPLE_DOCS`. */
export interface YamlFailure {
  readonly kind: 'failure';
  readonly code: string;
  readonly message: string;
  readonly offset: number;
}

/** Unwinds the reader when a text is beyond a limit. `parseDocument` catches it. */
export class YamlOverLimit extends Error {
  constructor(
    readonly limit: 'nesting' | 'yamlNodes' | 'yamlTokens' | 'yamlAliasNodes',
    readonly offset: number,
  ) {
    super(limit);
  }
}

export function checkDepth(depth: number, offset: number): void {
  if (depth > LIMITS.nesting.most) throw new YamlOverLimit('nesting', offset);
}

/** Tags are only noted. Every scalar stays text, for `plainScalar` to read, and `AliasResolver` finds repeated keys. */
const OPTIONS = { schema: 'failsafe', resolveKnownTags: false, uniqueKeys: false } as const;

const STANDARD_TAG = 'tag:yaml.org,2002:';
const CORE_TAGS = ['str', 'int', 'float', 'bool', 'null', 'seq', 'map'];
const TAGS = {
  scalar: [...CORE_TAGS, 'timestamp', 'merge'],
  list: [...CORE_TAGS, 'omap', 'pairs'],
  map: [...CORE_TAGS, 'omap', 'set'],
};

/**
 * Parses with the `yaml` package, a stage at a time so that limits apply before memory is spent.
 * `text[0]` is at offset `shift` of its file. `replacements` take the place of the scalars at their offsets.
 */
export function parseSyntax(text: string, shift = 0, replacements?: ReadonlyMap<number, Syntax>): Syntax | YamlFailure {
  const { contents, tags, failure } = compose(text, shift);
  if (failure) return failure;
  const converter = new Converter(text, shift, tags, replacements);
  const root = converter.node(contents, 0);
  return converter.failure ?? root;
}

function compose(text: string, shift: number): { contents: ParsedNode | null; tags: number[]; failure?: YamlFailure } {
  const { lexemes, tags } = lexemesOf(text, shift);
  const tokens = tokensOf(lexemes, shift);
  let failure: YamlFailure | undefined;
  const fail = (code: string, message: string, offset: number): void => {
    failure ??= { kind: 'failure', code, message, offset: shift + offset };
  };
  const composer = new Composer(OPTIONS);
  // The package's own handler makes an `Error` for every fault, and a file may have a million.
  Object.assign(composer, {
    onError(at: number | number[] | CST.Token, code: string, message: string, isWarning?: boolean): void {
      if (!isWarning) fail(code, message, typeof at === 'number' ? at : Array.isArray(at) ? (at[0] ?? 0) : at.offset);
    },
  });
  const first = tokens.findIndex(({ type }) => type === 'document');
  const next = tokens.findIndex(({ type }, index) => index > first && (type === 'document' || type === 'directive'));
  const end = first === -1 || next === -1 ? tokens.length : next;
  const [document] = composer.compose(tokens.slice(0, end), true, text.length);
  for (const { code, message, pos } of document?.errors ?? []) fail(code, message, pos[0]);
  if (tokens.slice(end).some((token) => token.type === 'error' || (token.type === 'document' && token.value))) {
    const marker = tokens.find(({ type }, index) => type === 'doc-end' || index === end);
    fail('MULTIPLE_DOCS', 'more than one document', marker?.offset ?? 0);
  }
  return { contents: document?.contents ?? null, tags, failure };
}

const MARKERS = new Set([CST.DOCUMENT, CST.FLOW_END, CST.SCALAR]);

/** A lexeme costs a few bytes and a parsed value a thousand, so the size of a text is settled here. */
function lexemesOf(text: string, shift: number): { lexemes: string[]; tags: number[] } {
  const lexemes: string[] = [];
  const tags: number[] = [];
  let [offset, signs, values] = [0, 0, 0];
  let [isText, awaitsValue] = [false, false];
  for (const lexeme of new Lexer().lex(text)) {
    lexemes.push(lexeme);
    if (!isText && MARKERS.has(lexeme)) {
      isText = lexeme === CST.SCALAR;
      continue;
    }
    const first = isText ? '"' : lexeme.charAt(0);
    if (first === '!') tags.push(offset);
    const isValue = '"\'*[{'.includes(first);
    const isSeparator = '-?:,'.includes(first);
    // Between two separators lies a blank value.
    if (isValue || (isSeparator && awaitsValue)) values += 1;
    if (isValue || isSeparator) awaitsValue = isSeparator;
    if (values > LIMITS.yamlNodes.most) throw new YamlOverLimit('yamlNodes', shift + offset);
    if (++signs > LIMITS.yamlTokens.most) throw new YamlOverLimit('yamlTokens', shift + offset);
    offset += lexeme.length;
    isText = false;
  }
  return { lexemes, tags };
}

/** Up to the first sign that belongs to no document. */
function tokensOf(lexemes: readonly string[], shift: number): CST.Token[] {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  for (const lexeme of lexemes) {
    for (const token of parser.next(lexeme)) tokens.push(token);
    // The stack also holds the document, and the scalar being read.
    checkDepth(parser.stack.length - 2, shift + parser.offset);
    if (tokens.at(-1)?.type === 'error') break;
  }
  for (const token of parser.end()) tokens.push(token);
  return tokens;
}

class Converter {
  failure?: YamlFailure;

  constructor(
    private readonly text: string,
    private readonly shift: number,
    private readonly tagOffsets: readonly number[],
    private readonly replacements?: ReadonlyMap<number, Syntax>,
  ) {}

  node(node: ParsedNode | null, near: number): Syntax {
    if (!node) return plainScalar('', near + this.shift, near + this.shift);
    const start = node.range[0] + this.shift;
    const end = node.range[1] + this.shift;
    if (isAlias(node)) return { kind: 'alias', name: node.source, start, end };
    const { anchor } = node;
    if (isScalar(node)) {
      const typed = this.#scalar(node);
      const scalar = this.replacements?.get(start) ?? typed;
      return anchor === undefined ? scalar : { ...scalar, anchor };
    }
    const isFlow = node.flow === true;
    if (isSeq(node)) {
      const tag = this.#tagOf(node, 'list');
      const items = node.items.map((item) => this.node(item, node.range[0]));
      return { kind: 'list', isFlow, items, anchor, tag, start, end: isFlow ? end : (items.at(-1)?.end ?? end) };
    }
    const tag = this.#tagOf(node, 'map');
    const pairs = node.items.map(({ key, value }) => {
      if (!isFlow && key && this.#isOddlyIndented(key.range[0]))
        this.#fail('NO_BREAK_SPACE', 'a field name starts with a no-break space', key.range[0]);
      return { key: this.node(key, node.range[0]), value: value ? this.node(value, node.range[0]) : undefined };
    });
    const last = pairs.at(-1)?.value ?? pairs.at(-1)?.key;
    return { kind: 'map', isFlow, pairs, anchor, tag, start, end: isFlow ? end : (last?.end ?? end) };
  }

  /** To YAML, a line indented with no-break spaces has them in its key. */
  #isOddlyIndented(key: number): boolean {
    const { text } = this;
    return text[key] === '\u00a0' && skipSpaces(text, text.lastIndexOf('\n', key) + 1) === key;
  }

  #scalar(node: Scalar.Parsed): Syntax {
    let end = node.range[1];
    while (end > 0 && isWhite(this.text[end - 1])) end -= 1;
    const start = Math.min(node.range[0], end);
    const tag = this.#tagOf(node, 'scalar');
    const isText = tag === undefined ? (node.type ?? 'PLAIN') !== 'PLAIN' : tag === 'str';
    return (isText ? textScalar : plainScalar)(node.source, start + this.shift, end + this.shift);
  }

  #tagOf({ tag, range }: ParsedNode, kind: keyof typeof TAGS): string | undefined {
    if (tag === undefined || this.failure) return undefined;
    const known = TAGS[kind].find((name) => tag === STANDARD_TAG + name);
    if (!known) this.#fail('TAG', tag, this.tagOffsets.findLast((offset) => offset < range[0]) ?? range[0]);
    return known;
  }

  #fail(code: string, message: string, offset: number): void {
    this.failure ??= { kind: 'failure', code, message, offset: offset + this.shift };
  }
}
