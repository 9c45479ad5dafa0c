import { isAbsolute, relative } from 'node:path';
import { Problems } from '../diagnostics/problems.ts';
import { editorSchemas } from '../game/editor-schemas.ts';
import { isGameFile } from '../game/game-file.ts';
import { type ForceOption, unlinkedFolder } from './destination.ts';
import { type GameOptions, withGame } from './open.ts';
import { type AddFile, publish } from './publish.ts';
import { type Result, resultOf, type Written } from './result.ts';

export interface SchemaOptions extends GameOptions, ForceOption {
  /** Default: `schemas` in the game's folder, or `schemas/<name>` for an expansion that shares one. */
  readonly out?: string;
}

/** Faults in rows are what an editor's help is for, so they do not stand in its way. These do. */
const DECLARATION_FAULTS = [
  'key-unknown',
  'value-invalid',
  'field-declaration',
  'name-invalid',
  'name-repeated',
  'component-unknown',
];

/** Writes JSON Schemas for a game's YAML files. */
export async function schema(path: string | undefined, options: SchemaOptions): Promise<Result & Written> {
  const writing = new Problems();
  const { files, diagnostics } = await withGame(path, options, async (game, problems) => {
    if (problems.list.some(({ code, file }) => file === game.span.file && DECLARATION_FAULTS.includes(code)))
      return undefined;
    const near = relative('.', game.files.folder);
    const home = near.startsWith('..') || isAbsolute(near) ? game.files.folder : near;
    const isBesideBase = game.base && !isGameFile(game.span.file);
    const folder = options.out ?? unlinkedFolder(home, ['schemas', ...(isBesideBase ? [game.slug] : [])], writing);
    if (folder === undefined) return { files: [] };
    const addAll = (add: AddFile): void => {
      for (const [name, content] of editorSchemas(game)) add(name, `${JSON.stringify(content, null, 2)}\n`);
    };
    const destination = { folder, game, force: options.force, writer: { command: 'schema', game: game.name } };
    return { files: (await publish(destination, addAll, writing)) ?? [] };
  });
  return files ? { ...resultOf(writing), files } : { ok: false, diagnostics, files: [] };
}
