import type { Located } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import type { Fonts } from '../../fonts/fonts.ts';
import type { Game, Look, RulebookSource } from '../../game/game.ts';
import { formatSize, MM } from '../../units/length.ts';
import { type BookStyle, DEFAULT_STYLE } from '../book.ts';

const SHORTEST_SIDE = 55 * MM;

/** What each look has where `fonts` and `colors` are silent. The rest of it is in templates/looks. */
const LOOKS: Record<Look, Pick<BookStyle, 'fonts' | 'colors'>> = {
  classic: DEFAULT_STYLE,
  modern: {
    fonts: { body: 'Source Sans 3', heading: 'Outfit' },
    colors: { text: '#1b1f24', heading: '#14212b', accent: '#007f86', tint: '#e9f3f3' },
  },
  tome: {
    fonts: { body: 'Alegreya', heading: 'Cinzel' },
    colors: { text: '#261c14', heading: '#5e1b16', accent: '#96691c', tint: '#efe2c2' },
  },
};

/** The book's own choices over the defaults. Font names are checked only where `fonts` are given. */
export function styleOf(game: Game, source: RulebookSource, fonts: Fonts | undefined, problems: Problems): BookStyle {
  function family(typed: Located | undefined, usual: string): string {
    if (!typed || !fonts) return usual;
    const found = fonts.familyNamed(typed.value);
    if (found) return found;
    const hint = didYouMean(typed.value, fonts.families);
    return problems.error('font-unknown', typed.span, `no font is called \`${typed.value}\``, { hint }) ?? usual;
  }

  let page = source.page ?? DEFAULT_STYLE.page;
  if (Math.min(page.width, page.height) < SHORTEST_SIDE) {
    problems.error('book-page-invalid', source.source.span, `a page of ${formatSize(page)} is too small for a book`, {
      hint: `make each side of \`page\` at least ${SHORTEST_SIDE / MM} mm`,
    });
    page = DEFAULT_STYLE.page;
  }
  const { look, columns } = source;
  const { fonts: usualFonts, colors: usual } = LOOKS[look ?? 'classic'];
  const { text = usual.text, heading = usual.heading, accent = usual.accent, tint = usual.tint } = source.colors;
  return {
    page,
    look,
    columns,
    language: game.language,
    words: game.words,
    fonts: {
      body: family(source.fonts.body, usualFonts.body),
      heading: family(source.fonts.heading, usualFonts.heading),
    },
    colors: { text, heading, accent, tint },
  };
}

export function editionOf(game: Game): string {
  const { name, version, words } = game;
  return version === undefined ? name : `${name} · ${words.say('version', { version })}`;
}
