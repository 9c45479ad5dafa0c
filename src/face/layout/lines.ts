import type { Box, Matrix } from '../../drawing/drawing.ts';
import type { JobFont, LayoutJob, LayoutNode } from './job.ts';
import type { Tree } from './tree.ts';

/** Words that follow one another on a line in one style, with their spaces. */
export interface Line {
  readonly node: LayoutNode;
  readonly font: JobFont;
  text: string;
  readonly x: number;
  /** The baseline. */
  readonly y: number;
  width: number;
  /** The line height. */
  readonly height: number;
  readonly size: number;
  readonly letterSpacing: number;
  readonly matrix?: Matrix;
  /** The rest of satori's attributes: its paint, clip and transform. */
  readonly attributes: string;
  /** How much shorter than `width` kerning may make it: satori fits whole words, but reports their parts unkerned. */
  slack: number;
  /** A space stands between it and the next thing on its line. */
  endsWithSpace?: boolean;
}

const WORD =
  /<text x="([^"]*)" y="([^"]*)" width="([^"]*)" height="([^"]*)"[^>]*? font-size="([^"]*)" font-family="f\d+,n(\d+)"([^>]*?)(?:\/>|>([^<]*)<\/text>)/g;
/** A no-break space has done its work by now, and would keep a search from finding its words. */
const AS_READ = new Map([
  ['\u00a0', ' '],
  ['&amp;', '&'],
  ['&lt;', '<'],
  ['&gt;', '>'],
  ['&quot;', '"'],
  ['&#39;', "'"],
]);

/** How far, in ems, a word may be from where joining its line would put it. Kerning across words accounts for this much. */
const DRIFT = 0.13;
const JUSTIFIED_DRIFT = 0.01;

/** In ems. */
const KERNING = { atSpace: 0.04, inWord: 0.13, most: 0.6 };

const TALL_LETTERS = 0.7;
const TAILS = 0.2;

/**
 * satori writes text a word at a time and drops the spaces. Joining the words makes it searchable and the file small.
 * Gives the SVG cut at each line, with the lines in between.
 */
export function joinWords(svg: string, job: LayoutJob, tree: Tree): (string | Line)[] {
  const parts: (string | Line)[] = [];
  let line: Line | undefined;
  let end = 0;
  for (const match of svg.matchAll(WORD)) {
    const between = svg.slice(end, match.index);
    end = match.index + match[0].length;
    if (between !== '') parts.push(between);
    const word = wordFrom(match, job, tree);
    if (!word) continue;
    if (line && line === parts.at(-1) && extend(line, word)) continue;
    if (line?.y === word.y && word.node.level === undefined && !line.text.endsWith(' '))
      line.endsWithSpace = word.x - line.x - line.width > line.font.space * line.size * 0.6;
    line = word;
    parts.push(word);
  }
  return [...parts, svg.slice(end)];
}

function wordFrom(match: RegExpMatchArray, job: LayoutJob, tree: Tree): Line | undefined {
  const [, x, y, width, height, size, id, attributes = '', content = ''] = match;
  const node = tree.nodes[Number(id)];
  const font = node?.text && job.fonts[node.text.font];
  if (!node || !font || content.trim() === '' || Number(size) === 0) return undefined;
  const numbers = attributes.includes('matrix(')
    ? /matrix\(([^)]*)\)/.exec(attributes)?.[1]?.split(/[ ,]+/).map(Number)
    : undefined;
  return {
    node,
    font,
    text: content.replace(/&[^;]*;|\u00a0/g, (written) => AS_READ.get(written) ?? written),
    x: Number(x),
    y: Number(y),
    width: Number(width),
    height: Number(height),
    size: Number(size),
    letterSpacing: Number(/letter-spacing="([^"]*)"/.exec(attributes)?.[1] ?? 0),
    slack: 0,
    matrix: numbers as Matrix | undefined,
    attributes,
  };
}

function extend(line: Line, word: Line): boolean {
  if (line.node !== word.node || line.y !== word.y || line.attributes !== word.attributes) return false;
  const gap = word.x - line.x - line.width;
  const space = line.font.space * line.size + line.letterSpacing;
  const isSpaced = gap > space / 2;
  const drift = Math.abs(gap - (isSpaced ? space : 0)) / line.size;
  if (drift > (isSpaced && line.node.text?.isJustified ? JUSTIFIED_DRIFT : DRIFT)) return false;
  line.text += (isSpaced ? ' ' : '') + word.text;
  line.width += (isSpaced ? space : 0) + word.width;
  line.slack = Math.min(
    KERNING.most * line.size,
    line.slack + (isSpaced ? KERNING.atSpace : KERNING.inWord) * line.size,
  );
  return true;
}

/** Roughly what the letters cover, and never more than the line's own height. */
export function inkOf({ x, y, width, height, size, font, text, letterSpacing }: Line): Box {
  const lineTop = y - font.ascent * size - (height - (font.ascent + font.descent) * size) / 2;
  const top = Math.max(lineTop, y - TALL_LETTERS * size);
  const bottom = Math.min(lineTop + height, y + (/[gjpqy,;()]/.test(text) ? TAILS * size : 0));
  return { x, y: top, width: width - Math.max(0, letterSpacing), height: Math.max(0, bottom - top) };
}
