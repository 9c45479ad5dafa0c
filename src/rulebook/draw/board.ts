import { type Cells, cellBox, cellCorners, columnName, tintOf } from '../../drawing/cells.ts';
import { mixColors, withOpacity } from '../../drawing/color.ts';
import type { Box, Drawing, DrawNode } from '../../drawing/drawing.ts';
import {
  boxOf,
  centreOf,
  grown,
  type Point,
  polygonPath,
  rectanglePath,
  squareAround,
} from '../../drawing/geometry.ts';
import { textLine } from '../../text/label.ts';
import type { Theme } from '../theme.ts';
import { arrowNodes } from './arrows.ts';
import { drawingAround, enclosing, flattened, type Layer, scaledBox } from './canvas.ts';
import { labelAt, MARK_RADIUS, numberedMark, type Pen } from './marks.ts';
import { type Highlight, LABEL_WIDTH, type Positioned, positionPieces, type Scene } from './scene.ts';
import { spriteLayer } from './sprite.ts';

/** As a share of the page's height. */
const TALLEST = 0.56;
/** In ems. */
const LARGEST_CELL = 5.6;

/** The board is scaled to the page; its lettering and arrows keep the book's own sizes. */
export function drawBoard(scene: Scene, width: number | undefined, pen: Pen): Drawing {
  const shown = scene.area ?? boxOf(scene);
  const { scale, pieces } = fit(scene, shown, width, pen);
  const at = (box: Box): Box => scaledBox(box, scale);
  const { size } = pen.theme;
  const isUnderPiece = ({ box }: Highlight): boolean => box.width > 0;
  const layers: Layer[] = [
    { nodes: surfaceNodes(scene, shown, scale, pen), box: grown(at(shown), 1.2) },
    ...(scene.hasCoordinates && scene.cells ? [coordinates(scene.cells, shown, scale, pen)] : []),
    ...scene.highlights
      .filter(isUnderPiece)
      .map((highlight) => highlighted(highlight, 'wash', scale, pen, scene.cells)),
    ...pieces.map((each) => pieceLayer(each, scale)),
    ...scene.highlights.map((highlight) => highlighted(highlight, 'ring', scale, pen, scene.cells)),
    ...scene.arrows.map((arrow) => ({
      nodes: arrowNodes(arrow, scale, pen),
      box: enclosing(arrow.stops.map((stop) => squareAround(centreOf(at(stop)), size * 0.6))),
    })),
    ...pieces.flatMap((each) => lettering(each, at(shown), scale, pen)),
    ...scene.labels.map(({ box, text }) =>
      labelAt(text, centreOf(at(box)), at(box).width * 0.9 || size * 7, pen, true),
    ),
    ...scene.callouts.map(({ number, box }) => calloutLayer(number, at(box), pen)),
  ];
  return drawingAround(flattened(layers));
}

/** The mark sits in the top left corner of its place, where it hides least. */
function calloutLayer(number: number, { x, y, width, height }: Box, pen: Pen): Layer {
  const radius = pen.theme.size * MARK_RADIUS;
  const centre: Point = [x + Math.min(radius * 0.6, width / 2), y + Math.min(radius * 0.6, height / 2)];
  return { nodes: numberedMark(String(number), centre, radius, pen), box: squareAround(centre, radius * 1.1) };
}

/** The room that labels need depends on the scale, and the scale on that room; a few rounds settle both. */
function fit(
  scene: Scene,
  shown: Box,
  width: number | undefined,
  { theme }: Pen,
): { scale: number; pieces: Positioned[] } {
  const { body, size, pictureRoom } = theme;
  const largest = scene.cells ? (size * LARGEST_CELL) / Math.min(scene.cells.first.width, scene.cells.first.height) : 1;
  let scale = pictureRoom / shown.width;
  for (let round = 0; round < 3; round++) {
    const whole = enclosing([shown, ...positionPieces(scene, shown, size / scale).map(({ box }) => box)]);
    const across = (Math.min(width ?? pictureRoom, pictureRoom) - (scene.hasCoordinates ? size : 0) - 4) / whole.width;
    scale = Math.max(
      0.005,
      width === undefined ? Math.min(across, (body.height * TALLEST) / whole.height, largest, 1) : across,
    );
  }
  return { scale, pieces: positionPieces(scene, shown, size / scale) };
}

function surfaceNodes(scene: Scene, shown: Box, scale: number, { theme }: Pen): DrawNode[] {
  const { face, cells, area } = scene;
  const { colors } = theme;
  if (!face && !cells)
    return [{ kind: 'path', d: rectanglePath(scaledBox(shown, scale), theme.size * 0.5), fill: colors.tint }];
  const d = rectanglePath(scaledBox(shown, scale));
  const border: DrawNode = { kind: 'path', d, stroke: { paint: colors.heading, width: 0.9 } };
  const centre = centreOf(scaledBox(boxOf(scene), scale));
  const nodes = face ? spriteLayer(face, { centre, scale }).nodes : gridNodes(scene, scale, theme);
  if (area) return [{ kind: 'group', clip: { d }, children: nodes }, border];
  return face || cells?.hex ? [...nodes] : [...nodes, border];
}

