import { type Located, type Span, spanWithin } from '../diagnostics/diagnostic.ts';
import { shortened } from './format.ts';

export type SpanAt = (offset: number, length?: number) => Span;

/** Text that knows where each of its characters is typed. A `SourceScalar` is one. */
export interface PlacedText {
  readonly text: string;
  readonly spanAt: SpanAt;
}

/** A formula as typed. A leading `=` is skipped. */
export type FormulaSource = PlacedText | (Located & { readonly spanAt?: SpanAt });

export type Operator = '+' | '-' | '*' | '/' | '=' | '!=' | '<' | '<=' | '>' | '>=' | 'in' | 'not in' | 'and' | 'or';

export interface Extent {
  readonly source: PlacedText;
  readonly start: number;
  readonly end: number;
}

export type Shape =
  | { readonly kind: 'literal'; readonly value: number | string | boolean }
  | { readonly kind: 'dice'; readonly count: number; readonly sides: number }
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'list'; readonly items: readonly Node[] }
  | { readonly kind: 'field'; readonly of: Node; readonly name: string; readonly nameAt: Extent }
  | { readonly kind: 'call'; readonly name: string; readonly nameAt: Extent; readonly inputs: readonly Node[] }
  | { readonly kind: 'unary'; readonly operator: '-' | '+' | 'not'; readonly of: Node }
  | { readonly kind: 'binary'; readonly operator: Operator; readonly left: Node; readonly right: Node }
  | { readonly kind: 'where'; readonly list: Node; readonly condition: Node };

export type Node = Shape & Extent & { readonly height: number };

export type NodeOf<Kind extends Node['kind']> = Extract<Node, { kind: Kind }>;

export function placed(source: FormulaSource): PlacedText {
  if ('text' in source) return source;
  const { value, span, spanAt } = source;
  return { text: value, spanAt: spanAt ?? ((offset, length) => spanWithin(span, value, offset, length)) };
}

export function spanOf({ source, start, end }: Extent): Span {
  return source.spanAt(start, Math.max(1, end - start));
}

/** As typed, in backticks, for a message. */
export function quoted({ source, start, end }: Extent): string {
  return `\`${shortened(source.text.slice(start, end))}\``;
}

/** How many nodes it is made of. */
export function sizeOf(node: Node): number {
  return childrenOf(node).reduce((sum, child) => sum + sizeOf(child), 1);
}

export function childrenOf(shape: Shape): readonly Node[] {
  switch (shape.kind) {
    case 'list':
      return shape.items;
    case 'call':
      return shape.inputs;
    case 'field':
    case 'unary':
      return [shape.of];
    case 'binary':
      return [shape.left, shape.right];
    case 'where':
      return [shape.list, shape.condition];
    default:
      return [];
  }
}
