import { type CsvField, csvRecords, SEPARATOR_LINE } from './csv-records.ts';
import { isHeaderWord } from './header-row.ts';

/** Commas are common inside cells, so they come last and lose a tie. */
const DELIMITERS = ['\t', ';', ','];
const SAMPLE = { records: 50, fields: 1_000, characters: 100_000 };

/** What a `sep=` line says, else the delimiter that makes the best table of the first records. */
export function delimiterOf(text: string, name: string): string {
  const declared = SEPARATOR_LINE.exec(text)?.[1];
  if (declared !== undefined) return declared;
  let [best, bestScore] = [name.toLowerCase().endsWith('.tsv') ? '\t' : ',', 0];
  for (const delimiter of DELIMITERS) {
    const score = scoreOf(sampleOf(text, delimiter));
    if (score > bestScore) [best, bestScore] = [delimiter, score];
  }
  return best;
}

function sampleOf(text: string, delimiter: string): (readonly CsvField[])[] {
  const records: (readonly CsvField[])[] = [];
  for (const { fields } of csvRecords(text.slice(0, SAMPLE.characters), delimiter, SAMPLE.fields)) {
    if (fields.some((field) => field.text.trim() !== '') && records.push(fields) === SAMPLE.records) break;
  }
  return records;
}

/** The share of records that fit under the likely header, and as much again if that holds a word such as `name`. */
function scoreOf(records: readonly (readonly CsvField[])[]): number {
  const isHeader = (fields: readonly CsvField[]): boolean => fields.some(({ text }) => isHeaderWord(text.trim()));
  const split = records.filter((fields) => fields.length > 1);
  const header = split.find(isHeader) ?? split[0];
  const isOneColumn = records[0]?.length === 1 && isHeader(records[0]);
  if (!header || (isOneColumn && !isHeader(header))) return 0;
  const fit = (fields: readonly CsvField[]): number => {
    // The wrong delimiter cuts quoted cells open.
    if (fields.some(({ quoting, text }) => quoting !== 'closed' && /^"|"$/.test(text))) return 0.1;
    return fields.length === header.length ? 1 : fields.length < header.length ? 0.9 : 0.3;
  };
  const share = split.reduce((sum, fields) => sum + fit(fields), 0) / records.length;
  return share + Number(isHeader(header)) + Math.min(header.length, 20) / 1_000;
}
