import { rectanglePath } from '../../drawing/geometry.ts';
import { type BookText, wordsOf } from '../book.ts';
import { atStart, bodyStyle, displayStyle, inset, type Layout, taggedAs, withRoomFor } from './context.ts';
import {
  AT_TOP,
  between,
  type Column,
  filled,
  framed,
  keptWithNext,
  ruled,
  type Strip,
  strip,
  withMark,
} from './strip.ts';
import { setText } from './text.ts';

export function setHeading(content: BookText, level: number, column: Column, layout: Layout): Strip[] {
  const strips = styled(
    content,
    layout.isNested ? Math.max(2, level) : level,
    column,
    taggedAs(layout, 'H', { level }),
  ).map((each): Strip => ({ ...each, breakAfter: 'never', headingLevel: level }));
  return layout.isNested ? strips : withMark(strips, { kind: 'outline', title: wordsOf(content), level, box: AT_TOP });
}

function styled(content: BookText, level: number, column: Column, layout: Layout): Strip[] {
  const { size, colors } = layout.theme;
  if (level === 1) return banner(content, column, layout);
  if (level === 2) {
    const lines = setText(content, displayStyle(layout, layout.isNested ? 1.15 : 1.32), column, layout);
    return [...lines, strip(size * 0.2, [ruled(column, size * 0.12, colors.rule, 0.7)])];
  }
  if (level === 3) return setText(content, displayStyle(layout, 1.1, colors.accentText), column, layout);
  const style = { ...bodyStyle(layout), weight: 700, color: colors.headingText, isHyphenated: false };
  return setText(content, style, column, layout);
}

function banner(content: BookText, column: Column, layout: Layout): Strip[] {
  const { size, colors, isLowInk } = layout.theme;
  const inner = inset(column, layout, size * 1.35, size * 0.6);
  const style = displayStyle(layout, 1.6, isLowInk ? colors.headingText : colors.onHeading);
  const lines = setText(content, style, inner, layout);
  // Ruby stands above the words, so they move down.
  const drop = withRoomFor(content, style) === style ? 0 : 0.36;
  return framed([strip(size * (0.36 + drop)), ...lines, strip(size * (0.36 - drop))], (top, bottom) => {
    const box = between(column, top, bottom);
    const ground = isLowInk ? ruled(column, bottom - 0.5, colors.heading, 1) : filled(box, colors.heading);
    const children = [ground, filled({ ...box, ...atStart(column, layout, 0, size * 0.6) }, colors.accent)];
    return [{ kind: 'group', clip: { d: rectanglePath(box, size * 0.25) }, children }];
  });
}

/** What stands above the first block of a book with no cover. */
export function setTitle(title: BookText, subtitle: BookText | undefined, column: Column, layout: Layout): Strip[] {
  const { size, colors } = layout.theme;
  const strips = [
    ...setText(title, displayStyle(layout, 2.3), column, taggedAs(layout, 'P')),
    ...setText(
      subtitle ?? [],
      { ...bodyStyle(layout, 1.15), color: colors.muted, isHyphenated: false },
      column,
      taggedAs(layout, 'P'),
    ),
    strip(size * 1.1, [ruled(atStart(column, layout, 0, size * 4), size * 0.6, colors.accent, size * 0.25)]),
  ];
  return keptWithNext(strips);
}
