import type { Problems } from '../../diagnostics/problems.ts';
import type { SourceNode } from '../../source/node.ts';
import { type Field, PROVENANCES } from '../game.ts';
import { child } from '../nodes.ts';

const TEXT: Field = { type: 'text', optional: true };

/** What every row has, whatever its fields. */
export const SPECIAL_FIELDS: ReadonlyMap<string, Field> = new Map<string, Field>([
  ['id', { ...TEXT, description: 'What references and commands call the row. Omitted: made from its name.' }],
  ['name', { ...TEXT, description: 'What people call the row.' }],
  [
    'copies',
    { type: 'integer', minimum: 0, optional: true, description: 'How many to print: 1 if omitted, none if 0.' },
  ],
  ['aliases', { type: 'list', of: TEXT, optional: true, description: 'Other names for the row.' }],
  [
    'provenance',
    {
      type: 'enum',
      choices: PROVENANCES,
      optional: true,
      description: 'Where the row comes from. A stand-in is marked in print.',
    },
  ],
]);

/** The special fields, then the declared ones. Declaring a special field adds bounds, a default or a formula to it. */
export function withSpecialFields(
  declared: ReadonlyMap<string, Field>,
  declarations: SourceNode | undefined,
  problems: Problems,
): Map<string, Field> {
  const columns = new Map(SPECIAL_FIELDS);
  for (const [key, field] of declared) {
    const name = key.toLowerCase();
    const special = SPECIAL_FIELDS.get(name);
    if (!special) columns.set(key, field);
    else if (fits(field, special)) columns.set(name, narrowed(special, field));
    else if (!field.broken) {
      const message = `every row already has \`${name}\`, and it cannot be of type \`${field.type}\``;
      problems.error('field-declaration', child(declarations, key)?.span, message, {
        hint: 'remove this declaration, or give your field another name',
      });
    }
  }
  return columns;
}

function fits(field: Field, special: Field): boolean {
  if (field.broken) return false;
  if (field.type === 'list') return special.type === 'list' && field.of.type === 'text';
  return (
    field.type === special.type || (special.type === 'text' && (field.type === 'enum' || field.type === 'integer'))
  );
}

function narrowed(special: Field, field: Field): Field {
  const { formula, description = special.description } = field;
  if (field.type !== special.type || special.type === 'enum') {
    const kept = field.type === 'enum' && special.type === 'text' ? field : special;
    return { ...kept, optional: true, description, formula, default: field.default };
  }
  const minimum = special.minimum === undefined ? {} : { minimum: Math.max(special.minimum, field.minimum ?? 0) };
  return { ...field, ...minimum, optional: true, description };
}
