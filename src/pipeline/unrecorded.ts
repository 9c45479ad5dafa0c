// cutsheet 0.1 kept no hashes. Its files are known by its lists, by their form, and by when they were last changed.
import { extname, join } from 'node:path';
import { entryAt, hashOfContent, isOutputName, jsonIn, type Output, obstacleTo, smallFile } from './ownership.ts';

const MANIFEST = 'manifest.json';
const LISTED_EXPORTS = ['png', 'pages', 'tts'];

/** A list was written after its files. Copying a folder upsets that order, but not by this much. */
const COPYING_MS = 60_000;
const LARGEST_FILE = 1e9;

/** A ZIP's first entry is dated 1 January 2000, which no program that saves it again would keep. */
const isOurZip = (bytes: Buffer): boolean =>
  bytes.toString('latin1', 0, 2) === 'PK' && bytes.toString('hex', 12, 14) === '2128';

const isOurPdf = (bytes: Buffer): boolean =>
  bytes.includes('\n(cutsheet)\n') &&
  bytes.includes('\n(D:20000101000000Z)\n') &&
  // A viewer saves notes by appending a section, whose trailer points back to ours.
  /\ntrailer\n<<\n(?:\/(?:Size|Root|Info|ID) .*\n)+>>\nstartxref\n\d+\n%%EOF\n$/.test(tailOf(bytes));

const isOurHtml = (bytes: Buffer): boolean =>
  /^<!doctype html>\r?\n(?:<.*\r?\n){4}<meta http-equiv="Content-Security-Policy"/.test(
    bytes.toString('utf8', 0, 400),
  ) && /<\/body>\r?\n<\/html>\r?\n$/.test(tailOf(bytes));

/** It is a header, perhaps a resolution, and one block of pixels. */
function isOurPng(bytes: Buffer): boolean {
  const pixels = bytes.toString('latin1', 37, 41) === 'pHYs' ? 54 : 33;
  const isNext = bytes.toString('latin1', pixels + 4, pixels + 8) === 'IDAT';
  return isNext && bytes.length === pixels + bytes.readUInt32BE(pixels) + 24;
}

function isOurJson(bytes: Buffer): boolean {
  const json = jsonIn(bytes);
  const isKnown =
    (json.format === 1 && ('components' in json || Array.isArray(json.pieces))) ||
    'ObjectStates' in json ||
    /^(?:The rows of `.*`|A .* for cutsheet)\.$/.test(String(json.description));
  return isKnown && bytes.at(-1) === 0x0a;
}

const FORMS = new Map<string, (bytes: Buffer) => boolean>([
  ['.pdf', isOurPdf],
  ['.html', isOurHtml],
  ['.png', isOurPng],
  ['.json', isOurJson],
  ['.zip', isOurZip],
  ['.xlsx', isOurZip],
  ['.csv', (bytes) => bytes.toString('utf8', 0, 40).startsWith('\uFEFFcomponent,id,name,copies,')],
  ['.txt', (bytes) => bytes.toString('utf8', 0, 40).startsWith('Icons by ')],
]);

function tailOf(bytes: Buffer): string {
  return bytes.subarray(-400).toString('latin1');
}

/** The file's hash, if it has the form that cutsheet gives such a file. */
export function hashIfOurForm(path: string): string | undefined {
  const bytes = smallFile(path, LARGEST_FILE);
  return bytes && FORMS.get(extname(path))?.(bytes) ? hashOfContent(bytes) : undefined;
}

/** Whether cutsheet 0.1 wrote this file without listing it anywhere. A CSV file could have been edited unseen. */
export function isUnlistedOutput(path: string): boolean {
  return /(?:calibrate\.pdf|\.schema\.json|\.xlsx)$/.test(path) && hashIfOurForm(path) !== undefined;
}

/** The kit and exports that cutsheet 0.1 listed in this folder, other than those that a record has taken over. */
export function listedOutputs(folder: string, recorded: readonly Output[]): Output[] {
  const read = (list: string): Buffer | undefined =>
    recorded.some(({ files }) => list in files) ? undefined : smallFile(join(folder, list));
  const outputs: Output[] = [];
  const manifest = read(MANIFEST);
  const { format, game, files, pieces } = jsonIn(manifest);
  if (manifest && format === 1 && typeof game === 'string' && Array.isArray(files) && Array.isArray(pieces)) {
    const names = files.filter((name) => /^(?:[^/]*\.(?:pdf|html)|game\.json)$/.test(String(name)));
    outputs.push({ command: 'build', game, files: unchangedFiles(folder, MANIFEST, manifest, names) });
  }
  for (const format of LISTED_EXPORTS) {
    const list = `.cutsheet-${format}-files`;
    const bytes = read(list);
    if (!bytes) continue;
    const names = String(bytes).split(/\r?\n/);
    outputs.push({ command: `export ${format}`, files: unchangedFiles(folder, list, bytes, names) });
  }
  return outputs;
}

function unchangedFiles(folder: string, list: string, bytes: Buffer, names: readonly unknown[]): Output['files'] {
  const changedAt = (name: string): number => entryAt(join(folder, name))?.mtimeMs ?? 0;
  const latest = changedAt(list) + COPYING_MS;
  const files = { [list]: hashOfContent(bytes) };
  for (const name of new Set(names.filter(isOutputName))) {
    if (name === list || obstacleTo(folder, name)) continue;
    // No content has an empty hash, so such a file counts as changed since it was written.
    files[name] = (changedAt(name) <= latest && hashIfOurForm(join(folder, name))) || '';
  }
  return files;
}
