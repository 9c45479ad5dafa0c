// What a designer brings, a spreadsheet or pictures or both, as one clean table of rows.
import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { stringify } from 'yaml';
import { bundledIconNames, ICON_SET_PREFIX } from '../../assets/icon-set.ts';
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { formatValue } from '../../formula/format.ts';
import { nameFault } from '../../formula/formula.ts';
import { isList, isRecord, type Value } from '../../formula/value.ts';
import type { Component, Field, Row } from '../../game/game.ts';
import { loadGame } from '../../game/load.ts';
import { defaultId, readable } from '../../game/names.ts';
import { cardsIn } from '../../game/rows/picture-folder.ts';
import type { ReadingOptions } from '../../game/rows/reading-keys.ts';
import type { SheetCell } from '../../output/spreadsheet.ts';
import { readData } from '../../source/data.ts';
import { formatOf } from '../../source/data-format.ts';
import { fieldName } from '../../source/field-name.ts';
import type { Files } from '../../source/files.ts';
import { isPictureHeader, nameRank } from '../../source/header-words.ts';
import { openFiles } from '../../source/open-files.ts';
import { PICTURE_FILE } from '../../source/picture-names.ts';
import { parseYaml } from '../../source/yaml.ts';
import { parseColor } from '../../units/color.ts';
import { guessIcon } from './guess-icon.ts';
import { matchPictures } from './matching.ts';

export interface Material extends ReadingOptions {
  readonly sheet?: { readonly name: string; readonly bytes: Uint8Array };
  /** Which sheet of a workbook. Omitted: the first that holds a table. */
  readonly worksheet?: string;
  /** By their paths as they were brought. */
  readonly pictures: ReadonlyMap<string, Uint8Array>;
}

export interface TableColumn {
  readonly header: string;
  /** Absent for a name, an id, copies and the designer's own remarks, which are not declared. */
  readonly field?: Field;
  readonly values: readonly Value[];
  /** The sheet did not have it, so it is kept only if the layout shows it. */
  readonly isOffered?: boolean;
}

export interface RowTable {
  readonly columns: readonly TableColumn[];
  /** The pictures that no row has, and the names of the rows that have none. */
  readonly spare: readonly string[];
  readonly unpictured: readonly string[];
  /** The sheet holds something that the table does not, such as formulas or remarks. */
  readonly isPartial: boolean;
  /** The rows as the sheet had them. */
  readonly source?: Component;
}

/** What the new game settles by itself, though a lone file could only warn of it. */
const SETTLED = new Set(['picture-unsure', 'icon-unknown', 'id-numbered', 'id-as-field', 'column-remarks']);
const IMAGE: Field = { type: 'image', optional: true };
const ICON: Field = { type: 'icon', optional: true };

/** Files that exist only in memory. */
export function looseFiles(overlay: ReadonlyMap<string, Uint8Array>): Files {
  return openFiles(join(tmpdir(), `cutsheet-${randomUUID()}`), { overlay });
}

export async function materialTableOf(material: Material, problems: Problems): Promise<RowTable | undefined> {
  const { sheet, worksheet, pictures, header, encoding } = material;
  if (!sheet) return tableOfPictures([...pictures.keys()]);
  // Under this name it would be read as a game.
  const name = posix.basename(sheet.name).replace(/^game\.(?=ya?ml$)/, 'rows.');
  const [files, found] = [looseFiles(new Map([[name, sheet.bytes]])), new Problems()];
  const span = { file: name, line: 1, column: 1 };
  const items = { file: name, sheet: worksheet, header };
  const root = worksheet && parseYaml(stringify({ components: { cards: { items } } }), span, found);
  const entry = root ? { root, span, isLoneFile: true, stem: 'rows' } : name;
  const [component] = (await loadGame(files, entry, found, { header, encoding }))?.components ?? [];
  for (const diagnostic of found.list) {
    const hint = diagnostic.code === 'sheet-unread' ? 'choose another with `--worksheet`' : diagnostic.hint;
    if (diagnostic.code === 'reference-unknown') problems.add(asKeyword(diagnostic));
    else if (!SETTLED.has(diagnostic.code)) problems.add({ ...diagnostic, hint });
  }
  if (!component || found.hasErrors) return undefined;
  const data = await readData(files, name, { ...component.sources[0] }, new Problems());
  const isPartial = formatOf(name) !== 'csv' || !!data?.hasUnreadCells || !!data?.passedOver?.length;
  return { ...withArt(columnsOf(component), component.rows, [...pictures.keys()]), isPartial, source: component };
}

