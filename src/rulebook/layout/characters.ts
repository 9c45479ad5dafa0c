import { describeCharacter } from '../../diagnostics/character.ts';
import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Fonts } from '../../fonts/fonts.ts';
import { allBlocks, allInlines, type Book, DEFAULT_STYLE, textsOf } from '../book.ts';

const BEYOND_ASCII = /[^ -~\t\r\n]/gu;

/** Reports each character that no font has, at the place it is typed. */
export function checkCharacters(book: Book, fonts: Fonts, problems: Problems): void {
  let lines: string[] | undefined;

  function placeOf(character: string, near: Span | undefined): Span | undefined {
    if (!near || near.file !== book.span?.file) return near;
    lines ??= book.sourceText?.split('\n') ?? [];
    for (let line = near.line; lines[line - 1]?.trim(); line++) {
      const index = lines[line - 1]?.indexOf(character) ?? -1;
      if (index >= 0) return { file: near.file, line, column: index + 1, length: character.length };
    }
    return near;
  }

  function check(text: string, near: Span | undefined): void {
    checkText(text, fonts, (character) => placeOf(character, near), problems, book.style.fonts.body);
  }

  for (const text of [book.title, book.subtitle, book.footer, book.author]) check(text ?? '', book.span);
  for (const block of allBlocks(book.blocks)) {
    for (const text of textsOf(block)) {
      for (const inline of allInlines(text)) if ('text' in inline) check(inline.text, block.span ?? book.span);
    }
  }
}

export function checkText(
  text: string,
  fonts: Fonts,
  placeOf: (character: string) => Span | undefined,
  problems: Problems,
  family = DEFAULT_STYLE.fonts.body,
): void {
  for (const character of new Set(text.match(BEYOND_ASCII))) {
    if (fonts.runs(character, { family }).every((run) => run.face)) continue;
    problems.error('glyph-missing', placeOf(character), `no font has ${describeCharacter(character)}`, {
      hint: 'add a font that has it under `fonts:`, or use an icon in its place',
    });
  }
}
