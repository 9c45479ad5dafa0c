// The uses in formulas and rulebooks, as their own checkers resolve them.
import type { Span } from '../../diagnostics/diagnostic.ts';
import type { BookUse, Observer, Owner } from '../../formula/observer.ts';
import type { Scope } from '../../formula/scope.ts';
import { type Extent, type Node, type PlacedText, spanOf } from '../../formula/syntax.ts';
import type { Term } from '../../formula/term.ts';
import { single } from '../../formula/types.ts';
import { fieldCalled, type RecordType, type Type } from '../../formula/value.ts';
import { collectionsOf } from '../../game/collections.ts';
import { matchingRows } from '../../game/references.ts';
import { formatOf } from '../../source/data-format.ts';
import type { Carrier, Flows, Literal } from './flows.ts';
import { type Passages, partOf } from './passages.ts';
import { type Finder, formulaThing, type ThingKey } from './uses.ts';

const EQUALITIES = ['=', '!=', 'in', 'not in'];
/** Functions that give back some of their first input. */
const PICKERS = ['at', 'sort', 'unique', 'repeated', 'die'];

interface Read {
  readonly at: Extent;
  readonly owner: Owner;
  readonly name: string;
}

/** Keeps what it is told while a game loads, since what that means is known only once it has. */
export class Listener implements Observer {
  readonly reads = new Map<Node, Read[]>();
  readonly terms: Term[] = [];
  readonly examples: [Term, Term][] = [];
  /** For each text that was read as markup, a scope of each kind that it was read in. */
  readonly scopes = new Map<string, Map<unknown, Scope>>();
  readonly bookUses: BookUse[] = [];

  constructor(private readonly passages: Passages) {}

  cell(text: string, span: Span): PlacedText | undefined {
    const place = this.passages.scalar(span, text);
    return place && this.passages.placed(place);
  }

  name(node: Node, at: Extent, owner: Owner, name: string): void {
    this.reads.set(node, [...(this.reads.get(node) ?? []), { at, owner, name }]);
  }

  term(term: Term): void {
    const { node } = term;
    const isTelling = node.kind === 'call' || (node.kind === 'binary' && EQUALITIES.includes(node.operator));
    if (isTelling || (node.kind === 'literal' && typeof node.value === 'string')) this.terms.push(term);
  }

  example(formula: Term, stated: Term): void {
    this.examples.push([formula, stated]);
  }

  markup(text: string, scope: Scope): void {
    if (text.includes('`')) this.scopes.set(text, (this.scopes.get(text) ?? new Map()).set(scope.row?.type, scope));
  }

  book(use: BookUse): void {
    this.bookUses.push(use);
  }
}

export class FormulaUses {
  /** A template gives each text a type of its own, by which a formula that reads one of its names can trace it. */
  readonly carried = new WeakMap<Type, () => readonly Carrier[]>();
  readonly #paths = new Map<RecordType, string>();
  readonly #bodies = new Map<PlacedText, number>();

  constructor(
    private readonly heard: Listener,
    private readonly finder: Finder,
    private readonly flows: Flows,
  ) {}

