import type { ErrorObject } from 'ajv';
import { describeSpan } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import type { SourceNode, SourceScalar } from '../../source/node.ts';
import { bothSpellings, TWO_WAYS } from '../../source/numerals.ts';
import type { Field } from '../game.ts';
import { asScalar, describeNode, isFormula } from '../nodes.ts';
import { type Validator, validatorFor } from '../schema/compile.ts';
import { demandOf } from '../schema/wording.ts';
import { suggestion } from '../suggestion.ts';
import { coerce } from './coerce.ts';
import { valueSchema } from './schema.ts';

/** A field while the result of its formula is validated. */
export type ComputedField = Field & { readonly computedBy?: SourceScalar };

const validators = new WeakMap<Field, Validator>();

/** Whether `data`, read from `node`, fits the field's schema. Reports why not. */
export function fitsField(
  data: unknown,
  field: ComputedField,
  name: string,
  node: SourceNode,
  problems: Problems,
): boolean {
  const validate = validators.get(field) ?? validatorFor(valueSchema(field));
  validators.set(field, validate);
  const [error] = validate(data);
  if (!error) return true;
  const notes = field.computedBy && [
    `it is computed by \`${field.computedBy.text}\`, at ${describeSpan(field.computedBy.span)}`,
  ];
  if (field.type === 'enum') {
    const typed = node.kind === 'scalar' ? node.text : '';
    const hint =
      suggestion(`choice ${name}`, typed, problems, () => didYouMean(typed, field.choices.map(String))) ??
      'use one of its choices';
    problems.error('field-choice', node.span, `\`${name}\` cannot be ${describeNode(node)}`, { notes, hint });
  } else if (error.keyword === 'type') {
    const message = `\`${name}\` must ${demandOf(error)}, but it is ${describeNode(node)}`;
    problems.error('field-type', node.span, message, { notes, hint: typeHint(field, node) });
  } else {
    problems.error('field-bounds', node.span, `\`${name}\` must ${demandOf(error)}${measureOf(error, data)}`, {
      notes,
      hint:
        name === 'copies' && error.schema === 0
          ? 'write 0 to print none'
          : `change it, or change \`${error.keyword}\` under \`fields\``,
    });
  }
  return false;
}

/** Checks a plain `default` even if no row uses it. */
export function checkDefault(name: string, field: Field, problems: Problems): void {
  const scalar = asScalar(field.default);
  if (!scalar || field.type === 'list' || field.type === 'record' || isFormula(scalar) || scalar.text.includes('`'))
    return;
  fitsField(coerce(scalar, field), field, name, scalar, problems);
}

function measureOf({ keyword }: ErrorObject, data: unknown): string {
  if (keyword === 'uniqueItems') return '';
  if (typeof data === 'string' || Array.isArray(data)) return `, but it has ${[...data].length}`;
  return `, but it is ${data}`;
}

function typeHint(field: Field, node: SourceNode): string {
  if (field.type === 'record') {
    const keys = [...field.fields.keys()].slice(0, 3);
    return `give its fields, such as \`{ ${keys.map((key) => `${key}: …`).join(', ')} }\``;
  }
  if (field.type === 'boolean') return 'write `true` or `false`, or `yes` or `no`';
  if (field.type !== 'integer' && field.type !== 'number') return 'if it is meant as text, put quotes round it';
  const typed = node.kind !== 'scalar' ? '' : node.look?.isFormatted ? String(node.value) : node.text;
  if (TWO_WAYS.test(typed) && field.type === 'number')
    return `its comma could mean two things: ${bothSpellings(typed)}`;
  if (TWO_WAYS.test(typed)) return `for thousands, write \`${typed.replace(/[.,]/, '')}\`; otherwise round it`;
  if (/^-?\d+,\d+$/.test(typed) && field.type === 'number') return `write \`${typed.replace(',', '.')}\`, with a point`;
  if (/^-?\d+[.,]\d+$/.test(typed)) return 'round it; a formula can use `round`, `floor` or `ceil`';
  return 'write it in digits, such as `2`; a formula starts with `=`';
}
