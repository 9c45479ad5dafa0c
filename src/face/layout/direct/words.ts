import { createRequire } from 'node:module';
import { hasRightToLeft } from '../../../text/direction.ts';
import { OBJECT } from '../../../text/items.ts';
import type { Lettering, Ruler } from '../measure.ts';
import type { Box, Source } from './box.ts';
import { decline } from './unsupported.ts';

/** The text of one element. */
export interface Run extends Source, Lettering {
  /** How far `vertical-align` raises it. */
  readonly shift: number;
  /** How far its line reaches above and below the baseline. */
  readonly ascent: number;
  readonly descent: number;
}

/** A picture in a line of text. */
export interface Atom {
  readonly box: Box;
  /** How far its foot is above the baseline, unless it is aligned some other way. */
  readonly align: number | 'top' | 'bottom' | 'middle';
}

/** What a paragraph is made of. A line break is the text `\n`. */
export type Inline = { readonly run: Run; readonly text: string } | Atom;

/** `width` includes a space at the end of the text, and `trimmed` does not. */
export type Segment =
  Atom | { readonly run: Run; readonly text: string; readonly width: number; readonly trimmed: number };

/** What lies between two places where a line may end. */
export interface Word {
  readonly segments: readonly Segment[];
  readonly end: 'may-break' | 'must-break' | 'holds';
}

/** Text in which a line may end after any space, and nowhere else. */
const PLAIN = /^(?:[a-z\d]+(?:'[a-z]+)?[.,:;!?]?(?: |$)|\ufffc[.,:;!?]?(?: |$))*$/i;
/** Spaces that do not collapse, and characters that steer shaping or end a line. */
const UNUSUAL = /[^\S \n\u00a0]|[^\P{C}\n]|\ufffc/u;

/** satori trims it in some places and not in others. */
const LOOSE_NO_BREAK_SPACE = /(?<!\S)\u00a0|\u00a0(?!\S)/;

type LineBreaker = new (text: string) => { nextBreak(): { position: number } | null };

let Breaker: LineBreaker | undefined;

/** satori's own copy, since versions differ over quotes and hyphens. */
function loadBreaker(): LineBreaker {
  return createRequire(createRequire(import.meta.url).resolve('satori'))('linebreak');
}

/** The offsets at which words end, by Unicode's line breaking algorithm. */
export function wordEnds(text: string): number[] {
  const ends: number[] = [];
  if (PLAIN.test(text)) {
    for (let end = 0; end < text.length; ends.push(end)) end = text.indexOf(' ', end) + 1 || text.length;
    return ends;
  }
  Breaker ??= loadBreaker();
  const breaker = new Breaker(text);
  for (let next = breaker.nextBreak(); next; next = breaker.nextBreak()) ends.push(next.position);
  return ends;
}

/** Spaces collapse, even across elements, and vanish at the start and end of a line. */
function collapsed(inlines: readonly Inline[]): { inline: Inline; text: string }[] {
  const parts: { inline: Inline; text: string }[] = [];
  const trimEnd = (): void => {
    const last = parts.at(-1);
    if (last?.text === ' ') parts.pop();
    else if (last?.text.endsWith(' ')) last.text = last.text.slice(0, -1);
  };
  for (const inline of inlines) {
    let text = 'box' in inline ? OBJECT : inline.text;
    if ('run' in inline && (UNUSUAL.test(text) || hasRightToLeft(text))) decline('unusual characters');
    if (text === '\n') trimEnd();
    if (text.includes('  ')) text = text.replace(/ +/g, ' ');
    if (text.startsWith(' ') && ' \n'.includes(parts.at(-1)?.text.at(-1) ?? ' ')) text = text.slice(1);
    if (text !== '') parts.push({ inline, text });
  }
  trimEnd();
  return parts;
}

/** `wraps` is whether the paragraph lets a line end after a picture. */
export function wordsOf(inlines: readonly Inline[], wraps: boolean, ruler: Ruler): Word[] {
  const parts = collapsed(inlines);
  for (const [index, { text }] of parts.entries())
    if (LOOSE_NO_BREAK_SPACE.test(parts[index + 1]?.text === OBJECT ? text + OBJECT : text))
      decline('a no-break space that joins nothing');
  let [index, partStart, start] = [0, 0, 0];
  return wordEnds(parts.map(({ text }) => text).join('')).map((end) => {
    const segments: Segment[] = [];
    let ending: Word['end'] = 'holds';
    for (let part = parts[index]; part && start < end; part = parts[index]) {
      const { inline } = part;
      const text = part.text.slice(start - partStart, end - partStart);
      ending = ('run' in inline ? inline.run.inherited.wraps : wraps) ? 'may-break' : 'holds';
      if ('box' in inline) segments.push(inline);
      else if (text === '\n') ending = 'must-break';
      else {
        const { run } = inline;
        const width = ruler.word(text, run);
        const trimmed = text.trimEnd();
        segments.push({ run, text, width, trimmed: trimmed === text ? width : ruler.word(trimmed, run) });
      }
      start += text.length;
      if (start === partStart + part.text.length) [index, partStart] = [index + 1, start];
    }
    return { segments, end: ending };
  });
}
