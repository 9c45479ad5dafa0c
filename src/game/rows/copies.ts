// Which column of a component's rows gives their copies. Only a column's header counts, never its place.
import { describeSpan } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { fieldName } from '../../source/field-name.ts';
import { isCopiesHeader, mayBeCopiesHeader } from '../../source/header-words.ts';
import type { Column, SourceEntry, SourceNode } from '../../source/node.ts';
import { toRename } from '../../source/reading.ts';
import type { Field } from '../game.ts';
import { entriesOf, faultyNode, isFormula, quoted } from '../nodes.ts';
import { namesIn } from '../used-names.ts';
import { type RowBatch, type RowDraft, spellingOf, valuesUnder } from './items.ts';
import { fieldFor } from './keys.ts';

/** These always give the copies, whatever they hold, unless `fields` declares them. */
export const COPIES_SPELLINGS = ['copies', 'qty', 'quantity', 'count', '@count'];

/** Beyond these, a number is more likely an amount of money or a card's own. */
const MOST = { headed: 200, unheaded: 40 };

export interface CopiesSetting {
  /** The component's own fields, if it has any. */
  readonly declared?: ReadonlyMap<string, Field>;
  /** Whether the game uses a name, so that a column of that name must stay a field. */
  readonly isUsed?: (name: string) => boolean;
}

/** Renames `qty` and its like to `copies` in a component's rows, and tells which keys those were. */
export function withCopiesNamed(
  drafts: readonly RowDraft[],
  setting: CopiesSetting,
  problems: Problems,
): { drafts: readonly RowDraft[]; copiesKeys: Set<string> } {
  const columnsOf = new Map<RowBatch, readonly string[]>();
  const named = drafts.map((draft) => {
    const columns = columnsOf.get(draft.batch) ?? copiesColumns(draft, setting, problems);
    columnsOf.set(draft.batch, columns);
    if (columns.every((key) => key === 'copies')) return draft;
    const isCopies = ({ key }: SourceEntry): boolean => columns.includes(key) || columns.includes(fieldName(key));
    const given = draft.node.entries.find(isCopies);
    if (!given) return draft;
    const value = columns.length === 1 ? given.value : faultyNode(given.value.span);
    const entries = [...draft.node.entries.filter((entry) => !isCopies(entry)), { ...given, key: 'copies', value }];
    return { ...draft, node: { ...draft.node, entries } };
  });
  return { drafts: named, copiesKeys: new Set([...columnsOf.values()].flat()) };
}

function copiesColumns(draft: RowDraft, setting: CopiesSetting, problems: Problems): string[] {
  const { declared } = setting;
  const free = draft.batch.columns.filter(
    ({ key }) => !draft.variables?.includes(key) && (key === 'copies' || !(declared && fieldFor(key, declared))),
  );
  const columns = free.filter(({ key }) => COPIES_SPELLINGS.includes(key));
  const [first, second] = columns;
  if (!first) return draft.variables ? [] : otherwiseHeaded(free, draft, setting, problems);
  if (second) {
    const message = `both \`${first.key}\` and \`${second.key}\` give the number of copies`;
    problems.error('copies-ambiguous', second.span, message, {
      notes: [`\`${first.key}\` is at ${describeSpan(first.span)}`],
      hint: 'remove or rename one of them, or declare it under `fields` to make it an ordinary field',
    });
  } else if (first.key === 'count') {
    problems.note('copies-from-count', first.span, '`count` is read as the number of copies', {
      hint: 'call it `copies` to say so; if it means something else, rename it or declare it under `fields`',
    });
  }
  return columns.map(({ key }) => key);
}

/** `sure` and `likely` columns are taken, and `possible` ones only reported. */
type Chance = 'sure' | 'likely' | 'possible';

