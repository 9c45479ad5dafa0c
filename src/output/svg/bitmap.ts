import { decode } from 'jpeg-js';
import type { Bitmap } from '../../assets/assets.ts';
import { jpegFrame, withoutExif } from '../jpeg.ts';
import { encodePixels } from '../png/encode.ts';

/** Thrown for a picture that resvg would leave out without a word. Its message is fit to show. */
export class UndrawablePicture extends Error {}

const converted = new WeakMap<Uint8Array, Uint8Array>();

/** A picture as a `data:` address. Browsers show a CMYK JPEG, but resvg needs it converted. */
export function addressOf(bitmap: Bitmap, isForResvg: boolean): string {
  const { format, bytes } = bitmap;
  if (format === 'png') return dataAddress('png', bytes);
  if (isForResvg && jpegFrame(bytes)?.channels === 4) return dataAddress('png', asRgbPng(bitmap));
  return dataAddress('jpeg', withoutExif(bytes));
}

function dataAddress(type: string, bytes: Uint8Array): string {
  return `data:image/${type};base64,${Buffer.from(bytes).toString('base64')}`;
}

function asRgbPng({ bytes, file }: Bitmap): Uint8Array {
  try {
    const png = converted.get(bytes) ?? encodePixels(decode(bytes, { useTArray: true }), false);
    converted.set(bytes, png);
    return png;
  } catch {
    throw new UndrawablePicture(`the CMYK picture \`${file}\` cannot be converted; save it as RGB`);
  }
}
