import { Ajv, type ErrorObject, type Options, type ValidateFunction } from 'ajv';
import type { JsonSchema } from './json-schema.ts';
import { PRECOMPILED } from './precompiled.ts';

/** The studio runs for long, and ajv keeps all that it compiles. */
const MOST_KEPT = 2_000;

/** Our schemas are known to be sound, so start-up skips the meta-schema. */
export const OPTIONS: Options = {
  messages: false,
  meta: false,
  validateSchema: false,
  strict: false,
  inlineRefs: false,
  multipleOfPrecision: 9,
  code: { optimize: false },
};

/** Compiles on first use. Equal schemas share one compilation. */
function compiler(options: Options): (schema: JsonSchema) => ValidateFunction {
  const compiled = new Map<string, ValidateFunction>();
  let ajv: Ajv | undefined;
  return (schema) => {
    if (!ajv || compiled.size >= MOST_KEPT) {
      compiled.clear();
      ajv = new Ajv({ ...OPTIONS, ...options });
    }
    const key = JSON.stringify(schema);
    const validate = compiled.get(key) ?? ajv.compile(schema);
    compiled.set(key, validate);
    return validate;
  };
}

const compileVerdict = compiler({});
const compileDetails = compiler({ allErrors: true, verbose: true });

const TYPE_TESTS = new Map<unknown, (data: unknown) => boolean>([
  ['string', (data) => typeof data === 'string'],
  ['boolean', (data) => typeof data === 'boolean'],
  ['integer', Number.isInteger],
  ['number', Number.isFinite],
]);

/** Most fields ask only for a type, which is not worth starting ajv for. */
function typeTestOf(schema: JsonSchema): ((data: unknown) => boolean) | undefined {
  return Object.keys(schema).length === 1 ? TYPE_TESTS.get(schema.type) : undefined;
}

export type Validator = (data: unknown) => readonly ErrorObject[];

/** Code that describes every fault takes nearly twice as long to compile, so it is made only once there is one. */
export function validatorFor(schema: JsonSchema): Validator {
  const passes = PRECOMPILED.get(schema) ?? typeTestOf(schema) ?? compileVerdict(schema);
  let details: ValidateFunction | undefined;
  return (data) => {
    if (passes(data)) return [];
    details ??= compileDetails(schema);
    details(data);
    return details.errors ?? [];
  };
}
