// Makes each page from the top down: bands of columns, what runs across them, and then the footnotes.
import type { Footnote } from '../book.ts';
import type { BookDesign } from '../design/design.ts';
import { boxed } from './boxes.ts';
import { fillColumns, sideBySide } from './columns.ts';
import { gapBetween, type Layout, within } from './context.ts';
import { FLOAT_GAP } from './floats.ts';
import { setFootnote } from './lists.ts';
import { type Chunk, fillColumn, mayPass, stackOf } from './paginate.ts';
import { type Columns, heightOf, type Mark, overlaid, type Strip, stacked } from './strip.ts';

/** Some columns side by side, or one that runs across the page. */
interface Band {
  readonly gap: number;
  readonly columns?: Columns;
  readonly filled: readonly (readonly Strip[])[];
}

interface Attempt {
  readonly bands: readonly Band[];
  /** The next chunk is the last. */
  readonly rest: Chunk[];
}

/** How many pages' worth of text is looked at to fill one. */
const LOOKAHEAD = 3;
/** Shares of the page's height. Footnotes beyond the first go on overleaf. */
const MOST_FOR_NOTES = 0.6;
const LEAST_ALONE = 0.25;
const SEARCH_STEPS = 7;

/** Each page's content as one strip, in its place on the page. `first` is the number of the first page. */
export function pagesOf(strips: readonly Strip[], first: number, layout: Layout): Strip[] {
  const { design, theme } = layout;
  const { height } = theme.body;
  const waiting = stackOf(strips);
  const notes = new Footnotes(layout);
  const sideNotes: Mark[] = [];
  const pages: Strip[] = [];
  while (waiting.length > 0 || notes.areWaiting || sideNotes.length > 0) {
    const ahead = waiting.splice(-countAhead(waiting, height));
    const { bands, rest } = withRoomForNotes(ahead, height, notes);
    for (const chunk of rest) waiting.push(chunk);
    const content = bands.flatMap(({ gap, columns, filled }) =>
      columns ? { ...sideBySide(filled, columns), gap } : { ...stacked(filled.flat()), gap },
    );
    const foot = notes.take(bands, height - heightOf(content));
    const number = first + pages.length;
    const body = design.bodyOn(design.sideOf(number));
    const shift = body.x - theme.body.x;
    const text = [stacked(content, shift, body.y), stacked(foot, shift, body.y + height - heightOf(foot))];
    sideNotes.push(...text.flatMap(({ marks }) => marks.filter(({ kind }) => kind === 'side-note')));
    pages.push(overlaid([...text.slice(0, 1), ...inMargin(sideNotes, number, design), ...text.slice(1)]));
  }
  return pages;
}

function countAhead(waiting: readonly Chunk[], height: number): number {
  let [count, total] = [0, 0];
  for (let chunk = waiting.at(-1); chunk && total < height * LOOKAHEAD; chunk = waiting[waiting.length - 1 - ++count])
    total += Math.min(heightOf(chunk), height) / (chunk[0]?.columns?.count ?? 1);
  return Math.max(1, count);
}

/** The fullest page that leaves room for the footnotes that it calls. */
function withRoomForNotes(ahead: readonly Chunk[], height: number, notes: Footnotes): Attempt {
  const needOf = ({ bands }: Attempt): number => Math.min(notes.heightFor(bands), height * MOST_FOR_NOTES);
  const full = fillPage(ahead, height);
  let [tooLittle, enough] = [0, needOf(full)];
  if (enough === 0) return full;
  let best = fillPage(ahead, height - enough);
  for (let step = 0; step < SEARCH_STEPS && needOf(best) < enough - 1; step++) {
    const middle = (tooLittle + enough) / 2;
    const attempt = fillPage(ahead, height - middle);
    if (needOf(attempt) <= middle) [best, enough] = [attempt, middle];
    else tooLittle = middle;
  }
  return best;
}

function fillPage(ahead: readonly Chunk[], height: number): Attempt {
  const rest = [...ahead];
  const bands: Band[] = [];
  let used = 0;
  for (let next = rest.at(-1)?.[0]; next; next = rest.at(-1)?.[0]) {
    const { columns } = next;
    const run = rest.splice(rest.findLastIndex((chunk) => chunk[0]?.columns !== columns) + 1);
    const gap = bands.length > 0 ? next.gap : 0;
    const last = bands.at(-1)?.filled.at(-1)?.at(-1);
    const isHeld = last?.breakAfter === 'never' || last?.breakAfter === 'avoid';
    const taken = ahead.length - rest.length - run.length;
    const need = bands.length === 0 || (isHeld && taken === 1 && used < height * LEAST_ALONE) ? 'must' : 'may';
    const space = height - used - gap;
    const filled = columns ? fillColumns(run, columns, space, height, need) : [fillColumn(run, space, height, need)];
    for (const chunk of run) rest.push(chunk);
    if (filled.flat().length === 0) {
      const placed = ahead.slice(rest.length);
      // What must stay with the next chunk goes overleaf with it.
      const kept = placed.findIndex((chunk, index) => index > 0 && chunk.at(-1)?.breakAfter !== 'never');
      if (isHeld && kept > 0) {
        const shorter = fillPage(placed.slice(kept), height);
        return { ...shorter, rest: [...rest, ...placed.slice(0, kept), ...shorter.rest] };
      }
      return (isHeld ? undefined : withFigureHeldOver(placed, rest, height)) ?? { bands, rest };
    }
    bands.push({ gap, columns, filled });
    used += gap + Math.max(...filled.map(heightOf));
    if (run.length > 0 || filled.at(-1)?.at(-1)?.breakAfter === 'always') break;
  }
  return { bands, rest };
}

