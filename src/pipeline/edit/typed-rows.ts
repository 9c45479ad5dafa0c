import { Problems } from '../../diagnostics/problems.ts';
import { baseOwning } from '../../game/expansion/lineage.ts';
import type { Collection, Game, Row } from '../../game/game.ts';
import { child, itemsOf, mapsOf } from '../../game/nodes.ts';
import { PLAY } from '../../game/play-files.ts';
import { COPIES_SPELLINGS } from '../../game/rows/copies.ts';
import { batchOf, type RowBatch } from '../../game/rows/items.ts';
import { fieldFor } from '../../game/rows/keys.ts';
import { namingField } from '../../game/rows/naming.ts';
import { readData } from '../../source/data.ts';
import { type Draft, type DraftMap, draftScalar, valueAt } from '../../source/edit/draft.ts';
import { NO_FIELDS } from '../../source/edit/row-edit.ts';
import type { Column, DataFile, RowAddress, SourceNode } from '../../source/node.ts';
import { readYaml } from '../../source/yaml.ts';

/** A list of rows in a file. `path` is a `RowAddress`'s without its last step. */
export interface RowList extends RowAddress, RowBatch {}

/** A game's rows as they are typed in its files. Their faults were reported when the game was loaded. */
export class TypedRows {
  readonly #lists = new Map<string, RowList>();
  readonly #gameFiles = new Map<string, SourceNode | undefined>();

  constructor(private readonly game: Game) {}

  /** `undefined` for a generated row. */
  async listOf({ address }: Row): Promise<RowList | undefined> {
    return address && this.#list({ ...address, path: address.path.slice(0, -1) });
  }

  /** Where a new row goes: after the last row that is typed, else in the first place that `items` names. Never into a base. */
  async listForNewRows(collection: Collection): Promise<RowList | undefined> {
    const { game } = this;
    const last = collection.rows.findLast(({ address }) => address && !baseOwning(game, address));
    if (last) return this.listOf(last);
    const source = collection.sources.find((each) => !baseOwning(game, each));
    if (source) return this.#list({ ...source, path: [] });
    const path = [isComponent(game, collection) ? 'components' : 'tables', collection.key, 'items'];
    const items = game.isLoneFile ? undefined : this.#nodeAt(game.span.file, path);
    return items?.kind === 'list' ? this.#list({ file: game.span.file, path }) : undefined;
  }

  /** The key under which a list's rows hold a field: `qty` for `copies`, or `title` for `name`. */
  keyFor(field: string, list: RowList, collection: Collection): string {
    if (field === 'name') return namingField(list, collection.columns) ?? field;
    if (field !== 'copies' || !isComponent(this.game, collection)) return field;
    const isSpelling = ({ key }: Column): boolean =>
      COPIES_SPELLINGS.includes(key) && !fieldFor(key, collection.fields);
    return (
      (list.columns.find(isSpelling) ?? list.columns.find(({ key }) => collection.copiesKeys.has(key)))?.key ?? field
    );
  }

  /** What a row gives for each of its collection's columns, blank where it gives nothing, and then any effect. */
  async fieldsOf(row: Row, collection: Collection): Promise<DraftMap> {
    const list = await this.listOf(row);
    const node = list?.rows[Number(row.address?.path.at(-1))];
    const typed = (key: string): Draft => {
      const value = valueAt(node ?? NO_FIELDS, [list ? this.keyFor(key, list, collection) : key]);
      // A bold word in a workbook is no part of a row's name.
      return key === row.namedBy && value.kind === 'scalar' && value.look?.runs ? draftScalar(value.text) : value;
    };
    const entries = [...collection.columns.keys()].map((key) => ({ key, value: typed(key) }));
    return { kind: 'map', entries: row.play ? [...entries, { key: PLAY, value: row.play }] : entries };
  }

  async #list(address: RowAddress): Promise<RowList> {
    const { file, sheet, reading, path } = address;
    const key = JSON.stringify([file, sheet, path, reading?.header, reading?.columns]);
    const known = this.#lists.get(key);
    if (known) return known;
    const data =
      path.length > 0
        ? this.#inline(file, path)
        : await readData(this.game.files, file, { sheet, reading }, new Problems());
    const list = { ...address, rows: data?.rows ?? [], columns: data?.columns ?? [] };
    this.#lists.set(key, list);
    return list;
  }

  #inline(file: string, path: RowAddress['path']): Pick<RowList, 'rows'> & Pick<DataFile, 'columns'> {
    const items = this.#nodeAt(file, path);
    const typed = mapsOf(items).filter((item) => !child(item, 'for') && !child(item, 'file'));
    return { rows: itemsOf(items), columns: batchOf(typed).columns };
  }

  #nodeAt(file: string, path: RowAddress['path']): SourceNode | undefined {
    if (!this.#gameFiles.has(file))
      this.#gameFiles.set(file, readYaml(this.game.files, file, undefined, new Problems()));
    return path.reduce<SourceNode | undefined>((node, step) => child(node, String(step)), this.#gameFiles.get(file));
  }
}

export function isComponent(game: Game, collection: Collection): boolean {
  return game.components.some(({ key }) => key === collection.key);
}
