import type { Span } from '../../diagnostics/diagnostic.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { nearest } from '../../diagnostics/suggest.ts';
import type { Lines } from '../lines.ts';
import type { SourceEntry, SourceNode } from '../node.ts';
import { warnOfLostTail } from './lost-tail.ts';
import { checkDepth, YamlOverLimit } from './parse.ts';
import { quoteHint, shortened } from './quote.ts';
import { YamlScalar } from './scalar.ts';
import type { AliasSyntax, Extent, ListSyntax, MapSyntax, PairSyntax, ScalarSyntax, Syntax } from './syntax.ts';

/** An anchored node, with what repeating it costs. */
interface Anchored {
  readonly node: SourceNode;
  readonly size: number;
  readonly height: number;
}

/** Long text weighs more, or a few aliases could make gigabytes of it. */
const CHARACTERS_PER_NODE = 40;
const MOST_FAULTS = 1_000;
const MOST_WARNINGS = 20_000;

/** Follows aliases and merge keys, and catches valid YAML that cannot be what a designer meant. */
export class AliasResolver {
  /** Whether part of the document is missing, so that checking the rest would report false faults. */
  isBeyondRepair = false;
  readonly #anchors = new Map<string, Anchored>();
  #size = 0;
  #repeated = 0;
  #deepest = 0;
  #faults = 0;
  #warnings = 0;
  readonly #isJson: boolean;

  constructor(
    private readonly lines: Lines,
    private readonly problems: Problems,
  ) {
    this.#isJson = /\.json$/i.test(lines.origin.file);
  }

  node(syntax: Syntax, depth: number): SourceNode {
    if (syntax.anchor === undefined) return this.#unanchored(syntax, depth);
    const [sizeBefore, deepestBefore] = [this.#size, this.#deepest];
    this.#deepest = depth;
    const node = this.#unanchored(syntax, depth);
    this.#anchors.set(syntax.anchor, { node, size: this.#size - sizeBefore, height: this.#deepest - depth });
    this.#deepest = Math.max(this.#deepest, deepestBefore);
    return node;
  }

  #unanchored(syntax: Syntax, depth: number): SourceNode {
    this.#size += 1;
    this.#deepest = Math.max(this.#deepest, depth);
    if (syntax.kind === 'alias') return this.#alias(syntax, depth);
    if (syntax.kind === 'list') return this.#list(syntax, depth);
    if (syntax.kind === 'map') return this.#map(syntax, depth);
    this.#size += Math.floor(syntax.text.length / CHARACTERS_PER_NODE);
    if (this.#warnings < MOST_WARNINGS && warnOfLostTail(syntax, this.lines, this.problems)) this.#warnings += 1;
    if (this.#isJson) this.#checkQuoted(syntax);
    return new YamlScalar(syntax.text, syntax.value, this.lines, syntax.start, syntax.end);
  }

  /** YAML would read `1 "cost": 2`, where a comma is missing, as one piece of text. */
  #checkQuoted(scalar: ScalarSyntax): void {
    if (typeof scalar.value !== 'string' || this.lines.text[scalar.start] === '"') return;
    if (this.lines.text[scalar.start] === "'" || !this.#hasRoomForFault()) return;
    this.isBeyondRepair = true;
    this.problems.error('yaml-syntax', this.#span(scalar), `\`${shortened(scalar.text)}\` is not a JSON value`, {
      hint: 'put a comma between values, and text in double quotes',
    });
  }

  #alias(alias: AliasSyntax, depth: number): SourceNode {
    const anchored = this.#anchors.get(alias.name);
    if (anchored) {
      this.#size += anchored.size;
      this.#repeated += anchored.size;
      this.#deepest = Math.max(this.#deepest, depth + anchored.height);
      if (this.#repeated > LIMITS.yamlAliasNodes.most) throw new YamlOverLimit('yamlAliasNodes', alias.start);
      checkDepth(this.#deepest, alias.start);
      return anchored.node;
    }
    if (alias.name.includes('*')) return this.#meantAsText(alias, '*');
    this.isBeyondRepair = true;
    if (this.#hasRoomForFault()) {
      const meant = this.#faults < 20 ? nearest(alias.name, this.#anchors.keys()) : undefined;
      const message = `nothing above this is marked \`&${shortened(alias.name)}\``;
      this.problems.error('yaml-alias-unknown', this.#span(alias), message, {
        hint: meant ? `did you mean \`*${meant}\`?` : `mark an earlier value so, or ${quoteHint(this.lines, alias)}`,
      });
    }
    return this.#asText(alias);
  }

  #list(list: ListSyntax, depth: number): SourceNode {
    if (list.tag === 'omap' && list.items.every((item) => item.kind === 'map')) {
      return this.#map({ ...list, kind: 'map', pairs: list.items.flatMap(({ pairs }) => pairs) }, depth);
    }
    if (this.#isReference(list)) return this.#meantAsText(list, '[[');
    const items = list.items.map((item) => this.node(item, depth + 1));
    return { kind: 'list', items, span: this.lines.span(list.start) };
  }

  /** `[[Intern]]` is markup far more often than it is a list in a list. */
  #isReference({ items, start, end }: ListSyntax): boolean {
    const [inner] = items;
    if (items.length !== 1 || inner?.kind !== 'list' || inner.items.length !== 1) return false;
    return /^\[\[\p{L}[^\n]*\]\]$/u.test(this.lines.text.slice(start, end));
  }

