import { plainOf } from '../../source/plain.ts';
import type { Field } from '../game.ts';
import { type JsonSchema, TEXT_TYPES } from '../schema/json-schema.ts';
import { boundsIn } from './declare.ts';

const MOST_LIST_DEPTH = 3;
const FORMULA: JsonSchema = { type: 'string', pattern: '^=' };

/** What a value must be once it has been read. A list's entries and a record's fields are each validated in turn. */
export function valueSchema(field: Field): JsonSchema {
  const bounds = boundsIn(field);
  switch (field.type) {
    case 'integer':
    case 'number':
    case 'boolean':
      return { type: field.type, ...bounds };
    case 'enum':
      return { enum: field.choices };
    case 'list':
      return { type: 'array', ...bounds };
    case 'record':
      return { type: 'object' };
    default:
      return { type: 'string', ...bounds };
  }
}

/** Whether a row may leave the field out. */
export function mayBeBlank(field: Field): boolean {
  if (field.optional || field.formula || field.default) return true;
  if (field.type === 'list') return !field.minItems;
  return field.type === 'record' && [...field.fields.values()].every(mayBeBlank);
}

const REMARKS = { '^_': { description: 'Your own remark. It is never read.' } };

/** What may be typed for these fields in YAML, for editors. `namesIn` gives completions for a `ref` or an `icon`. */
export function typedRecordSchema(fields: ReadonlyMap<string, Field>, namesIn: (field: Field) => string[]): JsonSchema {
  const required = [...fields].filter(([, field]) => !mayBeBlank(field)).map(([name]) => name);
  const properties = Object.fromEntries([...fields].map(([name, field]) => [name, typedSchema(field, namesIn)]));
  return {
    type: 'object',
    properties,
    ...(required.length > 0 && { required }),
    patternProperties: REMARKS,
    additionalProperties: false,
  };
}

function typedSchema(field: Field, namesIn: (field: Field) => string[]): JsonSchema {
  const spellings = spellingsOf(field, namesIn);
  if (mayBeBlank(field)) spellings.push({ type: 'null' });
  return {
    description: describeField(field),
    ...(field.default && { default: plainOf(field.default) }),
    ...(spellings.length === 1 ? spellings[0] : { anyOf: spellings }),
  };
}

function spellingsOf(field: Field, namesIn: (field: Field) => string[]): JsonSchema[] {
  const value = valueSchema(field);
  switch (field.type) {
    case 'integer':
    case 'number':
      return [value, FORMULA];
    case 'boolean':
      return [value, { enum: ['yes', 'no'] }];
    case 'enum':
      return [{ enum: [...new Set(field.choices.flatMap(asYamlReadsIt))] }];
    case 'list': {
      const entry = typedSchema(field.of, namesIn);
      // One entry stands for a list of one. Saying so doubles the schema, so deep lists do not.
      return [{ ...value, items: entry }, ...(listDepthOf(field) <= MOST_LIST_DEPTH ? [entry] : [])];
    }
    case 'record':
      return [typedRecordSchema(field.fields, namesIn)];
    default: {
      const examples = namesIn(field);
      return [{ ...value, type: TEXT_TYPES, ...(examples.length > 0 && { examples }) }];
    }
  }
}

function listDepthOf(field: Field): number {
  if (field.type === 'list') return 1 + listDepthOf(field.of);
  return field.type === 'record' ? Math.max(0, ...[...field.fields.values()].map(listDepthOf)) : 0;
}

/** The choice `2` among `[2, J]` is text to cutsheet, but a number to an editor. */
function asYamlReadsIt(choice: string | number): unknown[] {
  if (choice === 'true' || choice === 'false') return [choice, choice === 'true'];
  return /^[+-]?[\d.]+$/.test(String(choice)) && Number.isFinite(Number(choice)) ? [choice, Number(choice)] : [choice];
}

const TYPE_DESCRIPTIONS = {
  text: 'Text. Markup works: **bold**, *italic*, {icon}, [[Row]].',
  integer: 'A whole number.',
  number: 'A number.',
  boolean: 'True or false.',
  color: 'A colour. Put quotes round one that starts with #.',
  image: 'The path of a picture, such as a PNG, JPEG or SVG.',
  icon: 'A name from `icons`, or `game-icons:NAME`.',
  enum: 'One of the choices.',
  list: 'A list.',
  record: 'Fields within a field.',
};

function describeField(field: Field): string {
  const what =
    field.description ?? (field.type === 'ref' ? `A row of \`${field.to}\`.` : TYPE_DESCRIPTIONS[field.type]);
  return field.formula ? `${what} Computed where blank: \`${field.formula.text}\`.` : what;
}
