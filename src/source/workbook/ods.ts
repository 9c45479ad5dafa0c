/** OpenDocument spreadsheets, which keep each cell's text as it was shown, and all their sheets in one part. */
import { LIMITS } from '../../diagnostics/limits.ts';
import {
  booleanCell,
  dateCell,
  type Font,
  keptDigits,
  numberCell,
  PLAIN_FONT,
  type StoredRun,
  struckIf,
  textCell,
  uncalculatedCell,
} from './cells.ts';
import type { Merge, SheetEntry, StoredCell, StoredRow, Workbook } from './stored.ts';
import { type Attributes, visitXml } from './xml.ts';
import { WorkbookFault } from './zip.ts';

interface Style {
  font: Partial<Font>;
  isHidden?: boolean;
  readonly parent?: string;
  readonly numberStyle?: string;
}

/** Rows and cells that are alike are stored once, with a count that may be in the millions. */
interface Repeated<Item> {
  readonly item: Item;
  readonly count: number;
}

interface RowGroup {
  readonly line: number;
  readonly cells: Repeated<StoredCell>[];
  readonly isHidden: boolean;
  readonly cellStyle?: string;
}

interface Table {
  readonly name: string;
  readonly isHidden: boolean;
  readonly rows: Repeated<RowGroup>[];
  readonly merges: Merge[];
  readonly hiddenColumns: Set<number>;
  /** The style of each column's cells, up to the limit on columns. */
  readonly columnStyles: (string | undefined)[];
}

interface OpenCell {
  readonly attributes: Attributes;
  readonly style: Style;
  /** One for each open element within it, and `undefined` within a comment or a drawing. */
  readonly fonts: (Font | undefined)[];
  readonly runs: { text: string; readonly font: Font }[];
  hasParagraph: boolean;
}

const MOST_SHEETS = 1_000;
const MOST_SPACES = 1_000;
const MOST_STYLE_PARENTS = 16;
const CELLS = new Set(['table-cell', 'covered-table-cell']);
const BESIDE_THE_TEXT = new Set(['annotation', 'note', 'ruby-text', 'frame']);

/** `styles` is the part with the named styles, which a flat file holds among its `content`. */
export function readOds(content: Uint8Array, styles?: Uint8Array): Workbook {
  const reader = new OdsReader();
  for (const part of [styles, content]) visitXml(part, reader);
  if (reader.tables.length === 0) throw new WorkbookFault('damaged');
  return { sheets: reader.tables.slice(0, MOST_SHEETS).map(entryOf) };
}

function entryOf({ name, isHidden, rows, merges, hiddenColumns }: Table): SheetEntry {
  return {
    name,
    isHidden,
    read: () => ({ rows: expanded(rows), merges, hiddenColumns }),
    mayHoldValues: () => rows.some(({ item }) => item.cells.length > 0),
  };
}

/** Lazily, so that the first limit to be passed ends it. */
function* expanded(groups: readonly Repeated<RowGroup>[]): Generator<StoredRow> {
  for (const { item: group, count } of groups) {
    const cells: StoredCell[] = [];
    for (const { item: cell, count: across } of group.cells) {
      for (let index = 0; index < across && cells.length <= LIMITS.columns.most; index++) {
        cells.push(index === 0 ? cell : { ...cell, column: cell.column + index });
      }
    }
    for (let index = 0; index < count && cells.length > 0; index++) {
      yield { line: group.line + index, cells, isHidden: group.isHidden };
    }
  }
}

class OdsReader {
  readonly tables: Table[] = [];
  readonly #styles = new OdsStyles();
  #table: Table | undefined;
  #cell: OpenCell | undefined;
  #nextLine = 1;
  #nextColumn = 1;
  #spaces = 0;

