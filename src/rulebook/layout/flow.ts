import { allBlocks, allInlines, type BookBlock, textsOf, wordsOf } from '../book.ts';
import type { Part } from '../design/part.ts';
import { boxed, setBox, setEmpty, setPart } from './boxes.ts';
import { type ColumnGrid, gridOf, inPlace } from './columns.ts';
import { setContents, setGlossary, setIndex } from './contents.ts';
import { gapBetween, type Layout, taggedAs, within } from './context.ts';
import { type Floated, floatOf, wrapsRound } from './floats.ts';
import { setHeading, setOpener } from './headings.ts';
import { setList } from './lists.ts';
import { isForced } from './paginate.ts';
import { setEntry, setFigure, setGallery } from './pictures.ts';
import {
  type BreakRule,
  type Column,
  changeFirst,
  clearOf,
  endingWith,
  type Notch,
  type Strip,
  strip,
  together,
  withAnchor,
} from './strip.ts';
import { setSummary } from './summary.ts';
import { isTooWideFor, setTable } from './table.ts';
import { setVertical } from './vertical.ts';

/** In ems: how wide an index's columns are, where the book has none of its own. */
const INDEX_COLUMN = 14;
/** A larger gallery spans the columns, so that its rows line up. */
const MOST_IN_A_COLUMN = 6;
/** In ems: the least space where the columns change, so that the eye does not read on down. */
const BETWEEN_BANDS = 1.3;

/** Gathers the strips of one block after another, with the spaces between them and the room that a float takes. */
class Flow {
  readonly strips: Strip[] = [];
  previous?: { readonly block: BookBlock; readonly part: Part };
  /** What is left of a float, below the last strip. */
  #notch?: Notch;
  /** Nothing stands beside the float yet, or has been set at all, so the next block needs no space above it. */
  #isLevel: boolean;
  /** How the last strip would have ended, had no float been beside it. */
  #ownBreak: BreakRule = 'free';

  constructor(notch: Notch | undefined) {
    this.#notch = notch;
    this.#isLevel = notch !== undefined;
  }

  /** `whole` is the room for a block that spans the columns of `grid`. */
  addAll(blocks: readonly BookBlock[], whole: Column, around: Layout, grid: ColumnGrid | undefined): void {
    for (const [index, part] of around.part.blocks(blocks).entries()) {
      const block = blocks[index] as BookBlock;
      const layout = { ...around, part, direction: part.direction, span: block.span ?? around.span };
      if (part.isHidden && block.kind !== 'heading') continue;
      if (!layout.isNested) this.#breakAt(breakBefore(block, layout));
      this.#addOne(block, whole, layout, grid);
      if (!layout.isNested) this.#breakAt(part.paged('breakAfter'));
    }
  }

