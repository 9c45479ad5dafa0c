// The lists that help a reader to find things: the contents, the glossary and the index.
import { lineBetween } from '../../drawing/geometry.ts';
import { tagged } from '../../drawing/structure.ts';
import { type BookInline, type ContentsEntry, directionOf, type Glossary, type Index, plain } from '../book.ts';
import { boxed, setPart } from './boxes.ts';
import { atStart, emOf, gapBetween, inset, type Layout, taggedAs, within } from './context.ts';
import { shortLine } from './inlines.ts';
import { inTwoColumns } from './paginate.ts';
import {
  type Column,
  endingWith,
  keptWithNext,
  type Mark,
  pageNumberSlot,
  type Strip,
  together,
  withAnchor,
  withGap,
} from './strip.ts';
import { baselineOf, extentOf, leadingOf, setText } from './text.ts';

const MOST_IN_ONE_COLUMN = 12;
/** In ems. A column narrower than this is not halved. */
const NARROWEST_HALVED = 24;

export function setContents(depth: number, hasHeading: boolean, whole: Column, around: Layout): Strip[] {
  const entries = around.contents.filter((entry) => entry.level <= depth);
  const titles = entries.map(({ title }) => title);
  const layout = { ...around, direction: directionOf(titles, around.direction) };
  if (entries.length === 0) return [];
  const inTitle = within(layout, 'div.title', 'P');
  const inList = taggedAs(layout, 'TOC');
  const linesIn = (column: Column): Strip[] =>
    entries.flatMap((entry, index) => {
      const part = layout.part.child(`div.line.level-${entry.level}`, { dir: layout.direction });
      const lines = setLine(entry, column, within(taggedAs(inList, 'TOCI'), part, 'Link'), emOf(layout));
      return (entries[index + 1]?.level ?? 0) > entry.level ? endingWith(lines, 'never') : lines;
    });

  return boxed(whole, layout, (column) => {
    const heading = hasHeading ? [] : setPart(plain(layout.theme.words.say('contents')), column, inTitle);
    const isWide = column.width >= emOf(layout) * NARROWEST_HALVED;
    const isHalved = isWide && (entries.length > MOST_IN_ONE_COLUMN || layout.theme.columns > 1);
    const half = atStart(column, layout, 0, (column.width - (layout.part.length('columnGap', column.width) ?? 0)) / 2);
    const halves = isHalved ? inTwoColumns(linesIn(half), half, column, layout.theme.body.height * 0.85) : undefined;
    return [
      ...keptWithNext(heading),
      ...withGap(halves ?? linesIn(column), gapBetween(inTitle.part, undefined, column)),
    ];
  });
}

function setLine({ title, anchor }: ContentsEntry, whole: Column, layout: Layout, size: number): Strip[] {
  const { part, theme } = layout;
  const unlinked = { ...layout, anchors: new Set<string>() };
  const words = title.filter(({ kind }) => kind !== 'footnote' && kind !== 'anchor');
  const leading = leadingOf(words, part);
  const y = baselineOf(leading, part);
  const strips = boxed(whole, layout, (column) => {
    const lines = setText(words, inset(column, layout, 0, size * 2), unlinked);
    const at = (offset: number): number => atStart(column, layout, offset).x;
    const textEnd = lines.length === 1 ? extentOf(words, unlinked).most : column.width;
    const [slot, number] = pageNumberSlot(anchor, (page) => {
      const { width, draw } = shortLine(String(page), { part: part.child('span.number') }, layout);
      const nodes = draw(atStart(column, layout, column.width - width, width).x, y);
      const [from, to] = [column.width - width - size * 0.4, textEnd + size * 0.4];
      const stroke = { paint: theme.colors.muted, width: 0.7, dash: [0.01, 3], cap: 'round' } as const;
      // A line that has a ground of its own needs no dots to lead the eye.
      if (from <= to || part.hasGround) return nodes;
      return [{ kind: 'path', d: lineBetween([at(from), y], [at(to), y]), stroke }, ...nodes];
    });
    const link: Mark = { kind: 'reference', anchor, tag: layout.tag, box: { ...whole, y: 0, height: leading } };
    return lines.map((line, index) =>
      index < lines.length - 1
        ? { ...line, marks: [link] }
        : { ...line, nodes: [...line.nodes, ...tagged(layout.tag, [slot])], marks: [link, number] },
    );
  });
  return withGap(together(strips, 'never'), gapBetween(part, part, whole));
}

/** Each term is run in before its meaning. */
export function setGlossary({ terms }: Glossary, whole: Column, layout: Layout): Strip[] {
  const parts = layout.part.children(terms, () => 'dd');
  return boxed(whole, layout, (column) =>
    terms.flatMap(({ term, meaning, anchor, span = layout.span }, index) => {
      const inTerm = { ...within(layout, parts[index] ?? layout.part, 'P'), span };
      const lines = boxed(column, inTerm, (inner) =>
        setText(meaning, inner, inTerm, { lead: { name: 'dt', text: term } }),
      );
      return withGap(withAnchor(lines, anchor), gapBetween(parts[index - 1], parts[index], column));
    }),
  );
}

/** Its numbers are those of the last pass, so the book is laid out until they no longer change. */
export function setIndex({ terms }: Index, column: Column, around: Layout): Strip[] {
  const layout = { ...around, anchors: new Set(terms.flatMap(({ anchors }) => anchors)) };
  return terms.flatMap(({ term, initial, anchors }, index) => {
    const byPage = new Map(anchors.toReversed().map((anchor) => [layout.pages.get(anchor), anchor]));
    const numbers = [...byPage]
      .flatMap(([page, anchor]) => (page === undefined ? [] : [{ page, anchor }]))
      .sort((a, b) => a.page - b.page)
      .filter(({ page }) => !(byPage.has(page - 1) && byPage.has(page + 1)))
      .flatMap(({ page, anchor }): BookInline[] => [
        ...plain(byPage.has(page - 1) && byPage.has(page - 2) ? '–' : ', '),
        { kind: 'reference', anchor, children: plain(String(page)) },
      ]);
    const inLine = within(layout, 'div.line', 'P');
    const lines = setPart([...plain(term), ...numbers], column, inLine);
    if (initial === terms[index - 1]?.initial) return lines;
    const inLetter = within(layout, 'div.letter', 'P');
    const letter = keptWithNext(setPart(plain(initial), column, inLetter));
    return [...letter, ...withGap(lines, gapBetween(inLetter.part, inLine.part, column))];
  });
}
