import type { Piece } from '../../face/face.ts';
import { writeCsv } from '../../output/spreadsheet.ts';

export const QUANTITIES = 'quantities';

/** A row of the list: a piece, and where its faces are. */
export interface Quantity {
  readonly piece: Piece;
  readonly places: readonly (string | number | undefined)[];
}

/** What to order. */
export function quantitiesCsv(headings: readonly string[], quantities: readonly Quantity[]): string {
  const headers = ['component', 'id', 'name', 'copies', ...headings];
  const rows = quantities.map(({ piece: { component, row, copies }, places }) => [
    component.key,
    row.id,
    row.name,
    copies,
    ...places.map((place) => place ?? ''),
  ]);
  return writeCsv({ name: QUANTITIES, headers, rows });
}
