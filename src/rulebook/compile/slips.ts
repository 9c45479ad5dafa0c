import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Inline } from '../../markup/tree.ts';

const TEMPLATE_VALUE = /\{\{ ?(?:game\.)?([\p{L}_][\p{L}\p{N}_.]{0,60}) ?\}\}/u;
const UNSPACED_HEADING = /^(#{1,6})(\p{L}[^\n]{0,40})/u;

/** Warns of text that is valid Markdown, but was surely meant as something else. */
export function warnOfSlips(paragraph: readonly Inline[], span: Span, problems: Problems): void {
  const [first] = paragraph;
  const heading = first?.kind === 'text' && UNSPACED_HEADING.exec(first.text);
  if (heading) {
    problems.warning('book-markup-stray', span, 'this line is printed as typed, not as a heading', {
      hint: `put a space after the \`${heading[1]}\`, as in \`${heading[1]} ${heading[2]}\``,
    });
  }
  for (const inline of paragraph) {
    const value = inline.kind === 'text' && TEMPLATE_VALUE.exec(inline.text);
    if (!value) continue;
    const message = `\`${value[0]}\` is printed as typed: double braces work only in templates`;
    problems.warning('book-markup-stray', span, message, {
      hint: `for its value, write \`= ${value[1]}\` between backticks`,
    });
  }
}
