import type { Span } from '../diagnostics/diagnostic.ts';
import { reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { Files } from './files.ts';
import { Lines } from './lines.ts';
import type { SourceNode } from './node.ts';
import { parseSyntax, YamlOverLimit } from './yaml/parse.ts';
import { AliasResolver } from './yaml/resolve.ts';
import { searchFaults } from './yaml/search.ts';
import type { Syntax } from './yaml/syntax.ts';

/** A text both as it is written and as it is meant. */
export interface YamlDocument {
  readonly lines: Lines;
  readonly syntax: Syntax;
  readonly root: SourceNode;
}

const LIMIT_HINTS = {
  nesting: 'put fewer lists and fields inside one another',
  yamlNodes: 'split the file into several',
  yamlTokens: 'split the file into several',
  yamlAliasNodes: 'use fewer aliases, or give the shared values a `default:`',
} as const;

/** Reads a YAML or JSON file. `at` is where it was named. An empty file gives a blank scalar. */
export function readYaml(files: Files, name: string, at: Span | undefined, problems: Problems): SourceNode | undefined {
  const text = files.text(name, at, problems);
  return text === undefined ? undefined : parseYaml(text, { file: name, line: 1, column: 1 }, problems);
}

/**
 * Parses YAML or JSON text whose first character is at `start`. Where a reported fault leaves the meaning plain, as
 * missing quotes do, it still gives the value, so that the same run can check the rest.
 */
export function parseYaml(text: string, start: Span, problems: Problems): SourceNode | undefined {
  return parseDocument(text, start, problems)?.root;
}

export function parseDocument(text: string, start: Span, problems: Problems): YamlDocument | undefined {
  const lines = new Lines(text, start);
  try {
    const parsed = parseSyntax(lines.text);
    const syntax = parsed.kind === 'failure' ? searchFaults(lines, parsed, problems) : parsed;
    if (!syntax) return undefined;
    const resolver = new AliasResolver(lines, problems);
    const root = resolver.node(syntax, 0);
    return resolver.isBeyondRepair ? undefined : { lines, syntax, root };
  } catch (error) {
    if (!(error instanceof YamlOverLimit)) throw error;
    return reportLimit(problems, error.limit, lines.span(error.offset), 'this file', LIMIT_HINTS[error.limit]);
  }
}
