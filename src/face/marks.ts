import { WHITE } from '../drawing/color.ts';
import type { Drawing, DrawNode } from '../drawing/drawing.ts';
import { ellipsePath, polygonPath, rectanglePath } from '../drawing/geometry.ts';
import { drawingOf } from '../drawing/key.ts';
import type { Fonts } from '../fonts/fonts.ts';
import type { Row } from '../game/game.ts';
import type { OwnWords } from '../language/own-words.ts';
import { textLine } from '../text/label.ts';
import { POINTS_PER_MM, type Trim } from './trim.ts';

export type MarkName = 'stand-in' | 'home-made';

export interface Mark {
  readonly name: MarkName;
  readonly drawing: Drawing;
}

const INK = '#333333';
const HEIGHT = 7.6;
const SYMBOL = 4.4;
/** A narrower piece gets the symbol without its word. */
const ROOM_FOR_WORD = 38 * POINTS_PER_MM - 0.001;

export function markNameOf(row: Row): MarkName | undefined {
  if (row.isHomeMade) return 'home-made';
  return row.provenance === 'stand-in' ? 'stand-in' : undefined;
}

/** A diamond for a stand-in and a ring for a home-made card, on white so that they show on any art. */
export function drawMark(name: MarkName, trim: Trim, fonts: Fonts, words: OwnWords): Drawing {
  const hasWord = Math.min(trim.width, trim.height) >= ROOM_FOR_WORD;
  const height = hasWord ? HEIGHT : SYMBOL;
  const [middle, reach] = [height / 2, SYMBOL / 2];
  const centre = hasWord ? middle + 0.6 : middle;
  const symbol: DrawNode =
    name === 'stand-in'
      ? {
          kind: 'path',
          d: polygonPath([
            [centre, middle - reach],
            [centre + reach, middle],
            [centre, middle + reach],
            [centre - reach, middle],
          ]),
          fill: INK,
          stroke: { paint: WHITE, width: 0.5 },
        }
      : {
          kind: 'path',
          d: ellipsePath({ x: centre - 1.6, y: middle - 1.6, width: 3.2, height: 3.2 }),
          fill: WHITE,
          stroke: { paint: INK, width: 0.8 },
        };
  if (!hasWord) return drawingOf(height, height, [symbol]);
  const left = centre + reach + 1.2;
  const word = textLine(fonts, words.say(name === 'stand-in' ? 'mark_stand_in' : 'mark_home_made'), {
    size: 6,
    weight: 600,
    color: INK,
    x: left,
    y: middle + 1.8,
  });
  const width = left + word.width + 2.8;
  const pill: DrawNode = {
    kind: 'path',
    d: rectanglePath({ x: 0, y: 0, width, height }, middle),
    fill: WHITE,
    stroke: { paint: '#999999', width: 0.25 },
  };
  return drawingOf(width, height, [pill, symbol, ...word.nodes]);
}
