// The work that takes too long for the thread that answers keystrokes. Each task reads the files afresh.
import { constants, getPriority, setPriority } from 'node:os';
import { loadAssets } from '../../assets/load.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { writeHtml } from '../../output/html/write.ts';
import { checkGame } from '../../pipeline/check.ts';
import type { OnProgress } from '../../pipeline/progress.ts';
import { resolveBook } from '../../rulebook/resolve.ts';
import type { Change, DeckVerdict, PrintJob, PrintRequest, Problem, ReplyOf, RequestOf } from '../api.ts';
import { type Edited, openSaved, type Place, withChanges } from './changes.ts';
import { judgeDeck } from './decks.ts';
import { drawRow, faceOptionsOf } from './faces.ts';
import { type Printed, pageSvg, print } from './printing.ts';
import { placeProblems } from './problem-places.ts';
import { resolvedOf } from './row-values.ts';

export interface TaskContext {
  readonly place: Place;
  readonly onProgress: OnProgress;
  /** Told of each game that is opened, whose files must then be watched. */
  readonly onOpen: (edited: Edited) => void;
}

let lastPrinted: Printed | undefined;

async function open(changes: readonly Change[], { place, onOpen }: TaskContext): Promise<Edited> {
  const edited = await withChanges(place, await openSaved(place), changes);
  onOpen(edited);
  return edited;
}

export const TASKS = {
  async check({ changes, row: wanted }: RequestOf<'check'>, context: TaskContext): Promise<ReplyOf<'check'>> {
    const edited = await open(changes, context);
    const { game, rows } = edited;
    const problems = await placeProblems(edited, edited.problems.list);
    const resolved = changes.length === 0 ? [] : [...rows];
    const reply = {
      problems,
      rows: resolved.map(([key, { row, collection }]) => [key, resolvedOf(row, collection)] as const),
    };
    const found = wanted && rows.get(wanted.key);
    const isApplied = changes.length === 0 || edited.overlay !== undefined;
    if (!game || !found || !isApplied) return reply;
    const faults = new Problems();
    const faces = await drawRow(game, loadAssets(game, new Problems()), found.row, wanted.guides, faults);
    const drawing = (await placeProblems(edited, faults.list)).map((problem) => ({
      path: [],
      ...problem,
      row: wanted.key,
    }));
    const own = [...problems.filter(({ row }) => row === wanted.key), ...drawing];
    return { ...reply, preview: { faces, resolved: resolvedOf(found.row, found.collection), problems: own } };
  },

  async layout({ changes }: RequestOf<'layout'>, context: TaskContext): Promise<ReplyOf<'layout'>> {
    // Keystrokes come first. Only on Linux has a thread a priority of its own.
    if (process.platform === 'linux') setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
    const edited = await open(changes, context);
    const known = edited.problems.list.length;
    if (edited.game) await checkGame(edited.game, {}, edited.problems);
    return { problems: await placeProblems(edited, edited.problems.list.slice(known)) };
  },

  async book(
    { changes, key }: RequestOf<'book'>,
    context: TaskContext,
  ): Promise<{ html?: string; problems: Problem[] }> {
    const edited = await open(changes, context);
    const { game } = edited;
    const source = game?.rulebooks.find((book) => book.key === key);
    if (!game || !source) return { problems: await placeProblems(edited, edited.problems.list) };
    const problems = new Problems();
    const assets = loadAssets(game, problems);
    const book = await resolveBook(game, source, assets, [], faceOptionsOf(game, true), problems);
    return { html: book && writeHtml(book, assets), problems: await placeProblems(edited, problems.list) };
  },

  async checkDeck({ changes, deck }: RequestOf<'checkDeck'>, context: TaskContext): Promise<DeckVerdict> {
    return judgeDeck(await open(changes, context), deck);
  },

  async print(request: PrintRequest, context: TaskContext): Promise<PrintJob> {
    lastPrinted = undefined;
    lastPrinted = await print(await open(request.changes, context), request, context.onProgress);
    return lastPrinted.job;
  },

  async printedPage({ id, index }: { id: string; index: number }): Promise<string | undefined> {
    return lastPrinted?.job.id === id ? pageSvg(lastPrinted, index) : undefined;
  },

  async printedFile({ id, name }: { id: string; name: string }): Promise<Uint8Array | undefined> {
    return lastPrinted?.job.id === id ? lastPrinted.files.get(name) : undefined;
  },
};
