import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { build } from '../../../src/index.ts';
import { folderWith } from '../../support/folder.ts';

const fontOf = (file) => readFileSync(createRequire(import.meta.url).resolve(`@expo-google-fonts/${file}`));
const iconOf = (shape) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">${shape}</svg>`;
const gameWith = (note, more = '') => `name: Kept
icons: { pip: pip.svg }
fonts: { Zilla Slab: heading.ttf }
components:
  cards: { note: "${note}", items: [{ name: Scout }] }
${more}`;

it('writes the guide and its fonts as a run without the cache does, after each kind of edit', async () => {
  const folder = folderWith();
  const guideBy = async (cache) => {
    expect(await build(folder, { out: join(folder, 'kit'), cache })).toMatchObject({ ok: true });
    return readFileSync(join(folder, 'kit', 'how-to-print.pdf'), 'base64');
  };
  const edits = [
    {
      'game.yaml': gameWith('Take {pip} 🎲.'),
      'pip.svg': iconOf('<circle cx="4" cy="4" r="4"/>'),
      'heading.ttf': fontOf('oswald/700Bold/Oswald_700Bold.ttf'),
    },
    { 'pip.svg': iconOf('<rect width="9" height="5" fill="red"/>') },
    { 'heading.ttf': fontOf('cinzel/700Bold/Cinzel_700Bold.ttf') },
    { 'game.yaml': gameWith('Quiz {pip}.') },
    { 'game.yaml': gameWith('Quiz {pip}.', 'words: { cut_and_assemble: Snip }') },
  ];
  const seen = new Set();
  for (const edit of edits) {
    for (const [name, content] of Object.entries(edit)) writeFileSync(join(folder, name), content);
    const fresh = await guideBy(false);
    expect([(await guideBy(true)) === fresh, (await guideBy(true)) === fresh]).toEqual([true, true]);
    seen.add(fresh);
  }
  expect(seen.size).toBe(edits.length);
});
