import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { folderWith } from '../support/folder.ts';

/** One copy of a bundled game for a whole test file. An edit lasts until its test ends. */
export function copyOfGame(game: string) {
  const folder = folderWith();
  cpSync(`content/${game}`, folder, { recursive: true });
  cpSync(`templates/${game}`, join(folder, 'templates'), { recursive: true });

  /** Replaces the first match, and gives its line. */
  function edit(file: string, before: string, after: string) {
    const path = join(folder, file);
    const text = readFileSync(path, 'utf8');
    expect(text).toContain(before);
    onTestFinished(() => writeFileSync(path, text));
    writeFileSync(
      path,
      text.replace(before, () => after),
    );
    return text.slice(0, text.indexOf(before)).split('\n').length;
  }
  return { folder, edit };
}
