/** From mdast's inline nodes to ours. */
import type { Definition, Nodes, PhrasingContent } from 'mdast';
import type { Span } from '../diagnostics/diagnostic.ts';
import { LIMITS } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { SpanAt } from '../formula/syntax.ts';
import { unmasked } from './markdown.ts';
import { liveIn, markAt } from './marks.ts';
import type { Inline } from './tree.ts';

/** Chinese and Japanese have no spaces, so where their source starts a new line, none is printed. */
const BREAK_IN_UNSPACED =
  /(?<=[\u3001-\u30ff\u3400-\u9fff\uff01-\uff60])\r?\n(?=[\u3001-\u30ff\u3400-\u9fff\uff01-\uff60]|$)|^\r?\n(?=[\u3001-\u30ff\u3400-\u9fff])/g;

/** The document being read. */
export interface Manuscript {
  readonly text: string;
  readonly spanAt: SpanAt;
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

export function inlinesOf(nodes: readonly PhrasingContent[], manuscript: Manuscript): Inline[] {
  const inlines: Inline[] = [];
  /** Where each `[` that may yet open styled words stands in `inlines`. */
  const open: number[] = [];
  for (const node of nodes) {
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
      return { kind: 'text', text: onOneLine(unmasked(node.value)), span: spanOf(node, manuscript) };
    case 'break':
      return { kind: 'break' };
    case 'strong':
    case 'emphasis':
      return { kind: node.type === 'strong' ? 'bold' : 'italic', children: inlinesOf(node.children, manuscript) };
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
    case 'html': {
      const { typed, spanAt } = typedAs(node, manuscript);
      return markAt(typed, 0, spanAt)?.inline ?? { kind: 'text', text: typed };
    }
    case 'inlineCode': {
      // Double backticks are the way to show a live value without working it out.
      const { typed, spanAt } = typedAs(node, manuscript);
      const live = liveIn(typed.slice(1, -1), (offset, length) => spanAt(offset + 1, length));
      return live ?? { kind: 'code', text: onOneLine(unmasked(node.value)) };
    }
    default: {
      const hint =
        'give it a paragraph of its own; for a small picture among words, declare an icon and write `{name}`';
      return manuscript.problems.error('markup-invalid', spanOf(node, manuscript), 'an image cannot stand here', {
        hint,
      });
    }
  }
}

function onOneLine(text: string): string {
  return text.replace(BREAK_IN_UNSPACED, '').replace(/\r\n|\r|\n/g, ' ');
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
