// `expect:` holds formulas about the report.
import type { Problems } from '../../diagnostics/problems.ts';
import { compileFormula, evaluate, explainFailure, type Formula, withNames } from '../../formula/formula.ts';
import type { Scope } from '../../formula/scope.ts';
import { BOOLEAN, listOf, NUMBER, type RecordType, TEXT, type Type, type Value } from '../../formula/value.ts';
import type { Game } from '../../game/game.ts';
import { asScalar, child, entriesOf, itemsOf, quoted, scalarAt } from '../../game/nodes.ts';
import type { SourceNode } from '../../source/node.ts';
import type { ExpectationReport, Findings } from './report.ts';

export interface Expectation {
  readonly rule: Formula;
  readonly when?: Formula;
  readonly message?: string;
  /** The scope that it was checked in, filled with what a run found. */
  scopeOf(found: Found): Scope;
}

interface Found extends Findings {
  readonly bots: string;
}

const record = (fields: Record<string, Type>): RecordType => ({
  kind: 'record',
  fields: new Map(Object.entries(fields)),
});
const numbers = (...names: string[]): Record<string, Type> => Object.fromEntries(names.map((name) => [name, NUMBER]));

const SPREAD = record(numbers('min', 'p10', 'median', 'p90', 'max', 'mean'));
const WINS = numbers('wins', 'low', 'high');
const CARD = record({
  id: TEXT,
  name: TEXT,
  ...numbers('played', 'games'),
  withIt: record(WINS),
  withoutIt: record(WINS),
});
const TYPES: Record<string, Type> = {
  ...numbers('games', 'finished', 'stuck', 'unfinished', 'draws', 'player_count'),
  bots: TEXT,
  turns: SPREAD,
  rounds: SPREAD,
  seats: listOf(record({ ...WINS, seat: NUMBER, score: SPREAD })),
  actions: listOf(record({ name: TEXT, kind: TEXT, taken: NUMBER })),
  supplies: listOf(record({ id: TEXT, name: TEXT, kind: TEXT, ...numbers('ranOut', 'printed', 'needed') })),
};

export function readExpectations(root: SourceNode, game: Game, problems: Problems): Expectation[] {
  const measured = entriesOf(child(root, 'measures')).map(({ key }) => [key, SPREAD] as const);
  // A card's name is a row's, so that `rename` follows it.
  const cards = listOf({ ...CARD, mixes: game.components.map(({ rowType }) => rowType) });
  const types = Object.entries({ ...TYPES, cards, measures: record(Object.fromEntries(measured)) });
  const scopeOf = (found?: Found): Scope => {
    const measures = Object.fromEntries(found?.measures.map((measure) => [measure.name, measure]) ?? []);
    const all: Record<string, unknown> = { ...found, measures, player_count: found?.seats.length };
    return withNames(new Map(types.map(([name, type]) => [name, { type, value: typed(all[name], type) }])), game.scope);
  };
  const scope = scopeOf();
  return itemsOf(child(root, 'expect')).flatMap((node) => {
    const [rule, when] = [asScalar(node) ?? scalarAt(node, 'rule'), scalarAt(node, 'when')].map(
      (source) => source && compileFormula(source, scope, problems, BOOLEAN),
    );
    return rule ? { rule, when, message: scalarAt(node, 'message')?.text, scopeOf } : [];
  });
}

function typed(plain: unknown, type: Type): Value {
  if (plain === undefined) return null;
  if (type.kind === 'list') return (plain as unknown[]).map((item) => typed(item, type.of));
  if (type.kind !== 'record') return plain as Value;
  return {
    kind: 'record',
    type,
    get: (name) => typed((plain as Record<string, unknown>)[name], type.fields.get(name) ?? TEXT),
  };
}

export function checkExpectations(
  expectations: readonly Expectation[],
  found: Found,
  problems: Problems,
): ExpectationReport[] {
  return expectations.map(({ rule, when, message, scopeOf }) => {
    const scope = scopeOf(found);
    if (when && evaluate(when, scope, problems) !== true) return { rule: rule.text, message, result: 'skipped' };
    const holds = evaluate(rule, scope, problems);
    if (holds === false) {
      problems.error(
        'play-expectation',
        rule.span,
        `the game expects ${message === undefined ? quoted(rule.text) : `that ${message}`}, but that is not so`,
        {
          notes: explainFailure(rule, scope),
          hint: 'change the game, or what it expects; `--log` tells one game in words',
        },
      );
    }
    return { rule: rule.text, message, result: holds === true ? 'met' : 'failed' };
  });
}
