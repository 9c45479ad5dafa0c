import type { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import type { Type } from '../../formula/value.ts';
import type { Game, Row } from '../../game/game.ts';
import { child, entriesOf, numberAt, quoted, scalarAt } from '../../game/nodes.ts';
import { PLAY } from '../../game/play-files.ts';
import { fieldFor } from '../../game/rows/keys.ts';
import { BOTS, type BotName } from '../../game/schema/play-schema.ts';
import type { SourceEntry, SourceNode } from '../../source/node.ts';
import { FRAME_HEAD, Machine, type Unit } from '../machine.ts';
import { replaysOf } from '../source.ts';
import type { Declaring } from '../table/declaring.ts';
import type { Clock, LaidTable } from '../table/lay.ts';
import type { Names } from '../table/names.ts';
import type { Table } from '../table/table.ts';
import type { Sort, Thing, Zone } from '../table/things.ts';
import { actionUnit, effectOf, effectUnit, eventsOf } from './actions.ts';
import { Block } from './block.ts';
import { Endings } from './flow.ts';
import { readSignature, type Signature, textOfKey, verbOf } from './sentence.ts';
import { stepForms } from './steps.ts';

/** From `playtest:`. */
export interface Settings {
  readonly games: number;
  readonly bots: BotName;
  readonly turns: number;
  readonly effort: number;
}

export interface ActionTally {
  readonly name: string;
  readonly kind: 'action' | 'reaction';
  readonly address: number;
}

/** What all the steps of a game share while they are compiled, and while they run. */
export class Compiler {
  readonly game: Game;
  readonly root: SourceNode;
  readonly table: Table;
  readonly problems: Problems;
  readonly faulty: ReadonlySet<string>;
  readonly names: Names;
  readonly zones: readonly Zone[];
  readonly clock: Clock;
  readonly resets: LaidTable['resets'];
  readonly machine: Machine;
  readonly endings: Endings;
  readonly settings: Settings;
  readonly flags: Readonly<Record<'isTurnOver' | 'isCancelled', number>>;
  readonly actions: readonly ActionTally[];
  /** Where the plays of each design by each seat are counted. */
  readonly uses: number;
  readonly routines = new Map<string, { readonly entry: SourceEntry; readonly signature?: Signature }>();
  /** The types of each event's inputs, from where it is first announced. */
  readonly events = new Map<string, readonly Type[]>();
  readonly effects = new Map<Row, SourceNode>();
  readonly playable = new Map<string, readonly (Unit | undefined)[]>();
  readonly played = new Set<Sort>();
  readonly called = new Set<string>();
  readonly resolved = new Set<object>();
  readonly #units = new Map<string, Unit>();
  readonly #waiting: (() => void)[] = [];

  constructor({ game, root, table, problems, faulty }: Declaring, { names, zones, clock, resets }: LaidTable) {
    [this.game, this.root, this.table, this.problems, this.faulty] = [game, root, table, problems, faulty];
    [this.names, this.zones, this.clock, this.resets] = [names, zones, clock, resets];
    this.machine = new Machine(table, names.budget);
    this.endings = new Endings(this);
    this.flags = { isTurnOver: table.reserve(false), isCancelled: table.reserve(false) };
    this.uses = table.reserve(0, table.designs.length * table.players.things.length);
    this.actions = (['action', 'reaction'] as const).flatMap((kind) =>
      entriesOf(child(root, `${kind}s`)).map(({ key }) => ({ name: key, kind, address: table.reserve(0) })),
    );
    const given = child(root, 'playtest');
    this.settings = {
      games: numberAt(given, 'games') ?? 1_000,
      bots: BOTS.find((name) => name === scalarAt(given, 'bots')?.text) ?? 'random',
      turns: numberAt(given, 'turns') ?? 1_000,
      effort: numberAt(given, 'effort') ?? 5_000,
    };
    for (const entry of entriesOf(child(root, 'routines'))) this.#declareRoutine(entry);
  }

  #declareRoutine(entry: SourceEntry): void {
    const signature = readSignature(textOfKey(entry), this.problems);
    const name = signature?.name ?? entry.key.replace(/\W.*/s, '');
    const inputs = signature?.inputs.map(({ text }) => text) ?? [];
    const isTaken = this.routines.has(name) || verbOf(name, [...stepForms().keys(), 'if', 'else']) !== undefined;
    if (isTaken || new Set(inputs).size < inputs.length) {
      const message = isTaken
        ? `a step already starts with \`${name}\``
        : `two inputs of \`${name}\` have the same name`;
      this.problems.error('name-repeated', entry.keySpan, message, { hint: 'choose another name' });
    } else this.routines.set(name, { entry, signature });
  }

  /** The unit of this key. A new one is compiled later, so that units may use one another, and themselves. */
  unit(key: string, compile: (block: Block) => void, extra?: object): Unit {
    const known = this.#units.get(key);
    if (known) return known;
    const unit = { at: 0, size: FRAME_HEAD, ...extra };
    this.#units.set(key, unit);
    this.#waiting.push(() => {
      const block = new Block(this, unit, { isPending: false });
      block.place(unit);
      compile(block);
    });
    return unit;
  }

  compileWaiting(): void {
    for (const compile of this.#waiting) compile();
    this.#waiting.length = 0;
  }

  tallyOf(name: string, kind: ActionTally['kind']): number | undefined {
    return this.actions.find((action) => action.name === name && action.kind === kind)?.address;
  }

  tallyUse({ design }: Thing): void {
    const { table } = this;
    const address = this.uses + design * table.players.things.length + table.me.index;
    table.set(address, table.number(address) + 1);
  }

  /** Reports what nothing runs, and checks as much of it as can be checked alone. After an error, it may only seem unused. */
  checkUnused(isSound: boolean): void {
    const { root, table, problems } = this;
    const unused = (entry: Pick<SourceEntry, 'keySpan'>, message: string, hint: string): void => {
      if (isSound) problems.warning('play-unused', entry.keySpan, message, { hint });
    };
    const checkEvents = (parts: SourceNode): void => {
      for (const { name, span } of isSound ? eventsOf(parts, this) : []) {
        if (this.events.has(name)) continue;
        const hint = didYouMean(name, this.events.keys(), `add the step \`announce ${name}\` where it happens`);
        problems.error('play-name', span, `nothing announces ${quoted(name)}`, { hint });
      }
    };
    for (const entry of entriesOf(child(root, 'actions'))) {
      if (!this.#units.has(`action ${entry.key}`))
        unused(entry, `no step offers the action ${quoted(entry.key)}`, 'name it after `act with`, or remove it');
      actionUnit(entry, this);
    }
    const told = new Set<string>();
    for (const { row } of table.designs) {
      const family = table.families.get(row.collection) as Sort;
      if (!row.play || row.broken) continue;
      if (!this.played.has(family) && !told.has(row.collection))
        unused(
          { keySpan: row.play.span },
          `no step plays a piece of \`${row.collection}\``,
          'add one, such as `play card`',
        );
      told.add(row.collection);
      effectUnit(row, family, undefined, this);
    }
    for (const { key, rows, fields, span } of this.game.components) {
      if (fieldFor(PLAY, fields) && this.played.has(table.families.get(key) as Sort))
        unused(
          { keySpan: span },
          `\`play\` is a field of \`${key}\`, so playing its pieces has no effect`,
          'if that column holds their steps, remove it from `fields` and from their template',
        );
      const play = table.families.has(key) ? undefined : rows.find((row) => row.play)?.play;
      if (play) unused({ keySpan: play.span }, `no zone holds \`${key}\`, so this never runs`, 'name it under `holds`');
    }
    this.compileWaiting();
    for (const { value } of entriesOf(child(root, 'reactions'))) checkEvents(value);
    for (const { row } of table.designs) if (row.play && !row.broken) checkEvents(effectOf(row, this));
    const uncalled = [...this.routines].filter(([name]) => !this.called.has(name));
    if (uncalled.length === 0) return;
    // One that sets a worked example up is checked when that is replayed.
    const replays = this.game.rulebooks.flatMap((book) => replaysOf(this.game, book));
    const replayed = new Set(replays.flatMap(({ value }) => value.match(/[\p{L}\p{N}_]+/gu) ?? []));
    for (const [name, { entry }] of uncalled)
      if (!replayed.has(name)) unused(entry, `nothing uses \`${name}\`, so it is not checked`, 'use it, or remove it');
  }
}
