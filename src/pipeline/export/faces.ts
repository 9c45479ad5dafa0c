import { groupBy } from '../../diagnostics/group-by.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { FaceOptions } from '../../face/face.ts';
import { renderPieces } from '../../face/pieces.ts';
import type { Game } from '../../game/game.ts';
import type { Destination } from '../destination.ts';
import { beyondBase } from '../expansion.ts';
import type { KitContents } from '../kit.ts';
import { checkPictures } from '../pictures.ts';
import { drawWanted } from '../print/draw.ts';
import { Leeway } from '../print/leeway.ts';
import { narrowWanted } from '../print/selection.ts';
import { type AddFile, mayWrite, type OpenFile, publish } from '../publish.ts';
import { Archive } from './archive.ts';
import type { ExportJob } from './job.ts';
import { FileNames } from './names.ts';
import type { ExportOptions, ExportSettings } from './options.ts';
import type { PressJob } from './press.ts';
import { bleedFor, checkOrder, isTaken } from './service.ts';

/** Lays out the game's faces, and writes them in any format but a spreadsheet. Gives the paths written. */
export async function exportFaces(
  game: Game,
  contents: KitContents,
  settings: ExportSettings,
  destination: Destination,
  options: ExportOptions,
  problems: Problems,
): Promise<string[] | undefined> {
  const { format, service } = settings;
  const { cache = true, onProgress } = options;
  const press =
    service?.press && (await (await import('./press.ts')).openPress(service.press, options.profile, problems));
  if (service?.press && !press) return undefined;
  const chosen = narrowWanted(contents.wanted, game, options, problems);
  if (!chosen) return undefined;
  const taken = new Set(chosen.map(({ component }) => component));
  for (const component of taken) if (service && !isTaken(component, service, problems)) taken.delete(component);
  const wanted = chosen.filter(({ component }) => taken.has(component));
  const faceOptions: FaceOptions = {
    bleed: bleedFor(taken, settings),
    ink: 'full',
    cache,
    onProgress: (done, total) => onProgress?.({ step: 'laying out faces', done, total }),
  };
  const choice = { only: options.only, cache };
  const leeway = new Leeway(game, wanted, choice, problems);
  const { assets, rendered } = await drawWanted(game, wanted, choice, faceOptions, leeway, problems);
  const pieces = contents.without ? await beyondBase(contents.without, rendered, faceOptions, problems) : rendered;
  const components = groupBy(pieces, ({ component }) => component);
  if (problems.hasErrors) return checkPictures(assets, onProgress, problems);
  if (components.size === 0) {
    return problems.error('export-empty', game.span, `this game has no pieces for \`export ${format}\``, {
      hint: 'give it a component with at least one copy of a row',
    });
  }
  if (service) for (const [component, some] of components) checkOrder(component, some, service, problems);

  const title = contents.deck ?? game;
  const zipName = options.zip ? new FileNames().claim(title.slug, `-${format}`) : undefined;
  const produce = async (add: AddFile, open: OpenFile): Promise<void> => {
    const archive = zipName === undefined ? undefined : new Archive(zipName, open);
    const job: ExportJob = {
      ...{ game, title, assets, components, settings, onProgress },
      isCustomDeck: contents.deck !== undefined,
      folder: destination.folder,
      supplies: options.only ? [] : contents.supplies,
      books: async () => (options.only ? new Map() : contents.books(assets, rendered, faceOptions)),
      draw: (more) => renderPieces(game, assets, more, faceOptions, problems),
      mayWrite: (names) => mayWrite(destination, archive ? [`${zipName}.zip`] : names, problems),
      add: archive?.add ?? add,
      open: archive?.open ?? open,
    };
    await (press ? writePress({ ...job, press }, problems) : writeFormat(job, problems));
    await checkPictures(assets, onProgress, problems);
    if (assets.credits().length > 0) job.add('credits.txt', `${assets.credits().join('\n')}\n`);
    archive?.close();
  };
  return publish(destination, produce, problems);
}

async function writePress(job: PressJob, problems: Problems): Promise<void> {
  if (job.settings.service?.key === 'factory') return (await import('./factory.ts')).exportFactory(job, problems);
  return (await import('./decks.ts')).exportDecks(job, problems);
}

async function writeFormat(job: ExportJob, problems: Problems): Promise<void> {
  if (job.settings.format === 'png') return (await import('./png.ts')).exportPng(job, problems);
  if (job.settings.format === 'tts') return (await import('./tts.ts')).exportTts(job, problems);
  if (job.settings.format === 'cut') return (await import('./cut.ts')).exportCut(job, problems);
  if (job.settings.format === 'pcio') return (await import('./pcio.ts')).exportPcio(job, problems);
  if (job.settings.format === 'screentop') return (await import('./screentop.ts')).exportScreentop(job, problems);
  return (await import('./pages.ts')).exportPages(job, problems);
}
