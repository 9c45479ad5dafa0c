/** What a PNG or JPEG says of itself, read without decoding its pixels. */
export interface BitmapHeader {
  readonly width: number;
  readonly height: number;
  /** EXIF's 1 to 8: how the stored pixels must be turned or mirrored to stand upright. */
  readonly orientation: number;
  /** Decodes as far as is needed to know that the pixels are all there. Call it once the size is known to be sane. */
  isWhole(): boolean;
}
