// From the address in a browser to the one that downloads, and the hosts that a game's own files may lead to.

/** As in a file's name. The first two hold one tab, and the others all. */
export const SHEET_FORMATS = ['csv', 'tsv', 'xlsx', 'ods'] as const;
export type SheetFormat = (typeof SHEET_FORMATS)[number];

const SHEETS_HOST = 'docs.google.com';
/** Where Google sends a download on to. Other hosts of that domain serve what any user uploads. */
const DOWNLOAD_HOST = /^[a-z\d-]+-sheets\.googleusercontent\.com$/;
/** A published sheet has `e/` before its key. An account's number or an organisation may come before that. */
const SHEET_PATH = /^(?:\/a\/[^/]+|\/u\/\d+)?\/spreadsheets(?:\/u\/\d+)?\/d\/(e\/)?([\w-]+)(?:\/|$)/;

export function holdsAllTabs(format: SheetFormat): boolean {
  return format === 'xlsx' || format === 'ods';
}

/** `undefined` unless it is a web address. One that starts with Google's host may leave out `https://`. */
export function addressIn(typed: string): URL | undefined {
  const text = typed.trim().replace(/^<(.*)>$/, '$1');
  const whole = text.startsWith(`${SHEETS_HOST}/`) ? `https://${text}` : text;
  return /^https?:\/\//i.test(whole) && URL.canParse(whole) ? new URL(whole) : undefined;
}

function isPlainlySecure({ protocol, port, username, password }: URL): boolean {
  return protocol === 'https:' && port === '' && username === '' && password === '';
}

export function isGoogleSheet(url: URL): boolean {
  return isPlainlySecure(url) && url.hostname === SHEETS_HOST && SHEET_PATH.test(url.pathname);
}

/** Whether an address that came from a file may be redirected here. */
export function mayLeadTo(url: URL): boolean {
  return isGoogleSheet(url) || (isPlainlySecure(url) && DOWNLOAD_HOST.test(url.hostname));
}

export function isSignIn({ hostname, pathname }: URL): boolean {
  return hostname === 'accounts.google.com' || /\/(?:ServiceLogin|signin)\b/.test(pathname);
}

/** The number of the tab that was open. The browser keeps the part after `#` the more up to date. */
export function tabOf({ hash, search }: URL): string | undefined {
  return /[#?&]gid=(\d+)/.exec(hash + search)?.[1];
}

/** An address that is not in the form of a Google sheet's is fetched as it is. */
export function downloadAddress(url: URL, format: SheetFormat): URL {
  const [, published, key] = SHEET_PATH.exec(url.pathname) ?? [];
  if (key === undefined) return url;
  const tab = holdsAllTabs(format) ? undefined : tabOf(url);
  const query = {
    ...(published ? { gid: tab, single: tab && 'true', output: format } : { format, gid: tab }),
    // Some links open only with it.
    resourcekey: url.searchParams.get('resourcekey'),
  };
  const download = new URL(`/spreadsheets/d/${published ? `e/${key}/pub` : `${key}/export`}`, url.origin);
  for (const [name, value] of Object.entries(query)) if (value) download.searchParams.set(name, value);
  return download;
}
