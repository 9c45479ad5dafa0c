// Actions, reactions, cards' effects and routines. Each but the last has two halves. The first chooses and pays, and is
// undone if it cannot be finished; that is all that "legal" means. The second does what it can.
import type { Span } from '../../diagnostics/diagnostic.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { counted } from '../../diagnostics/wording.ts';
import { describeType, type Type, type Value } from '../../formula/value.ts';
import type { Row } from '../../game/game.ts';
import { child, entriesOf, isBlank, quoted, scalarAt, scalarsOf } from '../../game/nodes.ts';
import { map } from '../../game/schema/json-schema.ts';
import { ACTION_PARTS } from '../../game/schema/play-schema.ts';
import { validated } from '../../game/schema/validate.ts';
import type { SourceEntry, SourceNode } from '../../source/node.ts';
import { BLOCKED, COMMITTED, type Decision, FRAME_HEAD, type Label, type Unit } from '../machine.ts';
import { suits } from '../table/names.ts';
import { thingsIn } from '../table/table.ts';
import type { Sort, Thing } from '../table/things.ts';
import type { Answered, Block, Variable } from './block.ts';
import type { Compiler } from './compiler.ts';
import { emitRest } from './flow.ts';
import {
  commaSeparated,
  linesOf,
  readSignature,
  type Sentence,
  type Signature,
  spanOfText,
  unfolded,
} from './sentence.ts';
import { compileSteps, emitAs } from './steps.ts';
import { sortOf } from './targets.ts';

const ROW_PARTS = ['on', ...ACTION_PARTS];

/** An effect is steps, unless it is a map with an action's keys. */
function partsOf(node: SourceNode, keys: readonly string[], compiler: Compiler): SourceNode {
  if (!entriesOf(node).some(({ key }) => keys.includes(key)))
    return { kind: 'map', span: node.span, entries: [{ key: 'do', keySpan: node.span, value: node }] };
  const any = Object.fromEntries(
    keys.map((key) => [key, key === 'if' ? { type: ['string', 'boolean'] as const } : {}]),
  );
  return validated(node, map('An action.', any), compiler.problems);
}

/** The events that a reaction or a card answers. */
export function eventsOf(parts: SourceNode, { problems }: Compiler): Signature[] {
  return scalarsOf(child(parts, 'on')).flatMap((on) => readSignature(on, problems) ?? []);
}

/** Emits the first half, and gives the block for the second. */
function compileFirstHalf(parts: SourceNode, outer: Block): Block {
  const block = outer.with({ isPending: true });
  const known = new Set(block.variables.keys());
  const condition = scalarAt(parts, 'if');
  if (condition) {
    const holds = block.condition(condition);
    block.emit(() => (holds() === true ? undefined : BLOCKED));
  }
  compileSteps(child(parts, 'choose'), block, 'choose');
  compileSteps(child(parts, 'cost'), block, 'pay');
  const name = playedIn(child(parts, 'do'));
  const card = known.has(name) ? undefined : block.variables.get(name);
  const family = card?.type.kind === 'record' ? sortOf(card.type, block) : undefined;
  if (!card || family?.kind !== 'piece' || outer.setting.isPending) return outer;
  const slot = block.slot();
  block.consult(card);
  emitPreparing(card.slot, slot, family, parts.span, block);
  return outer.with({ prepared: { name, slot } });
}

/** The name of the first card that these steps are sure to play, unless it is cancelled. */
function playedIn(node: SourceNode | undefined): string {
  for (const { source, body } of linesOf(node)) {
    const name = /^announce\s/.test(source.text) ? playedIn(body) : /^play\s+(\S+)$/.exec(source.text)?.[1];
    if (name) return name;
  }
  return '';
}

function emitCommit(block: Block, tally?: number): void {
  const { table, machine } = block.compiler;
  block.emit(() => {
    machine.isPending = false;
    if (tally !== undefined) table.set(tally, table.number(tally) + 1);
    return COMMITTED;
  });
}

