import type { Inline } from './tree.ts';

/** A line of card text, with its line break. A bullet's has the sign that was typed for it, which `content` lacks. */
export interface CardLine {
  readonly marker?: string;
  readonly content: readonly Inline[];
}

const MARKER = /^[-*•] /;

function linesOf(inlines: readonly Inline[]): Inline[][] {
  const lines: Inline[][] = [[]];
  for (const inline of inlines) {
    lines.at(-1)?.push(inline);
    if (inline.kind === 'break') lines.push([]);
  }
  return lines;
}

/**
 * Finds the bullets in card text. A dash or a star may also be a minus, an author's name or a footnote,
 * so it takes two such lines in a row, and one of them that goes on with a word.
 */
export function bulletsIn(inlines: readonly Inline[]): CardLine[] {
  const lines = linesOf(inlines).map((content) => {
    const [first, ...rest] = content;
    const [marker] = (first?.kind === 'text' && MARKER.exec(first.text)) || [];
    if (first?.kind !== 'text' || !marker) return { content };
    const text = first.text.slice(marker.length);
    const hasWord = text === '' ? rest[0]?.kind !== 'icon' && rest[0]?.kind !== 'text' : !/^\d/.test(text);
    return { content, marker, hasWord, body: [{ ...first, text }, ...rest] };
  });
  const found: CardLine[] = [];
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    const marker = lines[start]?.marker;
    while (end < lines.length && lines[end]?.marker === marker) end++;
    const run = lines.slice(start, end);
    const isList = marker === '• ' || (run.length > 1 && run.some(({ hasWord }) => hasWord));
    for (const { content, body } of run) found.push(isList && body ? { marker, content: body } : { content });
  }
  return found;
}
