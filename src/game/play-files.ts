import type { Located } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { fieldName } from '../source/field-name.ts';
import type { Files } from '../source/files.ts';
import type { Collection, Game } from './game.ts';
import type { GameFile } from './game-file.ts';
import { scalarAt } from './nodes.ts';
import { fieldFor } from './rows/keys.ts';

/** In game.yaml it names the rules that run. On a row it holds the row's effect. */
export const PLAY = 'play';

export function isPlayKey(key: string): boolean {
  return fieldName(key) === PLAY;
}

/** Whether `play` on these rows is their effect, and no field. */
export function holdsEffects({ play }: Pick<Game, 'play'>, { columns }: Pick<Collection, 'columns'>): boolean {
  return play.length > 0 && !fieldFor(PLAY, columns);
}

/** Whether a spreadsheet's cell holds its effect as YAML, and not as a step on each line. */
export function isYamlEffect(text: string): boolean {
  return /^\s*- |^[^"'\n]*:(\s|$)/m.test(text);
}

/** They are read only by what plays the game or checks its rules. */
export function readPlayFiles({ root, own = root, base }: GameFile, files: Files, problems: Problems): Located[] {
  const named = scalarAt(own, PLAY);
  const name = named && files.resolve(named.text, named.span, problems);
  const earlier = base ? readPlayFiles(base, files, problems) : [];
  const isNew = named && name !== undefined && !earlier.some(({ value }) => value === name);
  return isNew ? [...earlier, { value: name, span: named.span }] : earlier;
}
