import { isAlias, isMap, isScalar, isSeq, parseDocument } from 'yaml';
import type { Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { Files } from './files.ts';
import type { SourceEntry, SourceNode, SourceScalar } from './node.ts';
import { Lines } from './yaml/lines.ts';
import { YamlScalar } from './yaml/scalar.ts';

/** Reads a YAML or JSON file. `at` is where it was named. An empty file gives a blank scalar. */
export function readYaml(files: Files, name: string, at: Span | undefined, problems: Problems): SourceNode | undefined {
  const text = files.text(name, at, problems);
  return text === undefined ? undefined : parseYaml(text, { file: name, line: 1, column: 1 }, problems);
}

/** Parses YAML or JSON text whose first character is at `start`. */
export function parseYaml(text: string, start: Span, problems: Problems): SourceNode | undefined {
  const lines = new Lines(text, start);
  const document = parseDocument(text, { prettyErrors: false });
  const [error] = document.errors;
  if (error) return problems.error('yaml-syntax', lines.span(error.pos[0]), error.message);
  const convert = (node: unknown, at: number): SourceNode => {
    if (isAlias(node)) return convert(node.resolve(document), at);
    if (isScalar(node)) {
      const value = node.value as SourceScalar['value'];
      return new YamlScalar(
        value === null ? '' : (node.source ?? ''),
        value,
        lines,
        node.range?.[0] ?? at,
        node.range?.[1] ?? at,
      );
    }
    if (isSeq(node))
      return {
        kind: 'list',
        items: node.items.map((item) => convert(item, at)),
        span: lines.span(node.range?.[0] ?? at),
      };
    if (!isMap(node)) return new YamlScalar('', null, lines, at, at);
    const entries = new Map<string, SourceEntry>();
    for (const pair of node.items) {
      const key = convert(pair.key, at) as SourceScalar;
      const value = convert(pair.value, at);
      if (key.text !== '<<') entries.set(key.text, { key: key.text, keySpan: key.span, value });
      else if (value.kind === 'map')
        for (const entry of value.entries) if (!entries.has(entry.key)) entries.set(entry.key, entry);
    }
    return { kind: 'map', entries: [...entries.values()], span: lines.span(node.range?.[0] ?? at) };
  };
  return convert(document.contents, 0);
}