/** A figure that spans the columns and does not fit starts the next page, and the columns run on past it. */
function withFigureHeldOver(placed: readonly Chunk[], rest: readonly Chunk[], height: number): Attempt | undefined {
  const figure = rest.at(-1);
  const columns = placed[0]?.[0]?.columns;
  if (!columns || !figure?.every((each) => each.floatsUntil !== undefined && each.breakAfter !== 'always'))
    return undefined;
  const later = rest.slice(0, -1);
  let from = later.findLastIndex((chunk) => chunk[0]?.columns !== columns || !mayPass(chunk, figure)) + 1;
  while (from < later.length && later[from]?.at(-1)?.breakAfter !== 'free') from++;
  if (from === later.length) return undefined;
  const attempt = fillPage([...later.slice(from), ...placed], height);
  return { ...attempt, rest: [...later.slice(0, from), ...attempt.rest, figure] };
}

/** Takes the side notes that fit this page's outer margin, each as near its place in the text as the others allow. */
function inMargin(waiting: Mark[], pageNumber: number, design: BookDesign): Strip[] {
  const side = design.sideOf(pageNumber);
  const body = design.bodyOn(side);
  const gap = design.theme.size * FLOAT_GAP;
  const placed: { note: Strip; x: number; y: number }[] = [];
  let total = 0;
  for (
    let mark = waiting[0];
    mark?.kind === 'side-note' && total + mark.note.height <= body.height;
    mark = waiting[0]
  ) {
    const above = placed.at(-1);
    const x = side === 'left' ? body.x - gap - mark.width : body.x + body.width + gap;
    placed.push({ note: mark.note, x, y: Math.max(mark.box.y, body.y, above ? above.y + above.note.height + gap : 0) });
    total += mark.note.height + gap;
    waiting.shift();
  }
  for (const [index, mark] of waiting.entries()) waiting[index] = { ...mark, box: { ...mark.box, y: 0 } };
  let floor = body.y + body.height;
  for (const each of placed.toReversed()) {
    each.y = Math.min(each.y, floor - each.note.height);
    floor = each.y - gap;
  }
  return placed.map(({ note, x, y }) => stacked([note], x, y));
}

/** The footnotes of one pass. Each goes to the foot of the page on which it is first called. */
class Footnotes {
  readonly #layout: Layout;
  readonly #set = new Map<Footnote, readonly Strip[]>();
  readonly #placed = new Set<Footnote>();
  /** What the last page had no room for. */
  #carried: readonly Strip[] = [];

  constructor(layout: Layout) {
    this.#layout = within(layout, 'div.footnotes');
  }

  get areWaiting(): boolean {
    return this.#carried.length > 0;
  }

  /** With the space above them. */
  heightFor(bands: readonly Band[]): number {
    const { lines } = this.#due(bands);
    return lines.length > 0 ? heightOf(lines) + this.#around() : 0;
  }

  take(bands: readonly Band[], space: number): Strip[] {
    const { notes, lines } = this.#due(bands);
    if (lines.length === 0) return [];
    for (const note of notes) this.#placed.add(note);
    const waiting = stackOf(lines);
    const room = space - this.#around() + 0.01;
    const shown = fillColumn(waiting, room, room, bands.length === 0 ? 'must' : 'should');
    this.#carried = waiting.reverse().flat();
    return boxed(this.#layout.theme.body, this.#layout, () => shown);
  }

  #around(): number {
    const { part, theme } = this.#layout;
    return part.edges(theme.body.width).down + gapBetween(undefined, part, theme.body);
  }

  #due(bands: readonly Band[]): { notes: Set<Footnote>; lines: Strip[] } {
    const notes = new Set<Footnote>();
    const collect = (strips: readonly Strip[]): void => {
      for (const { marks } of strips) {
        for (const mark of marks) {
          if (mark.kind === 'side-note') collect([mark.note]);
          if (mark.kind === 'footnote' && !this.#placed.has(mark.note)) notes.add(mark.note);
        }
      }
    };
    for (const { filled } of bands) collect(filled.flat());
    const lines = [...this.#carried];
    // A note that this one calls joins the set while it is being read.
    for (const note of notes) {
      const own = this.#linesOf(note);
      collect(own);
      for (const line of own) lines.push(line);
    }
    return { notes, lines };
  }

  #linesOf(note: Footnote): readonly Strip[] {
    const { part, theme } = this.#layout;
    const { margin, border, padding, across } = part.edges(theme.body.width);
    const column = {
      x: theme.body.x + margin[3] + border[3] + padding[3],
      width: theme.body.width - across - margin[1] - margin[3],
    };
    const lines = this.#set.get(note) ?? setFootnote(note, column, this.#layout);
    this.#set.set(note, lines);
    return lines;
  }
}
