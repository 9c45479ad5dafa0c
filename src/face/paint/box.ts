// One box's own look: its shadows, background, border, picture and outline, and how those reach into the bleed.

import { alphaOf, CURRENT_COLOR } from '../../drawing/color.ts';
import type { Color, DrawNode } from '../../drawing/drawing.ts';
import {
  cornersOf,
  hexagonPoints,
  linePath,
  type Point,
  polygonPath,
  rectanglePath,
  translation,
} from '../../drawing/geometry.ts';
import { offsetPath } from '../../drawing/regions.ts';
import { transformed } from '../../drawing/svg/groups.ts';
import { clamp, thousandths } from '../../units/numbers.ts';
import { colorIn } from '../css/box-style.ts';
import { partsOf } from '../css/parts.ts';
import { shadow as readShadow } from '../css/readers.ts';
import type { PlacedBox } from '../layout/place.ts';
import { NO_SIDES, SIDE_NAMES, type Sides } from '../layout/used-style.ts';
import { mirrorsBleed } from '../style/styled.ts';
import { type Canvas, inside, mapSides } from './canvas.ts';
import { type BorderedShape, paintFrame, paintLayers, paintPicture, reflections } from './pictures.ts';
import { cornerStyle, cssLength, type Decoration } from './satori.ts';
import { type CorneredBox, grownShape, growthOf, insetShape, isRounded, pathOf, shapeOf } from './shape.ts';

interface Line {
  readonly width: number;
  readonly style: string;
  readonly color: Color;
}

/** A border follows this. A hexagon fills the shape's box. */
interface Rim extends CorneredBox {
  readonly isHexagon?: boolean;
  /** The piece's own, where it is cut along one. */
  readonly outline?: string;
}
/** What fills the bleed reaches this far under a frame, so that no seam shows. */
const SEAM = 1;

const evenly = <T>(value: T): Sides<T> => [value, value, value, value];

function linesOf({ style, border, box }: PlacedBox): Sides<Line> {
  const line = (width: number, kind: string, color?: Color): Line => ({
    width: width * (box?.sharesBorders ? 2 : 1),
    style: kind,
    color: colorIn(style, color),
  });
  return [
    line(border[0], style.borderTopStyle, style.borderTopColor),
    line(border[1], style.borderRightStyle, style.borderRightColor),
    line(border[2], style.borderBottomStyle, style.borderBottomColor),
    line(border[3], style.borderLeftStyle, style.borderLeftColor),
  ];
}

function isEven([first, ...others]: Sides<Line>): boolean {
  return others.every(
    ({ width, style, color }) => width === first.width && style === first.style && color === first.color,
  );
}

/** The outermost element's lines follow the piece's own edge, unless it has corners of its own. */
function rimOf(placed: PlacedBox, shape: CorneredBox, { trim }: Canvas): Rim {
  if (placed.parent || isRounded(shape)) return shape;
  const { box, radii, corners } = shape;
  const corner: Point =
    trim.shape === 'round' ? [trim.width / 2, trim.height / 2] : [trim.cornerRadius, trim.cornerRadius];
  if (trim.shape === 'round' || trim.shape === 'rounded')
    return { box, radii: evenly(corner), corners: evenly('round') };
  return { box, radii, corners, isHexagon: trim.shape === 'hex', outline: trim.outline };
}

function rimPath(rim: Rim, inset = 0): string {
  if (rim.outline !== undefined) return offsetPath(rim.outline, -inset);
  if (!rim.isHexagon) return pathOf(inset === 0 ? rim : insetShape(rim, evenly(inset)));
  const points = hexagonPoints(rim.box);
  const turn = rim.box.width >= rim.box.height ? 1 : -1;
  const normals = points.map(([x, y], index): Point => {
    const [toX, toY] = points[(index + 1) % points.length] ?? [x, y];
    const length = Math.hypot(toX - x, toY - y) * turn;
    return [(y - toY) / length, (toX - x) / length];
  });
  const moved = points.map(([x, y], index): Point => {
    const [[ax, ay] = [0, 0], [bx, by] = [0, 0]] = [normals.at(index - 1), normals[index]];
    const reach = inset / (1 + ax * bx + ay * by);
    return [x + (ax + bx) * reach, y + (ay + by) * reach];
  });
  return polygonPath(moved);
}

function decorated(
  wanted: Omit<Decoration, 'width' | 'height'>,
  { box, radii, corners }: CorneredBox,
  placed: PlacedBox,
  canvas: Canvas,
): DrawNode[] {
  if (!(box.width > 0 && box.height > 0)) return [];
  const style = { ...cornerStyle(radii, corners), ...wanted.style };
  const nodes = canvas.decoration({ ...wanted, width: box.width, height: box.height, style }, placed);
  return transformed([...nodes], translation(thousandths(box.x), thousandths(box.y)));
}

