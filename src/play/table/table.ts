// The whole state of one game is one list of values. Every write is noted, so that looking ahead needs no copy.
import { joined } from '../../diagnostics/wording.ts';
import { formatValue } from '../../formula/format.ts';
import { asList } from '../../formula/term.ts';
import { isList, type Type, type Value } from '../../formula/value.ts';
import type { Row } from '../../game/game.ts';
import { Chance } from '../../units/random.ts';
import { type Counter, KNOWN, PILE, type Pile, Sort, type Supply, Thing } from './things.ts';

export interface LogLine {
  /** A phase or a turn begins, a player decides, or something follows from that. */
  readonly kind: 'heading' | 'move' | 'effect';
  readonly text: string;
}

/** A row of a component that a zone holds. */
export interface Design {
  readonly row: Row;
  readonly pieces: readonly Thing[];
  /** The part of the box that holds its component. */
  readonly box: Pile;
  readonly supply: Supply;
}

export const NOTHING: readonly Thing[] = [];
const IN_THE_AIR = -1;

export class Table {
  readonly memory: Value[] = [];
  readonly itself = new Sort('table', 'table').add('the table');
  readonly players = new Sort('player', 'everyone');
  /** Every sort but the table's own. */
  readonly sorts: Sort[] = [this.players];
  readonly piles: Pile[] = [];
  readonly designs: Design[] = [];
  readonly designOf = new Map<Value, Design>();
  /** By the key of each component that a zone holds. */
  readonly families = new Map<string, Sort>();
  readonly supplies: Supply[] = [];
  readonly random = new Chance(0);
  /** A bit for every seat. */
  readonly everyone: number;
  /** The player that steps speak of. */
  me: Thing;
  /** Where the variables of the running steps start in memory. */
  frame = 0;
  /** Rises with every change. */
  version = 0;
  /** Set while a game is told in words. */
  lines: LogLine[] | undefined;
  readonly #lineCount = this.reserve(0);
  readonly #written: number[] = [];
  readonly #overwritten: Value[] = [];
  #writes = 0;

  constructor(seats: number) {
    this.me = this.players.add('Player 1');
    for (let seat = 2; seat <= seats; seat++) this.players.add(`Player ${seat}`);
    this.everyone = 2 ** seats - 1;
  }

  /** The address of the first of some new places. */
  reserve(start: Value, count = 1): number {
    for (let place = 0; place < count; place++) this.memory.push(start);
    return this.memory.length - count;
  }

  number(address: number): number {
    return this.memory[address] as number;
  }

  set(address: number, value: Value): void {
    const old = this.memory[address] as Value;
    if (old === value) return;
    this.#written[this.#writes] = address;
    this.#overwritten[this.#writes++] = old;
    this.memory[address] = value;
    this.version++;
  }

  get writes(): number {
    return this.#writes;
  }

