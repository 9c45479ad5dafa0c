import { LIMITS } from '../../diagnostics/limits.ts';

/** Unwinds the parser when a text is beyond a limit. It never leaves this folder's entry point. */
export class OverLimit extends Error {
  constructor(
    readonly limit: 'nesting' | 'yamlNodes' | 'yamlTokens' | 'yamlAliasNodes',
    readonly offset: number,
  ) {
    super(limit);
  }
}

export class Budget {
  #spent = 0;

  spend(nodes: number, offset: number): void {
    this.#spent += nodes;
    if (this.#spent > LIMITS.yamlNodes.most) throw new OverLimit('yamlNodes', offset);
  }
}

export function checkDepth(depth: number, offset: number): void {
  if (depth > LIMITS.nesting.most) throw new OverLimit('nesting', offset);
}
