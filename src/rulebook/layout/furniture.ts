import type { DrawNode } from '../../drawing/drawing.ts';
import { textLine } from '../../text/label.ts';
import type { Book } from '../book.ts';
import type { Theme } from '../theme.ts';
import type { Layout } from './context.ts';
import { filled, ruled } from './strip.ts';

/** The book's title at the inner edge and the chapter at the outer. */
export function runningHead(book: Book, chapter: string, number: number, { fonts, theme }: Layout): DrawNode[] {
  const { body, size, colors } = theme;
  const y = body.y - size * 2;
  const style = {
    family: theme.fonts.body,
    size: size * 0.76,
    language: theme.language,
    y,
    maxWidth: body.width * 0.48,
  };
  const [inner, outer] = edgesOf(number, theme);
  const both = `${book.title} · ${book.subtitle}`;
  const isShort = book.subtitle && textLine(fonts, both, { ...style, maxWidth: undefined }).width <= style.maxWidth;
  return [
    ...textLine(fonts, isShort ? both : book.title, { ...style, ...inner, color: colors.muted }).nodes,
    ...textLine(fonts, chapter, { ...style, ...outer, weight: 700, color: colors.headingText }).nodes,
    ruled(body, y + size * 0.5, colors.rule),
  ];
}

export function runningFoot(book: Book, number: number, { fonts, theme }: Layout): DrawNode[] {
  const { body, size, colors } = theme;
  const y = body.y + body.height + size * 2.15;
  const [inner, outer] = edgesOf(number, theme);
  const style = { family: theme.fonts.body, size: size * 0.82, weight: 700, color: colors.onAccent, y };
  const width = Math.max(size * 1.9, textLine(fonts, String(number), style).width + size * 0.8);
  const x = outer.align === 'left' ? outer.x : outer.x - width;
  const small = { family: theme.fonts.body, size: size * 0.7, color: colors.muted, y, maxWidth: body.width * 0.75 };
  return [
    ...textLine(fonts, book.footer ?? '', { ...small, ...inner }).nodes,
    filled({ x, y: y - size * 0.9, width, height: size * 1.25 }, colors.accent, size * 0.25),
    ...textLine(fonts, String(number), { ...style, x: x + width / 2, align: 'center' }).nodes,
  ];
}

type Edge = { readonly x: number; readonly align: 'left' | 'right' };

/** Odd pages lie on the right, but on the left in a book that is read from right to left. */
function edgesOf(number: number, { body, direction }: Theme): [inner: Edge, outer: Edge] {
  const left: Edge = { x: body.x, align: 'left' };
  const right: Edge = { x: body.x + body.width, align: 'right' };
  return (number % 2 === 1) === (direction === 'ltr') ? [left, right] : [right, left];
}
