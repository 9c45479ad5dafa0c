// The uses in game.yaml, in data files and in decks.
import type { Span } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { compileFormula, rowTypeScope, withNames } from '../../formula/formula.ts';
import type { Scope } from '../../formula/scope.ts';
import { single } from '../../formula/types.ts';
import type { RecordType } from '../../formula/value.ts';
import { collectionsOf } from '../../game/collections.ts';
import { CardNames } from '../../game/deck/card-names.ts';
import { lineReadingOf } from '../../game/deck/cards.ts';
import { chooseRules } from '../../game/deck/check.ts';
import { deckScope } from '../../game/deck/rules.ts';
import { readDeck } from '../../game/deck/source.ts';
import { lineageOf } from '../../game/expansion/lineage.ts';
import type { Collection, Field } from '../../game/game.ts';
import { KEYWORDS } from '../../game/keywords.ts';
import { asScalar, child, entriesOf, isFormula, itemsOf, mapsOf, scalarAt, scalarsOf } from '../../game/nodes.ts';
import { fileIn } from '../../game/rows/items.ts';
import { fieldFor } from '../../game/rows/keys.ts';
import { readData } from '../../source/data.ts';
import { formatOf } from '../../source/data-format.ts';
import { fieldName } from '../../source/field-name.ts';
import type { Column, DataSource, SourceEntry, SourceNode, SourceScalar } from '../../source/node.ts';
import { isPrivate } from '../../source/reading.ts';
import { headerPath } from '../../source/sheet/columns.ts';
import { type Flows, ICON, type Literal } from './flows.ts';
import type { FormulaUses, Listener } from './formula-uses.ts';
import { type PassagePart, partOf, typedAt } from './passages.ts';
import { type Finder, formulaThing, iconThing, onOneLine, rowThing, type ThingKey, type UseDetails } from './uses.ts';

const DEFINED: UseDetails = { isDefinition: true };
const KEY: UseDetails = { isDefinition: true, mayHaveSpaces: true };

/** A row, or a record within one. */
interface Holder {
  readonly path: string;
  readonly fields: ReadonlyMap<string, Field>;
  readonly type: RecordType;
  readonly scope: Scope;
}

export class DataUses {
  constructor(
    private readonly finder: Finder,
    private readonly formulas: FormulaUses,
    private readonly flows: Flows,
    private readonly heard: Listener,
  ) {}

  /** Call it once the faces and books have been read, which tells in what scopes a value's text is printed. */
  inGameFile(root: SourceNode): void {
    const { game, uses } = this.finder;
    const named = (node: SourceNode | undefined): void => {
      for (const { text, span } of scalarsOf(node)) this.#whole(text, span, text);
    };
    for (const { key, keySpan } of entriesOf(child(root, 'icons'))) this.#whole(iconThing(key), keySpan, key, DEFINED);
    for (const { key, keySpan } of entriesOf(child(root, 'formulas'))) {
      const [name = '', place] = [key.split('(')[0]?.trim(), this.finder.passages.scalar(keySpan, key)];
      uses.add(formulaThing(name), place && partOf(place, 0, name.length), DEFINED);
    }
    for (const entry of entriesOf(child(root, 'values'))) {
      if (!isFormula(entry.value)) this.formulas.declare(entry.key, game.record.type.fields.get(entry.key));
      this.#inValue(entry, '');
    }
    for (const { key, keySpan } of entriesOf(child(root, 'first_game'))) this.#whole(key, keySpan, key);
    for (const { value } of entriesOf(child(root, 'decks'))) named(child(value, 'from'));
    for (const { key, keySpan, value } of ['components', 'tables'].flatMap((part) => entriesOf(child(root, part)))) {
      const collection = collectionsOf(game).find((each) => each.key === key);
      if (!collection) continue;
      this.#whole(key, keySpan, key, DEFINED);
      named(child(value, 'holds'));
      for (const { text, span } of ['front', 'back'].flatMap((side) => scalarAt(value, side) ?? []))
        if (collection.fields.get(text)?.type === 'image') this.#whole(`${key}.${text}`, span, text);
      for (const { text, span } of scalarsOf(child(value, 'piles')))
        this.#whole(`${key}.${fieldFor(text, collection.columns)}`, span, text, { mayHaveSpaces: true });
      this.#inDeclarations(child(value, 'fields'), this.#holderOf(collection));
      this.#inItems(child(value, 'items'), collection);
    }
    if (game.keywords) this.#inItems(child(root, KEYWORDS), game.keywords);
    for (const rule of scalarsOf(child(root, 'waive'))) this.#inWaived(rule);
    for (const { source, scope } of game.texts) this.#inText(source, scope);
    for (const { message, hint } of [game, ...game.decks].flatMap(({ checks }) => checks))
      for (const text of [message, hint]) if (text) this.#inText(text);
  }

