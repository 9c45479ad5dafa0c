// cutsheet 0.1 recorded no rulebook in its manifest, but a kit's web edition holds every word.
import { Parser } from 'htmlparser2';
import { defaultId } from '../../game/names.ts';
import { type BookRecord, CELL_SEPARATOR, linesAsText, withOpening } from './sections.ts';

const UNREAD = new Set(['svg', 'nav', 'style', 'rt', 'rp']);
/** A heading inside one of these starts no section. */
const NESTS = new Set(['aside', 'blockquote', 'li', 'section']);
const LINES = /^(?:p|li|tr|h\d|pre|caption|figcaption|dt|dd)$/;

interface Part {
  anchor: string;
  title: string;
  readonly lines: string[];
}

/** `undefined` unless it is a rulebook's web page. */
export function bookRecordOfPage(html: string): BookRecord | undefined {
  const parts: Part[] = [{ anchor: '', title: '', lines: [''] }];
  const open: { name: string; className?: string }[] = [];
  let [unread, nests, isInMain, hasMain, isTitle, awaitsTitle] = [0, 0, false, false, false, false];
  const write = (text: string): void => {
    const part = parts.at(-1) as Part;
    if (isTitle) part.title += text;
    else if (isInMain) part.lines[part.lines.length - 1] += text;
  };
  const parser = new Parser({
    onopentag(name, { id = '', class: className, 'aria-label': label = '' }) {
      if (name === 'svg' && unread === 0 && open.at(-1)?.className === 'icon') write(`{${label}}`);
      open.push({ name, className });
      if (UNREAD.has(name)) unread += 1;
      if (NESTS.has(name)) nests += 1;
      if (unread > 0) return;
      if (name === 'main') [isInMain, hasMain] = [true, true];
      if (name === 'section' && className?.includes('summary')) awaitsTitle = true;
      if (/^h[2-6]$/.test(name) && isInMain && (nests === 0 || awaitsTitle)) {
        parts.push({ anchor: id, title: '', lines: [''] });
        [isTitle, awaitsTitle] = [true, false];
      } else if (name === 'h1') isTitle = true;
      else if (LINES.test(name)) parts.at(-1)?.lines.push('');
      else if (name === 'br' || name === 'small') write(' ');
      else if (/^t[dh]$/.test(name) && parts.at(-1)?.lines.at(-1) !== '') write(CELL_SEPARATOR);
    },
    ontext: (text) => unread === 0 && write(text),
    onclosetag(name) {
      open.pop();
      if (UNREAD.has(name)) unread -= 1;
      if (NESTS.has(name)) nests -= 1;
      if (name === 'main') isInMain = false;
      if (/^h\d$/.test(name)) isTitle = false;
    },
  });
  parser.end(html);
  const sections = parts.map(({ anchor, title, lines }) => ({
    anchor: anchor || defaultId(title),
    title: linesAsText([title]),
    text: linesAsText(lines),
  }));
  return hasMain ? { sections: withOpening(sections) } : undefined;
}
