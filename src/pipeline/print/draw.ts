// The first half of a kit: its faces and its books, before anything is put on pages.

import type { Assets } from '../../assets/assets.ts';
import { loadAssets } from '../../assets/load.ts';
import { Problems } from '../../diagnostics/problems.ts';
import type { FaceOptions, Piece } from '../../face/face.ts';
import { checkTemplates, renderPieces } from '../../face/pieces.ts';
import { TEXT_FAMILY } from '../../fonts/bundled-fonts.ts';
import { reportUnprintable } from '../../fonts/coverage.ts';
import type { Game } from '../../game/game.ts';
import type { Book } from '../../rulebook/book.ts';
import { hashOf } from '../../source/hash.ts';
import { VERSION } from '../../source/package.ts';
import type { PrintSettings } from '../../units/print-settings.ts';
import type { DrawnGame } from '../diff/compare.ts';
import { bookRecordOf } from '../diff/sections.ts';
import type { KitContents } from '../kit.ts';
import { checkPictures } from '../pictures.ts';
import type { KitOptions } from '../print-options.ts';
import { Leeway } from './leeway.ts';
import type { Wanted } from './selection.ts';

export interface DrawnKit extends DrawnGame {
  /** The books themselves, by their keys. */
  readonly resolved: ReadonlyMap<string, Book>;
  readonly leeway: Leeway;
}

export async function drawKit(
  game: Game,
  contents: KitContents,
  wanted: readonly Wanted[],
  { bleed, ink }: PrintSettings,
  options: KitOptions & { readonly setsBooks: boolean },
  problems: Problems,
): Promise<DrawnKit> {
  const leeway = new Leeway(game, wanted, options, problems);
  const faceOptions: FaceOptions = {
    bleed,
    ink,
    cache: options.cache ?? true,
    draft: options.draft ? leeway : undefined,
    onProgress: (done, total) => options.onProgress?.({ step: 'laying out faces', done, total }),
  };
  const { assets, rendered: pieces } = await drawWanted(game, wanted, options, faceOptions, leeway, problems);
  const drawn = { game, assets, pieces, faceOptions, leeway };
  if (!options.setsBooks) return { ...drawn, resolved: new Map() };

  options.onProgress?.({ step: 'setting rulebooks', done: 0, total: 1 });
  const before = problems.errorCount;
  const found = [...(await contents.books(assets, pieces, faceOptions))];
  const resolved = new Map(found.filter((entry): entry is [string, Book] => entry[1] !== undefined));
  leeway.noteBookErrors(problems.errorsSince(before));
  leeway.excuse(pieces, assets);
  const drawnWith = hashOf(VERSION, ink, `${bleed}`);
  const books = Object.fromEntries([...resolved].map(([key, book]) => [key, bookRecordOf(book, drawnWith)]));
  return { ...drawn, resolved, books };
}

/** Draws a job's pieces, and excuses the errors that it can bear. `--only` checks no template that it has no use for. */
export async function drawWanted(
  game: Game,
  wanted: readonly Wanted[],
  { cache, draft, only, onProgress }: KitOptions,
  faceOptions: FaceOptions,
  leeway: Leeway,
  problems: Problems,
): Promise<{ assets: Assets; rendered: Piece[] }> {
  const components = only === undefined ? game.components : [...new Set(wanted.map(({ component }) => component))];
  async function draw(bitmaps?: Assets['bitmaps']): Promise<{ assets: Assets; rendered: Piece[] }> {
    const assets = await loadAssets(game, problems, { cache, draft, bitmaps });
    // A label would print `?` for what its font lacks.
    for (const { value, span } of game.translation?.titles ?? [])
      reportUnprintable(value, { family: TEXT_FAMILY }, assets.fonts, { span }, problems);
    const before = problems.errorCount;
    checkTemplates(game, assets, problems, components);
    leeway.noteTemplateErrors(problems.errorsSince(before));
    return { assets, rendered: await renderPieces(game, assets, wanted, faceOptions, problems) };
  }
  let drawn = await draw();
  if (draft) {
    // Damage shows only when a bitmap is decoded, which must be before the faces are final.
    await checkPictures(drawn.assets, onProgress, new Problems());
    if (drawn.assets.bitmaps.dropDamaged()) drawn = await draw(drawn.assets.bitmaps);
  }
  leeway.excuse(drawn.rendered, drawn.assets);
  return drawn;
}
