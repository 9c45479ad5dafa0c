import { Buffer, isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

/** A file's text, and what it takes to write it back the same way. */
export interface Decoded {
  readonly text: string;
  readonly encoding: Encoding;
  readonly hasMark: boolean;
}

const MARK = '\uFEFF';
const SAMPLE_BYTES = 400;

/** Loaded only when needed. Node 20's own decoder takes Windows-1252 for Latin-1, losing € and curly quotes. */
function iconv(): typeof import('iconv-lite') {
  return createRequire(import.meta.url)('iconv-lite');
}

export function decode(bytes: Uint8Array): Decoded {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const encoding = encodingOf(buffer);
  const text = decodeAs(buffer, encoding);
  const hasMark = text.startsWith(MARK);
  return { text: hasMark ? text.slice(1) : text, encoding, hasMark };
}

/** Characters that the encoding lacks are lost, so decode the result and compare where that matters. */
export function encode({ text, encoding, hasMark }: Decoded): Uint8Array {
  const whole = hasMark ? MARK + text : text;
  if (encoding === 'windows-1252') return iconv().encode(whole, encoding);
  if (encoding === 'utf-8') return Buffer.from(whole, 'utf8');
  const littleEndian = Buffer.from(whole, 'utf16le');
  return encoding === 'utf-16le' ? littleEndian : littleEndian.swap16();
}

function decodeAs(buffer: Buffer, encoding: Encoding): string {
  if (encoding === 'utf-8') return buffer.toString('utf8');
  if (encoding === 'windows-1252') return iconv().decode(buffer, encoding);
  if (encoding === 'utf-16le') return buffer.toString('utf16le');
  return Buffer.from(buffer.subarray(0, buffer.length - (buffer.length % 2)))
    .swap16()
    .toString('utf16le');
}

function encodingOf(buffer: Buffer): Encoding {
  if (buffer[0] === 0xff && buffer[1] === 0xfe) return 'utf-16le';
  if (buffer[0] === 0xfe && buffer[1] === 0xff) return 'utf-16be';
  if (buffer[0] === 0xef && buffer[1] === 0xbb && buffer[2] === 0xbf) return 'utf-8';
  return unmarkedUtf16(buffer) ?? (isUtf8(buffer) ? 'utf-8' : 'windows-1252');
}

/** UTF-16 with no mark shows itself by a zero in every other byte of its Latin letters. */
function unmarkedUtf16(buffer: Buffer): Encoding | undefined {
  const sample = buffer.subarray(0, SAMPLE_BYTES);
  const zerosAt = (parity: number): number => sample.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.max(even, odd) <= sample.length / 8 || Math.min(even, odd) > Math.max(even, odd) / 4) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}
