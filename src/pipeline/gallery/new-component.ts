// The files and the lines of game.yaml that make a new component.
import { posix } from 'node:path';
import { stringify } from 'yaml';
import { ICON_SET_PREFIX } from '../../assets/icon-set.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { nameFault } from '../../formula/formula.ts';
import type { Component, Field, Game } from '../../game/game.ts';
import { slugOf } from '../../game/game-file.ts';
import { KEYWORDS, keywordAskedBy } from '../../game/keywords.ts';
import { loadGame } from '../../game/load.ts';
import { defaultId } from '../../game/names.ts';
import { matchingRows, type RowSet } from '../../game/references.ts';
import { parseInline } from '../../markup/inline.ts';
import type { Inline } from '../../markup/tree.ts';
import { writeCsv } from '../../output/spreadsheet.ts';
import { fieldName } from '../../source/field-name.ts';
import type { PlainValue } from '../../source/plain.ts';
import { sum } from '../../units/numbers.ts';
import { GAME_FILE } from '../locate.ts';
import { adapt } from './adapt.ts';
import { guessIcon } from './guess-icon.ts';
import { FINISHED, type GalleryLayout, galleryFile, isBoard, LAYOUTS } from './layouts.ts';
import {
  looseFiles,
  type Material,
  materialTableOf,
  type RowTable,
  sheetCellsOf,
  type TableColumn,
} from './material.ts';
import { areSuits } from './palette.ts';
import { type Part, type PlacedColumn, placeColumns } from './parts.ts';

export type PlainDeclaration = Readonly<Record<string, PlainValue>>;

/** Rows that are in no game yet, read as a game of their own so that they can be drawn. */
export interface NewRows {
  readonly table?: RowTable;
  readonly game: Game;
  readonly component: Component;
  /** The files of that game. */
  readonly overlay: ReadonlyMap<string, Uint8Array>;
  /** The pictures, under the names that they will have, and the sheet as it came where the table is not all of it. */
  readonly brought: ReadonlyMap<string, Uint8Array>;
  /** Each `{word}` in the text, with the icon that it gets. */
  readonly icons: Readonly<Record<string, string>>;
  /** What each `[[word]]` in the text names. */
  readonly targets: readonly string[];
}

/** A component's look: its keys in game.yaml, and its templates. */
interface Look {
  readonly declaration: PlainDeclaration;
  readonly templates: ReadonlyMap<string, string>;
  /** The keys of the columns that it shows. */
  readonly shown: ReadonlySet<string>;
}

/** Gives a name for a new file that nothing else has, and counts it as taken. */
export type NameFile = (stem: string, extension: string) => string;

export function fileNamer(isTaken: (name: string) => boolean): NameFile {
  const given = new Set<string>();
  return (stem, extension) => {
    for (let number = 1; ; number++) {
      const name = `${stem}${number === 1 ? '' : `-${number}`}${extension}`;
      if (given.has(name.toLowerCase()) || isTaken(name)) continue;
      given.add(name.toLowerCase());
      return name;
    }
  };
}

const FACTS = ['name', 'version', 'designer', 'tagline', 'players', 'minutes', 'game', KEYWORDS];

/** A key for something that people call `name`. */
export function keyFor(name: string, taken: readonly string[]): string {
  const words = fieldName(name)
    .replace(/^[^\p{L}]+/u, '')
    .slice(0, 40);
  const stem = /^[\p{L}\p{M}\p{N}_]+$/u.test(words) ? words : 'pieces';
  for (let number = 1; ; number++) {
    const key = number === 1 ? stem : `${stem}_${number}`;
    if (![...FACTS, ...taken].includes(key) && !nameFault(key)) return key;
  }
}

