import { Parser } from 'htmlparser2';
import type { Span } from '../../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Locate } from '../css/declarations.ts';
import { SLOT_START } from '../template/output.ts';

/** A template's output, parsed. Text and attribute values still hold the marks of their slots. */
export interface SkeletonTag {
  readonly name: string;
  readonly span: Span;
  readonly attributes: Map<string, LocatedText & { readonly span: Span }>;
  readonly children: (SkeletonTag | LocatedText)[];
  isUnclosed: boolean;
}

export interface LocatedText {
  text: string;
  readonly locate: Locate;
}

const SELF_ENDING = new Set(
  'br wbr col hr img link meta p li dt dd td th tr thead tbody tfoot rt rp html head body input'.split(' '),
);

export function isTag(node: SkeletonTag | LocatedText): node is SkeletonTag {
  return 'name' in node;
}

/** `undefined` where it is over a limit. */
export function parseHtml(html: string, locate: Locate, problems: Problems): (SkeletonTag | LocatedText)[] | undefined {
  const top: (SkeletonTag | LocatedText)[] = [];
  const open: SkeletonTag[] = [];
  const from =
    (start: number): Locate =>
    (offset, length) =>
      locate(start + offset, length);
  let closesItself = false;
  let count = 0;
  let isOverLimit = false;

  const parser: Parser = new Parser(
    {
      onopentagname(name) {
        const span = locate(parser.startIndex + 1, name.length);
        const tag = { name, span, attributes: new Map(), children: [], isUnclosed: false };
        (open.at(-1)?.children ?? top).push(tag);
        open.push(tag);
        count += 1;
        const limit =
          open.length > LIMITS.nesting.most ? 'nesting' : count > LIMITS.faceElements.most && 'faceElements';
        if (!limit) return;
        reportLimit(
          problems,
          limit,
          span,
          'this face',
          'use fewer elements; one `<path>` or a background can draw many shapes',
        );
        isOverLimit = true;
        parser.pause();
      },
      onattribute(name, text) {
        const typed = html.slice(parser.startIndex, parser.endIndex + 1);
        const start = parser.startIndex + (/^[^=]*=\s*["']?/.exec(typed)?.[0].length ?? 0);
        open.at(-1)?.attributes.set(name, { text, locate: from(start), span: locate(parser.startIndex, name.length) });
      },
      onopentag() {
        closesItself = html[parser.endIndex - 1] === '/';
      },
      onclosetag(name, isImplied) {
        const tag = open.pop();
        if (tag) tag.isUnclosed = isImplied && !closesItself && !SELF_ENDING.has(name);
        closesItself = false;
      },
      ontext(text) {
        const siblings = open.at(-1)?.children ?? top;
        const last = siblings.at(-1);
        if (last && !isTag(last)) last.text += text;
        else siblings.push({ text, locate: from(parser.startIndex) });
      },
    },
    { recognizeSelfClosing: true, lowerCaseAttributeNames: false },
  );
  parser.end(html);
  return isOverLimit ? undefined : top;
}

export function hasSlot(text: string): boolean {
  return text.includes(SLOT_START);
}
