// The Chromium that the tests and the benchmark drive: CUTSHEET_CHROMIUM, else the one on PATH.
import { chromium } from 'playwright-core';
import { findProgram } from '../bench/measure.mjs';

export const BROWSER = process.env.CUTSHEET_CHROMIUM || findProgram('chromium', 'chromium-browser');

export function launch(...flags) {
  const args = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
  return chromium.launch({ executablePath: BROWSER, args: [...args, ...flags], timeout: 120_000 });
}
