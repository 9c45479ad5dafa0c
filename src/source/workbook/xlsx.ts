/** The parts of an XLSX workbook that its sheets share. */
import { posix } from 'node:path';
import { getFormatFromId, isDateFormat, isValidFormat } from 'numfmt';
import { type Font, PLAIN_FONT } from './cells.ts';
import type { SheetEntry, Workbook } from './stored.ts';
import { type CellStyle, isOn, type RichString, RichStringReader, readXlsxSheet, withFlag } from './xlsx-sheet.ts';
import { visitXml } from './xml.ts';
import { WorkbookFault, type Zip } from './zip.ts';

interface Relation {
  readonly type: string;
  readonly part: string;
}

const MOST_SHEETS = 1_000;
const MOST_RELATIONS = 20_000;
const LONGEST_FORMAT = 255;
/** These follow the computer that opens the file. The one order that nobody misreads stands in. */
const LOCAL_DATES = new Map([
  ['m/d/yyyy', 'yyyy-mm-dd'],
  ['m/d/yyyy h:mm', 'yyyy-mm-dd h:mm'],
]);

export function readXlsx(zip: Zip): Workbook {
  const main = partOfType(relationsOf(zip, ''), 'officeDocument') ?? 'xl/workbook.xml';
  const relations = relationsOf(zip, main);
  const listed: { name: string; part: string; isHidden: boolean }[] = [];
  let [isFrom1904, asksForCalculation] = [false, false];
  visitXml(zip.read(main), {
    open(name, attributes): void {
      if (name === 'workbookPr') isFrom1904 ||= isOn(attributes.date1904);
      if (name === 'calcPr') asksForCalculation = isOn(attributes.fullCalcOnLoad);
      if (name !== 'sheet' || listed.length >= MOST_SHEETS) return;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
      const relation = relations.get(id ?? '');
      const isHidden = (attributes.state ?? 'visible') !== 'visible';
      if (relation?.type === 'worksheet') listed.push({ name: attributes.name ?? '', part: relation.part, isHidden });
    },
  });
  if (listed.length === 0) throw new WorkbookFault('damaged');
  const strings = sharedStrings(zip.read(partOfType(relations, 'sharedStrings') ?? 'xl/sharedStrings.xml'));
  const styles = cellStyles(zip.read(partOfType(relations, 'styles') ?? 'xl/styles.xml'));
  const shared = { strings, styles, isFrom1904, asksForCalculation };
  const sheets = listed.map(
    ({ name, part, isHidden }): SheetEntry => ({
      name,
      isHidden,
      read: () => readXlsxSheet(zip.read(part), shared),
      mayHoldValues: () => mayHoldValues(zip, part),
    }),
  );
  return { sheets };
}

function mayHoldValues(zip: Zip, part: string): boolean {
  try {
    return /<(?:\w+:)?(?:v|is)>/.test(new TextDecoder().decode(zip.read(part)));
  } catch {
    return true;
  }
}

function relationsOf(zip: Zip, part: string): Map<string, Relation> {
  const { dir, base } = posix.parse(part);
  const relations = new Map<string, Relation>();
  visitXml(zip.read(posix.join(dir, '_rels', `${base}.rels`)), {
    open(name, { Id, Type = '', Target = '' }): void {
      if (name !== 'Relationship' || Id === undefined || relations.size > MOST_RELATIONS) return;
      relations.set(Id, { type: posix.basename(Type), part: posix.resolve('/', dir, Target).slice(1) });
    },
  });
  return relations;
}

function partOfType(relations: ReadonlyMap<string, Relation>, wanted: string): string | undefined {
  return [...relations.values()].find(({ type }) => type === wanted)?.part;
}

function sharedStrings(part: Uint8Array | undefined): RichString[] {
  const strings: RichString[] = [];
  const reader = new RichStringReader();
  visitXml(part, {
    open: (name, attributes, path) => reader.open(name, attributes, path),
    text: (text, path) => reader.text(text, path),
    close(name): void {
      if (name === 'si') strings.push(reader.take());
    },
  });
  return strings;
}

function cellStyles(part: Uint8Array | undefined): CellStyle[] {
  const codes = new Map<string, string>();
  const fonts: Font[] = [];
  const styles: CellStyle[] = [];
  const formats = new Map<string, CellStyle['format']>();
  visitXml(part, {
    open(name, attributes, path): void {
      const { numFmtId = '0', formatCode = '', fontId = '0' } = attributes;
      const parent = path.at(-1);
      if (name === 'numFmt' && parent === 'numFmts') codes.set(numFmtId, formatCode);
      else if (name === 'font' && path.includes('fonts')) fonts.push(PLAIN_FONT);
      else if (parent === 'font' && path.includes('fonts')) {
        fonts.push(withFlag(fonts.pop() ?? PLAIN_FONT, name, attributes));
      } else if (name === 'xf' && parent === 'cellXfs') {
        if (!formats.has(numFmtId)) formats.set(numFmtId, formatOf(codes.get(numFmtId) ?? builtInCode(numFmtId)));
        styles.push({ format: formats.get(numFmtId), font: fonts[Number(fontId)] ?? PLAIN_FONT });
      }
    },
  });
  return styles;
}

function builtInCode(id: string): string {
  const code = getFormatFromId(Number(id)) ?? '';
  return LOCAL_DATES.get(code) ?? code;
}

/** `undefined` for one that shows a value as it is, or that no spreadsheet could show. */
function formatOf(code: string): CellStyle['format'] {
  if (code.length > LONGEST_FORMAT || /^(?:\[\$-[^\]]*\])?(?:general|@|)$/i.test(code) || !isValidFormat(code))
    return undefined;
  const isDate = isDateFormat(code);
  // The country beside a currency, as in `[$€-407]`, does not change the decimal sign.
  return { code: isDate ? code : code.replace(/(\[\$[^\]-]*)-[^\]]*/g, '$1'), isDate };
}
