import type { FieldBounds } from '../game.ts';

type JsonType = 'string' | 'number' | 'integer' | 'boolean' | 'array' | 'object' | 'null';

/** The part of JSON Schema (draft 7) that cutsheet writes. */
export interface JsonSchema extends FieldBounds {
  readonly $schema?: string;
  readonly $ref?: string;
  readonly title?: string;
  readonly description?: string;
  /** The first one is shown in the hint when a value has the wrong shape. */
  readonly examples?: readonly unknown[];
  readonly default?: unknown;
  readonly type?: JsonType | readonly JsonType[];
  readonly enum?: readonly unknown[];
  readonly pattern?: string;
  readonly items?: JsonSchema;
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly patternProperties?: Readonly<Record<string, JsonSchema>>;
  readonly additionalProperties?: JsonSchema | false;
  readonly required?: readonly string[];
  readonly anyOf?: readonly JsonSchema[];
  readonly if?: JsonSchema;
  readonly else?: JsonSchema;
  readonly definitions?: Readonly<Record<string, JsonSchema>>;
}

export const DRAFT = 'http://json-schema.org/draft-07/schema#';

/** YAML reads `1.10` and `true` as other types, but cutsheet takes them as typed. */
export const TEXT_TYPES = ['string', 'number', 'boolean'] as const;

export function text(description: string, ...examples: string[]): JsonSchema {
  return { description, type: TEXT_TYPES, ...(examples.length > 0 && { examples }) };
}

export function textOrList(description: string): JsonSchema {
  return { description, type: [...TEXT_TYPES, 'array'], items: { type: TEXT_TYPES } };
}

export function choice(description: string, choices: readonly string[]): JsonSchema {
  return { description, enum: choices };
}

/** A map with these keys and no others. */
export function map(description: string, properties: Record<string, JsonSchema>, required: string[] = []): JsonSchema {
  return {
    description,
    type: 'object',
    properties,
    additionalProperties: false,
    ...(required.length > 0 && { required }),
  };
}

/** A map whose keys are names of the designer's choosing. */
export function named(description: string, each: JsonSchema, example: object): JsonSchema {
  return { description, type: 'object', additionalProperties: each, examples: [example] };
}

export function list(description: string, items: JsonSchema): JsonSchema {
  return { description, type: 'array', items };
}
