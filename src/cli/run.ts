import { CommanderError } from 'commander';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { createProgram } from './program.ts';
import { EXIT, report } from './report.ts';
import { explainUsage } from './usage.ts';

function fail(diagnostic: Omit<Diagnostic, 'severity'>, args: readonly string[]): void {
  report({ ok: false, diagnostics: [{ ...diagnostic, severity: 'error' }] }, { json: args.includes('--json') });
}

export function reportBug(error: unknown, args: readonly string[]): void {
  const message = `cutsheet met a bug of its own: ${error instanceof Error ? error.message : String(error)}`;
  const hint = 'your files are not at fault; run it again with CUTSHEET_DEBUG=1 and report what it prints';
  fail({ code: 'internal-error', message, hint }, args);
  if (process.env.CUTSHEET_DEBUG) console.error(error);
}

/** Runs one command line, and sets the exit status. */
export async function runCommand(args: readonly string[]): Promise<void> {
  const program = createProgram();
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) reportBug(error, args);
    else if (error.code.startsWith('commander.help') || error.code === 'commander.version')
      process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.commandWrong;
    else fail({ code: 'option-invalid', ...explainUsage(error, program, args) }, args);
  }
}
