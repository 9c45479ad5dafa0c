import { WHITE } from '../../drawing/color.ts';
import type { Box, Color, Drawing, DrawNode } from '../../drawing/drawing.ts';
import { boxOf, type Point, rotation, shapePath, stampInside, translation } from '../../drawing/geometry.ts';
import { transformPath } from '../../drawing/path.ts';
import type { Shape } from '../../game/game.ts';
import { hashOf } from '../../source/hash.ts';
import { drawingAround, type Layer, turnedBox } from './canvas.ts';

/** One side of a piece, at its true size in points. */
export interface Sprite {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  /** How it is cut. An icon that stands for an unprinted thing has no outline. */
  readonly outline?: { readonly shape: Shape; readonly radius: number; readonly path?: string };
  /** `drawing` and `parts` are absent where the face has not been drawn. */
  readonly drawing?: Drawing;
  readonly parts?: ReadonlyMap<string, Box>;
  readonly color?: Color;
}

interface Pose {
  readonly centre: Point;
  readonly scale: number;
  readonly rotate?: number;
  readonly stack?: number;
}

const EDGE = { paint: '#00000070', width: 0.4 };
const SHADOW = '#0000002a';
const SHADOW_OFFSET = 1.1;
const MOST_LAYERS = 5;
const LAYER_OFFSET = 1.3;

/** The piece as it lies on a table: cut to shape, with an edge and a shadow, and on its pile if it has one. */
export function spriteLayer(sprite: Sprite, pose: Pose): Layer {
  return { nodes: spriteNodes(sprite, pose), box: spriteBox(sprite, pose) };
}

function spriteNodes(sprite: Sprite, { centre, scale, rotate = 0, stack = 1 }: Pose): DrawNode[] {
  const box = turnedBox(...centre, { width: sprite.width * scale, height: sprite.height * scale }, 0);
  const face = sprite.drawing ? [stampInside(trimmed(sprite.drawing, sprite.outline), box, sprite.color)] : [];
  const turned = (children: DrawNode[], offset = 0): DrawNode => ({
    kind: 'group',
    transform: translation(offset, offset),
    children: [{ kind: 'group', transform: rotation(rotate, centre), children }],
  });
  if (!sprite.outline) return [turned(face)];
  const d = edgeOf(sprite.outline, box, scale);
  const depth = depthOf(stack);
  const pile = Array.from({ length: Math.round(depth / LAYER_OFFSET) }, (_, layer) =>
    turned([{ kind: 'path', d, fill: '#f4f2ee', stroke: EDGE }], depth - layer * LAYER_OFFSET),
  );
  return [
    turned([{ kind: 'path', d, fill: SHADOW }], depth + SHADOW_OFFSET),
    ...pile,
    turned([{ kind: 'path', d, fill: WHITE }, ...face, { kind: 'path', d, stroke: EDGE }]),
  ];
}

function spriteBox(sprite: Sprite, { centre, scale, rotate = 0, stack = 1 }: Pose): Box {
  const box = turnedBox(...centre, { width: sprite.width * scale, height: sprite.height * scale }, rotate);
  const extra = depthOf(stack) + SHADOW_OFFSET;
  return { ...box, width: box.width + extra, height: box.height + extra };
}

export function spriteDrawing(sprite: Sprite, scale: number): Drawing {
  const pose: Pose = { centre: [0, 0], scale };
  return drawingAround(spriteLayer(sprite, pose), 0.3);
}

/** The face without its bleed, as a drawing of its own, so that a writer stores it once however it is placed. */
function trimmed(face: Drawing, outline: Sprite['outline']): Drawing {
  if (!outline) return face;
  const { width, height } = face;
  const d = edgeOf(outline, boxOf(face), 1);
  return { key: hashOf(face.key, d), width, height, nodes: [{ kind: 'group', clip: { d }, children: face.nodes }] };
}

function depthOf(stack: number): number {
  return (Math.min(Math.round(stack), MOST_LAYERS) - 1) * LAYER_OFFSET;
}

function edgeOf({ shape, radius, path }: NonNullable<Sprite['outline']>, box: Box, scale: number): string {
  return path === undefined
    ? shapePath(shape, box, radius * scale)
    : transformPath([scale, 0, 0, scale, box.x, box.y], path);
}
