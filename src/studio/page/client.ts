import type { CallName, PrintEvent, PrintRequest, ReplyOf, RequestOf } from '../api.ts';

async function post(name: string, request: unknown): Promise<Response> {
  const options = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(request) };
  const response = await fetch(`/api/${name}`, options).catch(() => {
    throw new Error('The studio is not running. Start it again; your changes are kept.');
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export async function call<Name extends CallName>(name: Name, request: RequestOf<Name>): Promise<ReplyOf<Name>> {
  return (await post(name, request)).json();
}

export async function* printEvents(request: PrintRequest): AsyncGenerator<PrintEvent> {
  const reader = (await post('print', request)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) yield JSON.parse(line);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function download(url: string, name: string): void {
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
}
