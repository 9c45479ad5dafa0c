import { groupBy } from '../../diagnostics/group-by.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { FaceOptions } from '../../face/face.ts';
import type { Game } from '../../game/game.ts';
import type { Destination } from '../destination.ts';
import { beyondBase } from '../expansion.ts';
import { checkPictures } from '../pictures.ts';
import { drawWanted } from '../print/draw.ts';
import { Leeway } from '../print/leeway.ts';
import { allWanted, narrowWanted } from '../print/selection.ts';
import { type AddFile, mayWrite, type OpenFile, publish } from '../publish.ts';
import { Archive } from './archive.ts';
import type { ExportJob } from './job.ts';
import { Names } from './names.ts';
import type { ExportOptions, ExportSettings } from './options.ts';
import { warnOfUnsoldSize } from './service.ts';

/** Lays out the game's faces, and writes them as `png`, `pages` or `tts`. Gives the paths written. */
export async function exportFaces(
  game: Game,
  settings: ExportSettings,
  destination: Destination,
  options: ExportOptions,
  problems: Problems,
): Promise<string[] | undefined> {
  const { format, service, bleed } = settings;
  const { cache = true, onProgress } = options;
  const wanted = narrowWanted(allWanted(game), game, options, problems)?.filter(
    ({ component }) => format !== 'tts' || !component.box,
  );
  if (!wanted) return undefined;
  const faceOptions: FaceOptions = {
    bleed,
    ink: 'full',
    cache,
    onProgress: (done, total) => onProgress?.({ step: 'laying out faces', done, total }),
  };
  const choice = { only: options.only, cache };
  const leeway = new Leeway(game, wanted, choice, problems);
  const { assets, rendered } = await drawWanted(game, wanted, choice, faceOptions, leeway, problems);
  const pieces =
    game.base && !options.withBase ? await beyondBase(game.base, rendered, faceOptions, problems) : rendered;
  const components = groupBy(pieces, ({ component }) => component);
  if (problems.hasErrors) return checkPictures(assets, onProgress, problems);
  if (components.size === 0) {
    return problems.error('export-empty', game.span, `this game has no pieces for \`export ${format}\``, {
      hint: 'give it a component with at least one copy of a row',
    });
  }
  if (service) for (const component of components.keys()) warnOfUnsoldSize(component, service, problems);

  const zipName = options.zip ? new Names().claim(game.slug, `-${format}`) : undefined;
  const produce = async (add: AddFile, open: OpenFile): Promise<void> => {
    const archive = zipName === undefined ? undefined : new Archive(zipName, open);
    const job: ExportJob = {
      ...{ game, assets, components, settings, onProgress },
      folder: destination.folder,
      mayWrite: (names) => mayWrite(destination, archive ? [`${zipName}.zip`] : names, problems),
      add: archive?.add ?? add,
      open: archive?.open ?? open,
    };
    await writeFormat(job, problems);
    await checkPictures(assets, onProgress, problems);
    if (assets.credits().length > 0) job.add('credits.txt', `${assets.credits().join('\n')}\n`);
    archive?.close();
  };
  return publish(destination, produce, problems);
}

async function writeFormat(job: ExportJob, problems: Problems): Promise<void> {
  if (job.settings.format === 'png') return (await import('./png.ts')).exportPng(job, problems);
  if (job.settings.format === 'tts') return (await import('./tts.ts')).exportTts(job, problems);
  return (await import('./pages.ts')).exportPages(job, problems);
}