/** Names the inputs that a unit is called with. */
function declareEvent(name: string, on: Signature | undefined, block: Block): Answered {
  const { events, problems, table } = block.compiler;
  const types = events.get(name) ?? [];
  const source = (text: string) => ({ text, spanAt: () => on?.span as Span });
  if (on && on.inputs.length > types.length) {
    const message = `\`${name}\` is announced with ${counted(types.length, 'input')}, not ${on.inputs.length}`;
    problems.error('formula-inputs', on.span, message, { hint: 'give it as many as `announce` does' });
  }
  const inputs = [table.players.type, ...types].map((type, index): Variable => {
    const given = index === 0 ? source('actor') : on?.inputs[index - 1];
    return given ? block.declare(given, type) : { type, slot: block.slot() };
  });
  return { name, inputs };
}

export function actionUnit({ key, value }: SourceEntry, compiler: Compiler, event?: string): Unit {
  const { machine } = compiler;
  return compiler.unit(`${event === undefined ? 'action' : `reaction ${event}`} ${key}`, (start) => {
    const parts = value.kind === 'map' ? value : partsOf(value, [], compiler);
    const on = eventsOf(parts, compiler).find(({ name }) => name === event);
    const block = compileFirstHalf(parts, start.with({ event: on && declareEvent(on.name, on, start) }));
    emitCommit(block, compiler.tallyOf(key, event === undefined ? 'action' : 'reaction'));
    compileSteps(child(parts, 'do'), block);
    block.emit(() => {
      machine.actions--;
      return machine.leave(false);
    });
  });
}

/** Opens a unit's frame, with values from the running one in its first slots. */
function enter(unit: Unit, slots: readonly number[], span: Span, back: number, { table, machine }: Compiler): number {
  const from = table.frame;
  const entry = machine.call(unit, back, span);
  for (let index = 0; index < slots.length; index++)
    table.set(table.frame + FRAME_HEAD + index, table.memory[from + (slots[index] as number)] as Value);
  return entry;
}

interface Offer {
  readonly entries: readonly SourceEntry[];
  readonly event?: Answered;
  readonly mayPass: boolean;
  readonly span: Span;
  /** Where to go after passing, and where if nothing is legal. */
  readonly passed: Label;
  readonly otherwise: Label;
}

/** Emits a decision among actions. After one is taken, the next operation runs. */
function emitOffer({ entries, event, mayPass, span, passed, otherwise }: Offer, block: Block): void {
  const { compiler } = block;
  const { table, machine } = compiler;
  const units = entries.map((entry) => actionUnit(entry, compiler, event?.name));
  const options = [...entries.map(({ key }) => key), ...(mayPass ? [null] : [])];
  const slots = event?.inputs.map(({ slot }) => slot) ?? [];
  const after = { at: 0 };
  const take = (option: Value, index: number): number => {
    if (table.lines && (option !== null || !event))
      table.say('move', `${table.me.name}${option === null ? ' passes' : `${event ? ' reacts' : ''}: ${option}`}.`);
    if (option === null) return passed.at;
    machine.isPending = true;
    machine.actions++;
    return enter(units[index] as Unit, slots, span, after.at, compiler);
  };
  const decision: Decision = { kind: event ? 'reaction' : 'action', name: '', span, otherwise, areAlike: false, take };
  block.emit(() => machine.decide(decision, options));
  block.place(after);
}

export function compileAct({ verb, object, span }: Sentence, block: Block): void {
  const { table, machine, problems, root, flags } = block.compiler;
  const all = entriesOf(child(root, 'actions'));
  const named = commaSeparated(object).flatMap((name) => {
    const key = name.text;
    const hint = didYouMean(
      key,
      all.map((entry) => entry.key),
      'declare it under `actions`',
    );
    return (
      all.find((entry) => entry.key === key) ??
      problems.error('play-name', spanOfText(name), `there is no action called ${quoted(key)}`, { hint }) ??
      []
    );
  });
  if (all.length === 0 && !child(root, 'actions'))
    problems.error('key-missing', span, 'a player must act here, but there are no `actions`', {
      hint: 'add `actions:`, or give `turn:` other steps',
    });
  const [top, passed, stuck, end] = [block.place(), { at: 0 }, { at: 0 }, { at: 0 }];
  const mayPass = !verb.startsWith('act');
  block.emit(() => (table.memory[flags.isTurnOver] === true ? end.at : undefined));
  emitOffer({ entries: verb.endsWith('with') ? named : all, mayPass, span, passed, otherwise: stuck }, block);
  emitRest(block);
  block.emit(() => (verb.startsWith('keep') ? top.at : end.at));
  block.place(stuck);
  block.emit(() => {
    table.say('move', `${table.me.name} has no legal action.`);
    return machine.end('stuck');
  });
  block.place(passed);
  emitRest(block);
  block.place(end);
}

