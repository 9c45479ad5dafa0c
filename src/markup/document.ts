import type { Definition, FootnoteDefinition, Html, Nodes, Paragraph, Root, RootContent, Table } from 'mdast';
import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { counted } from '../diagnostics/wording.ts';
import type { SpanAt } from '../formula/syntax.ts';
import { Memo } from '../units/memo.ts';
import { withoutComments } from './comments.ts';
import { readDirective } from './directive.ts';
import { placesIn } from './inline.ts';
import { unmasked } from './markdown.ts';
import { extentOf, inlinesOf, type Manuscript, phraseOf, spanOf, withBraces, withoutQuoteMarks } from './phrases.ts';
import { readInPieces } from './pieces.ts';
import { isWithinLimits } from './size.ts';
import { withLinesJoined } from './soft-breaks.ts';
import type { Block, Directive, Image, Inline } from './tree.ts';

const NESTING_HINT = 'use fewer lists, quotations and blocks inside one another';

/** A build reads each book for its replays, for the rows that it pictures, and to set it. */
const trees = new Memo<Root>(200_000);

/** Reads a rulebook: GitHub's Markdown, our inline marks, and block directives. Comments are gone from the result. */
export function parseDocument(given: string, file: string, problems: Problems, places?: SpanAt): Block[] {
  const source = given.replace(/^\uFEFF+/, '');
  const inSource = places ?? placesIn(source, { file, line: 1, column: 1 });
  if (source.length > LIMITS.rulesCharacters.most) {
    return reportLimit(problems, 'rulesCharacters', inSource(0), 'this file', 'split it into several rulebooks') ?? [];
  }
  const { text, spanAt, sourceOffset, blanked } = withoutComments(source, inSource, problems);
  if (!isWithinLimits(text, spanAt, problems)) return [];
  const root = trees.get(text, () => readInPieces(text));
  const defined = { definitions: new Map<string, Definition>(), footnotes: new Set<string>() };
  const manuscript: Manuscript = {
    text,
    spanAt,
    inPlace: (start, end) => ({ value: blanked.slice(sourceOffset(start), sourceOffset(end)), span: spanAt(start) }),
    ...defined,
    warnedTags: new Set(),
    problems,
  };
  const tooDeep = survey(root, 0, defined);
  if (tooDeep) return reportLimit(problems, 'nesting', spanOf(tooDeep, manuscript), 'this text', NESTING_HINT) ?? [];
  return blocksOf(root.children, manuscript, 0);
}

/** Gathers the definitions of links and footnotes, and gives the first node that lies too deep. */
function survey(
  node: Nodes,
  depth: number,
  defined: { definitions: Map<string, Definition>; footnotes: Set<string> },
): Nodes | undefined {
  const { definitions, footnotes } = defined;
  if (depth > LIMITS.nesting.most) return node;
  if (node.type === 'definition' && !definitions.has(node.identifier)) definitions.set(node.identifier, node);
  if (node.type === 'footnoteDefinition') footnotes.add(labelOf(node));
  for (const child of 'children' in node ? node.children : []) {
    const tooDeep = survey(child, depth + 1, defined);
    if (tooDeep) return tooDeep;
  }
  return undefined;
}

function labelOf({ label, identifier }: FootnoteDefinition): string {
  return (label ?? identifier).toLowerCase();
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

  const typed = manuscript.inPlace(end, extentOf(closer)[0]);
  const lines = withoutQuoteMarks(typed.value, directive.span.column - 1);
  let blocks: Block[] | undefined;
  const body = {
    raw: {
      value: lines.slice(lines.indexOf('\n') + 1, lines.lastIndexOf('\n') + 1),
      span: { file: typed.span.file, line: typed.span.line + 1, column: 1 },
    },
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
    case 'heading': {
      const { words, braces } = withBraces(node.children, manuscript);
      return [{ kind: 'heading', level: node.depth, content: phraseOf(words, manuscript), braces, span }];
    }
    case 'footnoteDefinition':
      return [{ kind: 'footnote', label: labelOf(node), blocks: blocksOf(node.children, manuscript, depth + 1), span }];
    case 'paragraph':
      return paragraphOf(node, manuscript);
    case 'list': {
      const items = node.children.map((item) => blocksOf(item.children, manuscript, depth + 1));
      const ticks = node.children.map((item) => item.checked ?? undefined);
      const hasTicks = ticks.some((tick) => tick !== undefined);
      return [
        { kind: 'list', ...(node.ordered && { start: node.start ?? 1 }), items, ...(hasTicks && { ticks }), span },
      ];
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

/** A picture that is a block parts the words before it from those after. One that floats goes before them all. */
function paragraphOf(paragraph: Paragraph, manuscript: Manuscript): Block[] {
  const { words: nodes, braces } = withBraces(paragraph.children, manuscript);
  const inlines = inlinesOf(nodes, manuscript);
  const [floats, blocks]: [Block[], Block[]] = [[], []];
  let words: Inline[] = [];
  const endWords = (): void => {
    const first = words.find((inline) => !isBlank(inline));
    const span = (blocks.length > 0 && first && 'span' in first && first.span) || spanOf(paragraph, manuscript);
    if (first) blocks.push({ kind: 'paragraph', content: withLinesJoined(words), braces, span });
    words = [];
  };
  for (const [index, inline] of inlines.entries()) {
    if (inline.kind === 'image' && hasOption(inline, 'float')) floats.push(inline);
    else if (inline.kind === 'image' && standsApart(inline, index, inlines)) {
      endWords();
      blocks.push(inline);
    } else words.push(inline);
  }
  endWords();
  return [...floats, ...blocks];
}

function isBlank(inline: Inline): boolean {
  return inline.kind === 'break' || (inline.kind === 'text' && inline.text.trim() === '');
}

function hasOption({ braces }: Image, ...keys: string[]): boolean {
  return braces?.options.some(({ key }) => keys.includes(key.value)) ?? false;
}

/** It has its line to itself. With no size, it may also share it with other pictures, or follow a whole sentence. */
function standsApart(image: Image, index: number, inlines: readonly Inline[]): boolean {
  const isSized = hasOption(image, 'width', 'height');
  function isClear(step: number, edge: RegExp): boolean {
    for (let at = index + step; ; at += step) {
      const next = inlines[at];
      if (!next || next.kind === 'break' || (next.kind === 'text' && edge.test(next.text))) return true;
      if (!isBlank(next) && (isSized || next.kind !== 'image')) return false;
    }
  }
  return isClear(-1, isSized ? /[\r\n]$/ : /[\r\n.:!?。：] *$/) && isClear(1, /^[\r\n]/);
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
    return align.map((_, column) => phraseOf(cells[column]?.children ?? [], manuscript));
  });
  return { kind: 'table', align, rows, span: spanOf(table, manuscript) };
}
