import { boundsOf, shapeBounds, unionOf } from '../bounds.ts';
import type { Box, DrawNode, GroupNode, Matrix, Outline } from '../drawing.ts';
import { boxOf, transformBox } from '../geometry.ts';
import { pathCovers } from '../path.ts';
import type { Scope } from './scope.ts';

export function transformed(nodes: DrawNode[], transform: Matrix | undefined): DrawNode[] {
  const changes = transform?.some((value, index) => value !== (index === 0 || index === 3 ? 1 : 0));
  return changes && nodes.length > 0 ? [{ kind: 'group', transform, children: nodes }] : nodes;
}

/** A clip that would cut nothing off is left out, as most of satori's are. */
export function clipped(nodes: DrawNode[], clip: Outline): DrawNode[] {
  const box = boundsOf(nodes);
  if (!box || clip.d === '') return [];
  return pathCovers(clip.d, box) ? nodes : [{ kind: 'group', clip, children: nodes }];
}

export function faded(nodes: DrawNode[], opacity: number): DrawNode[] {
  if (opacity <= 0 || nodes.length === 0) return [];
  return opacity < 1 ? [{ kind: 'group', opacity, children: nodes }] : nodes;
}

/** Keeps the nodes' blend modes from mixing with what lies under them. It costs a layer, so only where they have any. */
export function isolated(nodes: DrawNode[]): DrawNode[] {
  return nodes.some(blendsOutwards) ? [{ kind: 'group', blend: 'normal', children: nodes }] : nodes;
}

function blendsOutwards(node: DrawNode): boolean {
  return node.kind === 'group' && (node.blend ? node.blend !== 'normal' : node.children.some(blendsOutwards));
}

/** Draws the elements in order. */
export function drawAll(scopes: readonly Scope[]): DrawNode[] {
  const nodes: DrawNode[] = [];
  for (const scope of scopes) append(nodes, scope.document.draw(scope));
  return nodes;
}

/** Adds nodes to a list. Neighbours under the same clip and transform come to share a group. */
function append(list: DrawNode[], nodes: readonly DrawNode[]): void {
  for (const node of nodes) {
    const last = list.at(-1);
    // The reader made the group and its list, and nothing else holds them yet.
    if (last && onlyPlaces(last) && onlyPlaces(node) && placeAlike(last, node))
      append(last.children as DrawNode[], node.children);
    else list.push(node);
  }
}

function onlyPlaces(node: DrawNode): node is GroupNode {
  return (
    node.kind === 'group' &&
    !(node.mask || node.filter || node.blend || node.ink || node.actualText) &&
    node.opacity === undefined
  );
}

function placeAlike(first: GroupNode, second: GroupNode): boolean {
  const sameClip = first.clip?.d === second.clip?.d && first.clip?.evenOdd === second.clip?.evenOdd;
  return sameClip && first.transform?.join() === second.transform?.join();
}

/** SVG's bounding box, which takes no notice of strokes, clips or shadows. */
export function geometryBounds(nodes: readonly DrawNode[]): Box | undefined {
  return unionOf(
    nodes.map((node) => {
      if (node.kind === 'stamp') return transformBox(node.transform, boxOf(node.drawing));
      if (node.kind !== 'group') return shapeBounds(node);
      const box = geometryBounds(node.children);
      return box && node.transform ? transformBox(node.transform, box) : box;
    }),
  );
}
