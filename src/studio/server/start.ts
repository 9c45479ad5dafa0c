import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, resolve } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import { Problems } from '../../diagnostics/problems.ts';
import type { ReadingOptions } from '../../game/rows/reading-keys.ts';
import { chosenLanguage } from '../../game/translation/declared.ts';
import { GAME_FILE, type GameLocation, locateGame } from '../../pipeline/locate.ts';
import { type Result, resultOf } from '../../pipeline/result.ts';
import { createApp } from './app.ts';
import type { Services } from './calls.ts';
import type { Env } from './guards.ts';
import { rememberGame } from './home.ts';
import { addStartCalls } from './start-calls.ts';
import { Thread } from './thread.ts';
import { Trays } from './trays.ts';
import { Workspace } from './workspace.ts';

export interface StudioOptions extends ReadingOptions {
  /** 0 picks a free one. */
  readonly port: number;
  readonly root?: string;
  /** Opens on this language's texts, and prints in it. */
  readonly lang?: string;
  /** Where new games go. Omitted: the process's own. */
  readonly workingFolder?: string;
}

export interface Studio {
  readonly url: string;
  close(): Promise<void>;
}

const LOOPBACK = '127.0.0.1';

/**
 * Serves the studio to this machine alone. A game with errors opens too: the page shows them. With no `path`, and no
 * game in the working folder, it serves the start page, and then whichever game is chosen there.
 */
export async function startStudio(
  path: string | undefined,
  options: StudioOptions,
): Promise<Result & { studio?: Studio }> {
  const problems = new Problems();
  const workingFolder = resolve(options.workingFolder ?? '.');
  const location = locateGame(path ?? workingFolder, path === undefined ? new Problems() : problems);
  if (problems.hasErrors) return resultOf(problems);
  const trays = new Trays();
  let services: Services | undefined;
  let app = createApp(undefined, addStart);

  function addStart(to: Hono<Env>): void {
    addStartCalls(to, { trays, workspace: services?.workspace, home: location ? undefined : { workingFolder, open } });
  }
  function closeGame(): void {
    services?.workspace.close();
    for (const thread of Object.values(services?.threads ?? {})) thread.stop(new Error('the game has been closed'));
  }
  async function open({ folder, entry }: GameLocation, found: Problems): Promise<void> {
    const workspace = new Workspace({
      path: entry === GAME_FILE ? folder : join(folder, entry),
      workingFolder,
      root: options.root && resolve(options.root),
      header: options.header,
      encoding: options.encoding,
    });
    const { saved, place, snapshot } = await workspace.state;
    if (!saved.files || saved.problems.list.some(({ code }) => code === 'option-invalid')) {
      workspace.close();
      for (const diagnostic of saved.problems.list) found.add(diagnostic);
      return;
    }
    closeGame();
    rememberGame({ path: place.path, name: snapshot.name });
    const threads = { quick: new Thread(workspace), layout: new Thread(workspace), print: new Thread(workspace) };
    services = { workspace, threads, trays, books: new Map() };
    app = createApp(services, addStart);
  }

  if (location) await open(location, problems);
  if (location && !services) return resultOf(problems);
  const game = (await services?.workspace.state)?.saved.game;
  const language = options.lang && game && chosenLanguage(game, options.lang, problems);
  if (problems.hasErrors) {
    closeGame();
    return resultOf(problems);
  }
  const server = createServer(getRequestListener((request, env) => app.fetch(request, env)));
  try {
    await once(server.listen(options.port, LOOPBACK), 'listening');
  } catch (error) {
    closeGame();
    reportPort(options.port, error as NodeJS.ErrnoException, problems);
    return resultOf(problems);
  }
  async function close(): Promise<void> {
    closeGame();
    const closed = once(server.close(), 'close');
    server.closeAllConnections();
    await closed;
  }
  const { port } = server.address() as AddressInfo;
  return {
    ...resultOf(problems),
    studio: { url: `http://${LOOPBACK}:${port}/${language ? `?lang=${language}` : ''}`, close },
  };
}

function reportPort(port: number, { code }: NodeJS.ErrnoException, problems: Problems): void {
  const isBusy = code === 'EADDRINUSE';
  const fault = isBusy ? 'is already in use' : `cannot be used: the system answered ${code}`;
  problems.error('port-unavailable', undefined, `port ${port} ${fault}`, {
    notes: isBusy ? [`if that is another studio, it is at http://${LOOPBACK}:${port}/`] : undefined,
    hint: 'choose another with `--port`; `--port 0` picks a free one',
  });
}
