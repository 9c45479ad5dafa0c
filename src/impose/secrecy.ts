// Pieces that share a back must not be told apart from behind, though a printer lands each back a little off.

import { groupBy } from '../diagnostics/group-by.ts';
import { WHITE } from '../drawing/color.ts';
import type { Drawing, DrawNode } from '../drawing/drawing.ts';
import { rimColor, rimDrawing } from '../drawing/rim.ts';
import type { Piece } from '../face/face.ts';
import { isRow } from '../game/collections.ts';
import type { Component, Row } from '../game/game.ts';
import { type Micrometres, toPoints } from '../units/length.ts';
import { placed, stamp } from './art/marks.ts';
import type { Cutout } from './cutouts.ts';
import { DRIFT } from './geometry/frames.ts';
import type { PackedPage } from './geometry/pack.ts';
import { areaOf, intersection, moved } from './geometry/rect.ts';
import type { Slot } from './geometry/slots.ts';

/** How many places ahead a piece may be dealt, to keep it from its like. */
const CHOICES = 4;
const MOST_TRAITS = 12;

/** The pieces whose backs hide what they are. */
export function secretPieces(pieces: readonly Piece[]): Set<Piece> {
  const backed = pieces.filter(({ component, back }) => back && component.isSecret);
  const byBack = groupBy(backed, ({ back }) => back?.drawing.key);
  const byComponent = groupBy(backed, ({ component }) => component);
  // A reprint may hold one card of a deck, and that must match the rest.
  const isOfOneDeck = ({ component, back }: Piece): boolean =>
    byComponent.get(component)?.length === 1 &&
    component.rows.length > 1 &&
    !back?.fields?.size &&
    !component.fields.has(component.back?.value ?? '');
  return new Set(
    backed.filter((piece) => (byBack.get(piece.back?.drawing.key)?.length ?? 0) > 1 || isOfOneDeck(piece)),
  );
}

/**
 * Says what may lie beside each cutout, since drift shows a strip of the neighbour. A secret back that is one colour
 * near its cut may meet any that has the same. Any other meets only itself, and is `repeated` beyond its block.
 * Unless it is white there, it keeps `margin` from the paper that a printer leaves blank.
 */
export function withCompany(cutouts: readonly Cutout[], margin: Micrometres): Cutout[] {
  const depth = toPoints(DRIFT);
  const backOf = ({ back, piece }: Cutout): Drawing | undefined => back && piece.back?.drawing;
  const colors = new Map<string, string | undefined>();
  const colorOf = (drawing: Drawing | undefined): string | undefined => {
    if (!drawing) return WHITE;
    if (!colors.has(drawing.key)) colors.set(drawing.key, rimColor(drawing, depth));
    return colors.get(drawing.key);
  };
  const shapeOf = ({ size, gutter }: Cutout): string => `${size.width} ${size.height} ${gutter}`;
  const close = cutouts.filter(({ deck, gutter }) => deck !== undefined && gutter < 2 * DRIFT);
  const wanted = new Map(
    [...groupBy(close, shapeOf)].map(([shape, own]) => [shape, new Set(own.map((each) => colorOf(backOf(each))))]),
  );
  const rims = new Map<string, Drawing>();
  return cutouts.map((cutout) => {
    const secretColors = wanted.get(shapeOf(cutout));
    const [back, { deck }] = [backOf(cutout), cutout];
    if (!secretColors && deck === undefined) return cutout;
    const color = colorOf(back);
    const inset = color === WHITE ? cutout : { ...cutout, margin };
    if (!secretColors) return inset;
    if (color !== undefined && secretColors.has(color)) return { ...inset, company: color };
    if (deck === undefined || !back) return cutout;
    const repeated = rims.get(deck) ?? rimDrawing(back, depth + 1);
    rims.set(deck, repeated);
    return { ...inset, company: deck, repeated };
  });
}

