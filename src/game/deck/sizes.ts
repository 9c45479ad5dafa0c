import { Problems } from '../../diagnostics/problems.ts';
import { counted } from '../../diagnostics/wording.ts';
import { runFormula } from '../../formula/formula.ts';
import type { Scope } from '../../formula/scope.ts';
import { type Node, spanOf } from '../../formula/syntax.ts';
import type { Check } from '../game.ts';

/** Different cards, cards in all, or copies of one card. */
export type DeckMeasure = 'kinds' | 'total' | 'copies';

/** What a rule such as `count(deck) = 10` allows, and what the deck has. */
interface SizeRule {
  readonly measure: DeckMeasure;
  readonly least: number;
  readonly most: number;
  readonly actual: number;
}

const MEASURES = new Map<string, DeckMeasure>([
  ['count(deck)', 'kinds'],
  ['sum(deck.copies)', 'total'],
  ['sum(deck,copies)', 'total'],
  ['copies', 'copies'],
  ['this.copies', 'copies'],
]);

/** The whole numbers that satisfy `measure OPERATOR bound`. */
const RANGES = new Map<string, (bound: number) => [least: number, most: number]>([
  ['=', (bound) => [bound, bound]],
  ['>=', (bound) => [Math.ceil(bound), Infinity]],
  ['>', (bound) => [Math.floor(bound) + 1, Infinity]],
  ['<=', (bound) => [0, Math.floor(bound)]],
  ['<', (bound) => [0, Math.ceil(bound) - 1]],
]);

/** The comparisons of a deck's size that a check is made of. For an `each` check, `scope` is one card's. */
export function sizeRulesOf({ rule }: Check, scope: Scope): SizeRule[] {
  return rulesIn(rule.term.node, scope);
}

function rulesIn(node: Node, scope: Scope): SizeRule[] {
  if (node.kind !== 'binary') return [];
  const { operator, left, right } = node;
  if (operator === 'and') return [...rulesIn(left, scope), ...rulesIn(right, scope)];
  const mirrored = operator.replace(/[<>]/, (sign) => (sign === '<' ? '>' : '<'));
  return [ruleOf(left, operator, right, scope) ?? ruleOf(right, mirrored, left, scope) ?? []].flat();
}

function ruleOf(measured: Node, operator: string, other: Node, scope: Scope): SizeRule | undefined {
  const measure = MEASURES.get(textOf(measured).replace(/\s/g, ''));
  const rangeOf = RANGES.get(operator);
  if (!measure || !rangeOf) return undefined;
  const [actual, bound] = [measured, other].map((side) =>
    runFormula({ value: textOf(side), span: spanOf(side) }, scope, new Problems()),
  );
  if (typeof actual !== 'number' || typeof bound !== 'number') return undefined;
  const [least, most] = rangeOf(bound);
  return { measure, least, most, actual };
}

function textOf({ source, start, end }: Node): string {
  return source.text.slice(start, end);
}

const UNITS: Record<DeckMeasure, readonly [one: string, many: string]> = {
  kinds: ['different card', 'different cards'],
  total: ['card', 'cards'],
  copies: ['copy', 'copies'],
};

/** For a failed check of a deck's size: how far off it is, and how many to add or drop. */
export function sizeAdvice(check: Check, scope: Scope): { message: string; hint: string } | undefined {
  const broken = sizeRulesOf(check, scope).find(({ least, most, actual }) => actual < least || actual > most);
  if (!broken) return undefined;
  const { measure, least, most, actual } = broken;
  const subject = measure === 'copies' ? `\`${scope.row?.get('name')}\`` : 'the deck';
  const wanted = least === most ? `exactly ${least}` : actual < least ? `at least ${least}` : `at most ${most}`;
  const has = `${subject} has ${counted(actual, ...UNITS[measure])}`;
  const units = UNITS[measure === 'kinds' ? 'total' : measure];
  const remedy =
    actual < least ? `add ${counted(least - actual, ...units)}` : `drop ${counted(actual - most, ...units)}`;
  return { message: `${has}, but needs ${wanted}`, hint: check.message ? `${has}: ${remedy}` : remedy };
}