/** Branches to pick from. Each is an action of its own, with the variables around it. */
export function compileEither({ verb, span, body }: Sentence, block: Block): void {
  const { compiler } = block;
  const { table, machine, problems } = compiler;
  if (verb === 'either' && body?.kind !== 'map') {
    problems.error('play-step', span, '`either` needs a name for each branch', {
      hint: 'write each as `NAME: steps`, with no `-` before it',
    });
    return;
  }
  const branches = verb === 'either' ? entriesOf(body) : [{ key: 'yes', value: body as SourceNode }];
  const [starts, end] = [branches.map(() => ({ at: 0 })), { at: 0 }];
  const options = [...branches.map(({ key }) => key), ...(verb === 'may' ? [null] : [])];
  const take = (option: Value, index: number): number => {
    if (table.lines) table.say('move', `${machine.chooser.name} chooses: ${option ?? 'no'}.`);
    if (option === null) return end.at;
    machine.isPending = true;
    return (starts[index] as Label).at;
  };
  const decision: Decision = { kind: 'choice', name: '', span, otherwise: end, areAlike: false, take };
  const putTop = (top: Value): void => {
    machine.top = top as number;
  };
  block.keeping(
    () => machine.top,
    putTop,
    () => {
      block.emit(() => machine.decide(decision, options));
      for (const [index, { value }] of branches.entries()) {
        block.place(starts[index]);
        const parts = partsOf(value, ACTION_PARTS, compiler);
        const inner = compileFirstHalf(parts, block.inner());
        if (!block.setting.isPending) emitCommit(inner);
        compileSteps(child(parts, 'do'), inner);
        block.emit(() => end.at);
      }
      block.place(end);
    },
  );
}

/** Each rival may answer once, in the order of play, and then the player who announced it. */
export function compileAnnounce(sentence: Sentence, block: Block): void {
  const { compiler } = block;
  const { table, problems, events, flags, root } = compiler;
  const { object, span, body } = sentence;
  const signature = readSignature(object, problems);
  if (!signature) return;
  const { name } = signature;
  const readings = signature.inputs.map((input) => block.read(input));
  const types = events.get(name) ?? readings.map(({ type }) => type);
  events.set(name, types);
  if (types.length !== readings.length || readings.some(({ type }, index) => !suits(type, types[index] as Type))) {
    const message = `\`${name}\` is announced elsewhere with ${types.map((type) => describeType(type)).join(' and ') || 'no inputs'}`;
    problems.error('formula-inputs', span, message, { hint: 'give it the same here, or name this event otherwise' });
    return;
  }
  const reads = [() => table.me, ...readings.map(({ read }) => read)];
  const event = { name, inputs: [table.players.type, ...types].map((type) => ({ type, slot: block.slot() })) };
  const answers = entriesOf(child(root, 'reactions')).filter(({ value }) =>
    eventsOf(value, compiler).some((on) => on.name === name),
  );
  const isForced = ({ value }: SourceEntry): boolean => scalarAt(value, 'must')?.value === true;
  const offers = [...answers.filter(isForced).map((entry) => [entry]), answers.filter((entry) => !isForced(entry))];
  const { things } = table.players;
  const orders = things.map(({ index }) => [...things.slice(index + 1), ...things.slice(0, index + 1)]);
  const [wasCancelled, end] = [block.slot(), { at: 0 }];
  block.emit(() => {
    for (const [index, { slot }] of event.inputs.entries())
      table.set(table.frame + slot, (reads[index] as () => Value)());
    table.set(table.frame + wasCancelled, table.memory[flags.isCancelled] as Value);
    table.set(flags.isCancelled, false);
  });
  for (const entries of offers.filter(({ length }) => length > 0)) {
    emitAs(
      () => orders[table.me.index] as Value,
      sentence,
      block,
      () => {
        const next = { at: 0 };
        block.emit(() => (table.memory[flags.isCancelled] === true ? next.at : undefined));
        emitOffer({ entries, event, mayPass: !entries.some(isForced), span, passed: next, otherwise: next }, block);
        block.place(next);
      },
    );
  }
  block.emit(() => {
    const isCancelled = table.memory[flags.isCancelled] === true;
    table.set(flags.isCancelled, table.memory[table.frame + wasCancelled] as Value);
    if (isCancelled) return end.at;
  });
  compileSteps(body, block.inner());
  block.place(end);
}

