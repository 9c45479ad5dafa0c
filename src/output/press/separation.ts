// From the screen's colours to a press's four inks and back, through an ICC profile.
import { join } from 'node:path';
import * as cms from 'lcms-wasm';
import { channelsIn, type Pixels } from '../../assets/bitmaps/samples.ts';
import { channelsOf } from '../../drawing/color.ts';
import type { Color } from '../../drawing/drawing.ts';
import { PACKAGE_ROOT } from '../../source/package.ts';
import { colorFrom } from '../../units/color.ts';
import { Memo } from '../../units/memo.ts';

type Lab = readonly [lightness: number, a: number, b: number];

/** Little CMS has a small memory of its own, which pixels pass through this many at a time. */
const BATCH = 65_536;
/** Below this chroma any colour looks grey. A dark one, such as #1f2937, still looks black at the second. */
const [GREY_CHROMA, BLACK_CHROMA] = [3, 12];
/** Anything darker is solid black: a screen of dots would fray small letters. */
const BLACK_LIGHTNESS = 23;

export class Separation {
  /** The profile's own name for itself. */
  readonly description: string;
  readonly #lcms: cms.Lcms;
  readonly #transforms: Readonly<Record<'toInks' | 'toScreen' | 'toLab', number>>;
  /** The most that a pixel's four bytes may add up to. */
  readonly #mostInk: number;
  readonly #inks = new Memo<readonly number[]>(500_000);
  #blackLightnesses?: number[];

  /** `undefined` where the profile cannot convert both ways. `mostInk` is a percentage, of all four inks together. */
  static async open(profile: Uint8Array, mostInk: number): Promise<Separation | undefined> {
    const lcms = await cms.instantiate({ locateFile: () => join(PACKAGE_ROOT, 'dist', 'lcms.wasm'), printErr() {} });
    try {
      const separation = new Separation(lcms, profile, mostInk);
      return Object.values(separation.#transforms).includes(0) ? undefined : separation;
    } catch {
      // Little CMS aborts on some damaged profiles.
      return undefined;
    }
  }

  private constructor(lcms: cms.Lcms, profile: Uint8Array, mostInk: number) {
    const address = lcms._malloc(profile.length);
    lcms.HEAPU8.set(profile, address);
    const [press, screen] = [lcms._cmsOpenProfileFromMem(address, profile.length), lcms.cmsCreate_sRGBProfile()];
    // Colours that the press can reach stay as they are, and the screen's black becomes the press's darkest.
    const transform = (from: number, input: number, to: number, output: number, flags = 0): number =>
      press &&
      lcms.cmsCreateTransform(
        ...[from, input, to, output, cms.INTENT_RELATIVE_COLORIMETRIC],
        cms.cmsFLAGS_BLACKPOINTCOMPENSATION | flags,
      );
    this.#transforms = {
      toInks: transform(screen, cms.TYPE_RGB_8, press, cms.TYPE_CMYK_8),
      toScreen: transform(press, cms.TYPE_CMYK_8, screen, cms.TYPE_RGB_8),
      toLab: transform(screen, cms.TYPE_RGB_8, lcms.cmsCreateLab4Profile(), cms.TYPE_Lab_8, cms.cmsFLAGS_NOOPTIMIZE),
    };
    this.description = press ? lcms.cmsGetProfileInfoASCII(press, cms.cmsInfoDescription, 'en', 'US') : '';
    this.#lcms = lcms;
    // One less, so that rounding to decimals cannot pass the limit.
    this.#mostInk = Math.floor((mostInk * 255) / 100) - 1;
  }

