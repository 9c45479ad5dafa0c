import type { Assets } from '../../assets/assets.ts';
import { loadAssets } from '../../assets/load.ts';
import { Problems } from '../../diagnostics/problems.ts';
import type { FaceOptions, Piece } from '../../face/face.ts';
import { checkTemplates, renderPieces } from '../../face/pieces.ts';
import type { Game } from '../../game/game.ts';
import { checkPictures } from '../pictures.ts';
import type { KitOptions } from '../print-options.ts';
import type { Leeway } from './leeway.ts';
import type { Wanted } from './selection.ts';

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