interface Effect extends Unit {
  /** Where its second half starts. */
  readonly rest: Label;
}

/** A row's effect as a map of an action's parts. */
export function effectOf(row: Row, compiler: Compiler): SourceNode {
  const known = compiler.effects.get(row);
  if (known) return known;
  const { play, span } = row;
  const { problems, names } = compiler;
  const isCell = play?.kind === 'scalar' && play.isCell;
  const node = isCell
    ? unfolded(play, names.scope.shared.observer?.cell?.(play.text, play.span) ?? play, problems)
    : play;
  compiler.effects.set(row, partsOf(node ?? { kind: 'list', items: [], span }, ROW_PARTS, compiler));
  return effectOf(row, compiler);
}

/** Nothing, for a card that answers only other events. */
export function effectUnit(row: Row, family: Sort, event: string | undefined, compiler: Compiler): Effect | undefined {
  const { machine } = compiler;
  const parts = effectOf(row, compiler);
  const answered = eventsOf(parts, compiler);
  const on = answered.find(({ name }) => name === event);
  if (answered.length > 0 && !on) return undefined;
  const rest = { at: 0 };
  const key = row.play && !isBlank(row.play) ? `effect ${on?.name} ${row.collection}/${row.id}` : 'no effect';
  const compile = (start: Block): void => {
    const self = { sort: family, slot: start.slot() };
    const block = compileFirstHalf(parts, start.with({ self, event: on && declareEvent(on.name, on, start) }));
    block.emit(() => machine.leave(true));
    block.place(rest);
    compileSteps(child(parts, 'do'), block);
    block.emit(() => machine.leave(false));
  };
  return compiler.unit(key, compile, { rest }) as Effect;
}

/** For each design, its effect. */
function effectsOf(family: Sort, { compiler, setting }: Block): readonly (Effect | undefined)[] {
  const key = `${family.name} ${setting.event?.name}`;
  const effects =
    (compiler.playable.get(key) as (Effect | undefined)[] | undefined) ??
    compiler.table.designs.map(({ row }) =>
      compiler.table.families.get(row.collection) === family && !row.broken
        ? effectUnit(row, family, setting.event?.name, compiler)
        : undefined,
    );
  compiler.playable.set(key, effects);
  compiler.played.add(family);
  return effects;
}

/** Emits the first half of the card in one slot. Its frame is kept, and another slot says where. */
function emitPreparing(card: number, frame: number, family: Sort, span: Span, block: Block): void {
  const { compiler } = block;
  const { table, machine } = compiler;
  const effects = effectsOf(family, block);
  const slots = [card, ...(block.setting.event?.inputs.map(({ slot }) => slot) ?? [])];
  const isAnswer = table.designs.map(({ row }, design) => !!effects[design] && !!child(effectOf(row, compiler), 'on'));
  const alone = [card];
  block.emit(() => {
    const piece = table.memory[table.frame + card] as Thing | null;
    table.set(table.frame + frame, piece && machine.top);
    if (!piece) return;
    const effect = effects[piece.design];
    return effect ? enter(effect, isAnswer[piece.design] ? slots : alone, span, machine.at, compiler) : BLOCKED;
  });
}

