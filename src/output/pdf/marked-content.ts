/** Paints a tagged page, on which everything must be marked as content of some part, or as an artifact. */
import type { DrawNode, GroupNode, TextNode } from '../../drawing/drawing.ts';
import type { Tag } from '../../drawing/structure.ts';
import { hasRightToLeft } from '../../text/direction.ts';
import type { ContentStream } from './content.ts';
import type { Painter } from './painter.ts';
import type { Structure } from './structure.ts';

/** In ems: text that is nearer than this to the text before it is the same word. */
const WORD_GAP = 0.12;
/** No space follows these at the end of a line. */
const RUNS_ON =
  /[\s\u00ad‐/\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\uff01-\uff60-]$/u;

export function paintTagged(
  content: ContentStream,
  page: readonly DrawNode[],
  painter: Painter,
  structure: Structure,
): void {
  const texts = textsIn(page);
  const following = new Map(texts.map((text, index) => [text, texts[index + 1]]));

  function paintRun(nodes: readonly DrawNode[], tag: Tag | undefined): void {
    if (nodes.length === 0) return;
    const own = textsIn(nodes);
    const mark = tag && structure.mark(tag, () => own.map(({ text }) => text).join(' '));
    content.write(tag ? `/${tag.role} <</MCID ${mark}>> BDC` : '/Artifact BMC');
    painter.paint(content, nodes);
    // A screen reader joins the stretches of a paragraph as they are, so a real space must part two words.
    const last = own.at(-1);
    if (tag && last && endsWord(last, following.get(last))) content.endWord(last.font);
    content.write('EMC');
  }

  function paintAll(nodes: readonly DrawNode[], tag: Tag | undefined): void {
    let start = 0;
    for (const [index, node] of nodes.entries()) {
      if (node.kind !== 'group' || !firstTagIn(node)) continue;
      paintRun(nodes.slice(start, index), tag);
      paintGroup(node, tag);
      start = index + 1;
    }
    paintRun(nodes.slice(start), tag);
  }

  function paintGroup(group: GroupNode, around: Tag | undefined): void {
    const { transform, clip, mask, filter, blend, opacity = 1, actualText, children } = group;
    // A layer is painted as one thing, so it can belong to only one part.
    const isWhole = mask || filter || blend || opacity < 1 || actualText;
    const tag = (isWhole ? firstTagIn(group) : group.tag) ?? around;
    if (tag === 'unread' || (tag?.role === 'Figure' && !tag.description)) paintRun([group], undefined);
    else if (isWhole) paintRun([group], tag);
    else if (transform || clip) {
      content.isolated(() => {
        if (transform) content.transform(transform);
        if (clip) content.clip(clip);
        paintAll(children, tag);
      });
    } else {
      if (tag && children.length === 0) structure.note(tag);
      paintAll(children, tag);
    }
  }

  paintAll(page, undefined);
}

function firstTagIn(node: DrawNode): GroupNode['tag'] {
  if (node.kind !== 'group') return undefined;
  let { tag } = node;
  for (const child of node.children) tag ??= firstTagIn(child);
  return tag;
}

/** A lone space is not drawn. */
function textsIn(nodes: readonly DrawNode[], found: TextNode[] = []): TextNode[] {
  for (const node of nodes) {
    if (node.kind === 'group') textsIn(node.children, found);
    else if (node.kind === 'text' && node.text !== ' ') found.push(node);
  }
  return found;
}

function endsWord(text: TextNode, next: TextNode | undefined): boolean {
  if (text.isVertical || RUNS_ON.test(text.text) || hasRightToLeft(text.text)) return false;
  return !next || Math.abs(next.x - text.x - text.width) > WORD_GAP * text.size;
}
