import type { Box, Matrix } from '../../drawing/drawing.ts';
import type { JobFont, LayoutJob, LayoutNode } from './job.ts';
import type { Ruler } from './measure.ts';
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
  /** A space stands between it and the next thing on its line. */
  endsWithSpace?: boolean;
}

export interface SvgLine extends Line {
  /** The rest of satori's attributes: its paint, clip and transform. */
  readonly attributes: string;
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
const EXACT = 0.002;

const TALL_LETTERS = 0.7;
const TAILS = 0.2;

/**
 * satori writes text a word at a time and drops the spaces. Joining the words makes it searchable and the file small.
 * Gives the SVG cut at each line, with the lines in between.
 */
export function joinWords(svg: string, job: LayoutJob, tree: Tree, ruler: Ruler): (string | SvgLine)[] {
  const parts: (string | SvgLine)[] = [];
  let line: SvgLine | undefined;
  let end = 0;
  let pen = 0;
  for (const match of svg.matchAll(WORD)) {
    const between = svg.slice(end, match.index);
    end = match.index + match[0].length;
    if (between !== '') parts.push(between);
    const word = wordFrom(match, job, tree);
    if (!word) continue;
    const step = word.x - pen;
    pen = word.x + word.width;
    if (line && line === parts.at(-1) && extend(line, word, step, ruler)) continue;
    word.width = ruler.line(word.text, word);
    markSpace(line, word);
    line = word;
    parts.push(word);
  }
  return [...parts, svg.slice(end)];
}

/** Notes whether a space stands between a line and the text that follows it. */
export function markSpace(line: Line | undefined, next: Line): void {
  if (line?.y === next.y && next.node.level === undefined && !line.text.endsWith(' '))
    line.endsWithSpace = next.x - line.x - line.width > line.font.space * line.size * 0.6;
}

function wordFrom(match: RegExpMatchArray, job: LayoutJob, tree: Tree): SvgLine | undefined {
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
    matrix: numbers as Matrix | undefined,
    attributes,
  };
}

/**
 * satori reports the parts of a word unkerned, so `step`, the room it left before this one, shows whether a space was
 * there only when it is exactly nothing or exactly a space. Otherwise the place that the word would take decides.
 */
function extend(line: SvgLine, word: SvgLine, step: number, ruler: Ruler): boolean {
  if (line.node !== word.node || line.y !== word.y || line.attributes !== word.attributes) return false;
  const tail = line.text.slice(line.text.lastIndexOf(' ') + 1);
  const settled = line.width - ruler.word(tail, line);
  const spaced = settled + ruler.word(`${tail} `, line);
  const offBy = (width: number, room: number): number =>
    Math.abs(step - room) < EXACT ? 0 : Math.abs(word.x - line.x - width) / line.size + EXACT;
  const [ifJoined, ifSpaced] = [offBy(line.width, 0), offBy(spaced, ruler.word(' ', line))];
  const isSpaced = ifSpaced < ifJoined;
  if (Math.min(ifJoined, ifSpaced) > (isSpaced && line.node.text?.isJustified ? JUSTIFIED_DRIFT : DRIFT)) return false;
  line.text += (isSpaced ? ' ' : '') + word.text;
  line.width = isSpaced ? spaced + ruler.line(word.text, line) : settled + ruler.line(tail + word.text, line);
  return true;
}

/** Roughly what the letters cover, and never more than the line's own height. */
export function inkOf({ x, y, width, height, size, font, text, letterSpacing }: Line): Box {
  const lineTop = y - font.ascent * size - (height - (font.ascent + font.descent) * size) / 2;
  const top = Math.max(lineTop, y - TALL_LETTERS * size);
  const bottom = Math.min(lineTop + height, y + (/[gjpqy,;()]/.test(text) ? TAILS * size : 0));
  return { x, y: top, width: width - Math.max(0, letterSpacing), height: Math.max(0, bottom - top) };
}
