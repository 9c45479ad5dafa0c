interface JpegSegment {
  readonly marker: number;
  /** Where its marker starts and its data ends. */
  readonly start: number;
  readonly end: number;
  readonly data: Buffer;
}

const START_OF_SCAN = 0xda;
const EXIF = 0xe1;
const ADOBE = 0xee;
/** Baseline, extended and progressive: the kinds that a PDF can hold. */
const FRAMES = [0xc0, 0xc1, 0xc2];

/** The segments before the picture's data. */
function jpegSegments(bytes: Uint8Array): JpegSegment[] {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const segments: JpegSegment[] = [];
  for (let start = 2; start + 4 <= buffer.length; ) {
    const marker = buffer.readUInt8(start + 1);
    if (buffer[start] !== 0xff || marker === 0xff) start += 1;
    else if (marker === START_OF_SCAN) break;
    else {
      const end = start + 2 + buffer.readUInt16BE(start + 2);
      segments.push({ marker, start, end, data: buffer.subarray(start + 4, end) });
      start = end;
    }
  }
  return segments;
}

interface JpegFrame {
  readonly width: number;
  readonly height: number;
  readonly channels: number;
  /** Adobe's programs store inks inverted, and say so with their marker. */
  readonly isInverted: boolean;
}

export function jpegFrame(bytes: Uint8Array): JpegFrame | undefined {
  const segments = jpegSegments(bytes);
  const frame = segments.find(({ marker, data }) => FRAMES.includes(marker) && data.length >= 6)?.data;
  if (!frame) return undefined;
  const channels = frame.readUInt8(5);
  const isInverted = channels === 4 && segments.some(({ marker }) => marker === ADOBE);
  return { width: frame.readUInt16BE(3), height: frame.readUInt16BE(1), channels, isInverted };
}

/** A browser would obey the EXIF rotation, which the picture's drawing has already applied. */
export function withoutExif(bytes: Uint8Array): Uint8Array {
  const exif = jpegSegments(bytes).find(
    ({ marker, data }) => marker === EXIF && data.toString('latin1', 0, 4) === 'Exif',
  );
  return exif ? Buffer.concat([bytes.subarray(0, exif.start), bytes.subarray(exif.end)]) : bytes;
}
