import type { Drawing, DrawNode } from './drawing.ts';
import { drawingOf } from './key.ts';
import { traitsOf } from './traits.ts';

const echoes = new WeakMap<Drawing, Drawing>();

/** The same picture, with no text in it to be searched or copied. */
export function asEcho(nodes: readonly DrawNode[]): DrawNode[] {
  return nodes.map((node) => {
    if (node.kind === 'text') return { ...node, isEcho: true };
    if (node.kind === 'group') return { ...node, actualText: undefined, children: asEcho(node.children) };
    if (node.kind !== 'stamp' || !traitsOf(node.drawing).hasText) return node;
    const { width, height, bleed, nodes: own } = node.drawing;
    const drawing = echoes.get(node.drawing) ?? { ...drawingOf(width, height, asEcho(own)), bleed };
    echoes.set(node.drawing, drawing);
    return { ...node, drawing };
  });
}