  async inRows(collection: Collection): Promise<void> {
    const { game, uses, passages } = this.finder;
    const holder = this.#holderOf(collection);
    this.#declare(holder);
    for (const row of collection.rows) {
      for (const by of row.address ? (['name', 'id'] as const) : []) {
        const field = by === 'id' ? by : (row.namedBy ?? by);
        const place = passages.scalar(row.spanOf([field]), row[by]);
        const isTyped = row.spanOf([field]) !== row.span && place && onOneLine(typedAt(place)) === onOneLine(row[by]);
        if (isTyped) uses.add(rowThing(row), place, { by, isDefinition: true });
      }
    }
    for (const source of collection.sources) {
      const data = await readData(game.files, source.file, source, new Problems());
      if (!data) continue;
      if (formatOf(source.file) !== 'yaml') this.#inHeader(source, data.columns, holder);
      for (const row of data.rows) this.#inRecord(row.entries, holder, false, data.columns);
    }
  }

  inDeck(file: string): void {
    const { finder } = this;
    const { game, passages } = finder;
    const source = readDeck(game.files, file, new Problems());
    const chosen = source && chooseRules(game, source.deck?.value, undefined, new Problems());
    for (const { from } of source ? (chosen ? [chosen] : game.decks) : []) {
      const names = new CardNames(from.key, from.rows);
      for (const card of source?.custom ?? []) this.#inRecord(card.entries, this.#holderOf(from), false);
      for (const line of source?.lines ?? []) {
        const { reading, rows } = lineReadingOf(line, names);
        const [row, rival] = rows;
        const start = passages.at(line.span) ?? passages.scalar(line.span, '');
        if (!row || rival || !start) continue;
        const words = reading.name
          .trim()
          .split(/\s+/)
          .map((word) => word.replace(/[^\p{L}\p{N}_-]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`));
        const pattern = new RegExp(words.join('\\s+'), 'gu');
        pattern.lastIndex = start.start;
        const found = pattern.exec(start.passage.text);
        if (found) finder.named(row, partOf(start, found.index - start.start, found[0].length));
      }
    }
  }

  /** An expansion waives a base's check by repeating its rule. */
  #inWaived(rule: SourceScalar): void {
    const { game } = this.finder;
    const holders = lineageOf(game).flatMap(({ checks, decks }) => [
      { checks, scope: game.scope },
      ...decks.map(({ checks, from }) => ({ checks, scope: deckScope(from, [], game.scope) })),
    ]);
    const bare = (text: string): string => text.replace(/^\s*=|\s/g, '');
    for (const { checks, scope } of holders) {
      for (const { each } of checks.filter((check) => bare(check.rule.text) === bare(rule.text))) {
        const item = each && single(each.type);
        this.#computed('', rule, item?.kind === 'record' ? rowTypeScope(item, scope) : scope);
      }
    }
  }

  #holderOf({ key, columns, rowType }: Collection): Holder {
    return { path: key, fields: columns, type: rowType, scope: rowTypeScope(rowType, this.finder.game.scope) };
  }

  /** Inside a record, `this` is still the row. */
  #within({ path, type, scope }: Holder, name: string, field: Field): Holder | undefined {
    if (field.type === 'list') return this.#within({ path, type, scope, fields: new Map() }, name, field.of);
    const inner = single(type.fields.get(name) ?? type);
    if (field.type !== 'record' || inner.kind !== 'record') return undefined;
    const row = new Map([['this', { type: scope.typeOf('this') ?? type, value: null }]]);
    return {
      path: `${path}.${name}`,
      fields: field.fields,
      type: inner,
      scope: withNames(row, rowTypeScope(inner, scope)),
    };
  }

  /** What the declared types say of each field's texts. */
  #declare(holder: Holder): void {
    for (const [name, field] of holder.fields) {
      const path = `${holder.path}.${name}`;
      const item = itemOf(field);
      if (item.type === 'icon') this.flows.feed([ICON], [path]);
      if (item.type === 'ref') this.flows.feed([{ kind: 'row', of: item.to }], [path]);
      if (field.formula) this.#computed(path, field.formula, holder.scope);
      if (field.default) this.#inField(field.default, holder, name, field, false);
      const inner = this.#within(holder, name, field);
      if (inner) this.formulas.declare(path, inner.type);
      if (inner) this.#declare(inner);
    }
  }

  #inDeclarations(node: SourceNode | undefined, holder: Holder): void {
    for (const { key, keySpan, value } of entriesOf(node)) {
      const name = fieldFor(key, holder.fields) ?? key;
      const [path, field] = [`${holder.path}.${name}`, holder.fields.get(name)];
      this.#whole(path, keySpan, key, DEFINED);
      let declaration = value;
      for (let inner = child(value, 'list'); inner; inner = child(inner, 'list')) declaration = inner;
      const to = scalarAt(declaration, 'ref');
      if (to) this.#whole(to.text, to.span, to.text);
      this.flows.feed(
        [path],
        scalarsOf(child(declaration, 'enum')).map((choice) => this.#literal(choice)),
      );
      const inner = field && this.#within(holder, name, field);
      if (inner) this.#inDeclarations(child(declaration, 'record'), inner);
    }
  }

  #inItems(node: SourceNode | undefined, collection: Collection): void {
    const holder = this.#holderOf(collection);
    for (const item of mapsOf(node)) {
      if (fileIn(item)) {
        for (const to of entriesOf(child(item, 'columns')).flatMap(({ value }) => asScalar(value) ?? []))
          this.#inHeaderText(this.finder.passages.scalar(to.span, to.text), holder);
        continue;
      }
      const loop = child(item, 'for');
      for (const { key, keySpan, value } of entriesOf(loop)) {
        const name = fieldFor(key, holder.fields) ?? key;
        const field = holder.fields.get(name);
        this.#whole(`${holder.path}.${name}`, keySpan, key, DEFINED);
        if (value.kind === 'scalar') this.#computed(`${holder.path}.${name}`, value, this.finder.game.scope);
        else if (field) for (const option of itemsOf(value)) this.#inField(option, holder, name, field, true);
      }
      this.#inRecord(
        item.entries.filter(({ value }) => value !== loop),
        holder,
        loop !== undefined,
      );
    }
  }

  #inHeader({ file }: DataSource, columns: readonly Column[], holder: Holder): void {
    const { passages } = this.finder;
    const own = columns.filter(({ isNamed }) => !isNamed);
    const places = own.map(({ span, header = '' }) => passages.scalar(span, header));
    // A sheet with no header has its first row where one would be.
    if (!own.some(({ header }, index) => places[index] && typedAt(places[index]) === header)) return;
    const renamed = new Set(columns.filter(({ isNamed }) => isNamed).map(({ span }) => span.column));
    const cells = passages
      .file(file)
      ?.cellsIn(own[0]?.span.line ?? 0)
      .filter((_, index) => !renamed.has(index + 1));
    for (const place of cells?.map((cell) => passages.scalar(cell.spanAt(0), cell.text)) ?? places)
      this.#inHeaderText(place, holder);
  }

  /** `Card Cost`, or `perks.1.price`. */
  #inHeaderText(place: PassagePart | undefined, outermost: Holder): void {
    if (!place) return;
    const header = typedAt(place);
    let holder: Holder | undefined = outermost;
    for (const { 0: step, index } of header.matchAll(headerPath(header).length > 1 ? /[^.[\]]+/g : /.+/gs)) {
      if (!holder || (index > 0 && /^\d+$/.test(step))) continue;
      const name: string | undefined = fieldFor(step, holder.fields);
      const field: Field | undefined = name === undefined ? undefined : holder.fields.get(name);
      if (name === undefined || !field) return;
      this.finder.uses.add(`${holder.path}.${name}`, partOf(place, index, step.length), KEY);
      holder = this.#within(holder, name, field);
    }
  }

  #inRecord(
    entries: readonly SourceEntry[],
    holder: Holder,
    isGenerated: boolean,
    columns: readonly Column[] = [],
  ): void {
    for (const { key, keySpan, value } of entries) {
      const name = isPrivate(key) ? undefined : fieldFor(key, holder.fields);
      const field = name === undefined ? undefined : holder.fields.get(name);
      // `qty` and its like may hold a formula too.
      if (name === undefined || !field) {
        if (!isPrivate(key) && value.kind === 'scalar' && isFormula(value)) this.#computed('', value, holder.scope);
        continue;
      }
      const isOwn =
        formatOf(keySpan.file) === 'yaml' && !columns.some((column) => column.isNamed && column.key === key);
      const place = isOwn ? this.finder.passages.scalar(keySpan, key) : undefined;
      if (place && fieldName(typedAt(place)) === fieldName(name))
        this.finder.uses.add(`${holder.path}.${name}`, place, KEY);
      this.#inField(value, holder, name, field, isGenerated);
    }
  }

  #inField(node: SourceNode, holder: Holder, name: string, field: Field, isGenerated: boolean): void {
    const path = `${holder.path}.${name}`;
    const { type } = itemOf(field);
    if (node.kind === 'list') for (const item of node.items) this.#inField(item, holder, name, field, isGenerated);
    else if (node.kind === 'map') {
      const inner = this.#within(holder, name, field);
      if (inner) this.#inRecord(node.entries, inner, isGenerated);
    } else if (typeof node.value !== 'string' && type !== 'ref') return;
    else if (type === 'integer' || type === 'number') {
      if (isFormula(node)) this.#computed(path, node, holder.scope);
    } else {
      if (type === 'text' || isGenerated) this.#inText(node, holder.scope);
      const isSplit = node.isCell && field.type === 'list';
      this.flows.feed([path], isSplit ? this.#entriesOfCell(node) : [this.#literal(node)]);
    }
  }

  #inValue({ key, keySpan, value }: SourceEntry, within: string): void {
    const path = within + key;
    this.#whole(path, keySpan, key, DEFINED);
    const visit = (node: SourceNode): void => {
      if (node.kind === 'list') node.items.forEach(visit);
      else if (node.kind === 'map') for (const entry of node.entries) this.#inValue(entry, `${path}.`);
      else if (isFormula(node)) this.#computed(path, node, this.finder.game.scope);
      else if (typeof node.value === 'string') {
        const scopes = this.heard.scopes.get(node.text) ?? this.heard.scopes.get(node.text.trimEnd());
        for (const scope of [...(scopes?.values() ?? [this.finder.game.scope])]) this.#inText(node, scope);
        this.flows.feed([path], [this.#literal(node)]);
      }
    };
    visit(value);
  }

  #inText({ span, text }: SourceScalar, scope?: Scope): void {
    const place = this.finder.passages.scalar(span, text);
    if (place) this.finder.uses.prose.add(place.passage);
    if (place) this.finder.markup(place, scope);
  }

  #computed(path: string, { span, text }: SourceScalar, scope: Scope): void {
    const place = this.finder.passages.scalar(span, text);
    const formula = place && compileFormula(this.finder.passages.placed(place), scope, new Problems());
    this.flows.feed([path], this.formulas.carriersOf(formula?.term));
  }

  #literal({ span, text }: SourceScalar): Literal {
    return { text: text.trim(), place: () => this.finder.passages.scalar(span, text) };
  }

  #entriesOfCell({ span, text }: SourceScalar): Literal[] {
    const place = this.finder.passages.scalar(span, text);
    const parts = place
      ? typedAt(place).matchAll(text.includes(';') ? /[^;\s](?:[^;]*[^;\s])?/g : /[^,\s](?:[^,]*[^,\s])?/g)
      : [];
    return Array.from(parts, ({ 0: part, index }) => ({
      text: part,
      place: () => place && partOf(place, index, part.length),
    }));
  }

  /** A key or a value that is nothing but the name. */
  #whole(thing: ThingKey, span: Span, text: string, details?: UseDetails): void {
    const place = this.finder.passages.scalar(span, text);
    if (place && typedAt(place) === text) this.finder.uses.add(thing, place, details);
  }
}

function itemOf(field: Field): Field {
  return field.type === 'list' ? itemOf(field.of) : field;
}
