/** Reads a question to find what it can tell about a hand. Two hands with the same tallies get the same answer. */
import { keyOf, sameValue } from '../compare.ts';
import { fail, unlessFaulty } from '../fault.ts';
import { frameOfCall } from '../named.ts';
import { quoted, spanOf } from '../syntax.ts';
import { asList, type Frame, flattened, type Term } from '../term.ts';
import { flatItem, single } from '../types.ts';
import { fieldCalled, type Hand, isRecord, type Value } from '../value.ts';
import { bagOf, greatestOf, recurringOf, type Tally, totalOf } from './tallies.ts';

/**
 * How a part depends on the hand. A `view`, such as `(cards where cost > 2).coins`, is a list to which each card adds
 * its own items, whatever the others are. `unordered` is any other list that is in the order of the cards.
 */
type Dependence = 'none' | 'view' | 'unordered' | 'other';

/** Where a part stands: in the question itself, or in a named formula or a list that it goes through. */
interface Site {
  readonly inputs: readonly Dependence[];
  readonly items: readonly Dependence[];
  /** Good for running views, and parts that do not depend on the hand. */
  frameWith(cards: readonly Value[]): Frame;
}

const COMPARISONS = ['=', '!=', '<', '<=', '>', '>='];
const RECURRING = new Map([
  ['unique', 1],
  ['repeated', 2],
]);
/** These pass rows along or count them, and never ask which row one is. */
const PASSING = ['field', 'where', 'list', 'each', 'count', 'blank', 'at', 'if'];
const ORDERLY = ['at', 'join', 'text'];

export function talliesOf(question: Term, source: Term, hand: Hand, frame: Frame): Tally[] {
  const survey = new Survey(source, hand, frame);
  survey.visit(question, {
    inputs: [],
    items: frame.items.map(() => 'none'),
    frameWith: (cards) => ({ ...frame, hands: new Map([[source, cards]]) }),
  });
  return survey.tallies();
}

/** The built-in function or operator that a term applies, or its kind. One that goes through a list is like `where`. */
function operationOf({ node, body, perItem }: Term): string {
  if (body) return 'named';
  if (perItem) return 'where';
  return node.kind === 'call' ? node.name : node.kind === 'binary' ? node.operator : node.kind;
}

class Survey {
  /** Made last, when all the fields are known. */
  readonly #makers: (() => Tally)[] = [];
  /** What is read of cards outside views, and whether they are told apart as rows. */
  readonly #fields = new Set<string>();
  #tellsRows = false;

  constructor(
    private readonly source: Term,
    private readonly hand: Hand,
    private readonly frame: Frame,
  ) {}

  tallies(): Tally[] {
    return this.#makers.map((make) => make());
  }

