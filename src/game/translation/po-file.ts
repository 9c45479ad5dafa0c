// gettext-parser reads and writes the messages. It tells no lines and passes over damage, so the file is first cut into entries here.
import { type Message, type Messages, po } from 'gettext-parser';
import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { isEncoding } from '../../source/encoding.ts';
import type { Files } from '../../source/files.ts';

export interface PoEntry {
  /** Where the text lives, such as `staff/intern.text`. */
  readonly context: string;
  readonly source: string;
  readonly text: string;
  readonly isFuzzy: boolean;
  readonly isObsolete: boolean;
  /** The source that a fuzzy text was written for. */
  readonly previous?: string;
  /** The translator's own remarks, and flags other than `fuzzy`. */
  readonly remarks?: string;
  readonly flags: readonly string[];
  /** What cutsheet tells the translator, and the place of the source. */
  readonly notes?: string;
  readonly reference?: string;
}

export interface ReadEntry extends PoEntry {
  /** Its `msgstr` line. */
  readonly span: Span;
  /** Of its comments, if it has any. */
  readonly firstLine: number;
}

export interface PoFile<Entry = ReadEntry> {
  readonly headers: Readonly<Record<string, string>>;
  /** The comment above the headers. */
  readonly preamble?: string;
  readonly entries: readonly Entry[];
  readonly lineBreak?: string;
}

interface Stretch {
  readonly from: number;
  to: number;
  readonly keywords: string[];
  textLine: number;
}

