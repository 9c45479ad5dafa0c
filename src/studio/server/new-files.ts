import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Game } from '../../game/game.ts';
import { whyReadOnly } from '../../pipeline/edit/read-only.ts';

/** A name from `folder` that nothing has yet. */
export function freeName(folder: string, stem: string, extension: string): string {
  for (let number = 1; ; number++) {
    const name = `${stem}${number === 1 ? '' : `-${number}`}${extension}`;
    if (!lstatSync(join(folder, name), { throwIfNoEntry: false })) return name;
  }
}

/** An update would remove whatever was added to an installed game's folder. */
export function refuseIfBundled(game: Game, problems: Problems): void {
  const readOnly = whyReadOnly(game, game.span);
  if (readOnly?.reason !== 'bundled') return;
  problems.error('edit-refused', undefined, readOnly.message, { hint: readOnly.hint });
}
