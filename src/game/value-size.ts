import type { Span } from '../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import { isList, isRecord, type Value } from '../formula/value.ts';
import { weightOfText } from './budget.ts';
import type { Context } from './context.ts';

const sizes = new WeakMap<object, number>();

/**
 * Whether a value is small enough to write out. One made of shared parts can be vast, or even hold itself.
 * Beyond the one value that it stands for, it counts against the game's limit.
 * Measuring works out all that it holds, so a fault inside is found even where nothing uses it.
 */
export function checkValueSize(value: Value | undefined, span: Span, { values, problems }: Context): boolean {
  const size = sizeOf(value, 0);
  if (size <= LIMITS.cells.most) return values.take(size - 1, span);
  const limit = Number.isFinite(size) ? 'cells' : 'nesting';
  reportLimit(problems, limit, span, 'this value', 'make it smaller, and see that no part of it refers to the whole');
  return false;
}

function sizeOf(value: Value | undefined, depth: number): number {
  if (typeof value === 'string') return weightOfText(value);
  if (value === undefined || value === null || typeof value !== 'object') return 1;
  const known = sizes.get(value);
  if (known !== undefined) return known;
  if (depth > LIMITS.nesting.most) return Number.POSITIVE_INFINITY;
  const size = partsOf(value).reduce(
    (sum: number, part) => (Number.isFinite(sum) ? sum + sizeOf(part, depth + 1) : sum),
    1,
  );
  sizes.set(value, size);
  return size;
}

/** A row is written out as its id. */
function partsOf(value: Value): readonly (Value | undefined)[] {
  if (isList(value)) return value;
  if (!isRecord(value) || value.type.collection !== undefined) return [];
  return [...value.type.fields.keys()].map((name) => value.get(name));
}