/** It stays a warning where it looks like a slip for a row's name. */
function asKeyword(unknown: Diagnostic): Diagnostic {
  const notes = ['a new game makes it a keyword, which prints in bold'];
  if (unknown.hint?.startsWith('did you mean')) return { ...unknown, notes };
  return { ...unknown, severity: 'note', notes, hint: 'give it a `reminder` under `keywords` in game.yaml' };
}

function tableOfPictures(files: readonly string[]): RowTable {
  const cards = cardsIn(new Map([['', files]]), '', new Problems());
  const names = cards.map(({ name }) => readable(name) || 'Card');
  const backs = cards.map(({ back }) => back ?? null);
  const columns: TableColumn[] = [
    ...namesOf(names),
    { header: 'Copies', values: cards.map(({ copies }) => copies ?? 1) },
    { header: 'Text', field: { type: 'text', optional: true }, values: cards.map(() => null), isOffered: true },
    { header: 'Picture', field: IMAGE, values: cards.map(({ front }) => front) },
    ...(backs.some(Boolean) ? [{ header: 'Back picture', field: IMAGE, values: backs }] : []),
  ];
  return { columns, spare: [], unpictured: [], isPartial: false };
}

/** With ids, where the names alone would not tell the rows apart. */
function namesOf(names: readonly string[], given?: readonly string[]): TableColumn[] {
  const usual = names.map(defaultId);
  const isEnough = new Set(usual).size === usual.length && usual.every((id, at) => id && id === (given?.[at] ?? id));
  const ids = given ?? usual.map((id, index) => `${id || 'row'}-${index + 1}`);
  return [{ header: 'Name', values: names }, ...(isEnough ? [] : [{ header: 'Id', values: ids }])];
}

function columnsOf({ rows, fields, headers, unprinted }: Component): TableColumn[] {
  const valuesOf = (key: string): Value[] => rows.map((row) => row.get(key) ?? null);
  const namedBy = rows[0]?.namedBy ?? 'name';
  const names = rows.map(({ name }) => name);
  // A suit or a rank may have been the best that the sheet had for a name. It stays a field, and names the row with the next.
  const isMakeshift =
    fields.has(namedBy) && namedBy !== 'title' && nameRank(namedBy) < 0 && new Set(names).size < names.length;
  const pair = [...fields.keys()].slice(0, 2);
  const paired = rows.map((row) =>
    pair
      .map((key) => formatValue(row.get(key) ?? null))
      .join(' ')
      .trim(),
  );
  const own = [...fields].flatMap(([key, field]): TableColumn[] => {
    if (key === namedBy && !isMakeshift) return [];
    const [header, values] = [headers.get(key)?.trim() ?? readable(key), valuesOf(key)];
    if (unprinted.has(key)) return [{ header: `_${header}`, values }];
    const isUsable = /^\p{L}[\p{L}\p{M}\p{N}_]*$/u.test(key) && !nameFault(key);
    const spelt = fieldName(header) === key && !/\S\.\S/.test(header) ? header : readable(key);
    return [{ header: isUsable ? spelt : `Column ${spelt}`, field: refined(key, field, values), values }];
  });
  const special = ['aliases', 'provenance'].flatMap((key) => {
    const values = valuesOf(key).map((value) => (isList(value) ? value.join('; ') : value));
    return values.some((value) => value && value !== 'published') ? { header: readable(key), values } : [];
  });
  return [
    ...(isMakeshift && paired.every((name) => name.length < 30)
      ? namesOf(paired)
      : namesOf(
          names,
          rows.map(({ id }) => id),
        )),
    { header: 'Copies', values: rows.map(({ copies }) => copies) },
    ...own,
    ...special,
  ];
}

