/** What an author writes for themselves: comments and front matter. It is taken out before the Markdown is read. */
import type { Problems } from '../diagnostics/problems.ts';
import type { SpanAt } from '../formula/syntax.ts';

type Extent = readonly [start: number, end: number];

/** A text without its comments, as if they had never been typed. */
export interface Uncommented {
  readonly text: string;
  /** Where a character of `text` stands in the source. */
  sourceOffset(offset: number): number;
  readonly spanAt: SpanAt;
  /** The source with a space for each character of a comment, for readers that count its lines themselves. */
  readonly blanked: string;
}

/** HTML's, also as a word processor respells it, then those of Handlebars, MDX and Obsidian. */
const FORMS: readonly { readonly opener: RegExp; readonly closer: RegExp; readonly ending?: string }[] = [
  { opener: /<!(?=--|-?[–—])/y, closer: /(?:--!?|[–—]-?)>|[→⟶](?=[ \t]*$)/gm, ending: '-->' },
  { opener: /\{\{~?!--/y, closer: /--~?\}\}/g, ending: '--}}' },
  { opener: /\{\{~?!/y, closer: /\}\}/g, ending: '}}' },
  { opener: /\{\/\*/y, closer: /\*\/\}/g, ending: '*/}' },
  { opener: /(?<![\d%])%%(?!%)/y, closer: /%%/g },
];
const NOTABLE = /\\[^\r\n]|`+|~{3,}|<!|\{\{~?!|\{\/\*|%%|\[[^[\]\r\n]{0,40}\]:/g;
/** A link's definition that leads nowhere, as in `[//]: # (why)`. */
const EMPTY_DEFINITION =
  /\[(?!\^)[^\]]*\]:[ \t]*(?:#|<>)(?:[ \t]*\([^\r\n)]*(?:\r?\n[^\r\n)]+)+\)|[ \t]*[("'][^\r\n]*|(?<=\/\/\]:[ \t]*#)[^\r\n]*)/y;
const CONTAINERS = /^(?:[ \t>]|[-+*][ \t]|\d{1,9}[.)][ \t])*$/;
const LONGEST_PREFIX = 200;
/** A code span cannot reach past these. */
const PARAGRAPH_END = /[\r\n][ \t>]*(?:\n(?<!\r\n)|\r|[-+*#|][ \t]|\d{1,9}[.)][ \t]|<!--|::|```)/;
const LONGEST_CODE_SPAN = 5_000;
/** It prints nothing, and ends a list. */
const LIST_END = '[//]:#';

const FRONT_MATTER = /^\s*(---|\+\+\+)[ \t]*(?:\r\n?|\n)/;
const SETTING = /^["']?[\p{L}\p{N}_$][^\r\n:=]{0,60}(?::(?:\s|$)|=)|^\[[\w.]+\]\s*$|^\{/u;
const SETTING_GOES_ON = /^(?:$|[\s#\]}]|- )/;

export function withoutComments(source: string, spanAt: SpanAt, problems: Problems): Uncommented {
  const comments = commentsIn(source, spanAt, problems);
  const matter = frontMatterIn(blankedOut(source, comments), spanAt, problems);
  const hidden: Extent[] = matter ? [[0, matter], ...comments.filter(([, end]) => end > matter)] : comments;
  const blanked = blankedOut(source, hidden);
  /** For each stretch that is kept: where it starts in the text, and in the source. */
  const starts: Extent[] = [[0, 0]];
  let [text, kept] = ['', 0];
  for (const comment of hidden) {
    const [start, end] = withItsLines(comment, blanked, kept);
    text += source.slice(kept, Math.max(kept, start));
    if (end > comment[1] && partsLists(source, start, end)) text += `${LIST_END}\n\n`;
    kept = Math.max(kept, end);
    starts.push([text.length, kept]);
  }
  function sourceOffset(offset: number): number {
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((starts[middle]?.[0] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    const [inText = 0, inSource = 0] = starts[low] ?? [];
    return Math.min(source.length, inSource + offset - inText);
  }
  const placed: SpanAt = (offset, length) =>
    spanAt(sourceOffset(offset), length && sourceOffset(offset + length - 1) + 1 - sourceOffset(offset));
  return { text: text + source.slice(kept), sourceOffset, spanAt: placed, blanked };
}

/** Between blank lines, a comment ends a list if it is empty or the numbers start again after it. */
function partsLists(source: string, start: number, end: number): boolean {
  const next = source.slice(end, end + 40);
  if (!/\n\r?\n$/.test(source.slice(Math.max(0, start - 3), start)) || /[ \t>]/.test(source.charAt(start)))
    return false;
  return (
    /^[\r\n]*1[.)][ \t]/.test(next) || (/^<!-- *-->\s*$/.test(source.slice(start, end)) && /^[\r\n]+[-+*\d]/.test(next))
  );
}

/** A comment that fills its lines takes them with it, so that a table or a paragraph carries on. */
function withItsLines([start, end]: Extent, blanked: string, from: number): Extent {
  const before = prefixAt(blanked, start);
  const after = /[ \t]*(\r\n?|\n|$)?/y;
  after.lastIndex = end;
  const [rest = '', lineEnd] = after.exec(blanked) ?? [];
  if (before === undefined || start - before.length < from) return [start, end];
  // An item that holds only a comment is no item, but one that goes on below keeps its bullet.
  const goesOn =
    /[^\s>]/.test(before) &&
    /^[ \t]+(?![-+*][ \t]|\d+[.)][ \t])\S/.test(blanked.slice(end + rest.length, end + rest.length + 40));
  if (lineEnd === undefined || goesOn)
    return [start, end + (/^[ \t]*/.exec(blanked.slice(end, after.lastIndex))?.[0].length ?? 0)];
  return [start - before.length, end + rest.length];
}

/** The indent, bullets and quotation marks before `at`, unless its line holds something else before it. */
function prefixAt(text: string, at: number): string | undefined {
  const near = text.slice(Math.max(0, at - LONGEST_PREFIX), at);
  const prefix = near.slice(Math.max(near.lastIndexOf('\n'), near.lastIndexOf('\r')) + 1);
  return prefix.length < LONGEST_PREFIX && CONTAINERS.test(prefix) ? prefix : undefined;
}

function blankedOut(source: string, extents: readonly Extent[]): string {
  let text = '';
  for (const [start, end] of extents) {
    text += source.slice(text.length, start);
    text += source.slice(text.length, end).replace(/[^\r\n]/g, ' ');
  }
  return text + source.slice(text.length);
}

/** Comments with only spaces between them count as one. Code is passed over, as it prints what it holds. */
function commentsIn(source: string, spanAt: SpanAt, problems: Problems): Extent[] {
  const comments: Extent[] = [];
  const notable = new RegExp(NOTABLE);
  for (let found = notable.exec(source); found; found = notable.exec(source)) {
    const { 0: typed, index } = found;
    if (typed[0] === '\\') continue;
    if (typed[0] === '`' || typed[0] === '~') {
      notable.lastIndex = endOfCode(source, index, typed);
      continue;
    }
    const end = endOfComment(source, index, spanAt, problems);
    notable.lastIndex = end ?? index + 1;
    if (end === undefined) continue;
    const last = comments.at(-1);
    if (last && /^[ \t]*$/.test(source.slice(last[1], index))) comments[comments.length - 1] = [last[0], end];
    else comments.push([index, end]);
  }
  return comments;
}

function endOfComment(source: string, at: number, spanAt: SpanAt, problems: Problems): number | undefined {
  EMPTY_DEFINITION.lastIndex = at;
  if (source[at] === '[')
    return prefixAt(source, at) !== undefined && EMPTY_DEFINITION.test(source) ? EMPTY_DEFINITION.lastIndex : undefined;
  for (const { opener, closer, ending } of FORMS) {
    opener.lastIndex = at;
    if (!opener.test(source)) continue;
    // An arrow ends only a comment whose dashes were respelt too.
    const own = source.startsWith('<!--', at) ? /(?:--!?|[–—]-?)>/g : closer;
    own.lastIndex = opener.lastIndex;
    if (own.test(source)) return own.lastIndex;
    if (!ending) return undefined;
    problems.error('comment-unclosed', spanAt(at, opener.lastIndex - at), 'this comment is never closed', {
      hint: `end it with \`${ending}\`; to print these signs, put \`\\\` before them`,
    });
    return source.length;
  }
  return undefined;
}

/** Where the code that `ticks` open ends, or where they do if they open none. */
function endOfCode(source: string, at: number, ticks: string): number {
  const after = at + ticks.length;
  const prefix = ticks.length >= 3 ? prefixAt(source, at) : undefined;
  const near = source.slice(after, after + LONGEST_CODE_SPAN);
  if (prefix !== undefined && !(ticks[0] === '`' && /^[^\r\n]*`/.test(near))) {
    // A line at the margin ends the list or quotation that the code is in.
    const margin = prefix.length > 1 || prefix === '>' ? '|^(?=[^\\s>])' : '';
    const closer = new RegExp(`^[ \\t>]*${ticks}${ticks[0]}*[ \\t]*$${margin}`, 'gm');
    closer.lastIndex = after;
    return closer.test(source) ? closer.lastIndex : source.length;
  }
  if (ticks[0] === '~') return after;
  const close = near.search(new RegExp(`(?<!\`)${ticks}(?!\`)`));
  return close < 0 || PARAGRAPH_END.test(near.slice(0, close + 1)) ? after : after + close + ticks.length;
}

/** Where it ends. Two rules with prose or a title between them are not front matter. */
function frontMatterIn(text: string, spanAt: SpanAt, problems: Problems): number | undefined {
  const [opening, fence] = FRONT_MATTER.exec(text) ?? [];
  if (opening === undefined || fence === undefined) return undefined;
  let [hasSettings, hasRemarks] = [false, false];
  const lines = /[^\r\n]+/g;
  lines.lastIndex = opening.length;
  for (let found = lines.exec(text); found; found = lines.exec(text)) {
    const line = found[0].trimEnd();
    if (line === fence || (line === '...' && hasSettings))
      return hasSettings || !hasRemarks ? lines.lastIndex : undefined;
    if (SETTING.test(hasSettings ? line : line.trimStart())) hasSettings = true;
    else if (SETTING_GOES_ON.test(line)) hasRemarks ||= line !== '';
    else break;
  }
  if (!hasSettings) return undefined;
  return problems.error('comment-unclosed', spanAt(opening.indexOf(fence), 3), 'this front matter is never closed', {
    hint: `end its settings with a line that holds only \`${fence}\`; if this is a rule, write \`***\``,
  });
}
