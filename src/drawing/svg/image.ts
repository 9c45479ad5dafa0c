import type { Span } from '../../diagnostics/diagnostic.ts';
import { Memo } from '../../units/memo.ts';
import { CURRENT_COLOR } from '../color.ts';
import type { Drawing, DrawNode } from '../drawing.ts';
import { boxOf, POINTS_PER_PIXEL, rectanglePath } from '../geometry.ts';
import { fitting } from './coordinates.ts';
import { clipped } from './groups.ts';
import { quoted, Reader } from './reader.ts';
import type { Scope } from './scope.ts';
import { hrefOf } from './tree.ts';

type ReadDocument = (text: string, reader: Reader) => Drawing;

/** Every card of a deck embeds the same few pictures. */
const embedded = new Memo<{ drawing?: Drawing; shapes: number }>(2_000_000);
/** As in a browser, a bitmap's bytes tell its format, however loosely its type is given. */
const BITMAP_TYPE = /^(?:ima?ge?\/(?:x-)?(?:png|p?jpe?g|webp|gif|tiff|avif)|(?:application|binary)\/octet-stream|)$/;
const ADDRESS_CHARACTERS_PER_SHAPE = 500;

export function drawImage(scope: Scope, read: ReadDocument): DrawNode[] {
  const href = hrefOf(scope.element);
  const drawing =
    href && !scope.around.isClip && scope.inherited('visibility') !== 'hidden' && imageAt(scope, href, read);
  if (!drawing || !(drawing.width > 0 && drawing.height > 0)) return [];
  const [givenWidth, givenHeight] = [scope.length('width', 'width'), scope.length('height', 'height')];
  const ratio = drawing.width / drawing.height;
  const width = givenWidth ?? (givenHeight === undefined ? drawing.width / POINTS_PER_PIXEL : givenHeight * ratio);
  const box = {
    x: scope.length('x', 'width') ?? 0,
    y: scope.length('y', 'height') ?? 0,
    width,
    height: givenHeight ?? width / ratio,
  };
  if (box.width <= 0 || box.height <= 0) return [];
  const aspect = scope.own('preserveAspectRatio');
  const color = scope.currentColor === CURRENT_COLOR ? undefined : scope.currentColor;
  const stamp: DrawNode = { kind: 'stamp', drawing, transform: fitting(boxOf(drawing), box, aspect), color };
  return aspect?.includes('slice') ? clipped([stamp], { d: rectanglePath(box) }) : [stamp];
}

function imageAt(scope: Scope, href: string, read: ReadDocument): Drawing | undefined {
  const { reader, element } = scope;

  const known = reader.hooks.image?.(href);
  if (known) return reader.dependOn(known);
  reader.spend(element, href.length / ADDRESS_CHARACTERS_PER_SHAPE);
  const type = /^data:([^;,]{0,40})/i.exec(href)?.[1]?.toLowerCase();
  if (type === undefined) return linkedPicture(scope, href, read);
  if (type === 'image/svg+xml') return innerSvg(scope, href, () => bytesOf(href).toString(), read);
  if (reader.hooks.bitmap && BITMAP_TYPE.test(type)) return reader.dependOn(reader.hooks.bitmap(bytesOf(href)));
  return reader.unsupported(element, `an embedded ${quoted(type)}`, 'embed a PNG, a JPEG or an SVG');
}

function linkedPicture(scope: Scope, href: string, read: ReadDocument): Drawing | undefined {
  const { reader, element } = scope;
  // Inkscape and Illustrator write `file:///C:/art/a.png` as well as `my%20art/a.png`.
  const address = href.replace(/^file:\/\/(?:\/(?=[a-z]:))?/i, '');
  if (!reader.hooks.linked || /^(?:[a-z][a-z\d+.-]+:|\/\/|#)/i.test(address)) return reader.external(element, href);
  const found = reader.hooks.linked(unescapeBuffer(Buffer.from(address).toString('latin1')).toString(), element.offset);
  return reader.dependOn(typeof found === 'string' ? innerSvg(scope, found, () => found, read) : found);
}

/** What a `data:` address holds. */
export function bytesOf(href: string): Buffer {
  const comma = href.indexOf(',');
  const bytes = unescapeBuffer(Buffer.from(href.slice(comma + 1)).toString('latin1'));
  return href.slice(0, comma).endsWith(';base64') ? Buffer.from(bytes.toString('latin1'), 'base64') : bytes;
}

/** Unlike `decodeURIComponent`, lets a stray `%` stand, as browsers do. */
function unescapeBuffer(latin1: string): Buffer {
  return Buffer.from(
    latin1.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))),
    'latin1',
  );
}

/** As in a browser, an SVG that is shown inside another may not link to files in its turn. */
function innerSvg({ reader, element }: Scope, name: string, text: () => string, read: ReadDocument): Drawing {
  const entry = embedded.get(name, () => ({ shapes: 0 }));
  if (entry.drawing) {
    reader.spend(element, entry.shapes);
    return entry.drawing;
  }
  const locate = (): Span => reader.hooks.locate(element.offset);
  const hooks = { ...reader.hooks, clip: true, locate, fieldAt: undefined, linked: undefined };
  const inner = new Reader(hooks, reader.problems, reader);
  const drawing = read(text(), inner);
  const shapes = inner.shapes - reader.shapes;
  reader.spend(element, shapes);
  if (inner.hasFailed) reader.fail();
  if (inner.isReusable) Object.assign(entry, { drawing, shapes });
  else reader.dependOn(drawing);
  return drawing;
}
