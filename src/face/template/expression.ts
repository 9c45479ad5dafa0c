import type { Span } from '../../diagnostics/diagnostic.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { counted } from '../../diagnostics/wording.ts';
import { compileFormula, evaluate } from '../../formula/formula.ts';
import { BOOLEAN, describeType, isList, NUMBER, TEXT, type Type, UNKNOWN, type Value } from '../../formula/value.ts';
import { exceed } from './budget.ts';
import { BLANK_DATUM, type Datum } from './datum.ts';
import { formulaScope } from './formula-scope.ts';
import { type Signature, VALUE_HELPERS } from './functions.ts';
import { compilePath, isKnownName, pathOf } from './path.ts';
import type { Expression, Level, Site, TemplateRun } from './scope.ts';
import { placedLiteral, spanOfNode } from './source.ts';

/** What tags, brackets and blocks have in common. */
export interface CallNode extends hbs.AST.Node {
  readonly path: hbs.AST.Expression;
  readonly params: readonly hbs.AST.Expression[];
  readonly hash?: hbs.AST.Hash;
}

export interface Arguments {
  readonly values: readonly Expression[];
  readonly options: ReadonlyMap<string, Expression>;
}

const PRINTING_HELPERS = ['rich', 'icon', 'image', 'moves'];
const CALC: Signature = { usage: '{{calc "cost * 2"}}', least: 1, most: 1, options: 'any' };
const KIND_NAMES = new Map([
  ['number', 'a number'],
  ['list', 'a list'],
  ['record', 'a record'],
]);

export function calledName({ path }: CallNode): string {
  return String((path as hbs.AST.PathExpression).original);
}

export function deeper(site: Site, span: Span): Site {
  if (site.depth >= LIMITS.templateDepth.most)
    exceed(site.host.problems, 'templateDepth', span, 'put fewer blocks inside one another');
  return { ...site, depth: site.depth + 1 };
}

export function compileExpression(node: hbs.AST.Expression, site: Site): Expression {
  const span = spanOfNode(site.file, node);
  if (node.type === 'PathExpression') return compilePath(node as hbs.AST.PathExpression, site);
  if (node.type === 'SubExpression') return compileCall(node as hbs.AST.SubExpression, deeper(site, span));
  const value: Value = (node as hbs.AST.StringLiteral).value ?? null;
  const datum = { value };
  const type = typeOfLiteral(value);
  return {
    type: site.host.observer?.literal(site.file, node, type) ?? type,
    span,
    literal: value,
    evaluate: () => datum,
  };
}

function typeOfLiteral(value: Value): Type {
  if (typeof value === 'string') return TEXT;
  if (typeof value === 'number') return NUMBER;
  return typeof value === 'boolean' ? BOOLEAN : UNKNOWN;
}

export function compileOptions(hash: hbs.AST.Hash | undefined, site: Site): Map<string, Expression> {
  return new Map(hash?.pairs.map(({ key, value }) => [key, compileExpression(value, site)]));
}

export function typesOf(options: ReadonlyMap<string, Expression>): Map<string, Type> {
  return new Map([...options].map(([name, { type }]) => [name, type]));
}

export function evaluateOptions(
  options: ReadonlyMap<string, Expression>,
  level: Level<Datum>,
  run: TemplateRun,
): Map<string, Datum> {
  const data = new Map<string, Datum>();
  for (const [name, option] of options) data.set(name, option.evaluate(level, run));
  return data;
}

/** Checks every argument, and gives them only if they suit the helper. */
export function compileArguments(node: CallNode, signature: Signature, site: Site): Arguments | undefined {
  const { problems } = site.host;
  const name = calledName(node);
  const values = node.params.map((param) => compileExpression(param, site));
  const options = compileOptions(node.hash, site);
  let isSound = true;
  const reject = (span: Span, message: string, hint: string): void => {
    isSound = false;
    problems.error('helper-argument', span, message, { hint });
  };
  const hint = `write it like \`${signature.usage}\``;
  if (values.length < signature.least || values.length > signature.most) {
    const message = `\`${name}\` cannot take ${counted(values.length, 'value')}`;
    reject(spanOfNode(site.file, node), message, hint);
  }
  for (const [index, { type, span }] of values.entries()) {
    const wanted = [signature.takes?.[index] ?? []].flat();
    if (wanted.length === 0 || wanted.includes(type.kind) || type.kind === 'unknown') continue;
    const kinds = wanted.map((kind) => KIND_NAMES.get(kind) ?? kind).join(' or ');
    const message = `\`${name}\` needs ${kinds} here, but this is ${describeType(type)}`;
    problems.error('helper-argument', span, message, { hint });
  }
  const { options: known = [] } = signature;
  for (const pair of node.hash?.pairs ?? []) {
    if (known === 'any' || known.includes(pair.key)) continue;
    reject(
      spanOfNode(site.file, pair),
      `\`${name}\` has no option \`${pair.key}\``,
      didYouMean(pair.key, known) ?? hint,
    );
  }
  return isSound ? { values, options } : undefined;
}

