import { randomUUID } from 'node:crypto';
import { Problems } from '../../diagnostics/problems.ts';
import { toSvg } from '../../output/svg/write.ts';
import { deckKitOf } from '../../pipeline/deck/contents.ts';
import type { PressNeeds } from '../../pipeline/export/targets.ts';
import { compileKit, type Kit, wholeGame } from '../../pipeline/kit.ts';
import { inChosenLanguage } from '../../pipeline/open.ts';
import type { OnProgress } from '../../pipeline/progress.ts';
import type { OpenFile } from '../../pipeline/publish.ts';
import { addKitFiles } from '../../pipeline/write-kit.ts';
import { sum } from '../../units/numbers.ts';
import type { PrintJob, PrintRequest } from '../api.ts';
import type { Edited, Place } from './changes.ts';
import { readDraft } from './decks.ts';
import { THUMBNAIL_DPI } from './faces.ts';
import { placeProblems } from './problem-places.ts';

/** A kit made in memory: the studio writes no output, the browser downloads it. */
export interface Printed {
  readonly job: PrintJob;
  readonly kit?: Kit;
  readonly files: ReadonlyMap<string, Uint8Array>;
}

/** A new job that offers these files. It has no pieces or pages unless `facts` gives some. */
export function jobOf(
  files: Printed['files'],
  facts: Pick<PrintJob, 'revision' | 'problems'> & Partial<Pick<PrintJob, 'pieces' | 'pages' | 'folder' | 'next'>>,
): PrintJob {
  const listed = [...files].map(([name, { length }]) => ({ name, bytes: length }));
  return { id: randomUUID(), pieces: 0, pages: [], ...facts, files: listed };
}

export async function print(
  source: Edited,
  { options, deck, earlier }: PrintRequest,
  { place, revision, onProgress }: { place: Place; revision: string; onProgress: OnProgress },
): Promise<Printed> {
  const problems = new Problems();
  for (const diagnostic of source.problems.list) if (diagnostic.severity === 'error') problems.add(diagnostic);
  const edited = { ...source, game: source.game && (await inChosenLanguage(source.game, options, problems)) };
  const chosen = deck && !problems.hasErrors ? readDraft(place, edited, deck, problems)?.deck : undefined;
  const game = deck ? chosen?.game : edited.game;
  const contents = chosen ? deckKitOf(chosen, problems) : game && wholeGame(game, problems, options);
  const edition =
    earlier && game && (await (await import('./revisions.ts')).editionFor(earlier, game, place, problems));
  const kit =
    game && contents && (!earlier || edition)
      ? await compileKit(game, contents, { ...options, onProgress }, problems, edition)
      : undefined;
  const pieces = new Map<string, Uint8Array[]>();
  const open: OpenFile = (name) => {
    pieces.set(name, []);
    return (piece) => pieces.get(name)?.push(typeof piece === 'string' ? Buffer.from(piece) : piece);
  };
  if (kit) await addKitFiles(kit, open, { onProgress }, problems);
  if (problems.hasErrors) pieces.clear();
  const files = new Map([...pieces].map(([name, parts]) => [name, Buffer.concat(parts)]));
  const sheets = problems.hasErrors ? undefined : kit?.printed?.sheets;
  const job = jobOf(files, {
    revision,
    problems: await placeProblems(edited, problems.list),
    pieces: sum(kit?.pieces.map(({ copies }) => copies) ?? []),
    pages:
      sheets?.document.pages.map(({ width, height }, index) => ({
        kind: sheets.pages[index]?.kind ?? 'fronts',
        width,
        height,
      })) ?? [],
  });
  return { job, kit, files };
}

export async function pageSvg({ job, kit }: Printed, index: number): Promise<string | undefined> {
  const page = kit?.printed?.sheets.document.pages[index];
  return kit && page && toSvg({ ...page, key: `${job.id}-${index}`, bleed: 0 }, kit.assets, { dpi: THUMBNAIL_DPI });
}

/** A browser asks for many pages at once, and each takes a process to draw. */
let lastProof: Promise<unknown> = Promise.resolve();

export function pageProof({ job, kit }: Printed, index: number, needs: PressNeeds): Promise<Uint8Array | undefined> {
  const page = kit?.printed?.sheets.document.pages[index];
  const proof = lastProof.then(async () => {
    const { openPress } = await import('../../pipeline/export/press.ts');
    const { softProof } = await import('../../output/press/proof.ts');
    const press = page && (await openPress(needs, undefined, new Problems()));
    return (
      kit && page && press && softProof({ ...page, key: `${job.id}-${index}`, bleed: 0 }, kit.assets, press.separation)
    );
  });
  lastProof = proof.catch(() => undefined);
  return proof;
}
