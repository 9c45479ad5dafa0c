// The work that takes too long for the thread that answers keystrokes.
import { constants, getPriority, setPriority } from 'node:os';
import { loadAssets } from '../../assets/load.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { withBook } from '../../game/expansion/lineage.ts';
import { writeHtml } from '../../output/html/write.ts';
import { checkGame } from '../../pipeline/check.ts';
import type { PressNeeds } from '../../pipeline/export/targets.ts';
import { checkPlay } from '../../pipeline/play/check.ts';
import type { OnProgress } from '../../pipeline/progress.ts';
import { resolveBook } from '../../rulebook/resolve.ts';
import type {
  DeckVerdict,
  Preview,
  PrintJob,
  PrintRequest,
  Problem,
  ReplyOf,
  RequestOf,
  Resolved,
  RowRequest,
} from '../api.ts';
import type { Change } from '../log/log.ts';
import { type Edited, openSaved, type Place, withChanges } from './changes.ts';
import { judgeDeck } from './decks.ts';
import { drawRow, faceOptionsOf } from './faces.ts';
import { oddsOf } from './odds.ts';
import { tryFormula, typedGameOf } from './outline.ts';
import { type Printed, pageProof, pageSvg, print } from './printing.ts';
import { placeProblems } from './problem-places.ts';
import { resolvedOf } from './row-values.ts';

interface TaskContext {
  readonly place: Place;
  /** Of the files, as in a `Snapshot`. */
  readonly revision: string;
  readonly onProgress: OnProgress;
  /** Told of each game that is opened, whose files must then be watched. */
  readonly onOpen: (edited: Edited) => void;
}

interface SavedGame {
  readonly revision: string;
  readonly saved: Edited;
  /** Each `Resolved` row as JSON, by its key. */
  readonly rows: ReadonlyMap<string, string>;
}

const MOST_JOBS_KEPT = 8;

/** Each tab's last job. */
const printed = new Map<string, Printed>();
let lastSaved: SavedGame | undefined;

/** Kept until the files change, or each pause in typing would read the game twice. */
async function savedAt({ place, revision }: TaskContext): Promise<SavedGame> {
  if (lastSaved?.revision === revision) return lastSaved;
  const saved = await openSaved(place);
  const rows = new Map(resolvedRowsOf(saved).map(([key, row]) => [key, JSON.stringify(row)]));
  lastSaved = { revision, saved, rows };
  return lastSaved;
}

function resolvedRowsOf({ rows }: Edited): [key: string, row: Resolved][] {
  return [...rows].map(([key, { row, collection }]) => [key, resolvedOf(row, collection)]);
}

/** For work that goes on while someone types. Only on Linux has a thread a priority of its own. */
function giveWayToKeystrokes(): void {
  if (process.platform === 'linux') setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
}

/** The open row as the whole game draws it, with the problems that were `found` in it and those of drawing it. */
export async function previewOf(
  edited: Edited,
  { key, guides }: RowRequest,
  found: readonly Problem[],
): Promise<Preview | undefined> {
  const { game, rows } = edited;
  const wanted = rows.get(key);
  if (!game || !wanted) return undefined;
  const faults = new Problems();
  const faces = await drawRow(game, await loadAssets(game, new Problems()), wanted.row, guides, faults);
  const ofDrawing = (await placeProblems(edited, faults.list)).map((problem) => ({ path: [], ...problem, row: key }));
  // A preview is the page's only word on the open row, so it has the faults of its effect too.
  const ofRules = new Problems();
  if (wanted.row.play) await checkPlay(game, ofRules);
  const ofData = [...found, ...(await placeProblems(edited, ofRules.list))];
  const problems = [...ofData.filter(({ row }) => row === key), ...ofDrawing];
  return { faces, resolved: resolvedOf(wanted.row, wanted.collection), problems };
}

async function open(changes: readonly Change[], { place, onOpen }: TaskContext, saved?: Edited): Promise<Edited> {
  const edited = await withChanges(place, saved ?? (await openSaved(place)), changes);
  onOpen(edited);
  return edited;
}

