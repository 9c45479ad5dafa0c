import { Buffer, isAscii, isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import type { Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';

/** A file's text, and what it takes to write it back the same way. */
export interface Decoded {
  readonly text: string;
  readonly encoding: string;
  readonly hasMark: boolean;
}

/** How a data file is decoded, and how its faults are told. */
export interface TextOptions {
  readonly encoding?: string;
  /** How to name an encoding for this file, as the start of a hint. */
  readonly toName?: (encoding: string) => string;
  /** The place of a character, where that is not its line and column. */
  readonly spanAt?: (text: string, offset: number) => Span;
}

const MARK = '\uFEFF';
const LOST = '\uFFFD';
const MARKED = new Map([
  ['efbbbf', 'utf-8'],
  ['fffe', 'utf-16le'],
  ['feff', 'utf-16be'],
]);
/** What Excel and Notepad save in Western Europe and the Americas. */
const WESTERN = 'windows-1252';
const SAVE_AS = 'save the file as UTF-8 (in Excel: CSV UTF-8)';

export function isEncoding(name: string): boolean {
  return iconv.encodingExists(name) && !/^(?:base64|hex|binary|_)/i.test(name);
}

/** A file that shows itself to be Unicode is read so, even where it was saved again after `named` was written. */
export function decode(bytes: Uint8Array, named?: string): Decoded {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const start = buffer.toString('hex', 0, 3);
  const marked = MARKED.get(start) ?? MARKED.get(start.slice(0, 4));
  const encoding = marked ?? (isUtf8(buffer) && !(named && isAscii(buffer)) ? 'utf-8' : (named ?? WESTERN));
  return { text: iconv.decode(buffer, encoding), encoding, hasMark: marked !== undefined };
}

/** Characters that the encoding lacks are lost, so decode the result and compare where that matters. */
export function encode({ text, encoding, hasMark }: Decoded): Uint8Array {
  return iconv.encode(hasMark ? MARK + text : text, encoding);
}

/** A file's text, unless its bytes are not text. One that had to be taken for Windows-1252 gets a warning. */
export function textOf(bytes: Uint8Array, file: string, options: TextOptions, problems: Problems): string | undefined {
  const { toName, spanAt = (text, offset) => lineAndColumn(file, text, offset) } = options;
  const { text, encoding, hasMark } = decode(bytes, options.encoding);
  const hintFor = (example: string, when: string): string =>
    toName ? `${SAVE_AS}; or, ${when}, ${toName(example)}` : SAVE_AS;
  const reportStray = (read: string, name: string, hint: string): undefined => {
    const offset = read.indexOf(LOST);
    const message = `\`${wordAt(read, offset)}\` holds a byte that is not ${name}`;
    return problems.error('file-encoding', spanAt(read, offset), message, { hint });
  };
  if (text.includes('\0')) {
    const offset = text.indexOf('\0');
    return problems.error('file-not-text', spanAt(text, offset), `\`${file}\` is not a text file`, {
      notes: ['it holds a zero byte'],
      hint: `check that it is the right file, and ${hintFor(offset % 2 ? 'utf-16le' : 'utf-16be', 'if it is UTF-16')}`,
    });
  }
  const retype = 'type that character again, and save the file as UTF-8';
  if (hasMark || options.encoding !== undefined || encoding !== WESTERN) {
    if (!text.includes(LOST) || isUtf8(bytes)) return text;
    return reportStray(text, encoding, hasMark ? retype : `check the \`encoding\`, or ${retype}`);
  }
  const unicode = Buffer.from(bytes).toString();
  if (isDamagedUtf8(unicode)) {
    const otherwise = toName ? `; if none of it is UTF-8, ${toName(WESTERN)} or its like` : '';
    return reportStray(unicode, 'UTF-8, as the rest of the file is', retype + otherwise);
  }
  const offset = text.search(/[^\0-\x7f]/);
  problems.warning('file-encoding', spanAt(text, offset), `\`${file}\` is not Unicode, so its letters are in doubt`, {
    notes: [`it is read as Windows-1252 (Western European), which gives \`${wordAt(text, offset)}\``],
    hint: `${hintFor(WESTERN, 'if that is right')}${toName ? '; Central European is `windows-1250`, and Cyrillic `windows-1251`' : ''}`,
  });
  return text;
}

/** Other encodings spell a UTF-8 character now and then by chance, but not `é` or `’`, and not time after time. */
function isDamagedUtf8(text: string): boolean {
  const lost = text.split(LOST).length - 1;
  const whole = text.replace(/[\0-\x7f\uFFFD]+/g, '');
  return whole.length > 4 * lost || (whole.length >= lost && /[\xc0-\xff\u2013-\u20ac]/.test(whole));
}

function lineAndColumn(file: string, text: string, offset: number): Span {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { file, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

function wordAt(text: string, offset: number): string {
  const before = /[^\s,;"]*$/.exec(text.slice(Math.max(0, offset - 20), offset))?.[0] ?? '';
  return before + (/^.[^\s,;"]*/s.exec(text.slice(offset, offset + 20))?.[0] ?? '');
}
