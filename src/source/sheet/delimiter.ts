import { isHeaderWord, isListHeader } from '../header-words.ts';
import type { Reading } from '../reading.ts';
import { type CsvField, csvRecords, SEPARATOR_LINE } from './csv-records.ts';

/** Commas are common inside cells, so they come last and lose a tie. */
const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLE = { records: 50, fields: 1_000, characters: 100_000 };

type Sample = readonly (readonly CsvField[])[];

/** What a `sep=` line says, else the delimiter that makes the best table of the first records. */
export function delimiterOf(text: string, name: string, reading: Reading = {}): string {
  return delimitersOf(text, name, reading)[0] ?? ',';
}

/** The likeliest delimiter, then any other that makes just as good a table. */
export function delimitersOf(text: string, name: string, { header }: Reading): string[] {
  const declared = SEPARATOR_LINE.exec(text)?.[1];
  if (declared !== undefined) return [declared];
  const samples = new Map(DELIMITERS.map((delimiter) => [delimiter, sampleOf(text, delimiter, header)]));
  const scores = [...samples].map(([delimiter, sample]) => ({ delimiter, score: scoreOf(sample, delimiter) }));
  const best = Math.max(...scores.map(({ score }) => score));
  const widthOf = (delimiter: string): number => samples.get(delimiter)?.at(-1)?.length ?? 0;
  const fitting = scores.filter(({ score }) => score === best).map(({ delimiter }) => delimiter);
  if (best > 0) return fitting.includes('\t') ? ['\t'] : fitting.sort((a, b) => widthOf(b) - widthOf(a));
  // One column. Where its lines are sentences, the delimiter is one that leaves them whole.
  const usual = name.toLowerCase().endsWith('.tsv') ? '\t' : ',';
  if (!isProse(samples.get(usual) ?? [])) return [usual];
  return [[';', '\t', '|'].find((delimiter) => !text.includes(delimiter)) ?? usual];
}

function sampleOf(text: string, delimiter: string, header: Reading['header']): Sample {
  const records: (readonly CsvField[])[] = [];
  for (const { line, fields } of csvRecords(text.slice(0, SAMPLE.characters), delimiter, SAMPLE.fields)) {
    if (typeof header === 'number' && line < header) continue;
    if (fields.some((field) => field.text.trim() !== '') && records.push(fields) === SAMPLE.records) break;
  }
  return records;
}

/** Whether the delimiter occurs, and only as punctuation does: before a space and a word. */
function isProse(records: Sample): boolean {
  const later = records.flatMap((fields) => fields.slice(1));
  return later.length > 0 && later.every(({ text, quoting }) => quoting === 'none' && /^ +(?![\d.,\s]*$)/.test(text));
}

/** The share of records that fit under the likely header, and 1 more for each word such as `name` in that. */
function scoreOf(records: Sample, delimiter: string): number {
  const split = records.filter((fields) => fields.length > 1);
  const header = split.find((fields) => wordsIn(fields) > 0) ?? split[0];
  if (!header || isOneColumn(records, header, delimiter)) return 0;
  const fit = (fields: readonly CsvField[]): number => {
    // The wrong delimiter cuts quoted cells open.
    if (fields.some(({ quoting, text }) => quoting !== 'closed' && /^"|"$/.test(text))) return 0.1;
    return fields.length === header.length ? 1 : fields.length < header.length ? 0.9 : 0.3;
  };
  return split.reduce((sum, fields) => sum + fit(fields), 0) / records.length + wordsIn(header);
}

function wordsIn(fields: readonly CsvField[]): number {
  return fields.filter(({ text }) => isHeaderWord(text.trim())).length;
}

/** Whether the records are a list, some of whose entries happen to hold the delimiter. */
function isOneColumn(records: Sample, header: readonly CsvField[], delimiter: string): boolean {
  const [first = []] = records;
  const fromHeader = records.slice(records.indexOf(header));
  const split = records.filter((fields) => fields.length > 1);
  const isEven = fromHeader.length > 1 && fromHeader.every(({ length }) => length === header.length);
  const words = wordsIn(header);
  if (header === split[0] && words > (header === first ? 0 : 1)) return false;
  if (isProse(split)) return !(isEven && (header === first || words > 0));
  if (first.length === 1 && isListHeader(first[0]?.text ?? ''))
    return words < 2 && !(isEven && (words > 0 || split.flat().some(({ text }) => /^\d+$/.test(text))));
  if (words > 0 || isEven || records.length === 1) return false;
  return delimiter === '|' || split.length * 2 <= fromHeader.length;
}
