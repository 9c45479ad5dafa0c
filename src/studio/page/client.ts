import { LIMITS } from '../../diagnostics/limits.ts';
import type { CallName, PrintEvent, PrintRequest, ReplyOf, RequestOf } from '../api.ts';
import type { StartCallName, StartReplyOf, StartRequestOf } from '../start-api.ts';

/** A browser finishes sending a request of up to 64 kB even if its page is closed. */
const MOST_KEPT_ALIVE = 16_000;

async function post(name: string, request: unknown, signal?: AbortSignal): Promise<Response> {
  const body = JSON.stringify(request);
  const keepalive = name === 'sync' && body.length < MOST_KEPT_ALIVE;
  const options = { method: 'POST', headers: { 'content-type': 'application/json' }, body, keepalive, signal };
  const response = await fetch(`/api/${name}`, options).catch(() => {
    throw new Error('The studio is not running. Start it again; your changes are kept.');
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export async function call<Name extends CallName>(name: Name, request: RequestOf<Name>): Promise<ReplyOf<Name>> {
  return (await post(name, request)).json();
}

export async function startCall<Name extends StartCallName>(
  name: Name,
  request: StartRequestOf<Name>,
): Promise<StartReplyOf<Name>> {
  return (await post(name, request)).json();
}

/** With the revision of the files that the reply is true of. */
export async function datedCall<Name extends CallName>(
  name: Name,
  request: RequestOf<Name>,
): Promise<{ reply: ReplyOf<Name>; revision: string | null }> {
  const response = await post(name, request);
  return { reply: await response.json(), revision: response.headers.get('etag') };
}

export async function* printEvents(request: PrintRequest, signal: AbortSignal): AsyncGenerator<PrintEvent> {
  const reader = (await post('print', request, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) yield JSON.parse(line);
  }
}

/** A file as a request carries it. The studio takes whatever a build would read. */
export function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const { most } = LIMITS.fileBytes;
    if (file.size > most)
      throw new Error(`\`${file.name}\` is over the limit of ${most / 1e6} MB: save a smaller copy, such as a JPEG`);
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(',')[1] ?? '');
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
