/** From mdast's inline nodes to ours. */

import type { Definition, Nodes, PhrasingContent } from 'mdast';
import type { Located, Span } from '../diagnostics/diagnostic.ts';
import { LIMITS } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { SpanAt } from '../formula/syntax.ts';
import { readBraces } from './directive.ts';
import { readTag } from './html.ts';
import { unmasked } from './markdown.ts';
import { liveIn, markAt } from './marks.ts';
import { withLinesJoined } from './soft-breaks.ts';
import type { Braces, Inline } from './tree.ts';

/** The document being read. */
export interface Manuscript {
  /** Without its comments. */
  readonly text: string;
  readonly spanAt: SpanAt;
  /** A stretch of `text` with the lines and columns that it has in the file. */
  inPlace(start: number, end: number): Located;
  readonly footnotes: ReadonlySet<string>;
  readonly warnedTags: Set<string>;
  readonly definitions: ReadonlyMap<string, Definition>;
  readonly problems: Problems;
}

export function extentOf({ position }: Nodes): readonly [start: number, end: number] {
  return [position?.start.offset ?? 0, position?.end.offset ?? 0];
}

/** The node's first line. */
export function spanOf(node: Nodes, manuscript: Manuscript): Span {
  const [start, end] = extentOf(node);
  const lineLength = manuscript.text.slice(start, end).search(/[\r\n]/);
  return manuscript.spanAt(start, lineLength < 0 ? end - start : lineLength);
}

/** The whole text of a paragraph, heading or cell. */
export function phraseOf(nodes: readonly PhrasingContent[], manuscript: Manuscript): Inline[] {
  return withLinesJoined(inlinesOf(nodes, manuscript));
}

