import type { Piece } from '../../face/face.ts';
import type { Component } from '../../game/game.ts';
import { writeCsv } from '../../output/spreadsheet.ts';
import { fitOf } from './service.ts';
import type { Service } from './targets.ts';

export const QUANTITIES = 'quantities';

/** A row of the list: a piece, and where its faces are. */
export interface Quantity {
  readonly piece: Piece;
  readonly places: readonly (string | number | undefined)[];
}

/** What to order, and from a service as which of its products. */
export function quantitiesCsv(headings: readonly string[], quantities: readonly Quantity[], service?: Service): string {
  const headers = ['component', 'id', 'name', 'copies', ...headings, ...(service ? ['product'] : [])];
  const productOf = (component: Component): string => fitOf(component, service)?.product.name ?? '';
  const rows = quantities.map(({ piece: { component, row, copies }, places }) => [
    component.key,
    row.id,
    row.name,
    copies,
    ...places.map((place) => place ?? ''),
    ...(service ? [productOf(component)] : []),
  ]);
  return writeCsv({ name: QUANTITIES, headers, rows });
}
