import { posix } from 'node:path';
import { describeSpan } from '../../diagnostics/diagnostic.ts';
import { groupBy } from '../../diagnostics/group-by.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { formatValue } from '../../formula/format.ts';
import { isRecord, type Value } from '../../formula/value.ts';
import type { SourceNode } from '../../source/node.ts';
import { PICTURE_FILE } from '../../source/picture-names.ts';
import { FixedScalar } from '../../source/plain.ts';
import { toRename } from '../../source/reading.ts';
import type { Context } from '../context.ts';
import { mayBeBlank } from '../fields/schema.ts';
import type { Row } from '../game.ts';
import { defaultId } from '../names.ts';
import { asScalar, faultyNode, isBlank, quoted } from '../nodes.ts';
import { isPlayKey, PLAY } from '../play-files.ts';
import type { RowBatch, RowDraft } from './items.ts';
import { fieldFor, nodesByField } from './keys.ts';
import { namingField, noteNaming } from './naming.ts';
import { GameRow, type RowShape } from './row.ts';

interface BuildOptions {
  /** A column that never names rows, such as a roll table's `roll`. */
  readonly passOver?: string;
  /** The field that names the rows, where other rows have settled that. */
  readonly namedBy?: string;
  /** Set for a deck's home-made rows: the game's own, whose ids are taken. */
  readonly besides?: readonly Row[];
}

interface Built {
  readonly row: GameRow;
  readonly givenId?: string;
  readonly defaultId: string;
  readonly set: number;
}

/** Makes rows of drafts, and gives each its name and its id. Their other fields are read on first use. */
export function buildRows(
  drafts: readonly RowDraft[],
  form: RowShape,
  context: Context,
  options: BuildOptions = {},
): GameRow[] {
  const naming = new Map<RowBatch, string | undefined>();
  const holdsEffects = context.isPlayable && !fieldFor(PLAY, form.columns);
  const built = drafts.map((draft, index): Built => {
    const { node, batch, address, variables, set = 0 } = draft;
    if (!naming.has(batch)) {
      naming.set(batch, options.namedBy ?? namingField(batch, form.columns, options.passOver));
      if (address?.reading) noteNaming(batch, naming.get(batch), form.columns, address, context.problems);
    }
    const play = holdsEffects ? node.entries.find(({ key }) => isPlayKey(key)) : undefined;
    const entries = play ? node.entries.filter((entry) => entry !== play) : node.entries;
    const nodes = nodesByField(entries, form.columns, context, { source: address, columns: batch.columns });
    withoutEmphasis(nodes, naming.get(batch));
    if (asScalar(node.entries[0]?.value)?.isCell) reportMissingColumns(nodes, batch, form, context.problems);
    const origin = {
      span: node.span,
      address,
      play: isBlank(play?.value) ? undefined : play?.value,
      isGenerated: variables !== undefined,
      isHomeMade: options.besides !== undefined,
    };
    const row = new GameRow(form, nodes, origin, context);
    const parts = variables?.map((key) => row.get(fieldFor(key, form.columns) ?? key) ?? null);
    const givenId = textOf(row.get('id'));
    row.namedBy = naming.get(batch);
    row.name = nameOf(row, parts, naming.get(batch), context.problems) || givenId || String(index + 1);
    const made = parts ? parts.map(idOfPart).join('-') : defaultId(row.name);
    return { row, set, givenId: givenId || undefined, defaultId: made || String(index + 1) };
  });
  let earlier = options.besides ?? [];
  // An expansion never changes an id of its base.
  for (const rows of groupBy(built, ({ set }) => set).values()) {
    assignIds(rows, earlier, context.problems);
    earlier = [...earlier, ...rows.map(({ row }) => row)];
  }
  return built.map(({ row }) => row);
}

/** A bold word in a workbook is no part of a row's name. */
function withoutEmphasis(nodes: Map<string, SourceNode>, field = 'name'): void {
  const name = asScalar(nodes.get(field));
  if (name?.look?.runs) nodes.set(field, new FixedScalar(name.text, name.value, true, name.span));
}

/** A sheet that lacks a whole column is one fault, at its header, and not one in every row. */
function reportMissingColumns(
  nodes: Map<string, SourceNode>,
  { columns }: RowBatch,
  form: RowShape,
  problems: Problems,
): void {
  const header = columns[0]?.span;
  for (const [name, field] of form.columns) {
    if (!header || nodes.has(name) || mayBeBlank(field)) continue;
    nodes.set(name, faultyNode(header));
    problems.error('field-missing', header, `there is no \`${name}\` column`, {
      hint: 'add the column, or declare the field with `optional: true` or a `default`',
    });
  }
}

