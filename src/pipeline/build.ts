import { type ForceOption, outputFolder } from './destination.ts';
import { wholeGame } from './kit.ts';
import { type GameOptions, withGame } from './open.ts';
import { checkPlay } from './play/check.ts';
import { type KitOptions, subfolderFor } from './print-options.ts';
import type { KitSummary, Result } from './result.ts';
import { buildKit, NOTHING_BUILT } from './write-kit.ts';

export interface BuildOptions extends GameOptions, KitOptions, ForceOption {
  /** Default `out/<game>`; `out/<game>/draft` with `draft`; else `out/<game>/reprint` with `only`, `oneEach` or `changedSince`. */
  readonly out?: string;
}

export type BuildResult = Result & KitSummary;

export async function build(path: string | undefined, options: BuildOptions): Promise<BuildResult> {
  const result = await withGame(path, options, async (game, problems) => {
    // Tonight's draft need not wait for the bots' rules.
    if (!options.draft) await checkPlay(game, problems);
    const folder = outputFolder(options.out, game, subfolderFor(options), problems);
    return folder === undefined
      ? undefined
      : buildKit(game, wholeGame(game, problems, options), folder, options, problems);
  });
  return { ...NOTHING_BUILT, ...result };
}