export function compileCall(node: CallNode, site: Site): Expression {
  const span = spanOfNode(site.file, node);
  const failed = { type: UNKNOWN, span, evaluate: () => BLANK_DATUM };
  const name = calledName(node);
  if (name === 'calc') return compileCalc(node, site) ?? failed;
  const helper = VALUE_HELPERS.get(name);
  if (!helper) return reportUnknownHelper(node, site) ?? failed;
  const call = compileArguments(node, helper, site);
  if (!call) return failed;
  if (name === 'eq' || name === 'ne') checkChoice(call.values, site);
  const given = call.values.map(({ type }) => type);
  const type = helper.type(given);
  const { compositions } = site.host.game.scope.shared;
  return {
    type: site.host.observer?.call(name, given, type) ?? type,
    span,
    evaluate(level, run) {
      const data = call.values.map((value) => value.evaluate(level, run));
      const result = helper.apply(data, evaluateOptions(call.options, level, run));
      if (compositions && typeof result.value === 'string') {
        const [values, text] = [data.map(({ value }) => value), result.value];
        const [list, separator = ', '] = values;
        if (name === 'concat')
          compositions.noteJoined(text, values, (index) => call.values[index]?.literal !== undefined, span);
        else if (name === 'join' && isList(list))
          compositions.noteList(text, list, `${separator}`, `${separator}`, span);
      }
      // A range costs a little even where nothing loops over it, since it is built all the same.
      if (name === 'range' && Array.isArray(result.value))
        run.budget.spend(result.value.length / 100, span, site.host.problems);
      return result;
    },
  };
}

function reportUnknownHelper(node: CallNode, site: Site): undefined {
  const name = calledName(node);
  const span = spanOfNode(site.file, node.path);
  if (PRINTING_HELPERS.includes(name)) {
    return site.host.problems.error(
      'helper-argument',
      span,
      `\`${name}\` draws something, so it cannot stand in brackets`,
      {
        hint: `pass the plain value, and write \`{{${name} ...}}\` where it is printed`,
      },
    );
  }
  const known = [...PRINTING_HELPERS, 'calc', ...VALUE_HELPERS.keys()];
  const words = [name, ...node.params.map((param) => String((param as hbs.AST.PathExpression).original))].join(' ');
  const general = 'for arithmetic write `{{calc "cost + 1"}}`; a field `Card Cost` is `{{card_cost}}`';
  const isField = node.params.length > 0 && /^[\p{L}\p{M}\p{N}_ ]+$/u.test(words) && isKnownName(words, site);
  return site.host.problems.error('helper-unknown', span, `unknown helper \`${name}\``, {
    hint: isField ? `put a name with spaces in brackets: \`[${words}]\`` : didYouMean(name, known, general),
  });
}

/** A comparison with a misspelt choice of an enum would quietly never hold. */
function checkChoice([a, b]: readonly Expression[], { host }: Site): void {
  for (const [field, other] of [
    [a, b],
    [b, a],
  ]) {
    const choices = field?.type.kind === 'text' ? field.type.choices : undefined;
    if (!choices || typeof other?.literal !== 'string' || other.literal === '' || choices.includes(other.literal))
      continue;
    host.problems.error('helper-argument', other.span, `\`${other.literal}\` is not one of this field’s choices`, {
      hint: didYouMean(other.literal, choices),
    });
  }
}

function compileCalc(node: CallNode, site: Site): Expression | undefined {
  const { game, problems } = site.host;
  const call = compileArguments(node, CALC, site);
  const [source] = call?.values ?? [];
  if (!call || !source) return undefined;
  if (typeof source.literal !== 'string') {
    return problems.error('helper-argument', source.span, '`calc` needs a formula in quotes', {
      hint: `write it like \`${CALC.usage}\``,
    });
  }
  // A block's parameter hides a field here too.
  const parameters = [...site.parameters.keys()].map(
    (name) => [name, compilePath(pathOf(name, node.loc), site)] as const,
  );
  const options = new Map([...parameters, ...call.options]);
  const types = { outer: site.level, names: typesOf(options) };
  const formula = compileFormula(
    placedLiteral(site.file, node.params[0] ?? node, source.literal),
    formulaScope(game, types),
    problems,
  );
  if (!formula) return undefined;
  return {
    type: site.host.observer?.formula(formula.term) ?? formula.type,
    span: source.span,
    evaluate(level, run) {
      const values = { outer: level, names: evaluateOptions(options, level, run) };
      const value = evaluate(formula, formulaScope(game, types, values), problems);
      if (value === undefined) run.isIncomplete = true;
      return { value: value ?? null };
    },
  };
}
