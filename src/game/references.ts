import type { Located } from '../diagnostics/diagnostic.ts';
import { describeSpan } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { nearest } from '../diagnostics/suggest.ts';
import { counted, joined } from '../diagnostics/wording.ts';
import { sourceNameOf } from './collections.ts';
import type { Collection, Row } from './game.ts';
import { defaultId } from './names.ts';
import { quoted } from './nodes.ts';
import { suggestion } from './suggestion.ts';

export type RowSet = Pick<Collection, 'key' | 'rows' | 'incomplete'>;

const MOST_SHOWN = 4;

/** In the order tried. A spelling in another case or spacing is tried only after all exact ones. */
const SPELLINGS: readonly ((row: Row) => readonly string[])[] = [
  (row) => [row.id],
  (row) => [sourceNameOf(row)],
  (row) => row.aliases,
];

const indexes = new WeakMap<readonly Row[], Map<string, Row[]>[]>();

function indexOf(rows: readonly Row[], tier: number): Map<string, Row[]> {
  const tiers = indexes.get(rows) ?? [];
  indexes.set(rows, tiers);
  const known = tiers[tier];
  if (known) return known;
  const index = new Map<string, Row[]>();
  for (const row of rows) {
    for (const spelling of SPELLINGS[tier % SPELLINGS.length]?.(row) ?? []) {
      const key = tier < SPELLINGS.length ? spelling : defaultId(spelling);
      const found = index.get(key);
      if (!found) index.set(key, [row]);
      else if (found.at(-1) !== row) found.push(row);
    }
  }
  tiers[tier] = index;
  return index;
}

/** The rows that an id, else a name, else an alias stands for. `staff/intern` looks in `staff` alone. */
export function matchingRows(among: readonly RowSet[], typed: string): readonly Row[] {
  const exact = typed.trim();
  for (let tier = 0; tier < 2 * SPELLINGS.length; tier++) {
    const key = tier < SPELLINGS.length ? exact : defaultId(exact);
    const found = among.map(({ rows }) => indexOf(rows, tier).get(key)).filter((rows) => rows !== undefined);
    if (key === '' || found.length === 0) continue;
    // Two rows named `Ogre` have the ids `ogre` and `ogre-2`; a loose `OGRE` must not quietly pick the first.
    const namesakes =
      tier === SPELLINGS.length ? among.flatMap(({ rows }) => indexOf(rows, tier + 1).get(key) ?? []) : [];
    if (namesakes.length > 1) return namesakes;
    return found.length === 1 ? (found[0] ?? []) : found.flat();
  }
  const slash = exact.indexOf('/');
  const within = among.find(({ key }) => slash > 0 && key === exact.slice(0, slash).trim());
  return within && !exact.includes('/', slash + 1) ? matchingRows([within], exact.slice(slash + 1)) : [];
}

/**
 * The one row that `reference` means, in some components and tables. Reports none or several, but says nothing of a
 * row that may be in a file that could not be read. `otherwise` is the hint where no name is like it.
 */
export function findRow(
  among: readonly RowSet[],
  reference: Located,
  problems: Problems,
  otherwise = 'add that row, or give an existing one this name under `aliases`',
): Row | undefined {
  const { value, span } = reference;
  const rows = matchingRows(among, value);
  if (rows.length === 1) return rows[0];
  if (rows.length > 1) {
    const shown = rows.slice(0, MOST_SHOWN);
    const ids = shown.map((row) => quoted(among.length > 1 ? `${row.collection}/${row.id}` : row.id));
    return problems.error('reference-ambiguous', span, `${quoted(value)} fits ${counted(rows.length, 'row')}`, {
      notes: shown.map((row, index) => `${ids[index]} is at ${describeSpan(row.span)}`),
      hint: `write the id of the one you mean: ${joined(ids, 'or')}`,
    });
  }
  if (among.some(({ incomplete }) => incomplete)) return undefined;
  const meant = nearestRowName(among, value, problems);
  const where = among.length === 1 ? ` in \`${among[0]?.key}\`` : '';
  return problems.error('reference-unknown', span, `no row${where} is called ${quoted(value)}`, {
    hint: meant === undefined ? otherwise : `did you mean \`${meant}\`?`,
  });
}

function nearestRowName(among: readonly RowSet[], typed: string, problems: Problems): string | undefined {
  const names = (): string[] =>
    among.flatMap(({ rows }) => rows.flatMap((row) => [sourceNameOf(row), row.id, ...row.aliases]));
  return suggestion(`row ${among.length === 1 ? among[0]?.key : ''}`, typed, problems, () => nearest(typed, names()));
}
