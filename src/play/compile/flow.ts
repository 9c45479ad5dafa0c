// Setup, rounds, phases and turns, and how the game ends.
import { order } from '../../formula/compare.ts';
import { BOOLEAN, NUMBER, type Value } from '../../formula/value.ts';
import { child, entriesOf, scalarAt, scalarsOf } from '../../game/nodes.ts';
import type { SourceNode } from '../../source/node.ts';
import { scalarOf } from '../../source/plain.ts';
import { type Label, RESTING } from '../machine.ts';
import { NOTHING, namesOf, thingsIn } from '../table/table.ts';
import type { Thing } from '../table/things.ts';
import type { Block } from './block.ts';
import type { Compiler } from './compiler.ts';
import type { Sentence } from './sentence.ts';
import { compileSteps, emitAs } from './steps.ts';

/** The ways in which a game ends, from `win`, `end`, `rounds`, `score` and `ties`. */
export class Endings {
  readonly rounds?: () => Value;
  readonly #win?: () => Value;
  readonly #end?: () => Value;
  /** The score, then what settles a tie. */
  readonly #ranks: readonly (() => Value)[];
  #checked = -1;

  constructor(private readonly compiler: Compiler) {
    const { root, names } = compiler;
    const read = (key: string, type = BOOLEAN) => {
      const source = scalarAt(root, key);
      return source && names.read(source, names.scope, type)?.read;
    };
    [this.#win, this.#end, this.rounds] = [read('win'), read('end'), read('rounds', NUMBER)];
    const ties = scalarsOf(child(root, 'ties')).map((tie) => names.read(tie, names.scope, NUMBER)?.read);
    this.#ranks = [read('score', NUMBER), ...ties].filter((rank) => rank !== undefined);
  }

  /** `OVER`, or nothing. */
  check(isBetweenTurns: boolean): number | undefined {
    const { table } = this.compiler;
    const win = this.#win;
    if (win && table.version !== this.#checked) {
      this.#checked = table.version;
      let winners = NOTHING;
      for (const player of table.players.things) if (table.as(player, win) === true) winners = [...winners, player];
      if (winners.length > 0) return this.finish(winners);
    }
    return isBetweenTurns && this.#end?.() === true ? this.finish() : undefined;
  }

  /** Without `winners`, the best score wins. If all are level, it is a draw. */
  finish(winners = this.#leaders()): number {
    const { table, machine } = this.compiler;
    if (table.lines)
      table.say(
        'heading',
        winners.length > 0 ? `${namesOf(winners)} ${winners.length > 1 ? 'win' : 'wins'}.` : 'Nobody wins.',
      );
    return machine.end('finished', winners);
  }

  #leaders(): readonly Thing[] {
    const { table } = this.compiler;
    let best: readonly Thing[] = table.players.things;
    for (const rank of this.#ranks) {
      const values = best.map((player) => table.as(player, rank));
      const most = Math.max(...(values as number[]));
      best = best.filter((_, index) => order(values[index] ?? null, most) === 0);
    }
    return best.length === table.players.things.length ? NOTHING : best;
  }
}

/** Nothing is settled while an action is under way around this one. */
export function emitRest(block: Block, isBetweenTurns = false): void {
  const { machine, endings } = block.compiler;
  block.emit(() => (machine.actions > 0 ? undefined : (endings.check(isBetweenTurns) ?? RESTING)));
}

export function compileSetup(block: Block): void {
  const { table, root } = block.compiler;
  block.emit(() => table.say('heading', 'Setup'));
  compileSteps(child(root, 'setup'), block.inner());
  const stocks = table.piles.filter(({ supply }) => supply);
  block.emit(() => {
    for (const pile of stocks) {
      const address = pile.supply?.address as number;
      if (table.memory[address] === null && table.contents(pile).length > 0) table.set(address, 0);
    }
  });
}

/** Emits round after round, and gives where each phase starts. */
export function compileRounds(block: Block): Map<string, Label> {
  const { table, machine, root, clock, endings, resets } = block.compiler;
  const phases = entriesOf(child(root, 'phases'));
  const top = block.place();
  block.emit(() => {
    machine.burn(root.span);
    table.set(clock.round, table.number(clock.round) + 1);
    if (table.lines && phases.length > 0) table.say('heading', `Round ${table.number(clock.round)}`);
  });
  const starts = new Map<string, Label>();
  for (const { key, value } of phases) {
    starts.set(key, block.place());
    block.emit(() => {
      table.set(clock.phase, key);
      if (table.lines) table.say('heading', `Phase: ${key}`);
    });
    compileSteps(value, block.inner());
    emitRest(block, true);
  }
  if (phases.length === 0) {
    starts.set('', block.place());
    compileSteps(scalarOf('take turns', root.span), block);
  }
  block.emit(() => {
    if (endings.rounds && table.number(clock.round) >= (endings.rounds() as number)) return endings.finish();
    for (const [address, start] of resets.round) table.set(address, start);
    return top.at;
  });
  return starts;
}

export function compileTurns(sentence: Sentence, block: Block): void {
  const { compiler } = block;
  const { table, machine, clock, flags, resets, root } = compiler;
  const { verb, object, body, span } = sentence;
  const players = verb === 'take turns' ? () => table.players.things : block.list(object, table.players.type).read;
  const [active, wasOver] = [block.slot(), block.slot()];
  const steps = (): SourceNode => child(root, 'turn') ?? scalarOf('act', root.span);
  const usual = body
    ? undefined
    : compiler.unit('turn', (start) => {
        compileSteps(steps(), start);
        start.emit(() => machine.leave(false));
      });
  block.emit(() => {
    table.set(table.frame + active, table.memory[clock.active] as Value);
    table.set(table.frame + wasOver, table.memory[flags.isTurnOver] as Value);
  });
  emitAs(players, sentence, block, () => {
    block.emit(() => {
      const turn = table.number(clock.turn) + 1;
      if (turn > compiler.settings.turns) return machine.end('unfinished');
      table.set(clock.turn, turn);
      table.set(clock.active, table.me);
      table.set(flags.isTurnOver, false);
      if (table.lines) table.say('heading', `Turn ${turn}: ${table.me.name}`);
      return usual && machine.call(usual, machine.at, span);
    });
    compileSteps(body, block.inner());
    emitRest(block, true);
    if (resets.turn.length === 0) return;
    block.emit(() => {
      for (const reset of resets.turn) table.set(reset[0], reset[1]);
    });
  });
  // An extra turn may lie within another.
  block.emit(() => {
    table.set(flags.isTurnOver, table.memory[table.frame + wasOver] as Value);
    if (machine.actions > 0) table.set(clock.active, table.memory[table.frame + active] as Value);
  });
}

export function compileEnding({ verb, object }: Sentence, block: Block): void {
  const { table, machine, flags, endings } = block.compiler;
  if (verb === 'end game') block.emit(() => endings.finish());
  else if (verb === 'end turn') block.emit(() => table.set(flags.isTurnOver, true));
  else if (verb === 'win for') {
    const { read } = block.list(object, table.players.type);
    block.emit(() => endings.finish([...new Set(thingsIn(read()))]));
  } else if (verb === 'cancel') {
    block.emit(() => {
      table.say('effect', 'It is cancelled.');
      table.set(flags.isCancelled, true);
    });
  } else {
    block.emit(() => {
      table.say('move', `${table.me.name} has no way forward.`);
      return machine.end('stuck');
    });
  }
}