/** With no sheet and no pictures, the layout's own sample rows. A board is one row, whatever was brought. */
export async function newRowsOf(
  material: Material,
  layout: GalleryLayout,
  setting: { readonly gameName: string; readonly nameFile: NameFile },
  problems: Problems,
): Promise<NewRows | undefined> {
  const isEmpty = !material.sheet && material.pictures.size === 0;
  const sample = layout.sample && { name: 'rows.csv', bytes: Buffer.from(galleryFile(`rows/${layout.sample}.csv`)) };
  const source = isEmpty && sample ? { sheet: sample, pictures: material.pictures } : material;
  const read = isBoard(layout) ? undefined : await materialTableOf(source, problems);
  if (!read && !isBoard(layout)) return undefined;

  const [names, brought] = [new Map<unknown, string>(), new Map<string, Uint8Array>()];
  function bring(path: string, folder: string, bytes: Uint8Array): void {
    const { name, ext } = posix.parse(path);
    const file = setting.nameFile(`${folder}/${slugOf(name, 'file')}`, ext.toLowerCase());
    names.set(path, file);
    brought.set(file, bytes);
  }
  for (const [path, bytes] of read ? material.pictures : []) bring(path, 'art', bytes);
  if (read?.isPartial && material.sheet) bring(material.sheet.name, 'original', material.sheet.bytes);
  const columns = (read?.columns ?? []).map((column) =>
    column.field?.type === 'image'
      ? { ...column, values: column.values.map((path) => names.get(path) ?? null) }
      : column,
  );
  const cells = columns.flatMap(({ field, values }) =>
    field ? values.flatMap((value) => sheetCellsOf('', value)) : [],
  );
  const texts = cells.map(([, cell]) => String(cell));
  const icons = iconsIn(texts);
  const targets = [...new Set(markupIn(texts, '[[').flatMap((mark) => (mark.kind === 'reference' ? mark.target : [])))];
  const keywords = keywordsFor(targets, read?.source ? [read.source] : []);
  const rows = read ? { fields: fieldsOf(columns), items: 'rows.csv' } : { kind: 'board', size: '200mm' };
  const overlay = new Map<string, Uint8Array>([
    ...brought,
    ['rows.csv', Buffer.from(csvOf(columns))],
    [GAME_FILE, Buffer.from(stringify({ name: setting.gameName, icons, ...keywords, components: { rows } }))],
  ]);
  const found = new Problems();
  const game = await loadGame(looseFiles(overlay), GAME_FILE, found);
  const [component] = game?.components ?? [];
  // The sheet's own reading has already warned of any row that is broken here.
  return (
    game && component && { table: read && { ...read, columns }, game, component, overlay, brought, icons, targets }
  );
}

/** The innermost pieces of markup, in those of the texts that have `opening`. */
function markupIn(texts: readonly string[], opening: string): Inline[] {
  const leavesOf = (inline: Inline): Inline[] => ('children' in inline ? inline.children.flatMap(leavesOf) : [inline]);
  return texts
    .filter((text) => text.includes(opening))
    .flatMap((text) => parseInline(text, { file: '', line: 1, column: 1 }, new Problems()).flatMap(leavesOf));
}

/** A keyword for each target that names no row, as game.yaml lists them. */
export function keywordsFor(targets: readonly string[], among: readonly RowSet[]): { keywords?: { name: string }[] } {
  const isRow = (name: string): boolean => matchingRows(among, name).length > 0;
  const found = new Map<string, { name: string }>();
  for (const target of targets.filter((each) => !isRow(each))) {
    const asked = keywordAskedBy(target);
    // Where `Ogre` is a row, a keyword of that name would make `[[Ogre]]` ambiguous.
    const keyword = isRow(asked.name) ? { name: target } : asked;
    const spelling = defaultId(keyword.name) || keyword.name;
    found.set(spelling, { ...keyword, ...found.get(spelling) });
  }
  return found.size > 0 ? { keywords: [...found.values()] } : {};
}

/** An icon for each `{word}` in these texts. */
export function iconsIn(texts: readonly string[]): Record<string, string> {
  const names = markupIn(texts, '{').flatMap((mark) => (mark.kind === 'icon' ? mark.name : []));
  const spare = [
    'plain-circle',
    'plain-square',
    'round-star',
    'diamonds',
    'hexagonal-nut',
    'moon',
    'sun',
    'flag-objective',
  ];
  const own = [...new Set(names)].filter((name) => !name.startsWith(ICON_SET_PREFIX));
  return Object.fromEntries(
    own.map((name, at) => [name, guessIcon(name) ?? ICON_SET_PREFIX + spare[at % spare.length]]),
  );
}

/** A field as game.yaml declares it. */
export function declarationOf(field: Field, isOptional = true): PlainValue {
  const optional = isOptional && { optional: true };
  if (field.type === 'list') return { list: declarationOf(field.of, false) };
  if (field.type !== 'record') return optional ? { type: field.type, ...optional } : field.type;
  return {
    record: Object.fromEntries([...field.fields].map(([key, inner]) => [key, declarationOf(inner)])),
    ...optional,
  };
}

