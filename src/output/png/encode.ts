import { channelsIn, type Pixels } from '../../assets/bitmaps/samples.ts';
import { loadSharp } from '../../assets/bitmaps/sharp.ts';

/** Where `pixels` have alpha, their colours are multiplied by it, as resvg gives them. */
export async function encodePixels(pixels: Pixels, hasAlpha: boolean, dpi = 72): Promise<Buffer> {
  const sharp = loadSharp();
  const { width, height, data } = pixels;
  const raw = sharp(data, { raw: { width, height, channels: channelsIn(pixels), premultiplied: hasAlpha } });
  const image = hasAlpha ? raw : raw.removeAlpha();
  // `withDensity` would add an EXIF block as well. sharp's version is pinned.
  Object.assign(Reflect.get(image, 'options'), { withMetadataDensity: dpi });
  return image.png({ compressionLevel: 3 }).toBuffer();
}

/** For opaque pixels. Colour keeps its full resolution, which small coloured text needs. */
export async function encodeJpeg({ width, height, data }: Pixels): Promise<Buffer> {
  const sharp = loadSharp();
  return sharp(data, { raw: { width, height, channels: 4 } })
    .removeAlpha()
    .jpeg({ quality: 88, chromaSubsampling: '4:4:4' })
    .toBuffer();
}
