// Which files in an output folder are cutsheet's own: those that its record lists, and that still hash the same.

import { createHash, type Hash } from 'node:crypto';
import { closeSync, lstatSync, openSync, readFileSync, readSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '../diagnostics/limits.ts';
import { OUTPUT_RECORD } from '../source/files.ts';
import { ifPossible, onFile } from '../source/system-errors.ts';

export const RECORD = OUTPUT_RECORD;

const FORMAT = 1;

/** A record may come with a stranger's game, so only the kinds of name that cutsheet writes are believed. */
const OUTPUT_NAME =
  /^(?:(?:[^./\\:\0]+\/)?[^./\\:\0][^/\\:\0]*\.(?:pdf|html|json|png|zip|csv|txt|xlsx|pcio|svg|dxf)|\.cutsheet-[a-z]+-files)$/;
const LONGEST_NAME = 255;

/** Who wrote some files. The same writer's next run takes their place. */
export interface Writer {
  /** Such as `build` or `export png`. */
  readonly command: string;
  /** Tells apart the games that share a folder. Absent where it is not known, or there is none. */
  readonly game?: string;
}

/** The files of one run. */
export interface Output extends Writer {
  /** Each file's SHA-256, by its name from the folder. */
  readonly files: Readonly<Record<string, string>>;
}

export function isOutputName(name: unknown): name is string {
  return typeof name === 'string' && OUTPUT_NAME.test(name) && Buffer.byteLength(name) <= LONGEST_NAME;
}

/** Empty where the folder has no record, and `undefined` where it is damaged. */
export function readRecord(folder: string): Output[] | undefined {
  const path = join(folder, RECORD);
  if (!entryAt(path)) return [];
  const { format, outputs } = jsonIn(smallFile(path));
  if (format !== FORMAT || !Array.isArray(outputs) || !outputs.every(isOutput)) return undefined;
  return outputs.map(({ command, game, files }) => ({
    command,
    game,
    files: Object.fromEntries(Object.entries(files).filter(([name]) => isOutputName(name))),
  }));
}

/** The same outputs give the same text, in whatever order they were written. */
export function recordText(outputs: readonly Output[]): string {
  const sorted = outputs
    .map(({ command, game, files }) => ({ command, game, files: Object.entries(files).sort() }))
    .filter(({ files }) => files.length > 0)
    .map((output) => JSON.stringify({ ...output, files: Object.fromEntries(output.files) }));
  return `{"format":${FORMAT},"outputs":[\n${[...new Set(sorted)].sort().join(',\n')}\n]}\n`;
}

function isOutput(value: unknown): value is Output {
  const { command, game = '', files } = Object(value) as Record<string, unknown>;
  const isTable = typeof files === 'object' && files !== null;
  return isTable && [command, game, ...Object.values(files)].every((text) => typeof text === 'string');
}

export function contentHasher(): Hash {
  return createHash('sha256');
}

export function hashOfContent(content: Uint8Array | string): string {
  return contentHasher().update(content).digest('hex');
}

/** Read in pieces, since a user's file of the same name may be of any size. */
export function hashOfFile(path: string): string {
  return onFile(path, () => {
    const [descriptor, hash, piece] = [openSync(path, 'r'), contentHasher(), Buffer.allocUnsafe(1 << 18)];
    try {
      for (let length = readSync(descriptor, piece); length > 0; length = readSync(descriptor, piece)) {
        hash.update(piece.subarray(0, length));
      }
      return hash.digest('hex');
    } finally {
      closeSync(descriptor);
    }
  });
}

/** What is at a path whose folder is there, without following a link. */
export function entryAt(path: string): Stats | undefined {
  return onFile(path, () => lstatSync(path, { throwIfNoEntry: false }));
}

/** The first folder on the way to a name that is a link or a file, and so cannot be gone through. */
export function obstacleTo(folder: string, name: string): string | undefined {
  let path = folder;
  for (const part of name.split('/').slice(0, -1)) {
    path = join(path, part);
    const entry = entryAt(path);
    if (!entry?.isDirectory()) return entry && path;
  }
  return undefined;
}

/** The bytes of an ordinary file that is small enough to read whole. */
export function smallFile(path: string, most: number = LIMITS.fileBytes.most): Buffer | undefined {
  const entry = entryAt(path);
  return entry?.isFile() && entry.size <= most ? onFile(path, () => readFileSync(path)) : undefined;
}

/** Empty unless the bytes are a JSON object. */
export function jsonIn(bytes: Buffer | undefined): Record<string, unknown> {
  return Object(ifPossible(() => JSON.parse(String(bytes))));
}
