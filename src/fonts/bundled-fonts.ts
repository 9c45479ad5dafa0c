import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PACKAGE_ROOT, requirePackage } from '../source/package.ts';
import { type FontSlot, fontSlot } from './font-face.ts';

export const TEXT_FAMILY = 'Source Sans 3';
export const SYMBOL_FAMILY = 'DejaVu Sans';
export const EMOJI_LICENCE = 'CC BY 4.0 (creativecommons.org/licenses/by/4.0)';

/** The build unpacks it, for it comes as WOFF2 and is needed in the middle of a line. */
export const EMOJI_SLOT = fontSlot({ family: 'Twemoji Mozilla', weight: 400, italic: false }, () =>
  readFileSync(join(PACKAGE_ROOT, 'dist', 'emoji.ttf')),
);

const GOOGLE_FAMILIES = [TEXT_FAMILY, 'Alegreya', 'Oswald', 'Zilla Slab', 'Outfit', 'Cinzel', 'Courier Prime'];
const DEJAVU_STYLES = [
  { suffix: '', weight: 400, italic: false },
  { suffix: '-Bold', weight: 700, italic: false },
  { suffix: '-Oblique', weight: 400, italic: true },
  { suffix: '-BoldOblique', weight: 700, italic: true },
];

let slots: readonly FontSlot[] | undefined;

/** Shared by every game in the process, because shaped words are kept by a face's identity. */
export function bundledSlots(): readonly FontSlot[] {
  slots ??= [...GOOGLE_FAMILIES.flatMap(googleSlots), ...dejavuSlots()];
  return slots;
}

function packageFolder(name: string): string {
  return dirname(requirePackage.resolve(`${name}/package.json`));
}

export function googlePackageOf(family: string): string {
  return `@expo-google-fonts/${family.toLowerCase().replaceAll(' ', '-')}`;
}

/** These packages keep each style at a path such as `700Bold_Italic/ZillaSlab_700Bold_Italic.ttf`. */
export function googleSlots(family: string): FontSlot[] {
  const folder = packageFolder(googlePackageOf(family));
  return readdirSync(folder)
    .filter((style) => /^\d00/.test(style))
    .sort()
    .map((style) =>
      fontSlot({ family, weight: Number.parseInt(style, 10), italic: style.endsWith('_Italic') }, () =>
        readFileSync(join(folder, style, `${family.replaceAll(' ', '')}_${style}.ttf`)),
      ),
    );
}

function dejavuSlots(): FontSlot[] {
  const folder = packageFolder('dejavu-fonts-ttf');
  return DEJAVU_STYLES.map(({ suffix, ...style }) =>
    fontSlot({ family: SYMBOL_FAMILY, ...style }, () => readFileSync(join(folder, 'ttf', `DejaVuSans${suffix}.ttf`))),
  );
}
