// Times whole processes. Commands that are compared take turns, so a busy moment costs each of them alike.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
export const RUNS = Number(process.env.BENCH_RUNS ?? 3);

const GNU_TIME = process.platform === 'linux' && existsSync('/usr/bin/time') ? '/usr/bin/time' : undefined;

export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** A command for `sideBySide`, run in `cwd` with a cache of its own. */
export function cutsheet(cwd, ...args) {
  return {
    cwd,
    argv: [process.execPath, CLI, ...args],
    env: { CUTSHEET_CACHE_DIR: join(cwd, '..', 'cache'), CUTSHEET_DATA_DIR: join(cwd, '..', 'data') },
  };
}

/** `mebibytes` is the peak of the largest single process, threads included. It needs GNU time. */
export function runOnce({ argv, cwd, env = {}, before, status: expected = 0, weigh = true }) {
  before?.();
  const peakFile = join(cwd, '..', 'peak.txt');
  const isWeighed = weigh && GNU_TIME;
  const [program, ...args] = isWeighed ? [GNU_TIME, '-f', '%M', '-o', peakFile, ...argv] : argv;
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: 'utf8', maxBuffer: 1 << 28 });
  const seconds = (performance.now() - started) / 1000;
  if (status !== expected) throw new Error(`${argv.join(' ')} ended with ${status}:\n${stderr.slice(0, 2000)}`);
  const kibibytes = isWeighed ? Number(readFileSync(peakFile, 'utf8').trim().split('\n').at(-1)) : Number.NaN;
  return { seconds, mebibytes: kibibytes / 1024, stdout, stderr };
}

/** For each named command, its median time and highest peak. A command that is `undefined` is left out. */
export function sideBySide(commands, runs = RUNS) {
  const samples = Object.entries(commands).flatMap(([name, command]) =>
    command ? [{ name, command, results: [] }] : [],
  );
  for (let run = 0; run < runs; run++) {
    for (const { command, results } of samples) results.push(runOnce(command));
  }
  return Object.fromEntries(
    samples.map(({ name, results }) => [
      name,
      {
        seconds: percentile(
          results.map(({ seconds }) => seconds),
          50,
        ),
        mebibytes: Math.max(...results.map(({ mebibytes }) => mebibytes)),
      },
    ]),
  );
}

/** The median time of `node -e 0` in an empty environment, in seconds. */
export function bareNodeSeconds(cwd) {
  return sideBySide({ node: { cwd, argv: [process.execPath, '-e', '0'], weigh: false } }, 21).node.seconds;
}

export function percentile(values, rank) {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * rank) / 100) - 1];
}

export function megabytesOf(path) {
  return statSync(path).size / 1e6;
}