function rimLine(rim: Rim, inset: number, { width, style, color: paint }: Line): DrawNode[] {
  const stroked = (middle: number, thickness: number, dash?: number[]): DrawNode => ({
    kind: 'path',
    d: rimPath(rim, inset + middle),
    stroke: { paint, width: thickness, dash, cap: style === 'dotted' ? 'round' : undefined },
  });
  if (style === 'double') return [stroked(width / 6, width / 3), stroked((5 * width) / 6, width / 3)];
  return [stroked(width / 2, width, { dashed: [2 * width, width], dotted: [0, 2 * width] }[style])];
}

/** `inset` moves the whole border in. */
function paintBorder(outer: Rim, all: Sides<Line>, placed: PlacedBox, canvas: Canvas, inset = 0): DrawNode[] {
  const shows = ({ width, color, style }: Line): boolean =>
    width > 0 && alphaOf(color) > 0 && style !== 'none' && style !== 'hidden';
  if (!all.some(shows)) return [];
  if (outer.isHexagon || outer.outline !== undefined) return rimLine(outer, inset, all[0]);
  const rim = inset === 0 ? outer : insetShape(outer, evenly(inset));
  const d = pathOf(rim);
  const widths = mapSides(all, ({ width }) => width);
  if (d === '') return [];
  const isShaped = rim.corners.some((corner, index) => corner !== 'round' && rim.radii[index]?.[0]);
  if (isShaped || all.some((line) => shows(line) && line.style !== 'solid')) {
    const sides = all.map(({ width, style, color }, side) => [
      `border${SIDE_NAMES[side]}`,
      `${cssLength(width)} ${style} ${color}`,
    ]);
    return decorated({ property: 'border', style: Object.fromEntries(sides) }, rim, placed, canvas);
  }
  // A line twice as wide with its outer half clipped away, so that low ink thins it towards the box's edge.
  if (isEven(all))
    return [
      {
        kind: 'group',
        clip: { d },
        children: [{ kind: 'path', d, stroke: { paint: all[0].color, width: 2 * widths[0] } }],
      },
    ];

  // Each side is a wedge between two mitres. Round corners take deeper ones, cut to the border's own shape.
  const { box, radii } = rim;
  const room = Math.min(box.width / (widths[1] + widths[3]), box.height / (widths[0] + widths[2]));
  const depth = isRounded(rim) ? clamp(Math.max(...radii.flat()) / Math.max(...widths) + 1, 1, Math.max(1, room)) : 1;
  const far = cornersOf(box);
  const near = cornersOf(
    inside(
      box,
      mapSides(widths, (width) => width * depth),
    ),
  );
  const wedges = all.flatMap((line, side): DrawNode[] => {
    // Beside a side of the same colour the mitre would show as a seam, so the wedge takes the whole corner.
    const inner = (corner: number, neighbour: Line | undefined): Point[] => {
      const [[x, y] = [0, 0], [farX, farY] = [0, 0]] = [near[corner % 4], far[corner % 4]];
      const isAlike = neighbour?.color === line.color && alphaOf(line.color) === 1;
      return [!isAlike ? [x, y] : side % 2 === 0 ? [farX, y] : [x, farY]];
    };
    const points = [
      far[side],
      far[(side + 1) % 4],
      ...inner(side + 1, all[(side + 1) % 4]),
      ...inner(side, all.at(side - 1)),
    ] as Point[];
    if (!shows(line)) return [];
    if (isRounded(rim) || widths[(side + 1) % 4] || widths.at(side - 1))
      return [{ kind: 'path', d: polygonPath(points), fill: line.color }];
    // A rule by itself is a line, which low ink thins. A filled shape would be outlined.
    const middles = cornersOf(
      inside(
        box,
        mapSides(widths, (width, each) => (each === side ? width / 2 : 0)),
      ),
    );
    const ends = [middles[side], middles[(side + 1) % 4]] as Point[];
    return [{ kind: 'path', d: linePath(ends), stroke: { paint: line.color, width: line.width } }];
  });
  return isRounded(rim)
    ? [{ kind: 'group', clip: { d: d + pathOf(insetShape(rim, widths)), evenOdd: true }, children: wedges }]
    : wedges;
}

function paintShadows(placed: PlacedBox, shape: CorneredBox, isInset: boolean, canvas: Canvas): DrawNode[] {
  const shadows = placed.style.boxShadow?.filter((shadow) => shadow.includes('inset') === isInset) ?? [];
  if (shadows.length === 0) return [];
  const reaches = shadows.flatMap((shadow) =>
    partsOf(shadow)
      .filter((part) => /px/.test(part))
      .map((part) => 2 * Math.abs(readShadow([part, part]).x)),
  );
  const reach = reaches.reduce((total, each) => total + each, 1);
  const style = {
    boxShadow: shadows.join(', ').replaceAll(CURRENT_COLOR, placed.style.color),
    color: placed.style.color,
  };
  return decorated(
    { property: 'box-shadow', reach, style },
    isInset ? insetShape(shape, placed.border) : shape,
    placed,
    canvas,
  );
}

