import type { Drawing } from '../../drawing/drawing.ts';
import { grown, shapePath } from '../../drawing/geometry.ts';
import { offsetPath } from '../../drawing/regions.ts';
import { trimOf } from '../../face/trim.ts';
import type { Component } from '../../game/game.ts';
import { type Micrometres, MM, toPoints } from '../../units/length.ts';
import { rectOf } from '../geometry/rect.ts';
import type { Art } from './art.ts';
import { inPoints, stamp } from './marks.ts';

/** Round and hexagonal pieces share no cuts, so each always has some bleed of its own. */
export function shapeBleed(bleed: Micrometres): Micrometres {
  return Math.max(bleed, 1.5 * MM);
}

export function isCutStraight({ shape }: Component): boolean {
  return shape === 'rectangle' || shape === 'rounded';
}

/** A face, without the ink that would fall far outside its shape. */
export function shapedArt(drawing: Drawing, component: Component, bleed: Micrometres, isBack = false): Art {
  if (isCutStraight(component)) return [stamp(drawing)];
  const d = outlineOf(component, toPoints(shapeBleed(bleed)), isBack);
  return [{ kind: 'group', clip: { d }, children: [stamp(drawing)] }];
}

/** The path of a face's edge, `margin` points outside its trim. */
export function outlineOf(component: Component, margin: number, isBack = false): string {
  const { size, shape, cornerRadius } = component;
  const { outline } = trimOf(size, component, isBack);
  if (outline !== undefined) return offsetPath(outline, margin);
  return shapePath(shape, grown(inPoints(rectOf(size)), margin), toPoints(cornerRadius));
}