export const TASKS = {
  async check({ changes, row }: RequestOf<'check'>, context: TaskContext): Promise<ReplyOf<'check'>> {
    giveWayToKeystrokes();
    const before = changes.length > 0 ? await savedAt(context) : undefined;
    const edited = await open(changes, context, before?.saved);
    const problems = await placeProblems(edited, edited.problems.list);
    const rows = before
      ? resolvedRowsOf(edited).filter(([key, now]) => JSON.stringify(now) !== before.rows.get(key))
      : [];
    return { problems, rows, preview: row && (await previewOf(edited, row, problems)) };
  },

  async layout({ changes }: RequestOf<'layout'>, context: TaskContext): Promise<ReplyOf<'layout'>> {
    giveWayToKeystrokes();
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
    const problems = new Problems();
    for (const diagnostic of edited.problems.list) if (diagnostic.severity === 'error') problems.add(diagnostic);
    if (!game || !source) return { problems: await placeProblems(edited, problems.list) };
    const assets = await loadAssets(game, problems);
    const book = await withBook(game, source, problems, (titled, found) =>
      resolveBook(titled, source, assets, [], faceOptionsOf(game, true), found),
    );
    return {
      html: book && (await writeHtml(book, assets, problems, source.source.value)),
      problems: await placeProblems(edited, problems.list),
    };
  },

  async odds({ changes, formula }: RequestOf<'odds'>, context: TaskContext): Promise<ReplyOf<'odds'>> {
    return oddsOf(await open(changes, context), formula);
  },

  async outline({ changes }: RequestOf<'outline'>, context: TaskContext): Promise<ReplyOf<'outline'>> {
    const { game } = await open(changes, context);
    return game ? typedGameOf(game) : null;
  },

  async tryFormula({ changes, trial }: RequestOf<'tryFormula'>, context: TaskContext): Promise<ReplyOf<'tryFormula'>> {
    const { game } = await open(changes, context);
    return game ? tryFormula(game, trial) : { problems: [], results: [], count: 0 };
  },

  async translation(
    { changes, language }: RequestOf<'translation'>,
    context: TaskContext,
  ): Promise<ReplyOf<'translation'>> {
    return (await import('./languages.ts')).entriesOf(await open(changes, context), language);
  },

  async translatedFace(request: RequestOf<'translatedFace'>, context: TaskContext): Promise<ReplyOf<'translatedFace'>> {
    return (await import('./languages.ts')).translatedFace(await open(request.changes, context), request);
  },

  async planTranslation(
    { changes, language }: RequestOf<'planTranslation'>,
    context: TaskContext,
  ): Promise<ReplyOf<'planTranslation'>> {
    return (await import('./languages.ts')).plannedTranslation(await open(changes, context), language, context.place);
  },

  async checkDeck({ changes, deck }: RequestOf<'checkDeck'>, context: TaskContext): Promise<DeckVerdict> {
    return judgeDeck(context.place, await open(changes, context), deck);
  },

  async diff({ changes, earlier }: RequestOf<'diff'>, context: TaskContext): Promise<ReplyOf<'diff'>> {
    return (await import('./revisions.ts')).compare(await open(changes, context), earlier, context.place);
  },

  async print(request: PrintRequest, context: TaskContext): Promise<PrintJob> {
    printed.delete(request.tab);
    const edited = await open(request.changes, context);
    const made = request.export
      ? await (await import('./exporting.ts')).runExport(edited, request.export, context, request.deck)
      : request.playtest
        ? await (await import('./playtesting.ts')).runPlaytest(edited, request, context)
        : await print(edited, request, context);
    context.onProgress({ step: 'finishing', done: 0, total: 1 });
    printed.set(request.tab, made);
    for (const tab of [...printed.keys()].slice(0, -MOST_JOBS_KEPT)) printed.delete(tab);
    return made.job;
  },

  async printedPage({ id, index }: { id: string; index: number }): Promise<string | undefined> {
    const made = printedAs(id);
    return made && pageSvg(made, index);
  },

  async proofOfPage({
    id,
    index,
    needs,
  }: {
    id: string;
    index: number;
    needs: PressNeeds;
  }): Promise<Uint8Array | undefined> {
    const made = printedAs(id);
    return made && pageProof(made, index, needs);
  },

  async printedFile({ id, name }: { id: string; name: string }): Promise<Uint8Array | undefined> {
    return printedAs(id)?.files.get(name);
  },
};

function printedAs(id: string): Printed | undefined {
  return [...printed.values()].find(({ job }) => job.id === id);
}
