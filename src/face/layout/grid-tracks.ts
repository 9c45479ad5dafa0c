// Sizes the rows or the columns of a grid, by the algorithm in CSS Grid Layout, section 12.
import { groupBy } from '../../diagnostics/group-by.ts';
import { sum } from '../../units/numbers.ts';
import { resolved } from '../css/parts.ts';
import type { Size, Track } from '../css/readers.ts';
import type { Widths } from './frame.ts';
import { UNLIMITED } from './sizes.ts';

/** What an item, with its margins, asks of the tracks that it spans. */
export interface Demand extends Widths {
  readonly start: number;
  readonly end: number;
  /** The least that its style allows, where that and not its content sets the minimum. */
  readonly minimum?: number;
  /** Its margins, border and padding. */
  readonly edges: number;
}

/** The room that the tracks share. Where it is not known, they take their content's least or most. */
export interface TrackRoom {
  readonly size: number | keyof Widths;
  readonly gap: number;
  readonly stretches: boolean;
  /** Where the size is not known, what it will be held between. */
  readonly limits?: Widths;
}

interface Sizing {
  readonly least: number | string;
  readonly most: number | string;
  readonly share?: number;
  readonly cap: number;
  base: number;
  limit: number;
  isGrowable?: boolean;
}

function sizingOf({ least, most, share, cap }: Track, whole: number | undefined): Sizing {
  const read = (size: Size): number | string => {
    if (typeof size === 'function') return whole === undefined ? 'auto' : Math.max(0, size(whole));
    return size ?? 'auto';
  };
  const low = read(least);
  const high = share === undefined ? read(most) : 'flex';
  const base = typeof low === 'number' ? low : 0;
  const capped =
    cap === undefined || (typeof cap === 'function' && whole === undefined) ? UNLIMITED : resolved(cap, whole ?? 0);
  return {
    least: low,
    most: high,
    share,
    cap: capped,
    base,
    limit: typeof high === 'number' ? Math.max(base, high) : UNLIMITED,
  };
}

/** Shares an amount by weight among tracks that each have so much room. Gives each one's part, and what is left. */
function shared(
  amount: number,
  rooms: readonly number[],
  weights = rooms.map(() => 1),
): { parts: number[]; left: number } {
  const parts = rooms.map(() => 0);
  if (amount <= 0) return { parts, left: amount };
  let left = amount;
  let weight = sum(weights);
  const tightestFirst = rooms
    .map((_, index) => index)
    .sort((a, b) => Math.min(1e9, rooms[a] ?? 0) - Math.min(1e9, rooms[b] ?? 0));
  for (const index of tightestFirst) {
    const own = weights[index] ?? 0;
    parts[index] = Math.max(0, Math.min(rooms[index] ?? 0, weight > 0 ? (left * own) / weight : 0));
    left -= parts[index] ?? 0;
    weight -= own;
  }
  return { parts, left };
}