/** A heading's or paragraph's words, and the braces that end it. */
export function withBraces(
  nodes: readonly PhrasingContent[],
  manuscript: Manuscript,
): { words: readonly PhrasingContent[]; braces?: Braces } {
  const [before, last] = [nodes.at(-2), nodes.at(-1)];
  const isApart = before?.type === 'text' && /(?<!\])\s$/.test(before.value);
  if (!last || !isApart || !/^\{:? *(?:[.#]|span\b)/.test(bracesIn(last) ?? '')) return { words: nodes };
  const value = before.value.trimEnd();
  if (value === '' && isImage(nodes.at(-3))) return { words: nodes };
  const { typed, spanAt } = typedAs(last, manuscript);
  return {
    words: [...nodes.slice(0, -2), { ...before, value }],
    braces: readBraces(typed, spanAt, manuscript.problems),
  };
}

function isImage(node: PhrasingContent | undefined): boolean {
  return node?.type === 'image' || node?.type === 'imageReference';
}

function bracesIn(node: PhrasingContent | undefined): string | undefined {
  return node?.type === 'html' && /^\{(?:[:. ]|#\p{L}|span\b|[\p{L}-]+ *=|(?:width|height|float) *:)/u.test(node.value)
    ? node.value
    : undefined;
}

export function inlinesOf(nodes: readonly PhrasingContent[], manuscript: Manuscript): Inline[] {
  const inlines: Inline[] = [];
  /** Where each `[` that may yet open styled words stands in `inlines`. */
  const open: number[] = [];
  for (const [index, node] of nodes.entries()) {
    const before = nodes[index - 1];
    const gap = before?.type === 'text' && before.value === ' ' ? 1 : 0;
    const image = bracesIn(node) && isImage(nodes[index - 1 - gap]) ? inlines.at(-1 - gap) : undefined;
    if (image?.kind === 'image') {
      const { typed, spanAt } = typedAs(node, manuscript);
      inlines.splice(-1 - gap, 2, { ...image, braces: readBraces(typed, spanAt, manuscript.problems) });
      continue;
    }
    const { typed = '', spanAt } = node.type === 'html' ? typedAs(node, manuscript) : {};
    if (typed === '[' && open.length < LIMITS.nesting.most) open.push(inlines.length);
    const start = typed.startsWith(']') ? open.pop() : undefined;
    if (start === undefined || !spanAt) {
      const inline = inlineOf(node, manuscript);
      if (inline) inlines.push(inline);
    } else {
      const style = { value: typed.slice(1), span: spanAt(1, typed.length - 1) };
      const children = inlines.splice(start).slice(1);
      inlines.push({ kind: 'styled', style, children });
    }
  }
  return inlines;
}

function inlineOf(node: PhrasingContent, manuscript: Manuscript): Inline | undefined {
  switch (node.type) {
    case 'text':
      return { kind: 'text', text: unmasked(node.value), span: spanOf(node, manuscript) };
    case 'break':
      return { kind: 'break' };
    case 'strong':
    case 'emphasis':
      return { kind: node.type === 'strong' ? 'bold' : 'italic', children: inlinesOf(node.children, manuscript) };
    case 'delete':
      return { kind: 'struck', children: inlinesOf(node.children, manuscript) };
    case 'image':
    case 'imageReference': {
      const target = node.type === 'image' ? node : manuscript.definitions.get(node.identifier);
      const [path = '', description = ''] = [target?.url, node.alt].map((part) => unmasked(part ?? ''));
      const title = typeof target?.title === 'string' ? unmasked(target.title) : undefined;
      return { kind: 'image', path, description, title, span: spanOf(node, manuscript) };
    }
    case 'link':
    case 'linkReference': {
      const url = node.type === 'link' ? node.url : manuscript.definitions.get(node.identifier)?.url;
      // A line only looked like its definition.
      if (url === undefined) return { kind: 'text', text: typedAs(node, manuscript).typed.replace(/\s+/g, ' ') };
      return {
        kind: 'link',
        url: unmasked(url),
        children: inlinesOf(node.children, manuscript),
        span: spanOf(node, manuscript),
      };
    }
    case 'html':
      return markOf(node, manuscript);
    case 'inlineCode': {
      // Double backticks are the way to show a live value without working it out.
      const { typed, spanAt } = typedAs(node, manuscript);
      const live = liveIn(typed.slice(1, -1), (offset, length) => spanAt(offset + 1, length));
      return live ?? { kind: 'code', text: unmasked(node.value) };
    }
    default:
      return undefined;
  }
}

function markOf(node: PhrasingContent, manuscript: Manuscript): Inline | undefined {
  const { typed, spanAt } = typedAs(node, manuscript);
  const { problems } = manuscript;
  const span = spanOf(node, manuscript);
  const asTyped: Inline = { kind: 'text', text: typed, span };
  if (typed.startsWith('<')) return readTag(typed, span, manuscript.warnedTags, problems);
  if (typed.startsWith('http')) return { kind: 'link', url: typed, children: [asTyped], span };
  if (!typed.startsWith('[^')) return markAt(typed, 0, spanAt)?.inline ?? asTyped;
  const label = typed.slice(2, -1).toLowerCase();
  if (manuscript.footnotes.has(label)) return { kind: 'footnote', label, span };
  problems.warning('footnote-unmatched', span, `\`${typed}\` has no note, and is printed as typed`, {
    hint: `add a line such as \`${typed}: The note.\``,
  });
  return asTyped;
}

function typedAs(node: Nodes, manuscript: Manuscript): { typed: string; spanAt: SpanAt } {
  const [start, end] = extentOf(node);
  return {
    typed: withoutQuoteMarks(manuscript.text.slice(start, end)),
    spanAt: (offset, length) => manuscript.spanAt(start + offset, length),
  };
}

/** Blanks the `>` that start the later lines of a quotation, keeping every character's place. */
export function withoutQuoteMarks(text: string, columns = Number.POSITIVE_INFINITY): string {
  return text.replace(
    /\n[ \t>]+/g,
    (prefix) => prefix.slice(0, columns + 1).replaceAll('>', ' ') + prefix.slice(columns + 1),
  );
}
