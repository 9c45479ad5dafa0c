import { EXIF_MARKER, frameIn, jpegSegments } from '../assets/jpeg-segments.ts';

const ADOBE_MARKER = 0xee;

interface JpegFrame {
  readonly width: number;
  readonly height: number;
  readonly channels: number;
  /** Adobe's programs store inks inverted, and say so with their marker. */
  readonly isInverted: boolean;
}

export function jpegFrame(bytes: Uint8Array): JpegFrame | undefined {
  const segments = jpegSegments(bytes);
  const frame = frameIn(segments);
  const isAdobe = segments.some(({ marker }) => marker === ADOBE_MARKER);
  return frame && { ...frame, isInverted: frame.channels === 4 && isAdobe };
}

/** A browser would obey the EXIF rotation, which the picture's drawing has already applied. */
export function withoutExif(bytes: Uint8Array): Uint8Array {
  const exif = jpegSegments(bytes).find(
    ({ marker, data }) => marker === EXIF_MARKER && data.toString('latin1', 0, 4) === 'Exif',
  );
  return exif ? Buffer.concat([bytes.subarray(0, exif.start), bytes.subarray(exif.end)]) : bytes;
}
