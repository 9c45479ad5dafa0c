import { Ajv, type ErrorObject, type ValidateFunction } from 'ajv';
import type { JsonSchema } from './json-schema.ts';

const MOST_KEPT = 2_000;

let ajv: Ajv | undefined;
const compiled = new Map<string, ValidateFunction>();

export type Validator = (data: unknown) => readonly ErrorObject[];

/** Equal schemas share one compilation. Ours are known to be sound, so start-up skips the meta-schema. */
export function validatorFor(schema: JsonSchema): Validator {
  if (compiled.size >= MOST_KEPT) {
    compiled.clear();
    ajv = undefined;
  }
  ajv ??= new Ajv({
    allErrors: true,
    verbose: true,
    messages: false,
    meta: false,
    validateSchema: false,
    strict: false,
    inlineRefs: false,
    multipleOfPrecision: 9,
    code: { optimize: false },
  });
  const key = JSON.stringify(schema);
  const validate = compiled.get(key) ?? ajv.compile(schema);
  compiled.set(key, validate);
  return (data) => (validate(data) ? [] : (validate.errors ?? []));
}
