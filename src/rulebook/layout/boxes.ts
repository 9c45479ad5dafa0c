import { mixColors, WHITE } from '../../drawing/color.ts';
import type { DrawNode } from '../../drawing/drawing.ts';
import { rectanglePath } from '../../drawing/geometry.ts';
import type { BookBlock, BookText } from '../book.ts';
import { atStart, displayStyle, inset, type Layout, scaled, taggedAs } from './context.ts';
import {
  between,
  type Column,
  endingWith,
  filled,
  framed,
  keptWithNext,
  type Strip,
  strip,
  together,
  withGap,
} from './strip.ts';
import { setText } from './text.ts';

type BoxBlock = Extract<BookBlock, { kind: 'box' }>;

export function setBox(block: BoxBlock, column: Column, layout: Layout): Strip[] {
  const { size, colors } = layout.theme;
  const inside = { ...scaled(layout, layout.isNested ? 1 : 0.95), isNested: true };
  const inner = inset(column, layout, size * 1.1, size * 0.85);
  const color = block.tone === 'example' ? colors.accentText : colors.headingText;
  const title = keptWithNext(
    setText(block.title ?? [], displayStyle(inside, 1.08, color), inner, taggedAs(inside, 'P')),
  );
  const body = withGap(layout.flow(block.blocks, inner, inside), title.length > 0 ? size * 0.2 : 0);
  const padding = size * (block.tone === 'quote' ? 0.15 : 0.6);
  const strips = [strip(padding, [], 'never'), ...title, ...endingWith(body, 'never'), strip(padding)];
  return framed(together(strips, 'avoid'), (top, bottom) => ground(block.tone, column, top, bottom, layout));
}

function ground(tone: BoxBlock['tone'], column: Column, top: number, bottom: number, layout: Layout): DrawNode[] {
  const { size, colors } = layout.theme;
  const box = between(column, top, bottom);
  const edge = { ...box, ...atStart(column, layout, 0, size * 0.28) };
  const d = rectanglePath(box, size * 0.35);
  if (tone === 'quote') return [filled(edge, colors.rule)];
  if (tone === 'note') {
    const stroke = { paint: mixColors(colors.heading, WHITE, 0.35), width: 0.8 };
    return [{ kind: 'path', d, fill: colors.note, stroke }];
  }
  return [{ kind: 'group', clip: { d }, children: [filled(box, colors.tint), filled(edge, colors.accent)] }];
}

export function setCode(text: string, column: Column, layout: Layout): Strip[] {
  const { size, colors } = layout.theme;
  const content: BookText = [{ kind: 'code', text }];
  const paragraph: BookBlock = { kind: 'paragraph', content, isSmall: true };
  const lines = layout.flow([paragraph], inset(column, layout, size * 0.7, size * 0.7), { ...layout, isNested: true });
  const strips = [strip(size * 0.5, [], 'never'), ...endingWith(withGap(lines, 0), 'never'), strip(size * 0.5)];
  return framed(together(strips, 'avoid'), (top, bottom) => [filled(between(column, top, bottom), colors.tint, 3)]);
}
