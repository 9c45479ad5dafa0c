import type { Drawing, DrawNode } from '../../drawing/drawing.ts';
import { grown, IDENTITY, rectanglePath, stampInside } from '../../drawing/geometry.ts';
import { tagged } from '../../drawing/structure.ts';
import { type Book, type Cover, plain } from '../book.ts';
import { fanOf } from '../draw/fan.ts';
import { BLEED } from '../theme.ts';
import { setEmpty, setPart } from './boxes.ts';
import { type Layout, within } from './context.ts';
import { inTurn } from './headings.ts';
import { type Column, heightOf, type Strip, stacked } from './strip.ts';
import { extentOf } from './text.ts';

/** A page that is all the designer's own. */
export function wholePage(drawing: Drawing, description: string, layout: Layout): DrawNode[] {
  return withinBleed(
    tagged({ role: 'Figure', description }, [{ kind: 'stamp', drawing, transform: IDENTITY }]),
    layout,
  );
}

function withinBleed(children: DrawNode[], { theme }: Layout): DrawNode[] {
  return [{ kind: 'group', clip: { d: rectanglePath(grown({ x: 0, y: 0, ...theme.page }, BLEED)) }, children }];
}

export function coverNodes(book: Book, cover: Cover, around: Layout): DrawNode[] {
  if (cover.kind === 'drawn') return wholePage(cover.drawing, book.title, around);
  const { width, height } = around.theme.page;
  const hasPictures = cover.pictures.length > 0;
  const layout = within(around, hasPictures ? 'div.cover.pictured' : 'div.cover');
  const column = { x: width * 0.1, width: width * 0.8 };
  const line = (name: string, text: string | undefined, share: number): readonly [Layout, Strip[]] => {
    const inLine = within(layout, `div.${name}`, 'P');
    return [inLine, text ? fitted(text, column, height * share, inLine) : []];
  };
  const inRule = within(layout, 'hr');
  const heading = inTurn(column, [
    line('title', book.title, 0.22),
    [inRule, setEmpty(column, inRule)],
    line('subtitle', book.subtitle, 0.1),
  ]);
  const foot = inTurn(column, [line('facts', cover.facts.join('  ·  '), 0.05), line('author', book.author, 0.04)]);
  const fan = { x: width * 0.08, y: height * 0.45, width: width * 0.84, height: height * 0.37 };
  const ground = layout.part.holding();
  const nodes = [
    ...(ground
      ? layout.design.painter.paint(ground, layout.part.style.fontSize, { x: 0, y: 0, width, height }, true)
      : []),
    ...stacked(heading, 0, height * (hasPictures ? 0.24 : 0.36) - heightOf(heading) / 2).nodes,
    ...(hasPictures ? [stampInside(fanOf(cover.pictures), fan)] : []),
    ...stacked(foot, 0, height * 0.9 - heightOf(foot) / 2).nodes,
  ];
  return withinBleed(nodes, layout);
}

/** In the largest type, up to the part's own, that cuts no word and keeps within the height. */
function fitted(text: string, column: Column, height: number, layout: Layout): Strip[] {
  const content = plain(text);
  const { margin, across } = layout.part.edges(column.width);
  const room = column.width - margin[1] - margin[3] - across;
  let scale = Math.min(1, (room - 0.01) / Math.max(1, extentOf(content, layout).least));
  for (let tries = 20; ; tries--, scale *= 0.92) {
    const lines = setPart(content, column, within(layout, layout.part.scaled(scale)));
    if (heightOf(lines) <= height || tries === 0) return lines;
  }
}