export function sizeTracks(specs: readonly Track[], demands: readonly Demand[], room: TrackRoom): number[] {
  const { size, gap } = room;
  const tracks = specs.map((spec) => sizingOf(spec, typeof size === 'number' ? size : undefined));
  const gaps = gap * Math.max(0, tracks.length - 1);
  const spanOf = ({ start, end }: Demand): Sizing[] => tracks.slice(start, end);
  const isFlexible = (track: Sizing): boolean => track.share !== undefined;

  function minimumOf(demand: Demand): number {
    const spanned = spanOf(demand);
    if (demand.minimum !== undefined) return demand.minimum;
    if (!spanned.some(({ least }) => least === 'auto') || (spanned.length > 1 && spanned.some(isFlexible)))
      return demand.edges;
    const allowed = sum(spanned.map(({ most }) => (typeof most === 'number' ? most + gap : UNLIMITED))) - gap;
    return Math.max(demand.edges, Math.min(demand.least, allowed));
  }

  /** Raises the bases, or the limits, of some of the tracks that each item spans, until it fits them. */
  function grow(
    group: readonly Demand[],
    what: 'base' | 'limit',
    takes: (track: Sizing) => boolean,
    wanted: (demand: Demand) => number,
    isMost = false,
  ): void {
    const sizeOf = (track: Sizing): number => (what === 'limit' && track.limit < UNLIMITED ? track.limit : track.base);
    if (!tracks.some(takes)) return;
    const planned = new Map<Sizing, number>();
    for (const demand of group) {
      const spanned = spanOf(demand);
      const flexible = spanned.filter(isFlexible);
      const takers = (flexible.length > 0 ? flexible : spanned).filter(takes);
      if (takers.length === 0) continue;
      const extra = Math.max(0, wanted(demand) - sum(spanned.map(sizeOf)) - gap * (spanned.length - 1));
      const capOf = (track: Sizing): number => (what === 'limit' || isMost ? track.cap - sizeOf(track) : UNLIMITED);
      const roomOf = (track: Sizing): number =>
        Math.min(capOf(track), what === 'limit' && track.isGrowable ? UNLIMITED : track.limit - sizeOf(track));
      const weights = sum(takers.map(({ share = 0 }) => share)) > 0 ? takers.map(({ share = 0 }) => share) : undefined;
      const { parts, left } = shared(extra, takers.map(roomOf), weights);
      const yields = ({ most }: Sizing): boolean =>
        typeof most === 'string' && (what === 'limit' || !isMost || most !== 'min-content');
      const beyond = takers.map((track, index) =>
        yields(track) || !takers.some(yields) ? capOf(track) - (parts[index] ?? 0) : 0,
      );
      const more = shared(left, beyond).parts;
      takers.forEach((track, index) => {
        planned.set(track, Math.max(planned.get(track) ?? 0, (parts[index] ?? 0) + (more[index] ?? 0)));
      });
    }
    planned.forEach((increase, track) => {
      if (what === 'limit') track.isGrowable = !isMost && track.limit === UNLIMITED;
      track[what] = sizeOf(track) + increase;
      track.limit = Math.max(track.limit, track.base);
    });
  }

  const groups = groupBy(demands, (demand) =>
    spanOf(demand).some(isFlexible) ? UNLIMITED : demand.end - demand.start,
  );
  for (const [, group] of [...groups].sort(([a], [b]) => a - b)) {
    grow(group, 'base', ({ least }) => typeof least === 'string', minimumOf);
    grow(
      group,
      'base',
      ({ least }) => least === 'min-content' || least === 'max-content',
      ({ least }) => least,
    );
    grow(
      group,
      'base',
      ({ least }) => least === 'max-content',
      ({ most }) => most,
      true,
    );
    grow(
      group,
      'limit',
      ({ most }) => typeof most === 'string' && most !== 'flex',
      ({ least }) => least,
    );
    grow(
      group,
      'limit',
      ({ most }) => most === 'auto' || most === 'max-content',
      ({ most }) => most,
      true,
    );
    for (const track of tracks) track.isGrowable = false;
  }

  const spareIn = (whole: number): number => whole - gaps - sum(tracks.map(({ base }) => base));
  const rooms = tracks.map(({ base, limit }) => (limit === UNLIMITED ? 0 : limit - base));
  const growth = size === 'most' ? rooms : shared(size === 'least' ? 0 : spareIn(size), rooms).parts;
  tracks.forEach((track, index) => {
    track.base += growth[index] ?? 0;
  });

  /** What `1fr` is worth among these tracks. One that is already larger than its share keeps its size. */
  function unitIn(among: readonly Sizing[], whole: number): number {
    for (let flexible = among.filter(isFlexible); ; ) {
      const rest = sum(among.map((track) => (flexible.includes(track) ? 0 : track.base)));
      const unit = (whole - gap * (among.length - 1) - rest) / Math.max(1, sum(flexible.map(({ share = 0 }) => share)));
      const kept = flexible.filter(({ share = 0, base }) => share * unit >= base);
      if (kept.length === flexible.length) return unit;
      flexible = kept;
    }
  }

  if (size !== 'least' && tracks.some(isFlexible)) {
    const own = tracks.map(({ base, share }) => (share === undefined ? 0 : base / Math.max(1, share)));
    const asked = (groups.get(UNLIMITED) ?? []).map((demand) =>
      size === 'most' ? unitIn(spanOf(demand), demand.most) : 0,
    );
    let unit = size === 'most' ? Math.max(0, ...own, ...asked) : unitIn(tracks, size);
    const total = gaps + sum(tracks.map(({ base, share = 0 }) => Math.max(base, share * unit)));
    const { least = 0, most = UNLIMITED } = room.limits ?? {};
    if (size === 'most' && (total < least || total > most)) unit = unitIn(tracks, total < least ? least : most);
    for (const track of tracks) track.base = Math.max(track.base, (track.share ?? 0) * unit);
  }
  const stretchy = room.stretches ? tracks.filter(({ most }) => most === 'auto') : [];
  const spare = Math.max(0, spareIn(typeof size === 'number' ? size : (room.limits?.least ?? 0)));
  for (const track of stretchy) track.base += spare / stretchy.length;
  return tracks.map(({ base }) => base);
}