  /** Says where a record that is no row is declared, such as `staff.perks`. */
  declare(path: string, type: Type | undefined): void {
    const record = type && single(type);
    if (record?.kind !== 'record' || record.collection !== undefined || this.#paths.has(record)) return;
    this.#paths.set(record, path);
    for (const part of record.mixes ?? []) this.declare(path, part);
    for (const [name, inner] of record.fields) this.declare(`${path}.${name}`, inner);
  }

  /** The path of a record, or of each that it mixes. The game's own is empty. */
  pathsOf(owner: Owner): string[] {
    if (owner === undefined) return [];
    if (owner === 'game' || owner === this.finder.game.record.type) return [''];
    const path = owner.live ? undefined : (owner.collection ?? this.#paths.get(owner));
    return path === undefined ? (owner.mixes ?? []).flatMap((part) => this.pathsOf(part)) : [path];
  }

  thingsOf(owner: Owner, name: string): ThingKey[] {
    // Pieces in play have the fields of several components, and their counters besides.
    if (typeof owner === 'object' && owner.live)
      return (owner.mixes ?? []).flatMap((rows) => (rows.fields.has(name) ? this.thingsOf(rows, name) : []));
    return this.pathsOf(owner).map((path) => (path === '' ? name : `${path}.${name}`));
  }

  /** What reading a field gives. A row's id and name are no mere text. */
  carriersOfField(owner: Owner, name: string): Carrier[] {
    return this.pathsOf(owner).map((path): Carrier => {
      const rows = collectionsOf(this.finder.game).find(({ key }) => key === path)?.rows;
      if (rows && name === 'id') return { kind: 'id', of: path };
      if (rows && (name === 'name' || name === rows[0]?.namedBy)) return { kind: 'name', of: path };
      return path === '' ? name : `${path}.${name}`;
    });
  }

  carriersOfType(type: Type): Carrier[] {
    const item = single(type);
    return item.kind === 'record' ? this.pathsOf(item).map((of) => ({ kind: 'row', of })) : [];
  }

  /** Where the text that a term gives may come from. */
  carriersOf(term: Term | undefined): Carrier[] {
    if (!term) return [];
    const { node, type, parts, body, perItem } = term;
    if (single(type).kind === 'record') return this.carriersOfType(type);
    if (!['text', 'unknown'].includes(single(type).kind)) return [];
    if (node.kind === 'literal') return [this.#literal(node, String(node.value))];
    const ofTemplate = node.kind === 'name' ? this.carried.get(single(type)) : undefined;
    if (ofTemplate) return [...ofTemplate()];
    if (term.reads?.from === 'inputs') return [this.#input(node, term.reads.at)];
    const reads = this.heard.reads.get(node);
    if (reads) return reads.flatMap(({ owner, name }) => this.carriersOfField(owner, name));
    const name = node.kind === 'call' ? node.name : node.kind;
    if (body ?? name === 'each') return this.carriersOf(body ?? perItem);
    if (name === 'where' || PICKERS.includes(name)) return this.carriersOf(parts[0]);
    return name === 'list' || name === 'if' ? parts.flatMap((part) => this.carriersOf(part)) : [];
  }

  #input({ source }: Node, index: number): Carrier {
    if (!this.#bodies.has(source)) this.#bodies.set(source, this.#bodies.size);
    return `(${this.#bodies.get(source)} ${index})`;
  }

  #literal({ source, start, end }: Extent, text: string): Literal {
    const quote = source.text.charAt(start);
    return {
      text,
      place: () => {
        const span = source.spanAt(start + 1, end - start - 2);
        return span.length === end - start - 2
          ? this.finder.word(span, source.text.slice(start + 1, end - 1))
          : undefined;
      },
      escaped: (words) => words.replaceAll(quote, quote + quote),
    };
  }

  #word(thing: ThingKey, at: Extent): void {
    const [span, typed] = [spanOf(at), at.source.text.slice(at.start, at.end)];
    if (span.length === typed.length) this.finder.uses.add(thing, this.finder.word(span, typed));
  }

  /** Adds all that has been heard. */
  settle(): void {
    const { heard, flows, finder } = this;
    for (const reads of heard.reads.values()) {
      for (const { at, owner, name } of reads) for (const thing of this.thingsOf(owner, name)) this.#word(thing, at);
    }
    for (const [formula, stated] of heard.examples) flows.compare(this.carriersOf(formula), this.carriersOf(stated));
    for (const { node, parts, body } of heard.terms) {
      const [first, second] = parts;
      if (node.kind === 'literal') {
        const place = this.#literal(node, '').place();
        if (place) finder.markup(place);
      } else if (node.kind !== 'call') flows.compare(this.carriersOf(first), this.carriersOf(second));
      else if (body || finder.game.scope.shared.formulas.has(node.name)) {
        this.#word(formulaThing(node.name), node.nameAt);
        for (const [index, part] of body ? parts.entries() : [])
          flows.feed([this.#input(body?.node ?? node, index)], this.carriersOf(part));
      } else if (node.name === 'item') flows.feed(this.carriersOf(first), this.carriersOf(second));
    }
    for (const use of heard.bookUses) this.#inBook(use);
  }

  #inBook(use: BookUse): void {
    const { finder } = this;
    const { game, uses, passages } = finder;
    const { value, span } = use;
    // A row's text that a book quotes is read where it is typed.
    const own = [...game.rulebooks.map(({ source }) => source), ...game.play];
    if (formatOf(span.file) && !own.some((file) => file.value === span.file)) return;
    const place = finder.word(span, value);
    if (use.kind === 'icon') finder.icon(span, value);
    if (use.kind === 'component') uses.add(value, place);
    if (use.kind === 'piece' && place)
      finder.row(place, matchingRows(game.components, value).length > 0 ? game.components : undefined);
    if (use.kind === 'field') {
      for (const thing of this.thingsOf(use.owner, fieldCalled(use.owner, value) ?? value))
        uses.add(thing, place, { mayHaveSpaces: true });
    }
    if (use.kind !== 'reference') return;
    // A heading that is made from a row's name follows the row.
    const heading = use.heading && passages.at(use.heading);
    const line = heading && partOf(heading, 0, use.heading?.length ?? 0);
    if (!line || /`\s*=/.test(line.passage.text.slice(line.start, line.end))) finder.reference(span);
  }
}
