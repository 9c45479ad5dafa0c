// The steps that change the table: they move pieces, and count.
import { sameValue } from '../../formula/compare.ts';
import { add } from '../../formula/numbers.ts';
import type { PlacedText } from '../../formula/syntax.ts';
import { asList } from '../../formula/term.ts';
import { single } from '../../formula/types.ts';
import { describeType, NUMBER, type Value } from '../../formula/value.ts';
import { quoted } from '../../game/nodes.ts';
import { BLOCKED } from '../machine.ts';
import { blankOf } from '../table/counters.ts';
import { NOTHING, namesOf, thingsIn } from '../table/table.ts';
import type { Pile, Sort, Thing } from '../table/things.ts';
import type { Block } from './block.ts';
import { emitChoice } from './choices.ts';
import { type Sentence, spanOfText } from './sentence.ts';
import { type CounterTarget, counterTarget, pileTarget, sortOf, spacesGiven, zoneNamed } from './targets.ts';

export const SOURCE_WORDS = ['from', 'chosen from', 'random from'];

export function part({ parts }: Sentence, word: string): PlacedText {
  return parts.get(word) as PlacedText;
}

/** Where pieces come from. */
interface Source {
  readonly family?: Sort;
  /** Top first. */
  pieces(): readonly Thing[];
  /** Called when there are none left, and more are wanted. It says whether there are more now. */
  replenish(): boolean;
}

function sourceOf(text: PlacedText, block: Block): Source {
  const { table, problems, game } = block.compiler;
  const named = zoneNamed(text, block);
  const reading = named ? undefined : block.read(text);
  const target = named ?? (reading && spacesGiven(reading.type, () => thingsIn(reading.read()), block));
  if (target) {
    const pieces = (): readonly Thing[] => {
      const piles = target.piles();
      return piles.length === 1 ? table.contents(piles[0] as Pile) : piles.flatMap((pile) => table.contents(pile));
    };
    const replenish = (): boolean =>
      target.piles().some((pile) => {
        if (table.refill(pile)) return true;
        if (pile.supply && table.number(block.compiler.clock.round) === 0) table.runOut(pile.supply, true);
        return false;
      });
    return { family: target.zone.holds, pieces, replenish };
  }
  const { type, read, span } = reading ?? block.read(text);
  const boxed = table.familyOf(single(type));
  if (boxed) {
    // A custom deck's own cards are among a component's pieces, but not among the game's rows.
    const all = game.components.find(({ key }) => key === text.text)?.rows;
    const rows = all ? () => all : read;
    const replenish = (): boolean => {
      for (const row of asList(rows())) {
        const design = table.designOf.get(row);
        if (design?.pieces.length) table.runOut(design.supply, true);
      }
      return false;
    };
    return {
      family: boxed,
      pieces: () => table.piecesOf(rows()).filter((piece) => !table.pileOf(piece).zone),
      replenish,
    };
  }
  const family = sortOf(type, block);
  if (family?.kind !== 'piece' && single(type).kind !== 'unknown') {
    const isRows = game.components.some(({ rowType }) => rowType === single(type));
    const hint = isRows
      ? 'name that component under `holds`, in a zone'
      : 'to move so many, write it like `move 2 from deck to hand`';
    const message = `${quoted(text.text)} is ${describeType(type)}, but pieces are needed here`;
    problems.error('formula-type', span, message, { hint });
  }
  return {
    family: family?.kind === 'piece' ? family : undefined,
    pieces: () => thingsIn(read()),
    replenish: () => false,
  };
}

