/** The Markdown parser slows with the square of a text's length, so a long book is read a piece at a time. */
import type { Nodes, Root, RootContent } from 'mdast';
import { readMarkdown } from './markdown.ts';

const PIECE_LENGTH = 4000;
/** A line at the margin, after a blank one, ends every list, quotation and table, unless it is a list's next item. */
const FRESH_START = /\n\r?\n(?![\s\uFEFF]|[-+*]\s|\d{1,9}[.)]\s)/g;
const DEFINITION = /^ {0,3}\[(?!\^)([^[\]\n]{1,200})\]:/gm;
const LABEL = /\[([^[\]]{1,200})\]/g;

/** The same tree as reading the text whole, but only the offsets of its positions are right. */
export function readInPieces(text: string): Root {
  const defined = new Set(Array.from(text.matchAll(DEFINITION), ([, label = '']) => normalized(label)));
  const pieces: RootContent[][] = [];
  let [start, length] = [0, PIECE_LENGTH];
  while (start < text.length) {
    FRESH_START.lastIndex = start + length;
    const end = FRESH_START.test(text) ? FRESH_START.lastIndex : text.length;
    const piece = text.slice(start, end);
    const before = definitionsFor(piece, defined);
    const nodes = readMarkdown(before + piece).children.filter((node) => offsetOf(node, 'start') >= before.length);
    const last = nodes.at(-1);
    if (end < text.length && last?.type === 'code' && offsetOf(last, 'end') >= before.length + piece.length - 1) {
      // The cut fell inside fenced code.
      length = 2 * piece.length;
      continue;
    }
    for (const node of nodes) shift(node, start - before.length);
    pieces.push(nodes);
    [start, length] = [end, PIECE_LENGTH];
  }
  return { type: 'root', children: pieces.flat() };
}

/** Stand-ins for the link definitions that a piece uses, which may lie in another. */
function definitionsFor(piece: string, defined: ReadonlySet<string>): string {
  const used = new Set(Array.from(piece.matchAll(LABEL), ([, label = '']) => normalized(label)));
  return [...used].map((label) => (defined.has(label) ? `[${label}]: <>\n\n` : '')).join('');
}

function normalized(label: string): string {
  return label.trim().replace(/\s+/g, ' ').toLowerCase();
}

function offsetOf(node: Nodes, side: 'start' | 'end'): number {
  return node.position?.[side].offset ?? 0;
}

function shift(root: Nodes, by: number): void {
  const waiting = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    const { position } = node;
    if (position) {
      position.start = { ...position.start, offset: offsetOf(node, 'start') + by };
      position.end = { ...position.end, offset: offsetOf(node, 'end') + by };
    }
    for (const child of 'children' in node ? node.children : []) waiting.push(child);
  }
}
