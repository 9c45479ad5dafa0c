import type { Located, Span } from '../diagnostics/diagnostic.ts';
import { formatValue, shortened } from '../formula/format.ts';
import { isList, isRecord, type Value } from '../formula/value.ts';
import type { SourceEntry, SourceMap, SourceNode, SourceScalar } from '../source/node.ts';
import { FixedScalar, isBlank as isBlankNode, scalarOf } from '../source/plain.ts';

/** Stands where a value was found faulty: it reads as blank, but nothing may complain that it is missing. */
class FaultyNode extends FixedScalar {}

export function faultyNode(span: Span): SourceScalar {
  return new FaultyNode('', null, false, span);
}

export function isFaulty(node: SourceNode | undefined): boolean {
  return node instanceof FaultyNode;
}

export function isBlank(node: SourceNode | undefined): boolean {
  return node === undefined || isBlankNode(node);
}

export function entriesOf(node: SourceNode | undefined): readonly SourceEntry[] {
  return node?.kind === 'map' ? node.entries : [];
}

/** The value under `key`, unless it was left blank. A faulty value counts as given. */
export function child(node: SourceNode | undefined, key: string): SourceNode | undefined {
  const value = entriesOf(node).find((entry) => entry.key === key)?.value;
  return isBlank(value) && !isFaulty(value) ? undefined : value;
}

export function asScalar(node: SourceNode | undefined): SourceScalar | undefined {
  return node?.kind === 'scalar' && node.value !== null ? node : undefined;
}

export function scalarAt(node: SourceNode | undefined, key: string): SourceScalar | undefined {
  return asScalar(child(node, key));
}

export function located(scalar: SourceScalar): Located {
  return { value: scalar.text, span: scalar.span };
}

export function locatedAt(node: SourceNode | undefined, key: string): Located | undefined {
  const scalar = scalarAt(node, key);
  return scalar && located(scalar);
}

export function numberAt(node: SourceNode | undefined, key: string): number | undefined {
  const value = scalarAt(node, key)?.value;
  return typeof value === 'number' ? value : undefined;
}

/** A list's items; one value is a list of one. */
export function itemsOf(node: SourceNode | undefined): readonly SourceNode[] {
  if (node === undefined || isBlank(node)) return [];
  return node.kind === 'list' ? node.items : [node];
}

export function scalarsOf(node: SourceNode | undefined): SourceScalar[] {
  return itemsOf(node).flatMap((item) => asScalar(item) ?? []);
}

export function mapsOf(node: SourceNode | undefined): SourceMap[] {
  return itemsOf(node).filter((item) => item.kind === 'map');
}

export function isFormula(node: SourceNode | undefined): boolean {
  return node?.kind === 'scalar' && node.text.startsWith('=');
}

/** A computed value as if it had been typed at `span`, so that it meets the same checks. A row becomes its id. */
export function nodeOf(value: Value, span: Span): SourceNode {
  if (value === null || typeof value !== 'object') return scalarOf(value, span);
  if (isList(value)) return { kind: 'list', items: value.map((item) => nodeOf(item, span)), span };
  if (!isRecord(value)) return scalarOf(formatValue(value), span);
  const part = (key: string): SourceNode => {
    const inner = value.get(key);
    return inner === undefined ? faultyNode(span) : nodeOf(inner, span);
  };
  if (value.type.collection !== undefined) return part('id');
  const entries = [...value.type.fields.keys()].map((key) => ({ key, keySpan: span, value: part(key) }));
  return { kind: 'map', entries, span };
}

/** Typed text as a message quotes it: on one line, and cut short. */
export function quoted(text: string): string {
  return `\`${shortened(text)}\``;
}

export function describeNode(node: SourceNode): string {
  if (node.kind !== 'scalar') return node.kind === 'list' ? 'a list' : 'a map';
  if (node.look?.isFormatted) return `${node.value}, shown as ${quoted(node.text)}`;
  return node.value === null ? 'blank' : quoted(node.text);
}