export interface BoxLook {
  /** Shadows, background and border. */
  readonly ground: DrawNode[];
  readonly picture: DrawNode[];
  readonly outline: DrawNode[];
}

function hasBackground({ style }: PlacedBox): boolean {
  return alphaOf(colorIn(style, style.backgroundColor)) > 0 || style.backgroundImage.some(Boolean);
}

function hasEdge({ style, border }: PlacedBox): boolean {
  return Boolean(style.borderImageSource) || border.some((width) => width !== 0);
}

/** Most boxes only hold others, and show nothing of their own. */
export function isBare(placed: PlacedBox): boolean {
  const { style, styled } = placed;
  return !(styled.art || hasBackground(placed) || hasEdge(placed) || style.boxShadow || style.outlineStyle !== 'none');
}

/** `letters` gives the box's text, for a background that shows only through it. */
export function paintBox(placed: PlacedBox, letters: () => DrawNode[], canvas: Canvas): BoxLook {
  const { style } = placed;
  const shape = shapeOf(placed);
  const lines = linesOf(placed);
  const growth = growthOf(placed, canvas);
  const rim = rimOf(placed, shape, canvas);
  // A solid border widens into the bleed. A broken line stays where it is, over the background.
  const widens = ({ width, style: line }: Line): boolean => width > 0 && line === 'solid' && !style.borderImageSource;
  const widths = mapSides(lines, (line, side) => (widens(line) ? line.width + growth[side] : 0));
  const hasOpaqueBorder =
    lines.every((line) => line.width === 0 || (widens(line) && alphaOf(line.color) === 1)) && rim === shape;
  const own: BorderedShape = { shape, border: placed.border, hasOpaqueBorder };
  const grown: BorderedShape =
    growth === NO_SIDES ? own : { shape: grownShape(shape, growth), border: widths, hasOpaqueBorder };

  function paintBackground(): DrawNode[] {
    const layers =
      growth !== NO_SIDES && mirrorsBleed(placed.styled)
        ? paintLayers('background', placed, own, canvas).map((nodes) =>
            nodes.length > 0 ? [...reflections(nodes, placed, growth), ...nodes] : nodes,
          )
        : paintLayers('background', placed, grown, canvas);
    const clips = style.backgroundClip;
    const nodes = layers.flatMap((children, index): DrawNode[] => {
      const isInText = clips[Math.min(layers.length - 2, layers.length - 1 - index) % clips.length] === 'text';
      return isInText && children.length > 0
        ? [{ kind: 'group', mask: { nodes: letters(), alpha: true }, children }]
        : children;
    });
    return style.backgroundBlendMode.some(Boolean) ? [{ kind: 'group', blend: 'normal', children: nodes }] : nodes;
  }

  function paintEdge(): DrawNode[] {
    if (style.borderImageSource) return paintFrame(style.borderImageSource, placed, canvas);
    if (placed.box?.sharesBorders)
      return paintBorder(
        insetShape(
          shape,
          mapSides(placed.border, (half) => -half),
        ),
        lines,
        placed,
        canvas,
      );
    if (growth === NO_SIDES || !lines.some(widens))
      return paintBorder(isEven(lines) ? rim : shape, lines, placed, canvas);
    if (placed.parent || !isEven(lines)) {
      const widened = mapSides(lines, (line, side) => ({ ...line, width: widths[side] }));
      const broken = mapSides(lines, (line) => (widens(line) ? { ...line, width: 0 } : line));
      return [...paintBorder(grown.shape, widened, placed, canvas), ...paintBorder(shape, broken, placed, canvas)];
    }
    const d =
      rectanglePath(grown.shape.box) + rimPath(rim, alphaOf(lines[0].color) < 1 ? 0 : Math.min(SEAM, lines[0].width));
    const beyond: DrawNode = {
      kind: 'group',
      ink: 'drop',
      children: [{ kind: 'path', d, evenOdd: true, fill: lines[0].color }],
    };
    return [beyond, ...paintBorder(rim, lines, placed, canvas)];
  }

  const { outlineWidth: width, outlineStyle, outlineColor, outlineOffset } = style;
  const outline = evenly({ width, style: outlineStyle, color: colorIn(style, outlineColor) });
  return {
    ground: paintShadows(placed, shape, false, canvas).concat(
      hasBackground(placed) ? paintBackground() : [],
      paintShadows(placed, rim, true, canvas),
      hasEdge(placed) ? paintEdge() : [],
    ),
    picture: placed.styled.art ? paintPicture(placed, own, grown, growth, canvas) : [],
    outline: outlineStyle === 'none' ? [] : paintBorder(rim, outline, placed, canvas, -outlineOffset - width),
  };
}
