import { listOf, type RecordType, TEXT, type Type, UNKNOWN } from './value.ts';

/** The type of one value: a list's item, or a roll's result. */
export function single(type: Type): Type {
  return type.kind === 'list' || type.kind === 'dice' ? single(type.of) : type;
}

/** The type of a list's items, with inner lists flattened. Anything else is its own only item. */
export function flatItem(type: Type): Type {
  return type.kind === 'list' ? flatItem(type.of) : type;
}

export function diceOf(type: Type): Type {
  return type.kind === 'dice' || type.kind === 'unknown' ? type : { kind: 'dice', of: type };
}

export function isRowType(type: Type): type is RecordType {
  return type.kind === 'record' && type.collection !== undefined;
}

/** The type that covers both, if there is one. */
export function commonType(a: Type, b: Type): Type | undefined {
  if (a === b || b.kind === 'unknown') return a;
  if (a.kind === 'unknown') return b;
  if (a.kind === 'list' && b.kind === 'list') {
    const item = commonType(a.of, b.of);
    return item && (a.isOfCopies && b.isOfCopies ? { ...a, of: item } : listOf(item));
  }
  if (a.kind === 'dice' || b.kind === 'dice') {
    const result = commonType(a.kind === 'dice' ? a.of : a, b.kind === 'dice' ? b.of : b);
    return result && diceOf(result);
  }
  if (a.kind === 'record' && b.kind === 'record') return commonRecord(a, b);
  if (a.kind !== b.kind) return undefined;
  return a.kind === 'text' && b.kind === 'text' && a.choices !== b.choices ? TEXT : a;
}

/** Unlike records keep the fields that they share. Inner records are not merged, as references may loop. */
function commonRecord(a: RecordType, b: RecordType): RecordType {
  if (a.collection !== undefined && a.collection === b.collection && a.live === b.live) return a;
  const fields = new Map<string, Type>();
  for (const name of a.fields.keys()) {
    if (!b.fields.has(name)) continue;
    const [ours, theirs] = [a.fields.get(name) ?? UNKNOWN, b.fields.get(name) ?? UNKNOWN];
    const holdsRecords = single(ours).kind === 'record';
    const shared = holdsRecords && single(ours) !== single(theirs) ? undefined : commonType(ours, theirs);
    if (shared) fields.set(name, shared);
  }
  return { kind: 'record', fields, mixes: [a, b] };
}

/** Whether a value of the first type may stand where the second is expected. */
export function fits(type: Type, expected: Type): boolean {
  if (type.kind === 'unknown' || expected.kind === 'unknown') return true;
  if (type.kind === 'list' || type.kind === 'dice') return expected.kind === type.kind && fits(type.of, expected.of);
  if (type.kind === 'record' && expected.kind === 'record') {
    return expected.collection === undefined || expected.collection === type.collection;
  }
  return type.kind === expected.kind;
}
