import type { Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { Box, Drawing, DrawNode } from '../drawing/drawing.ts';
import { boxOf, grown, rectanglePath, translation } from '../drawing/geometry.ts';
import { coveringBox, placePicture, REFLECTION_OVERLAP } from '../drawing/picture.ts';
import type { Trim } from './trim.ts';

/** The bleeds that art is usually supplied with, in points: none, 1/8 in and 3 mm. */
export const USUAL_BLEEDS = [0, 9, 8.504];
const PIXELS_PER_POINT_AT_300_DPI = 300 / 72;
const SAME_SHAPE = 0.004;
const MOST_LOST = 0.1;
/** A picture that falls short of the bleed by no more than this needs no reflection. */
const SLACK = 0.1;
/** As shares of the bleed, the farthest first. */
const SPREADS = [1, 0.35];
const SPREAD_DIRECTIONS = 12;

export function hasShapeOf(picture: Drawing, { width, height }: Pick<Box, 'width' | 'height'>): boolean {
  return Math.abs(width / height / (picture.width / picture.height) - 1) < SAME_SHAPE;
}

/** The box that the picture was made for: the trim, or the trim with a bleed that its shape or pixel size gives away. */
function frameOf(picture: Drawing, trim: Box): Box {
  const frames = USUAL_BLEEDS.map((bleed) => grown(trim, bleed));
  const fitting = frames.filter((frame) => hasShapeOf(picture, frame));
  const isExact = ({ width }: Box): boolean =>
    Math.abs(width * PIXELS_PER_POINT_AT_300_DPI - picture.width / 0.75) < 4 || Math.abs(width - picture.width) < 0.2;
  return fitting.find(isExact) ?? fitting[0] ?? trim;
}

/** Art that ends at its outline gets its bleed from copies of itself, shifted outwards and shown only beyond the cut. */
function spreadPast(outline: string, art: readonly DrawNode[], whole: Box): DrawNode[] {
  const copies = SPREADS.flatMap((reach) =>
    Array.from({ length: SPREAD_DIRECTIONS }, (_, step): DrawNode => {
      const angle = (2 * Math.PI * step) / SPREAD_DIRECTIONS;
      const distance = -whole.x * reach;
      return {
        kind: 'group',
        transform: translation(distance * Math.cos(angle), distance * Math.sin(angle)),
        children: art,
      };
    }),
  );
  const beyond = { d: rectanglePath(whole) + outline, evenOdd: true };
  const children: DrawNode[] = [{ kind: 'group', ink: 'drop', clip: beyond, children: copies }, ...art];
  return [{ kind: 'group', clip: { d: rectanglePath(whole) }, children }];
}

/** A picture as a whole face. It covers the trim; whatever bleed it lacks is filled with its reflection. */
export function pictureNodes(picture: Drawing, cut: Trim, bleed: number, at: Span, problems: Problems): DrawNode[] {
  const [trim, { outline, outlinePage }] = [boxOf(cut), cut];
  if (outline !== undefined && outlinePage && hasShapeOf(picture, outlinePage))
    return spreadPast(outline, placePicture(picture, outlinePage), grown(trim, bleed));
  const frame = frameOf(picture, trim);
  const { x, y, width, height } = coveringBox(picture, frame);
  const lost = 1 - (frame.width * frame.height) / (width * height);
  if (lost > MOST_LOST && !picture.framing) {
    problems.warning(
      'image-cropped',
      at,
      `${Math.round(lost * 100)}% of this picture is cut off, because it is not the piece’s shape`,
      {
        hint: 'crop it to the piece’s proportions, or place it with `<img>` in a template',
      },
    );
  }
  const flips = (start: number, length: number, room: number): [number, number][] =>
    Math.max(start, room - start - length) <= SLACK - bleed
      ? [[1, 0]]
      : [
          [-1, 2 * start + REFLECTION_OVERLAP],
          [-1, 2 * (start + length) - REFLECTION_OVERLAP],
          [1, 0],
        ];
  const shown = placePicture(picture, { x, y, width, height });
  const children = flips(x, width, trim.width).flatMap(([a, e]) =>
    flips(y, height, trim.height).flatMap(([d, f]): DrawNode[] =>
      a > 0 && d > 0 ? shown : [{ kind: 'group', ink: 'drop', transform: [a, 0, 0, d, e, f], children: shown }],
    ),
  );
  return [{ kind: 'group', clip: { d: rectanglePath(grown(trim, bleed)) }, children }];
}
