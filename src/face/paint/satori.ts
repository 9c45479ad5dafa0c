// satori paints what is laborious to get right: gradients, box shadows, and borders with a pattern or shaped corners.
// It is given one empty box at a time, and is loaded only for a face that has such a box.

import { Problems } from '../../diagnostics/problems.ts';
import type { DrawNode } from '../../drawing/drawing.ts';
import { compose, POINTS_PER_PIXEL, scaling, translation } from '../../drawing/geometry.ts';
import { numbersIn } from '../../drawing/path.ts';
import { transformed } from '../../drawing/svg/groups.ts';
import { readSvg } from '../../drawing/svg/read.ts';
import { requirePackage } from '../../source/package.ts';
import { Memo } from '../../units/memo.ts';
import { thousandths } from '../../units/numbers.ts';
import type { Radii } from '../css/corners.ts';
import { UNITS_PER_POINT } from '../css/value.ts';

/** Sizes are in points, and the style's values are checked CSS. */
export interface Decoration {
  /** The property to blame if it cannot be drawn. */
  readonly property: string;
  readonly width: number;
  readonly height: number;
  /** How far it may reach beyond the box. */
  readonly reach?: number;
  readonly style: Readonly<Record<string, string>>;
}

const CORNERS = ['TopLeft', 'TopRight', 'BottomRight', 'BottomLeft'];

/** Most boxes look the same on every card of a deck. */
const drawn = new Memo<Promise<readonly DrawNode[] | undefined>>(2_000_000);

export function cssLength(points: number): string {
  return `${thousandths(points * UNITS_PER_POINT)}px`;
}

export function cornerStyle(radii: Radii, shapes: readonly string[]): Record<string, string> {
  if (radii.every(([x]) => x === 0)) return {};
  const style = Object.fromEntries(
    radii.map((radius, corner) => [`border${CORNERS[corner]}Radius`, radius.map(cssLength).join(' ')]),
  );
  return shapes.every((shape) => shape === 'round') ? style : { ...style, cornerShape: shapes.join(' ') };
}

export function keyOf({ width, height, reach, style }: Decoration): string {
  return `${thousandths(width)} ${thousandths(height)} ${reach} ${JSON.stringify(style)}`;
}

/** `undefined` for a style that satori cannot read. */
export async function drawDecoration(decoration: Decoration): Promise<readonly DrawNode[] | undefined> {
  // A failure to load is no fault of the face, so it is not remembered as one.
  const { default: satori } = requirePackage('satori') as typeof import('satori');
  return drawn.get(keyOf(decoration), () => draw(satori, decoration).catch(() => undefined));
}

async function draw(
  satori: typeof import('satori').default,
  decoration: Decoration,
): Promise<readonly DrawNode[] | undefined> {
  const units = (points: number): number => thousandths(points) * UNITS_PER_POINT;
  const [width, height, reach] = [
    units(decoration.width),
    units(decoration.height),
    Math.ceil(units(decoration.reach ?? 0)),
  ];
  const style = {
    ...decoration.style,
    position: 'absolute',
    boxSizing: 'border-box',
    left: reach,
    top: reach,
    width,
    height,
  };
  const canvas = { width: width + 2 * reach, height: height + 2 * reach };
  const element = { type: 'div', props: { style: canvas, children: { type: 'div', props: { style } } } };
  // Without a listener, satori prints some faults to the console and carries on.
  const faults: Error[] = [];
  const svg = await satori(element as Parameters<typeof satori>[0], {
    ...canvas,
    fonts: [],
    pointScaleFactor: 0,
    onStyleError: (error) => faults.push(error),
  });
  const drawing =
    faults.length === 0
      ? readSvg(svg, { locate: () => ({ file: '', line: 1, column: 1 }), hasOuterStops: true }, new Problems())
      : undefined;
  const toPoints = compose(scaling(1 / UNITS_PER_POINT), translation(-reach, -reach), scaling(1 / POINTS_PER_PIXEL));
  return drawing && transformed(withWedgesJoined(drawing.nodes), toPoints);
}

/** Wedges from one point make a fan, which has no spokes when low ink outlines it. */
function joinedPath(first: string, second: string): string {
  const [, apex = '', near = '', far = ''] = /^(M[^LCZ]+)L([^LCZ]+)L([^LCZ]+)Z$/.exec(second) ?? [];
  const [x = 0, y = 0] = numbersIn(near);
  const distanceTo = ([toX = 0, toY = 0]: number[]): number => Math.hypot(toX - x, toY - y);
  const isNext = distanceTo(numbersIn(first.slice(first.lastIndexOf('L')))) <= distanceTo(numbersIn(far));
  const isFan = apex !== '' && first.startsWith(`${apex}L`) && first.lastIndexOf('M') === 0 && first.endsWith('Z');
  return isFan && isNext ? `${first.slice(0, -1)}L${far}Z` : first + second;
}

/** A conic gradient comes as many thin wedges. Where neighbours are of one colour, the seams between them would show. */
function withWedgesJoined(nodes: readonly DrawNode[]): DrawNode[] {
  const joined: DrawNode[] = [];
  for (const node of nodes) {
    const last = joined.at(-1);
    if (node.kind === 'group') joined.push({ ...node, children: withWedgesJoined(node.children) });
    else if (
      node.kind === 'path' &&
      last?.kind === 'path' &&
      node.fill === last.fill &&
      !node.stroke &&
      !last.stroke &&
      !node.evenOdd &&
      !last.evenOdd
    )
      joined[joined.length - 1] = { ...last, d: joinedPath(last.d, node.d) };
    else joined.push(node);
  }
  return joined;
}