  /** A total or count that passes `enough` need be followed no further. */
  visit(term: Term, site: Site, enough?: number): Dependence {
    if (!this.#depends(term, site)) return 'none';
    const { node, reads, parts, body } = term;
    if (term.hand) return term.hand === this.source ? 'view' : 'other';
    if (reads?.from === 'inputs') return site.inputs[reads.at] ?? 'none';
    if (reads && node.kind === 'name') this.#fields.add(node.name);
    if (reads) return 'other';
    if (body) return this.#visitCall(term, body, site);
    if (this.#countsRecurring(term, site)) return 'other';

    const found = parts.map((part, index) => this.visit(part, site, this.#enoughFor(term, index, site)));
    if (this.#isView(term, found, site)) return 'view';
    for (const [index, part] of parts.entries()) {
      if (found[index] === 'none' || (found[index] === 'view' && this.#sumUp(term, part, site, enough))) continue;
      if (found[index] === 'view') this.#keep(part, site);
      this.#noteUse(term, part);
    }
    this.#visitItems(term, found[0] === 'none', site);
    if (!found.includes('view') && !found.includes('unordered')) return 'other';
    this.#checkOrder(term, found);
    return term.type.kind === 'list' && operationOf(term) !== 'sort' ? 'unordered' : 'other';
  }

  #depends(term: Term, site: Site): boolean {
    const { node, hand, reads, parts, perItem, keys = [] } = term;
    this.frame.budget.spend(1, node);
    if (reads) return (site[reads.from][reads.at] ?? 'none') !== 'none';
    return !!hand || [...parts, ...keys, ...(perItem ? [perItem] : [])].some((part) => this.#depends(part, site));
  }

  /** The value of a part that is the same for every hand, if it has one. */
  #fixed(term: Term | undefined, site: Site): Value | undefined {
    if (!term || term.type.kind === 'dice' || this.#depends(term, site)) return undefined;
    return unlessFaulty(() => term.run(site.frameWith([])));
  }

  #visitCall(call: Term, body: Term, site: Site): Dependence {
    const inputs = call.parts.map((part): Dependence => {
      const found = this.visit(part, site);
      return part.type.kind === 'dice' ? 'other' : found;
    });
    const canRun = (input: Dependence | undefined): boolean => input === 'none' || input === 'view';
    const frameWith = (cards: readonly Value[]): Frame => {
      const outer = site.frameWith(cards);
      return frameOfCall(
        outer,
        call.parts.map((part, index) => (canRun(inputs[index]) ? part.run(outer) : null)),
      );
    };
    const inner = { inputs, items: [], frameWith };
    const result = this.frame.budget.inside(body.node, () => this.visit(body, inner), undefined);
    if (result !== 'view') return result === 'none' ? 'other' : result;
    if (inputs.every(canRun)) return 'view';
    this.#keep(body, inner);
    return 'unordered';
  }

  #isView(term: Term, found: readonly Dependence[], site: Site): boolean {
    const { type, parts, perItem, spreadOver } = term;
    if (type.kind !== 'list' || !found.every((each) => each === 'none' || each === 'view')) return false;
    if (perItem) return found[0] === 'view' && !this.#depends(perItem, site);
    if (!spreadOver) return ['field', 'each'].includes(operationOf(term));
    return parts.every(
      (part, index) => (found[index] === 'view') === (part.type.kind === 'list' && spreadOver.includes(part)),
    );
  }

  /** A list that is the same for every hand is gone through item by item, as in `all(combo, name in cards.name)`. */
  #visitItems({ parts: [list], perItem, keys = [] }: Term, isFixed: boolean, site: Site): void {
    for (const term of perItem ? [perItem] : keys) {
      const items = isFixed ? this.#fixed(list, site) : undefined;
      const sites = (items === undefined ? [null] : asList(items)).map(
        (item): Site => ({
          ...site,
          items: [...site.items, items === undefined ? 'other' : 'none'],
          frameWith(cards) {
            const outer = site.frameWith(cards);
            return { ...outer, items: [...outer.items, item] };
          },
        }),
      );
      for (const inner of sites) if (this.visit(term, inner) === 'view') this.#keep(term, inner);
      if (!perItem) this.#tellsRows ||= single(term.type).kind === 'record';
    }
  }

  #noteUse(user: Term, part: Term): void {
    if (user.node.kind === 'field' && !user.perItem) this.#fields.add(user.node.name);
    const passes = PASSING.includes(operationOf(user)) || (user.keys?.length ?? 0) > 0;
    const [type, card] = [single(part.type), single(this.source.type)];
    if (passes || type.kind !== 'record' || card.kind !== 'record') return;
    this.#tellsRows ||= !type.collection || !card.collection || type.collection === card.collection;
  }

  #checkOrder(term: Term, found: readonly Dependence[]): void {
    const operation = operationOf(term);
    const lacksOrder = (part: Term): boolean => ['view', 'unordered'].includes(found[term.parts.indexOf(part)] ?? '');
    const lists = (term.spreadOver ?? term.parts).filter(({ type }) => type.kind === 'list');
    const isPaired = term.spreadOver ? !lists.every(lacksOrder) : COMPARISONS.includes(operation);
    const suspects = operation === 'at' ? term.parts.slice(0, 1) : ORDERLY.includes(operation) || isPaired ? lists : [];
    const list = suspects.find(lacksOrder);
    if (!list || this.hand.size < 2) return;
    const message = `${quoted(term.node)} needs an order, but the cards of a hand have none`;
    fail('formula-value', spanOf(list.node), message, 'put them in order with `sort`, as in `at(sort(cards.cost), 1)`');
  }

  /** In `sum(cards.coins) >= 5`, all totals above 5 are alike. */
  #enoughFor(user: Term, index: number, site: Site): number | undefined {
    const bound = COMPARISONS.includes(operationOf(user)) ? this.#fixed(user.parts[1 - index], site) : undefined;
    return typeof bound === 'number' ? bound + 1 : undefined;
  }

  /** Adds the tallies that are all that `user` makes of a view, if there are such. */
  #sumUp(user: Term, view: Term, site: Site, enough: number | undefined): boolean {
    const operation = operationOf(user);
    const most = user.parts.length === 1 ? enough : undefined;
    const flat = (items: readonly Value[]): Value[] => flattened(items, this.frame.budget, view.node);
    const numbers = (sign: number) => (items: readonly Value[]) => flat(items).map((item) => sign * Number(item));
    const tally = (make: (shares: Tally['shares']) => Tally, share: (items: readonly Value[]) => number[]): true => {
      const shares = this.#itemsByCard(view, site).map(share);
      this.#makers.push(() => make(shares));
      return true;
    };
    const count = (among: (items: readonly Value[]) => readonly Value[], cap?: number): true =>
      tally(
        (shares) => totalOf(shares, cap),
        (items) => among(items).map(() => 1),
      );
    const has = (test: (item: Value) => boolean): true => count((items) => flat(items).filter(test), 1);

    if (operation === 'count') return count((items) => items, most);
    if (operation === 'blank') return count((items) => items, 1);
    if (operation === 'in' || operation === 'not in') {
      const wanted = this.#fixed(user.parts[0], site);
      if (wanted === undefined || flatItem(view.type) !== (view.type.kind === 'list' && view.type.of)) return false;
      const values = wanted === null ? [null] : asList(wanted);
      return values.every((value) => count((items) => items.filter((item) => sameValue(value, item)), 1));
    }
    if (flatItem(view.type).kind === 'dice') return false;
    if (operation === 'sum') return tally((shares) => totalOf(shares, most), numbers(1));
    if (operation === 'mean') return tally(totalOf, numbers(1)) && count(flat);
    if (operation === 'max' || operation === 'min') return tally(greatestOf, numbers(operation === 'max' ? 1 : -1));
    if (operation === 'any' || operation === 'all') return has((item) => (item === true) === (operation === 'any'));
    return false;
  }

