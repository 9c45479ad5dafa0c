// Runs compiled rules on a table. It stops wherever someone must decide, and can be put back to any earlier stop.
import type { Span } from '../diagnostics/diagnostic.ts';
import { LIMITS } from '../diagnostics/limits.ts';
import type { Budget } from '../formula/budget.ts';
import { failLimit } from '../formula/fault.ts';
import type { Value } from '../formula/value.ts';
import { Chance } from '../units/random.ts';
import { NOTHING, type Table } from './table/table.ts';
import type { Thing } from './table/things.ts';

/** Someone must pick one of `options`. */
export const DECIDING = -1;
/** What was picked is legal, and nothing has come of it yet. */
export const COMMITTED = -2;
/** An action, a turn or a phase has ended. */
export const RESTING = -3;
/** What was picked cannot be chosen and paid for in full. It must be undone. */
export const BLOCKED = -4;
export const OVER = -5;
export type Status = typeof DECIDING | typeof COMMITTED | typeof RESTING | typeof BLOCKED | typeof OVER;

/** Gives nothing to go on to the next, the place of another to jump, or a status to stop. */
// biome-ignore lint/suspicious/noConfusingVoidType: most operations return nothing
export type Operation = () => number | void;

export interface Label {
  at: number;
}

/** Compiled steps that have variables of their own. */
export interface Unit extends Label {
  /** Of its frame: the way back, the caller's frame, then its variables. */
  size: number;
}

export const FRAME_HEAD = 2;

/** A place in the rules where someone decides. An option that is blank means to pass. */
export interface Decision {
  readonly kind: 'action' | 'reaction' | 'choice';
  /** Of a choice: the name that it sets. */
  readonly name: string;
  readonly span: Span;
  /** Where to go on if no option is legal. */
  readonly otherwise: Label;
  /** No later choice or cost looks at what is picked, so if one option is not legal, none is. */
  readonly areAlike: boolean;
  take(option: Value, index: number): number;
}

export type Outcome = 'finished' | 'stuck' | 'unfinished';

export interface Mark {
  readonly writes: number;
  readonly luck: number;
  readonly frame: number;
  readonly me: Thing;
  readonly at: number;
  readonly top: number;
  readonly calls: number;
  readonly actions: number;
  readonly isPending: boolean;
  readonly decider: Thing | null;
  readonly chooser: Thing;
  readonly decision: Decision;
  readonly options: readonly Value[];
}

export class Machine {
  readonly operations: Operation[] = [];
  at = 0;
  /** Where the frames in use end. */
  top = 0;
  calls = 0;
  /** How many actions are under way, one inside another. */
  actions = 0;
  /** An action is being chosen and paid for, and may yet prove illegal. */
  isPending = false;
  /** Who makes `me`'s choices, if it is someone else. */
  decider: Thing | null = null;
  chooser: Thing;
  decision!: Decision;
  options: readonly Value[] = NOTHING;
  readonly #outcome: number;
  readonly #winners: number;
  #fuel = 0;
  #start: readonly Value[] = [];
  readonly #anyOrder = new Chance(0);

  constructor(
    readonly table: Table,
    private readonly budget: Budget,
  ) {
    this.chooser = table.me;
    this.#outcome = table.reserve(null);
    this.#winners = table.reserve(NOTHING);
  }

