import type { BitmapHeader } from './bitmap-header.ts';
import { EXIF_MARKER, frameIn, jpegSegments, SCAN_MARKER } from './jpeg-segments.ts';

const END_OF_IMAGE = Buffer.from([0xff, 0xd9]);
const ORIENTATION_TAG = 0x0112;

export function isJpeg(bytes: Buffer): boolean {
  return bytes[0] === 0xff && bytes[1] === 0xd8;
}

export function readJpegHeader(bytes: Buffer): BitmapHeader | undefined {
  const segments = jpegSegments(bytes);
  const [frame, scan] = [frameIn(segments), segments.at(-1)];
  if (frame?.bits !== 8 || scan?.marker !== SCAN_MARKER) return undefined;
  const turns = segments.flatMap(({ marker, data }) => (marker === EXIF_MARKER ? (exifOrientation(data) ?? []) : []));
  const { width, height } = frame;
  return { width, height, orientation: turns.at(-1) ?? 1, isWhole: () => bytes.includes(END_OF_IMAGE, scan.end) };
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
