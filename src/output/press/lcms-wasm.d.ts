declare module 'lcms-wasm' {
  /** Profiles and transforms are addresses in its memory, and 0 where one could not be made. */
  export interface Lcms {
    readonly HEAPU8: Uint8Array;
    _malloc(bytes: number): number;
    _cmsOpenProfileFromMem(address: number, bytes: number): number;
    cmsCreate_sRGBProfile(): number;
    cmsCreateLab4Profile(): number;
    cmsGetProfileInfoASCII(profile: number, info: number, language: string, country: string): string;
    cmsCreateTransform(from: number, input: number, to: number, output: number, intent: number, flags: number): number;
    cmsDoTransform(transform: number, samples: ArrayLike<number>, pixels: number): Uint8Array;
  }
  export function instantiate(options: { locateFile(): string; printErr(): void }): Promise<Lcms>;
  export const TYPE_RGB_8: number;
  export const TYPE_CMYK_8: number;
  export const TYPE_Lab_8: number;
  export const INTENT_RELATIVE_COLORIMETRIC: number;
  export const cmsFLAGS_BLACKPOINTCOMPENSATION: number;
  export const cmsFLAGS_NOOPTIMIZE: number;
  export const cmsInfoDescription: number;
}
