import { test } from 'vitest';
import { Problems } from '../../src/diagnostics/problems.ts';
import { loadGame } from '../../src/game/load.ts';
import { openFiles } from '../../src/source/open-files.ts';
import { folderWith } from '../support/folder.ts';
import { casesIn, expectDiagnostics } from './fixture.ts';

for (const { title, files, expected } of casesIn(new URL('fixtures/', import.meta.url))) {
  test(title, async () => {
    const problems = new Problems();
    await loadGame(openFiles(folderWith(files)), Object.keys(files)[0], problems);
    expectDiagnostics(problems.list, expected);
  });
}
