import { alphaOf } from '../../../drawing/color.ts';
import type { DrawNode, Matrix } from '../../../drawing/drawing.ts';
import { boxOf, rectanglePath } from '../../../drawing/geometry.ts';
import { fitting } from '../../../drawing/svg/coordinates.ts';
import { clipped } from '../../../drawing/svg/groups.ts';
import { UNSHAPED } from '../../../text/interim.ts';
import { thousandths } from '../../../units/numbers.ts';
import { grownBy, growthOf } from '../backdrop.ts';
import type { LayoutJob } from '../job.ts';
import { SLANT, standInFor, THICKENING } from '../paint.ts';
import { SIDES } from '../tree.ts';
import { resolved, sizeOf } from './lengths.ts';
import type { ColoredLine, Element } from './place.ts';

const COLOR = /^#(?:[\da-f]{6}|[\da-f]{8})$/;
const ONE_LENGTH = /^[\d.]+(?:px|em|%)$/;
const LOOKS = /^(?:background|boxShadow|objectPosition|border\w*Radius)/;
/** Each `object-fit` as SVG's `preserveAspectRatio`. */
const ASPECTS = new Map<unknown, string>([
  ['contain', 'meet'],
  ['cover', 'slice'],
  ['fill', 'none'],
]);

export function textNode(line: ColoredLine): DrawNode {
  const { node, font, size, letterSpacing, color, endsWithSpace } = line;
  const y = thousandths(line.y);
  const text: DrawNode = {
    kind: 'text',
    text: endsWithSpace ? `${line.text} ` : line.text,
    x: thousandths(line.x),
    y,
    width: thousandths(line.width + (endsWithSpace ? font.space * size + letterSpacing : 0)),
    font: font.id,
    glyphs: UNSHAPED,
    size,
    letterSpacing: letterSpacing || undefined,
    fill: color,
    stroke: node.text?.isThickened ? { paint: color, width: size * THICKENING, join: 'round' } : undefined,
  };
  return node.text?.isSlanted ? { kind: 'group', transform: [1, 0, -SLANT, 1, SLANT * y, 0], children: [text] } : text;
}

/** The radii of its corners, where all four are alike. */
export function radiiOf({ node, inherited, place }: Element): [x: number, y: number] | undefined {
  const { borderRadius = '0px', borderTopLeftRadius, borderTopRightRadius, borderBottomRightRadius } = node.style;
  const corner =
    borderTopLeftRadius ?? borderTopRightRadius ?? borderBottomRightRadius ?? node.style.borderBottomLeftRadius;
  if (corner !== undefined || !ONE_LENGTH.test(String(borderRadius))) return undefined;
  const radius = sizeOf(borderRadius, inherited.size);
  const [x = 0, y = 0] = [resolved(radius, place.width), resolved(radius, place.height)];
  if (x === 0 || y === 0) return [0, 0];
  const scale = Math.min(1, place.width / (2 * x), place.height / (2 * y));
  return [x * scale, y * scale];
}

/** A box of one colour, with at most one solid line all round, or a bare picture. `undefined` for anything richer. */
export function plainShapes(element: Element, job: LayoutJob): DrawNode[] | undefined {
  const { node, inherited, style, place } = element;
  let fill: string | undefined;
  for (const name in node.style) {
    if (!LOOKS.test(name) || (name === 'borderRadius' && !node.art)) continue;
    const isColor = (name === 'background' || name === 'backgroundColor') && COLOR.test(String(node.style[name]));
    if (!isColor || node.art) return undefined;
    fill = String(node.style[name]);
  }
  if (node.art) return node.bleeds || style.edge.some((width) => width > 0) ? undefined : picture(element, job);
  const isFramed = style.border.some((width) => width > 0);
  if (!(place.width > 0 && place.height > 0) || (fill === undefined && !isFramed)) return [];
  const radii = radiiOf(element);
  if (!radii || (node.bleeds && (isFramed || radii[0] > 0))) return undefined;
  const d = rectanglePath(node.bleeds ? grownBy(place, growthOf(place, job)) : place, ...radii);
  const nodes: DrawNode[] = fill !== undefined && alphaOf(fill) > 0 ? [{ kind: 'path', d, fill }] : [];
  if (!isFramed) return nodes;

  const { borderTopColor: written = 'currentColor' } = node.style;
  const paint = written === 'currentColor' ? inherited.color : String(written);
  const isEven = SIDES.every(
    (side, index) =>
      style.border[index] === style.border[0] &&
      node.style[`border${side}Style`] === 'solid' &&
      node.style[`border${side}Color`] === node.style.borderTopColor,
  );
  if (!isEven || !COLOR.test(paint) || alphaOf(paint) === 0) return undefined;
  // As satori draws it, so that low ink thins both alike: a line twice as wide, with its outer half clipped away.
  const line: DrawNode = { kind: 'path', d, stroke: { paint, width: 2 * style.border[0] } };
  return [...nodes, { kind: 'group', clip: { d }, children: [line] }];
}

function picture({ node: { art, style }, place }: Element, job: LayoutJob): DrawNode[] | undefined {
  const outline = art && job.art[art.name];
  if (!outline || !(place.width > 0 && place.height > 0)) return [];
  const aspect = ASPECTS.get(style.objectFit);
  if (aspect === undefined) return undefined;
  const [across, , , down, x, y] = fitting(boxOf(outline), place, aspect);
  const transform: Matrix = [across, 0, 0, down, thousandths(x), thousandths(y)];
  const stamp: DrawNode = { kind: 'stamp', drawing: standInFor(outline), transform, color: art.color };
  return aspect === 'slice' ? clipped([stamp], { d: rectanglePath(place) }) : [stamp];
}
