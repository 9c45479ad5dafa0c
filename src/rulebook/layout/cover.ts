import { mixColors } from '../../drawing/color.ts';
import type { DrawNode } from '../../drawing/drawing.ts';
import { IDENTITY, polygonPath, rectanglePath, stampInside } from '../../drawing/geometry.ts';
import { tagged } from '../../drawing/structure.ts';
import { type Book, type Cover, plain } from '../book.ts';
import { fanOf } from '../draw/fan.ts';
import { bodyStyle, displayStyle, type Layout, type TypeStyle, taggedAs } from './context.ts';
import { type Column, filled, heightOf, ruled, type Strip, stacked, strip } from './strip.ts';
import { extentOf, setText } from './text.ts';

export function coverNodes(book: Book, cover: Cover, layout: Layout): DrawNode[] {
  const { page, colors, size, isLowInk } = layout.theme;
  const whole = { x: 0, y: 0, ...page };
  if (cover.kind === 'drawn') {
    const stamp: DrawNode = { kind: 'stamp', drawing: cover.drawing, transform: IDENTITY };
    return [
      {
        kind: 'group',
        clip: { d: rectanglePath(whole) },
        children: tagged({ role: 'Figure', description: book.title }, [stamp]),
      },
    ];
  }
  const { width, height } = page;
  const column = { x: width * 0.1, width: width * 0.8 };
  const hasPictures = cover.pictures.length > 0;
  const horizon = height * (hasPictures ? 0.62 : 0.72);
  const slope = (top: number, bottom: number, fill: string): DrawNode => {
    const rise = width * 0.05;
    const d = polygonPath([
      [0, top + rise],
      [width, top - rise],
      [width, bottom - rise],
      [0, bottom + rise],
    ]);
    return { kind: 'path', d, fill };
  };
  const centred = { align: 'center', isOneColor: true } as const;
  const ink = isLowInk ? colors.headingText : colors.onHeading;
  const soft = mixColors(ink, colors.heading, 0.15);
  const heading = [
    ...fitted(book.title, { ...displayStyle(layout, 4.2, ink), ...centred }, column, height * 0.22, layout),
    strip(size * 2, [ruled({ x: width / 2 - size * 2, width: size * 4 }, size, colors.accent, size * 0.28)]),
    ...fitted(book.subtitle, { ...bodyStyle(layout, 1.45), ...centred, color: soft }, column, height * 0.1, layout),
  ];
  const factStyle = { ...displayStyle(layout, 1.2), ...centred };
  const foot = [
    ...fitted(cover.facts.join('  ·  '), factStyle, column, height * 0.05, layout),
    ...fitted(book.author, { ...bodyStyle(layout), ...centred, color: colors.muted }, column, height * 0.04, layout),
  ];
  const fan = { x: width * 0.08, y: height * 0.45, width: width * 0.84, height: height * 0.37 };
  const children = [
    ...(isLowInk ? [] : [filled(whole, colors.tint), slope(-height, horizon, colors.heading)]),
    slope(horizon - 0.5, horizon + size * 0.8, colors.accent),
    ...stacked(heading, 0, height * (hasPictures ? 0.24 : 0.36) - heightOf(heading) / 2).nodes,
    ...(hasPictures ? [stampInside(fanOf(cover.pictures), fan)] : []),
    ...stacked(foot, 0, height * 0.9 - heightOf(foot) / 2).nodes,
  ];
  return [{ kind: 'group', clip: { d: rectanglePath(whole) }, children }];
}

/** In the largest type, up to the style's own, that cuts no word and keeps within the height. */
function fitted(text: string | undefined, style: TypeStyle, column: Column, height: number, layout: Layout): Strip[] {
  const content = plain(text ?? '');
  let scale = Math.min(1, column.width / Math.max(1, extentOf(content, style, layout).least));
  for (let tries = 20; ; tries--, scale *= 0.92) {
    const smaller = { ...style, size: style.size * scale, leading: style.leading * scale * 0.94 };
    const lines = setText(content, smaller, column, taggedAs(layout, 'P'));
    if (heightOf(lines) <= height || tries === 0) return lines;
  }
}
