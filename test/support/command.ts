import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { vi } from 'vitest';
import { runCommand } from '../../src/cli/run.ts';
import { BUSY_FLAGS } from './node-flags.ts';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

/** Runs the bundle in a process of its own. Starting one is slow, so use `commandLine` where that will do. */
export function cutsheet(args: string[], cwd?: string, env: Record<string, string> = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...BUSY_FLAGS, CLI, ...args], {
    cwd,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  return { status, stdout, stderr };
}

/** Runs a command line in this process, in the folder `cwd`. */
export async function commandLine(args: string[], cwd = process.cwd()) {
  const [output, before] = [{ stdout: '', stderr: '' }, process.cwd()];
  const spies = Object.keys(output).map((stream) =>
    vi.spyOn(process[stream], 'write').mockImplementation((text) => {
      output[stream] += text;
      return true;
    }),
  );
  process.chdir(cwd);
  try {
    await runCommand(args);
    return { status: process.exitCode ?? 0, ...output };
  } finally {
    process.exitCode = undefined;
    process.chdir(before);
    for (const spy of spies) spy.mockRestore();
  }
}