/** The column whose header says copies in other words. One that might, and is not taken, gets a message. */
function otherwiseHeaded(
  columns: readonly Column[],
  { batch, address }: RowDraft,
  { declared, isUsed }: CopiesSetting,
  problems: Problems,
): string[] {
  const headed = columns.filter(mayBeHeaded);
  if (headed.length === 0) return [];
  const areRowsNamed = hasNames(batch);
  const chances = new Map(headed.map((column) => [column, chanceOf(column, batch, areRowsNamed)]));
  const usedInRows = namesInRows(batch);
  const candidates = columns.filter((column) => chances.get(column));
  const free = candidates.filter(({ key }) => declared || !(isUsed?.(key) || usedInRows.has(key)));
  const [best, rival] =
    (['sure', 'likely'] as const)
      .map((chance) => free.filter((column) => chances.get(column) === chance))
      .find(({ length }) => length > 0) ?? [];
  const hintFor = (column: Column): string => {
    const from = spellingOf(column);
    const hasKeys = address?.reading !== undefined && address.reading.headerOption === undefined;
    if (column.isLettered && !hasKeys) return 'give the file a header row, in which `copies` marks such a column';
    const otherwise = hasKeys
      ? `write \`${column.key}\` there in place of \`copies\``
      : 'rename it, or add a `copies` column';
    return `if it holds the copies, ${toRename(address, from, 'copies')}; if not, ${otherwise}`;
  };
  if (best && !rival) {
    if (chances.get(best) === 'likely') {
      const message = `${quoted(spellingOf(best))} is read as the number of copies, but it could be each row’s own number`;
      problems.warning('copies-unsure', best.span, message, { hint: hintFor(best) });
    } else if (!isCopiesHeader(spellingOf(best))) {
      const message = `${quoted(spellingOf(best))} is read as the number of copies`;
      problems.note('copies-from-count', best.span, message, { hint: hintFor(best) });
    }
    return [best.key];
  }
  // With `fields`, each of these is reported as unknown.
  for (const column of declared ? [] : candidates) {
    const isFree = free.includes(column);
    if (!isFree && chances.get(column) !== 'sure') continue;
    const name = column.isLettered ? `column ${spellingOf(column)}` : quoted(spellingOf(column));
    const reason = isFree ? 'could be the number of copies' : 'is used as a field, so it is not the number of copies';
    problems.report(
      isFree ? 'warning' : 'note',
      'copies-unsure',
      column.span,
      `${name} ${reason}; each row prints once`,
      {
        hint: hintFor(column),
      },
    );
  }
  return [];
}

/** `Nombre` is a count in French, and in Spanish a name, which its values then show. */
function isCountSign(column: Column): boolean {
  return spellingOf(column) === '#' || column.key === 'nombre';
}

function mayBeHeaded(column: Column): boolean {
  if (column.isNamed) return false;
  const header = spellingOf(column);
  return column.isLettered || isCountSign(column) || isCopiesHeader(header) || mayBeCopiesHeader(header);
}

function chanceOf(column: Column, batch: RowBatch, areRowsNamed: boolean): Chance | undefined {
  const [isHeaded, isSign] = [isCopiesHeader(spellingOf(column)), isCountSign(column)];
  const values = valuesUnder(column, batch);
  const counts = values.flatMap((node) => countIn(node) ?? []);
  const isWhole = values.every((node) => countIn(node) !== undefined || isFormula(node));
  const most = counts.reduce((a, b) => Math.max(a, b), 0);
  if (isHeaded) {
    if (isWhole && most <= MOST.headed) return values.length > 0 ? 'sure' : undefined;
    return values.some((node) => node.kind === 'scalar' && /\d/.test(node.text)) ? 'possible' : undefined;
  }
  if (counts.length * 2 <= values.length || most > MOST.unheaded || isNumbering(counts)) return undefined;
  const repeats = new Set(counts).size < counts.length;
  if (['no', 'nr'].includes(column.key) && !repeats) return undefined;
  // Where rows have no names of their own, as in a suit of 1 to 9, the number is what tells them apart.
  if (!areRowsNamed) return isSign || !['number', 'no', 'nr'].includes(column.key) ? 'possible' : undefined;
  if (!isSign || !isWhole || counts.every((count, index) => count === index + 1)) return 'possible';
  return column.key === 'nombre' || repeats ? 'sure' : 'likely';
}

function countIn(node: SourceNode): number | undefined {
  return node.kind === 'scalar' && /^\d{1,9}(?:\.0)?$/.test(node.text) ? Number(node.text) : undefined;
}

/** 1, 2, 3 and on, in any order, or numbers that only rise. */
function isNumbering(counts: readonly number[]): boolean {
  if (counts.length < 3 || new Set(counts).size < counts.length) return false;
  const isRising = counts.every((count, index) => count > (counts[index - 1] ?? -1));
  const isRun = Math.max(...counts) - Math.min(...counts) === counts.length - 1;
  return counts.length > 4 ? isRising || isRun : isRising && isRun;
}

/** Whether in some column each row has a text of its own. */
function hasNames(batch: RowBatch): boolean {
  return batch.columns.some((column) => {
    const texts = valuesUnder(column, batch).flatMap((node) =>
      node.kind === 'scalar' && typeof node.value === 'string' ? [node.text] : [],
    );
    return new Set(texts).size === batch.rows.length;
  });
}

/** The names that the rows' own live values use. */
function namesInRows({ rows }: RowBatch): Set<string> {
  return new Set(rows.flatMap(entriesOf).flatMap(({ value }) => (value.kind === 'scalar' ? namesIn(value.text) : [])));
}