const KEYWORD = /^(msgctxt|msgid_plural|msgid|msgstr(?:\[\d+\])?)\s*(?="|$)/;
const ESCAPES = /\\[\\"ntr]/g;
const FOLLOWERS: Readonly<Record<string, RegExp>> = {
  '': /^(?:msgctxt|msgid)$/,
  msgctxt: /^msgid$/,
  msgid: /^(?:msgid_plural|msgstr)$/,
  msgid_plural: /^msgstr\[0\]$/,
};

export function keyOf({ context, source }: Pick<PoEntry, 'context' | 'source'>): string {
  return `${context}\u0004${source}`;
}

/** A PO file names its own encoding. */
export function readPo(files: Files, name: string, at: Span | undefined, problems: Problems): PoFile | undefined {
  const bytes = files.bytes(name, at, problems);
  if (!bytes) return undefined;
  const [, named = ''] = /^"Content-Type:.*charset=([\w-]+)/im.exec(Buffer.from(bytes).toString('latin1')) ?? [];
  const encoding = isEncoding(named) && !/^(?:utf-?8|(?:us-)?ascii)$/i.test(named) ? named : undefined;
  const toName = (other: string): string => `write \`charset=${other}\` in its \`Content-Type\` line`;
  const text = files.text(name, at, problems, { encoding, toName });
  return text === undefined ? undefined : parsePo(text, name, problems);
}

export function parsePo(text: string, file: string, problems: Problems): PoFile | undefined {
  const lines = text.split(/\r\n?|\n/);
  const stretches = stretchesOf(lines, file, problems);
  if (!stretches) return undefined;
  const entries: ReadEntry[] = [];
  const seen = new Map<string, ReadEntry>();
  let head: Pick<PoFile, 'headers' | 'preamble'> = { headers: {} };
  let isSound = true;
  for (const { from, to, textLine } of stretches) {
    const { translations, obsolete, headers = {} } = po.parse(`${lines.slice(from, to).join('\n')}\n`);
    const [message] = Object.values(obsolete ?? translations).flatMap((inner) => Object.values(inner));
    if (!message) continue;
    if (message.msgid === '' && !message.msgctxt) {
      head = { headers, preamble: message.comments?.translator };
      continue;
    }
    const span = { file, line: textLine + 1, column: 1, length: lines[textLine]?.length };
    const entry = { ...entryOf(message, obsolete !== undefined), span, firstLine: from + 1 };
    const earlier = entry.isObsolete ? undefined : seen.get(keyOf(entry));
    if (earlier) {
      isSound = false;
      problems.error('po-invalid', span, 'this entry is in the file twice', {
        notes: [`the first is at line ${earlier.span.line}`],
        hint: 'keep the better translation, and remove the other entry',
      });
    }
    if (!entry.isObsolete) seen.set(keyOf(entry), entry);
    entries.push(entry);
  }
  return isSound ? { ...head, entries, lineBreak: text.includes('\r\n') ? '\r\n' : '\n' } : undefined;
}

function entryOf({ msgctxt = '', msgid, msgstr = [], comments = {} }: Message, isObsolete: boolean): PoEntry {
  const flags = comments.flag?.split(/[,\s]+/).filter(Boolean) ?? [];
  const [, previous] = /^msgid\s*((?:".*"\s*)+)/m.exec(comments.previous ?? '') ?? [];
  return {
    ...{ context: msgctxt, source: msgid, text: msgstr.join('|'), isObsolete },
    isFuzzy: flags.includes('fuzzy'),
    flags: flags.filter((flag) => flag !== 'fuzzy'),
    previous: previous && po.parse(`msgctxt "c"\nmsgid "m"\nmsgstr ${previous}\n`).translations.c?.m?.msgstr?.[0],
    remarks: comments.translator,
    notes: comments.extracted,
    reference: comments.reference,
  };
}

/** Each entry's lines. It stops at the first fault, after which nothing can be trusted. */
function stretchesOf(lines: readonly string[], file: string, problems: Problems): Stretch[] | undefined {
  const stretches: Stretch[] = [];
  let open: Stretch | undefined;
  const fault = (index: number, message: string, hint: string): undefined =>
    problems.error('po-invalid', { file, line: index + 1, column: 1, length: lines[index]?.length }, message, { hint });
  for (const [index, typed] of lines.entries()) {
    const line = typed.trim().replace(/^#~(?!\|)\s*/, '');
    if (line === '') continue;
    const [lead = '', keyword] = KEYWORD.exec(line) ?? [];
    const isComment = line.startsWith('#');
    const wasWhole = open?.keywords.at(-1)?.startsWith('msgstr');
    if (!open || (wasWhole && (isComment || (keyword && !keyword.startsWith('msgstr['))))) {
      open = { from: index, to: index, keywords: [], textLine: index };
      stretches.push(open);
    }
    open.to = index + 1;
    const last = open.keywords.at(-1) ?? '';
    if (isComment && last === '') continue;
    if (isComment || (keyword && FOLLOWERS[last]?.test(keyword) === false)) {
      const lacking = last === 'msgid' || last === 'msgid_plural' ? 'msgstr' : 'msgid';
      return fault(index, `a \`${lacking}\` line is missing before this one`, ENTRY_HINT);
    }
    if (/^(?:<{7}|={7}|>{7})/.test(line))
      return fault(
        index,
        'this is the mark of an unfinished merge',
        'keep one of the two versions, and remove the marks',
      );
    const trouble = !keyword && last === '' ? NOT_PO : troubleWith(line.slice(lead.length));
    if (trouble) return fault(index, ...trouble);
    if (keyword) open.keywords.push(keyword);
    if (keyword === 'msgstr' || keyword === 'msgstr[0]') open.textLine = index;
  }
  if (open?.keywords.at(-1)?.startsWith('msgstr') === false)
    return fault(open.to - 1, 'the file ends before this entry’s `msgstr`', ENTRY_HINT);
  return stretches.filter(({ keywords }) => keywords.length > 0);
}

const ENTRY_HINT = 'each entry is `msgctxt "..."`, `msgid "..."` and `msgstr "..."`, in that order';
const NOT_PO = ['this line is no part of a PO file', `${ENTRY_HINT}; a comment starts with \`#\``] as const;

function troubleWith(quoted: string): readonly [message: string, hint: string] | undefined {
  if (/^(?:msg\w+\s*)?[“”„«']/.test(quoted))
    return ['this text is not in straight quotes', 'put `"` before and after it'];
  if (!quoted.startsWith('"')) return quoted === '' ? ['this line has no text in quotes', 'add `""`'] : NOT_PO;
  const bare = quoted.replace(ESCAPES, '');
  if (bare.includes('\\')) return ['this backslash means nothing in a PO file', 'write `\\\\` for a backslash'];
  if (/^(?:"[^"]*"\s*)+$/.test(bare)) return undefined;
  return bare.split('"').length === 2
    ? ['this text has no closing quote', 'end the line with `"`; a text that goes on has quotes on each of its lines']
    : ['a quote within this text ends it early', 'write `\\"` for a quote, or use curly ones'];
}

function messageOf(entry: PoEntry): Message {
  const flags = [...(entry.isFuzzy ? ['fuzzy'] : []), ...entry.flags];
  const previous = entry.previous?.replace(/[\\"]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r');
  return {
    msgctxt: entry.context,
    msgid: entry.source,
    msgstr: [entry.text],
    comments: {
      translator: entry.remarks,
      extracted: entry.notes,
      reference: entry.reference,
      flag: flags.join(', '),
      previous: entry.isFuzzy && previous !== undefined ? `msgid "${previous}"` : undefined,
    },
  };
}

/** Always as UTF-8. */
export function writePo({ headers, preamble, entries, lineBreak = '\n' }: PoFile<PoEntry>): string {
  // Under keys of their own, since the library would gather the entries of each context together.
  const listed = (isObsolete: boolean): Messages => ({
    all: Object.fromEntries(
      entries.filter((entry) => entry.isObsolete === isObsolete).map((entry, index) => [index, messageOf(entry)]),
    ),
  });
  const table = {
    charset: 'utf-8',
    headers: { ...headers, 'Content-Type': 'text/plain; charset=UTF-8' },
    translations: { '': { '': { msgid: '', comments: { translator: preamble } } }, ...listed(false) },
    obsolete: listed(true),
  };
  return po.compile(table, { eol: lineBreak }).toString();
}