  /** `count(unique(...))` and its like. */
  #countsRecurring(term: Term, site: Site): boolean {
    const [inner] = ['count', 'blank'].includes(operationOf(term)) ? term.parts : [];
    const [times, list] = [inner && RECURRING.get(operationOf(inner)), inner?.parts[0]];
    if (!inner || !times || !list) return false;
    if (this.visit(list, site) === 'view') {
      const shares = numbered(this.#itemsByCard(list, site), keyOf);
      this.#makers.push(() => recurringOf(shares, times));
    } else this.#noteUse(inner, list);
    return true;
  }

  /** Keeps a view's items. Of the cards among them, it keeps only the fields that are read. */
  #keep(view: Term, site: Site): void {
    const items = this.#itemsByCard(view, site);
    const cards = new Set(this.hand.deck.map(({ card }) => card));
    const keyFor = (item: Value): string => {
      if (this.#tellsRows || !isRecord(item) || !cards.has(item)) return keyOf(item);
      const fields = [...this.#fields].flatMap((name) => fieldCalled(item.type, name) ?? []);
      this.frame.budget.spend(fields.length, view.node);
      return JSON.stringify(fields.map((name) => keyOf(item.get(name) ?? null)));
    };
    this.#makers.push(() => bagOf(numbered(items, keyFor)));
  }

  /** A card on which the view fails adds nothing, but marks the hand: if the question runs the view, it fails too. */
  #itemsByCard(view: Term, site: Site): (readonly Value[])[] {
    this.frame.budget.spend(4 * this.hand.deck.length, view.node);
    const values = this.hand.deck.map(({ card }) => unlessFaulty(() => view.run(site.frameWith([card]))));
    const faults = values.map((value) => (value === undefined ? [1] : []));
    this.#makers.push(() => totalOf(faults, 1));
    return values.map((value) => asList(value ?? null));
  }
}

function numbered(lists: readonly (readonly Value[])[], keyFor: (item: Value) => string): number[][] {
  const numbers = new Map<string, number>();
  return lists.map((items) =>
    items.map(keyFor).map((key) => numbers.get(key) ?? numbers.set(key, numbers.size).size - 1),
  );
}
