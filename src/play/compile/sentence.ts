// A step is a sentence: a verb, and formulas with small words between them. In a formula no name ever follows a value,
// so a name that does must be one of those words.
import { type Span, spanWithin } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { attempt } from '../../formula/fault.ts';
import type { PlacedText } from '../../formula/syntax.ts';
import { type Token, tokenize } from '../../formula/tokens.ts';
import { isBlank, isFaulty, itemsOf, quoted } from '../../game/nodes.ts';
import { isYamlEffect } from '../../game/play-files.ts';
import type { SourceEntry, SourceNode, SourceScalar } from '../../source/node.ts';
import { parseYaml } from '../../source/yaml.ts';

/** A step as typed. One that ends in a colon has a body. */
export interface TypedStep {
  readonly source: PlacedText;
  readonly body?: SourceNode;
}

export interface Form {
  /** How to write it, for hints. */
  readonly usage: string;
  /** The words that may follow the verb. Of each group, one is needed. */
  readonly needs?: readonly (readonly string[])[];
  readonly allows?: readonly string[];
  /** Nothing follows the verb itself. */
  readonly isBare?: boolean;
  /** What follows the verb is names, and no formula. */
  readonly isPlain?: boolean;
  readonly body?: 'needed' | 'allowed';
}

export interface Sentence extends TypedStep {
  readonly verb: string;
  readonly span: Span;
  /** The verb that the steps under it may leave out. */
  readonly implied?: string;
  /** What follows the verb. */
  readonly object: PlacedText;
  /** What follows each of the other words. */
  readonly parts: ReadonlyMap<string, PlacedText>;
}

const BARE_WORDS = ['at random', 'times'];

export function slice(source: PlacedText, start: number, end?: number): PlacedText {
  const part = source.text.slice(start, end);
  const from = start + part.length - part.trimStart().length;
  return { text: part.trim(), spanAt: (offset, length) => source.spanAt(from + offset, length) };
}

/** Names with commas between them. One that holds a comma is in double quotes. */
export function commaSeparated(source: PlacedText): PlacedText[] {
  return [...source.text.matchAll(/\s*"([^"]*)"\s*|[^,]+/g)].map(({ 0: whole, 1: inner, index }) => {
    const start = inner === undefined ? index : index + whole.indexOf('"') + 1;
    return slice(source, start, start + (inner ?? whole).length);
  });
}

export function spanOfText(source: PlacedText): Span {
  return source.spanAt(0, Math.max(1, source.text.length));
}

const keysInCells = new WeakMap<Span, PlacedText>();

export function textOfKey({ key, keySpan }: SourceEntry): PlacedText {
  const known = keysInCells.get(keySpan);
  if (known) return known;
  const quote = (keySpan.length ?? 0) >= key.length + 2 ? 1 : 0;
  const start = { ...keySpan, column: keySpan.column + quote };
  const isExact = keySpan.length === key.length + 2 * quote;
  return { text: key, spanAt: (offset, length) => (isExact ? spanWithin(start, key, offset, length) : keySpan) };
}

