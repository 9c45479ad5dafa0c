import { parse } from 'handlebars/dist/cjs/handlebars/compiler/base.js';
import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { PlacedText, SpanAt } from '../../formula/syntax.ts';
import { Memo } from '../../units/memo.ts';

/** A template or stylesheet as typed. */
export interface SourceText {
  readonly file: string;
  readonly text: string;
  spanAt(offset: number, length?: number): Span;
  offsetOf(position: hbs.AST.Position): number;
}

export interface TemplateFile extends SourceText {
  readonly program: hbs.AST.Program;
}

/** The index of the last of these rising offsets that is not past `offset`. */
export function stretchAt(starts: readonly number[], offset: number): number {
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function sourceText(file: string, typed: string): SourceText {
  // Control characters mark the places of data in a template's output, so the template itself may not hold them.
  const text = typed.replace(/\r\n?/g, '\n').replace(/[^\P{Cc}\n\t]/gu, ' ');
  const lineStarts = [0, ...[...text.matchAll(/\n/g)].map((match) => match.index + 1)];
  return {
    file,
    text,
    offsetOf: ({ line, column }) => (lineStarts[line - 1] ?? 0) + column,
    spanAt(offset, length) {
      const line = stretchAt(lineStarts, offset);
      return { file, line: line + 1, column: offset - (lineStarts[line] ?? 0) + 1, length };
    },
  };
}

export function spanOfNode(source: SourceText, { loc }: hbs.AST.Node): Span {
  const length = loc.start.line === loc.end.line ? loc.end.column - loc.start.column : undefined;
  return { file: source.file, line: loc.start.line, column: loc.start.column + 1, length };
}

export function textOfNode(source: SourceText, { loc }: hbs.AST.Node): string {
  return source.text.slice(source.offsetOf(loc.start), source.offsetOf(loc.end)).replace(/\s+/g, ' ');
}

/** The text of a string in quotes. Each such quote within it has a backslash before it in the file. */
export function placedLiteral(source: SourceText, { loc }: hbs.AST.Node, text: string): PlacedText {
  const start = source.offsetOf(loc.start);
  const quote = source.text.charAt(start);
  const spanAt: SpanAt = (offset, length) =>
    source.spanAt(start + offset + text.slice(0, offset).split(quote).length, length);
  return { text, spanAt };
}

/** The studio and `--watch` read the same templates again after every edit. */
const programs = new Memo<hbs.AST.Program>(200_000);

export function parseTemplate(source: SourceText, problems: Problems): TemplateFile | undefined {
  try {
    return { ...source, program: programs.get(source.text, () => parse(source.text)) };
  } catch (error) {
    return reportSyntax(source, error as Error & { lineNumber?: number; column?: number }, problems);
  }
}

function reportSyntax(
  { file, text }: SourceText,
  error: Error & { lineNumber?: number; column?: number },
  problems: Problems,
): undefined {
  const line = error.lineNumber ?? Number(/on line (\d+)/.exec(error.message)?.[1] ?? 1);
  const span = { file, line: Math.min(line, text.trimEnd().split('\n').length), column: (error.column ?? 0) + 1 };
  const [, opened, closed] = /^(\S+) doesn't match (\S+)/.exec(error.message) ?? [];
  if (opened) {
    return problems.error('template-syntax', span, `\`{{#${opened}}}\` is closed by \`{{/${closed}}}\``, {
      hint: `close it with \`{{/${opened}}}\``,
    });
  }
  if (error.message.endsWith("got 'EOF'")) {
    return problems.error('template-syntax', span, 'the template ends inside a block', {
      hint: 'each `{{#if}}` needs its `{{/if}}`, and each `{{#each}}` its `{{/each}}`',
    });
  }
  return problems.error('template-syntax', span, 'a Handlebars tag on this line cannot be read', {
    hint: 'check that its `{{ }}`, brackets and quotes are in pairs, and that each closing tag has an opening one',
  });
}
