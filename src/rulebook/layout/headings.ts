import type { Drawing } from '../../drawing/drawing.ts';
import { grown, IDENTITY, rectanglePath } from '../../drawing/geometry.ts';
import { tagged } from '../../drawing/structure.ts';
import { allInlines, type Book, type BookText, plain, wordsOf } from '../book.ts';
import { BLEED } from '../theme.ts';
import { boxed, setEmpty, setPart } from './boxes.ts';
import { gapBetween, type Layout, taggedAs, within } from './context.ts';
import { AT_TOP, type Column, keptWithNext, type Mark, type Strip, strip, withGap, withMark } from './strip.ts';

/** An opener that leaves less than this share of the page has the page to itself. */
const LEAST_AFTER_OPENER = 0.2;

export function setHeading(content: BookText, level: number, column: Column, layout: Layout): Strip[] {
  const lines = setPart(content, column, taggedAs(layout, 'H', { level }));
  // A heading that is hidden is still a place to point at.
  const strips = (lines.length > 0 ? lines : [strip(0)]).map(
    (each): Strip => ({ ...each, breakAfter: 'never', headingLevel: level }),
  );
  return layout.isNested ? strips : withMark(strips, outlineMark(content, level, layout));
}

function outlineMark(content: BookText, level: number, { part }: Layout): Mark {
  return { kind: 'outline', title: wordsOf(content), level, number: part.chapterNumber, box: AT_TOP };
}

/** The room that a chapter's own drawing takes from the top of its page. */
export function setOpener(content: BookText, drawing: Drawing, layout: Layout): Strip[] {
  const { body, page } = layout.theme;
  const reach = grown({ x: 0, y: 0, width: drawing.width, height: drawing.height }, BLEED);
  const shown = drawing.height < page.height - 1 ? { ...reach, height: reach.height - BLEED } : reach;
  const nodes = tagged({ role: 'H', level: 1, description: wordsOf(content) }, [
    { kind: 'group', clip: { d: rectanglePath(shown) }, children: [{ kind: 'stamp', drawing, transform: IDENTITY }] },
  ]);
  const height = Math.min(body.height, Math.max(0, drawing.height - body.y));
  const breakAfter = height > body.height * (1 - LEAST_AFTER_OPENER) ? 'always' : 'never';
  const marks: Mark[] = [outlineMark(content, 1, layout), { kind: 'opener', nodes, box: AT_TOP }];
  for (const inline of allInlines(content)) {
    if (inline.kind === 'anchor') marks.push({ kind: 'anchor', anchor: inline.anchor, box: AT_TOP });
    if (inline.kind === 'footnote') marks.push({ kind: 'footnote', note: inline.note, box: AT_TOP });
  }
  return [{ ...strip(height, [], breakAfter), headingLevel: 1, marks }];
}

/** Each of these parts below the one before. */
export function inTurn(column: Column, parts: readonly (readonly [Layout, Strip[]])[]): Strip[] {
  const shown = parts.filter(([, strips]) => strips.length > 0);
  return shown.flatMap(([{ part }, strips], index) =>
    withGap(strips, gapBetween(shown[index - 1]?.[0].part, part, column)),
  );
}

/** What stands above the first block of a book with no cover. */
export function setMasthead({ title, subtitle }: Book, column: Column, layout: Layout): Strip[] {
  const [inTitle, inSubtitle] = [within(layout, 'div.title', 'P'), within(layout, 'div.subtitle', 'P')];
  const inRule = within(layout, 'hr');
  const strips = boxed(column, layout, (inner) => [
    ...inTurn(inner, [
      [inTitle, setPart(plain(title), inner, inTitle)],
      [inSubtitle, setPart(plain(subtitle ?? ''), inner, inSubtitle)],
      [inRule, setEmpty(inner, inRule)],
    ]),
    strip(inRule.part.isHidden ? 0 : gapBetween(inRule.part, undefined, inner)),
  ]);
  return keptWithNext(strips);
}
