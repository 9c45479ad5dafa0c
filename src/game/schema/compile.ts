import { Ajv, type ErrorObject, type Options, type ValidateFunction } from 'ajv';
import type { JsonSchema } from './json-schema.ts';

/** The studio runs for long, and ajv keeps all that it compiles. */
const MOST_KEPT = 2_000;

/** Compiling costs more than validating. Our schemas are known to be sound, and we word the faults ourselves. */
const OPTIONS: Options = {
  allErrors: true,
  verbose: true,
  messages: false,
  meta: false,
  validateSchema: false,
  strict: false,
  strictNumbers: true,
  inlineRefs: false,
  multipleOfPrecision: 9,
  code: { optimize: false },
};

export type Validator = (data: unknown) => readonly ErrorObject[];

const compiled = new Map<string, ValidateFunction>();
let ajv: Ajv | undefined;

/** Equal schemas share one compilation. */
export function validatorFor(schema: JsonSchema): Validator {
  if (!ajv || compiled.size >= MOST_KEPT) {
    compiled.clear();
    ajv = new Ajv(OPTIONS);
  }
  const key = JSON.stringify(schema);
  const validate = compiled.get(key) ?? ajv.compile(schema);
  compiled.set(key, validate);
  return (data) => (validate(data) ? [] : (validate.errors ?? []));
}
