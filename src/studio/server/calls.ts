import { HTTPException } from 'hono/http-exception';
import { Problems } from '../../diagnostics/problems.ts';
import type { Game } from '../../game/game.ts';
import { hashOf } from '../../source/hash.ts';
import type { CallName, ReplyOf, RequestOf } from '../api.ts';
import { deckFolderOf } from './deck-files.ts';
import { makeEditable } from './editable-copy.ts';
import { isBundled } from './new-files.ts';
import { addPicture, findIcons, listPictures } from './pictures.ts';
import type { Thread } from './thread.ts';
import type { Trays } from './trays.ts';
import type { Workspace } from './workspace.ts';

const MOST_BOOKS_KEPT = 4;

export interface Services {
  readonly workspace: Workspace;
  /** Apart, so that neither a long layout nor a print job holds up the quick checks. */
  readonly threads: Readonly<Record<'quick' | 'layout' | 'print', Thread>>;
  readonly trays: Trays;
  /** The latest rulebooks' HTML, by the last part of their URL. */
  readonly books: Map<string, string>;
}

type Handlers = { readonly [Name in CallName]: (request: RequestOf<Name>) => Promise<ReplyOf<Name>> };

async function gameOf(workspace: Workspace): Promise<Game> {
  const { game } = (await workspace.state).saved;
  if (!game) throw new HTTPException(409, { message: 'The game cannot be read until its errors are mended.' });
  return game;
}

/** Where a picture may be. A new one goes into the first, which for a bundled game's deck is the player's own. */
export async function pictureFolders(workspace: Workspace, isForDeck: boolean): Promise<[string, ...string[]]> {
  const game = await gameOf(workspace);
  const own = deckFolderOf(game, (await workspace.state).place);
  return isForDeck && isBundled(game) ? [own, game.files.folder] : [game.files.folder];
}

export function handlersOf({ workspace, threads, books, trays }: Services): Handlers {
  const lastGood = new Map<string, string>();
  return {
    sync: (request) => workspace.sync(request),
    preview: async (request) => (await workspace.state).previews.row(request),
    thumbnails: async (request) => (await workspace.state).previews.thumbnails(request),
    check: (request) => threads.quick.run('check', request),
    layout: (request) => threads.layout.run('layout', request),
    async book(request) {
      const { html: made, problems } = await threads.quick.run('book', request);
      const isFaulty = made === undefined || problems.some(({ severity }) => severity === 'error');
      if (!isFaulty) lastGood.set(request.key, made);
      const html = lastGood.get(request.key) ?? made;
      if (html === undefined) return { problems };
      const id = hashOf(html);
      books.delete(id);
      books.set(id, html.replace(/<a href="[^"#][^"]*"/g, '$& target="_blank"'));
      for (const old of [...books.keys()].slice(0, -MOST_BOOKS_KEPT)) books.delete(old);
      return { problems, url: `/books/${id}`, isStale: isFaulty && lastGood.has(request.key) };
    },
    copy: ({ key }) => makeEditable(workspace, key),
    icons: async ({ search }) => findIcons((await workspace.state).snapshot.icons, search),
    pictures: async ({ isForDeck }) => listPictures(await pictureFolders(workspace, isForDeck)),
    async addPicture(request) {
      const [folder] = await pictureFolders(workspace, request.isForDeck);
      const added = await addPicture(await gameOf(workspace), folder, request);
      // The previews have their own listing of the folder.
      if (added.name) await workspace.reload();
      return added;
    },
    odds: (request) => threads.quick.run('odds', request),
    async sources() {
      const { saved, place } = await workspace.state;
      return (await import('./revisions.ts')).sourcesOf(saved.game, place);
    },
    diff: (request) => threads.print.run('diff', request),
    async pull(request) {
      const reply = await (await import('./revisions.ts')).pullSheets(request, (await workspace.state).place);
      if (reply.files.length > 0) await workspace.reload();
      return reply;
    },
    async sketch(request) {
      return (await import('./sketching.ts')).sketchOf((await workspace.state).previews, request);
    },
    async hardRows(request) {
      return (await import('./sketching.ts')).stripOf((await workspace.state).previews, request);
    },
    async firstLayouts(request) {
      const [{ firstLayouts }, { previews, place }] = [await import('./layout-files.ts'), await workspace.state];
      const made = await previews.using(request.changes, new Problems(), (edited, assets) =>
        firstLayouts(edited, assets, request, place.root),
      );
      return made ?? { layouts: [], problems: [] };
    },
    addFont: async (request) => (await import('./layout-files.ts')).addFont(await gameOf(workspace), request),
    outline: (request) => threads.quick.run('outline', request),
    tryFormula: (request) => threads.quick.run('tryFormula', request),
    planSetup: async (request) => (await import('./setup.ts')).planSetup(workspace, trays, request),
    translation: (request) => threads.quick.run('translation', request),
    translatedFace: (request) => threads.quick.run('translatedFace', request),
    planTranslation: (request) => threads.print.run('planTranslation', request),
    makeGame: async () => (await import('./setup.ts')).makeGame(workspace),
    checkDeck: (request) => threads.quick.run('checkDeck', request),
  };
}
