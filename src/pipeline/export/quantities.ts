import Papa from 'papaparse';
import type { Piece } from '../../face/face.ts';

export const QUANTITIES = 'quantities';

/** A row of the list: a piece, and where its faces are. */
export interface Quantity {
  readonly piece: Piece;
  readonly places: readonly (string | number | undefined)[];
}

/** What to order. The byte-order mark makes Excel read it as UTF-8, and no name can pass for a formula. */
export function quantitiesCsv(headings: readonly string[], quantities: readonly Quantity[]): string {
  const fields = ['component', 'id', 'name', 'copies', ...headings];
  const data = quantities.map(({ piece: { component, row, copies }, places }) => [
    component.key,
    row.id,
    row.name,
    copies,
    ...places,
  ]);
  return `\uFEFF${Papa.unparse({ fields, data }, { escapeFormulae: true })}\r\n`;
}
