import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Drawing } from '../../drawing/drawing.ts';
import type { Declaration } from '../css/declarations.ts';
import type { Origin } from '../template/output.ts';

/** An element of one face, with its row's data in place. */
export interface Element {
  readonly tag: string;
  readonly attributes: Map<string, string>;
  /** Those of its `style` attribute. */
  readonly declarations: readonly Declaration[];
  readonly children: ElementContent[];
  readonly parent?: Element;
  readonly span: Span;
  /** The field that it was made from. Such an element belongs to the line of text around it, even in a flex row. */
  readonly origin?: Origin;
  readonly isMarkup?: boolean;
  /** It only marks text out for CSS, so a face's content hash sees through it. */
  readonly isTransparent?: boolean;
  /** For a bullet, the sign that was typed to make it. */
  readonly typed?: string;
  readonly art?: { readonly drawing: Drawing; readonly kind: 'icon' | 'picture' };
}

export interface Words {
  readonly text: string;
  /** It is a number, so a hyphen in it prints as a minus. */
  readonly isFigures?: boolean;
  readonly span: Span;
  readonly origin?: Origin;
}

export type ElementContent = Element | Words;

export function isElement(content: ElementContent): content is Element {
  return 'tag' in content;
}
