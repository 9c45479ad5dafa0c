import type { Span } from '../../diagnostics/diagnostic.ts';
import type { FontFace, Fonts } from '../../fonts/fonts.ts';
import type { JobFont, LayoutNode, TextStyle } from '../layout/job.ts';
import type { Origin } from '../template/output.ts';
import { type Draft, isDraft } from './draft.ts';

/** Where a layout node came from, by its id. */
export interface NodeSource {
  readonly span: Span;
  /** The id of the last node inside it. */
  readonly lastId: number;
  /** The field that gives most of its own text or its picture, and how many characters that is. */
  readonly field?: { readonly origin: Origin; readonly weight: number };
  readonly fit?: number;
}

export interface Finished {
  readonly root: LayoutNode;
  readonly fonts: JobFont[];
  readonly sources: NodeSource[];
}

const BOLD_FROM = 600;

/** Numbers the nodes and parts what layout needs, which is plain data, from what only diagnostics need. */
export function finish(top: Draft, fonts: Fonts): Finished {
  const faces: FontFace[] = [];
  const sources: NodeSource[] = [];

  function textStyle({ face: fallback, inherited }: Draft): TextStyle {
    const face = fallback ?? fonts.pick(inherited);
    if (!faces.includes(face)) faces.push(face);
    return {
      font: faces.indexOf(face),
      isSlanted: (inherited.italic && !face.italic) || undefined,
      isThickened: (inherited.weight >= BOLD_FROM && face.weight < BOLD_FROM) || undefined,
      isJustified: inherited.textAlign === 'justify' || undefined,
    };
  }

  function number(draft: Draft): LayoutNode {
    const { tag, style, isInline, isPlaced, art, fit, bleeds, part, keepsInk, level, spaceLevel, span } = draft;
    const id = sources.push({ span, lastId: 0 }) - 1;
    const hasLines =
      id === 0 ||
      tag === 'li' ||
      draft.children.some((child) => !isDraft(child) || String(child.style.display).startsWith('inline'));
    const text = hasLines ? textStyle(draft) : undefined;
    const children: (LayoutNode | string)[] = [];
    let field = draft.origin && art ? { origin: draft.origin, weight: 1 } : undefined;
    for (const child of draft.children) {
      if (isDraft(child)) {
        children.push(number(child));
        continue;
      }
      if (child.origin && child.text.length > (field?.weight ?? 0))
        field = { origin: child.origin, weight: child.text.length };
      children.push(typeof children.at(-1) === 'string' ? children.pop() + child.text : child.text);
    }
    sources[id] = { span, lastId: sources.length - 1, field, fit };
    return {
      id,
      tag,
      style,
      fontSize: draft.inherited.fontSize,
      children,
      text,
      isInline,
      isPlaced,
      art,
      fit,
      bleeds,
      part,
      keepsInk,
      level,
      spaceLevel,
    };
  }

  const root = number(top);
  return { root, fonts: faces.map(({ id, hashedMetrics }) => ({ id, ...hashedMetrics })), sources };
}
