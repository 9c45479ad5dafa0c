// Whatever is drawn from a picture or a gradient: backgrounds, masks, `<img>` and `border-image`.
import { alphaOf, CURRENT_COLOR } from '../../drawing/color.ts';
import type { Box, Drawing, DrawNode, Matrix } from '../../drawing/drawing.ts';
import { asEcho } from '../../drawing/echo.ts';
import { overlapOf, POINTS_PER_PIXEL, rectanglePath, translation } from '../../drawing/geometry.ts';
import { drawingOf } from '../../drawing/key.ts';
import { coveringBox, placePicture, REFLECTION_OVERLAP } from '../../drawing/picture.ts';
import { clipped, transformed } from '../../drawing/svg/groups.ts';
import { visitLeaves } from '../../drawing/walk.ts';
import { thousandths } from '../../units/numbers.ts';
import { type BoxStyle, colorIn } from '../css/box-style.ts';
import { resolved } from '../css/parts.ts';
import type { FrameSize, Position } from '../css/readers.ts';
import type { PlacedBox } from '../layout/place.ts';
import { NO_SIDES, type Sides } from '../layout/used-style.ts';
import { mirrorsBleed } from '../style/styled.ts';
import { type Canvas, inside, isKept, mapSides, outside } from './canvas.ts';
import { plainGradient } from './gradient.ts';
import { type CorneredBox, growthOf, insetShape, isRounded, pathOf } from './shape.ts';

type Size = Pick<Box, 'width' | 'height'>;

/** Along one axis: where a tile starts, how long it is, and how far apart tiles are. No `step`: there is only one. */
interface Tiling {
  readonly start: number;
  readonly length: number;
  readonly step?: number;
}

/** Pieces that meet overlap by this much, so that no seam shows. */
const SEAM = 0.1;
const ROUNDING = 0.01;
const MOST_OUTLINED_WEDGES = 16;
/** For each `object-fit`, a picture's scale, given those at which it would fill its box across and down. */
const SCALES = new Map([
  ['contain', Math.min],
  ['cover', Math.max],
  ['scale-down', (across: number, down: number) => Math.min(1, across, down)],
  ['none', () => 1],
]);

/** A picture or a gradient, stretched to a box. */
function drawImage(image: string, box: Box, placed: PlacedBox, canvas: Canvas): DrawNode[] {
  if (!(box.width > 0 && box.height > 0)) return [];
  if (image.startsWith('url(')) return placePicture(canvas.picture(image), box, { standIn: canvas.standIn });
  const style = { backgroundImage: plainGradient(image.replaceAll(CURRENT_COLOR, placed.style.color), box) };
  const nodes = canvas.decoration({ property: 'background', width: box.width, height: box.height, style }, placed);
  const shown = transformed([...nodes], translation(thousandths(box.x), thousandths(box.y)));
  if (!image.includes('conic') || isKept(placed)) return shown;
  // Low ink outlines each wedge, which suits a pie chart but not a smooth sweep.
  let wedges = 0;
  visitLeaves(nodes, () => wedges++);
  return wedges > MOST_OUTLINED_WEDGES ? [{ kind: 'group', ink: 'drop', children: shown }] : shown;
}

function scaledTo(natural: Drawing, area: Size, pick: (across: number, down: number) => number): Size {
  if (natural.view?.isShapeless) return area;
  const scale = pick(area.width / natural.width, area.height / natural.height);
  return { width: natural.width * scale, height: natural.height * scale };
}

function positioned(size: Size, area: Box, [across, down]: Position): Box {
  const x = area.x + resolved(across, area.width - size.width);
  const y = area.y + resolved(down, area.height - size.height);
  return { x, y, width: size.width, height: size.height };
}

function tileSize(wanted: BoxStyle['backgroundSize'][number], natural: Drawing | undefined, area: Size): Size {
  if (typeof wanted === 'string')
    return natural ? scaledTo(natural, area, wanted === 'cover' ? Math.max : Math.min) : area;
  const [width, height] = wanted.map((length, axis) =>
    length === undefined ? length : resolved(length, axis === 0 ? area.width : area.height),
  );
  if (!natural) return { width: width ?? area.width, height: height ?? area.height };
  const ratio = natural.width / natural.height;
  return { width: width ?? (height ?? natural.height) * ratio, height: height ?? (width ?? natural.width) / ratio };
}

