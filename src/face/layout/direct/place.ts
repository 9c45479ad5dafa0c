import type { Matrix, Box as Rectangle } from '../../../drawing/drawing.ts';
import { compose } from '../../../drawing/geometry.ts';
import type { LayoutJob } from '../job.ts';
import { type Line, markSpace } from '../lines.ts';
import type { Ruler } from '../measure.ts';
import type { Adjustments, Placed } from '../tree.ts';
import { placeAbsolute } from './absolute.ts';
import type { Child, Fragment, Piece, Source } from './box.ts';
import { BoxBuilder } from './build.ts';
import { isRelative, type Size } from './lengths.ts';
import type { BoxStyle, Sides } from './style.ts';
import { transformOf } from './transform.ts';
import { decline } from './unsupported.ts';

export interface ColoredLine extends Line {
  readonly color: string;
}

/** An element in its place on the face, before any transform. */
export interface Element extends Source {
  readonly style: BoxStyle;
  readonly place: Placed;
  readonly transform?: Matrix;
  readonly content: (Element | ColoredLine)[];
}

export interface Placement {
  readonly root: Element;
  readonly lines: readonly Line[];
  /** By node id. */
  readonly boxes: readonly (Placed | undefined)[];
}

interface Surroundings {
  /** What a box with `position: absolute` is placed in. Absent inside a box that it would have to escape the clip of. */
  readonly frame?: Rectangle;
  readonly matrix?: Matrix;
  /** Inside a box with `opacity: 0`, whose text is neither printed nor checked. */
  readonly isUnseen?: boolean;
}

export function inside({ x, y, width, height }: Rectangle, [top, right, bottom, left]: Sides<number>): Rectangle {
  return { x: x + left, y: y + top, width: width - left - right, height: height - top - bottom };
}

/** How far `position: relative` moves a box along one axis. */
function nudge(start: Size, end: Size): number {
  if (isRelative(start) || isRelative(end)) decline('a box that is moved by a percentage');
  return start ?? -(end ?? 0);
}

/** Lays a job out once, without satori. Throws `Unsupported`. */
export function placeAll(job: LayoutJob, sizes: Adjustments['sizes'], ruler: Ruler): Placement {
  const lines: Line[] = [];
  const boxes: Placed[] = [];

  function lineOf({ run, text, x, y, width }: Piece, left: number, top: number, matrix?: Matrix): ColoredLine {
    const { node, font, size, letterSpacing, inherited } = run;
    const indent = text.startsWith(' ') ? ruler.word(' ', run) : 0;
    const line = {
      node,
      font,
      text: text.trim().replaceAll('\u00a0', ' '),
      x: left + x + indent,
      y: top + y,
      width: width - indent,
      height: size * inherited.lineHeight,
      size,
      letterSpacing,
      matrix,
      color: inherited.color,
      endsWithSpace: false,
    };
    markSpace(lines.at(-1), line);
    lines.push(line);
    return line;
  }

  function addContent(
    { children }: Fragment,
    x: number,
    y: number,
    around: Surroundings,
    into: Element['content'],
  ): void {
    for (const child of children) {
      if ('run' in child) {
        if (!around.isUnseen) into.push(lineOf(child, x, y, around.matrix));
      } else if (child.fragment.box.source) into.push(elementOf({ ...child, x: x + child.x, y: y + child.y }, around));
      else addContent(child.fragment, x + child.x, y + child.y, around, into);
    }
  }

  function elementOf({ x, y, fragment }: Child, around: Surroundings): Element {
    const { style, source = decline('a box without an element'), absolutes } = fragment.box;
    const { node, inherited } = source;
    if (style.position === 'relative') {
      x += nudge(style.inset[3], style.inset[1]);
      y += nudge(style.inset[0], style.inset[2]);
    }
    const place = { x, y, width: fragment.width, height: fragment.height, fontSize: inherited.size };
    boxes[node.id] = place;
    const transform = transformOf(source, place);
    const contains = node.id === 0 || style.position !== 'static' || transform !== undefined;
    const within = {
      isUnseen: around.isUnseen || Number(node.style.opacity) === 0,
      frame: contains ? inside(place, style.border) : style.clips ? undefined : around.frame,
      matrix: transform && around.matrix ? compose(around.matrix, transform) : (transform ?? around.matrix),
    };
    const content: Element['content'] = [];
    addContent(fragment, x, y, within, content);
    for (const box of absolutes)
      content.push(elementOf(placeAbsolute(box, within.frame ?? decline('a box that escapes a clip')), within));
    return { node, inherited, style, place, transform, content };
  }

  const fragment = new BoxBuilder(job, sizes, ruler).root().at(job.trim.width, job.trim.height);
  return { root: elementOf({ x: 0, y: 0, fragment }, {}), lines, boxes };
}
