import type { FunctionNode, Node } from 'postcss-value-parser';

/** What stands between the commas of a function, without its spaces. */
export function argumentsOf({ nodes }: FunctionNode): Node[][] {
  const groups: Node[][] = [[]];
  for (const node of nodes) {
    if (node.type === 'div') groups.push([]);
    else if (node.type !== 'space') groups.at(-1)?.push(node);
  }
  return groups;
}