/** The steps of a list, of a map of steps with bodies, or of one text that has `;` between them. */
export function linesOf(node: SourceNode | undefined): TypedStep[] {
  return itemsOf(node).flatMap((item): TypedStep[] => {
    if (isFaulty(item) || isBlank(item)) return [];
    if (item.kind === 'list') return linesOf(item);
    if (item.kind === 'map') return item.entries.map((entry) => ({ source: textOfKey(entry), body: entry.value }));
    const steps = item.text.matchAll(item.isCell ? /(?:"[^"]*"|'[^']*'|[^;\n])+/g : /(?:"[^"]*"|'[^']*'|[^;])+/g);
    const sources = [...steps].map(({ 0: text, index }) => slice(item, index, index + text.length));
    return sources.filter(({ text }) => text !== '').map((source) => ({ source }));
  });
}

/** A spreadsheet's cell may hold an effect as steps, or as YAML. `cell` is its text, and gives the place of each part. */
export function unfolded(node: SourceScalar, cell: PlacedText, problems: Problems): SourceNode | undefined {
  const { text } = cell;
  const { span } = node;
  if (!isYamlEffect(text)) return { ...slice(cell, 0), kind: 'scalar', value: text, isCell: true, span };
  const found = new Problems();
  const tree = parseYaml(text, { file: span.file, line: 1, column: 1 }, found);
  for (const fault of found.list) problems.add({ ...fault, length: undefined, excerpt: undefined, ...span });
  const starts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  const inCell = (inner: PlacedText): PlacedText => ({
    text: inner.text,
    spanAt: (offset, length) => {
      const { line, column } = inner.spanAt(offset, length);
      return cell.spanAt((starts[line - 1] ?? 0) + column - 1, length);
    },
  });
  const moved = (part: SourceNode): SourceNode => {
    if (part.kind === 'scalar') return { ...inCell(part), kind: 'scalar', value: part.value, isCell: false, span };
    if (part.kind === 'list') return { kind: 'list', span, items: part.items.map(moved) };
    const entries = part.entries.map((entry) => {
      const keySpan = { ...span };
      keysInCells.set(keySpan, inCell(textOfKey(entry)));
      return { key: entry.key, keySpan, value: moved(entry.value) };
    });
    return { kind: 'map', span, entries };
  };
  return tree && moved(tree);
}

/** The longest of the verbs that the text starts with. */
export function verbOf(text: string, verbs: Iterable<string>): string | undefined {
  const words = `${text.replace(/\s+/g, ' ')} `;
  const found = [...verbs].filter((verb) => words.startsWith(`${verb} `) || words.startsWith(`${verb}(`));
  return found.sort((a, b) => b.length - a.length)[0];
}

/** `isImplied` where the verb is left out, as it may be under `choose` and `cost`. */
export function readSentence(
  line: TypedStep,
  verb: string,
  form: Form,
  problems: Problems,
  isImplied = false,
): Sentence | undefined {
  const { source, body } = line;
  const span = spanOfText(source);
  const refuse = (at: Span, message: string, hint = `write it like \`${form.usage}\``): undefined =>
    problems.error('play-step', at, message, { hint });
  if (body && !form.body)
    return refuse(span, `no steps go under \`${verb}\``, 'remove the colon; put a text that holds one in quotes');
  if (form.body === 'needed' && (!body || isBlank(body)))
    return refuse(span, `\`${verb}\` needs a colon, and steps under it`);
  const rest = slice(
    source,
    isImplied ? 0 : (new RegExp(`^${verb.replaceAll(' ', '\\s+')}`).exec(source.text)?.[0].length ?? 0),
  );
  if (form.isPlain) return { ...line, verb, span, object: rest, parts: new Map() };
  const tokens = attempt(() => tokenize(rest), problems);
  if (!tokens) return undefined;

  const words = [...(form.needs ?? []).flat(), ...(form.allows ?? []), ...(body ? [] : ['when'])];
  const parts = new Map<string, PlacedText>();
  let [word, start, depth, isFull] = [verb, 0, 0, form.isBare === true];
  const close = (end?: number): boolean => {
    const part = slice(rest, start, end);
    const isBare = word === verb ? form.isBare === true : BARE_WORDS.includes(word);
    if (parts.has(word)) refuse(span, `this step has \`${word}\` twice`);
    else if (part.text === '' && !isBare) refuse(span, `something is missing after \`${word}\``);
    else if (part.text !== '' && isBare) refuse(spanOfText(part), `${quoted(part.text)} cannot follow \`${word}\``);
    else return parts.set(word, part).has(word);
    return false;
  };
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] as Token;
    if (token.kind === 'name' && isFull && depth === 0) {
      const next = verbOf(rest.text.slice(token.start).replace('(', ' ('), words);
      if (next === undefined) {
        const at = rest.spanAt(token.start, token.text.length);
        return refuse(
          at,
          `${quoted(token.text)} has no meaning here`,
          didYouMean(token.text, words, `write it like \`${form.usage}\``),
        );
      }
      if (!close(token.start)) return undefined;
      index += next.split(' ').length - 1;
      [word, start, isFull] = [next, (tokens[index] as Token).end, BARE_WORDS.includes(next)];
      continue;
    }
    const symbol = token.kind === 'symbol' ? token.text : undefined;
    depth += symbol === '(' || symbol === '[' ? 1 : symbol === ')' || symbol === ']' ? -1 : 0;
    isFull = symbol === undefined || [')', ']', 'true', 'false'].includes(symbol);
  }
  if (!close()) return undefined;
  for (const group of form.needs ?? []) {
    const given = group.filter((each) => parts.has(each));
    if (given.length === 0) return refuse(span, `this step needs \`${group[0]}\``);
    if (given.length > 1) return refuse(span, `this step cannot have both \`${given[0]}\` and \`${given[1]}\``);
  }
  return { ...line, verb, span, object: parts.get(verb) as PlacedText, parts };
}

export interface Signature {
  readonly name: string;
  readonly span: Span;
  readonly inputs: readonly PlacedText[];
}

/** `name`, or `name(a, b)`: how a routine or an event is declared, and how it is used. */
export function readSignature(source: PlacedText, problems: Problems): Signature | undefined {
  const tokens = attempt(() => tokenize(source), problems);
  if (!tokens) return undefined;
  const [name, opener] = tokens;
  const inputs: PlacedText[] = [];
  let [depth, start, end] = [0, opener?.end ?? 0, name?.end];
  for (const { kind, text, ...token } of opener?.text === '(' ? tokens.slice(1) : []) {
    if (kind !== 'symbol') continue;
    depth += text === '(' || text === '[' ? 1 : text === ')' || text === ']' ? -1 : 0;
    if (depth > 1 || (depth === 1 && text !== ',')) continue;
    const input = slice(source, start, token.start);
    if (input.text !== '') inputs.push(input);
    start = end = token.end;
    if (depth === 0) break;
  }
  if (name?.kind === 'name' && depth === 0 && end === tokens.at(-1)?.end)
    return { name: name.text, span: source.spanAt(name.start, name.text.length), inputs };
  return problems.error('play-step', spanOfText(source), `${quoted(source.text)} is not a name with its inputs`, {
    hint: 'write it like `draw(2)`, or just `tidy_up`',
  });
}
