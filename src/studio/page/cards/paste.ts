// A block of cells from a spreadsheet, as edits to rows.
import { useEffect } from 'preact/hooks';
import { counted, joined } from '../../../diagnostics/wording.ts';
import { fieldName } from '../../../source/field-name.ts';
import { isCopiesHeader, nameRank } from '../../../source/header-words.ts';
import { csvRecords } from '../../../source/sheet/csv-records.ts';
import { booleanOf } from '../../../source/sheet/spellings.ts';
import type { CollectionInfo, FieldInfo } from '../../api.ts';
import type { LoggedEdit } from '../../log/log.ts';
import { isSameValue, type Value } from '../../values.ts';
import { editOf, type ViewRow } from '../state/edits.ts';
import { useSession } from '../state/session.ts';
import { columnsOf } from './rows.ts';

const MOST_ROWS = 2_000;
const MOST_COLUMNS = 200;

export interface Pasted {
  readonly edits: readonly LoggedEdit[];
  /** What was done, and what was left out. */
  readonly words: string;
}

interface Target {
  readonly collection: CollectionInfo;
  /** All its rows, and those listed, in their order on screen. */
  readonly all: readonly ViewRow[];
  readonly listed: readonly ViewRow[];
  readonly cell?: { readonly row: string; readonly column: string };
}

/** A header such as `Title` or `Qty` goes to the field that it means, unless another column has that. */
function fieldsHeaded(headers: readonly string[], { fields, namedBy }: CollectionInfo): (FieldInfo | undefined)[] {
  const found = headers.map((header) => fields.find(({ key }) => fieldName(key) === fieldName(header)));
  for (const [at, header] of headers.entries()) {
    const isName = ['name', 'title'].includes(fieldName(header)) || nameRank(header) >= 0;
    const meant = fields.find(({ key }) => key === (isCopiesHeader(header) ? 'copies' : isName ? namedBy : undefined));
    if (!found.includes(meant)) found[at] ??= meant;
  }
  return found;
}

/** As the form would hold it. What fits no better stays as typed, for the check to point at. */
function valueFor(text: string, { type, choices, of }: FieldInfo): Value {
  if (type === 'list' && of)
    return text
      .split(text.includes(';') ? ';' : ',')
      .flatMap((item) => (item.trim() ? [valueFor(item.trim(), of)] : []));
  if (type === 'boolean') return String(booleanOf(text) ?? text);
  return choices?.find((choice) => choice.toLowerCase() === text.toLowerCase()) ?? text;
}

/**
 * A block whose first line names fields goes by those, and by its rows' names where it has them. Any other lies over
 * the table from the chosen cell, or with none chosen is added below. Lines past the last row become new rows.
 */
export function pasted(text: string, { collection, all, listed, cell }: Target): Pasted {
  const lines = [...csvRecords(text, '\t', MOST_COLUMNS)].map(({ fields }) =>
    fields.map((field) => field.text.replace(/\r\n?/g, '\n').trim()),
  );
  if (lines.length > MOST_ROWS) return { edits: [], words: `Paste at most ${counted(MOST_ROWS, 'row')} at a time.` };
  const [first = []] = lines;
  const headed = fieldsHeaded(first, collection);
  const hasHeaders = lines.length > 1 && 2 * headed.filter(Boolean).length > first.filter(Boolean).length;
  const columns = columnsOf(collection);
  const start = Math.max(
    0,
    columns.findIndex(({ key }) => key === cell?.column),
  );
  const isNested = (field?: FieldInfo): boolean => field?.type === 'record' || field?.of?.type === 'record';
  const fields = (hasHeaders ? headed : columns.slice(start)).map((field) => (isNested(field) ? undefined : field));
  const body = hasHeaders ? lines.slice(1) : lines;
  const naming = hasHeaders ? fields.findIndex((field) => field?.key === collection.namedBy) : -1;
  const top = cell ? listed.findIndex(({ key }) => key === cell.row) : -1;
  const unclaimed = [...all];

  const edits: LoggedEdit[] = [];
  let [added, locked] = [0, 0];
  for (const [index, cells] of body.entries()) {
    const given = Object.fromEntries(
      cells.flatMap((typed, at) => (fields[at] ? [[fields[at].key, valueFor(typed, fields[at])]] : [])),
    );
    const named =
      naming < 0 ? -1 : unclaimed.findIndex(({ name }) => name.toLowerCase() === cells[naming]?.toLowerCase());
    const row =
      naming >= 0 ? (named < 0 ? undefined : unclaimed.splice(named, 1)[0]) : top < 0 ? undefined : listed[top + index];
    if (row ? row.saved?.readOnly : !collection.canAdd) locked++;
    else if (row && !isSameValue(row.values, { ...row.values, ...given }))
      edits.push(editOf(row, { ...row.values, ...given }));
    else if (!row && !isSameValue(given, '')) {
      edits.push({ kind: 'row', key: `+${crypto.randomUUID()}`, home: collection.key, from: null, to: given });
      added++;
    }
  }
  const width = body.reduce((most, cells) => Math.max(most, cells.findLastIndex(Boolean) + 1), 0);
  const unplaced = Array.from({ length: width }, (_, at) => at).filter((at) => !fields[at]);
  const done = [
    edits.length > added && `changed ${counted(edits.length - added, 'row')}`,
    added > 0 && `added ${counted(added, 'row')}`,
  ];
  const leftOut = [
    locked > 0 && counted(locked, 'read-only row'),
    unplaced.length > 0 &&
      (hasHeaders
        ? `${joined(unplaced.map((at) => `“${first[at] ?? ''}”`))}, with no field to go to`
        : `${counted(unplaced.length, 'column')} with no field to go to`),
  ].filter((part) => part !== false);
  const words = `The paste ${joined(done.filter((part) => part !== false)) || 'changed nothing'}.`;
  return { edits, words: leftOut.length > 0 ? `${words} It left out ${leftOut.join(', and ')}.` : words };
}

/** Takes what is pasted anywhere but into a box. `column` is the chosen one, where the table shows. */
export function usePasting(collection: CollectionInfo, listed: readonly ViewRow[], column: string | undefined): void {
  const { row, rowsOf, edit, notify } = useSession();
  useEffect(() => {
    function onPaste(event: ClipboardEvent): void {
      const text = event.clipboardData?.getData('text/plain') ?? '';
      if ((event.target as Element).closest?.('input, textarea, dialog, .code-pane') || text.trim() === '') return;
      const cell = row && column !== undefined ? { row: row.key, column } : undefined;
      // A stray word on the clipboard should not become a card.
      if (!cell && !/\t|\n./.test(text)) return;
      event.preventDefault();
      const { edits, words } = pasted(text, { collection, all: rowsOf(collection), listed, cell });
      if (edits.length > 0) edit(edits);
      notify({ text: words });
    }
    document.addEventListener('paste', onPaste);
    return () => document.removeEventListener('paste', onPaste);
  });
}
