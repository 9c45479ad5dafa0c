import { posix } from 'node:path';
import { bareFormat, builtInFormat } from './number-format.ts';
import { isStringText, unescaped, visitXml } from './xml.ts';
import { WorkbookFault, type Zip } from './zip.ts';

export interface SheetEntry {
  readonly name: string;
  readonly part: string;
  readonly isHidden: boolean;
}

/** What a workbook's sheets share. */
export interface Workbook {
  readonly sheets: readonly SheetEntry[];
  readonly strings: readonly string[];
  /** The bare number format of each cell style. */
  readonly formats: readonly string[];
  readonly isFrom1904: boolean;
}

interface Relation {
  readonly type: string;
  readonly part: string;
}

const MOST_SHEETS = 1_000;
const MOST_RELATIONS = 20_000;

export function readWorkbook(zip: Zip): Workbook {
  const main = partOfType(relationsOf(zip, ''), 'officeDocument') ?? 'xl/workbook.xml';
  const relations = relationsOf(zip, main);
  const sheets: SheetEntry[] = [];
  let isFrom1904 = false;
  visitXml(zip.read(main), {
    open(name, attributes): void {
      if (name === 'workbookPr') isFrom1904 ||= ['1', 'true'].includes(attributes.date1904 ?? '');
      if (name !== 'sheet' || sheets.length >= MOST_SHEETS) return;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
      const relation = relations.get(id ?? '');
      const isHidden = (attributes.state ?? 'visible') !== 'visible';
      if (relation?.type === 'worksheet') sheets.push({ name: attributes.name ?? '', part: relation.part, isHidden });
    },
  });
  if (sheets.length === 0) throw new WorkbookFault('damaged');
  const strings = sharedStrings(zip.read(partOfType(relations, 'sharedStrings') ?? 'xl/sharedStrings.xml'));
  const formats = cellFormats(zip.read(partOfType(relations, 'styles') ?? 'xl/styles.xml'));
  return { sheets, strings, formats, isFrom1904 };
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

function sharedStrings(part: Uint8Array | undefined): string[] {
  const strings: string[] = [];
  let pieces: string[] = [];
  visitXml(part, {
    text(text, path): void {
      if (isStringText(path)) pieces.push(text);
    },
    close(name): void {
      if (name !== 'si') return;
      strings.push(unescaped(pieces.join('')));
      pieces = [];
    },
  });
  return strings;
}

function cellFormats(part: Uint8Array | undefined): string[] {
  const codes = new Map<string, string>();
  const formats: string[] = [];
  visitXml(part, {
    open(name, { numFmtId = '0', formatCode = '' }, path): void {
      if (name === 'numFmt' && path.at(-1) === 'numFmts') codes.set(numFmtId, bareFormat(formatCode));
      if (name === 'xf' && path.at(-1) === 'cellXfs')
        formats.push(codes.get(numFmtId) ?? builtInFormat(Number(numFmtId)));
    },
  });
  return formats;
}
