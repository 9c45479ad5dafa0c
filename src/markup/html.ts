/** HTML in a rulebook. `<br>` breaks the line. Any other tag prints as typed, with a word on what to write for it. */
import type { Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { shortened } from '../formula/format.ts';
import type { Inline } from './tree.ts';

export const BREAK_TAG = /<\/?br(?:\s[^<>]{0,100}|\/)?>/gi;
const TAG = /<(\/?)([a-z][a-z\d-]*)(\s[^<>]{0,1000}|\/)?>|<(?:!--|!\[CDATA\[|![a-z]+ |\?[a-z]|div\b)/iy;

const INSTEAD: Readonly<Record<string, string>> = {
  'b strong': 'write `**bold**`',
  'i em cite': 'write `*italic*`',
  's del strike': 'write `~~struck~~`',
  a: 'write `[words](https://example.com)`',
  'img picture figure svg': 'write `![A caption](art/picture.png){width=20mm}`',
  'code kbd tt pre samp': 'put the code between backticks',
  'h1 h2 h3 h4 h5 h6': 'start the line with `#` and a space',
  'ul ol li dl dt dd': 'start each item with `- ` or `1. `',
  'table thead tbody tfoot tr th td caption': 'write a Markdown table, with `|` between its cells',
  'span font u ins mark small big sub sup abbr': 'write `[words]{color=red}`, or `[words]{.name}` for the stylesheet',
  'div p center section article header footer nav':
    'write `:::block{.name}` for the stylesheet, or `::page` for a new page',
  'aside details summary blockquote': 'write `:::note[Title]`',
  'ruby rt rp': 'write `{漢字|かんじ}`',
  'style link': 'put CSS in a file, and name it in the rulebook’s `stylesheet`',
  hr: 'write `***` on a line of its own',
  'script iframe video audio object embed form input button textarea html head body meta title wbr': 'remove it',
};
const HINTS = new Map(Object.entries(INSTEAD).flatMap(([names, hint]) => names.split(' ').map((name) => [name, hint])));

/** Where the tag at `text[at]` ends. Words in angle brackets, such as `<your name>`, are no tag. */
export function endOfTag(text: string, at: number): number | undefined {
  TAG.lastIndex = at;
  const [whole, slash, name, rest = ''] = TAG.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const isKnown = name !== undefined && (HINTS.has(name.toLowerCase()) || name.toLowerCase() === 'br');
  const isTag = name === undefined || slash !== '' || /=["']|\/$/.test(rest) || (isKnown && /^\s*$|=/.test(rest));
  return isTag ? at + whole.length : undefined;
}

/** `warned` holds the elements whose opening tag has had its warning, so that the closing one needs none. */
export function readTag(typed: string, span: Span, warned: Set<string>, problems: Problems): Inline | undefined {
  if (typed.replace(BREAK_TAG, '') === '') return { kind: 'break' };
  if (typed === '<!--') {
    return problems.error('markup-invalid', span, 'it is unclear whether this comment is part of some code', {
      hint: 'close the backtick or the fenced code before it, or write `\\`` for a backtick',
    });
  }
  const name = /[a-z\d-]+/i.exec(typed)?.[0].toLowerCase() ?? '';
  const text = typed.replace(/\s+/g, ' ');
  if (!(typed[1] === '/' && warned.has(name))) {
    const instead = /page-?break|break-(?:after|before)/i.test(typed) ? 'write `::page`' : HINTS.get(name);
    problems.warning('book-html', span, `\`${shortened(text)}\` is HTML, and is printed as typed`, {
      hint: `${instead ?? 'remove it'}; if it is meant to print, write \`\\<\``,
    });
  }
  warned.add(name);
  return { kind: 'text', text, span };
}