  /** Ends a float, by leaving the rest of its height empty. */
  clear(): void {
    const columns = this.strips.at(-1)?.columns;
    if (this.#notch) this.strips.push({ ...strip(this.#notch.height, [], this.#ownBreak), columns });
    this.#notch = undefined;
    this.#isLevel = false;
  }

  #addOne(block: BookBlock, whole: Column, layout: Layout, grid: ColumnGrid | undefined): void {
    const { part } = layout;
    if (block.kind === 'page-break' || block.kind === 'column-break') return;
    if (block.kind === 'columns' && !layout.isNested) {
      this.addAll(block.blocks, whole, layout, gridOf(block.count, whole, layout));
      return;
    }
    const spans = grid !== undefined && spansColumns(block, grid, layout);
    if (
      block.kind === 'group' &&
      !layout.isNested &&
      !part.hasGround &&
      !hasEdges(part) &&
      !part.paged('breakInside')
    ) {
      this.addAll(block.blocks, whole, layout, spans ? undefined : grid);
      return;
    }
    const indexColumns = Math.min(3, Math.floor(whole.width / (part.style.fontSize * INDEX_COLUMN)));
    const own = block.kind === 'index' && !layout.isNested && !grid ? gridOf(indexColumns, whole, layout) : grid;
    const { column, columns } = (!spans && own) || { column: { x: whole.x, width: whole.width }, columns: undefined };

    const isElsewhere = this.strips.length > 0 && this.strips.at(-1)?.columns !== columns;
    if (isElsewhere || !wrapsRound(block, { ...column, notch: this.#notch }, this.#isLevel, layout)) this.clear();
    const usual = this.#isLevel ? 0 : gapBetween(this.previous?.part, part, column);
    const isParted = isElsewhere && this.previous?.block.kind !== 'heading';
    const gap = isParted ? Math.max(usual, layout.theme.size * BETWEEN_BANDS) : usual;
    const floated = floatOf(block, column, layout);
    if (floated) this.#addFloat(floated, gap, columns);
    else this.#addBlock(block, gap, column, layout, columns);
  }

  #addFloat({ hung, notch }: Floated, gap: number, columns: Strip['columns']): void {
    if (notch && this.#notch) this.clear();
    this.strips.push({ ...hung, gap, columns, startsBlock: !this.#isLevel });
    this.#notch = notch ?? (this.#notch && { ...this.#notch, height: this.#notch.height - gap });
    this.#isLevel = true;
    this.#ownBreak = 'free';
  }

  #addBlock(block: BookBlock, gap: number, column: Column, layout: Layout, columns: Strip['columns']): void {
    const { part } = layout;
    const notch =
      this.#notch && this.#notch.height > gap ? { ...this.#notch, height: this.#notch.height - gap } : undefined;
    const followsLines = block.kind === 'list' || (block.kind === 'paragraph' && !part.hasGround);
    const room = followsLines ? { ...column, notch } : clearOf({ ...column, notch });
    const own = keptOrSet(block, this.previous?.block, room, layout, notch === undefined);
    if (own.length === 0) return;
    const divider =
      block.kind === 'entry' && this.previous?.block.kind === 'entry' ? dividerOf(column, part) : undefined;
    const startsBlock = !layout.isNested && !this.#isLevel;
    for (const each of changeFirst(own, () => ({ gap, divider, startsBlock })))
      this.#push(columns ? { ...each, columns } : each);
    const isOpener = own[0]?.marks.some(({ kind }) => kind === 'opener');
    this.previous = { block, part: isOpener ? layout.design.root.child('div.opener') : part };
    this.#isLevel = false;
  }

  /** No page ends beside a float, and nothing there may shrink or move. */
  #push(next: Strip): void {
    this.#ownBreak = next.breakAfter;
    if (!this.#notch) {
      this.strips.push(next);
      return;
    }
    const height = this.#notch.height - next.gap - next.height;
    this.#notch = height > 0 ? { ...this.#notch, height } : undefined;
    this.strips.push({
      ...next,
      breakAfter: height > 0 ? 'never' : next.breakAfter,
      shrink: undefined,
      floatsUntil: undefined,
    });
  }

  #breakAt(wish: string | undefined): void {
    if (wish !== 'page' && wish !== 'column') return;
    this.clear();
    const last = this.strips.pop();
    const breakAfter: BreakRule =
      wish === 'page' || last?.breakAfter === 'always' || !last?.columns ? 'always' : 'column';
    if (last) this.strips.push({ ...last, breakAfter });
  }
}

/** The blocks inside `layout.part` as strips. Those of the main text go in `grid`, unless they span it. */
export function flow(blocks: readonly BookBlock[], column: Column, layout: Layout, grid?: ColumnGrid): Strip[] {
  const gathered = new Flow(column.notch);
  gathered.addAll(blocks, column, layout, grid);
  gathered.clear();
  const { strips } = gathered;
  // Nothing follows a closing heading for it to stay with.
  return strips.at(-1)?.breakAfter === 'never' ? endingWith(strips, 'free') : strips;
}

function hasEdges(part: Part): boolean {
  const { across, down, margin } = part.edges(1);
  return across + down > 0 || margin[1] !== 0 || margin[3] !== 0;
}

function openerOf(block: BookBlock, { openers, isNested }: Layout): ReturnType<NonNullable<Layout['openers']>['get']> {
  return block.kind === 'heading' && !isNested ? openers?.get(block.anchor ?? '') : undefined;
}

function breakBefore(block: BookBlock, layout: Layout): string | undefined {
  if (block.kind === 'page-break' || block.kind === 'summary' || openerOf(block, layout)) return 'page';
  return block.kind === 'column-break' ? 'column' : layout.part.paged('breakBefore');
}

function spansColumns(block: BookBlock, { column }: ColumnGrid, layout: Layout): boolean {
  const wish = layout.part.paged('columnSpan');
  if (block.spansColumns || wish === 'all' || block.kind === 'summary' || openerOf(block, layout)) return true;
  if (wish !== undefined) return false;
  if (block.kind === 'gallery') return block.items.length > MOST_IN_A_COLUMN;
  return block.kind === 'table' && isTooWideFor(block, column, layout);
}

function dividerOf({ x, width }: Column, entry: Part): Strip['divider'] {
  const part = entry.child('div.divider');
  const height = part.edges(width).down;
  return { kind: 'group', children: part.ground({ x, y: -height / 2, width, height }) };
}

/** A block of the main text is set afresh only if a page number in it has changed since the last pass. */
function keptOrSet(
  block: BookBlock,
  previous: BookBlock | undefined,
  column: Column,
  layout: Layout,
  isFree: boolean,
): readonly Strip[] {
  const set = (): Strip[] =>
    withAnchor(withBreakRules(setBlock(block, previous, column, layout), layout.part), block.anchor);
  if (layout.isNested || !isFree) return set();
  let numbers = `${column.width}`;
  for (const each of allBlocks([block])) {
    if (each.kind === 'index' || each.kind === 'summary') return set();
    for (const text of textsOf(each))
      for (const inline of allInlines(text))
        if (inline.kind === 'reference') numbers += ` ${layout.numbered.get(inline)}`;
  }
  const known = layout.kept.get(layout.part);
  const strips = known?.numbers === numbers ? known.strips : set();
  layout.kept.set(layout.part, { numbers, strips });
  return strips;
}

function withBreakRules(strips: Strip[], part: Part): Strip[] {
  const whole = part.paged('breakInside') === 'avoid' ? together(strips, 'avoid') : strips;
  return part.paged('breakAfter') === 'avoid' && !isForced(whole.at(-1)?.breakAfter)
    ? endingWith(whole, 'never')
    : whole;
}

function setBlock(block: BookBlock, previous: BookBlock | undefined, column: Column, layout: Layout): Strip[] {
  switch (block.kind) {
    case 'heading': {
      const opener = openerOf(block, layout);
      return opener ? setOpener(block.content, opener, layout) : setHeading(block.content, block.level, column, layout);
    }
    case 'paragraph': {
      const lines = setPart(block.content, column, taggedAs(layout, 'P'));
      const introduces = block.leadsOn || wordsOf(block.content).trimEnd().endsWith(':');
      // One line under a heading is too little to end a page with.
      return introduces || (lines.length === 1 && previous?.kind === 'heading') ? endingWith(lines, 'avoid') : lines;
    }
    case 'list':
      return setList(block, column, taggedAs(layout, 'L', { isNumbered: block.start !== undefined }));
    case 'code':
      return setPart([{ kind: 'code', text: block.text }], column, taggedAs(layout, 'P'));
    case 'rule':
      return endingWith(setEmpty(column, layout), 'avoid');
    case 'page-break':
    case 'column-break':
      return [];
    case 'contents':
      return setContents(block.depth, previous?.kind === 'heading', column, layout);
    case 'glossary':
      return setGlossary(block, column, taggedAs(layout, 'Div'));
    case 'index':
      return setIndex(block, column, taggedAs(layout, 'Index'));
    case 'table':
      return boxed(column, layout, (inner) => setTable(block, inner, layout));
    case 'figure':
      return setFigure(block, column, taggedAs(layout, 'Div'));
    case 'gallery':
      return setGallery(block, column, taggedAs(layout, 'Div'));
    case 'entry':
      return setEntry(block, column, taggedAs(layout, 'Sect'));
    case 'box':
    case 'side-note':
      return setBox(
        block,
        column,
        taggedAs(layout, block.kind === 'box' && block.tone === 'quote' ? 'BlockQuote' : 'Div'),
      );
    case 'group':
      return boxed(column, layout, (inner) => flow(block.blocks, inner, within(layout, layout.part, 'Div')));
    case 'columns':
      return inPlace(block.count, column, layout, (inner) => flow(block.blocks, inner, layout));
    case 'vertical':
      return boxed(column, layout, (inner) => setVertical(block, inner, layout));
    case 'summary':
      return setSummary(block, column, layout);
  }
}
