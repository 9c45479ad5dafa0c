// The game's files that the studio edits as text, and their unsaved text as bytes to lay over the disk.

import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Problems } from '../../diagnostics/problems.ts';
import { CONTENT } from '../../pipeline/locate.ts';
import { isInside } from '../../source/disk.ts';
import { decode, encode } from '../../source/encoding.ts';
import type { Files } from '../../source/files.ts';
import { openFiles } from '../../source/open-files.ts';
import type { TextFile } from '../api.ts';
import type { Change } from '../log/log.ts';
import { textIn } from '../log/text.ts';
import { isUnicodePo } from '../po-text.ts';

/** These are read only when something is drawn. */
const DRAWN = /\.(?:hbs|html|css|md|po)$/i;
const DATA = /\.(?:ya?ml|jsonl?|ndjson|csv|tsv|txt)$/i;
const PLAIN_NAME = /^(?!\.)(?!.*\/[./])[^\\:\0/][^\\:\0]*$/;
const MOST_TEXTS = 300;
const MOST_BYTES = 2_000_000;

function isEditable(name: string): boolean {
  return PLAIN_NAME.test(name) && (DRAWN.test(name) || DATA.test(name));
}

/** As they are on disk: the data that the game has read, the files that the log names, and templates, styles and rules. */
export function readTexts(files: Files | undefined, logged: readonly string[], isLone: boolean): TextFile[] {
  if (!files) return [];
  const disk = openFiles(files.folder);
  const drawn = isLone ? [] : disk.list('').filter((name) => DRAWN.test(name) && !name.startsWith('out/'));
  const names = new Set([...logged, ...files.touched(), ...drawn.slice(0, MOST_TEXTS)].filter(isEditable));
  return [...names].flatMap((name) => {
    const bytes = disk.has(name) ? disk.bytes(name, undefined, new Problems()) : undefined;
    return bytes && (bytes.length <= MOST_BYTES || logged.includes(name)) ? { name, text: decode(bytes).text } : [];
  });
}

export function fileChangesIn(changes: readonly Change[]): Change[] {
  return changes.filter(({ kind, home, values }) => kind === 'file' && values && isEditable(home));
}

/** Whether the game must be read again for this change to show: it is to data, or brings a file that data may name. */
export function altersGame({ home, base }: Change): boolean {
  return base === null || DATA.test(home);
}

export function isData(name: string): boolean {
  return DATA.test(name);
}

/** Each file keeps its encoding, unless that lacks one of the characters. */
export function overlayOf(folder: string, changes: readonly Change[]): Map<string, Uint8Array> {
  const disk = openFiles(folder);
  const entries = fileChangesIn(changes).map(({ home, values }): [string, Uint8Array] => {
    const text = textIn(values ?? {});
    const before = disk.has(home) ? disk.bytes(home, undefined, new Problems()) : undefined;
    const kept = before && !(/\.po$/i.test(home) && isUnicodePo(text)) && encode({ ...decode(before), text });
    return [home, kept && decode(kept).text === text ? kept : Buffer.from(text)];
  });
  return new Map(entries);
}

/** Says why, for each that the studio may not write. */
export function checkWritable(folder: string, changes: readonly Change[], problems: Problems): void {
  for (const { home } of changes) {
    let standing = join(folder, home);
    while (!existsSync(standing)) standing = dirname(standing);
    if (dirname(folder) === CONTENT) {
      problems.error('edit-refused', undefined, `${basename(folder)} is part of cutsheet itself`, {
        hint: 'make an editable copy first',
      });
    } else if (!isEditable(home) || !isInside(realpathSync(folder), realpathSync(standing))) {
      problems.error('edit-refused', undefined, `\`${home}\` is not a text file inside the game’s folder`, {
        hint: 'discard this change',
      });
    }
  }
}