function tilingOf(repeat: string, start: number, length: number, areaStart: number, areaLength: number): Tiling {
  const count = Math.floor((areaLength + ROUNDING) / length);
  if (repeat === 'space' && count > 1) return { start: areaStart, length, step: (areaLength - length) / (count - 1) };
  return repeat === 'repeat' || repeat === 'round' ? { start, length, step: length } : { start, length };
}

function rounded(repeat: string | undefined, length: number, whole: number): number {
  return repeat === 'round' ? whole / Math.max(1, Math.round(whole / length)) : length;
}

/** Fills what tiles cover of an area. */
function tiled(draw: (tile: Box) => DrawNode[], across: Tiling, down: Tiling, area: Box): DrawNode[] {
  if (!(across.length > ROUNDING && down.length > ROUNDING)) return [];
  const repeats = ({ start, length, step }: Tiling, from: number, size: number): boolean =>
    step !== undefined && (start > from + ROUNDING || start + length < from + size - ROUNDING);
  const repeatsAcross = repeats(across, area.x, area.width);
  const repeatsDown = repeats(down, area.y, area.height);
  const first = { x: across.start, y: down.start, width: across.length, height: down.length };
  if (!repeatsAcross && !repeatsDown) return draw(first);
  const band = {
    ...first,
    ...(repeatsAcross && { x: area.x, width: area.width }),
    ...(repeatsDown && { y: area.y, height: area.height }),
  };
  const covered = overlapOf(band, area);
  const tile = drawingOf(across.step ?? across.length, down.step ?? down.length, draw({ ...first, x: 0, y: 0 }));
  return covered
    ? [
        {
          kind: 'path',
          d: rectanglePath(covered),
          fill: { kind: 'pattern', tile, transform: translation(first.x, first.y) },
        },
      ]
    : [];
}

function cycled<T>(values: readonly T[], index: number): T {
  return values[index % values.length] as T;
}

/** A box's shape, with its border as wide as it is painted. */
export interface BorderedShape {
  readonly shape: CorneredBox;
  readonly border: Sides;
  /** The border hides whatever lies under it. */
  readonly hasOpaqueBorder?: boolean;
}

function areaOf(name: string, { shape, border }: BorderedShape, { padding }: PlacedBox): CorneredBox {
  if (name === 'padding-box') return insetShape(shape, border);
  return name === 'content-box'
    ? insetShape(
        shape,
        mapSides(border, (width, side) => width + padding[side]),
      )
    : shape;
}

/** The layers of `background` or `mask`, bottom first. */
export function paintLayers(
  kind: 'background' | 'mask',
  placed: PlacedBox,
  ground: BorderedShape,
  canvas: Canvas,
): DrawNode[][] {
  const { style } = placed;
  const layers = (kind === 'mask' ? style.maskImage : style.backgroundImage).map((image, index): DrawNode[] => {
    if (!image) return [];
    const { box: area } = areaOf(cycled(style[`${kind}Origin`], index), ground, placed);
    const clip = areaOf(cycled(style[`${kind}Clip`], index), ground, placed);
    const [repeatAcross, repeatDown] = cycled(style[`${kind}Repeat`], index);
    const size = tileSize(
      cycled(style[`${kind}Size`], index),
      image.startsWith('url(') ? canvas.picture(image) : undefined,
      area,
    );
    const whole = {
      width: rounded(repeatAcross, size.width, area.width),
      height: rounded(repeatDown, size.height, area.height),
    };
    const picture = image.startsWith('url(') ? canvas.picture(image) : undefined;
    const tile = picture?.framing
      ? coveringBox(picture, area)
      : positioned(whole, area, cycled(style[`${kind}Position`], index));
    const across = tilingOf(repeatAcross, tile.x, tile.width, area.x, area.width);
    const down = tilingOf(repeatDown, tile.y, tile.height, area.y, area.height);
    const shown = ground.hasOpaqueBorder && clip === ground.shape ? areaOf('padding-box', ground, placed) : clip;
    const nodes = clipped(
      tiled((box) => drawImage(image, box, placed, canvas), across, down, shown.box),
      { d: pathOf(clip) },
    );
    const blend = kind === 'background' ? cycled(style.backgroundBlendMode, index) : undefined;
    return blend ? [{ kind: 'group', blend, children: nodes }] : nodes;
  });
  const fill = colorIn(style, style.backgroundColor);
  if (kind === 'mask' || alphaOf(fill) === 0) return [[], ...layers.reverse()];
  const d = pathOf(areaOf(cycled(style.backgroundClip, layers.length - 1), ground, placed));
  return [d === '' ? [] : [{ kind: 'path', d, fill }], ...layers.reverse()];
}

