import { basename, dirname } from 'node:path';
import type { DeckContents } from '../../game/deck/write.ts';
import type { DeckRules, Game } from '../../game/game.ts';
import { isGameFile } from '../../game/game-file.ts';
import type { Files } from '../../source/files.ts';
import { CONTENT } from '../locate.ts';

/** Where a game keeps its ready-made decks. */
export const DECKS_FOLDER = 'decks';

/** Of a name in that folder. A hidden file is no deck, and nor is one in another folder. */
export function isDeckFile(name: string): boolean {
  return /^[^./\\][^/\\]*\.(?:ya?ml|txt|csv)$/.test(name);
}

/** The folders whose `decks` are a game's: its own, then those of the games that it extends. */
export function foldersOf(files: Files, gameFile: string): string[] {
  return files.homesOf(gameFile).map((home) => files.absolutePath(home));
}

export type DeckHead = Pick<DeckContents, 'game' | 'deck'>;

/** How a deck's file says what it is for. It can name only a bundled game or an expansion beside it, and need not name an only kind. */
export function headOf({ files, decks, base, span }: Game, rules: DeckRules): DeckHead {
  const bundled = dirname(files.folder) === CONTENT ? basename(files.folder) : undefined;
  return {
    game: base && !isGameFile(span.file) ? span.file : bundled,
    deck: decks.length > 1 ? rules.key : undefined,
  };
}
