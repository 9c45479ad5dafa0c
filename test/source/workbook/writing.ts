// Writes one description of a sheet as XLSX and as ODS, so that each test holds for both.
import { strToU8, zipSync } from 'fflate';
import { columnLetters } from '../../../src/source/sheet/grid.ts';

/** Any of `b`, `i` and `s`, for bold, italic and struck. */
type Font = string;
export type Run = string | [text: string, font: Font];
export type TestCell =
  | null
  | string
  | number
  | {
      value?: string | number;
      runs?: Run[];
      font?: Font;
      /** XLSX holds the code, and ODS what it shows. */
      format?: [code: string, shown: string];
      date?: string;
      down?: number;
      across?: number;
    };
export interface TestSheet {
  rows: TestCell[][];
  hiddenRows?: number[];
  hiddenColumns?: number[];
}

const FONTS = ['', 'b', 'i', 'bi', 's', 'bs', 'is', 'bis'];
const escaped = (text) => String(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
const described = (cell: TestCell) => (cell !== null && typeof cell === 'object' ? cell : { value: cell ?? undefined });

export function packed(parts: Record<string, string>) {
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])), { level: 1 });
}

export function xlsxOf({ rows, hiddenRows = [], hiddenColumns = [] }: TestSheet, settings = '') {
  const flags = (font) => [...font].map((letter) => (letter === 's' ? '<strike/>' : `<${letter}/>`)).join('');
  const [codes, styles, merges] = [[], ['<xf/>'], []];
  function cellXml(cell: TestCell, line: number, column: number) {
    const { value, runs, font = '', format, date, down = 1, across = 1 } = described(cell);
    const place = columnLetters(column) + line;
    if (down * across > 1)
      merges.push(`<mergeCell ref="${place}:${columnLetters(column + across - 1)}${line + down - 1}"/>`);
    if (format) codes.push(`<numFmt numFmtId="${164 + styles.length}" formatCode="${escaped(format[0])}"/>`);
    styles.push(`<xf fontId="${FONTS.indexOf(font)}" numFmtId="${format ? 164 + styles.length : 0}"/>`);
    const start = `<c r="${place}" s="${styles.length - 1}"`;
    if (date) return `${start}><v>${(Date.parse(date) - Date.UTC(1899, 11, 30)) / 86_400_000}</v></c>`;
    if (typeof value === 'number') return `${start}><v>${value}</v></c>`;
    const runXml = (run: Run) =>
      typeof run === 'string'
        ? `<r><t>${escaped(run)}</t></r>`
        : `<r><rPr><sz val="9"/>${flags(run[1])}</rPr><t>${escaped(run[0])}</t></r>`;
    return `${start} t="inlineStr"><is>${runs ? runs.map(runXml).join('') : `<t>${escaped(value ?? '')}</t>`}</is></c>`;
  }
  const data = rows.map(
    (cells, index) =>
      `<row hidden="${hiddenRows.includes(index + 1)}">${cells.map((cell, at) => cellXml(cell, index + 1, at + 1)).join('')}</row>`,
  );
  const columns = hiddenColumns.map((column) => `<col min="${column}" max="${column}" hidden="1"/>`);
  return packed({
    'xl/workbook.xml': `<workbook>${settings}<sheets><sheet name="cards" r:id="r"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels':
      '<Relationships><Relationship Id="r" Type="x/worksheet" Target="s.xml"/></Relationships>',
    'xl/styles.xml': `<styleSheet><numFmts>${codes.join('')}</numFmts><fonts>${FONTS.map((font) => `<font>${flags(font)}</font>`).join('')}</fonts><cellXfs>${styles.join('')}</cellXfs></styleSheet>`,
    'xl/s.xml': `<worksheet><cols>${columns.join('')}</cols><sheetData>${data.join('')}</sheetData><mergeCells>${merges.join('')}</mergeCells></worksheet>`,
  });
}

export function odsContent(tables: string, styles = '') {
  return `<office:document-content><office:automatic-styles>${styles}</office:automatic-styles><office:body><office:spreadsheet>${tables}</office:spreadsheet></office:body></office:document-content>`;
}

export function odsOf({ rows, hiddenRows = [], hiddenColumns = [] }: TestSheet) {
  const properties = (font) =>
    `<style:text-properties fo:font-weight="${font.includes('b') ? 'bold' : 'normal'}" fo:font-style="${font.includes('i') ? 'italic' : 'normal'}" style:text-line-through-type="${font.includes('s') ? 'single' : 'none'}"/>`;
  const styles = FONTS.flatMap((font) => [
    `<style:style style:name="T${font}" style:family="text">${properties(font)}</style:style>`,
    `<style:style style:name="C${font}" style:family="table-cell">${properties(font)}</style:style>`,
    `<style:style style:name="N${font}" style:family="table-cell" style:parent-style-name="C${font}" style:data-style-name="some"/>`,
  ]);
  const textXml = (text) => escaped(text).replaceAll('\n', '<text:line-break/>');
  function cellXml(cell: TestCell) {
    const { value, runs, font = '', format, date, down = 1, across = 1 } = described(cell);
    const runXml = (run: Run) =>
      typeof run === 'string' ? textXml(run) : `<text:span text:style-name="T${run[1]}">${textXml(run[0])}</text:span>`;
    const number = typeof value === 'number' ? `office:value-type="float" office:value="${value}"` : '';
    const stored = date ? `office:value-type="date" office:date-value="${date}"` : number;
    return `<table:table-cell table:style-name="${format ? 'N' : 'C'}${font}" ${stored} table:number-rows-spanned="${down}" table:number-columns-spanned="${across}"><text:p>${runs ? runs.map(runXml).join('') : textXml(format?.[1] ?? value ?? '')}</text:p></table:table-cell>`;
  }
  const visibility = (isHidden) => `table:visibility="${isHidden ? 'collapse' : 'visible'}"`;
  const columns = rows[0].map((_, index) => `<table:table-column ${visibility(hiddenColumns.includes(index + 1))}/>`);
  const data = rows.map(
    (cells, index) =>
      `<table:table-row ${visibility(hiddenRows.includes(index + 1))}>${cells.map(cellXml).join('')}</table:table-row>`,
  );
  const table = `<table:table table:name="cards">${columns.join('')}${data.join('')}</table:table>`;
  return packed({ 'content.xml': odsContent(table, styles.join('')) });
}
