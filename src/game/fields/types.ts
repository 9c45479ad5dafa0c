import { BOOLEAN, listOf, NUMBER, type RecordType, TEXT, type Type, UNKNOWN } from '../../formula/value.ts';
import type { Field } from '../game.ts';

/** The type of the rows of a component or table. */
export type RowTypes = (key: string) => RecordType | undefined;

const known = new WeakMap<Field, Type>();

/** What formulas and templates know of a field. */
export function typeOfField(field: Field, rowTypes: RowTypes): Type {
  const type = known.get(field) ?? workOutType(field, rowTypes);
  known.set(field, type);
  return type;
}

function workOutType(field: Field, rowTypes: RowTypes): Type {
  if (field.broken) return UNKNOWN;
  if (field.standsForNumber) return NUMBER;
  switch (field.type) {
    case 'integer':
    case 'number':
      return NUMBER;
    case 'boolean':
      return BOOLEAN;
    case 'enum':
      return typeof field.choices[0] === 'number' ? NUMBER : { kind: 'text', choices: field.choices.map(String) };
    case 'ref':
      return rowTypes(field.to) ?? UNKNOWN;
    case 'list':
      return listOf(typeOfField(field.of, rowTypes));
    case 'record':
      return { kind: 'record', fields: typesOfFields(field.fields, rowTypes) };
    default:
      return TEXT;
  }
}

export function typesOfFields(fields: ReadonlyMap<string, Field>, rowTypes: RowTypes): Map<string, Type> {
  return new Map([...fields].map(([name, field]) => [name, typeOfField(field, rowTypes)]));
}

/** The fields of rows that could not all be read: any other name may be among them, so none is reported. */
export class OpenFields extends Map<string, Type> {
  override has(): boolean {
    return true;
  }

  override get(name: string): Type {
    return super.get(name) ?? UNKNOWN;
  }
}