  open(name: string, attributes: Attributes, path: readonly string[]): void {
    if (this.#cell) this.#openInCell(this.#cell, name, attributes);
    else if (name === 'table' && !path.includes('table')) {
      this.#table = path.at(-1) === 'spreadsheet' ? this.#newTable(attributes) : undefined;
    } else if (!path.includes('body')) this.#styles.open(name, attributes, path);
    else if (this.#table && !path.includes('shapes')) this.#openInTable(this.#table, name, attributes);
  }

  text(text: string): void {
    const font = this.#cell?.fonts.at(-1);
    if (!this.#cell || !font) return;
    const last = this.#cell.runs.at(-1);
    if (last?.font === font) last.text += text;
    else this.#cell.runs.push({ text, font });
  }

  close(): void {
    const cell = this.#cell;
    if (!cell) return;
    if (cell.fonts.length > 0) cell.fonts.pop();
    else this.#closeCell(cell);
  }

  #newTable(attributes: Attributes): Table {
    const name = attributes['table:name'] ?? '';
    const isHidden = this.#styles.named('table', attributes['table:style-name']).isHidden === true;
    const table = { name, isHidden, rows: [], merges: [], hiddenColumns: new Set<number>(), columnStyles: [] };
    this.tables.push(table);
    this.#nextLine = 1;
    return table;
  }

  #openInTable({ rows, columnStyles, hiddenColumns }: Table, name: string, attributes: Attributes): void {
    const isHidden = (attributes['table:visibility'] ?? 'visible') !== 'visible';
    const cellStyle = attributes['table:default-cell-style-name'];
    if (name === 'table-column') {
      const last = Math.min(columnStyles.length + countOf(attributes, 'columns-repeated'), LIMITS.columns.most);
      while (columnStyles.length < last) {
        const column = columnStyles.push(cellStyle);
        if (isHidden) hiddenColumns.add(column);
      }
    } else if (name === 'table-row') {
      const count = countOf(attributes, 'rows-repeated');
      if (rows.at(-1)?.item.cells.length === 0) rows.pop();
      rows.push({ item: { line: this.#nextLine, cells: [], isHidden, cellStyle }, count });
      [this.#nextLine, this.#nextColumn] = [this.#nextLine + count, 1];
    } else if (CELLS.has(name)) {
      const own = attributes['table:style-name'] ?? rows.at(-1)?.item.cellStyle ?? columnStyles[this.#nextColumn - 1];
      const style = this.#styles.named('table-cell', own);
      this.#cell = { attributes, style, fonts: [], runs: [], hasParagraph: false };
    }
  }

  #openInCell(cell: OpenCell, name: string, attributes: Attributes): void {
    const { fonts } = cell;
    const outer = fonts.at(-1);
    if (fonts.length === 0 && (name === 'p' || name === 'h')) {
      fonts.push({ ...PLAIN_FONT, ...cell.style.font });
      if (cell.hasParagraph) this.text('\n');
      cell.hasParagraph = true;
    } else if (!outer || BESIDE_THE_TEXT.has(name)) fonts.push(undefined);
    else if (name === 'span')
      fonts.push({ ...outer, ...this.#styles.named('text', attributes['text:style-name']).font });
    else {
      fonts.push(outer);
      if (name === 's') this.#addSpaces(Math.min(Math.max(1, Number(attributes['text:c']) || 1), MOST_SPACES));
      else if (name === 'tab') this.text('\t');
      else if (name === 'line-break') this.text('\n');
    }
  }

  #addSpaces(count: number): void {
    this.#spaces += count;
    if (this.#spaces > LIMITS.unpackedBytes.most) throw new WorkbookFault('unpackedBytes');
    this.text(' '.repeat(count));
  }

  #closeCell(open: OpenCell): void {
    const { attributes, style } = open;
    const [column, count] = [this.#nextColumn, countOf(attributes, 'columns-repeated')];
    const row = this.#table?.rows.at(-1)?.item;
    [this.#cell, this.#nextColumn] = [undefined, column + count];
    if (!row) return;
    const cell = cellOf(open, column, this.#styles.isGeneral(style));
    if (cell) row.cells.push({ item: cell, count });
    const [down, across] = [countOf(attributes, 'rows-spanned'), countOf(attributes, 'columns-spanned')];
    if (down === 1 && across === 1) return;
    this.#table?.merges.push({
      line: row.line,
      column,
      lastLine: row.line + down - 1,
      lastColumn: column + across - 1,
    });
  }
}

class OdsStyles {
  readonly #styles = new Map<string, Style>();
  readonly #inherited = new Map<string, Style>();
  /** The number styles that show a number as it is. */
  readonly #general = new Set<string>();
  #style: Style = { font: {} };
  #numberStyle = '';

  open(name: string, attributes: Attributes, path: readonly string[]): void {
    const [parent, own] = [path.at(-1), attributes['style:name'] ?? ''];
    if (name === 'style') {
      const { 'style:parent-style-name': parentStyle, 'style:data-style-name': numberStyle } = attributes;
      this.#style = { font: {}, parent: parentStyle, numberStyle };
      this.#styles.set(`${attributes['style:family']} ${own}`, this.#style);
    } else if (parent === 'style' && name === 'text-properties') this.#style.font = fontOf(attributes);
    else if (parent === 'style' && name === 'table-properties') {
      this.#style.isHidden = attributes['table:display'] === 'false';
    } else if (name === 'number-style' || name === 'text-style') {
      this.#numberStyle = own;
      this.#general.add(own);
    } else if (parent === 'number-style') {
      const isAsItIs = name === 'number' && attributes['number:decimal-places'] === undefined;
      if (!isAsItIs && name !== 'text-properties') this.#general.delete(this.#numberStyle);
    }
  }

  /** With what it inherits. */
  named(family: string, name: string | undefined, depth = 0): Style {
    const key = `${family} ${name}`;
    const known = this.#inherited.get(key);
    if (known) return known;
    const own = this.#styles.get(key) ?? { font: {} };
    const parent = own.parent && depth < MOST_STYLE_PARENTS ? this.named(family, own.parent, depth + 1) : own;
    const style = { ...own, font: { ...parent.font, ...own.font }, numberStyle: own.numberStyle ?? parent.numberStyle };
    this.#inherited.set(key, style);
    return style;
  }

  isGeneral({ numberStyle }: Style): boolean {
    return numberStyle === undefined || this.#general.has(numberStyle);
  }
}

function fontOf(attributes: Attributes): Partial<Font> {
  const { 'fo:font-weight': weight, 'fo:font-style': slant } = attributes;
  const lines = ['style', 'type'].flatMap((part) => attributes[`style:text-line-through-${part}`] ?? []);
  return {
    ...(weight && { isBold: weight === 'bold' || Number(weight) >= 600 }),
    ...(slant && { isItalic: slant !== 'normal' }),
    ...(lines.length > 0 && { isStruck: !lines.includes('none') }),
  };
}

function countOf(attributes: Attributes, what: `${'rows' | 'columns'}-${'repeated' | 'spanned'}`): number {
  const count = attributes[`table:number-${what}`];
  return count !== undefined && /^[1-9]\d{0,9}$/.test(count) ? Number(count) : 1;
}

function cellOf(
  { attributes, style, runs, hasParagraph }: OpenCell,
  column: number,
  isGeneral: boolean,
): StoredCell | undefined {
  const font = { ...PLAIN_FONT, ...style.font };
  const shown = hasParagraph ? runs.map(({ text }) => text).join('') : undefined;
  const type = attributes['office:value-type'];
  const saved =
    attributes[['date', 'time', 'boolean', 'string'].includes(type ?? '') ? `office:${type}-value` : 'office:value'];
  if (attributes['calcext:value-type'] === 'error' && shown) {
    return struckIf(font, { column, text: shown, value: shown, fault: 'error' });
  }
  if (attributes['table:formula'] !== undefined && shown === undefined && saved === undefined) {
    return struckIf(font, uncalculatedCell(column));
  }
  if (saved !== undefined && type !== 'string') {
    if (type === 'boolean') return struckIf(font, booleanCell(saved === 'true' || saved === '1', column));
    if (type === 'date') return struckIf(font, dateCell(saved.slice(0, 10), shown, column));
    if (type === 'time') return struckIf(font, dateCell(saved.replace(/^PT(\d+)H(\d+)M.*/, '$1:$2'), shown, column));
    if (saved !== '' && Number.isFinite(Number(saved))) {
      const isPlain = isGeneral && type === 'float';
      return struckIf(font, numberCell(keptDigits(Number(saved)), isPlain ? undefined : shown, column));
    }
  }
  const stored: readonly StoredRun[] = shown === undefined ? [{ text: saved ?? '', font }] : runs;
  return textCell(stored, column);
}
