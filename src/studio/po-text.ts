// One entry's translation, read and changed in a PO file's own text, so that each keystroke goes into the log at once.

const TEXT_LINES = /[ \t]*msgstr[ \t]*".*(?:\r?\n[ \t]*".*)*/y;
const ESCAPED: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r' };

/** Where its head starts, and where its `msgstr` lines lie. */
function find(po: string, head: string): { head: number; start: number; typed: string } | undefined {
  const lineBreak = po.includes('\r\n') ? '\r\n' : '\n';
  const whole = `\n${head.replaceAll('\n', lineBreak)}${lineBreak}`;
  for (let at = po.indexOf(whole); at >= 0; at = po.indexOf(whole, at + 1)) {
    TEXT_LINES.lastIndex = at + whole.length;
    const [typed] = TEXT_LINES.exec(po) ?? [];
    if (typed !== undefined) return { head: at + 1, start: at + whole.length, typed };
  }
  return undefined;
}

export function translationIn(po: string, head: string): string | undefined {
  const quoted = find(po, head)?.typed.match(/"(?:[^"\\]|\\.)*"/g);
  return quoted?.map((part) => part.slice(1, -1).replace(/\\(.)/g, (_, sign) => ESCAPED[sign] ?? sign)).join('');
}

/** The entry is no longer fuzzy. */
export function withTranslation(po: string, head: string, text: string): string {
  const found = find(po, head);
  if (!found) return po;
  const before = po.slice(0, found.head).split(/(?<=\n)/);
  const first = before.findLastIndex((line) => !/^#(?!~)/.test(line)) + 1;
  const comments = before
    .splice(first)
    .map((line) => (line.startsWith('#,') ? line.replace(/,\s*fuzzy\b/, '') : line))
    .filter((line, index, all) => !line.startsWith('#|') && (line.trim() !== '#' || all[index + 1]?.startsWith('# ')));
  const quoted = text.replace(/[\\"]/g, '\\$&').replace(/\r\n?|[\n\u2028\u2029]/g, '\\n');
  const after = po.slice(found.start + found.typed.length);
  return `${before.join('')}${comments.join('')}${po.slice(found.head, found.start)}msgstr "${quoted}"${after}`;
}

export function withRemark(po: string, head: string, remark: string): string {
  const at = find(po, head)?.head;
  return at === undefined ? po : `${po.slice(0, at)}# ${remark}${po.includes('\r\n') ? '\r\n' : '\n'}${po.slice(at)}`;
}

/** The studio edits a PO file only in UTF-8, to which `translate` converts any other. */
export function isUnicodePo(po: string): boolean {
  return /^(?:msgstr )?"Content-Type:.*charset=utf-?8/im.test(po);
}
