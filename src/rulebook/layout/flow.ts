import { type BookBlock, sideOf, wordsOf } from '../book.ts';
import { setBox, setCode } from './boxes.ts';
import { setContents } from './contents.ts';
import { bodyStyle, type Layout, taggedAs } from './context.ts';
import { setHeading } from './headings.ts';
import { setList } from './lists.ts';
import { setEntry, setFigure, setGallery } from './pictures.ts';
import { type Column, changeFirst, endingWith, ruled, type Strip, strip, withAnchor } from './strip.ts';
import { setSummary } from './summary.ts';
import { setTable } from './table.ts';
import { setText } from './text.ts';
import { setVertical } from './vertical.ts';

/** Blocks as strips, with the spaces between them. */
export function flow(blocks: readonly BookBlock[], column: Column, layout: Layout): Strip[] {
  const strips: Strip[] = [];
  let previous: BookBlock | undefined;
  for (const block of blocks) {
    const last = strips.at(-1);
    if (last && !layout.isNested && (block.kind === 'page-break' || block.kind === 'summary')) {
      strips[strips.length - 1] = { ...last, breakAfter: 'always' };
    }
    const within = { ...layout, direction: sideOf(block, layout.direction), span: block.span ?? layout.span };
    const own = withAnchor(setBlock(block, previous, column, within), block.anchor);
    if (own.length === 0) continue;
    const gap = gapBetween(previous, block, layout) * layout.theme.size;
    const divider =
      block.kind === 'entry' && previous?.kind === 'entry' ? ruled(column, 0, layout.theme.colors.rule) : undefined;
    for (const each of changeFirst(own, () => ({ gap, divider, startsBlock: !layout.isNested }))) strips.push(each);
    previous = block;
  }
  // Nothing follows a closing heading for it to stay with.
  return strips.at(-1)?.breakAfter === 'never' ? endingWith(strips, 'free') : strips;
}

function setBlock(block: BookBlock, previous: BookBlock | undefined, column: Column, layout: Layout): Strip[] {
  switch (block.kind) {
    case 'heading':
      return setHeading(block.content, block.level, column, layout);
    case 'paragraph': {
      const lines = setText(block.content, bodyStyle(layout, block.isSmall ? 0.88 : 1), column, taggedAs(layout, 'P'));
      const introduces = block.leadsOn || wordsOf(block.content).trimEnd().endsWith(':');
      // One line under a heading is too little to end a page with.
      return introduces || (lines.length === 1 && previous?.kind === 'heading') ? endingWith(lines, 'avoid') : lines;
    }
    case 'list':
      return setList(block, column, taggedAs(layout, 'L', { isNumbered: block.start !== undefined }));
    case 'code':
      return setCode(block.text, column, layout);
    case 'rule':
      return [strip(1, [ruled(column, 0.5, layout.theme.colors.rule, 0.7)], 'avoid')];
    case 'page-break':
      return [];
    case 'contents':
      return setContents(block.depth, previous?.kind === 'heading', column, layout);
    case 'table':
      return setTable(block, column, layout);
    case 'figure':
      return setFigure(block, column, taggedAs(layout, 'Div'));
    case 'gallery':
      return setGallery(block, column, taggedAs(layout, 'Div'));
    case 'entry':
      return setEntry(block, column, taggedAs(layout, 'Sect'));
    case 'box':
      return setBox(block, column, taggedAs(layout, block.tone === 'quote' ? 'BlockQuote' : 'Div'));
    case 'vertical':
      return setVertical(block, column, layout);
    case 'summary':
      return setSummary(block, column, layout);
    default:
      return 'blocks' in block ? flow(block.blocks, column, layout) : [];
  }
}

/** In ems. A heading lies nearer to what it heads than to what it follows. */
function gapBetween(previous: BookBlock | undefined, block: BookBlock, { isNested, listDepth }: Layout): number {
  const isNextHeading = block.kind === 'heading' && previous?.kind === 'heading' && block.level <= previous.level;
  if (previous?.kind === 'heading' && !isNextHeading) {
    if (previous.level === 1 && !isNested) return 0.8;
    return isProse(block) ? 0.35 : 0.6;
  }
  if (block.kind === 'heading') return isNested ? 0.9 : ([2, 1.35, 1][block.level - 1] ?? 0.8);
  if (block.kind === 'entry' && previous?.kind === 'entry') return 1.4;
  if (previous && isProse(previous) && isProse(block)) {
    if (listDepth) return 0.25;
    return block.kind === 'list' ? 0.4 : 0.55;
  }
  return isNested ? 0.65 : 0.95;
}

function isProse(block: BookBlock): boolean {
  return block.kind === 'paragraph' || block.kind === 'list';
}