function emitResolving(frame: number, family: Sort, block: Block): void {
  const { compiler } = block;
  const { table, machine } = compiler;
  const effects = effectsOf(family, block);
  block.emit(() => {
    const kept = table.memory[table.frame + frame] as number | null;
    if (kept === null) return;
    table.set(table.frame + frame, null);
    const piece = table.memory[kept + FRAME_HEAD] as Thing;
    compiler.tallyUse(piece);
    table.show(piece.alone, table.everyone);
    if (table.lines) table.say('effect', `${piece.name} takes effect.`);
    machine.resume(kept);
    return (effects[piece.design] as Effect).rest.at;
  });
}

function familyGiven({ object }: Sentence, block: Block): { family?: Sort; read(): Value } {
  const { item, read, span } = block.list(object);
  const family = sortOf(item, block);
  if (family?.kind === 'piece') return { family, read };
  if (item.kind !== 'unknown') {
    const message = `${quoted(object.text)} is ${describeType(item)}, but a piece is needed here`;
    block.compiler.problems.error('formula-type', span, message, {
      hint: 'give it one from a zone, as in `first(deck)`',
    });
  }
  return { read };
}

/** A card that the action did not choose is played if its own choices and costs can be met, and else passed over. */
export function compilePlay(sentence: Sentence, block: Block): void {
  const { machine } = block.compiler;
  const { object, span } = sentence;
  const { family, read } = familyGiven(sentence, block);
  const { prepared } = block.setting;
  if (!family) return;
  if (prepared?.name === object.text && !block.compiler.resolved.has(prepared)) {
    block.compiler.resolved.add(prepared);
    emitResolving(prepared.slot, family, block);
    return;
  }
  const [card, frame, start, next] = [block.slot(), block.slot(), { at: 0 }, { at: 0 }];
  const take = (): number => {
    machine.isPending = true;
    return start.at;
  };
  const decision: Decision = { kind: 'choice', name: '', span, otherwise: next, areAlike: false, take };
  const options = ['play'];
  block.each(read, card, span, () => {
    block.emit(() => machine.decide(decision, options));
    block.place(start);
    emitPreparing(card, frame, family, span, block);
    emitCommit(block);
    emitResolving(frame, family, block);
    block.place(next);
  });
}

export function compileTally(sentence: Sentence, block: Block): void {
  const { family, read } = familyGiven(sentence, block);
  if (family) block.compiler.played.add(family);
  block.emit(() => {
    for (const piece of thingsIn(read())) block.compiler.tallyUse(piece);
  });
}

/** A routine is compiled for each mix of input types, and apart for choices and costs. */
export function compileRoutineCall({ object, span }: Sentence, block: Block): void {
  const { compiler } = block;
  const { table, machine, problems } = compiler;
  const call = readSignature(object, problems);
  const routine = compiler.routines.get(call?.name ?? '');
  if (!call || !routine?.signature) return;
  const { inputs } = routine.signature;
  compiler.called.add(call.name);
  if (call.inputs.length !== inputs.length) {
    const message = `\`${call.name}\` takes ${counted(inputs.length, 'input')}, not ${call.inputs.length}`;
    problems.error('formula-inputs', span, message, { hint: `write \`${routine.entry.key}\`` });
    return;
  }
  const readings = call.inputs.map((input) => block.read(input));
  const { isPending } = block.setting;
  const key = `routine ${isPending} ${call.name} ${readings.map(({ type }) => describeType(type))}`;
  const unit = compiler.unit(key, (start) => {
    const inner = start.with({ isPending });
    for (const [index, input] of inputs.entries()) inner.declare(input, readings[index]?.type as Type);
    compileSteps(routine.entry.value, inner);
    inner.emit(() => machine.leave(false));
  });
  const reads = readings.map(({ read }) => read);
  const values: Value[] = [];
  block.emit(() => {
    for (let index = 0; index < reads.length; index++) values[index] = (reads[index] as () => Value)();
    const entry = machine.call(unit, machine.at, span);
    for (let index = 0; index < reads.length; index++)
      table.set(table.frame + FRAME_HEAD + index, values[index] as Value);
    return entry;
  });
}
