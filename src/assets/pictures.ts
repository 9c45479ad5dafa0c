import { type Span, spanWithin } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { Drawing } from '../drawing/drawing.ts';
import type { SvgHooks } from '../drawing/svg/hooks.ts';
import { readSvg } from '../drawing/svg/read.ts';
import { TEXT_FAMILY } from '../fonts/bundled-fonts.ts';
import type { Fonts } from '../fonts/fonts.ts';
import type { Files } from '../source/files.ts';
import { svgTypesetter } from '../text/svg.ts';
import type { Bitmaps } from './bitmaps/bitmaps.ts';

const SVG_FILE = /\.svg$/i;
const GENERIC_FAMILIES = new Map([
  ['sans-serif', TEXT_FAMILY],
  ['serif', 'Alegreya'],
  ['monospace', 'Courier Prime'],
]);

/** Reads image files as drawings. */
export class Pictures {
  readonly #bitmaps: Bitmaps;
  readonly #files: Files;
  readonly #fonts: Fonts;

  constructor(files: Files, fonts: Fonts, bitmaps: Bitmaps) {
    this.#bitmaps = bitmaps;
    this.#files = files;
    this.#fonts = fonts;
  }

  read(file: string, at: Span, problems: Problems): Drawing | undefined {
    if (!SVG_FILE.test(file))
      return this.#bitmaps.read({ file, at, read: (found) => this.#files.unkeptBytes(file, at, found) }, problems);
    const text = this.#files.text(file, at, problems);
    return text === undefined ? undefined : readSvg(text, this.#svgHooks(file, text, problems), problems);
  }

  #svgHooks(file: string, text: string, problems: Problems): SvgHooks {
    const locate = (offset: number): Span => spanWithin({ file, line: 1, column: 1 }, text, offset);
    const find = (part: string): Span => locate(Math.max(0, text.indexOf(part)));
    const links = new Map<string, Drawing | string | undefined>();
    const replaced = new Set<string>();
    return {
      clip: true,
      isLenient: true,
      locate,
      bitmap: (bytes) => this.#bitmaps.read({ file, at: find('data:'), read: () => bytes }, problems),
      linked: (path, offset) => {
        if (!links.has(path)) links.set(path, this.#readLinked(path, locate(offset), problems));
        return links.get(path);
      },
      typesetter: svgTypesetter(this.#fonts, (families) => {
        const family = families
          .map((name) => this.#fonts.familyNamed(name) ?? GENERIC_FAMILIES.get(name.toLowerCase()))
          .find((name) => name !== undefined);
        const [wanted] = families;
        if (family === undefined && wanted !== undefined && !replaced.has(wanted)) {
          replaced.add(wanted);
          problems.warning('image-font-replaced', find(wanted), `the font \`${wanted}\` is not part of this game`, {
            notes: [`the text is set in ${TEXT_FAMILY} instead`],
            hint: 'add the font under `fonts:`, or convert the text to paths in your drawing program',
          });
        }
        return family ?? TEXT_FAMILY;
      }),
    };
  }

  #readLinked(path: string, at: Span, problems: Problems): Drawing | string | undefined {
    const file = this.#files.resolve(path, at, problems);
    if (file === undefined) return undefined;
    return SVG_FILE.test(file) ? this.#files.text(file, at, problems) : this.read(file, at, problems);
  }
}
