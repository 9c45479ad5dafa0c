import { grouped } from '../diagnostics/wording.ts';
import type { Progress } from '../pipeline/progress.ts';

const REDRAW_MS = 100;
const BAR_CELLS = 20;
const CLEAR_LINE = '\r\x1b[2K';

let lastDrawn = { step: '', at: 0 };

/** One line that rewrites itself in a terminal. A pipe or a file gets nothing. */
export function showProgress({ step, done, total }: Progress): void {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
  const now = performance.now();
  if (step === lastDrawn.step && now - lastDrawn.at < REDRAW_MS) return;
  lastDrawn = { step, at: now };
  const filled = Math.round((BAR_CELLS * done) / Math.max(1, total));
  const bar = ` ${'█'.repeat(filled)}${'░'.repeat(BAR_CELLS - filled)} ${grouped(done)}/${grouped(total)}`;
  const line = `${step}${total > 1 ? bar : '…'}`;
  process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
}

export function clearProgress(): void {
  if (lastDrawn.step !== '') process.stderr.write(CLEAR_LINE);
  lastDrawn = { step: '', at: 0 };
}
