import type { BitmapHeader } from './bitmap-header.ts';

/** Baseline, extended and progressive: the kinds that a PDF can hold. */
const FRAME_MARKERS = [0xc0, 0xc1, 0xc2];
const EXIF_MARKER = 0xe1;
const SCAN_MARKER = 0xda;
const END_OF_IMAGE = Buffer.from([0xff, 0xd9]);
const ORIENTATION_TAG = 0x0112;

export function isJpeg(bytes: Buffer): boolean {
  return bytes[0] === 0xff && bytes[1] === 0xd8;
}

export function readJpegHeader(bytes: Buffer): BitmapHeader | undefined {
  let size: { width: number; height: number } | undefined;
  let orientation = 1;
  for (let at = 2; at + 4 <= bytes.length && bytes[at] === 0xff; ) {
    const marker = bytes.readUInt8(at + 1);
    if (marker === 0xff) {
      at += 1;
      continue;
    }
    const end = at + 2 + bytes.readUInt16BE(at + 2);
    const segment = bytes.subarray(at + 4, end);
    if (marker === SCAN_MARKER)
      return size && { ...size, orientation, isWhole: () => bytes.includes(END_OF_IMAGE, end) };
    if (marker === EXIF_MARKER) orientation = exifOrientation(segment) ?? orientation;
    if (FRAME_MARKERS.includes(marker) && segment.length >= 6 && segment[0] === 8) {
      size = { height: segment.readUInt16BE(1), width: segment.readUInt16BE(3) };
    }
    at = end;
  }
  return undefined;
}

/** Phones store a photo as the sensor saw it, and note here which way is up. */
function exifOrientation(segment: Buffer): number | undefined {
  const tiff = segment.subarray(6);
  if (segment.toString('latin1', 0, 6) !== 'Exif\0\0' || tiff.length < 8) return undefined;
  const isLittleEndian = tiff.toString('latin1', 0, 2) === 'II';
  const read = (at: number, length: number): number => {
    if (at + length > tiff.length) return 0;
    return isLittleEndian ? tiff.readUIntLE(at, length) : tiff.readUIntBE(at, length);
  };
  const directory = read(4, 4);
  for (let index = 0; index < read(directory, 2); index++) {
    const entry = directory + 2 + index * 12;
    if (read(entry, 2) === ORIENTATION_TAG) return read(entry + 8, 2);
  }
  return undefined;
}
