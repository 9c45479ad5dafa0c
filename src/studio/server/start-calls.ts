import { join } from 'node:path';
import type { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { Problems } from '../../diagnostics/problems.ts';
import { slugOf } from '../../game/game-file.ts';
import { type GalleryLayout, layoutNamed } from '../../pipeline/gallery/layouts.ts';
import { newGame } from '../../pipeline/gallery/new-game.ts';
import { init, writeNewGame } from '../../pipeline/init.ts';
import { GAME_FILE, type GameLocation, locateGame } from '../../pipeline/locate.ts';
import type { Result } from '../../pipeline/result.ts';
import type { Problem } from '../api.ts';
import type { StartCallName, StartReplyOf, StartRequestOf } from '../start-api.ts';
import { describeRows, drawLayout, type GallerySetting } from './gallery.ts';
import type { Env } from './guards.ts';
import { homeOf } from './home.ts';
import { freeFileName } from './new-files.ts';
import { readRequest } from './requests.ts';

interface HomeSetting {
  readonly workingFolder: string;
  open(game: GameLocation, problems: Problems): Promise<void>;
}

/** With no `home`, the studio was started on one game, and neither makes nor opens another. */
type StartSetting = GallerySetting & { readonly home?: HomeSetting };

type Handlers = { readonly [Name in StartCallName]: (request: StartRequestOf<Name>) => Promise<StartReplyOf<Name>> };

export function addStartCalls(app: Hono<Env>, setting: StartSetting): void {
  app.get('/', (context, next) => {
    const wantsStart = context.req.query('start') !== undefined;
    if (wantsStart ? setting.home : setting.workspace) return next();
    return context.redirect(wantsStart ? '/' : '/?start');
  });
  const handlers = handlersOf(setting);
  for (const name of Object.keys(handlers) as StartCallName[])
    app.post(`/api/${name}`, async (context) =>
      context.json(await handlers[name](await readRequest<never>(context, name))),
    );
}

export function knownLayout(key: string): GalleryLayout {
  const layout = layoutNamed(key, new Problems());
  if (!layout) throw new HTTPException(400, { message: 'The gallery has no such layout.' });
  return layout;
}

function handlersOf(setting: StartSetting): Handlers {
  const { trays } = setting;
  function home(): HomeSetting {
    if (!setting.home)
      throw new HTTPException(403, { message: 'This studio was started on one game, and stays there.' });
    return setting.home;
  }
  /** Always in a folder that is not there yet. */
  async function made(
    stem: string,
    write: (folder: string) => Promise<Result>,
  ): Promise<{ problems: readonly Problem[] }> {
    const { workingFolder, open } = home();
    const folder = join(workingFolder, freeFileName(workingFolder, stem, ''));
    const [{ ok, diagnostics }, problems] = [await write(folder), new Problems()];
    if (ok) await open({ folder, entry: GAME_FILE }, problems);
    return { problems: [...diagnostics, ...problems.list] };
  }
  return {
    home: async () => (setting.home ? homeOf(setting.home.workingFolder) : null),
    async openGame({ path }) {
      const [{ workingFolder, open }, problems] = [home(), new Problems()];
      if (!homeOf(workingFolder).games.some((game) => game.path === path))
        throw new HTTPException(404, { message: 'That game is no longer there.' });
      const location = locateGame(path, problems);
      if (location) await open(location, problems);
      return { problems: problems.list };
    },
    copyGame: ({ key }) => made(`my-${slugOf(key, 'game')}`, (folder) => init(folder, { from: key })),
    createGame: ({ source, layout, extras }) =>
      made(slugOf(source.gameName.toLowerCase(), 'my-game'), async (folder) => {
        const problems = new Problems();
        const choice = {
          name: source.gameName,
          parts: source.parts,
          layout: knownLayout(layout),
          extras: extras.map(knownLayout),
        };
        const files = await newGame(trays.materialOf(source), choice, problems);
        const result = await writeNewGame(folder, files ?? new Map(), problems);
        if (result.ok) trays.drop(source.tray);
        return result;
      }),
    async bring({ tray, name, base64 }) {
      const problems = new Problems();
      await trays.bring(tray, name, Buffer.from(base64, 'base64'), problems);
      return { problems: problems.list };
    },
    describeRows: ({ source }) => describeRows(setting, source),
    drawLayout: ({ source, layout }) => drawLayout(setting, source, knownLayout(layout)),
  };
}
