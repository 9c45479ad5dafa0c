import { compileKit, wholeGame } from './kit.ts';
import { type GameOptions, withGame } from './open.ts';
import { isPartial, type KitOptions } from './print-options.ts';
import { outputFolder } from './publish.ts';
import type { KitSummary, Result } from './result.ts';
import { NOTHING_BUILT, writeKit } from './write-kit.ts';

export interface BuildOptions extends GameOptions, KitOptions {
  /** Default `out/<game>`, or `out/<game>/reprint` with `only`, `oneEach` or `changedSince`. */
  readonly out?: string;
}

export type BuildResult = Result & KitSummary;

export async function build(path: string | undefined, options: BuildOptions): Promise<BuildResult> {
  const result = await withGame(path, options, async (game, problems) => {
    const folder = outputFolder(options.out, game, isPartial(options) ? ['reprint'] : [], problems);
    const kit = await compileKit(game, wholeGame(game, problems), options, problems);
    return kit && writeKit(kit, folder, options.onProgress, problems);
  });
  return { ...NOTHING_BUILT, ...result };
}
