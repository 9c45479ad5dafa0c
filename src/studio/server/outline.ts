// What game.yaml says, and what its formulas come to.
import { Problems } from '../../diagnostics/problems.ts';
import { formatValue, rowName, shortened } from '../../formula/format.ts';
import { compileFormula, evaluate, explainFailure, rowScope, rowTypeScope, withNames } from '../../formula/formula.ts';
import { BUILTINS } from '../../formula/functions/call.ts';
import type { Scope } from '../../formula/scope.ts';
import { BOOLEAN, describeType, isList, isRecord, type Type, UNKNOWN, type Value } from '../../formula/value.ts';
import type { Game } from '../../game/game.ts';
import { child, entriesOf, itemsOf, scalarAt } from '../../game/nodes.ts';
import { MOST_PLAYERS, usualPlayers } from '../../play/rules.ts';
import { YamlText } from '../../source/edit/yaml-text.ts';
import type { SourceNode } from '../../source/node.ts';
import { readYaml } from '../../source/yaml.ts';
import type { FormulaTrial, FormulaTrialResult, TypedGame } from '../setup-api.ts';
import { isBundled } from './new-files.ts';

const MOST_RESULTS = 6;
const LONGEST_RESULT = 300;

function typedOf(node: SourceNode | undefined): string {
  return !node ? '' : node.kind === 'scalar' ? node.text : new YamlText(false).inline(node, false);
}

function textsOf(node: SourceNode | undefined): Record<string, string> {
  return Object.fromEntries(entriesOf(node).map(({ key, value }) => [key, typedOf(value)]));
}

/** A range is one text to people, whichever way it is written. */
function plainKeysOf(node: SourceNode | undefined): Record<string, string> {
  const entries = entriesOf(node).flatMap(({ key, value }) => {
    const [min, max] = [scalarAt(value, 'min'), scalarAt(value, 'max')];
    return value.kind === 'scalar' ? [[key, value.text]] : min && max ? [[key, `${min.text}-${max.text}`]] : [];
  });
  return Object.fromEntries(entries);
}

function resultOf(value: Value | undefined): string {
  const text = value === undefined ? '' : formatValue(value);
  return text.length > LONGEST_RESULT ? `${text.slice(0, LONGEST_RESULT)}…` : text;
}

function playOf(game: Game): TypedGame['play'] {
  const [file, least] = [game.play.at(-1)?.value, usualPlayers(game)];
  const length = Math.min(game.players?.max ?? MOST_PLAYERS, MOST_PLAYERS) - least + 1;
  return file === undefined ? undefined : { file, players: Array.from({ length }, (_, more) => least + more) };
}

export function typedGameOf(game: Game): TypedGame {
  const { files, span, scope, record } = game;
  const root = game.isLoneFile ? undefined : readYaml(files, span.file, undefined, new Problems());
  const checks = itemsOf(child(root, 'checks')).map((node) => {
    const { rule = '', each = '', message = '', level = '' } = textsOf(node);
    return { rule, each, message, level, result: tryFormula(game, { formula: rule, each, isCheck: true }) };
  });
  const collections = ['components', 'tables'].flatMap((section) => entriesOf(child(root, section)));
  const formulas = textsOf(child(root, 'formulas'));
  const own = Object.keys(formulas).map((signature) => [signature.replace(/\s*\(.*/s, ''), signature]);
  return {
    file: span.file,
    obstacle: isBundled(game) ? 'bundled' : game.isLoneFile ? 'lone' : undefined,
    facts: plainKeysOf(root),
    values: entriesOf(child(root, 'values')).map(({ key, value }) => ({
      key,
      typed: typedOf(value),
      result: resultOf(record.get(key)),
    })),
    icons: textsOf(child(root, 'icons')),
    formulas,
    checks,
    collections: Object.fromEntries(collections.map(({ key, value }) => [key, plainKeysOf(value)])),
    books: Object.fromEntries(
      game.rulebooks.map(({ key, source, look, columns }) => [key, { file: source.value, look, columns }]),
    ),
    play: playOf(game),
    names: Object.fromEntries(
      [...scope.names()].map((name) => {
        const isValue = game.valueNames.includes(name);
        return [name, isValue ? shortened(resultOf(record.get(name))) : describeType(scope.typeOf(name) ?? UNKNOWN)];
      }),
    ),
    functions: Object.fromEntries([...[...BUILTINS].map(([name, { usage }]) => [name, usage]), ...own]),
  };
}

export function tryFormula(game: Game, { formula, each, isCheck, inputs = {} }: FormulaTrial): FormulaTrialResult {
  const problems = new Problems();
  const compile = (value: string, scope: Scope, type?: Type): ReturnType<typeof compileFormula> =>
    compileFormula({ value, span: { file: '', line: 1, column: 1 } }, scope, problems, type);
  const variables = new Map<string, { type: Type; value: Value }>();
  for (const [name, typed] of Object.entries(inputs)) {
    const input = compile(typed, game.scope);
    variables.set(name, {
      type: input?.type ?? UNKNOWN,
      value: (input && evaluate(input, game.scope, problems)) ?? null,
    });
  }
  const outer = withNames(variables, game.scope);
  const rows = each ? compile(each, outer) : undefined;
  const item = rows?.type.kind === 'list' && rows.type.of.kind === 'record' ? rows.type.of : undefined;
  if (rows && !item) problems.error('check-invalid', undefined, `\`${each}\` is ${describeType(rows.type)}, not rows`);
  const compiled =
    !problems.hasErrors && compile(formula, item ? rowTypeScope(item, outer) : outer, isCheck ? BOOLEAN : undefined);
  const found = compiled && rows ? evaluate(rows, outer, problems) : undefined;
  const scopes = !rows
    ? [outer]
    : found && isList(found)
      ? found.filter(isRecord).map((row) => rowScope(row, outer))
      : [];
  const [results, counted] = [[] as FormulaTrialResult['results'][number][], [] as Scope[]];
  for (const scope of scopes) {
    const value = compiled && !problems.hasErrors ? evaluate(compiled, scope, problems) : undefined;
    if (!compiled || value === undefined || (isCheck && value === true)) continue;
    if (counted.push(scope) > MOST_RESULTS) continue;
    const text = isCheck ? explainFailure(compiled, scope).join('; ') : resultOf(value);
    results.push({ row: scope.row && rowName(scope.row), text });
  }
  return { problems: problems.list, results, count: counted.length };
}
