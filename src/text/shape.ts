import type { FontFace, Fonts, ShapeOptions } from '../fonts/fonts.ts';
import { Memo } from '../units/memo.ts';
import type { Levels } from './direction.ts';
import type { Collected, TextStyle } from './items.ts';

/** A range of a paragraph's text that is shaped alike. It may span items that differ only in colour or the like. */
export interface Run {
  readonly start: number;
  readonly end: number;
  /** The characters that print, which may be capitals or `?`. It is as long as the range. */
  readonly text: string;
  readonly style: TextStyle;
  readonly face: FontFace;
  /** Less than the style's, where small capitals are imitated. */
  readonly size: number;
  readonly level: number;
  readonly shaper: WordShaper;
}

/** A word with the spaces after it, placed in its paragraph's text. */
export interface Word {
  readonly start: number;
  readonly end: number;
  readonly glyphs: readonly WordGlyph[];
  /** How much nearer or further the next word stands, in the font's units. */
  readonly kerning: number;
}

/** In the font's units. `cluster` counts from the start of the word. */
export interface WordGlyph {
  readonly id: number;
  readonly cluster: number;
  readonly advance: number;
  readonly x: number;
  readonly y: number;
  /** Letter spacing follows it: it ends a letter, and that letter joins no other. */
  readonly isSpaced: boolean;
  readonly isSpace: boolean;
}

/** How much of an em lies above the baseline in East Asian fonts. */
export const EM_ABOVE = 0.88;

const SMALL_CAPITAL = 0.7;
const MOST_KEPT = 1_000_000;
const LOWER_CASE = /((?:\p{Ll}\p{M}*)+)/u;
const MARK = /^\p{M}/u;
const CURSIVE = /[\p{sc=Arabic}\p{sc=Syriac}\p{sc=Nko}\p{sc=Mongolian}\p{sc=Mandaic}\u0640]|[\u064b-\u065f]|\u0670/u;
/** HarfBuzz shapes a word by the rules of its first script, so these are parted from the letters of any other. */
const OWN_RULES = /([\u0900-\u109f\u1780-\u17ff][\u0900-\u109f\u1780-\u17ff\P{L}]*)/u;
/** What stands upright in vertical text. Brackets and dashes are among it, for the font has turned forms of them. */
const UPRIGHT =
  /((?:[\u1100-\u11ff\u2460-\u24ff\u25a0-\u27bf\u2e80-\ua4cf\uac00-\ud7ff\uf900-\ufaff\ufe10-\ufe4f\uff01-\uff60\uffe0-\uffe7\u{1f000}-\u{3ffff}©®±×÷※‼⁉][\p{M}\u200d]*)+)/u;
/** Full-width punctuation is half blank. Where two such halves meet, one goes. */
const OPENS_AFTER_BLANK = /(?<=[（［｛〈《「『【〔、。，．）］｝〉》」』】〕・：；\u3000])[（［｛〈《「『【〔]/g;
const CLOSES_BEFORE_BLANK = /[、。，．）］｝〉》」』】〕](?=[、。，．）］｝〉》」』】〕・：；\u3000])/g;

const shapers = new WeakMap<FontFace, Map<string, WordShaper>>();
const lastShapers = new WeakMap<TextStyle, WordShaper>();

/** Shapes words in one font, direction and set of features. A deck repeats its words, so each is shaped once. */
export class WordShaper {
  readonly options: ShapeOptions;
  readonly face: FontFace;
  readonly #words = new Memo<readonly WordGlyph[]>(MOST_KEPT);
  readonly #kernings = new Map<number, number>();

  constructor(face: FontFace, options: ShapeOptions) {
    this.face = face;
    this.options = options;
  }

