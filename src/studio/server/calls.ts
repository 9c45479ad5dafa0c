import { HTTPException } from 'hono/http-exception';
import type { Game } from '../../game/game.ts';
import { hashOf } from '../../source/hash.ts';
import type { CallName, ReplyOf, RequestOf } from '../api.ts';
import { deckFiles, openDeck, saveDeck } from './decks.ts';
import { makeEditable } from './editable-copy.ts';
import { addPicture, findIcons, listPictures } from './pictures.ts';
import { save } from './save.ts';
import type { Thread } from './thread.ts';
import type { Workspace } from './workspace.ts';

const MOST_BOOKS_KEPT = 4;

export interface Services {
  readonly workspace: Workspace;
  /** Where a copy of a bundled game goes. */
  readonly workingFolder: string;
  /** Apart, so that neither a long layout nor a print job holds up the quick checks. */
  readonly threads: Readonly<Record<'quick' | 'layout' | 'print', Thread>>;
  /** The latest rulebooks' HTML, by the last part of their URL. */
  readonly books: Map<string, string>;
}

type Handlers = { readonly [Name in CallName]: (request: RequestOf<Name>) => Promise<ReplyOf<Name>> };

export async function gameOf(workspace: Workspace): Promise<Game> {
  const { game } = (await workspace.state).saved;
  if (!game) throw new HTTPException(409, { message: 'The game cannot be read until its errors are mended.' });
  return game;
}

export function handlersOf({ workspace, workingFolder, threads, books }: Services): Handlers {
  return {
    game: async () => (await workspace.state).snapshot,
    preview: async (request) => (await workspace.state).previews.row(request),
    thumbnails: async (request) => (await workspace.state).previews.thumbnails(request),
    check: (request) => threads.quick.run('check', request),
    layout: (request) => threads.layout.run('layout', request),
    async book(request) {
      const { html, problems } = await threads.quick.run('book', request);
      if (html === undefined) return { problems };
      const id = hashOf(html);
      books.delete(id);
      books.set(id, html);
      for (const old of [...books.keys()].slice(0, -MOST_BOOKS_KEPT)) books.delete(old);
      return { problems, url: `/books/${id}` };
    },
    save: (request) => save(workspace, request),
    copy: ({ key }) => makeEditable(workspace, key, workingFolder),
    icons: async ({ search }) => findIcons((await workspace.state).snapshot.icons, search),
    pictures: async () => listPictures(await gameOf(workspace)),
    addPicture: async (request) => addPicture(await gameOf(workspace), request),
    deckFiles: async () => deckFiles(await gameOf(workspace)),
    openDeck: async ({ file }) => openDeck((await workspace.state).place, file),
    checkDeck: (request) => threads.quick.run('checkDeck', request),
    saveDeck: async (request) => saveDeck((await workspace.state).place, request),
  };
}
