import type { Box } from '../../drawing/drawing.ts';
import type { LayoutJob, LayoutNode } from './job.ts';

/** A job's nodes by id, each with its parent. */
export class Tree {
  readonly root: LayoutNode;
  readonly nodes: LayoutNode[] = [];
  readonly #parents: (LayoutNode | undefined)[] = [];

  constructor(job: LayoutJob) {
    const add = (node: LayoutNode, parent?: LayoutNode): void => {
      this.nodes[node.id] = node;
      this.#parents[node.id] = parent;
      for (const child of node.children) if (typeof child !== 'string') add(child, node);
    };
    this.root = job.root;
    add(job.root);
  }

  parentOf(node: LayoutNode): LayoutNode | undefined {
    return this.#parents[node.id];
  }

  /** The node and those around it, innermost first. */
  lineage(node: LayoutNode | undefined): LayoutNode[] {
    const lineage: LayoutNode[] = [];
    for (let at = node; at; at = this.#parents[at.id]) lineage.push(at);
    return lineage;
  }
}

/** What one pass of layout is asked to change. */
export interface Adjustments {
  /** Font sizes for nodes with `data-fit`. */
  readonly sizes: ReadonlyMap<number, number>;
  /** How far right each word of right-to-left text moves. */
  readonly shifts: ReadonlyMap<number, number>;
}

/** Where layout put a node, before any transform. */
export interface Placed extends Box {
  readonly fontSize: number;
}

export function clips({ id, style }: LayoutNode): boolean {
  return (
    id > 0 && [style.overflow, style.overflowX, style.overflowY].some((value) => value === 'hidden' || value === 'clip')
  );
}

export function isTransformed({ style }: LayoutNode): boolean {
  return [style.transform, style.translate, style.rotate, style.scale].some((value) => (value ?? 'none') !== 'none');
}

/** A plain length in layout units. A percentage is of `whole`; `calc()` counts as nothing. */
export function lengthOf(value: string | number | undefined, fontSize: number, whole = 0): number {
  const amount = Number.parseFloat(String(value)) || 0;
  if (typeof value !== 'string') return amount;
  return amount * (value.endsWith('em') ? fontSize : value.endsWith('%') ? whole / 100 : 1);
}

export const SIDES = ['Top', 'Right', 'Bottom', 'Left'] as const;

export function borderWidth({ style }: LayoutNode, side: (typeof SIDES)[number], fontSize: number): number {
  const line = style[`border${side}Style`] ?? 'none';
  return line === 'none' || line === 'hidden' ? 0 : lengthOf(style[`border${side}Width`], fontSize);
}
