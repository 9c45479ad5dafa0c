import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Context, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { stream, streamSSE } from 'hono/streaming';
import { TEXT_FAMILY } from '../../fonts/bundled-fonts.ts';
import { bundledFonts } from '../../fonts/families.ts';
import { DECKS_FOLDER } from '../../pipeline/deck/file.ts';
import { SERVICES } from '../../pipeline/export/targets.ts';
import { REPORT_PAGE } from '../../pipeline/play/write.ts';
import type { OnProgress } from '../../pipeline/progress.ts';
import { PACKAGE_ROOT } from '../../source/package.ts';
import { ifPossible } from '../../source/system-errors.ts';
import type { CallName, PrintEvent, PrintRequest } from '../api.ts';
import { handlersOf, pictureFolders, type Services } from './calls.ts';
import { addSafeHeaders, BOOK_POLICY, capRequests, type Env, PAGE_POLICY, refuseStrangers } from './guards.ts';
import { readPicture } from './pictures.ts';
import { readRequest } from './requests.ts';

const SVG = 'image/svg+xml';
const HTML = 'text/html; charset=utf-8';
const PROGRESS_MS = 100;
const PAGE_FILES = [
  ['/', 'index.html', HTML],
  ['/main.js', 'main.js', 'text/javascript; charset=utf-8'],
  ['/main.css', 'main.css', 'text/css; charset=utf-8'],
  ['/favicon.svg', 'favicon.svg', SVG],
] as const;

/** Without `services` no game is open, and there is only the page and what `addStart` adds. */
export function createApp(services: Services | undefined, addStart: (app: Hono<Env>) => void): Hono<Env> {
  const app = new Hono<Env>().use(addSafeHeaders, refuseStrangers, capRequests);
  addStart(app);
  addPage(app);
  if (services) {
    addCalls(app, services);
    addPrinting(app, services);
    addPictures(app, services);
  }
  app.onError((error, context) => {
    if (error instanceof HTTPException) return context.text(error.message, error.status);
    if (process.env.CUTSHEET_DEBUG) console.error(error);
    return context.text(`cutsheet met a bug of its own: ${error.message}`, 500);
  });
  return app;
}

function send(
  context: Context,
  content: string | Uint8Array | undefined,
  type: string,
  headers: Record<string, string> = {},
): Response | Promise<Response> {
  if (content === undefined) return context.notFound();
  return new Response(content as BodyInit, { headers: { 'content-type': type, ...headers } });
}

function addPage(app: Hono<Env>): void {
  for (const [path, name, type] of PAGE_FILES) {
    app.get(path, (context) => {
      const bytes = readFileSync(join(PACKAGE_ROOT, 'dist', 'studio', name));
      return send(context, bytes, type, { 'content-security-policy': PAGE_POLICY });
    });
  }
  app.get('/chunks/:name{[\\w-]+\\.js}', (context) => {
    const bytes = ifPossible(() =>
      readFileSync(join(PACKAGE_ROOT, 'dist', 'studio', 'chunks', context.req.param('name'))),
    );
    return send(context, bytes, 'text/javascript; charset=utf-8', { 'cache-control': 'max-age=86400' });
  });
  app.get('/fonts/:weight{400|600|700}', (context) => {
    const { bytes } = bundledFonts().pick({ family: TEXT_FAMILY, weight: Number(context.req.param('weight')) });
    return send(context, bytes, 'font/ttf', { 'cache-control': 'max-age=86400' });
  });
}

function addCalls(app: Hono<Env>, services: Services): void {
  const { workspace, books } = services;
  const handlers = handlersOf(services);
  for (const name of Object.keys(handlers) as CallName[]) {
    app.post(`/api/${name}`, async (context) => {
      const request = await readRequest<never>(context, name);
      const { revision } = (await workspace.state).snapshot;
      return send(context, JSON.stringify(await handlers[name](request)), 'application/json', { etag: revision });
    });
  }
  app.get('/api/events', (context) =>
    streamSSE(context, async (events) => {
      const announce = (): Promise<void> => events.writeSSE({ data: String(workspace.serial), retry: 1_000 });
      workspace.on('change', announce);
      const left = new Promise<void>((resolve) => events.onAbort(resolve));
      await announce();
      await left;
      workspace.off('change', announce);
    }),
  );
  app.get('/books/:id', (context) =>
    send(context, books.get(context.req.param('id')), HTML, { 'content-security-policy': BOOK_POLICY }),
  );
}

function addPrinting(app: Hono<Env>, { threads: { print } }: Services): void {
  const running = new Map<string, AbortController>();
  app.post('/api/print', async (context) => {
    const request = await readRequest<PrintRequest>(context, 'print');
    const own = new AbortController();
    running.get(request.tab)?.abort();
    running.set(request.tab, own);
    context.header('content-type', 'application/x-ndjson');
    return stream(context, async (lines) => {
      const tell = (event: PrintEvent): Promise<unknown> => lines.writeln(JSON.stringify(event));
      let last = { step: '', at: 0 };
      const onProgress: OnProgress = (progress) => {
        if (progress.step === last.step && Date.now() - last.at < PROGRESS_MS) return;
        last = { step: progress.step, at: Date.now() };
        tell({ progress });
      };
      lines.onAbort(() => own.abort());
      try {
        await tell({ job: await print.run('print', request, { onProgress, signal: own.signal }) });
      } catch (error) {
        await tell({ error: error instanceof Error ? error.message : String(error) });
      }
      if (running.get(request.tab) === own) running.delete(request.tab);
    });
  });
  app.get('/print/:id/pages/:index', async (context) => {
    const { id, index } = context.req.param();
    const needs = SERVICES.find(({ key }) => key === context.req.query('proof'))?.press;
    if (needs) {
      const png = await print.run('proofOfPage', { id, index: Number(index), needs });
      return send(context, png, 'image/png', png ? { 'cache-control': 'max-age=3600' } : {});
    }
    const svg = await print.run('printedPage', { id, index: Number(index) });
    return send(context, svg, SVG, svg ? { 'cache-control': 'max-age=3600' } : {});
  });
  app.get('/print/:id/report', async (context) => {
    const page = await print.run('printedFile', { id: context.req.param('id'), name: REPORT_PAGE });
    return send(context, page, HTML, { 'content-security-policy': BOOK_POLICY });
  });
  app.get('/print/:id/files/:name', async (context) => {
    const bytes = await print.run('printedFile', context.req.param());
    const type = context.req.param('name').endsWith('.pdf') ? 'application/pdf' : 'application/octet-stream';
    return send(context, bytes, type, { 'content-disposition': 'attachment' });
  });
}

function addPictures(app: Hono<Env>, { workspace }: Services): void {
  app.get('/icon', async (context) => {
    const { previews } = await workspace.state;
    return send(context, await previews.icon(context.req.query('name') ?? ''), SVG);
  });
  app.get('/picture', async (context) => {
    const [folders, name] = [await pictureFolders(workspace, true), context.req.query('name') ?? ''];
    const picture = (await readPicture(folders, name)) ?? (await readPicture(folders, `${DECKS_FOLDER}/${name}`));
    return send(context, picture?.bytes, picture?.type ?? '');
  });
}
