import { lstatSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LIMITS } from '../../diagnostics/limits.ts';

/** The only names that an export writes. The ledger may come with a stranger's game, so no other is believed. */
const EXPORTED_NAME = /^(?:[\p{L}\p{M}\p{N}_-]{1,80}\/)?[\p{L}\p{M}\p{N}_-]{1,80}\.(?:png|pdf|zip|json|csv|txt)$/u;

/** A hidden file that lists an export's files, so that the next one can remove those of renamed or deleted pieces. */
export function ledgerName(format: string): string {
  return `.cutsheet-${format}-files`;
}

export function readLedger(folder: string, format: string): string[] {
  const entry = (name: string): ReturnType<typeof lstatSync> =>
    lstatSync(join(folder, name), { throwIfNoEntry: false });
  const ledger = entry(ledgerName(format));
  if (!ledger?.isFile() || ledger.size > LIMITS.textFileBytes.most) return [];
  return readFileSync(join(folder, ledgerName(format)), 'utf8')
    .split('\n')
    .filter((name) => EXPORTED_NAME.test(name))
    .filter((name) => (!name.includes('/') || entry(dirname(name))?.isDirectory()) && entry(name)?.isFile());
}
