import type { Span } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { reportUnprintable } from '../../fonts/coverage.ts';
import type { Fonts } from '../../fonts/fonts.ts';
import { allBlocks, allInlines, type Book, textsOf } from '../book.ts';
import { CODE_FAMILY } from '../theme.ts';

/** Reports each text that cannot print, at the first character to blame. */
export function checkCharacters(book: Book, fonts: Fonts, problems: Problems): void {
  const { body, heading } = book.style.fonts;
  let lines: string[] | undefined;

  function placeOf(character: string, near: Span | undefined): Span | undefined {
    if (!near || near.file !== book.span?.file) return near;
    lines ??= book.sourceText?.split('\n') ?? [];
    for (let line = near.line; lines[line - 1]?.trim(); line++) {
      const index = lines[line - 1]?.indexOf(character, line === near.line ? near.column - 1 : 0) ?? -1;
      if (index >= 0) return { file: near.file, line, column: index + 1, length: character.length };
    }
    return near;
  }

  function check(text: string, family: string, near: Span | undefined): void {
    const fails = (part: string): boolean => reportUnprintable(part, { family }, fonts, { span: near }, new Problems());
    if (!fails(text)) return;
    const span = placeOf([...new Set(text)].find(fails) ?? text, near);
    reportUnprintable(text, { family }, fonts, { span }, problems);
  }

  check(book.title, heading, book.span);
  for (const text of [book.subtitle, book.footer, book.author]) check(text ?? '', body, book.span);
  for (const block of allBlocks(book.blocks)) {
    const family = block.kind === 'heading' || 'title' in block ? heading : body;
    for (const inline of textsOf(block).flatMap((text) => [...allInlines(text)])) {
      const near = ('span' in inline && inline.span) || (block.span ?? book.span);
      if (inline.kind === 'ruby') check(inline.base + inline.reading, family, near);
      else if ('text' in inline) check(inline.text, inline.kind === 'code' ? CODE_FAMILY : family, near);
    }
  }
}