/** A back, with the edges of the neighbours that it lacks: so one at the rim of the sheet looks like one in the middle. */
export function repeatedBack({ item, trim, turn, clip, cell }: Slot<Cutout>, rim: Drawing): DrawNode[] {
  const steps = [-1, 0, 1].flatMap((across) =>
    [-1, 0, 1].map((down) => [across * cell.width, down * cell.height] as const),
  );
  return steps.flatMap(([x, y]) => {
    const window = intersection(clip, moved(cell, x, y));
    const art = x === 0 && y === 0 ? (item.back ?? []) : [stamp(rim)];
    return areaOf(window) > 0 ? [placed(art, moved(trim, x, y), turn, window)] : [];
  });
}

interface Place {
  readonly page: number;
  /** How far through its page's share of the deck it lies. */
  readonly rank: number;
  readonly items: Cutout[];
  readonly index: number;
}

/**
 * Each sheet has a drift of its own, which would mark whatever it alone holds. So a deck that takes several is dealt
 * round them, and rows that are alike are kept apart. Pieces that a first game needs trade places only with each other.
 */
export function dealt(pages: readonly PackedPage<Cutout>[]): PackedPage<Cutout>[] {
  const copies = pages.map((page) => ({
    ...page,
    blocks: page.blocks.map((block) => ({ ...block, items: [...block.items] })),
  }));
  const all = copies.flatMap(({ blocks }, page) =>
    blocks.flatMap(({ items }) =>
      items.flatMap((item, index) => (item.deck === undefined ? [] : [{ item, page, items, index }])),
    ),
  );
  const traitsOf = traitFinder();
  for (const own of groupBy(
    all,
    ({ item }) => `${item.deck} ${item.needs} ${item.section} ${item.size.width} ${item.size.height} ${item.gutter}`,
  ).values()) {
    const byPage = groupBy(own, ({ page }) => page);
    if (byPage.size === 1) continue;
    const places = [...byPage.values()]
      .flatMap((shares) => shares.map((place, at): Place => ({ ...place, rank: (at + 0.5) / shares.length })))
      .sort((a, b) => a.rank - b.rank);
    const held = new Map([...byPage.keys()].map((page) => [page, new Map<string, number>()]));
    const open = places.slice(0, CHOICES);
    for (const [at, { item }] of own.toSorted((a, b) => a.item.order - b.item.order).entries()) {
      const traits = traitsOf(item.piece.component, item.piece.row);
      const crowding = ({ page }: Place): number =>
        traits.reduce((total, trait) => total + (held.get(page)?.get(trait) ?? 0), 0) / (byPage.get(page)?.length ?? 1);
      const place = open.reduce((best, other) => (crowding(other) < crowding(best) ? other : best));
      open.splice(open.indexOf(place), 1);
      open.push(...places.slice(at + CHOICES, at + CHOICES + 1));
      place.items[place.index] = item;
      const counts = held.get(place.page);
      for (const trait of traits) counts?.set(trait, (counts.get(trait) ?? 0) + 1);
    }
  }
  return copies;
}

/** What a player might hope to learn of a row: which it is, and its values of the fields that part the rows into a few sorts. */
function traitFinder(): (component: Component, row: Row) => string[] {
  const sorting = new Map<Component, string[]>();
  const sortOf = (row: Row, field: string): string => {
    const value = row.get(field);
    return isRow(value) ? value.id : typeof value === 'object' ? '' : String(value);
  };
  return (component, row) => {
    const { key, rows } = component;
    const fields =
      sorting.get(component) ??
      [...component.fields.keys()]
        .filter((field) => {
          const sorts = new Set(rows.map((each) => sortOf(each, field))).size;
          return sorts > 1 && sorts < rows.length;
        })
        .slice(0, MOST_TRAITS);
    sorting.set(component, fields);
    return [`${key}/${row.id}`, ...fields.map((field) => `${field}=${sortOf(row, field)}`)];
  };
}
