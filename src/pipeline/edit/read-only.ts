import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { baseOwning } from '../../game/expansion/lineage.ts';
import type { Game } from '../../game/game.ts';
import { formatOf } from '../../source/data-format.ts';
import { isInside } from '../../source/disk.ts';
import type { DataSource } from '../../source/node.ts';
import { PACKAGE_ROOT } from '../../source/package.ts';
import { CONTENT } from '../locate.ts';

export interface ReadOnly {
  readonly reason: 'generated' | 'base' | 'bundled' | 'workbook' | 'shape';
  readonly message: string;
  readonly hint: string;
}

/** Why the rows at an address cannot be edited, if they cannot. A generated row has no address. */
export function whyReadOnly(game: Game, address: DataSource | undefined): ReadOnly | undefined {
  if (!address) {
    const hint = 'change what makes it in game.yaml, or type it as a row of its own under `items`';
    return { reason: 'generated', message: 'this row is generated, so there is no row in a file to edit', hint };
  }
  const { file } = address;
  const base = baseOwning(game, address);
  if (base) {
    const hint = base.span.file.startsWith('cutsheet:')
      ? 'give the expansion a row of its own'
      : `to change the base for everyone, edit that game itself: \`${base.span.file}\``;
    return { reason: 'base', message: `this row belongs to ${base.name}, which an expansion never changes`, hint };
  }
  if (isInstalled(game, file)) {
    const hint = `make a copy to edit: \`cutsheet init my-game --from ${game.slug}\``;
    return {
      reason: 'bundled',
      message: `\`${file}\` is part of cutsheet itself, and an update would undo the edit`,
      hint,
    };
  }
  if (address.isReshaped) {
    const hint = 'make the change in a text editor, or write the file as a list of rows with named fields';
    return { reason: 'shape', message: `\`${file}\` is not a plain list of rows, so cutsheet never changes it`, hint };
  }
  if (formatOf(file) !== 'workbook') return undefined;
  const hint = 'make the change in your spreadsheet program, or save the sheet as CSV and use that';
  return { reason: 'workbook', message: `\`${file}\` is a workbook, which cutsheet reads but never changes`, hint };
}

/** In a checkout of cutsheet, the bundled games are sources like any other, but only as themselves. */
function isInstalled(game: Game, file: string): boolean {
  if (file.startsWith('cutsheet:')) return true;
  return isInside(CONTENT, game.files.absolutePath(file)) && !existsSync(join(PACKAGE_ROOT, 'src'));
}
