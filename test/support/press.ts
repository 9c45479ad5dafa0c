// A PDF as qpdf and Poppler read it, which share no code with the writer.
import { execFileSync } from 'node:child_process';
import { PNG } from 'pngjs';

export function run(program: string, ...args: string[]) {
  return execFileSync(program, args, { maxBuffer: 1 << 28, stdio: 'pipe' });
}

/** qpdf ends with an error for any fault or warning. */
export function readPress(file: string) {
  const { qpdf, pages } = JSON.parse(run('qpdf', '--json', '--json-stream-data=inline', file).toString());
  const [{ pdfversion: version }, objects] = qpdf;
  const isReference = (value) => typeof value === 'string' && /^\d+ 0 R$/.test(value);
  const get = (value) => {
    const object = isReference(value) && objects[`obj:${value}`];
    return object ? (object.value ?? object.stream.dict) : value;
  };
  const bytesOf = (reference: string) => Buffer.from(objects[`obj:${reference}`].stream.data, 'base64');
  const references = Object.keys(objects).flatMap((key) => (key.startsWith('obj:') ? [key.slice(4)] : []));
  const ofSubtype = (subtype: string) => references.filter((each) => get(each)['/Subtype'] === subtype);
  const trailer = objects.trailer.value;
  const sheets = pages.map(({ object, contents }) => ({ ...get(object), content: bytesOf(contents[0]).toString() }));
  return {
    version,
    trailer,
    get,
    bytesOf,
    pages: sheets,
    catalog: get(trailer['/Root']),
    info: Object.fromEntries(Object.entries(get(trailer['/Info'])).map(([key, value]) => [key, get(value)])),
    images: ofSubtype('/Image').map((each) => ({ ...get(each), data: bytesOf(each) })),
    /** Every dictionary of the file. */
    json: JSON.stringify(references.map(get)),
    /** Every page's and form's operators. */
    operators: [...sheets.map(({ content }) => content), ...ofSubtype('/Form').map(bytesOf)].join('\n'),
  };
}

/** The most ink in any colour, end of a gradient or pixel, as a percentage. */
export function mostInk({ operators, json, images }: ReturnType<typeof readPress>) {
  const lists = [...operators.matchAll(/((?:[\d.]+ ){4})[kK]\b/g), ...json.matchAll(/"\/C[01]":\[([^\]]+)\]/g)];
  let most = Math.max(
    ...lists.map(([, list]) => list.match(/[\d.]+/g).reduce((sum, ink) => sum + 100 * Number(ink), 0)),
  );
  for (const { data } of images.filter((image) => image['/ColorSpace'] === '/DeviceCMYK'))
    for (let at = 0; at < data.length; at += 4)
      most = Math.max(most, (data[at] + data[at + 1] + data[at + 2] + data[at + 3]) / 2.55);
  return most;
}

/** At 72 dpi, so a pixel is a point. */
export function popplerPage(file: string, page: number) {
  return PNG.sync.read(run('pdftoppm', '-png', '-r', '72', '-f', `${page}`, '-l', `${page}`, '-singlefile', file));
}

export function popplerTexts(file: string) {
  const pages = run('pdftotext', file, '-').toString().split('\f').slice(0, -1);
  return pages.map((text) => text.trim().replace(/\s+/g, ' '));
}
