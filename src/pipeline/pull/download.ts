// The only code that uses the network.
import type { DiagnosticCode } from '../../diagnostics/codes/index.ts';
import { LIMITS, overLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { counted } from '../../diagnostics/wording.ts';
import { downloadAddress, holdsAllTabs, isSignIn, mayLeadTo } from './address.ts';
import type { LinkedSheet } from './links.ts';

const MOST_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
const SHARE = 'in Google Sheets, choose Share, and under “General access” pick “Anyone with the link”';
const COPY_AGAIN = 'open the sheet at the tab that you want, and copy its address from the browser again';

class Refusal {
  constructor(
    readonly code: DiagnosticCode,
    readonly fault: string,
    readonly hint: string,
  ) {}
}

const PRIVATE = new Refusal('pull-private', 'the sheet is private, or asks you to sign in', SHARE);

/** The bytes of a sheet, which are known not to be a web page or an error. */
export async function download(sheet: LinkedSheet, seconds: number, problems: Problems): Promise<Buffer | undefined> {
  const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
  let outcome: Buffer | Refusal;
  try {
    const response = await follow(sheet, signal);
    outcome = response instanceof Refusal ? response : await bodyOf(response, sheet);
  } catch (error) {
    if (!signal.aborted && !(error instanceof TypeError)) throw error;
    outcome = signal.aborted ? timedOut(seconds) : unreachable(error as TypeError, sheet);
  }
  return outcome instanceof Refusal ? refusePull(sheet, outcome, problems) : outcome;
}

export function refusePull({ name, span }: LinkedSheet, { code, fault, hint }: Refusal, problems: Problems): undefined {
  return problems.error(code, span, `cannot pull \`${name}\`: ${fault}`, { notes: ['no file was changed'], hint });
}

/** Each redirect is judged before anything is sent there. */
async function follow({ address, format, isTrusted }: LinkedSheet, signal: AbortSignal): Promise<Response | Refusal> {
  let url = downloadAddress(address, format);
  for (let count = 0; count <= MOST_REDIRECTS; count++) {
    const response = await fetch(url, { redirect: 'manual', signal });
    if (response.status === 200) return response;
    await response.body?.cancel();
    const location = REDIRECTS.includes(response.status) ? response.headers.get('location') : null;
    if (location === null || !URL.canParse(location, url)) return refusalOf(response);
    url = new URL(location, url);
    if (isSignIn(url)) return PRIVATE;
    if (!(isTrusted ? /^https?:$/.test(url.protocol) : mayLeadTo(url))) {
      const fault = `it leads on to \`${url.protocol}//${url.host}\`, which is not one of Google’s sheet hosts`;
      return new Refusal('pull-address', fault, 'if you trust the address, type it: `cutsheet pull URL FILE`');
    }
  }
  return new Refusal('pull-failed', 'it is redirected again and again', COPY_AGAIN);
}

function refusalOf({ status, headers }: Response): Refusal {
  if (status === 401 || status === 403) return PRIVATE;
  if (status === 204) return empty();
  if (status === 404 || status === 410)
    return new Refusal('pull-failed', `there is no such sheet (${status})`, `${COPY_AGAIN}; if it is right, ${SHARE}`);
  if (status === 400) return new Refusal('pull-failed', 'the sheet may have no such tab (400)', COPY_AGAIN);
  if (status !== 429) return new Refusal('pull-failed', `the server answered ${status}`, 'try again in a few minutes');
  const wait = /^\d{1,6}$/.exec(headers.get('retry-after') ?? '')?.[0];
  const pause = wait ? counted(Number(wait), 'second') : 'a minute';
  return new Refusal('pull-failed', 'there have been too many requests (429)', `wait ${pause}, and pull again`);
}

async function bodyOf({ body, headers }: Response, { format }: LinkedSheet): Promise<Buffer | Refusal> {
  const limit = holdsAllTabs(format) ? 'fileBytes' : 'textFileBytes';
  const hint =
    'move pictures and rows that the game does not need to another sheet, or pull one tab into a `.csv` file';
  const tooLarge = new Refusal('limit-exceeded', overLimit('the reply', limit), hint);
  if (Number(headers.get('content-length')) > LIMITS[limit].most) {
    await body?.cancel();
    return tooLarge;
  }
  const pieces: Uint8Array[] = [];
  let length = 0;
  for await (const piece of body ?? []) {
    length += piece.length;
    if (length > LIMITS[limit].most) return tooLarge;
    pieces.push(piece);
  }
  const bytes = Buffer.concat(pieces);
  const [start, type] = [bytes.toString('utf8', 0, 1000).trimStart(), headers.get('content-type') ?? ''];
  if (/html/i.test(type) || /^<(?:!doctype|html|head|meta|script|!--)/i.test(start))
    return new Refusal('pull-private', 'the reply is a web page, such as one to sign in, and not the sheet', SHARE);
  if (start === '') return empty();
  const isWorkbook = start.startsWith('PK\x03\x04');
  if (isWorkbook === holdsAllTabs(format) && !/json|^image\/|\/pdf|\/xml/i.test(type)) return bytes;
  const rename = isWorkbook
    ? 'give the file a name that ends in `.xlsx`'
    : 'if it is CSV, give the file a name that ends in `.csv`';
  return new Refusal('pull-failed', `the reply is not ${format.toUpperCase()}`, `${rename}; or ${COPY_AGAIN}`);
}

export function empty(): Refusal {
  return new Refusal('pull-empty', 'the reply is empty: it holds no rows', `if the sheet has some, ${COPY_AGAIN}`);
}

function timedOut(seconds: number): Refusal {
  const hint = `check your connection and pull again, or wait longer with \`--timeout ${Math.max(120, 2 * seconds)}\``;
  return new Refusal('pull-failed', `it timed out after ${counted(seconds, 'second')}`, hint);
}

function unreachable({ cause }: TypeError, { address }: LinkedSheet): Refusal {
  const code = (cause as NodeJS.ErrnoException | undefined)?.code;
  const fault = `the connection to \`${address.host}\` failed or broke off${code ? ` (${code})` : ''}`;
  return new Refusal('pull-failed', fault, 'check the address and your connection, and pull again');
}