function gridNodes({ cells, isCheckered }: Scene, scale: number, { colors }: Theme): DrawNode[] {
  if (!cells) return [];
  const [dark, light] = [mixColors(colors.tint, colors.heading, 0.22), mixColors(colors.tint, colors.ground, 0.5)];
  const tints = [dark, light, mixColors(dark, light, 0.5)];
  const nodes: DrawNode[] = [];
  for (let row = 1; row <= cells.rows; row++) {
    for (let column = 1; column <= cells.columns; column++) {
      const fill = isCheckered ? tints[tintOf(cells.hex, column, row)] : light;
      const d = polygonPath(cellCorners(scaledBox(cellBox(cells, column, row), scale), cells.hex));
      nodes.push({ kind: 'path', d, fill, stroke: { paint: colors.rule, width: 0.5 } });
    }
  }
  return nodes;
}

function coordinates(cells: Cells, shown: Box, scale: number, { fonts, theme }: Pen): Layer {
  const edge = scaledBox(shown, scale);
  const size = theme.size * 0.72;
  const style = { family: theme.fonts.body, size, weight: 600, color: theme.colors.muted, align: 'center' } as const;
  const centre = (column: number, row: number): Point => centreOf(scaledBox(cellBox(cells, column, row), scale));
  const nodes: DrawNode[] = [];
  for (let column = 1; column <= cells.columns; column++) {
    const [x] = centre(column, 1);
    if (x < edge.x || x > edge.x + edge.width) continue;
    nodes.push(...textLine(fonts, columnName(column), { ...style, x, y: edge.y + edge.height + size * 1.2 }).nodes);
  }
  for (let row = 1; row <= cells.rows; row++) {
    const [, y] = centre(1, row);
    if (y < edge.y || y > edge.y + edge.height) continue;
    nodes.push(...textLine(fonts, String(row), { ...style, x: edge.x - size * 0.85, y: y + size * 0.33 }).nodes);
  }
  return {
    nodes,
    box: { ...edge, x: edge.x - size * 1.4, width: edge.width + size * 1.4, height: edge.height + size * 1.5 },
  };
}

/** The wash lies under the pieces and the ring over them, so a filled cell shows its highlight too. */
function highlighted(
  { box, color }: Highlight,
  part: 'wash' | 'ring',
  scale: number,
  { theme }: Pen,
  cells?: Cells,
): Layer {
  const paint = color ?? theme.colors.accent;
  const place = scaledBox(box, scale);
  const shape = box.width > 0 ? grown(place, -0.9) : squareAround(centreOf(place), theme.size * 0.8);
  const isHexagon = cells?.hex && box.width === cells.first.width && box.height === cells.first.height;
  const d = isHexagon
    ? polygonPath(cellCorners(shape, cells.hex))
    : rectanglePath(shape, box.width > 0 ? 1.5 : theme.size);
  const node: DrawNode =
    part === 'wash'
      ? { kind: 'path', d, fill: withOpacity(paint, 0.25) }
      : { kind: 'path', d, stroke: { paint, width: 1.6 } };
  return { nodes: [node], box: grown(shape, 1) };
}

function pieceLayer({ piece, box, squeeze }: Positioned, scale: number): Layer {
  const pose = { ...piece, centre: centreOf(scaledBox(box, scale)), scale: scale * piece.scale * squeeze };
  const layer = spriteLayer(piece.sprite, pose);
  return piece.isFaded ? { ...layer, nodes: [{ kind: 'group', opacity: 0.45, children: layer.nodes }] } : layer;
}

function lettering(positioned: Positioned, board: Box, scale: number, pen: Pen): Layer[] {
  const { badge, label } = positioned.piece;
  const { size, colors } = pen.theme;
  const { box } = pieceLayer(positioned, scale);
  const layers: Layer[] = [];
  if (badge) {
    const corner: Point = [box.x + box.width - size * 0.4, box.y + size * 0.3];
    layers.push({
      nodes: numberedMark(badge, corner, size * 0.52, pen, colors.heading),
      box: squareAround(corner, size * 0.7),
    });
  }
  if (label) {
    const [x, y] = [box.x + box.width / 2, box.y + box.height];
    const isOverArt = x > board.x && x < board.x + board.width && y > board.y && y < board.y + board.height;
    layers.push(
      labelAt(label, [x, y + size * (isOverArt ? 0.3 : 0.2)], Math.max(box.width, size * LABEL_WIDTH), pen, isOverArt),
    );
  }
  return layers;
}