/** An element's own picture, icon or inline SVG. `growth` is how far it is to reach into the bleed. */
export function paintPicture(
  placed: PlacedBox,
  own: BorderedShape,
  grown: BorderedShape,
  growth: Sides,
  canvas: Canvas,
): DrawNode[] {
  const { art } = placed.styled;
  const { objectFit, objectPosition, overflowX } = placed.style;
  const grows = art?.kind === 'picture' && !mirrorsBleed(placed.styled);
  const content = areaOf('content-box', grows ? grown : own, placed);
  const { box } = content;
  if (!art || !(box.width > 0 && box.height > 0)) return [];
  const { drawing } = art;

  const pick = art.aspect === undefined ? SCALES.get(objectFit) : undefined;
  const fitted = drawing.framing
    ? coveringBox(drawing, box)
    : positioned(pick ? scaledTo(drawing, box, pick) : box, box, objectPosition);
  const shown = placePicture(drawing, fitted, { color: art.color, aspect: art.aspect, standIn: canvas.standIn });
  const isCropped = drawing.framing || objectFit === 'cover' || objectFit === 'none' || isRounded(content);
  const nodes = isCropped ? clipped(shown, { d: pathOf(content) }) : shown;
  const drawsItsOwnBleed = overflowX === 'visible' && 'overflow' in placed.styled.declared.values;
  return grows || growth === NO_SIDES || drawsItsOwnBleed
    ? nodes
    : [...reflections(asEcho(nodes), placed, growth), ...nodes];
}

/** Scaling drawn art would move it against what lies on it, so it fills the bleed with its reflection instead. */
export function reflections(nodes: DrawNode[], box: Box, growth: Sides): DrawNode[] {
  const flips = (before: number, after: number, start: number, end: number): number[][] => [
    [1, 0],
    ...(before > 0 ? [[-1, 2 * start + REFLECTION_OVERLAP]] : []),
    ...(after > 0 ? [[-1, 2 * end - REFLECTION_OVERLAP]] : []),
  ];
  const children = flips(growth[3], growth[1], box.x, box.x + box.width)
    .flatMap(([a = 1, e = 0]) =>
      flips(growth[0], growth[2], box.y, box.y + box.height).map(
        ([d = 1, f = 0]): DrawNode => ({ kind: 'group', transform: [a, 0, 0, d, e, f], children: nodes }),
      ),
    )
    .slice(1);
  return children.length > 0
    ? [{ kind: 'group', ink: 'drop', clip: { d: rectanglePath(outside(box, growth)) }, children }]
    : [];
}

