import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, resolve } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { Problems } from '../../diagnostics/problems.ts';
import type { ReadingOptions } from '../../game/rows/reading-keys.ts';
import { GAME_FILE, locateGame } from '../../pipeline/locate.ts';
import { type Result, resultOf } from '../../pipeline/result.ts';
import { createApp } from './app.ts';
import { Thread } from './thread.ts';
import { Workspace } from './workspace.ts';

export interface StudioOptions extends ReadingOptions {
  /** 0 picks a free one. */
  readonly port: number;
  readonly root?: string;
}

export interface Studio {
  readonly url: string;
  close(): Promise<void>;
}

const LOOPBACK = '127.0.0.1';

/** Serves the studio to this machine alone. A game with errors opens too: the page shows them. */
export async function startStudio(
  path: string | undefined,
  options: StudioOptions,
): Promise<Result & { studio?: Studio }> {
  const problems = new Problems();
  const location = locateGame(path ?? '.', problems);
  if (!location) return resultOf(problems);
  const { folder, entry } = location;
  const workspace = new Workspace({
    path: entry === GAME_FILE ? folder : join(folder, entry),
    workingFolder: resolve('.'),
    root: options.root && resolve(options.root),
    header: options.header,
    encoding: options.encoding,
  });
  const { saved } = await workspace.state;
  if (!saved.files || saved.problems.list.some(({ code }) => code === 'option-invalid')) {
    workspace.close();
    return resultOf(saved.problems);
  }

  const threads = { quick: new Thread(workspace), layout: new Thread(workspace), print: new Thread(workspace) };
  const app = createApp({ workspace, threads, books: new Map() });
  const server = createServer(getRequestListener(app.fetch));
  try {
    await once(server.listen(options.port, LOOPBACK), 'listening');
  } catch (error) {
    workspace.close();
    reportPort(options.port, error as NodeJS.ErrnoException, problems);
    return resultOf(problems);
  }
  async function close(): Promise<void> {
    workspace.close();
    for (const thread of Object.values(threads)) thread.stop(new Error('the studio has closed'));
    const closed = once(server.close(), 'close');
    server.closeAllConnections();
    await closed;
  }
  const { port } = server.address() as AddressInfo;
  return { ...resultOf(problems), studio: { url: `http://${LOOPBACK}:${port}/`, close } };
}

function reportPort(port: number, { code }: NodeJS.ErrnoException, problems: Problems): void {
  const isBusy = code === 'EADDRINUSE';
  const fault = isBusy ? 'is already in use' : `cannot be used: the system answered ${code}`;
  problems.error('port-unavailable', undefined, `port ${port} ${fault}`, {
    notes: isBusy ? [`if that is another studio, it is at http://${LOOPBACK}:${port}/`] : undefined,
    hint: 'choose another with `--port`; `--port 0` picks a free one',
  });
}
