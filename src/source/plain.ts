import type { Span } from '../diagnostics/diagnostic.ts';
import type { CellLook, SourceNode, SourceScalar } from './node.ts';

/** A value with no place in any file. `null` is blank. */
export type PlainValue = SourceScalar['value'] | readonly PlainValue[] | { readonly [key: string]: PlainValue };

/** A scalar whose every character is at one place: a cell, or a value that was worked out. */
export class FixedScalar implements SourceScalar {
  readonly kind = 'scalar';

  constructor(
    readonly text: string,
    readonly value: SourceScalar['value'],
    readonly isCell: boolean,
    readonly span: Span,
    readonly look?: CellLook,
  ) {}

  spanAt(): Span {
    return this.span;
  }
}

/** A scalar that nobody typed, such as a generated row's, to be reported at `span`. */
export function scalarOf(value: SourceScalar['value'], span: Span): SourceScalar {
  return new FixedScalar(value === null ? '' : String(value), value, false, span);
}

/** The values of a node, without their places. */
export function plainOf(node: SourceNode): PlainValue {
  if (node.kind === 'scalar') return node.value;
  if (node.kind === 'list') return node.items.map(plainOf);
  return Object.fromEntries(node.entries.map(({ key, value }) => [key, plainOf(value)]));
}

export function isBlank(node: SourceNode): boolean {
  return node.kind === 'scalar' && node.value === null;
}
