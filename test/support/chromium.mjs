// The Chromium that the tests and the benchmark drive: CUTSHEET_CHROMIUM, else the one on PATH.
import { chromium } from 'playwright-core';
import { findProgram } from '../bench/measure.mjs';

export const BROWSER = process.env.CUTSHEET_CHROMIUM || findProgram('chromium', 'chromium-browser');

/** Chromium's own toolbars are web pages, which cost more than most tests. This list takes the place of Playwright's. */
const UNUSED_FEATURES = `InitialWebUI PreloadTopChromeWebUI WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIReloadButton
  SpareRendererForSitePerProcess MediaRouter OptimizationHints Translate LensOverlay HttpsUpgrades PaintHolding
  DestroyProfileOnBrowserClose ThirdPartyStoragePartitioning`.split(/\s+/);
const LEAN = ['--disable-gpu', '--disable-software-rasterizer', `--disable-features=${UNUSED_FEATURES}`];

export function launch(...flags) {
  const args = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
  return chromium.launch({ executablePath: BROWSER, args: [...args, ...LEAN, ...flags], timeout: 120_000 });
}
