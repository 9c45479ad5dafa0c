import { strToU8, zipSync } from 'fflate';
import { Problems } from '../../src/diagnostics/problems.ts';
import { readData } from '../../src/source/data.ts';
import { openFiles } from '../../src/source/open-files.ts';
import { plainOf } from '../../src/source/plain.ts';
import { parseYaml } from '../../src/source/yaml.ts';
import { folderWith } from '../support/folder.ts';

const folder = folderWith();

export function yamlOf(text: string, file = 'cards.yaml') {
  const problems = new Problems();
  const node = parseYaml(text, { file, line: 1, column: 1 }, problems);
  return { node, value: node && plainOf(node), diagnostics: problems.list };
}

/** Reads these contents as a data file of that name. */
export async function dataOf(name: string, content: string | Uint8Array, sheet?: string) {
  const files = openFiles(folder, { overlay: new Map([[name, Buffer.from(content)]]) });
  const problems = new Problems();
  const data = await readData(files, name, { sheet }, problems);
  return { files, data, rows: data?.rows.map(plainOf), diagnostics: problems.list };
}

/** A workbook from each sheet's `<row>` elements. The cell styles after the first have these number formats. */
export function workbookOf(sheets: Record<string, string>, { strings = '', formats = [] as (string | number)[] } = {}) {
  const names = Object.keys(sheets);
  const codes = formats.map((code, index) =>
    typeof code === 'string' ? `<numFmt numFmtId="${164 + index}" formatCode="${code}"/>` : '',
  );
  const styles = formats.map((code, index) => `<xf numFmtId="${typeof code === 'string' ? 164 + index : code}"/>`);
  const parts = {
    'xl/workbook.xml': `<workbook><sheets>${names.map((name, index) => `<sheet name="${name}" r:id="r${index}"${name.startsWith('hidden') ? ' state="hidden"' : ''}/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, index) => `<Relationship Id="r${index}" Type="x/worksheet" Target="worksheets/${index}.xml"/>`).join('')}</Relationships>`,
    'xl/sharedStrings.xml': `<sst>${strings}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts>${codes.join('')}</numFmts><cellXfs><xf numFmtId="0"/>${styles.join('')}</cellXfs></styleSheet>`,
    ...Object.fromEntries(
      names.map((name, index) => [
        `xl/worksheets/${index}.xml`,
        `<worksheet><sheetData>${sheets[name]}</sheetData></worksheet>`,
      ]),
    ),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])), { level: 1 });
}

/** A `<row>`. Text becomes a string cell, unless it is a `<c>` element already. */
export function rowOf(...cells: (string | number)[]) {
  const cellOf = (cell) => {
    if (typeof cell === 'number') return `<c><v>${cell}</v></c>`;
    return cell.startsWith('<c') ? cell : `<c t="inlineStr"><is><t>${cell}</t></is></c>`;
  };
  return `<row>${cells.map(cellOf).join('')}</row>`;
}
