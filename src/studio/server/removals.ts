// What a file was before a save deleted rows from it, so that Undo can put each back in its place, with its remarks.
import { Buffer } from 'node:buffer';
import { groupBy } from '../../diagnostics/group-by.ts';
import { Problems } from '../../diagnostics/problems.ts';
import type { Row } from '../../game/game.ts';
import { editBytes } from '../../source/edit/edit-bytes.ts';
import { lineBreakNear } from '../../source/edit/splice.ts';
import { decode, encode } from '../../source/encoding.ts';
import type { Files } from '../../source/files.ts';
import type { RowAddress } from '../../source/node.ts';
import type { Reading } from '../../source/reading.ts';
import { merged } from '../log/merge.ts';

export interface Removal {
  readonly file: string;
  readonly base64: string;
  /** In the file's order. */
  readonly rows: readonly { readonly key: string; readonly path: RowAddress['path'] }[];
}

export function removalsOf(files: Files, removed: readonly (readonly [key: string, row: Row])[]): Removal[] {
  return [...groupBy(removed, ([, row]) => row.address?.file)].map(([file = '', group]) => ({
    file,
    base64: Buffer.from(files.bytes(file, undefined, new Problems()) ?? []).toString('base64'),
    rows: group.map(([key, { address }]) => ({ key, path: address?.path ?? [] })),
  }));
}

/** The file as it now is, with the lines of the `wanted` rows merged in. */
export function withRowsRestored(
  files: Files,
  { file, base64, rows }: Removal,
  reading: Reading | undefined,
  isPresent: (key: string) => boolean,
  wanted: readonly string[],
): Uint8Array | undefined {
  const without = (gone: Removal['rows']): Uint8Array | undefined => {
    const edits = gone.map(({ path }) => ({ action: 'remove', row: path }) as const);
    return editBytes(file, Buffer.from(base64, 'base64'), edits, new Problems(), reading);
  };
  const absent = rows.filter(({ key }) => !isPresent(key));
  const [base, mine] = [without(absent), without(absent.filter(({ key }) => !wanted.includes(key)))];
  const bytes = files.bytes(file, undefined, new Problems());
  if (!base || !mine || !bytes) return undefined;
  const decoded = decode(bytes, reading?.encoding);
  const lineBreak = lineBreakNear(decoded.text, 0);
  // A row's lines merge as one, or a line that many rows share could be matched with another row's.
  const partsOf = (version: Uint8Array): string[] =>
    decode(version, reading?.encoding).text.split(new RegExp(`${lineBreak}(?![ \\t]+[^\\s{#-])`));
  const parts = merged(partsOf(base), partsOf(mine), partsOf(bytes), 'theirs');
  return parts ? encode({ ...decoded, text: parts.join(lineBreak) }) : undefined;
}
