#!/usr/bin/env node
import nodeModule from 'node:module';
import { tuneEngine } from './engine.ts';
import { clearProgress } from './progress.ts';
import { EXIT, report } from './report.ts';
import { reportBug, runCommand } from './run.ts';

await tuneEngine();
// From Node 22 on, the parts that are loaded on demand need not be compiled on every run.
(nodeModule as { enableCompileCache?(): void }).enableCompileCache?.();

const args = process.argv.slice(2);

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
  reportBug(error, args);
  process.exit();
});

await runCommand(args);
