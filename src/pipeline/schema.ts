import { isAbsolute, join, relative } from 'node:path';
import { Problems } from '../diagnostics/problems.ts';
import { editorSchemas } from '../game/editor-schemas.ts';
import { type GameOptions, withGame } from './open.ts';
import { publish } from './publish.ts';
import { type Result, resultOf, type Written } from './result.ts';

export interface SchemaOptions extends GameOptions {
  /** Default: `schemas` in the game's folder. */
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
    const folder = options.out ?? (near.startsWith('..') || isAbsolute(near) ? game.files.folder : join(near));
    // Named from the game's folder, so that `publish` refuses a `schemas` that is a link to somewhere else.
    const prefix = options.out === undefined ? 'schemas/' : '';
    const addAll = (add: (name: string, text: string) => void): void => {
      for (const [name, content] of editorSchemas(game)) add(prefix + name, `${JSON.stringify(content, null, 2)}\n`);
    };
    return { files: (await publish(folder, addAll, { game }, writing)) ?? [] };
  });
  return files ? { ...resultOf(writing), files } : { ok: false, diagnostics, files: [] };
}