  glyphs(word: string, before = '', after = ''): readonly WordGlyph[] {
    return this.#words.get(before || after ? `${before}\n${word}\n${after}` : word, () =>
      this.#shape(word, before, after),
    );
  }

  /** Between a space and the character after it. */
  kerningBefore(point: number): number {
    let kerning = this.#kernings.get(point);
    if (kerning === undefined) {
      const character = String.fromCodePoint(point);
      const widthOf = (text: string): number => this.glyphs(text).reduce((sum, { advance }) => sum + advance, 0);
      kerning = CURSIVE.test(character) ? 0 : widthOf(` ${character}`) - widthOf(' ') - widthOf(character);
      this.#kernings.set(point, kerning);
    }
    return kerning;
  }

  #shape(word: string, before: string, after: string): WordGlyph[] {
    const { direction, features, language } = this.options;
    const shaped = this.face.shape(word, { direction, features, language, before, after });
    const offsetsOf = (pattern: RegExp): Set<number> =>
      new Set(Array.from(word.matchAll(pattern), ({ index }) => index));
    const isTrimmed = word.length > 1 && /[\u3000-\uff5d]/.test(word) && this.face.hasFeature('halt');
    const [opening, closing] = isTrimmed ? [offsetsOf(OPENS_AFTER_BLANK), offsetsOf(CLOSES_BEFORE_BLANK)] : [];
    // This build of HarfBuzz reads no vertical metrics. It hangs a glyph from the font's ascent, and not from its em.
    const lift = (this.face.metrics.ascent - EM_ABOVE) * this.face.unitsPerEm;
    return shaped.map(({ id, cluster, advance, x, y }, index) => {
      const shift = opening?.has(cluster) ? advance / 2 : 0;
      const next = shaped[index + 1]?.cluster;
      const letter = word.slice(direction === 'rtl' ? cluster : (next ?? word.length));
      const isSpace = word[cluster] === ' ';
      return {
        id,
        cluster,
        advance: closing?.has(cluster) ? advance / 2 : advance - shift,
        x: direction === 'ttb' ? x : x - shift,
        y: direction === 'ttb' ? y + lift + shift : y,
        isSpaced: isSpace || (!CURSIVE.test(word.charAt(cluster)) && next !== cluster && !MARK.test(letter)),
        isSpace,
      };
    });
  }
}

function shaperFor(face: FontFace, style: TextStyle, direction: ShapeOptions['direction']): WordShaper {
  const last = lastShapers.get(style);
  if (last?.face === face && last.options.direction === direction) return last;
  const options = { direction, features: featuresOf(style, face), language: style.language };
  const known = shapers.get(face) ?? new Map<string, WordShaper>();
  const key = `${direction} ${options.features} ${options.language}`;
  const shaper = known.get(key) ?? new WordShaper(face, options);
  shapers.set(face, known.set(key, shaper));
  lastShapers.set(style, shaper);
  return shaper;
}

function featuresOf({ features, letterSpacing, smallCaps }: TextStyle, face: FontFace): string {
  const capitals = smallCaps && face.hasFeature('smcp') && (smallCaps === 'all' ? 'smcp,c2sc' : 'smcp');
  // As in CSS, spaced letters form no ligatures.
  return [letterSpacing && '-liga,-clig', capitals, features].filter(Boolean).join();
}

function isShapedAlike(a: TextStyle, b: TextStyle): boolean {
  const isAlike = (name: string): boolean => a[name as keyof TextStyle] === b[name as keyof TextStyle];
  return a === b || (Object.keys(a).every(isAlike) && Object.keys(b).every(isAlike));
}

/** A capital in place of each small letter that has one of the same length. */
function capitals(text: string): string {
  return text.replace(/\p{Ll}/gu, (letter) =>
    letter.toUpperCase().length === letter.length ? letter.toUpperCase() : letter,
  );
}

