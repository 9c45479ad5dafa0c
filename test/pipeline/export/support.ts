import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { PNG } from 'pngjs';
import { exportGame } from '../../../src/pipeline/export/export.ts';
import { folderWith } from '../../support/folder.ts';

/** Each face is one flat colour: the row's `front` or `rear`. */
export function gameWith(components: Record<string, object>) {
  const face = (color: string) => `<div style="background: ${color}"></div>`;
  const declared = Object.entries(components).map(([key, more]) => [
    key,
    { size: '20x30mm', front: 'front.hbs', ...more },
  ]);
  return folderWith({
    'game.yaml': JSON.stringify({ format: 1, name: 'Test', components: Object.fromEntries(declared) }),
    'front.hbs': face('{{front}}'),
    'own-back.hbs': face('{{rear}}'),
    'back.hbs': face('#0000ff'),
  });
}

export async function exported(format, game: string, options = {}) {
  const result = await exportGame(format, game, { out: folderWith(), ...options });
  const read = (name: string) => readFileSync(join(result.folder, name));
  const names = result.files.map((file) => relative(result.folder, file).replaceAll('\\', '/')).sort();
  return { ...result, names, read, png: (name: string) => PNG.sync.read(read(name)) };
}
