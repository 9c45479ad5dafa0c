import { Problems } from '../../diagnostics/problems.ts';
import { playtest, playtestDeck } from '../../pipeline/play/playtest.ts';
import { reportFiles } from '../../pipeline/play/write.ts';
import type { OnProgress, Progress } from '../../pipeline/progress.ts';
import type { PlaytestReport } from '../../play/report/report.ts';
import { decode } from '../../source/encoding.ts';
import type { PrintRequest } from '../api.ts';
import type { Edited, Place } from './changes.ts';
import { draftFile } from './deck-files.ts';
import { readablePath } from './decks.ts';
import { jobOf, type Printed } from './printing.ts';
import { placeProblems } from './problem-places.ts';

/** Runs `playtest` on the game as it is on screen, or `deck playtest` on a deck. The report's files stay in memory. */
export async function runPlaytest(
  edited: Edited,
  { playtest: chosen, deck }: PrintRequest,
  { place, revision, onProgress }: { place: Place; revision: string; onProgress: OnProgress },
): Promise<Printed> {
  const [{ game, overlay }, problems, stop] = [edited, new Problems(), new AbortController()];
  /** A job is dropped by an error from here, and the other threads must hear of it too. */
  function tell(progress: Progress): void {
    try {
      onProgress(progress);
    } catch (error) {
      stop.abort(error);
    }
  }
  const options = { ...chosen, root: place.root, overlay, onProgress: tell, signal: stop.signal };
  const file = deck && draftFile(place, edited, deck, problems);
  const result =
    file && game
      ? await playtestDeck(readablePath(game, file), { ...options, game: place.path, text: decode(file.after).text })
      : deck
        ? undefined
        : await playtest(place.path, options);
  const { ok: _, diagnostics = problems.list, files: __, ...report } = result ?? {};
  const texts = game && 'games' in report ? await reportFiles(report as PlaytestReport, game) : [];
  const files = new Map([...texts].map(([name, text]) => [name, Buffer.from(text)]));
  const job = jobOf(files, { revision, problems: await placeProblems(edited, diagnostics) });
  return { job, files };
}