  undoTo(writes: number): void {
    while (this.#writes > writes) {
      const last = --this.#writes;
      this.memory[this.#written[last] as number] = this.#overwritten[last] as Value;
    }
    this.version++;
  }

  /** What has been written will never be undone. */
  settle(): void {
    this.#writes = 0;
  }

  /** A formula's value, as another player would work it out. */
  as(player: Thing, read: () => Value): Value {
    const { me } = this;
    this.me = player;
    const value = read();
    this.me = me;
    return value;
  }

  get log(): LogLine[] {
    return this.lines?.slice(0, this.number(this.#lineCount)) ?? [];
  }

  say(kind: LogLine['kind'], text: string): void {
    if (!this.lines) return;
    const count = this.number(this.#lineCount);
    this.lines[count] = { kind, text };
    this.set(this.#lineCount, count + 1);
  }

  /** Within the counter's bounds. */
  count(holder: Thing, counter: Counter, wanted: Value): void {
    const { min, max, supply } = counter;
    let value = wanted;
    if (min !== undefined && typeof value === 'number' && value < min) value = min;
    if (max !== undefined && typeof value === 'number' && value > max) value = max;
    const address = holder.address + counter.offset;
    if (this.lines && holder.sort.counters.has(counter.key)) this.#sayCounted(holder, counter, address, value);
    this.set(address, value);
    if (supply) this.weigh(supply);
  }

  /** Notes the most tokens that have been in use at once. */
  weigh({ address, counted }: Supply): void {
    let total = 0;
    for (const each of counted) total += Math.max(0, this.number(each));
    if (total > this.number(address)) this.set(address, total);
  }

  #sayCounted(holder: Thing, { key }: Counter, address: number, value: Value): void {
    const [before, after] = [formatValue(this.memory[address] ?? null), formatValue(value)];
    if (before === after) return;
    const subject = `${holder === this.itself ? 'The' : `${holder.name}’s`} ${key.replaceAll('_', ' ')}`;
    this.say('effect', `${subject}: ${typeof value === 'number' ? `${before} → ` : ''}${after || 'none'}.`);
  }

  /** The pieces that rows of this type have. */
  familyOf(type: Type): Sort | undefined {
    return type.kind === 'record' && !type.live ? this.families.get(type.collection ?? '') : undefined;
  }

  piecesOf(rows: Value): Thing[] {
    const pieces: Thing[] = [];
    for (const row of asList(rows)) for (const piece of this.designOf.get(row)?.pieces ?? NOTHING) pieces.push(piece);
    return pieces;
  }

  contents(pile: Pile): readonly Thing[] {
    return this.memory[pile.address] as readonly Thing[];
  }

  pileOf(piece: Thing): Pile {
    return this.piles[this.number(piece.address + PILE)] as Pile;
  }

  /** Puts pieces on top of a pile, or under it. With `isDrawn`, everyone can tell which places they left. */
  move(pieces: readonly Thing[], to: Pile, isUnder: boolean, isDrawn: boolean): void {
    const moved: Thing[] = [];
    let from: Pile | undefined;
    let since = 0;
    for (const piece of pieces) {
      const pile = this.piles[this.number(piece.address + PILE)];
      if (!pile) continue;
      if (from && pile !== from) {
        this.#leave(from, moved.slice(since), to, isDrawn);
        since = moved.length;
      }
      from = pile;
      this.set(piece.address + PILE, IN_THE_AIR);
      moved.push(piece);
    }
    if (!from) return;
    this.#leave(from, since === 0 ? moved : moved.slice(since), to, isDrawn);
    for (const { address } of moved) {
      this.set(address + PILE, to.index);
      this.set(address + KNOWN, this.number(address + KNOWN) | to.seenBy);
    }
    const there = this.contents(to);
    this.set(to.address, there.length === 0 ? moved : isUnder ? there.concat(moved) : moved.concat(there));
  }

  #leave(from: Pile, gone: readonly Thing[], to: Pile, isDrawn: boolean): void {
    const left: Thing[] = [];
    for (const piece of this.contents(from)) if (this.number(piece.address + PILE) !== IN_THE_AIR) left.push(piece);
    this.set(from.address, left);
    if (this.lines) this.say('effect', `${namesOf(gone)}: from ${from.name} to ${to.name}.`);
    if (left.length === 0 && from.supply && from !== to && !(from.refill && this.contents(from.refill).length > 0))
      this.runOut(from.supply, false);
    if (from.seenBy !== this.everyone) this.#loseTrack(from, gone, left, to, isDrawn || !from.zone);
  }

  /** Those who cannot see a pile cannot tell which piece was picked from it, nor which copy of one that they are shown. */
  #loseTrack(from: Pile, gone: readonly Thing[], left: readonly Thing[], to: Pile, isFollowed: boolean): void {
    const blind = this.everyone & ~from.seenBy & ~to.seenBy;
    if (!isFollowed && blind !== 0) {
      for (const piece of gone) this.#forget(piece, blind);
      for (const piece of left) this.#forget(piece, blind);
    }
    for (const { address, design } of gone) {
      const unaware = this.everyone & ~this.number(address + KNOWN);
      if (unaware === 0) continue;
      if (to.seenBy !== this.everyone) this.#mingle(from, to);
      if (!isFollowed) for (const piece of left) if (piece.design === design) this.#forget(piece, unaware);
    }
  }

  #forget({ address }: Thing, seats: number): void {
    this.set(address + KNOWN, this.number(address + KNOWN) & ~seats);
  }

  #mingle(one: Pile, other: Pile): void {
    const kept = this.number(one.address + 1);
    const lost = this.number(other.address + 1);
    if (kept === lost) return;
    for (const { address } of this.piles) if (this.number(address + 1) === lost) this.set(address + 1, kept);
  }

