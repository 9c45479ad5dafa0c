import type { Problems } from '../../diagnostics/problems.ts';
import type { Collection, Row } from '../../game/game.ts';
import { asScalar, quoted } from '../../game/nodes.ts';
import { type Draft, leavesOf, type Path, valueAt } from '../../source/edit/draft.ts';
import type { SourceNode, SourceScalar } from '../../source/node.ts';
import { cellName } from '../../source/sheet/grid.ts';
import { type Damage, damageTo, isDate, isRange, Originals } from './damage.ts';
import { isUnchanged } from './merge.ts';

/** An imported cell or group of cells, under the key of its field. */
export interface Imported {
  readonly key: string;
  /** It holds the row's name, under whatever key. */
  readonly isName: boolean;
  /** What it means in that field. */
  readonly value: Draft;
  readonly source: SourceNode;
}

const CAUSES: Record<Damage, string> = {
  number: 'has taken it for a number',
  date: 'has taken it for a date',
  time: 'has taken it for a time',
  boolean: 'has taken it for true or false',
  formula: 'has run it as a formula',
  characters: 'has saved it in an encoding that lacks some of its characters',
};

/** Holds back what a spreadsheet has damaged in one sheet. Each question reports its own refusal. */
export class DamageCheck {
  /** The ids and names of the rows that no row of the sheet was matched to. */
  readonly #lost: Record<'id' | 'name', Originals>;
  readonly #lostNames: ReadonlyMap<string, string>;
  readonly #holdsRanges = new Map<string, boolean>();

  constructor(
    private readonly collection: Collection,
    matched: ReadonlySet<Row>,
    private readonly isForced: boolean,
    private readonly problems: Problems,
  ) {
    this.#lostNames = new Map(collection.rows.filter((row) => !matched.has(row)).map(({ id, name }) => [id, name]));
    this.#lost = { id: new Originals([...this.#lostNames.keys()]), name: new Originals([...this.#lostNames.values()]) };
  }

  /** `shown` is the field as an export has it. */
  allowsChange(shown: Draft, { key, value, source }: Imported): boolean {
    // An item that has only moved along its list is as it was.
    const known = new Set(leavesOf(shown).map(([, { text }]) => text));
    const refusals = cellsOf(source).filter(([path, cell]) => {
      const [was, now] = [valueAt(shown, path), valueAt(value, path)];
      if (known.has(cell.text) || isUnchanged(was, now)) return false;
      const damage = was.kind === 'scalar' ? damageTo(was.text, cell) : undefined;
      if (!damage || was.kind !== 'scalar') return this.#refusesDate(key, cell);
      // A number may well take the place of the formula that gave one.
      const isMeant = damage === 'formula' && now.kind === 'scalar' && typeof now.value === 'number';
      return !isMeant && this.#refuses(damage, was.text, cell);
    });
    return refusals.length === 0;
  }

  /** With its id damaged, an old row would be added anew, and `--prune` would remove the original. */
  allowsNewRow(cells: readonly Imported[]): boolean {
    for (const key of ['id', 'name'] as const) {
      const cell = cellAt(cells, key);
      const was = cell && this.#lost[key].of(cell);
      const damage = cell && was !== undefined && damageTo(was, cell);
      if (damage && this.#refuses(damage, was, cell)) return false;
    }
    const dates = cells.flatMap(({ key, source }) =>
      cellsOf(source).filter(([, cell]) => this.#refusesDate(key, cell)),
    );
    return dates.length === 0;
  }

  /** The id `1.10`, saved as `1.1`, must not lead to the row that really is `1.1`. */
  allowsMatch(row: Row, cells: readonly Imported[]): boolean {
    const [id, name] = [cellAt(cells, 'id'), cellAt(cells, 'name')];
    if (!id || !name || name.text === row.name) return true;
    const was = this.#lost.id.of(id);
    const damage = was !== undefined && this.#lostNames.get(was) === name.text && damageTo(was, id);
    return !damage || !this.#refuses(damage, was, id);
  }

  /** A range that is newly typed turns into a date too, with no old value to show it. */
  #refusesDate(key: string, cell: SourceScalar): boolean {
    if (!isDate(cell)) return false;
    if (!this.#holdsRanges.has(key)) {
      const values = this.collection.rows.map((row) => row.get(key));
      this.#holdsRanges.set(
        key,
        values.some((value) => typeof value === 'string' && isRange(value)),
      );
    }
    return this.#holdsRanges.get(key) === true && this.#refuses('date', undefined, cell);
  }

  #refuses(damage: Damage, was: string | undefined, { text, span }: SourceScalar): boolean {
    const old = was === undefined ? 'among ranges' : `where the game has ${quoted(was)}`;
    const message = `cell ${cellName(span.line, span.column)} holds ${quoted(text)} ${old}: the spreadsheet ${CAUSES[damage]}`;
    const remedy =
      damage === 'characters' ? 'save the sheet as CSV UTF-8' : 'format the column as Text and type it again';
    const code = damage === 'date' || damage === 'time' ? 'cell-date' : 'cell-damaged';
    this.problems.report(this.isForced ? 'warning' : 'error', code, span, message, {
      hint: `${remedy}, or start from \`export xlsx\`, which keeps text safe; if you meant this change, add \`--force\``,
    });
    return !this.isForced;
  }
}

function cellAt(cells: readonly Imported[], wanted: 'id' | 'name'): SourceScalar | undefined {
  return asScalar(cells.find(({ key, isName }) => (wanted === 'name' ? isName : key === wanted))?.source);
}

function cellsOf(node: SourceNode, path: Path = []): [Path, SourceScalar][] {
  if (node.kind === 'list') return node.items.flatMap((item, index) => cellsOf(item, [...path, index]));
  if (node.kind === 'map') return node.entries.flatMap(({ key, value }) => cellsOf(value, [...path, key]));
  return [[path, node]];
}