/** `border-image`: the picture is cut in nine, and the pieces between the corners are stretched or repeated. */
export function paintFrame(image: string, placed: PlacedBox, canvas: Canvas): DrawNode[] {
  const { style, border } = placed;
  const sizeOf = (size: FrameSize, unit: number, whole: number, auto: number): number =>
    Math.max(0, size === undefined ? auto : typeof size === 'object' ? size.times * unit : resolved(size, whole));
  const along = (size: Size, side: number): number => (side % 2 === 0 ? size.height : size.width);
  const area = outside(
    placed,
    mapSides(style.borderImageOutset, (size, side) => sizeOf(size, border[side], 0, 0)),
  );
  const source: Size = image.startsWith('url(') ? canvas.picture(image) : area;
  const slices = mapSides(style.borderImageSlice.sizes, (size, side) =>
    Math.min(along(source, side), sizeOf(size, POINTS_PER_PIXEL, along(source, side), 0)),
  );
  const asked = mapSides(style.borderImageWidth, (size, side) =>
    sizeOf(size, border[side], along(area, side), slices[side]),
  );
  const shrink = Math.min(1, area.width / (asked[1] + asked[3]), area.height / (asked[0] + asked[2]));
  const widths = mapSides(asked, (width) => width * shrink);
  const thirds = (start: number, length: number, before: number, after: number): [number, number][] => [
    [start, before],
    [start + before, length - before - after],
    [start + length - after, after],
  ];
  const fromColumns = thirds(0, source.width, slices[3], slices[1]);
  const fromRows = thirds(0, source.height, slices[0], slices[2]);
  const columns = thirds(area.x, area.width, widths[3], widths[1]);
  const rows = thirds(area.y, area.height, widths[0], widths[2]);

  /** `natural` is a piece's length at the scale of the side that it lies along. */
  function frameTiling(repeat: string, start: number, length: number, natural: number): Tiling {
    if (repeat === 'stretch' || !(natural > 0)) return { start, length };
    const tile = rounded(repeat, natural, length);
    const count = Math.floor(length / tile);
    const gap = repeat === 'space' ? (length - count * tile) / (count + 1) : 0;
    return { start: start + (repeat === 'repeat' ? (length - tile) / 2 : gap), length: tile, step: tile + gap };
  }

  const pieces = rows.flatMap(([y, height], row) =>
    columns.flatMap(([x, width], column) => {
      const [[left = 0, across = 0] = [], [top = 0, down = 0] = []] = [fromColumns[column], fromRows[row]];
      if ((row === 1 && column === 1 && !style.borderImageSlice.fills) || !(Math.min(width, height, across, down) > 0))
        return [];
      const draw = (tile: Box): DrawNode[] => {
        const scaleX = tile.width / across;
        const scaleY = tile.height / down;
        const place: Matrix = [scaleX, 0, 0, scaleY, tile.x - left * scaleX, tile.y - top * scaleY];
        const whole = transformed(
          drawImage(image, { x: 0, y: 0, width: source.width, height: source.height }, placed, canvas),
          place,
        );
        return clipped(whole, { d: rectanglePath(outside(tile, [row > 0 ? SEAM : 0, 0, 0, column > 0 ? SEAM : 0])) });
      };
      const [repeatAcross, repeatDown] = style.borderImageRepeat;
      const [level, upright] = [row === 2 ? 2 : 0, column === 2 ? 1 : 3] as const;
      const horizontal = frameTiling(
        column === 1 ? repeatAcross : 'stretch',
        x,
        width,
        (across * widths[level]) / slices[level],
      );
      const vertical = frameTiling(
        row === 1 ? repeatDown : 'stretch',
        y,
        height,
        (down * widths[upright]) / slices[upright],
      );
      return tiled(draw, horizontal, vertical, { x, y, width, height });
    }),
  );
  // A frame that reaches out by itself is not reflected into the bleed.
  const growth = area.width > placed.width || area.height > placed.height ? NO_SIDES : growthOf(placed, canvas);
  const whole = growth === NO_SIDES ? pieces : [...reflections(pieces, placed, growth), ...pieces];
  if (isKept(placed)) return whole;
  // Low ink cannot outline the pieces one by one. It leaves them out, and shows this unseen line in their place.
  const middle = inside(
    area,
    mapSides(widths, (width) => width / 2),
  );
  const line: DrawNode = { kind: 'path', d: rectanglePath(middle), stroke: { paint: '#00000000', width: 1 } };
  return pieces.length > 0 ? [{ kind: 'group', ink: 'drop', children: whole }, line] : [];
}
