// A manifest records what each face was made from, so that `--changed-since` can tell what to reprint. What is hashed
// is therefore part of format 1: this file spells a styled face out exactly as that format does, and may not change
// for any face that could be built then.

import type { Drawing } from '../drawing/drawing.ts';
import { hashedRuns } from '../fonts/families.ts';
import type { FontFace, Fonts } from '../fonts/fonts.ts';
import { hashOf } from '../source/hash.ts';
import { hasRightToLeft, loadBidi } from '../text/direction.ts';
import { OBJECT } from '../text/items.ts';
import { artName } from './css/resolver.ts';
import { KEYWORDS, type Setting } from './css/shorthands.ts';
import { UNITS_PER_MM, UNITS_PER_POINT } from './css/value.ts';
import type { StyledFace } from './design.ts';
import type { Mark } from './marks.ts';
import { type Declared, type Inherited, isStyledElement, mirrorsBleed, type StyledElement } from './style/styled.ts';
import { SAFE_SHARE, type Trim } from './trim.ts';

export interface ContentHashes {
  readonly contentHash: string;
  /** Of what format 1 took no notice of, such as soft hyphens. Absent where the face has none of it. */
  readonly detailHash?: string;
}

/** An element, or a wrapper that the format puts round text in another font or direction. */
interface Entry {
  readonly styled?: StyledElement;
  style: Readonly<Record<string, string>>;
  readonly inherited: Inherited;
  children: (Entry | string)[];
  readonly isInline?: boolean;
  readonly isMarkup?: boolean;
  readonly face?: FontFace;
  readonly level?: number;
  readonly spaceLevel?: number;
}

const IN_FONT = /^(?:font(?:Family|Weight|Style|Size)|textTransform)$/;
const BOLD_FROM = 600;
const NAMED_TAGS = ['br', 'ul', 'ol', 'li', 'rt', 'wbr'];
const DETAIL_ATTRIBUTES = ['colspan', 'rowspan', 'start', 'preserveAspectRatio'];

/** What the format makes of an element's CSS, and the settings that it takes no notice of. */
interface HashedStyle {
  readonly style: Entry['style'];
  readonly isPlaced: boolean;
  readonly unseen: readonly Setting[];
}

const hashedStyles = new WeakMap<Declared, HashedStyle>();

function hashedStyleOf(declared: Declared): HashedStyle {
  let hashed = hashedStyles.get(declared);
  if (!hashed) {
    const style = Object.fromEntries(Object.entries(declared.values).filter(([name]) => !IN_FONT.test(name)));
    const unseen = declared.settings.filter(
      ([name, value]) => /Inline|Block|textShadow/.test(name) || (KEYWORDS.has(value) && name !== 'lineHeight'),
    );
    hashed = { style, isPlaced: isPlaced(style), unseen };
    hashedStyles.set(declared, hashed);
  }
  return hashed;
}

const isEntry = (node: Entry | string | undefined): node is Entry => typeof node === 'object';
const hasItems = ({ style }: Entry): boolean => /flex|grid/.test(style.display ?? '');
const isBreak = ({ styled }: Entry): boolean => styled?.element.tag === 'br';
const flows = (node: Entry | string | undefined): boolean =>
  isEntry(node) ? (node.style.display ?? '').startsWith('inline') : node !== undefined;

function wrapper({ inherited, face }: Entry, display: 'inline' | 'block', children: Entry['children']): Entry {
  return { style: { display }, isInline: display === 'inline', inherited, face, children };
}

/** How the format knows each mark, with its word and without. */
function hashedMark({ name, drawing }: Mark): { key: string; size: { width: number; height: number } } {
  const isStandIn = name === 'stand-in';
  if (drawing.width === drawing.height)
    return {
      key: isStandIn ? 'c304b9b0309a9d17d6366f0ec88223cc' : '4266f38f1644b2a53ec3214cca6613d1',
      size: { width: 44, height: 44 },
    };
  const key = isStandIn ? '154c78c80dcb3f9935e47fa025843b9e' : '5dd401a263c03abd7454dec4a720624e';
  return { key, size: { width: isStandIn ? 318.1 : 419.13999999999993, height: 76 } };
}

/** For a face that is one picture. */
export function pictureHashOf(picture: Drawing, trim: Trim, mark: Mark | undefined): string {
  const { width, height, shape } = hashedTrim(trim);
  return hashOf(picture.key, `${width} ${height} ${shape} ${mark && hashedMark(mark).key}`);
}

/** The trim as the format spells it, in tenths of a point. */
function hashedTrim({ width, height, shape, cornerRadius, safeMargin }: Trim): Trim {
  const [across, down] = [width * UNITS_PER_POINT, height * UNITS_PER_POINT];
  const shorter = Math.min(across, down);
  const margin = shorter < 40 * UNITS_PER_MM ? shorter * SAFE_SHARE : 3 * UNITS_PER_MM;
  return {
    width: across,
    height: down,
    shape,
    cornerRadius: cornerRadius * UNITS_PER_POINT,
    safeMargin: safeMargin && margin,
  };
}

