interface JpegSegment {
  readonly marker: number;
  /** Where its marker starts and its data ends. */
  readonly start: number;
  readonly end: number;
  readonly data: Buffer;
}

export const SCAN_MARKER = 0xda;
export const EXIF_MARKER = 0xe1;
/** Baseline, extended and progressive: the kinds that a PDF can hold. */
const FRAME_MARKERS = [0xc0, 0xc1, 0xc2];

/** The segments up to the first scan, which is the last of them unless the file is damaged. */
export function jpegSegments(bytes: Uint8Array): JpegSegment[] {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const segments: JpegSegment[] = [];
  for (let start = 2; start + 4 <= buffer.length && buffer[start] === 0xff; ) {
    const marker = buffer.readUInt8(start + 1);
    // Any number of these may pad the way to a marker.
    if (marker === 0xff) {
      start += 1;
      continue;
    }
    const end = start + 2 + buffer.readUInt16BE(start + 2);
    segments.push({ marker, start, end, data: buffer.subarray(start + 4, end) });
    if (marker === SCAN_MARKER) break;
    start = end;
  }
  return segments;
}

/** What the picture's frame header says of its pixels. */
export function frameIn(
  segments: readonly JpegSegment[],
): { bits: number; width: number; height: number; channels: number } | undefined {
  const data = segments.find(({ marker, data }) => FRAME_MARKERS.includes(marker) && data.length >= 6)?.data;
  if (!data) return undefined;
  return {
    bits: data.readUInt8(0),
    height: data.readUInt16BE(1),
    width: data.readUInt16BE(3),
    channels: data.readUInt8(5),
  };
}
