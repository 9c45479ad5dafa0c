import type { SourceNode } from '../../source/node.ts';
import { type BookText, wordsOf } from '../book.ts';
import type { Context } from '../compile/context.ts';
import { textOf } from '../compile/options.ts';
import { checkText } from '../layout/characters.ts';

/** Text to be written on a picture. It never reaches the book's own text, so its characters are checked here. */
export function labelOf(node: SourceNode | undefined, context: Context): BookText | undefined {
  const text = node && textOf(node, context);
  if (node && text && context.art) checkText(wordsOf(text), context.art.fonts, () => node.span, context.problems);
  return text;
}
