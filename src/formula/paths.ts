/** Names, and the fields reached from them. */
import { didYouMean, nearest } from '../diagnostics/suggest.ts';
import type { Scope } from './scope.ts';
import { type Node, type NodeOf, quoted, spanOf } from './syntax.ts';
import { asList, type Context, type Frame, failValue, flattened, known, noteLive, reject, type Term } from './term.ts';
import { flatItem } from './types.ts';
import { describeType, fieldCalled, isRecord, listOf, spelledAs, type Type, UNKNOWN, type Value } from './value.ts';

/** Looks in the innermost item, then outward, then among a named formula's inputs, then in the scope. */
export function checkName(node: NodeOf<'name'>, context: Context): Term {
  const { name } = node;
  const { scope, items, inputs, tally } = context;
  const { observer } = scope.shared;
  const term = (type: Type, run: Term['run'], reads?: Term['reads']): Term => ({ node, type, parts: [], run, reads });
  for (const [level, item] of [...items.entries()].reverse()) {
    const type = item.type.kind === 'record' ? item.type.fields.get(name) : undefined;
    if (!type && name !== 'it') continue;
    item.uses += 1;
    const reads = { from: 'items', at: level } as const;
    if (!type) return term(item.type, (frame) => frame.items[level] ?? null, reads);
    if (item.type.kind === 'record') observer?.name(node, node, item.type, name);
    const [read, blank] = [fieldReader(item.type, name, node), blankField(type)];
    const run = (frame: Frame): Value => {
      const record = frame.items[level] ?? null;
      return record === null ? blank : read(record);
    };
    return term(type, run, reads);
  }
  // The fields of a faulty list's rows are not known, and any name may be one of them.
  if (items.some((item) => item.type.kind === 'unknown')) return term(UNKNOWN, () => known(undefined));

  const input = inputs.get(name);
  if (input || scope.isLocal(name)) tally.uses += 1;
  if (input) {
    const index = [...inputs.keys()].indexOf(name);
    return term(input, (frame) => frame.inputs[index] ?? null, { from: 'inputs', at: index });
  }
  const type = scope.typeOf(name);
  if (type) observer?.name(node, node, scope.ownerOf(name), name);
  if (type) return lookUp(node, name, type, context);
  const fields = items.toReversed().flatMap(({ type }) => (type.kind === 'record' ? [...type.fields.keys()] : []));
  const field = spelledAs(name, [...fields, ...[...scope.names()].filter((other) => scope.isLocal(other))]);
  if (field !== undefined && field !== name) return checkName({ ...node, name: field }, context);
  return reject(context, 'formula-name-unknown', node, `unknown name ${quoted(node)}`, hintForName(name, context));
}

export function checkField(node: NodeOf<'field'>, context: Context): Term {
  if (node.of.kind === 'name' && node.of.name === 'game') return checkGameName(node, context);
  const of = context.check(node.of, context);
  const record = flatItem(of.type);
  const name = (record.kind === 'record' ? fieldCalled(record, node.name) : undefined) ?? node.name;
  if (record.kind !== 'record' && record.kind !== 'unknown') {
    const message = `${quoted(node.of)} is ${describeType(of.type)}, which has no fields`;
    const isSize = ['length', 'count', 'size'].includes(name);
    return reject(
      context,
      'formula-type',
      node,
      message,
      isSize ? 'write `count(list)`' : `remove \`.${name}\``,
      node.nameAt,
    );
  }
  const type = record.kind === 'record' ? record.fields.get(name) : UNKNOWN;
  if (!type) {
    const hint = didYouMean(name, record.kind === 'record' ? record.fields.keys() : []);
    const message = `${quoted(node.of)} has no field ${quoted(node.nameAt)}`;
    return reject(context, 'formula-field-unknown', node, message, hint, node.nameAt);
  }
  if (record.kind === 'record') context.scope.shared.observer?.name(node, node.nameAt, record, name);
  const [read, runOf] = [fieldReader(record, name, node), of.run];
  if (of.type.kind !== 'list') {
    const blank = blankField(type);
    const run = (frame: Frame): Value => {
      const one = runOf(frame);
      return one === null ? blank : read(one);
    };
    return { node, type, parts: [of], run };
  }
  const isNested = of.type.of.kind === 'list';
  const run = (frame: Frame): Value => {
    const values: Value[] = [];
    const records = asList(runOf(frame));
    frame.budget.spend(records.length, node);
    for (const item of isNested ? flattened(records, frame.budget, node) : records)
      if (item !== null) values.push(read(item));
    return flattened(values, frame.budget, node);
  };
  return { node, type: listOf(flatItem(type)), parts: [of], run };
}

function checkGameName(node: NodeOf<'field'>, context: Context): Term {
  const game = context.scope.shared.root;
  const type = game.typeOf(node.name);
  if (type) game.shared.observer?.name(node, node.nameAt, 'game', node.name);
  if (type) return lookUp(node, node.name, type, context, game);
  const message = `the game has nothing called ${quoted(node.nameAt)}`;
  return reject(context, 'formula-name-unknown', node, message, didYouMean(node.name, game.names()), node.nameAt);
}

/** Without `among`, in the scope that the formula runs in. */
function lookUp(node: Node, name: string, type: Type, context: Context, among?: Scope): Term {
  const read = (among ?? context.scope).reader?.(name);
  if (read) noteLive(context);
  const span = spanOf(node);
  return { node, type, parts: [], run: read ?? ((frame) => known((among ?? frame.scope).get(name, span))) };
}

/** The fields of a blank are blank. */
function blankField(type: Type): Value {
  return type.kind === 'list' ? [] : null;
}

function fieldReader(owner: Type, name: string, at: Node): (record: Value) => Value {
  const read = owner.kind === 'record' ? owner.live?.reader(name) : undefined;
  return read ?? ((record) => (isRecord(record) ? known(record.get(name)) : failValue(at, record, 'a row')));
}

function hintForName(name: string, { scope, items, inputs }: Context): string | undefined {
  if (name === 'this')
    return '`this` is the row of an `each` check or of a field’s formula; a named formula takes it as an input';
  if (name === 'game') return 'follow it with a name, as in `game.players`';
  if (scope.shared.formulas.has(name)) return `it is a formula, so give it its inputs: \`${name}(...)\``;
  if (/^(true|false)$/i.test(name)) return `write \`${name.toLowerCase()}\`, in lower case`;
  if (/^\d/.test(name)) return 'write `*` to multiply, as in `2 * power`';
  const fields = items.flatMap(({ type }) => (type.kind === 'record' ? [...type.fields.keys()] : []));
  const names = [...fields, ...inputs.keys(), ...scope.names()];
  if (nearest(name, names) !== undefined) return didYouMean(name, names);
  const choices = didYouMean(name, names);
  return `if it is text, put it in quotes: "${name.slice(0, 40)}"${choices ? `; otherwise ${choices}` : ''}`;
}