  /**
   * Cyan, magenta, yellow and black, from 0 to 255. Four plates never lie exactly on one another, so what `isFine`,
   * such as a letter or a thin line, takes black ink alone if it is black or grey.
   */
  inksOf(color: Color, isFine: boolean): readonly number[] {
    return this.#inks.get(`${color}${isFine}`, () =>
      isFine && this.isNeutral(color)
        ? [0, 0, 0, this.blackFor(color)]
        : [...this.separate({ width: 1, height: 1, data: Uint8Array.from(channelsOf(color)) })],
    );
  }

  isNeutral(color: Color): boolean {
    const [lightness, a, b] = this.#labOf(channelsOf(color));
    return Math.hypot(a, b) < (lightness < BLACK_LIGHTNESS ? BLACK_CHROMA : GREY_CHROMA);
  }

  /** How much black ink alone is as dark as this colour, from 0 to 255. */
  blackFor(color: Color): number {
    this.#blackLightnesses ??= Array.from(
      { length: 256 },
      (_, black) => this.#labOf(this.#run('toScreen', [0, 0, 0, black], 1))[0],
    );
    const [lightness] = this.#labOf(channelsOf(color));
    const black = this.#blackLightnesses.findIndex((each) => each <= lightness);
    return black < 0 || lightness < BLACK_LIGHTNESS ? 255 : black;
  }

  /** Four bytes of ink for each pixel. Alpha is ignored. */
  separate(pixels: Pixels): Uint8Array {
    const [{ data }, step, count] = [pixels, channelsIn(pixels), pixels.width * pixels.height];
    const inks = new Uint8Array(4 * count);
    const batch = new Uint8Array(3 * Math.min(BATCH, count));
    for (let first = 0; first < count; first += BATCH) {
      const length = Math.min(BATCH, count - first);
      for (let to = 0, from = first * step; to < 3 * length; to += 3, from += step) {
        batch[to] = data[from] ?? 0;
        batch[to + 1] = data[from + 1] ?? 0;
        batch[to + 2] = data[from + 2] ?? 0;
      }
      inks.set(this.#run('toInks', batch.subarray(0, 3 * length), length), 4 * first);
    }
    for (let at = 0; at < inks.length; at += 4) {
      const coloured = (inks[at] ?? 0) + (inks[at + 1] ?? 0) + (inks[at + 2] ?? 0);
      const room = this.#mostInk - (inks[at + 3] ?? 0);
      if (coloured > room) for (let ink = at; ink < at + 3; ink++) inks[ink] = ((inks[ink] ?? 0) * room) / coloured;
    }
    return inks;
  }

  /** The pixels as they will print, three bytes to each. */
  proof(pixels: Pixels): Pixels {
    const inks = this.separate(pixels);
    const data = new Uint8Array((3 * inks.length) / 4);
    for (let at = 0; at < inks.length; at += 4 * BATCH) {
      const batch = inks.subarray(at, at + 4 * BATCH);
      data.set(this.#run('toScreen', batch, batch.length / 4), (3 * at) / 4);
    }
    return { ...pixels, data };
  }

  /** How a colour will print, and how far off that is, as CIE94 measures it. */
  shiftOf(color: Color): { readonly printed: Color; readonly distance: number } {
    const [red = 0, green = 0, blue = 0] = this.#run('toScreen', this.inksOf(color, false), 1);
    const [from, to] = [this.#labOf(channelsOf(color)), this.#labOf([red, green, blue])];
    const chroma = Math.hypot(from[1], from[2]);
    const duller = chroma - Math.hypot(to[1], to[2]);
    const turned = Math.sqrt(Math.max(0, (from[1] - to[1]) ** 2 + (from[2] - to[2]) ** 2 - duller ** 2));
    const distance = Math.hypot(from[0] - to[0], duller / (1 + 0.045 * chroma), turned / (1 + 0.015 * chroma));
    return { printed: colorFrom([red, green, blue], 1), distance };
  }

  #labOf(channels: ArrayLike<number>): Lab {
    const [lightness = 0, a = 0, b = 0] = this.#run('toLab', channels, 1);
    return [lightness / 2.55, a - 128, b - 128];
  }

  #run(transform: 'toInks' | 'toScreen' | 'toLab', samples: ArrayLike<number>, pixels: number): Uint8Array {
    return this.#lcms.cmsDoTransform(this.#transforms[transform], samples, pixels);
  }
}
