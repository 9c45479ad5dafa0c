import { LIMITS } from '../../diagnostics/limits.ts';
import { sum } from '../../units/numbers.ts';
import type { Budget } from '../budget.ts';
import { chanceOf, checkDiceSize, Outcomes, overOutcomes } from '../dice.ts';
import { fail, failLimit } from '../fault.ts';
import { add } from '../numbers.ts';
import { drawChance } from '../odds.ts';
import { type Node, quoted, spanOf } from '../syntax.ts';
import { asList, asNumber, asWhole, failValue, finite, known, mistyped, type Term } from '../term.ts';
import { diceOf, single } from '../types.ts';
import { BOOLEAN, type Hand, isDice, isList, isRecord, NUMBER, type Type, type Value } from '../value.ts';
import { MANY_HINT } from '../where.ts';
import { allInputs, applied, type Builtin, type Call, expect, listInput } from './builtin.ts';

export const CHANCE_FUNCTIONS: Record<string, Builtin> = {
  chance: { usage: 'chance(2d6 >= 7)', inputs: [1, 1], check: checkChance },
  die: { usage: 'die([0, 0, 1, 1, 2, 3])', inputs: [1, 1], check: checkDie },
  rolls: { usage: 'rolls(3, d6)', inputs: [2, 2], check: checkRolls },
  hand: { usage: 'hand(deck, 5)', inputs: [2, 2], check: checkHand },
  copies: { usage: 'copies(staff)', inputs: [1, 1], check: checkCopies },
  draw_chance: { usage: 'draw_chance(staff where role = "boss", staff, 5)', inputs: [3, 4], check: checkDrawChance },
};

function checkChance(call: Call): Term {
  const { first, context } = call;
  const isMany = first.type.kind === 'list' && single(first.type).kind === BOOLEAN.kind;
  const hint = isMany ? MANY_HINT : 'compare a roll with something, as in `chance(2d6 >= 7)`';
  const isCondition =
    first.type.kind === 'unknown' || (first.type.kind !== 'list' && single(first.type).kind === BOOLEAN.kind);
  if (!isCondition) return mistyped(context, first, 'chance', 'a condition', hint);
  return applied(call, [first], NUMBER, ([value]) => (isDice(value) ? chanceOf(value) : Number(value === true)));
}

/** A die with the listed faces. */
function checkDie(call: Call): Term {
  const { list, item } = listInput(call);
  if (item.kind === 'record' || item.kind === 'list') {
    return mistyped(call.context, list, 'die', 'plain values', 'name a field, as in `die(faces.hits)`');
  }
  return applied(call, [list], diceOf(item), ([value = null], { budget }) => {
    const faces = asList(value);
    if (faces.length === 0) failValue(list.node, faces, 'a list of faces');
    const outcomes = new Outcomes(budget, call.node);
    for (const face of faces) outcomes.add(face, 1n);
    return outcomes.dice;
  });
}

/** The total of several separate rolls. Of a condition, it is how many of them meet it. */
function checkRolls(call: Call): Term {
  const { node, first, context } = call;
  const [, roll = first] = allInputs(call);
  if (roll.type.kind === 'list' || ['text', 'record'].includes(single(roll.type).kind)) {
    return mistyped(context, roll, 'rolls', 'a roll of numbers', 'write it as in `rolls(3, d6)`');
  }
  const plus = ([total = null, next = null]: readonly Value[]): number =>
    finite(add(asNumber(total, node), typeof next === 'boolean' ? Number(next) : asNumber(next, roll.node)), node);
  return applied(
    call,
    [expect(first, NUMBER, call), roll],
    diceOf(NUMBER),
    ([times = null, dice = null], { budget }) => {
      const count = asWhole(times, first.node, 0);
      checkDiceSize(count, 1, node);
      let total = overOutcomes([], () => 0, budget, node);
      for (let rolled = 0; rolled < count; rolled++) total = overOutcomes([total, dice], plus, budget, node);
      return total;
    },
  );
}

/** Each item of a list with its copies. An item that has none, such as a plain number, is one card. */
function deckOf({ type, node }: Term, list: Value, budget: Budget): Hand['deck'] {
  budget.spend(asList(list).length, node);
  const isCounted = type.kind === 'list' && type.isOfCopies;
  return asList(list)
    .map((card) => {
      const hasCopies = !isCounted && isRecord(card) && card.type.fields.has('copies');
      return { card, copies: hasCopies ? asWhole(known(card.get('copies')) ?? 1, node, 0) : 1 };
    })
    .filter(({ copies }) => copies > 0);
}

function copiesType(item: Type): Type {
  return { kind: 'list', of: item, isOfCopies: true };
}

function checkCopies(call: Call): Term {
  const { list, item } = listInput(call);
  return applied(call, [list], copiesType(item), ([rows = null], { budget }) => {
    const deck = deckOf(list, rows, budget);
    budget.list(sum(deck.map(({ copies }) => copies)), call.node);
    return deck.flatMap(({ card, copies }) => Array<Value>(copies).fill(card));
  });
}

/** A deck that has too few cards is drawn whole. */
function checkHand(call: Call): Term {
  const { list, item } = listInput(call);
  const [, given = list] = allInputs(call);
  const count = expect(given, NUMBER, call, 'write the rows and then how many are drawn, as in `hand(deck, 5)`');
  return applied(call, [list, count], diceOf(copiesType(item)), ([rows = null, wanted = null], { budget }) => {
    const deck = deckOf(list, rows, budget);
    const size = Math.min(asWhole(wanted, count.node, 0), sum(deck.map(({ copies }) => copies)));
    if (size > LIMITS.handCards.most) failLimit('handCards', spanOf(call.node), 'this hand', 'draw fewer cards');
    return { kind: 'dice', ways: new Map(), hand: { deck, size } };
  });
}

/** The wanted cards and the deck are each rows, counted by their copies, or a plain number of cards. */
function checkDrawChance(call: Call): Term {
  const parts = allInputs(call).map((part, index) => {
    const cards = part.type.kind === 'list' ? part.type.of : part.type;
    const isRows = cards.kind === 'unknown' || (cards.kind === 'record' && cards.fields.has('copies'));
    return index < 2 && isRows
      ? part
      : expect(part, NUMBER, call, 'write it as in `draw_chance(wanted_rows, all_rows, 5)`');
  });
  return applied(call, parts, NUMBER, (values, { budget }) => {
    const [wanted = 0, total = 0, drawn = 0, atLeast = 1] = parts.map((part, index) => {
      const value = values[index] ?? null;
      return isList(value) ? sum(deckOf(part, value, budget).map(({ copies }) => copies)) : cardsIn(value, part.node);
    });
    if (wanted > total) {
      const message = `${quoted(call.node)} wants ${wanted} cards out of a deck of ${total}`;
      fail('formula-value', spanOf(call.node), message, 'put the wanted cards first and the whole deck second');
    }
    const hand = Math.min(drawn, total);
    budget.spend((1 + Math.min(atLeast, hand)) * hand * (2 + hand / 16), call.node);
    return drawChance(wanted, total, drawn, atLeast);
  });
}

function cardsIn(value: Value, from: Node): number {
  return asWhole(isRecord(value) ? known(value.get('copies')) : value, from, 0);
}
