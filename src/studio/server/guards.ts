import type { HttpBindings } from '@hono/node-server';
import type { MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { LIMITS } from '../../diagnostics/limits.ts';
import { grouped } from '../../diagnostics/wording.ts';
import { MOST_REQUEST_BYTES } from '../api.ts';

export type Env = { Bindings: HttpBindings };

export const PAGE_POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; " +
  "connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/** Without `allow-scripts` nothing in a book runs. The shared origin lets the page keep its scroll position. */
export const BOOK_POLICY =
  "sandbox allow-same-origin allow-popups allow-popups-to-escape-sandbox; default-src 'none'; " +
  "style-src 'unsafe-inline'; font-src data:; img-src data:; frame-ancestors 'self'";

/** For all else, so that a stranger's SVG is inert even in a tab of its own. */
const INERT_POLICY = "sandbox allow-downloads; default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/** Another site can make a browser send requests here, directly or through a name that it points at 127.0.0.1. */
export const refuseStrangers: MiddlewareHandler<Env> = async (context, next) => {
  const { req } = context;
  const port = context.env.incoming.socket.localPort;
  const hosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${port}`).host);
  const [host = '', origin, site = 'none'] = ['host', 'origin', 'sec-fetch-site'].map((name) => req.header(name));
  const isLinkToPage = req.method === 'GET' && req.path === '/';
  const isOwn = (origin === undefined || origin === `http://${host}`) && ['none', 'same-origin'].includes(site);
  if (!hosts.includes(host) || !(isOwn || (isLinkToPage && origin === undefined))) {
    return context.text(`The studio answers only its own page, at http://${hosts[0]}/`, 403);
  }
  if (req.method === 'POST' && req.header('content-type') !== 'application/json') {
    return context.text('The studio takes only JSON.', 415);
  }
  return next();
};

export const addSafeHeaders: MiddlewareHandler<Env> = async (context, next) => {
  await next();
  const { headers } = context.res;
  if (!headers.has('content-security-policy')) headers.set('content-security-policy', INERT_POLICY);
  if (!headers.has('cache-control')) headers.set('cache-control', 'no-store');
  headers.set('x-content-type-options', 'nosniff');
  headers.set('cross-origin-resource-policy', 'same-origin');
  headers.set('referrer-policy', 'same-origin');
};

/** These carry one picture, font or spreadsheet, as base64, which takes four bytes for three. */
const UPLOADS = ['/api/bring', '/api/addPicture', '/api/addFont'];
const MOST_UPLOAD_BYTES = Math.ceil((LIMITS.fileBytes.most * 4) / 3e6) * 1e6;

export const capRequests: MiddlewareHandler<Env> = (context, next) => {
  const maxSize = UPLOADS.includes(context.req.path) ? MOST_UPLOAD_BYTES : MOST_REQUEST_BYTES;
  const onError = (): Response =>
    context.text(`This is over the request size limit of ${grouped(maxSize)} bytes.`, 413);
  return bodyLimit({ maxSize, onError })(context, next);
};
