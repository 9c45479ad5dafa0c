import { formatValue } from '../formula/format.ts';
import { compileFormula, evaluate } from '../formula/formula.ts';
import {
  BOOLEAN,
  describeType,
  isList,
  isRecord,
  listOf,
  NUMBER,
  type RecordType,
  TEXT,
  type Type,
  UNKNOWN,
  type Value,
} from '../formula/value.ts';
import type { SourceEntry, SourceList, SourceMap, SourceNode, SourceScalar } from '../source/node.ts';
import type { Context } from './context.ts';
import { Lazy } from './lazy.ts';
import { isBlank, isFaulty, isFormula, quoted } from './nodes.ts';

/** Something with a name in the game. Its type can be had without its value, so names are checked before anything runs. */
export interface Named {
  type(): Type;
  value(): Value | undefined;
}

export function constant(type: Type, value: Value | undefined): Named {
  return { type: () => type, value: () => value };
}

/** Comparing the entries of a list takes a time that can double with each level. */
const DEEPEST_MERGE = 6;

export const FAULTY = constant(UNKNOWN, undefined);

/** An entry of `values:`. */
export function declareValue({ key, keySpan, value }: SourceEntry, context: Context): Named {
  if (!isBlank(value) || isFaulty(value)) return namedNode(value, key, context);
  context.problems.error('value-invalid', keySpan, `${quoted(key)} has no value`, {
    hint: `give it one, such as \`${key}: 3\`; put quotes round one that starts with \`#\``,
  });
  return FAULTY;
}

function namedNode(node: SourceNode, label: string, context: Context): Named {
  if (isFaulty(node)) return FAULTY;
  if (node.kind === 'list') return namedList(node, label, context);
  if (node.kind === 'map') return namedMap(node, label, context);
  return isFormula(node) ? namedFormula(node, label, context) : namedScalar(node);
}

function namedScalar({ value, text }: SourceScalar): Named {
  if (value === null) return constant(UNKNOWN, null);
  if (typeof value === 'boolean') return constant(BOOLEAN, value);
  const isNumber = typeof value === 'number' && Number.isFinite(value) && !/^0\d/.test(text);
  return isNumber ? constant(NUMBER, value) : constant(TEXT, text);
}

function namedFormula(source: SourceScalar, label: string, context: Context): Named {
  const formula = new Lazy(context, label, source.span, () => compileFormula(source, context.scope, context.problems));
  const value = new Lazy(context, label, source.span, () => {
    const compiled = formula.get();
    return compiled && evaluate(compiled, context.scope, context.problems);
  });
  return { type: () => formula.get()?.type ?? UNKNOWN, value: () => value.get() };
}

function namedMap(node: SourceMap, label: string, context: Context): Named {
  const parts = new Map(node.entries.map(({ key, value }) => [key, namedNode(value, `${label}.${key}`, context)]));
  const type = recordTypeOf(parts);
  return constant(type, { kind: 'record', type, get: (name) => (parts.has(name) ? parts.get(name)?.value() : null) });
}

/** A type whose fields are each worked out when asked for, so that one entry of a map may use another. */
export function recordTypeOf(parts: ReadonlyMap<string, Pick<Named, 'type'>>): RecordType {
  return { kind: 'record', fields: new LazyTypes(parts) };
}

class LazyTypes implements ReadonlyMap<string, Type> {
  constructor(private readonly parts: ReadonlyMap<string, Pick<Named, 'type'>>) {}

  get size(): number {
    return this.parts.size;
  }

  has(name: string): boolean {
    return this.parts.has(name);
  }

  get(name: string): Type | undefined {
    return this.parts.get(name)?.type();
  }

  keys(): MapIterator<string> {
    return this.parts.keys();
  }

  values(): MapIterator<Type> {
    return this.#all().values();
  }

  entries(): MapIterator<[string, Type]> {
    return this.#all().entries();
  }

  forEach(visit: (type: Type, name: string, map: ReadonlyMap<string, Type>) => void): void {
    this.#all().forEach(visit);
  }

  [Symbol.iterator](): MapIterator<[string, Type]> {
    return this.entries();
  }

  #all(): Map<string, Type> {
    return new Map([...this.parts].map(([name, part]) => [name, part.type()]));
  }
}

function namedList(node: SourceList, label: string, context: Context): Named {
  const items = node.items.map((item) => namedNode(item, label, context));
  const itemType = new Lazy(context, label, node.span, (): Type | undefined => {
    let common: Type = UNKNOWN;
    for (const [index, item] of items.entries()) {
      const next = pooledType(common, item.type(), 0);
      if (!next) {
        const message = `this entry of ${quoted(label)} is ${describeType(item.type())}, unlike those before it`;
        return context.problems.error('value-invalid', node.items[index]?.span, message, {
          hint: 'make every entry of a list the same sort of thing, or use a map with a name for each',
        });
      }
      common = next;
    }
    return common;
  });
  const value = new Lazy(context, label, node.span, (): Value | undefined => {
    const [type, values] = [itemType.get(), items.map((item) => item.value())];
    const whole = values.filter((item) => item !== undefined);
    return type && whole.length === values.length
      ? whole.map((item, index) => (items[index]?.type() === type ? item : conformed(item, type)))
      : undefined;
  });
  const type = (): Type => {
    const of = itemType.get();
    return of ? listOf(of) : UNKNOWN;
  };
  return { type, value: () => value.get() };
}

/** Numbers among text are text, as in `[2, 3, J, Q]`. Maps pool their keys. */
function pooledType(a: Type, b: Type, depth: number): Type | undefined {
  if (a.kind === 'unknown' || a === b) return b;
  if (b.kind === 'unknown') return a;
  if (depth > DEEPEST_MERGE) return undefined;
  if ((a.kind === 'list' || a.kind === 'dice') && b.kind === a.kind) {
    const of = pooledType(a.of, b.of, depth + 1);
    return of === b.of ? b : of && { kind: a.kind, of };
  }
  if (a.kind === 'record' && b.kind === 'record' && a.collection === undefined && b.collection === undefined) {
    const fields = new Map(a.fields);
    for (const [name, type] of b.fields) {
      const common = pooledType(fields.get(name) ?? UNKNOWN, type, depth + 1);
      if (!common) return undefined;
      fields.set(name, common);
    }
    return { kind: 'record', fields, mixes: [a, b] };
  }
  const plain = ['text', 'number', 'boolean'];
  if (!plain.includes(a.kind) || !plain.includes(b.kind)) return undefined;
  return a.kind === b.kind && a.kind !== 'text' ? a : TEXT;
}

function conformed(value: Value, type: Type): Value {
  if (type.kind === 'text' && value !== null) return formatValue(value);
  if (type.kind === 'list' && isList(value)) return value.map((item) => conformed(item, type.of));
  if (type.kind !== 'record' || type.collection !== undefined || !isRecord(value)) return value;
  const get = (name: string): Value | undefined => {
    const inner = value.get(name);
    return inner === undefined ? undefined : conformed(inner, type.fields.get(name) ?? UNKNOWN);
  };
  return { kind: 'record', type, get };
}
