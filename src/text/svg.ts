import type { Problems } from '../diagnostics/problems.ts';
import type { SetRun, Typesetter, WordsPlace } from '../drawing/svg/hooks.ts';
import { reportUnprintable } from '../fonts/coverage.ts';
import { hashedRuns } from '../fonts/families.ts';
import type { Fonts } from '../fonts/fonts.ts';
import { breakLines } from './lines.ts';
import { prepare } from './paragraph.ts';
import { drawLetters, type Fragment, placeLine } from './place.ts';

/** Picks from a `font-family` list, and reports where there is nothing to pick. */
type FamilyChooser = (families: readonly string[], place: WordsPlace, problems: Problems) => string | undefined;

/** Sets the text of SVG pictures, both in files and in templates. */
export function svgTypesetter(fonts: Fonts, chooseFamily: FamilyChooser): Typesetter {
  return {
    fontFor(text, { families, weight, italic }, place, problems) {
      const family = chooseFamily(families, place, problems);
      if (family === undefined) return undefined;
      const style = { family, weight, italic };
      if (reportUnprintable(text, style, fonts, place, problems)) return undefined;
      const ids = hashedRuns(text, style, fonts).map(({ face }) => face.id);
      return { family, ids, metrics: fonts.pick(style).metrics };
    },

    lines(spans, { width = Number.POSITIVE_INFINITY, isJustified, ...options }) {
      const items = spans.map(({ text, style }, tag) => ({ kind: 'text' as const, text, style, tag }));
      const paragraph = prepare(items, fonts, options);
      return breakLines(paragraph, width).map((line) => {
        const fragments = isJustified ? placeLine(paragraph, line, width, 'justify') : placeLine(paragraph, line);
        return fragments.filter(({ lettering }) => lettering?.text).map(runOf);
      });
    },
  };
}

function runOf(fragment: Fragment<number>): SetRun {
  const { item, x, width, lettering } = fragment;
  return {
    span: item.tag,
    text: lettering?.text ?? '',
    x,
    width,
    draw: (left, y, paints) => drawLetters({ ...fragment, x: 0 }, left, y, paints),
  };
}
