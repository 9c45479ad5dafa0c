import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { formatDiagnostic } from '../diagnostics/frame.ts';
import { counted, joined, printable } from '../diagnostics/wording.ts';
import type { Result } from '../pipeline/result.ts';
import { clearProgress } from './progress.ts';

export const EXIT = { done: 0, contentWrong: 1, commandWrong: 2, interrupted: 130 } as const;

/**
 * Ends a command: shows its diagnostics and sets the exit status. Under `--json` the whole result is the one value
 * on standard output. True where the command should go on to print its results for people.
 */
export function report(result: Result, options: { readonly json?: boolean } = {}): boolean {
  clearProgress();
  const isCommandWrong = result.diagnostics.some(blamesCommandLine);
  process.exitCode = result.ok ? EXIT.done : isCommandWrong ? EXIT.commandWrong : EXIT.contentWrong;
  if (options.json) {
    printJson(result);
    return false;
  }
  const color = process.stderr.isTTY === true && process.stderr.hasColors();
  for (const diagnostic of result.diagnostics) process.stderr.write(`${formatDiagnostic(diagnostic, { color })}\n\n`);
  if (!result.ok && !isCommandWrong) process.stderr.write(`Found ${tally(result.diagnostics)}.\n`);
  return result.ok;
}

/** Results for people, on standard output. A game's own text in them cannot control the terminal. */
export function print(...lines: readonly string[]): void {
  process.stdout.write(lines.map((line) => `${line.split('\n').map(printable).join('\n')}\n`).join(''));
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

/** `2 errors and 1 note`, or `no problems`. */
export function tally(diagnostics: readonly Diagnostic[]): string {
  const counts = (['error', 'warning', 'note'] as const).flatMap((severity) => {
    const found = diagnostics.filter((diagnostic) => diagnostic.severity === severity);
    const count = found.reduce((sum, { repeats = [] }) => sum + 1 + repeats.length, 0);
    return count > 0 ? [counted(count, severity)] : [];
  });
  return joined(counts) || 'no problems';
}

function blamesCommandLine({ code, severity, file }: Diagnostic): boolean {
  return severity === 'error' && file === undefined && (code.startsWith('option-') || code === 'game-not-found');
}
