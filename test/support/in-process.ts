import { vi } from 'vitest';
import { createProgram } from '../../src/cli/program.ts';

/** Runs a command in this process, which is quicker than the real one and sees the test's mocks. */
export async function commandHere(args: string[], cwd: string) {
  const [home, output] = [process.cwd(), { stdout: '', stderr: '' }];
  const spies = (['stdout', 'stderr'] as const).map((name) =>
    vi.spyOn(process[name], 'write').mockImplementation((text) => {
      output[name] += text;
      return true;
    }),
  );
  process.chdir(cwd);
  try {
    await createProgram().parseAsync(args, { from: 'user' });
    return { status: process.exitCode, ...output };
  } finally {
    process.exitCode = undefined;
    process.chdir(home);
    for (const spy of spies) spy.mockRestore();
  }
}