  #map(map: MapSyntax, depth: number): SourceNode {
    if (
      map.tag === 'set' &&
      map.pairs.every(({ value }) => !value || (value.kind === 'scalar' && value.value === null))
    ) {
      return this.#list({ ...map, kind: 'list', items: map.pairs.map(({ key }) => key) }, depth);
    }
    const [first] = map.pairs;
    if (map.isFlow && first && map.pairs.every((pair) => !pair.value)) return this.#meantAsText(map, '{');
    const entries = new Map<string, SourceEntry>();
    const typed = new Map<string, Syntax>();
    for (const [index, pair] of map.pairs.entries()) {
      const key = pair.key.kind === 'scalar' && !pair.key.anchor ? pair.key : this.node(pair.key, depth + 1);
      if (key.kind !== 'scalar' || !pair.value) {
        this.#reportOddPair(pair, map.pairs[index - 1]);
        continue;
      }
      this.#size += 1 + Math.floor(key.text.length / CHARACTERS_PER_NODE);
      const read = this.node(pair.value, depth + 1);
      const value = this.#rejoined(map, index) ?? read;
      const name = key.value === null ? this.lines.text.slice(pair.key.start, pair.key.end) : key.text;
      const earlier = typed.get(name);
      if (name === '<<' && this.lines.text[pair.key.start] === '<') this.#merge(value, pair.value, entries);
      else if (earlier) this.#reportRepeat(name, pair, earlier);
      else {
        typed.set(name, pair.key);
        entries.set(name, { key: name, keySpan: this.#span(pair.key), value });
      }
    }
    return { kind: 'map', entries: [...entries.values()], span: this.lines.span(map.start) };
  }

  #merge(value: SourceNode, at: Extent, entries: Map<string, SourceEntry>): void {
    for (const source of value.kind === 'list' ? value.items : [value]) {
      if (source.kind === 'map') {
        for (const entry of source.entries) if (!entries.has(entry.key)) entries.set(entry.key, entry);
      } else if (!this.isBeyondRepair) {
        this.isBeyondRepair = true;
        this.problems.error('yaml-alias-unknown', this.#span(at), '`<<` can only copy fields, and this has none', {
          hint: 'mark a row with `&base`, then write `<<: *base`',
        });
      }
    }
  }

  #reportRepeat(name: string, { key }: PairSyntax, earlier: Syntax): void {
    if (!this.#hasRoomForFault()) return;
    const line = this.lines.text.slice(key.start, Math.min(this.lines.endOfLine(key.start), key.start + 200));
    const startsRow = earlier.start >= 2 && this.lines.text.startsWith('- ', earlier.start - 2);
    this.problems.error('yaml-key-repeated', this.#span(key), `\`${shortened(name)}\` is given twice`, {
      notes: [`it is first given on line ${this.#span(earlier).line}`],
      hint: startsRow
        ? `if a new row starts here, give it a dash: - ${shortened(line)}`
        : `keep only one of the two, such as: ${shortened(line)}`,
    });
  }

  /** In `{ text: Draw, then discard }`, the comma makes a key of `then discard`. Gives the value that was meant. */
  #rejoined({ pairs }: MapSyntax, index: number): SourceNode | undefined {
    const [value, next] = [pairs[index]?.value, pairs[index + 1]];
    if (value?.kind !== 'scalar' || !next || next.value) return undefined;
    let last = index + 1;
    while (pairs[last + 1] && !pairs[last + 1]?.value) last += 1;
    const whole = { start: value.start, end: (pairs[last] ?? next).key.end };
    if (this.#hasRoomForFault()) {
      const hint = quoteHint(this.lines, whole);
      this.problems.error('yaml-quotes-needed', this.#span(next.key), 'between braces, a comma ends a value', { hint });
    }
    return this.#asText(whole);
  }

  /** Says nothing of the words after a comma, which belong to the value before them. */
  #reportOddPair({ key, value }: PairSyntax, previous: PairSyntax | undefined): void {
    const followsComma = !value && previous && (!previous.value || previous.value.kind === 'scalar');
    if (followsComma || !this.#hasRoomForFault()) return;
    this.isBeyondRepair = true;
    this.problems.error('yaml-syntax', this.#span(key), 'a field name and a colon should stand here', {
      hint: `write \`field: value\`, or ${quoteHint(this.lines, { start: key.start, end: (value ?? key).end })}`,
    });
  }

  #meantAsText(syntax: Syntax, opener: string): SourceNode {
    if (this.#hasRoomForFault()) {
      const message = `text that starts with \`${opener}\` needs quotes in YAML`;
      this.problems.error('yaml-quotes-needed', this.#span(syntax), message, { hint: quoteHint(this.lines, syntax) });
    }
    return this.#asText(syntax);
  }

  #asText({ start, end }: Extent): SourceNode {
    const text = this.lines.text.slice(start, end);
    return new YamlScalar(text, text, this.lines, start, end);
  }

  #hasRoomForFault(): boolean {
    return ++this.#faults <= MOST_FAULTS;
  }

  #span({ start, end }: Extent): Span {
    return this.lines.span(start, end - start);
  }
}
