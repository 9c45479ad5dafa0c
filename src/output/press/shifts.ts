import { alphaOf, BLACK, resolveColor } from '../../drawing/color.ts';
import type { Color, DrawNode, Paint } from '../../drawing/drawing.ts';
import { traitsOf } from '../../drawing/traits.ts';
import type { Separation } from './separation.ts';

/** In CIE94. Pure red, at 5, still looks red in print. Pure blue and pure green pass 15. */
const BAD_SHIFT = 8;
/** Through less, what lies under a colour decides how it prints. */
const LEAST_ALPHA = 0.5;

/** The colours of shapes and text that will print much otherwise, the worst first. Bitmaps are not looked at. */
export function shiftsIn(nodes: readonly DrawNode[], separation: Separation): { color: Color; printed: Color }[] {
  const [colors, seen] = [new Set<Color>(), new Set<string>()];
  function notePaint(paint: Paint | undefined, current: Color): void {
    if (typeof paint === 'string') {
      const color = resolveColor(paint, current);
      if (alphaOf(color) >= LEAST_ALPHA) colors.add(color.slice(0, 7));
    } else if (paint?.kind === 'pattern') note(paint.tile.nodes, current);
    else for (const { color } of paint?.stops ?? []) notePaint(color, current);
  }
  function note(some: readonly DrawNode[], current: Color): void {
    for (const node of some) {
      if (node.kind === 'group') note((node.opacity ?? 1) >= LEAST_ALPHA && !node.filter ? node.children : [], current);
      else if (node.kind === 'stamp') {
        const color = resolveColor(node.color, current);
        const key = traitsOf(node.drawing).tinted ? node.drawing.key + color : node.drawing.key;
        if (!seen.has(key)) note(node.drawing.nodes, color);
        seen.add(key);
      } else if (node.kind !== 'image') for (const paint of [node.fill, node.stroke?.paint]) notePaint(paint, current);
    }
  }
  note(nodes, BLACK);
  return [...colors]
    .map((color) => ({ color, ...separation.shiftOf(color) }))
    .filter(({ distance }) => distance > BAD_SHIFT)
    .sort((first, second) => second.distance - first.distance);
}
