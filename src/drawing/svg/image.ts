import { CURRENT_COLOR } from '../color.ts';
import type { Drawing, DrawNode } from '../drawing.ts';
import { boxOf, POINTS_PER_PIXEL, rectanglePath } from '../geometry.ts';
import { Memo } from '../memo.ts';
import { fitting } from './coordinates.ts';
import { clipped } from './groups.ts';
import { quoted, Reader } from './reader.ts';
import type { Scope } from './scope.ts';
import { hrefOf } from './tree.ts';

type ReadPicture = (text: string, reader: Reader) => Drawing;

/** Every card of a deck embeds the same few pictures. */
const embedded = new Memo<{ drawing?: Drawing; shapes: number }>(2_000_000);
const ADDRESS_CHARACTERS_PER_SHAPE = 500;

export function drawImage(scope: Scope, read: ReadPicture): DrawNode[] {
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

function imageAt(scope: Scope, href: string, read: ReadPicture): Drawing | undefined {
  const { reader, element } = scope;

  const known = reader.hooks.image?.(href);
  if (known) return reader.borrow(known);
  reader.spend(element, href.length / ADDRESS_CHARACTERS_PER_SHAPE);
  const type = /^data:([^;,]{0,40})/i.exec(href)?.[1]?.toLowerCase();
  if (type === undefined) return reader.external(element, href);
  if (type === 'image/svg+xml') return embeddedSvg(scope, href, read);
  if (reader.hooks.bitmap && /^(?:ima?ge?\/(?:png|jpe?g))?$/.test(type))
    return reader.borrow(reader.hooks.bitmap(bytesOf(href)));
  return reader.unsupported(element, `an embedded ${quoted(type)}`, 'embed a PNG, a JPEG or an SVG');
}

function bytesOf(href: string): Buffer {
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

function embeddedSvg({ reader, element }: Scope, href: string, read: ReadPicture): Drawing {
  const entry = embedded.get(href, () => ({ shapes: 0 }));
  if (entry.drawing) {
    reader.spend(element, entry.shapes);
    return entry.drawing;
  }
  const hooks = { ...reader.hooks, clip: true, locate: () => reader.hooks.locate(element.offset) };
  const [inner, errors] = [new Reader(hooks, reader.problems, reader), reader.problems.errorCount];
  const drawing = read(bytesOf(href).toString(), inner);
  const shapes = inner.shapes - reader.shapes;
  reader.spend(element, shapes);
  if (inner.isReusable && errors === reader.problems.errorCount) Object.assign(entry, { drawing, shapes });
  else reader.borrow(drawing);
  return drawing;
}