export function contentHashesOf(face: StyledFace, trim: Trim, mark: Mark | undefined, fonts: Fonts): ContentHashes {
  const details: unknown[] = [];
  const faces: FontFace[] = [];
  let [seen, count] = [0, 0];
  let mayHaveLevels = false;

  function entryOf(styled: StyledElement, outer?: Entry): Entry {
    const { declared, inherited, element } = styled;
    const { style } = hashedStyleOf(declared);
    const isItem =
      !outer ||
      (hasItems(outer) && !element.isMarkup) ||
      style.position === 'absolute' ||
      (style.float ?? 'none') !== 'none';
    const isInline = (style.display === 'inline' && !isItem) || style.display === 'contents' || undefined;
    const entry: Entry = { styled, style, inherited, isInline, isMarkup: element.isMarkup, children: [] };
    addChildren(styled, entry);
    tidy(entry);
    if (!mayHaveLevels) return entry;
    for (const child of entry.children) if (isEntry(child) && !child.styled) markLevels(child);
    markLevels(entry);
    return entry;
  }

  function addChildren({ children, declared, element, inherited }: StyledElement, entry: Entry): void {
    const { unseen } = hashedStyleOf(declared);
    seen += 1;
    const attributes = DETAIL_ATTRIBUTES.some(element.attributes.has, element.attributes)
      ? [...element.attributes].filter(([name]) => DETAIL_ATTRIBUTES.includes(name))
      : [];
    const language = declared.values.hyphens === 'auto' ? inherited.language : element.attributes.get('lang');
    if (unseen.length + attributes.length > 0 || language) details.push(seen, unseen, attributes, language);
    if (mirrorsBleed({ element })) details.push(seen, 'mirror');
    for (const child of children) {
      if (!isStyledElement(child)) {
        if (child.text.includes('\u00ad')) details.push(child.text);
        mayHaveLevels ||= hasRightToLeft(child.text);
        entry.children.push(...inFonts((child.hashedText ?? child.text).replaceAll('\u00ad', ''), entry, fonts));
      } else if (child.element.isTransparent) {
        details.push(seen, child.declared.settings);
        if (child.element.typed) entry.children.push(...inFonts(child.element.typed, entry, fonts));
        addChildren(child, entry);
      } else entry.children.push(entryOf(child, entry));
    }
  }

  function spelt(entry: Entry): object {
    const { styled, style, inherited, isInline, level, spaceLevel } = entry;
    const id = count++;
    const tag = styled?.art ? 'img' : (NAMED_TAGS.find((name) => name === styled?.element.tag) ?? 'div');
    const font =
      id === 0 || tag === 'li' || entry.children.some(flows) ? (entry.face ?? fonts.pick(inherited)) : undefined;
    if (font && !faces.includes(font)) faces.push(font);
    const children: (object | string)[] = [];
    for (const child of entry.children) {
      if (isEntry(child)) children.push(spelt(child));
      else children.push(typeof children.at(-1) === 'string' ? children.pop() + child : child);
    }
    return {
      id,
      tag,
      style,
      fontSize: inherited.fontSize,
      children,
      text: font && {
        font: faces.indexOf(font),
        isSlanted: (inherited.italic && !font.italic) || undefined,
        isThickened: (inherited.weight >= BOLD_FROM && font.weight < BOLD_FROM) || undefined,
        isJustified: inherited.textAlign === 'justify' || undefined,
      },
      isInline,
      isPlaced: (styled && hashedStyleOf(styled.declared).isPlaced) || undefined,
      art: styled?.art && { name: artName(styled.art.drawing), kind: styled.art.kind, color: styled.art.color },
      fit: styled?.fit && Math.round(styled.fit * 100) / UNITS_PER_POINT,
      bleeds: styled?.bleeds || undefined,
      part: styled?.part,
      level,
      spaceLevel,
    };
  }

  const content = JSON.stringify({
    root: spelt(entryOf(face.root)),
    trim: hashedTrim(trim),
    fonts: faces.map(({ id, hashedMetrics }) => ({ id, ...hashedMetrics })),
    art: Object.fromEntries(
      [...face.art].map(([name, { value }]) => [name, { key: value.key, width: value.width, height: value.height }]),
    ),
    mark: mark && hashedMark(mark).size,
  });
  return {
    contentHash: hashOf(hashOf(content), mark?.name ?? ''),
    detailHash: details.length > 0 ? hashOf(JSON.stringify(details)) : undefined,
  };
}