function textOf(value: Value | undefined): string {
  return value === undefined ? '' : formatValue(value).trim();
}

function nameOf(
  row: GameRow,
  parts: readonly Value[] | undefined,
  field: string | undefined,
  problems: Problems,
): string {
  const given = row.get('name');
  if (given !== null) return textOf(given);
  if (parts && field !== 'title')
    return parts.map((part) => textOf(isRecord(part) ? labelOf(part, 'name') : part)).join(' ');
  if (field === undefined) return '';
  if (field === 'name' && row.get('id') === null) {
    problems.warning('name-missing', row.spanOf(['name']), 'this row has no name, so its number serves', {
      hint: 'give it a name, or remove the row',
    });
  }
  const node = row.nodes.get(field);
  const value = row.get(field);
  return typeof value === 'number' && node?.kind === 'scalar' ? node.text : textOf(value);
}

/** A map in a generator's list goes by its `id` or `name`, else by its first value. */
function labelOf(record: Extract<Value, { kind: 'record' }>, preferred: 'id' | 'name'): Value | undefined {
  const keys = [preferred, 'name', ...record.type.fields.keys()].filter((key) => record.type.fields.has(key));
  return keys.map((key) => record.get(key)).find((value) => value !== null);
}

function idOfPart(part: Value): string {
  if (!isRecord(part)) return defaultId(textOf(part));
  const label = textOf(labelOf(part, 'id'));
  return part.type.collection === undefined ? defaultId(label) : label;
}

function asData({ address }: GameRow): string {
  return address?.reading ? `; if the column is data, ${toRename(address, 'id', 'unit')}` : '';
}

/** Given ids come first, so that a default id never takes one. */
function assignIds(built: readonly Built[], others: readonly Row[], problems: Problems): void {
  const owners = new Map<string, Row>(others.map((row) => [row.id, row]));
  const lastNumbers = new Map<string, number>();
  const firstOfEach = new Set(built.map(({ defaultId }) => defaultId));
  const claim = (row: GameRow, wanted: string): void => {
    let [id, number] = [wanted, lastNumbers.get(wanted) ?? 1];
    while (owners.has(id) || (id !== wanted && firstOfEach.has(id))) id = `${wanted}-${++number}`;
    lastNumbers.set(wanted, number);
    owners.set(id, row);
    row.id = id;
  };
  const inBase = new Set(others);
  const clashes = (row: GameRow, owner: Row, id: string, field: string): boolean => {
    if (row.isHomeMade || !inBase.has(owner)) return false;
    problems.error('id-repeated', row.spanOf([field]), `the base already has a row with the id ${quoted(id)}`, {
      notes: [`the base’s row is at ${describeSpan(owner.span)}`],
      hint: 'give this row a name and an id of its own: an expansion adds rows, and replaces none',
    });
    return true;
  };
  for (const { row, givenId } of built) {
    if (givenId === undefined) continue;
    const owner = owners.get(givenId);
    claim(row, givenId);
    if (!owner || clashes(row, owner, givenId, 'id')) continue;
    problems.error('id-repeated', row.spanOf(['id']), `the id ${quoted(givenId)} is used twice`, {
      notes: [`it is first used at ${describeSpan(owner.span)}`],
      hint: `give each row its own id; to print a row more than once, use \`copies\`${asData(row)}`,
    });
  }
  for (const { row, givenId, defaultId: wanted } of built) {
    if (givenId !== undefined) continue;
    const owner = owners.get(wanted);
    claim(row, wanted);
    // A deck refuses a reused name in its own words.
    if (!owner || row.isHomeMade || clashes(row, owner, wanted, 'name')) continue;
    problems.warning(
      'id-numbered',
      row.spanOf(['name']),
      `${quoted(row.name)} would have the same id as another row, ${quoted(wanted)}`,
      {
        notes: [`the other is at ${describeSpan(owner.span)}; this one becomes ${quoted(row.id)}`],
        hint: PICTURE_FILE.test(row.span.file)
          ? `each picture is printed as a card: remove one, or rename it; for two copies, call one ${quoted(`${row.name} x2${posix.extname(row.span.file)}`)}`
          : 'give each an `id`, so that it stays the same when rows move; or make them one row, with `copies`',
      },
    );
  }
}
