// Which column gives rows their names, where none is called `name`.
import type { Problems } from '../../diagnostics/problems.ts';
import { fieldName } from '../../source/field-name.ts';
import { isKindHeader, isRemarksHeader, nameRank } from '../../source/header-words.ts';
import type { Column, DataSource } from '../../source/node.ts';
import { toRename } from '../../source/reading.ts';
import { SPECIAL_FIELDS } from '../fields/special.ts';
import type { Field } from '../game.ts';
import { quoted } from '../nodes.ts';
import { type RowBatch, spellingOf, valuesUnder } from './items.ts';
import { fieldFor } from './keys.ts';

type Fields = ReadonlyMap<string, Field>;

const LONGEST_NAME = 48;
const PROSE = /^(?:text|card_text|rules|rules_text|description|effect|ability|flavou?r|flavou?r_text)$/;

/** Remembered, since an edit asks again for every row. */
const chosen = new WeakMap<RowBatch, string | undefined>();

/** The field that names a batch's rows: `name`, `title`, a word for those, or else the first text that tells them apart. */
export function namingField(batch: RowBatch, fields: Fields, passOver?: string): string | undefined {
  if (!chosen.has(batch)) {
    const column = namingColumn(batch, fields, passOver);
    chosen.set(batch, column && fieldFor(column.key, fields));
  }
  return chosen.get(batch);
}

function namingColumn(batch: RowBatch, fields: Fields, passOver?: string): Column | undefined {
  const typeOf = ({ key }: Column): string => fields.get(fieldFor(key, fields) ?? '')?.type ?? 'none';
  const isTitle = (column: Column): boolean =>
    column.key === 'title' && !['list', 'record', 'none'].includes(typeOf(column));
  const titled = batch.columns.find(({ key }) => key === 'name') ?? batch.columns.find(isTitle);
  if (titled) return titled;
  const texts = textColumns(batch, fields).filter(({ key }) => key !== passOver);
  const filled = texts.filter((column) => valuesUnder(column, batch).length > 0);
  const rankOf = (column: Column): number => nameRank(spellingOf(column));
  const [headed] = filled.filter((column) => rankOf(column) >= 0).sort((a, b) => rankOf(a) - rankOf(b));
  if (headed) return headed;
  const shown = filled.filter((column) => !column.isHidden && !isRemarksHeader(spellingOf(column)));
  const [first = texts[0]] = shown;
  if (!first || !repeats(first, batch)) return first;
  return shown.find((column) => couldName(column, batch)) ?? first;
}

function textColumns({ columns }: RowBatch, fields: Fields): Column[] {
  return columns.filter(
    ({ key }) => !SPECIAL_FIELDS.has(key) && fields.get(fieldFor(key, fields) ?? '')?.type === 'text',
  );
}

function textsUnder(column: Column, batch: RowBatch): string[] {
  return valuesUnder(column, batch).map((node) => (node.kind === 'scalar' ? node.text : ''));
}

/** As a column of types does. A name that is typed twice among many does not count. */
function repeats(column: Column, batch: RowBatch): boolean {
  const texts = textsUnder(column, batch);
  const different = new Set(texts).size;
  return isKindHeader(spellingOf(column)) ? different < texts.length : different * 2 <= texts.length;
}

function couldName(column: Column, batch: RowBatch): boolean {
  const texts = textsUnder(column, batch);
  const isShort = texts.every((text) => text.length <= LONGEST_NAME && /\p{L}{2}|[^\0-\u2bff]/u.test(text));
  return !PROSE.test(column.key) && isShort && new Set(texts).size === batch.rows.length;
}

/** Says which column names a file's rows, where its header does not and another could have. */
export function noteNaming(
  batch: RowBatch,
  field: string | undefined,
  fields: Fields,
  source: DataSource,
  problems: Problems,
): void {
  if (field === undefined || ['name', 'title'].includes(fieldName(field))) return;
  const texts = textColumns(batch, fields);
  const column = texts.find(({ key }) => key === fieldName(field));
  if (!column || nameRank(spellingOf(column)) >= 0) return;
  const rival = texts.find((other) => other !== column && couldName(other, batch));
  const isOdd = isKindHeader(spellingOf(column)) ? rival : column !== texts[0];
  if (!isOdd) return;
  problems.note(
    'name-unsure',
    column.span,
    `no column is called \`name\`, so ${quoted(spellingOf(column))} names the rows`,
    {
      hint: `to name them by ${quoted(spellingOf(rival ?? column))}, ${toRename(source, spellingOf(rival ?? column), 'name')}`,
    },
  );
}
