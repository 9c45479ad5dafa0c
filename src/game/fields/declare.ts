import { LIMITS, reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { joined } from '../../diagnostics/wording.ts';
import { fieldName } from '../../source/field-name.ts';
import type { SourceEntry, SourceNode } from '../../source/node.ts';
import { type Field, type FieldBounds, type FieldShape, PLAIN_TYPES } from '../game.ts';
import { checkName } from '../names.ts';
import { asScalar, child, entriesOf, isFaulty, itemsOf, quoted, scalarAt, scalarsOf } from '../nodes.ts';

const COMPOUND_EXAMPLES = new Map([
  ['enum', '{ enum: [clerk, boss] }'],
  ['ref', '{ ref: teams }'],
  ['list', '{ list: text }'],
  ['record', '{ record: { price: integer } }'],
]);

const NUMERIC = ['integer', 'number'];
export const BOUND_TYPES = new Map<string, readonly string[]>([
  ['minimum', NUMERIC],
  ['maximum', NUMERIC],
  ['exclusiveMinimum', NUMERIC],
  ['exclusiveMaximum', NUMERIC],
  ['multipleOf', NUMERIC],
  ['minLength', ['text']],
  ['maxLength', ['text']],
  ['minItems', ['list']],
  ['maxItems', ['list']],
  ['uniqueItems', ['list']],
]);
const BOUND_PAIRS = [
  ['minimum', 'maximum'],
  ['minLength', 'maxLength'],
  ['minItems', 'maxItems'],
] as const;

const BROKEN_FIELD: Field = { type: 'text', optional: true, broken: true };

/** Reads a `fields:` map. `collections` are the keys that a `ref` may name. */
export function declareFields(
  node: SourceNode,
  collections: readonly string[],
  problems: Problems,
): Map<string, Field> {
  const fields = new Map<string, Field>();
  const spellings = new Map<string, string>();
  for (const entry of entriesOf(node)) {
    if (fields.size === LIMITS.columns.most) {
      reportLimit(problems, 'columns', entry.keySpan, 'this list of fields', 'use fewer fields');
      break;
    }
    const twin = spellings.get(fieldName(entry.key));
    if (twin !== undefined) {
      problems.error('name-repeated', entry.keySpan, `${quoted(entry.key)} and ${quoted(twin)} are the same field`, {
        hint: 'keys are matched whatever their case: rename or remove one',
      });
      continue;
    }
    spellings.set(fieldName(entry.key), entry.key);
    if (entry.key.startsWith('_')) reportReservedKey(entry, problems);
    const isNamed = !entry.key.startsWith('_') && checkName(entry, problems);
    const field = declareField(entry.value, collections, problems);
    fields.set(isNamed ? entry.key : fieldName(entry.key), isNamed ? field : BROKEN_FIELD);
  }
  return fields;
}

export function reportReservedKey({ key, keySpan }: SourceEntry, problems: Problems): undefined {
  return problems.error(
    'key-reserved',
    keySpan,
    `${quoted(key)} starts with \`_\`, which marks a remark that is never read`,
    {
      hint: 'remove the `_` from its start; a remark needs no declaration',
    },
  );
}

function declareField(node: SourceNode, collections: readonly string[], problems: Problems): Field {
  if (isFaulty(node) || entriesOf(node).some(({ value }) => isFaulty(value))) return BROKEN_FIELD;
  const shape = shapeOf(node, collections, problems);
  const bounds = shape && boundsOf(node, shape.type, problems);
  if (!shape || !bounds) return BROKEN_FIELD;
  const [formula, fallback] = [scalarAt(node, 'formula'), child(node, 'default')];
  if (formula && fallback) {
    problems.error('field-declaration', fallback.span, 'a field cannot have both `default` and `formula`', {
      hint: 'remove `default`: the formula already fills a blank',
    });
  }
  return {
    ...shape,
    ...bounds,
    optional: scalarAt(node, 'optional')?.value === true,
    description: scalarAt(node, 'description')?.text,
    default: fallback,
    formula,
  };
}

function shapeOf(node: SourceNode, collections: readonly string[], problems: Problems): FieldShape | undefined {
  const stated = asScalar(node) ?? scalarAt(node, 'type');
  const compounds = [...COMPOUND_EXAMPLES.keys()].filter((key) => child(node, key));
  const [compound] = compounds;
  const plain = PLAIN_TYPES.find((type) => type === stated?.text);
  if (compound === undefined) {
    if (plain) return { type: plain };
    const example = COMPOUND_EXAMPLES.get(stated?.text ?? '');
    return problems.error('field-declaration', node.span, 'this field does not say what it holds', {
      hint: example ? `write it like \`${example}\`` : 'add its type, such as `type: integer` or `type: text`',
    });
  }
  const narrowsType = compound === 'enum' && (plain === 'text' || NUMERIC.includes(plain ?? ''));
  const types = new Set([...compounds, ...(stated && !narrowsType ? [stated.text] : [])]);
  if (types.size > 1) {
    const message = `this field is declared as ${joined([...types].map(quoted))} at once`;
    return problems.error('field-declaration', node.span, message, {
      hint: 'keep one; to nest them, write such as `{ list: { enum: [a, b] } }`',
    });
  }
  const inner = child(node, compound) ?? node;
  if (compound === 'list') return listShape(declareField(inner, collections, problems), inner, problems);
  if (compound === 'record') return { type: 'record', fields: declareFields(inner, collections, problems) };
  if (compound === 'enum') {
    return itemsOf(inner).some(isFaulty) ? undefined : { type: 'enum', choices: choicesOf(inner, plain === 'text') };
  }
  const to = asScalar(inner)?.text ?? '';
  if (collections.includes(to)) return { type: 'ref', to };
  return problems.error('component-unknown', inner.span, `there is no component or table ${quoted(to)}`, {
    hint: didYouMean(to, collections),
  });
}

function listShape(of: Field, node: SourceNode, problems: Problems): FieldShape | undefined {
  if (!of.formula) return { type: 'list', of };
  return problems.error('field-declaration', node.span, 'the entries of a list cannot have a formula', {
    hint: 'put `formula` beside `list`, to compute the whole list',
  });
}

/** Choices are numbers only if all are, so that `[2, 3, J, Q]` has one type. */
function choicesOf(node: SourceNode, isText: boolean): (string | number)[] {
  const scalars = scalarsOf(node);
  const areNumbers = !isText && scalars.every(({ text, value }) => typeof value === 'number' && String(value) === text);
  return [...new Set(scalars.map(({ text }) => (areNumbers ? Number(text) : text)))];
}

function boundsOf(node: SourceNode, type: string, problems: Problems): FieldBounds | undefined {
  const given = entriesOf(node).filter(({ key, value }) => BOUND_TYPES.has(key) && asScalar(value));
  const errorsBefore = problems.errorCount;
  for (const { key, keySpan, value } of given) {
    const types = BOUND_TYPES.get(key) ?? [];
    if (!types.includes(type)) {
      problems.error('field-declaration', keySpan, `\`${key}\` does not apply to a field of type \`${type}\``, {
        hint: `remove it: it is for ${joined(types.map(quoted))} fields`,
      });
    } else if (!Number.isFinite(Number(asScalar(value)?.value))) {
      problems.error('field-declaration', value.span, `\`${key}\` must be an ordinary number`, { hint: 'remove it' });
    }
  }
  const bounds: FieldBounds = Object.fromEntries(given.map(({ key, value }) => [key, asScalar(value)?.value]));
  for (const [low, high] of BOUND_PAIRS) {
    if ((bounds[low] ?? -Infinity) <= (bounds[high] ?? Infinity)) continue;
    problems.error('field-declaration', child(node, low)?.span, `\`${low}\` is above \`${high}\`, so no value fits`, {
      hint: 'swap them',
    });
  }
  return problems.errorCount === errorsBefore ? bounds : undefined;
}

/** The bounds of a field alone, as JSON Schema spells them. */
export function boundsIn(field: Field): FieldBounds {
  return Object.fromEntries(Object.entries(field).filter(([key]) => BOUND_TYPES.has(key)));
}
