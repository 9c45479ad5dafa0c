import { didYouMean, nearest } from '../../diagnostics/suggest.ts';
import { counted } from '../../diagnostics/wording.ts';
import { type NodeOf, quoted } from '../syntax.ts';
import { type Context, reject, type Term } from '../term.ts';
import { type Builtin, MANY } from './builtin.ts';
import { CHANCE_FUNCTIONS } from './chance.ts';
import { LIST_FUNCTIONS } from './lists.ts';
import { TOTAL_FUNCTIONS } from './totals.ts';
import { VALUE_FUNCTIONS } from './values.ts';

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  Object.entries({ ...TOTAL_FUNCTIONS, ...LIST_FUNCTIONS, ...VALUE_FUNCTIONS, ...CHANCE_FUNCTIONS }),
);

/** Spreadsheet functions that go by another name here. */
const ELSEWHERE = new Map([
  ['average', 'mean(list)'],
  ['avg', 'mean(list)'],
  ['countif', 'count(rows where ...)'],
  ['sumif', 'sum(rows where ..., field)'],
  ['sumproduct', 'sum(rows, copies * cost)'],
  ['filter', 'rows where ...'],
  ['map', 'each(rows, ...)'],
  ['vlookup', 'item(rows, "Name").field'],
  ['xlookup', 'item(rows, "Name").field'],
  ['index', 'at(list, 1)'],
  ['len', 'length(text)'],
  ['concat', 'text(a, b)'],
  ['concatenate', 'text(a, b)'],
  ['isblank', 'blank(field)'],
  ['rounddown', 'floor(number)'],
  ['int', 'floor(number)'],
  ['roundup', 'ceil(number)'],
  ['ceiling', 'ceil(number)'],
  ['power', 'pow(2, 3)'],
  ['and', 'a and b'],
  ['or', 'a or b'],
  ['not', 'not a'],
]);

/** A game's own formula comes first, so that a new built-in function never breaks a game. */
export function checkCall(node: NodeOf<'call'>, context: Context): Term {
  const named = context.scope.shared.formulas.get(node.name);
  if (named) return named.checkCall(node, context);
  const builtin = BUILTINS.get(node.name) ?? context.scope.shared.functions?.get(node.name);
  if (!builtin) {
    const message = `unknown function ${quoted(node.nameAt)}`;
    return reject(context, 'formula-function-unknown', node, message, hintFor(node.name, context), node.nameAt);
  }
  const [first, ...rest] = node.inputs;
  const [least, most] = builtin.inputs;
  if (!first || node.inputs.length < least || node.inputs.length > most) {
    const message = `\`${node.name}\` takes ${describeCount(least, most)}, not ${node.inputs.length}`;
    return reject(context, 'formula-inputs', node, message, `write \`${builtin.usage}\``);
  }
  return builtin.check({ node, first: context.check(first, context), rest, context });
}

function describeCount(least: number, most: number): string {
  if (most === MANY) return `at least ${counted(least, 'input')}`;
  return least === most ? counted(least, 'input') : `${least} or ${most} inputs`;
}

function hintFor(name: string, { scope }: Context): string | undefined {
  const lower = name.toLowerCase();
  if (BUILTINS.has(lower)) return `write \`${lower}\`, in lower case`;
  if (ELSEWHERE.has(lower)) return `write \`${ELSEWHERE.get(lower)}\``;
  const functions = [...scope.shared.formulas.keys(), ...BUILTINS.keys(), ...(scope.shared.functions?.keys() ?? [])];
  if (nearest(name, functions) === undefined && [...scope.names()].includes(name)) {
    return `\`${name}\` is a value; to multiply it, write \`${name} * (...)\``;
  }
  return didYouMean(name, functions, 'define it under `formulas:` in game.yaml');
}
