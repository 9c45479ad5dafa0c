import { rowScope, rowTypeScope, withNames } from '../../formula/formula.ts';
import type { Scope } from '../../formula/scope.ts';
import { isRecord, type Type, type Value } from '../../formula/value.ts';
import type { Game } from '../../game/game.ts';
import type { Datum } from './datum.ts';
import type { Level } from './scope.ts';

function formulaNames(level: Level<Type>, values?: Level<Datum>): Map<string, { type: Type; value: Value }> {
  const names = new Map<string, { type: Type; value: Value }>();
  for (const [name, type] of level.names) {
    if (!name.startsWith('@')) names.set(name, { type, value: values?.names.get(name)?.value ?? null });
  }
  for (const [name, { value }] of values?.context?.arguments ?? []) {
    const type = level.context?.kind === 'record' ? level.context.fields.get(name) : undefined;
    if (type && !names.has(name)) names.set(name, { type, value });
  }
  if (level.context && level.context.kind !== 'record') {
    names.set('this', { type: level.context, value: values?.context?.value ?? null });
  }
  return names;
}

/** The names that a formula sees at a level: for checking, or with `values` for evaluating. */
export function formulaScope(game: Game, level: Level<Type> | undefined, values?: Level<Datum>): Scope {
  if (!level) return game.scope;
  let scope = formulaScope(game, level.outer, values?.outer);
  const record = values?.context?.value ?? null;
  if (isRecord(record)) scope = rowScope(record, scope);
  else if (level.context?.kind === 'record') scope = rowTypeScope(level.context, scope);
  const names = formulaNames(level, values);
  return names.size > 0 ? withNames(names, scope) : scope;
}
