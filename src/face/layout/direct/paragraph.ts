import { type Arrangement, across, Box, type Child, down, type Fragment, type Piece, ROUNDING } from './box.ts';
import { PLAIN_BOX } from './style.ts';
import { decline } from './unsupported.ts';
import type { Atom, Run, Segment, Word } from './words.ts';

interface TextLine {
  readonly words: Word[];
  /** With the space at its end, which `hanging` is the width of. */
  width: number;
  hanging: number;
  /** The next word did not fit. */
  isWrapped: boolean;
}

/** How text that no element surrounds is set. */
export interface Manner {
  /** Its container's own text style, which every line is at least as tall as. */
  readonly strut: Run;
  /** It is one run. satori then counts the space at the end of a line in its width. */
  readonly isPlain: boolean;
  /** It is a flex item, which `text-align` moves only when it has several lines. */
  readonly isItem: boolean;
}

function widthOf(segment: Segment, room: number): number {
  if ('run' in segment) return segment.width;
  const { box } = segment;
  return box.fittedWidth(room, Number.isFinite(room) ? room : undefined) + across(box.style.margin);
}

/** Text and pictures, broken into lines. */
export class Paragraph extends Box {
  readonly #words: readonly Word[];
  readonly #manner: Manner;
  #last?: { readonly width: number; readonly arrangement: Arrangement };

  constructor(words: readonly Word[], manner: Manner) {
    super(
      PLAIN_BOX,
      words.flatMap(({ segments }) => segments.flatMap((segment) => ('box' in segment ? segment.box : []))),
    );
    this.#words = words;
    this.#manner = manner;
  }

  protected contentWidth(available: number): number {
    let widest = 0;
    for (const { width, hanging, isWrapped } of this.#lines(available))
      widest = Math.max(widest, this.#manner.isPlain ? width : width - hanging, isWrapped ? available : 0);
    return widest;
  }

  protected arrange(width: number): Arrangement {
    if (this.#last?.width === width) return this.#last.arrangement;
    if (width === 0 && this.#manner.strut.inherited.breaksWords) decline('a word to be broken');
    const lines = this.#lines(width);
    const alignment = this.#manner.isItem && lines.length === 1 ? 'start' : this.#manner.strut.inherited.textAlign;
    const children: (Child | Piece)[] = [];
    let height = 0;
    let baseline: number | undefined;
    for (const line of lines) {
      const spare = width - line.width + line.hanging;
      const x = alignment === 'end' ? spare : alignment === 'center' ? spare / 2 : 0;
      const gap =
        alignment === 'justify' && line.isWrapped && line.words.length > 1 ? spare / (line.words.length - 1) : 0;
      const [ascent, descent] = this.#reachOf(line, width);
      this.#set(line, { x, gap, top: height, ascent, descent, room: width }, children);
      baseline ??= ascent;
      height += ascent + descent;
    }
    this.#last = { width, arrangement: { height, baseline, children } };
    return this.#last.arrangement;
  }

  #lines(room: number): TextLine[] {
    const { breaksWords } = this.#manner.strut.inherited;
    const lines: TextLine[] = [];
    let line: TextLine | undefined;
    let ending: Word['end'] = 'must-break';
    for (const word of this.#words) {
      let [width, hanging] = [0, 0];
      for (const segment of word.segments) {
        width += widthOf(segment, room);
        hanging = 'run' in segment ? segment.width - segment.trimmed : 0;
      }
      if (breaksWords && room > 0 && width > room + ROUNDING + (this.#manner.isPlain ? 0 : hanging))
        decline('a word to be broken');
      if (line && ending === 'may-break') line.isWrapped = line.width + width - hanging > room + ROUNDING;
      if (!line || line.isWrapped || ending === 'must-break') {
        line = { words: [], width: 0, hanging: 0, isWrapped: false };
        lines.push(line);
      }
      line.words.push(word);
      line.width += width;
      line.hanging = hanging;
      ending = word.end;
    }
    return lines;
  }

  /** A picture laid out, with its height and how much of that is above the baseline, margins included. */
  #stand({ box, align }: Atom, room: number): { fragment: Fragment; height: number; ascent: number } {
    const fragment = box.fitted(box.fittedWidth(room, room), undefined);
    const height = fragment.height + down(box.style.margin);
    const middle = height / 2 + this.#manner.strut.size / 4;
    return { fragment, height, ascent: typeof align === 'number' ? height + align : middle };
  }

  #reachOf({ words }: TextLine, room: number): [ascent: number, descent: number] {
    let { ascent, descent } = this.#manner.strut;
    const pinned: Atom[] = [];
    for (const { segments } of words) {
      for (const segment of segments) {
        if ('run' in segment) {
          ascent = Math.max(ascent, segment.run.ascent + segment.run.shift);
          descent = Math.max(descent, segment.run.descent - segment.run.shift);
        } else if (segment.align === 'top' || segment.align === 'bottom') pinned.push(segment);
        else {
          const stood = this.#stand(segment, room);
          ascent = Math.max(ascent, stood.ascent);
          descent = Math.max(descent, stood.height - stood.ascent);
        }
      }
    }
    for (const atom of pinned) {
      const lack = Math.max(0, this.#stand(atom, room).height - ascent - descent);
      if (atom.align === 'top') descent += lack;
      else ascent += lack;
    }
    return [ascent, descent];
  }

  #set(
    { words }: TextLine,
    { x, gap, top, ascent, descent, room }: Record<'x' | 'gap' | 'top' | 'ascent' | 'descent' | 'room', number>,
    into: (Child | Piece)[],
  ): void {
    let open: { -readonly [Key in keyof Piece]: Piece[Key] } | undefined;
    for (const { segments } of words) {
      for (const segment of segments) {
        if ('box' in segment) {
          const { fragment, height, ascent: own } = this.#stand(segment, room);
          const y = segment.align === 'top' ? 0 : segment.align === 'bottom' ? ascent + descent - height : ascent - own;
          const [marginTop = 0, , , marginLeft = 0] = segment.box.style.margin;
          into.push({ x: x + marginLeft, y: top + y + marginTop, fragment });
          open = undefined;
        } else if (open?.run === segment.run) {
          open.text += segment.text;
          open.width = x + segment.trimmed - open.x;
        } else if (segment.text !== ' ') {
          const { run, text, trimmed } = segment;
          open = { run, text, x, y: top + ascent - run.shift, width: trimmed };
          into.push(open);
        } else open = undefined;
        x += widthOf(segment, room);
      }
      x += gap;
      if (gap !== 0) open = undefined;
    }
  }
}
