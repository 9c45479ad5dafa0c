// Fonts too large to bundle. One that is installed beside cutsheet serves every game in a language of its script.

import { scriptOf } from '../language/own-words.ts';
import { requirePackage } from '../source/package.ts';
import { ifPossible } from '../source/system-errors.ts';
import { googlePackageOf, googleSlots } from './bundled-fonts.ts';
import type { FontSlot } from './font-face.ts';

/** By ISO 15924 codes. Each is an optional peer in package.json. */
const FAMILIES: Readonly<Record<string, string>> = {
  Jpan: 'Noto Sans JP',
  Hans: 'Noto Sans SC',
  Hant: 'Noto Sans TC',
  Kore: 'Noto Sans KR',
  Thai: 'Noto Sans Thai',
  Deva: 'Noto Sans Devanagari',
};

/** A face takes megabytes, and the others add little. */
const WEIGHTS = [400, 700];

const loaded = new Map<string, FontSlot[]>();

export function optionalFamilyFor(language: string | undefined): string | undefined {
  return language === undefined ? undefined : FAMILIES[scriptOf(language)];
}

/** None where the package is not installed. */
export function optionalSlots(family: string): FontSlot[] {
  const isInstalled = ifPossible(() => requirePackage.resolve(`${googlePackageOf(family)}/package.json`));
  if (!isInstalled) return [];
  const slots = loaded.get(family) ?? googleSlots(family).filter(({ weight }) => WEIGHTS.includes(weight));
  loaded.set(family, slots);
  return slots;
}
