import { hasRightToLeft, loadBidi } from '../../text/direction.ts';
import { OBJECT } from '../../text/items.ts';
import type { Words } from '../html/element.ts';
import { anonymous, type Draft, isDraft, laysOutItems } from './draft.ts';

let segmenter: Intl.Segmenter | undefined;

function isFlowing(node: Draft): boolean {
  return node.isInline === true && node.art === undefined && node.tag !== 'br';
}

/** What stands for a child in its paragraph's text. */
function textOf(node: Draft | Words): string {
  if (!isDraft(node)) return node.text;
  if (isFlowing(node)) return node.children.map(textOf).join('');
  return node.tag !== 'br' && String(node.style.display).startsWith('inline') ? OBJECT : '\n';
}

/**
 * satori breaks lines in reading order but cannot turn them round, so each word of a paragraph with right-to-left
 * text gets an element and its embedding level. Layout then moves the words of each line into place.
 */
export function markDirections(box: Draft): void {
  const hasOwn = (node: Draft | Words): boolean =>
    isDraft(node) ? isFlowing(node) && node.children.some(hasOwn) : hasRightToLeft(node.text);
  if (box.isInline || !box.children.some(hasOwn)) return;
  if (laysOutItems(box)) {
    box.children = box.children.map((child) => (isDraft(child) ? child : anonymous(box, 'block', [child])));
    for (const child of box.children) if (isDraft(child)) markDirections(child);
    return;
  }
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  const [bidi, words] = [loadBidi(), segmenter];
  const { direction, textAlign } = box.inherited;
  const { levels, paragraphs } = bidi.getEmbeddingLevels(
    box.children.map(textOf).join(''),
    direction === 'rtl' || direction === 'ltr' ? direction : undefined,
  );
  if (textAlign === 'start' && paragraphs.some(({ level }) => level === 1)) box.style.textAlign = 'right';
  let offset = 0;
  let spaceLevel: number | undefined;

  function levelled(parent: Draft, child: Draft | Words, level: number): Draft {
    const word = { ...anonymous(parent, 'inline', [child]), level, spaceLevel };
    spaceLevel = undefined;
    return word;
  }

  function splitWords(parent: Draft, source: Words): (Draft | Words)[] {
    // A font engine would reverse Arabic digits along with the letters, so each stands alone.
    const pieces = [...words.segment(source.text)].flatMap(({ segment }) =>
      segment.split(/([\u0660-\u066c\u06f0-\u06f9])/),
    );
    return pieces.filter(Boolean).flatMap((piece) => {
      const runs: { text: string; level: number }[] = [];
      for (const character of piece) {
        const level = levels[offset] ?? 0;
        const shown = (level % 2 === 1 && bidi.getMirroredCharacter(character)) || character;
        const last = runs.at(-1);
        if (last && last.level === level) last.text += shown;
        else runs.push({ text: shown, level });
        offset += character.length;
      }
      return runs.map(({ text, level }) => {
        if (text.trim() !== '') return levelled(parent, { ...source, text }, level);
        spaceLevel = level;
        return { ...source, text };
      });
    });
  }

  function mark(parent: Draft): void {
    parent.children = parent.children.flatMap((child) => {
      if (!isDraft(child)) return splitWords(parent, child);
      if (isFlowing(child)) {
        mark(child);
        return child;
      }
      offset += 1;
      return textOf(child) === OBJECT ? levelled(parent, child, levels[offset - 1] ?? 0) : child;
    });
  }

  mark(box);
}
