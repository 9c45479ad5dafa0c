import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Color } from '../../drawing/drawing.ts';
import type { FontFace } from '../../fonts/fonts.ts';
import type { Variables } from '../css/cascade.ts';
import type { Words } from '../html/element.ts';
import type { LayoutNode } from '../layout/job.ts';
import type { Origin } from '../template/output.ts';

/** What an element hands down that cutsheet itself must know. Layout inherits the rest. */
export interface Inherited {
  /** Two with the same id differ only in their variables. */
  readonly id: number;
  readonly variables: Variables;
  readonly color: Color;
  readonly family: string;
  readonly weight: number;
  readonly italic: boolean;
  readonly fontSize: number;
  readonly textTransform: string;
  readonly textAlign: string;
  readonly whiteSpace: string;
  readonly direction?: string;
  /** What inline SVG below it is painted with. */
  readonly svgStyle: ReadonlyMap<string, string>;
}

/** A styled element on its way to being a `LayoutNode`. */
export interface Draft
  extends Pick<
    LayoutNode,
    'tag' | 'isInline' | 'isPlaced' | 'art' | 'fit' | 'bleeds' | 'part' | 'keepsInk' | 'level' | 'spaceLevel'
  > {
  readonly style: Record<string, string | number>;
  readonly inherited: Inherited;
  children: (Draft | Words)[];
  readonly span: Span;
  readonly origin?: Origin;
  /** A fallback font, in place of the inherited family's. */
  readonly face?: FontFace;
  /** It is part of a field's text. */
  readonly isMarkup?: boolean;
}

export function isDraft(node: Draft | Words): node is Draft {
  return 'tag' in node;
}

/** An element that the template did not write, inside `parent`. */
export function anonymous(parent: Draft, display: 'inline' | 'block', children: Draft['children']): Draft {
  const { inherited, span, face } = parent;
  return { tag: 'div', style: { display }, isInline: display === 'inline', inherited, span, face, children };
}

export function laysOutItems({ style }: Pick<Draft, 'style'>): boolean {
  return /flex|grid/.test(String(style.display));
}
