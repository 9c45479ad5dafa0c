import type { Span } from '../../diagnostics/diagnostic.ts';
import { reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { Lines } from '../lines.ts';
import type { SourceNode } from '../node.ts';
import { BlockParser } from './block.ts';
import { OverLimit } from './budget.ts';
import { Resolver } from './resolve.ts';
import type { Syntax } from './syntax.ts';

/** A text both as it is written and as it is meant. */
export interface YamlDocument {
  readonly lines: Lines;
  readonly syntax: Syntax;
  readonly root: SourceNode;
}

const LIMIT_HINTS = {
  nesting: 'put fewer lists and fields inside one another',
  yamlNodes: 'split the file into several',
  yamlTokens: 'look for a missing comma, quote or bracket above this, or split the file into several',
  yamlAliasNodes: 'use fewer aliases, or give the shared values a `default:`',
} as const;

export function parseDocument(text: string, start: Span, problems: Problems): YamlDocument | undefined {
  const lines = new Lines(text, start);
  try {
    const syntax = new BlockParser(lines, problems).document();
    if (!syntax) return undefined;
    const resolver = new Resolver(lines, problems);
    const root = resolver.node(syntax, 0);
    return resolver.isBeyondRepair ? undefined : { lines, syntax, root };
  } catch (error) {
    if (!(error instanceof OverLimit)) throw error;
    return reportLimit(problems, error.limit, lines.span(error.offset), 'this file', LIMIT_HINTS[error.limit]);
  }
}
