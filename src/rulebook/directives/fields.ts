import { didYouMean } from '../../diagnostics/suggest.ts';
import { isList, isRecord, type RecordValue, type Value } from '../../formula/value.ts';
import { isRow } from '../../game/collections.ts';
import { readable } from '../../game/names.ts';
import { printed, printedLabel } from '../../game/translation/printed.ts';
import { fieldName } from '../../source/field-name.ts';
import type { SourceNode } from '../../source/node.ts';
import { type BookText, LINE_BREAK, partedBy, plain } from '../book.ts';
import { type Context, collectionOf } from '../compile/context.ts';
import { scalarOf } from '../compile/options.ts';
import { icon, shownText, valueText } from '../compile/text.ts';

/** The fields worth reading: not a row's name, colours or pictures. */
export function readableFields(record: RecordValue, { game }: Context): string[] {
  if (!isRow(record)) return [...record.type.fields.keys()];
  const collection = collectionOf(game, record);
  const fields = [...(collection?.fields ?? [])].filter(([name]) => !collection?.framing?.has(name));
  return fields.filter(([, { type }]) => !['color', 'image', 'icon'].includes(type)).map(([name]) => name);
}

export function fieldsNamed(nodes: readonly SourceNode[], record: RecordValue, context: Context): string[] {
  const { fields } = record.type;
  return nodes.flatMap((node) => {
    const typed = scalarOf(node, context)?.text;
    if (typed === undefined) return [];
    const name = fields.has(typed) ? typed : fieldName(typed);
    context.scope.shared.observer?.book({ kind: 'field', value: typed, span: node.span, owner: record.type });
    if (fields.has(name)) return [name];
    const hint = didYouMean(typed, fields.keys());
    return context.problems.error('field-unknown', node.span, `these rows have no field \`${typed}\``, { hint }) ?? [];
  });
}

/** A field in words, with each record of a list on a line of its own. `context` is the record's. */
export function fieldText(record: RecordValue, name: string, context: Context): BookText {
  const value = record.get(name) ?? null;
  const span = context.row?.spanOf([name]) ?? context.game.span;
  const field = isRow(record) ? collectionOf(context.game, record)?.fields.get(name) : undefined;
  if (isRow(record) && name === 'name') return plain(record.name);
  if (typeof value === 'string' && name === 'id') return plain(value);
  if (typeof value === 'string' && name === 'name')
    return plain(printed(context.game, value, { span, row: context.row }, context.problems).value);
  if (typeof value === 'string' && field?.type === 'icon') return icon(value, span, context);

  function inWords(part: Value): BookText {
    if (isList(part) && part.some(isPlainRecord)) {
      return partedBy(LINE_BREAK, part.map(inWords));
    }
    if (!isPlainRecord(part)) return part === null ? [] : valueText(part, span, context, { path: [name] });
    const filled = [...part.type.fields.keys()].filter((key) => !isEmpty(part.get(key)));
    const facts = filled.map((key) => {
      const inner = part.get(key) ?? null;
      return [
        ...(typeof inner === 'string' ? [] : plain(`${printedLabel(context.game, readable(key), context.problems)} `)),
        ...inWords(inner),
      ];
    });
    return partedBy(plain(' · '), facts);
  }
  return (isRow(record) && shownText(record, name, context)) || inWords(value);
}

export function isEmpty(value: Value | undefined): boolean {
  return value === undefined || value === null || value === '' || (isList(value) && value.length === 0);
}

export function isPlainRecord(value: Value): value is RecordValue {
  return isRecord(value) && value.type.collection === undefined;
}