  /** With `isShort`, pieces were asked for and missing. That counts even where the supply is not yet watched. */
  runOut({ address }: Supply, isShort: boolean): void {
    if (isShort || this.memory[address] === 0) this.set(address, 1);
  }

  show(pieces: readonly Thing[], seats: number): void {
    for (const { address } of pieces) this.set(address + KNOWN, this.number(address + KNOWN) | seats);
  }

  shuffle(pile: Pile): void {
    const pieces = this.random.shuffled(this.contents(pile));
    this.set(pile.address, pieces);
    for (const { address } of pieces) this.set(address + KNOWN, pile.seenBy);
    if (this.lines) this.say('effect', `Shuffled: ${pile.name}.`);
  }

  /** Shuffles a pile's refill into it, and says whether that gave it anything. */
  refill(pile: Pile): boolean {
    const pieces = pile.refill ? this.contents(pile.refill) : NOTHING;
    if (pieces.length === 0) return false;
    this.move(pieces, pile, false, true);
    this.shuffle(pile);
    return true;
  }

  /**
   * Deals anew every piece that a seat has lost track of, among the places where it might be, and draws new luck. The
   * result depends on nothing that the seat cannot know. `end` is where the memory in use ends.
   */
  imagine(seat: Thing, random: Chance, end: number): void {
    this.random.state = random.seed();
    const groups = new Map<number, Thing[]>();
    for (const pile of this.piles) {
      if (pile.seenBy & (1 << seat.index)) continue;
      for (const piece of this.contents(pile)) {
        if (this.number(piece.address + KNOWN) & (1 << seat.index)) continue;
        const key = this.number(pile.address + 1) * this.piles.length + (this.designs[piece.design]?.box.index ?? 0);
        const group = groups.get(key);
        if (group) group.push(piece);
        else groups.set(key, [piece]);
      }
    }
    if (groups.size === 0) return;
    const swaps = new Map<Value, Thing>();
    for (const group of groups.values()) {
      const places = group.map((piece) => ({
        piece,
        pile: this.pileOf(piece),
        known: this.number(piece.address + KNOWN),
      }));
      const dealt = random.shuffled(group.sort((a, b) => a.index - b.index));
      places.forEach(({ piece, pile, known }, index) => {
        const other = dealt[index] as Thing;
        swaps.set(piece, other);
        this.set(other.address + PILE, pile.index);
        this.set(other.address + KNOWN, known);
      });
    }
    for (let address = 0; address < end; address++) {
      const value = this.memory[address];
      if (typeof value !== 'object' || value === null) continue;
      if (value instanceof Thing) this.set(address, swaps.get(value) ?? value);
      else if (isList(value) && value.some((item) => swaps.has(item)))
        this.set(
          address,
          value.map((item) => swaps.get(item) ?? item),
        );
    }
  }
}

const MOST_NAMED = 6;

export function namesOf(pieces: readonly Thing[]): string {
  return pieces.length > MOST_NAMED ? `${pieces.length} pieces` : joined(pieces.map(({ name }) => name));
}

/** One thing, several, or none, as a list. */
export function thingsIn(value: Value): readonly Thing[] {
  if (value === null) return NOTHING;
  return value instanceof Thing ? value.alone : (value as readonly Thing[]);
}
