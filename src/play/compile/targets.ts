// What a step changes: a counter or a variable, a zone or a space.
import { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { attempt } from '../../formula/fault.ts';
import { parse } from '../../formula/parse.ts';
import type { PlacedText } from '../../formula/syntax.ts';
import { single } from '../../formula/types.ts';
import { describeType, type Type, type Value } from '../../formula/value.ts';
import { quoted } from '../../game/nodes.ts';
import { NOTHING, thingsIn } from '../table/table.ts';
import { type Counter, type Pile, Sort, type Thing, type Zone } from '../table/things.ts';
import type { Block } from './block.ts';
import { slice, spanOfText } from './sentence.ts';

/** One counter, of any number of holders: `rivals.coins` is that of each rival. */
export interface CounterTarget {
  readonly counter: Counter;
  holders(): readonly Thing[];
}

export interface PileTarget {
  readonly zone: Zone;
  piles(): readonly Pile[];
}

/** A name, and those whose it may be, innermost first. */
interface Path {
  readonly name: string;
  readonly isBare: boolean;
  readonly owners: readonly { readonly sort: Sort; holders(): readonly Thing[] }[];
}

export function sortOf(type: Type, block: Block): Sort | undefined {
  return block.compiler.table.sorts.find((sort) => sort.type === single(type));
}

/** Gives the table, `me`, the thing at a slot of the frame, or those of a formula. It is one closure so that steps can inline it. */
function holdersFrom(
  from: 'table' | 'me' | number | (() => Value),
  { compiler: { table } }: Block,
): () => readonly Thing[] {
  return () => {
    if (from === 'me') return table.me.alone;
    if (from === 'table') return table.itself.alone;
    return thingsIn(typeof from === 'number' ? (table.memory[table.frame + from] as Value) : from());
  };
}

function pathOf(source: PlacedText, block: Block): Path | undefined {
  const { table } = block.compiler;
  const node = attempt(() => parse(source), new Problems());
  if (node?.kind === 'field') {
    const of = block.read(slice(source, node.of.start, node.of.end));
    const sort = sortOf(of.type, block);
    const slot = node.of.kind === 'name' ? block.variables.get(node.of.name)?.slot : undefined;
    return {
      name: node.name,
      isBare: false,
      owners: sort ? [{ sort, holders: holdersFrom(slot ?? of.read, block) }] : [],
    };
  }
  if (node?.kind !== 'name') return undefined;
  const { self } = block.setting;
  const owners = [
    ...(self ? [{ sort: self.sort, holders: holdersFrom(self.slot, block) }] : []),
    { sort: table.itself.sort, holders: holdersFrom('table', block) },
    { sort: table.players, holders: holdersFrom('me', block) },
  ];
  return { name: node.name, isBare: true, owners };
}

export function counterTarget(source: PlacedText, block: Block): CounterTarget | undefined {
  const { table, problems, faulty } = block.compiler;
  const errors = problems.errorCount;
  const path = pathOf(source, block);
  const variable = path?.isBare ? block.variables.get(path.name) : undefined;
  if (path && variable) {
    const frame = new Sort('table', 'frame').add('frame');
    const holders = holdersFrom(() => {
      frame.address = table.frame;
      return frame;
    }, block);
    const { slot: offset, type } = block.consult(variable);
    return { counter: { key: path.name, offset, type, min: undefined, max: undefined, supply: undefined }, holders };
  }
  for (const { sort, holders } of path?.owners ?? []) {
    const counter = sort.counters.get(path?.name ?? '');
    if (counter) return { counter, holders };
  }
  if (problems.errorCount > errors || faulty.has(path?.name ?? '')) return undefined;
  if (path?.owners.length === 0 && block.read(source).type.kind === 'unknown') return undefined;
  const isZone = path?.owners.some(({ sort }) => sort.zones.has(path.name));
  const names = path?.owners.flatMap(({ sort }) => [...sort.counters.keys()]) ?? [];
  return problems.error('play-name', spanOfText(source), `${quoted(source.text)} is not a counter`, {
    hint: isZone
      ? 'pieces go by `move`, as in `move 1 from deck to hand`'
      : didYouMean(path?.name ?? '', [...names, ...block.variables.keys()], 'declare it under `counters`'),
  });
}

/** A zone without spaces, if that is what the text names. */
export function zoneNamed(source: PlacedText, block: Block): PileTarget | undefined {
  const path = pathOf(source, block);
  if (!path || (path.isBare && block.variables.has(path.name))) return undefined;
  for (const { sort, holders } of path.owners) {
    const zone = sort.zones.get(path.name);
    if (!zone || zone.layout) continue;
    const alone = zone.piles.map((pile) => [pile]);
    const piles = (): readonly Pile[] => {
      const all = holders();
      return all.length === 1
        ? (alone[(all[0] as Thing).index] as Pile[])
        : all.flatMap(({ index }) => alone[index] ?? []);
    };
    return { zone, piles };
  }
  return undefined;
}

/** The piles of spaces, where a formula gives those. */
export function spacesGiven(type: Type, read: () => readonly Thing[], block: Block): PileTarget | undefined {
  const zone = block.compiler.zones.find(({ layout }) => layout && layout.sort.type === single(type));
  return zone && { zone, piles: () => read().map(({ pile }) => pile as Pile) };
}

export function pileTarget(source: PlacedText, block: Block): PileTarget | undefined {
  const named = zoneNamed(source, block);
  if (named) return named;
  const { type, read, span } = block.read(source);
  const spaces = spacesGiven(type, () => thingsIn(read() ?? NOTHING), block);
  if (spaces || single(type).kind === 'unknown') return spaces;
  const message = `${quoted(source.text)} is ${describeType(type)}, but a zone or a space is needed here`;
  const hint =
    type.kind === 'number'
      ? 'a counter changes by `add`, `take` or `set`'
      : 'name a zone, as in `hand` or `rival.hand`';
  return block.compiler.problems.error('play-name', span, message, { hint });
}
