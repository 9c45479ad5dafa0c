import { lstatSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Game } from '../../game/game.ts';
import { type ReadOnly, whyReadOnly } from '../../pipeline/edit/read-only.ts';
import { CONTENT } from '../../pipeline/locate.ts';
import type { DataSource } from '../../source/node.ts';

/** A name from `folder` that nothing has yet. */
export function freeFileName(
  folder: string,
  stem: string,
  extension: string,
  reserved: readonly string[] = [],
): string {
  for (let number = 1; ; number++) {
    const name = `${stem}${number === 1 ? '' : `-${number}`}${extension}`;
    if (!reserved.includes(name) && !lstatSync(join(folder, name), { throwIfNoEntry: false })) return name;
  }
}

export function isBundled({ files }: Game): boolean {
  return dirname(files.folder) === CONTENT;
}

/** The studio never writes to a bundled game, even in a checkout of cutsheet, where `set` may. */
export function readOnlyOf(game: Game, address: DataSource | undefined): ReadOnly | undefined {
  if (!address || !isBundled(game)) return whyReadOnly(game, address);
  return { reason: 'bundled', message: `${game.name} is part of cutsheet itself`, hint: 'make an editable copy first' };
}