/** `pay` moves all that it says, or else the action is not legal. `move` does as much as it can. */
export function compileMove(sentence: Sentence, block: Block): void {
  const { table, problems } = block.compiler;
  const { verb, object, parts, span } = sentence;
  const [word, ...others] = SOURCE_WORDS.filter((each) => parts.has(each));
  if (others.length > 0) problems.error('play-step', span, 'this step has `from` twice', { hint: 'remove one' });
  const source = sourceOf(word ? part(sentence, word) : object, block);
  const isUnder = parts.has('under');
  const place = part(sentence, isUnder ? 'under' : 'to');
  const target = place.text === 'box' ? undefined : pileTarget(place, block);
  if (target && source.family && source.family !== target.zone.holds) {
    const message = `\`${target.zone.key}\` does not hold \`${source.family.name}\``;
    problems.error('play-name', spanOfText(place), message, { hint: 'add that component to the zone’s `holds`' });
  }
  const shortfall = verb === 'pay' ? BLOCKED : undefined;
  const put = (pieces: readonly Thing[], pile: Pile | undefined, isDrawn: boolean): void => {
    if (pile) table.move(pieces, pile, isUnder, isDrawn);
    else if (!target)
      for (const piece of pieces) table.move(piece.alone, table.designs[piece.design]?.box as Pile, isUnder, isDrawn);
  };
  const destinations = target ? target.piles : () => [undefined];
  if (!word) {
    const isWhole = zoneNamed(object, block) !== undefined;
    block.emit(() => {
      const pieces = source.pieces();
      if (pieces.length === 0) return shortfall;
      put(pieces, destinations()[0], isWhole);
    });
    return;
  }
  const count = block.read(object, NUMBER).read;
  const available = (): readonly Thing[] => {
    const pieces = source.pieces();
    return pieces.length === 0 && source.replenish() ? source.pieces() : pieces;
  };
  if (word === 'chosen from') {
    const slot = block.slot();
    block.times(count, span, () => {
      emitChoice({ name: 'a piece', span, slot, options: available, isNeeded: verb === 'pay' }, block);
      block.emit(() => put(thingsIn(table.memory[table.frame + slot] ?? null), destinations()[0], false));
    });
    return;
  }
  const { machine } = block.compiler;
  block.emit(() => {
    const wanted = Math.floor(count() as number);
    for (const pile of destinations()) {
      for (let left = wanted; left > 0; ) {
        machine.burn(span);
        const pieces = available();
        if (pieces.length === 0 && shortfall) return shortfall;
        if (pieces.length === 0) break;
        const taken =
          word === 'from' ? pieces.slice(0, left) : (pieces[table.random.below(pieces.length)] as Thing).alone;
        put(taken, pile, word === 'from');
        left -= taken.length;
      }
    }
  });
}

export function compileShuffle({ object, span }: Sentence, block: Block): void {
  const { table, problems } = block.compiler;
  const target = pileTarget(object, block);
  if (target?.zone.seen === 'everyone') {
    problems.warning('play-visible', span, `everyone can see \`${target.zone.key}\`, so bots know its order`, {
      hint: 'give the zone `seen: nobody`',
    });
  }
  block.emit(() => {
    for (const pile of target?.piles() ?? []) table.shuffle(pile);
  });
}

export function compileShow(sentence: Sentence, block: Block): void {
  const { table } = block.compiler;
  const source = sourceOf(sentence.object, block);
  const to = block.list(part(sentence, 'to'), table.players.type).read;
  block.emit(() => {
    const [pieces, viewers] = [source.pieces(), thingsIn(to())];
    for (const { index } of viewers) table.show(pieces, 1 << index);
    if (table.lines && pieces.length > 0) table.say('effect', `${namesOf(pieces)}: shown to ${namesOf(viewers)}.`);
  });
}

export function compileSet(sentence: Sentence, block: Block): void {
  const { table } = block.compiler;
  const target = counterTarget(sentence.object, block);
  const { read } = block.read(part(sentence, 'to'), target?.counter.type);
  if (!target) return;
  const { counter, holders } = target;
  const blank = blankOf(counter.type);
  block.emit(() => {
    const value = read() ?? blank;
    for (const holder of holders()) table.count(holder, counter, value);
  });
}

