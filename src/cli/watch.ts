import type { GameOptions } from '../index.ts';
import { changeIn } from '../pipeline/watch.ts';
import { EXIT } from './report.ts';

const CLEAR_SCREEN = '\x1b[2J\x1b[H';

/** Runs a command once; under `--watch`, again after each change to a file that it read. */
export async function runWatching(
  isWatching: boolean | undefined,
  run: (options: GameOptions) => Promise<void>,
): Promise<void> {
  if (!isWatching) return run({});
  let sources: readonly string[] = [];
  for (let isFirst = true; ; isFirst = false) {
    const startedAt = Date.now();
    await run({
      onSources: (paths) => {
        sources = paths;
      },
    });
    // No edit to the game can mend the command line.
    if (isFirst && process.exitCode === EXIT.commandWrong) return;
    process.stderr.write('Watching for changes. Press Ctrl-C to stop.\n');
    await changeIn(sources, startedAt);
    process.stderr.write(process.stderr.isTTY ? CLEAR_SCREEN : '\n');
  }
}