function isPlaced(style: Entry['style']): boolean {
  if (style.position === 'absolute') return true;
  if (['transform', 'translate', 'rotate', 'scale'].some((name) => (style[name] ?? 'none') !== 'none')) return true;
  if (style.position === 'relative' && ['top', 'right', 'bottom', 'left'].some((name) => name in style)) return true;
  return Object.entries(style).some(([name, value]) => name.startsWith('margin') && /^-|^calc/.test(value));
}

/** Each stretch that its own font lacks gets a wrapper. */
function inFonts(text: string, parent: Entry, fonts: Fonts): Entry['children'] {
  const own = fonts.pick(parent.inherited);
  if (/^[\n -~]*$/.test(text) && own.has(text.replaceAll('\n', ''))) return [text];
  return text.split(/(\n)/).flatMap((line) => {
    if (line === '\n') return line;
    return hashedRuns(line, parent.inherited, fonts).map(({ text: run, face }) =>
      face === own ? run : { ...wrapper(parent, 'inline', [run]), face, isMarkup: true },
    );
  });
}

/** Drops the spaces that only indent the template, and wraps a field's text in a flex or grid box. */
function tidy(parent: Entry): void {
  const children = parent.children.filter((child, index, all) => child !== ' ' || all[index - 1] !== ' ');
  if (!hasItems(parent)) {
    parent.children = children.filter(
      (child, index) => parent.isInline || child !== ' ' || (flows(children[index - 1]) && flows(children[index + 1])),
    );
    return;
  }
  parent.children = [];
  let run: Entry['children'] = [];
  for (const child of [...children, undefined]) {
    if (child !== undefined && (!isEntry(child) || child.isMarkup || isBreak(child))) {
      run.push(child);
      continue;
    }
    if (run.some(isEntry)) parent.children.push(wrapper(parent, 'block', run));
    else if (run.some((text) => text !== ' ')) parent.children.push(...run);
    if (child) parent.children.push(child);
    run = [];
  }
}

/** The format spells the alignment before the sizes that let a box shrink. */
function alignedRight({ style, styled }: Entry): Entry['style'] {
  const before = styled?.unshrunk ? hashedStyleOf(styled.unshrunk).style : style;
  return Object.assign({ ...before, textAlign: 'right' }, style, { textAlign: 'right' });
}

/** In a paragraph with right-to-left text, each word gets a wrapper with its embedding level. */
function markLevels(box: Entry): void {
  const isFlowing = (node: Entry): boolean => node.isInline === true && !node.styled?.art && !isBreak(node);
  const textOf = (node: Entry | string): string => {
    if (!isEntry(node)) return node;
    return isFlowing(node) ? node.children.map(textOf).join('') : !isBreak(node) && flows(node) ? OBJECT : '\n';
  };
  const text = box.isInline ? '' : box.children.map(textOf).join('');
  if (!hasRightToLeft(text.replace(/[\u200f\u202b\u202e\u2067]/g, ''))) return;
  if (hasItems(box)) {
    box.children = box.children.map((child) => (isEntry(child) ? child : wrapper(box, 'block', [child])));
    for (const child of box.children) if (isEntry(child)) markLevels(child);
    return;
  }
  const [bidi, words] = [loadBidi(), new Intl.Segmenter('en', { granularity: 'word' })];
  const { direction, textAlign } = box.inherited;
  const { levels, paragraphs } = bidi.getEmbeddingLevels(
    text,
    direction === 'rtl' || direction === 'ltr' ? direction : undefined,
  );
  if (textAlign === 'start' && paragraphs.some(({ level }) => level === 1)) box.style = alignedRight(box);
  let offset = 0;
  let spaceLevel: number | undefined;

  function levelled(parent: Entry, child: Entry | string, level: number): Entry {
    const word = { ...wrapper(parent, 'inline', [child]), level, spaceLevel };
    spaceLevel = undefined;
    return word;
  }

  function splitPiece(parent: Entry, piece: string): Entry['children'] {
    const runs: { text: string; level: number }[] = [];
    for (const character of piece) {
      const [level, last] = [levels[offset] ?? 0, runs.at(-1)];
      const shown = (level % 2 === 1 && bidi.getMirroredCharacter(character)) || character;
      if (last?.level === level) last.text += shown;
      else runs.push({ text: shown, level });
      offset += character.length;
    }
    return runs.map((run) => {
      if (run.text.trim() !== '') return levelled(parent, run.text, run.level);
      spaceLevel = run.level;
      return run.text;
    });
  }

  function mark(parent: Entry): Entry {
    parent.children = parent.children.flatMap((child) => {
      if (!isEntry(child)) {
        const pieces = [...words.segment(child)].flatMap(({ segment }) =>
          segment.split(/([\u0660-\u066c\u06f0-\u06f9])/),
        );
        return pieces.flatMap((piece) => splitPiece(parent, piece));
      }
      if (isFlowing(child)) return mark(child);
      offset += 1;
      return textOf(child) === OBJECT ? levelled(parent, child, levels[offset - 1] ?? 0) : child;
    });
    return parent;
  }

  mark(box);
}
