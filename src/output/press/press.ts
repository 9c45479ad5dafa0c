import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../source/package.ts';
import type { Separation } from './separation.ts';

/** What a file is prepared for. */
export interface Press {
  /** PDF/X-1a has no transparency. */
  readonly standard: 'PDF/X-1a:2003' | 'PDF/X-4';
  readonly profile: Uint8Array;
  /** The printing condition's name in the ICC's registry, where it has one. */
  readonly condition?: string;
  readonly separation: Separation;
}

/** The profiles that come with cutsheet. The README beside them says how they were made. */
export const PROFILES = {
  swop: { file: 'swop-240.icc', condition: 'CGATS TR 003', mostInk: 240 },
  fogra: { file: 'fogra39-300.icc', condition: 'FOGRA39', mostInk: 300 },
} as const;

export function bundledProfile(name: keyof typeof PROFILES): Uint8Array {
  return readFileSync(join(PACKAGE_ROOT, 'templates', 'profiles', PROFILES[name].file));
}

/** Why PDF/X cannot take these bytes as its output profile, by their header. */
export function profileFault(bytes: Uint8Array): string | undefined {
  const header = Buffer.from(bytes.subarray(0, 128));
  const word = (at: number): string => header.toString('latin1', at, at + 4).trim();
  if (word(36) !== 'acsp') return 'is not an ICC profile';
  if (word(16) !== 'CMYK') return `is a profile for ${word(16).replace(/\W/g, '')}, not for CMYK`;
  if (word(12) !== 'prtr') return 'is not a printer’s profile';
  return header.readUInt32BE(0) > bytes.length ? 'is cut short' : undefined;
}