/** A lone sheet cannot declare icons, or colours by name. */
function refined(key: string, field: Field, values: readonly Value[]): Field {
  const texts = values.filter((value) => typeof value === 'string').filter(Boolean);
  if (field.type !== 'text' || texts.length === 0) return field;
  if (texts.every((text) => text.startsWith(ICON_SET_PREFIX))) {
    const known = new Set(bundledIconNames());
    if (texts.every((text) => known.has(text.slice(ICON_SET_PREFIX.length)))) return ICON;
  }
  const isColors = /^(?:colou?r|farbe|couleur)$/.test(key) && texts.every((text) => parseColor(text)?.startsWith('#'));
  return isColors ? { type: 'color', optional: true } : field;
}

/** Gives the rows a column of pictures, and one of icons to stand in until each has its picture. */
function withArt(
  given: readonly TableColumn[],
  rows: readonly Row[],
  files: readonly string[],
): Omit<RowTable, 'isPartial'> {
  const textsOf = ({ values }: TableColumn): string[] => values.map((value) => formatValue(value));
  const isPaths = (column: TableColumn): boolean => {
    const texts = textsOf(column).filter(Boolean);
    return 2 * texts.filter((text) => PICTURE_FILE.test(text)).length > texts.length;
  };
  const matchesOf = (column: TableColumn): (string | undefined)[] =>
    matchPictures(
      textsOf(column).map((typed) => ({ typed, name: '', id: '' })),
      files,
    );
  const texts = given.filter(({ field }) => field?.type === 'text');
  const isHeaded = (column: TableColumn): boolean =>
    isPictureHeader(column.header) && (matchesOf(column).some(Boolean) || !textsOf(column).some(Boolean));
  const ofPaths = texts.filter((column) => isPaths(column) || isHeaded(column));
  const main = ofPaths.find(({ header }) => isPictureHeader(header) && !/back/i.test(header)) ?? ofPaths[0];
  const typed = main ? textsOf(main) : [];
  const pictures = matchPictures(
    rows.map(({ name, id }, index) => ({ typed: typed[index], name, id })),
    files,
  );

  const columns = given.flatMap((column): TableColumn[] => {
    if (!ofPaths.includes(column)) return [column];
    const found = column === main ? pictures : matchesOf(column);
    const isLost = textsOf(column).some((text, index) => text && !found[index]);
    const own = { header: column.header, field: IMAGE, values: found.map((file) => file ?? null) };
    // The name of a picture that was not brought is kept as a remark.
    return isLost ? [own, { header: `_${column.header} wanted`, values: column.values }] : [own];
  });
  const free = (...headers: string[]): string =>
    headers.find((header) => !columns.some((column) => fieldName(column.header) === fieldName(header))) ?? randomUUID();
  if (!main) {
    const values = pictures.map((file) => file ?? null);
    const header = free('Picture', 'Picture file', 'Own picture');
    columns.push({ header, field: IMAGE, values, isOffered: !pictures.some(Boolean) });
  }
  if (!pictures.every(Boolean) && !columns.some(({ field }) => field?.type === 'icon')) {
    const words = texts.filter((column) => textsOf(column).every(({ length }) => length < 25)).map(textsOf);
    const values = rows.map(
      ({ name }, index) => [name, ...words.map((cells) => cells[index] ?? '')].map(guessIcon).find(Boolean) ?? null,
    );
    columns.push({ header: free('Icon', 'Emblem', 'Own icon'), field: ICON, values, isOffered: true });
  }
  const used = new Set(columns.flatMap(({ field, values }) => (field === IMAGE ? values : [])));
  const unpictured = files.length > 0 || typed.some(Boolean) ? rows.filter((_, index) => !pictures[index]) : [];
  return { columns, spare: files.filter((file) => !used.has(file)), unpictured: unpictured.map(({ name }) => name) };
}

/** The cells that hold a value, by their headers: a list or a record takes several. */
export function sheetCellsOf(header: string, value: Value): [header: string, cell: SheetCell][] {
  if (isList(value)) return value.flatMap((item, index) => sheetCellsOf(`${header}.${index + 1}`, item));
  if (isRecord(value))
    return [...value.type.fields.keys()].flatMap((key) => sheetCellsOf(`${header}.${key}`, value.get(key) ?? null));
  return value === null ? [] : [[header, typeof value === 'object' ? formatValue(value) : value]];
}
