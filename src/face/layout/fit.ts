import { type LayoutNode, type Overflow, UNITS_PER_POINT } from './job.ts';
import type { Tree } from './tree.ts';

const STEP = UNITS_PER_POINT / 4;
const MOST_ROUNDS = 5;
/** Nodes laid out in all, after which a huge face settles for sizes that are known to be small enough. */
const MOST_WORK = 10_000;
/** This much text takes satori about as long as a node does. */
const CHARACTERS_PER_NODE = 12;

type Sizes = ReadonlyMap<number, number>;

/** Sizes are counted in steps down from the node's own. `tooBig` overflows, and `enough` fits or is the smallest. */
interface Search {
  readonly node: LayoutNode;
  tooBig: number;
  enough: number;
}

function lengthOfText(node: LayoutNode | string): number {
  return typeof node === 'string' ? node.length : node.children.reduce((sum, child) => sum + lengthOfText(child), 0);
}

function withDescendants(node: LayoutNode | string): LayoutNode[] {
  return typeof node === 'string' ? [] : [node, ...node.children.flatMap(withDescendants)];
}

function passesAllowed({ root, nodes }: Tree): number {
  return Math.max(1, Math.floor(MOST_WORK / (nodes.length + lengthOfText(root) / CHARACTERS_PER_NODE)));
}

function sizeAt({ fontSize, fit = fontSize }: LayoutNode, steps: number): number {
  return Math.max(fit, fontSize - steps * STEP);
}

/** The `data-fit` node that can mend an overflow: the one that holds its text, else the fullest in the box it leaves. */
function culpritOf(overflow: Overflow, tree: Tree, canShrink: (node: LayoutNode) => boolean): LayoutNode | undefined {
  const container = tree.nodes[overflow.container];
  const lineage = tree.lineage(tree.nodes[overflow.node]);
  const holder = lineage.find((node) => node.fit !== undefined);
  const isOwnBox = holder && container && lineage.indexOf(container) <= lineage.indexOf(holder);
  if (holder && (isOwnBox || overflow.kind !== 'tall')) return canShrink(holder) ? holder : undefined;
  const inside = container ? withDescendants(container).filter(canShrink) : [];
  return inside.sort((a, b) => lengthOfText(b) - lengthOfText(a))[0];
}

/** The largest font sizes, in quarter points, at which nothing overflows. All boxes are searched at once. */
export async function fitText(tree: Tree, overflowsAt: (sizes: Sizes) => Promise<readonly Overflow[]>): Promise<Sizes> {
  const sizes = new Map<number, number>();
  let passesLeft = passesAllowed(tree);
  for (let round = 0; round < MOST_ROUNDS && passesLeft-- > 0; round++) {
    const before = new Map(sizes);
    const canShrink = (node: LayoutNode): boolean =>
      node.fit !== undefined && (before.get(node.id) ?? node.fontSize) > node.fit;
    const culpritsAt = async (tried: Sizes): Promise<Set<LayoutNode>> =>
      new Set((await overflowsAt(tried)).flatMap((overflow) => culpritOf(overflow, tree, canShrink) ?? []));
    const searches = [...(await culpritsAt(before))].map(
      (node): Search => ({
        node,
        tooBig: Math.round((node.fontSize - (sizes.get(node.id) ?? node.fontSize)) / STEP),
        enough: Math.ceil((node.fontSize - (node.fit ?? 0)) / STEP),
      }),
    );
    if (searches.length === 0) break;
    const middle = ({ tooBig, enough }: Search): number => Math.ceil((tooBig + enough) / 2);
    while (searches.some((search) => middle(search) < search.enough) && passesLeft-- > 0) {
      for (const search of searches) sizes.set(search.node.id, sizeAt(search.node, middle(search)));
      const culprits = await culpritsAt(sizes);
      for (const search of searches) search[culprits.has(search.node) ? 'tooBig' : 'enough'] = middle(search);
    }
    for (const { node, enough } of searches) sizes.set(node.id, sizeAt(node, enough));
  }
  return sizes;
}