export function compileReset({ object }: Sentence, block: Block): void {
  const { table } = block.compiler;
  const target = counterTarget(object, block);
  if (!target) return;
  const { counter, holders } = target;
  block.emit(() => {
    for (const holder of holders())
      table.count(holder, counter, counter.starts?.[holder.index] ?? blankOf(counter.type));
  });
}

/** A target that can be added to: a number, or a list. */
function summable(source: PlacedText, block: Block): CounterTarget | undefined {
  const target = counterTarget(source, block);
  const type = target?.counter.type;
  if (!type || type.kind === 'number' || type.kind === 'list') return target;
  if (type.kind === 'unknown') return undefined;
  const message = `${quoted(source.text)} is ${describeType(type)}, which cannot be added to or taken from`;
  return block.compiler.problems.error('formula-type', spanOfText(source), message, { hint: 'change it with `set`' });
}

export function compileAdd(sentence: Sentence, block: Block): void {
  const { table } = block.compiler;
  const target = summable(part(sentence, 'to'), block);
  const { read } = block.read(sentence.object, target?.counter.type);
  if (!target) return;
  const { counter, holders } = target;
  block.emit(() => {
    const amount = read();
    for (const holder of holders()) {
      const held = table.memory[holder.address + counter.offset] ?? null;
      table.count(holder, counter, typeof amount === 'number' ? add(Number(held), amount) : united(held, amount));
    }
  });
}

function united(held: Value, more: Value): Value {
  const list = [...asList(held)];
  for (const item of asList(more)) if (!list.some((other) => sameValue(item, other))) list.push(item);
  return list;
}

/** `take` takes what there is, and `pay` all or nothing. */
export function compileTake(sentence: Sentence, block: Block): void {
  const { table, problems } = block.compiler;
  const { verb, object, parts, span } = sentence;
  const target = summable(part(sentence, 'from'), block);
  const taker = parts.has('to') ? summable(part(sentence, 'to'), block) : undefined;
  const { read } = block.read(object, target?.counter.type);
  if (!target) return;
  const { counter, holders } = target;
  if (taker && (counter.type !== NUMBER || taker.counter.type !== NUMBER))
    problems.error('formula-type', span, 'only a number can go from one counter to another', { hint: 'use `add` too' });
  const isPayment = verb === 'pay';
  if (counter.type.kind === 'list') {
    block.emit(() => {
      const unwanted = asList(read());
      for (const holder of holders()) {
        const held = asList(table.memory[holder.address + counter.offset] ?? NOTHING);
        const left = held.filter((item) => !unwanted.some((other) => sameValue(item, other)));
        if (isPayment && held.length - left.length < unwanted.length) return BLOCKED;
        table.count(holder, counter, left);
      }
    });
    return;
  }
  block.emit(() => {
    const wanted = Math.max(0, read() as number);
    let total = 0;
    for (const holder of holders()) {
      const held = table.number(holder.address + counter.offset);
      const taken = Math.min(wanted, Math.max(0, add(held, -(counter.min ?? 0))));
      if (isPayment && taken < wanted) return BLOCKED;
      table.count(holder, counter, add(held, -taken));
      total += taken;
    }
    for (const holder of taker?.holders() ?? NOTHING)
      if (taker) table.count(holder, taker.counter, add(table.number(holder.address + taker.counter.offset), total));
  });
}

/** A payment is of pieces, unless it is from a counter. */
export function compilePay(sentence: Sentence, block: Block): void {
  const { parts, span } = sentence;
  const from = parts.get('from');
  const isPlaced = parts.has('to') || parts.has('under');
  const type = from && isPlaced ? single(block.read(from).type) : undefined;
  if (from && !parts.has('under') && (!isPlaced || type?.kind === 'number')) compileTake(sentence, block);
  else if (isPlaced) compileMove(sentence, block);
  else {
    block.compiler.problems.error('play-step', span, `this step needs \`${parts.size > 1 ? 'to' : 'from'}\``, {
      hint: 'write it like `2 from coins`, or `1 chosen from hand to discards`',
    });
  }
}
