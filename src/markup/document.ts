import type { Definition, Html, Nodes, Paragraph, PhrasingContent, RootContent, Table } from 'mdast';
import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { counted } from '../diagnostics/wording.ts';
import { readDirective } from './directive.ts';
import { placesIn } from './inline.ts';
import { unmasked } from './markdown.ts';
import { extentOf, inlinesOf, type Manuscript, spanOf, withoutQuoteMarks } from './phrases.ts';
import { readInPieces } from './pieces.ts';
import { isWithinLimits } from './size.ts';
import type { Block, Directive } from './tree.ts';

const NESTING_HINT = 'use fewer lists, quotations and blocks inside one another';

/** Reads a rulebook: Markdown with tables, our inline marks, and block directives. Raw HTML stays text. */
export function parseDocument(source: string, file: string, problems: Problems): Block[] {
  const text = source.replace(/^\uFEFF+/, '');
  const spanAt = placesIn(text, { file, line: 1, column: 1 });
  if (text.length > LIMITS.rulesCharacters.most) {
    return reportLimit(problems, 'rulesCharacters', spanAt(0), 'this file', 'split it into several rulebooks') ?? [];
  }
  if (!isWithinLimits(text, spanAt, problems)) return [];
  const root = readInPieces(text);
  const definitions = new Map<string, Definition>();
  const manuscript: Manuscript = { text, spanAt, definitions, problems };
  const tooDeep = survey(root, 0, definitions);
  if (tooDeep) return reportLimit(problems, 'nesting', spanOf(tooDeep, manuscript), 'this text', NESTING_HINT) ?? [];
  return blocksOf(root.children, manuscript, 0);
}

/** Gathers the link definitions, and gives the first node that lies too deep. */
function survey(node: Nodes, depth: number, definitions: Map<string, Definition>): Nodes | undefined {
  if (depth > LIMITS.nesting.most) return node;
  if (node.type === 'definition' && !definitions.has(node.identifier)) definitions.set(node.identifier, node);
  for (const child of 'children' in node ? node.children : []) {
    const tooDeep = survey(child, depth + 1, definitions);
    if (tooDeep) return tooDeep;
  }
  return undefined;
}

function blocksOf(nodes: readonly RootContent[], manuscript: Manuscript, depth: number): Block[] {
  const [first] = nodes;
  if (first && depth > LIMITS.nesting.most) {
    return reportLimit(manuscript.problems, 'nesting', spanOf(first, manuscript), 'this block', NESTING_HINT) ?? [];
  }
  const closers = pairFences(nodes);
  const blocks: Block[][] = [];
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index];
    if (node?.type === 'html') {
      const last = closers.get(index) ?? index;
      blocks.push(directiveOf(node, nodes.slice(index + 1, last + 1), manuscript, depth));
      index = last;
    } else if (node) {
      blocks.push(blockOf(node, manuscript, depth));
    }
  }
  return blocks.flat();
}

function fenceOf(node: Html): { colons: number; isCloser: boolean } {
  const colons = /^:*/.exec(node.value)?.[0].length ?? 0;
  return { colons, isCloser: node.value.trim().length === colons };
}

/** Where each `:::` block ends. A closer ends the innermost block with as many colons, else the innermost. */
function pairFences(nodes: readonly RootContent[]): Map<number, number> {
  const closers = new Map<number, number>();
  const open: { index: number; colons: number }[] = [];
  for (const [index, node] of nodes.entries()) {
    if (node.type !== 'html') continue;
    const { colons, isCloser } = fenceOf(node);
    if (isCloser) {
      const match = open.slice(-LIMITS.nesting.most).findLast((fence) => fence.colons === colons);
      const [opener] = open.splice(match ? open.lastIndexOf(match) : -1);
      if (opener) closers.set(opener.index, index);
    } else if (colons > 2) {
      open.push({ index, colons });
    }
  }
  return closers;
}

