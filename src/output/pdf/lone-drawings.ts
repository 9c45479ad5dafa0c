import type { Page } from '../../drawing/document.ts';
import type { DrawNode } from '../../drawing/drawing.ts';

/** An editor such as Inkscape shows a form as one object, so a file of ordinary size gives every piece its own. */
const MOST_LONE_FORMS = 250;

/**
 * The keys of the drawings to paint straight onto their pages: in a large file, those that are placed only once.
 * A page of them is compressed as one, which is quicker and makes the file much smaller.
 */
export function loneDrawings(pages: readonly Page[]): ReadonlySet<string> {
  const uses = new Map<string, number>();
  const count = (nodes: readonly DrawNode[]): void => {
    for (const node of nodes) {
      if (node.kind === 'group') count(node.children);
      else if (node.kind === 'stamp') uses.set(node.drawing.key, (uses.get(node.drawing.key) ?? 0) + 1);
    }
  };
  for (const { nodes } of pages) count(nodes);
  const lone = [...uses.keys()].filter((key) => uses.get(key) === 1);
  return new Set(lone.length > MOST_LONE_FORMS ? lone : []);
}
