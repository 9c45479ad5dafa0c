// A folder of finished card pictures, with no game.yaml, stands for a game with a deck for each folder in it.
import { basename, posix } from 'node:path';
import type { Span } from '../diagnostics/diagnostic.ts';
import { Problems } from '../diagnostics/problems.ts';
import type { Files } from '../source/files.ts';
import type { SourceMap, SourceNode } from '../source/node.ts';
import { scalarOf } from '../source/plain.ts';
import type { GameFile } from './game-file.ts';
import { defaultId } from './names.ts';
import { BACK_FIELD, cardsIn, FRONT_FIELD, picturesByDeck } from './rows/picture-folder.ts';

/** `sizeOf` gives the `size:` that a picture was made for. */
export function pictureGame(files: Files, sizeOf: (file: string) => string | undefined, problems: Problems): GameFile {
  const decks = picturesByDeck(files, '');
  const components = new Map<string, SourceNode>();
  for (const folder of decks.keys()) {
    const cards = cardsIn(decks, folder, new Problems());
    const [first] = cards;
    if (!first) continue;
    const span = { file: first.front, line: 1, column: 1 };
    const size = sizeOf(first.front) ?? 'poker';
    if (size !== 'poker') {
      problems.note('picture-size', span, `going by this picture, its deck’s size is \`${size}\``, {
        hint: `for another size, write a game.yaml whose component has \`items: ${folder || './'}\`, \`front: ${FRONT_FIELD}\` and \`size\``,
      });
    }
    const name = posix.basename(folder) || 'Cards';
    const typed = {
      ...{ name, size, items: folder || './', front: FRONT_FIELD },
      ...(cards.some(({ back }) => back) && { back: BACK_FIELD }),
    };
    // A key must be a name that formulas could use, and none of theirs.
    const stem = folder === '' ? 'cards' : `deck_${defaultId(folder).replaceAll('-', '_')}`;
    const key = components.has(stem) ? `${stem}_${components.size}` : stem;
    const values = Object.entries(typed).map(([field, value]) => [field, scalarOf(value, SPAN)] as const);
    components.set(key, mapOf(values, span));
  }
  if (components.size === 0) {
    problems.error('rows-none', undefined, 'this folder has a back, but no cards', {
      hint: 'add a picture for each card',
    });
  }
  const root = mapOf([['components', mapOf([...components], SPAN)]], SPAN);
  return { root, span: SPAN, isLoneFile: true, stem: basename(files.folder) };
}

/** What stands for game.yaml's name in such a game. */
export const PICTURE_FOLDER = '.';
const SPAN: Span = { file: PICTURE_FOLDER, line: 1, column: 1 };

function mapOf(values: readonly (readonly [string, SourceNode])[], span: Span): SourceMap {
  return { kind: 'map', span, entries: values.map(([key, value]) => ({ key, keySpan: span, value })) };
}