/** `inside` is the body and then the closing fence, or nothing where there is none. */
function directiveOf(node: Html, inside: readonly RootContent[], manuscript: Manuscript, depth: number): Directive[] {
  const { text, spanAt, problems } = manuscript;
  const { colons, isCloser } = fenceOf(node);
  const closer = inside.at(-1);
  if (isCloser) {
    const hint = 'remove it, or start its block with three colons and indent both lines alike';
    return problems.error('directive-unclosed', spanOf(node, manuscript), 'this `:::` closes nothing', { hint }) ?? [];
  }
  if (colons > 2 && !closer) {
    const hint = 'end it with `:::` on a line of its own, indented alike; or, if it has no body, start it with `::`';
    return problems.error('directive-unclosed', spanOf(node, manuscript), 'this block is never closed', { hint }) ?? [];
  }
  const [start, end] = extentOf(node);
  const directive = readDirective(text.slice(start, end), (offset, length) => spanAt(start + offset, length), problems);
  if (!directive || !closer) return directive ? [directive] : [];

  const lines = withoutQuoteMarks(text.slice(end, extentOf(closer)[0]), directive.span.column - 1);
  const lineBreak = lines.startsWith('\r\n') ? 2 : 1;
  let blocks: Block[] | undefined;
  const body = {
    raw: { value: lines.slice(lineBreak, lines.lastIndexOf('\n') + 1), span: spanAt(end + lineBreak) },
    get blocks(): Block[] {
      blocks ??= blocksOf(inside.slice(0, -1), manuscript, depth + 1);
      return blocks;
    },
  };
  return [{ ...directive, body }];
}

function blockOf(node: RootContent, manuscript: Manuscript, depth: number): Block[] {
  const span = spanOf(node, manuscript);
  switch (node.type) {
    case 'heading':
      return [{ kind: 'heading', level: node.depth, content: inlinesOf(node.children, manuscript), span }];
    case 'paragraph':
      return paragraphOf(node, manuscript);
    case 'list': {
      const items = node.children.map((item) => blocksOf(item.children, manuscript, depth + 1));
      return [{ kind: 'list', ...(node.ordered && { start: node.start ?? 1 }), items, span }];
    }
    case 'blockquote':
      return [{ kind: 'quote', blocks: blocksOf(node.children, manuscript, depth + 1), span }];
    case 'code':
      return [{ kind: 'code', text: unmasked(node.value).replace(/\r\n?/g, '\n'), span }];
    case 'thematicBreak':
      return [{ kind: 'rule', span }];
    case 'table':
      return [tableOf(node, manuscript)];
    default:
      return [];
  }
}

/** An image is a block, so it parts the words before it from those after. */
function paragraphOf(paragraph: Paragraph, manuscript: Manuscript): Block[] {
  const blocks: Block[] = [];
  let words: PhrasingContent[] = [];
  const endWords = (): void => {
    const first = words.find((node) => node.type !== 'break' && (node.type !== 'text' || node.value.trim() !== ''));
    const span = spanOf(blocks.length === 0 ? paragraph : (first ?? paragraph), manuscript);
    if (first) blocks.push({ kind: 'paragraph', content: inlinesOf(words, manuscript), span });
    words = [];
  };
  for (const node of paragraph.children) {
    if (node.type !== 'image' && node.type !== 'imageReference') {
      words.push(node);
      continue;
    }
    endWords();
    const target = node.type === 'image' ? node : manuscript.definitions.get(node.identifier);
    const caption = unmasked(target?.title ?? node.alt ?? '');
    blocks.push({ kind: 'image', path: unmasked(target?.url ?? ''), caption, span: spanOf(node, manuscript) });
  }
  endWords();
  return blocks;
}

function tableOf(table: Table, manuscript: Manuscript): Block {
  const align = (table.align ?? []).map((alignment) => alignment ?? undefined);
  const rows = table.children.map(({ children: cells }) => {
    const extra = cells.slice(align.length).find((cell) => cell.children.length > 0);
    if (extra) {
      const message = `this row has ${counted(cells.length, 'cell')}, but the header has ${align.length}`;
      const hint = 'add a column to the header, or write `\\|` for a bar inside a cell';
      manuscript.problems.error('markup-invalid', spanOf(extra, manuscript), message, { hint });
    }
    return align.map((_, column) => inlinesOf(cells[column]?.children ?? [], manuscript));
  });
  return { kind: 'table', align, rows, span: spanOf(table, manuscript) };
}
