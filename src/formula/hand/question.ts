/**
 * To the rest of the language a hand is an ordinary list. The first part of a formula that makes one plain value of it
 * is a question, which gives a roll: it is run on a sample of each sort of hand that it can tell apart.
 */
import { Outcomes } from '../dice.ts';
import { quoted } from '../syntax.ts';
import { type Context, type Frame, failValue, known, reject, type Term } from '../term.ts';
import { diceOf } from '../types.ts';
import { type Dice, type Hand, isDice, type Value } from '../value.ts';
import { samplesOf } from './samples.ts';
import { talliesOf } from './survey.ts';

/** Stands for the cards of a hand, which the question around it supplies. */
export function drawn(hand: Term, before: number, context: Context): Term {
  if (hand.type.kind !== 'dice' || hand.type.of.kind !== 'list') return hand;
  if (context.tally.hands.length > before) {
    const hint = 'draw once, from the whole deck; to ask two things of that hand, give it to a named formula';
    context.tally.hands.length = before;
    return reject(context, 'formula-type', hand.node, `${quoted(hand.node)} draws from another hand`, hint);
  }
  context.tally.uses += 1;
  context.tally.hands.push(hand);
  return { node: hand.node, type: hand.type.of, parts: [], hand, run: (frame) => known(frame.hands?.get(hand)) };
}

/** `term` as a question about the hands that it draws, if it is one. `before` is how many were open without it. */
export function asked(term: Term, before: number, context: Context): Term {
  const { tally } = context;
  if (tally.hands.length === before || term.type.kind === 'list' || term.type.kind === 'record') return term;
  const hands = tally.hands.splice(before);
  tally.uses -= hands.length;
  const names = hands.flatMap(({ node }) => (node.kind === 'call' ? [] : quoted(node)));
  const twice = names.find((name, index) => names.indexOf(name) < index);
  if (twice) {
    const message = `${twice} is used twice here, which could mean one hand or two`;
    return reject(context, 'formula-roll-reused', term.node, message, 'give it once to a named formula');
  }
  return { node: term.node, type: diceOf(term.type), parts: hands, run: (frame) => answer(term, hands, frame) };
}

/** Two hands are drawn apart, each from its whole deck, as two dice are rolled apart. */
function answer(question: Term, hands: readonly Term[], frame: Frame): Dice {
  const { budget } = frame;
  const draws = hands.map((term) => {
    const hand = handOf(term, frame);
    return { term, samples: samplesOf(hand, talliesOf(question, term, hand, frame), budget, term.node) };
  });
  const outcomes = new Outcomes(budget, question.node);
  const held = new Map<Term, readonly Value[]>();
  const inner = { ...frame, hands: held };
  const deal = (next: number, weight: bigint): void => {
    const draw = draws[next];
    if (!draw) {
      outcomes.add(question.run(inner) ?? blankAs(question), weight);
      return;
    }
    for (const { cards, ways } of draw.samples) {
      budget.spend(1 + cards.length, question.node);
      held.set(draw.term, cards);
      deal(next + 1, weight * ways);
    }
  };
  deal(0, 1n);
  return outcomes.dice;
}

function handOf(term: Term, frame: Frame): Hand {
  const value = term.run(frame);
  return (isDice(value) && value.hand) || failValue(term.node, value, 'a hand');
}

/** A blank condition is false, and a blank text is empty. */
function blankAs({ type }: Term): Value {
  return type.kind === 'boolean' ? false : type.kind === 'text' ? '' : null;
}
