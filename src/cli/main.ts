#!/usr/bin/env node
import nodeModule from 'node:module';
import { CommanderError } from 'commander';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { tuneEngine } from './engine.ts';
import { createProgram } from './program.ts';
import { clearProgress } from './progress.ts';
import { EXIT, report } from './report.ts';
import { explainUsage } from './usage.ts';

tuneEngine();
// From Node 22 on, the parts that are loaded on demand need not be compiled on every run.
(nodeModule as { enableCompileCache?(): void }).enableCompileCache?.();

const args = process.argv.slice(2);
const program = createProgram();

function fail(diagnostic: Omit<Diagnostic, 'severity'>): void {
  report({ ok: false, diagnostics: [{ ...diagnostic, severity: 'error' }] }, { json: args.includes('--json') });
}

function reportUsage(error: CommanderError): void {
  if (error.code.startsWith('commander.help') || error.code === 'commander.version') {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.commandWrong;
    return;
  }
  fail({ code: 'option-invalid', ...explainUsage(error, program, args) });
}

function reportBug(error: unknown): void {
  fail({
    code: 'internal-error',
    message: `cutsheet met a bug of its own: ${error instanceof Error ? error.message : String(error)}`,
    hint: 'your files are not at fault; run it again with CUTSHEET_DEBUG=1 and report what it prints',
  });
  if (process.env.CUTSHEET_DEBUG) console.error(error);
}

// Leaving through `exit` runs the handlers that remove staged files and end child processes.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.on(signal, () => {
    clearProgress();
    process.stderr.write('Stopped.\n');
    process.exit(EXIT.interrupted);
  });
}

// A reader that has had enough, such as `head`, is no fault, and must not cut a build short.
process.stderr.on('error', () => {});
process.stdout.on('error', ({ code }: NodeJS.ErrnoException) => {
  if (code === 'EPIPE' || process.exitCode === EXIT.contentWrong) return;
  const message = `cannot write to standard output: the system answered ${code}`;
  report({ ok: false, diagnostics: [{ code: 'output-unwritable', severity: 'error', message }] });
});
process.on('uncaughtException', (error) => {
  reportBug(error);
  process.exit();
});

try {
  await program.parseAsync(args, { from: 'user' });
} catch (error) {
  if (error instanceof CommanderError) reportUsage(error);
  else reportBug(error);
}
