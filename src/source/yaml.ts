import type { Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { Files } from './files.ts';
import type { SourceNode } from './node.ts';
import { parseDocument } from './yaml/document.ts';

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