function fieldsOf(columns: readonly TableColumn[]): PlainDeclaration {
  return Object.fromEntries(
    columns.flatMap(({ header, field }) => (field ? [[fieldName(header), declarationOf(field)]] : [])),
  );
}

function csvOf(columns: readonly TableColumn[]): string {
  const spread = columns.map(({ header, values }) => values.map((value) => sheetCellsOf(header, value)));
  const headers = spread.flatMap((cells, index) => {
    const used = [...new Set(cells.flat().map(([header]) => header))];
    return used.length > 0 ? used : (columns[index]?.header ?? []);
  });
  const rows = (spread[0] ?? []).map((_, row) => new Map(spread.flatMap((cells) => cells[row] ?? [])));
  return writeCsv({ name: '', headers, rows: rows.map((cells) => headers.map((header) => cells.get(header) ?? null)) });
}

/** Whether every row has a picture to be its whole face. */
export function canBeFinished(columns: readonly PlacedColumn[]): boolean {
  return columns.some(({ part, texts }) => part === 'picture' && texts.length > 0 && texts.every(Boolean));
}

/** `stem` is what its templates are called after. */
export function lookOf(
  layout: GalleryLayout,
  columns: readonly PlacedColumn[],
  stem: string,
  nameFile: NameFile,
): Look {
  const piece = layout.piece as PlainDeclaration;
  if (layout === FINISHED) {
    const front = columns.find(({ part }) => part === 'picture')?.key ?? '';
    const back = columns.find(({ key, field }) => field.type === 'image' && key !== front && key.includes('back'))?.key;
    return {
      declaration: { ...piece, front, ...(back && { back }) },
      templates: new Map(),
      shown: new Set([front, back ?? front]),
    };
  }
  const { front, back, shown } = adapt(layout, columns);
  const templates = new Map([[nameFile(`templates/${stem}`, '.hbs'), front]]);
  if (back) templates.set(nameFile(`templates/${stem}-back`, '.hbs'), back);
  const [frontName = '', backName = layout.back && frontName] = templates.keys();
  return { declaration: { ...piece, front: frontName, ...(backName && { back: backName }) }, templates, shown };
}

export interface NewComponent {
  readonly declaration: PlainDeclaration;
  /** Its templates and its rows. */
  readonly texts: ReadonlyMap<string, string>;
}

export function newComponent(
  { table, component }: NewRows,
  layout: GalleryLayout,
  choice: { readonly key: string; readonly name: string; readonly parts?: Readonly<Record<string, Part>> },
  nameFile: NameFile,
): NewComponent {
  const stem = slugOf(choice.key.replaceAll('_', '-'), 'pieces');
  const { declaration, templates, shown } = lookOf(layout, placeColumns(component, choice.parts), stem, nameFile);
  if (!table) return { declaration: { name: choice.name, ...declaration }, texts: templates };
  const columns = table.columns.filter(({ header, isOffered }) => !isOffered || shown.has(fieldName(header)));
  const [fields, items] = [fieldsOf(columns), nameFile(stem, '.csv')];
  return {
    declaration: { name: choice.name, ...declaration, ...(Object.keys(fields).length > 0 && { fields }), items },
    texts: new Map([...templates, [items, csvOf(columns)]]),
  };
}

/** The layout that suits these rows best. */
export function suggestedLayout({ rows }: Component, columns: readonly PlacedColumn[]): GalleryLayout {
  const inPart = (part: Part): PlacedColumn[] => columns.filter((column) => column.part === part);
  const hasPictures = inPart('picture').some(({ texts }) => texts.some(Boolean));
  const [figures, words] = [inPart('stat').length, inPart('text').length];
  const isWordy = !hasPictures && sum(rows.map(({ name }) => name.length)) > 28 * rows.length;
  let key = 'creature';
  if (inPart('cost').length > 0 && words === 0 && areSuits(inPart('kind')[0]?.texts ?? [])) key = 'playing';
  else if (isWordy || (!hasPictures && figures + words === 0)) key = 'party';
  else if (figures > 4) key = 'figures';
  else if (hasPictures && figures + words === 0) key = 'portrait';
  return LAYOUTS.find((layout) => layout.key === key) ?? FINISHED;
}