/** Cuts a paragraph's text wherever its style, direction, font or orientation changes. */
export function runsOf<Tag>(paragraph: Collected<Tag>, levels: Levels, fonts: Fonts, isVertical: boolean): Run[] {
  const runs: Run[] = [];
  let start = 0;

  function addRun(text: string, style: TextStyle, face: FontFace, size: number): void {
    const { orientation } = style;
    const parts = isVertical && !orientation ? text.split(UPRIGHT) : [text];
    parts.forEach((part, index) => {
      if (part === '') return;
      const level = levels.at(start);
      const isUpright = isVertical && (orientation === 'upright' || index % 2 === 1);
      const direction = isUpright ? 'ttb' : level % 2 === 1 ? 'rtl' : 'ltr';
      const shaper = shaperFor(face, style, direction);
      runs.push({ start, end: start + part.length, text: part, style, face, size, level, shaper });
      start += part.length;
    });
  }

  function addText(typed: string, style: TextStyle): void {
    // A no-break space has no other glyph, and would keep a search from finding its words.
    for (const run of fonts.runs(typed.replaceAll('\u00a0', ' '), style)) {
      const face = run.face ?? fonts.pick(style);
      const text = run.face ? run.text : '?'.repeat(run.text.length);
      if (!style.smallCaps || face.hasFeature('smcp')) {
        for (const part of text.split(OWN_RULES)) addRun(part, style, face, style.size);
      } else {
        for (const [index, part] of text.split(LOWER_CASE).entries()) {
          const isSmall = index % 2 === 1 || style.smallCaps === 'all';
          addRun(capitals(part), style, face, style.size * (isSmall ? SMALL_CAPITAL : 1));
        }
      }
    }
  }

  const { text, stretches } = paragraph;
  const cuts = [...levels.changes].reverse();
  for (let index = 0, stretch = stretches[0]; stretch; stretch = stretches[++index]) {
    const { kind, style } = stretch.item;
    if (kind !== 'text') continue;
    let { end } = stretch;
    for (let next = stretches[index + 1]; next; next = stretches[index + 1]) {
      const { item } = next;
      if (item.kind === 'text' ? !isShapedAlike(style, item.style) : next.end > next.start || item.width !== 0) break;
      [end, index] = [next.end, index + 1];
    }
    start = stretch.start;
    while (start < end) {
      while ((cuts.at(-1) ?? end) <= start) cuts.pop();
      const part = text.slice(start, Math.min(end, cuts.at(-1) ?? end));
      const feed = part.indexOf('\n');
      if (feed === 0) start += 1;
      else addText(feed < 0 ? part : part.slice(0, feed), style);
    }
  }
  return runs;
}

/** Shapes part of a run, joined to the letters on either side of it in the paragraph. */
export function wordAt(run: Run, start: number, end: number, text: string): Word {
  const word = run.text.slice(start - run.start, end - run.start);
  const joins = run.level % 2 === 1 && CURSIVE.test(word);
  // Marks may stand between the letters that join.
  const before = joins ? /\S{0,3}$/.exec(text.slice(Math.max(0, start - 3), start))?.[0] : '';
  const after = joins && !word.endsWith(' ') ? /^\S{0,3}/.exec(text.slice(end, end + 3))?.[0] : '';
  const next = end < run.end && word[word.length - 1] === ' ' ? run.text.codePointAt(end - run.start) : undefined;
  const kerning = next === undefined ? 0 : run.shaper.kerningBefore(next);
  return { start, end, glyphs: run.shaper.glyphs(word, before, after), kerning };
}

export function wordsOf(run: Run, text: string): Word[] {
  const words: Word[] = [];
  for (let from = 0, to = 0; from < run.text.length; from = to) {
    to = run.text.indexOf(' ', from) + 1 || run.text.length;
    while (run.text[to] === ' ') to++;
    words.push(wordAt(run, run.start + from, run.start + to, text));
  }
  return words;
}

/** How far a glyph moves the pen, in points. */
export function advanceOf(glyph: WordGlyph, word: Word, { size, face, style }: Run): number {
  const kerning = word.start + glyph.cluster === word.end - 1 ? word.kerning : 0;
  return (
    ((glyph.advance + kerning) * size) / face.unitsPerEm +
    (glyph.isSpaced ? (style.letterSpacing ?? 0) : 0) +
    (glyph.isSpace ? (style.wordSpacing ?? 0) : 0)
  );
}