  get outcome(): Outcome | null {
    return this.table.memory[this.#outcome] as Outcome | null;
  }

  get winners(): readonly Thing[] {
    return this.table.memory[this.#winners] as readonly Thing[];
  }

  /** Takes the table as it is now for the start of every game. */
  seal(): void {
    this.#start = this.table.memory.slice();
  }

  begin(main: Unit, seed: number): void {
    const { table } = this;
    const start = this.#start;
    for (let address = 0; address < start.length; address++) table.memory[address] = start[address] as Value;
    table.settle();
    table.version++;
    table.random.state = seed;
    table.me = table.players.things[0] as Thing;
    this.top = start.length;
    this.calls = this.actions = 0;
    this.isPending = false;
    this.decider = null;
    this.refuel();
    this.at = this.call(main, 0);
  }

  refuel(): void {
    this.#fuel = LIMITS.playSteps.most;
    this.budget.refill();
  }

  /** Each turn of a loop pays, so that none can go on for ever. */
  burn(span: Span): void {
    if (--this.#fuel >= 0) return;
    const hint = this.isPending
      ? 'there are too many ways to try before the action proves illegal: put its `if`, `need` or `pay` before its long choices'
      : 'make sure that it ends';
    failLimit('playSteps', span, 'this step', hint);
  }

  run(): Status {
    const { operations } = this;
    for (;;) {
      const next = (operations[this.at++] as Operation)();
      if (next === undefined) continue;
      if (next < 0) return next as Status;
      this.at = next;
    }
  }

  /** Opens a frame, and gives the place to jump to. */
  call(unit: Unit, back: number, span?: Span): number {
    const { table, top } = this;
    if (span) this.burn(span);
    if (++this.calls > LIMITS.playDepth.most && span)
      failLimit('playDepth', span, 'this', 'make sure that it does not go on running itself');
    this.top += unit.size;
    while (table.memory.length < this.top) table.memory.push(null);
    table.set(top, back);
    table.set(top + 1, table.frame);
    table.frame = top;
    return unit.at;
  }

  /** With `keepsFrame`, the unit will be run on from where it stopped. */
  leave(keepsFrame: boolean): number {
    const { table } = this;
    const { frame } = table;
    if (!keepsFrame) this.top = frame;
    this.calls--;
    table.frame = table.number(frame + 1);
    return table.number(frame);
  }

  /** Goes back into a frame that was kept. */
  resume(frame: number): void {
    this.calls++;
    this.table.set(frame, this.at);
    this.table.frame = frame;
  }

  decide(decision: Decision, options: readonly Value[], chooser = this.decider ?? this.table.me): number {
    if (options.length === 0) return this.isPending ? BLOCKED : decision.otherwise.at;
    this.decision = decision;
    this.options = options;
    this.chooser = chooser;
    return DECIDING;
  }

  end(outcome: Outcome, winners: readonly Thing[] = NOTHING): number {
    this.table.set(this.#outcome, outcome);
    this.table.set(this.#winners, winners);
    return OVER;
  }

  /** Picks an option, and stops before anything comes of it. */
  choose(index: number): Status {
    const { decision } = this;
    this.burn(decision.span);
    const next = decision.take(this.options[index] as Value, index);
    if (next < 0) return next as Status;
    this.at = next;
    return this.isPending ? this.run() : COMMITTED;
  }

  /** Goes on from a decision at which no option is legal. */
  giveUp(): Status {
    this.at = this.decision.otherwise.at;
    return COMMITTED;
  }

  /** Picks a legal option by chance, and so on until the action is legal. With none, it is `BLOCKED` and nothing changes. */
  wander(random: Chance): Status {
    const mark = this.mark();
    let untried: number[] | undefined;
    for (let left = mark.options.length; left > 0; left--) {
      const place = left === 1 ? 0 : random.below(left);
      if (this.pursue(untried ? (untried[place] as number) : place, random) !== BLOCKED) return COMMITTED;
      this.undo(mark);
      if (left === 1 || mark.decision.areAlike) break;
      if (!untried) {
        untried = [];
        for (let index = 0; index < left; index++) untried.push(index);
      }
      untried[place] = untried[left - 1] as number;
    }
    return BLOCKED;
  }

  /** Picks an option, and the rest of its action's choices by chance. */
  pursue(index: number, random: Chance): Status {
    const status = this.choose(index);
    return status === DECIDING ? this.wander(random) : status;
  }

  /** Whether there is some way to choose and pay for all that follows from an option. */
  isLegal(index: number): boolean {
    const mark = this.mark();
    this.#anyOrder.state = 0;
    const status = this.pursue(index, this.#anyOrder);
    this.undo(mark);
    return status !== BLOCKED;
  }

  legalOptions(): number[] {
    const all = [...this.options.keys()];
    if (this.decision.areAlike) return this.isLegal(0) ? all : [];
    return all.filter((index) => this.isLegal(index));
  }

  mark(): Mark {
    const { table, at, top, calls, actions, isPending, decider, chooser, decision, options } = this;
    const { writes, frame, me } = table;
    return {
      writes,
      luck: table.random.state,
      frame,
      me,
      at,
      top,
      calls,
      actions,
      isPending,
      decider,
      chooser,
      decision,
      options,
    };
  }

  undo(mark: Mark): void {
    const { table } = this;
    table.undoTo(mark.writes);
    table.random.state = mark.luck;
    table.frame = mark.frame;
    table.me = mark.me;
    this.at = mark.at;
    this.top = mark.top;
    this.calls = mark.calls;
    this.actions = mark.actions;
    this.isPending = mark.isPending;
    this.decider = mark.decider;
    this.chooser = mark.chooser;
    this.decision = mark.decision;
    this.options = mark.options;
  }
}
