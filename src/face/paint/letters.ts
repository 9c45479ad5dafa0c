import { alphaOf, BLACK } from '../../drawing/color.ts';
import type { Color, DrawNode, Stroke } from '../../drawing/drawing.ts';
import { lineBetween, linePath, type Point, rectanglePath, translation } from '../../drawing/geometry.ts';
import { transformed } from '../../drawing/svg/groups.ts';
import { drawLetters, type Ink } from '../../text/place.ts';
import { colorIn } from '../css/box-style.ts';
import type { PlacedBox, PlacedFragment } from '../layout/place.ts';
import type { UsedStyle } from '../layout/used-style.ts';
import { isKept } from './canvas.ts';
import { betweenDescenders, type Descent } from './descenders.ts';
import { blurredShadow } from './filter.ts';

const WAVE_POINTS = 8;
const MOST_WAVES = 2_000;

function strokeOf({ style }: PlacedFragment, color?: Color): Stroke | undefined {
  const { WebkitTextStrokeWidth: width, WebkitTextStrokeColor: own } = style;
  return width > 0 ? { paint: color ?? colorIn(style, own), width } : undefined;
}

function letters({ fragment, x, y, turn }: PlacedFragment, ink: Ink): DrawNode[] {
  return transformed(drawLetters(fragment, x, y, ink), turn);
}

/** A copy in one colour, which is not to be searched or copied. */
export function echoOf(text: PlacedFragment, color = BLACK): DrawNode[] {
  return letters(text, { fill: color, stroke: strokeOf(text, color), isEcho: true });
}

export function paintLetters(text: PlacedFragment): DrawNode[] {
  const { style, fragment } = text;
  const { tag } = fragment.item;
  const source = tag.kind === 'text' ? ([tag.id, fragment.lettering?.offset ?? 0] as const) : undefined;
  const fill = colorIn(style, style.WebkitTextFillColor);
  const stroke = strokeOf(text);
  if (!stroke || style.paintOrder[0] !== 'stroke') return letters(text, { fill, stroke, source });
  return [...letters(text, { stroke, isEcho: true }), ...letters(text, { fill, source })];
}

/** The shadows of texts that share a style, as one picture for each blurred shadow. */
export function paintTextShadows(texts: readonly PlacedFragment[], style: UsedStyle): DrawNode[] {
  const children = (style.textShadow ?? []).toReversed().flatMap(({ x, y, blur, color: own }) => {
    const color = colorIn(style, own);
    const copies = texts.flatMap((text) => echoOf(text, blur > 0 ? BLACK : color));
    return transformed(blur > 0 ? blurredShadow(copies, blur / 2, color) : copies, translation(x, y));
  });
  const isAllThatShows =
    alphaOf(colorIn(style, style.WebkitTextFillColor)) === 0 && !style.backgroundClip.includes('text');
  if (isAllThatShows || isKept(texts[0]?.parent)) return children;
  return children.length > 0 ? [{ kind: 'group', ink: 'drop', children }] : [];
}

/** The lines that the text's own element, and those that it flows in, draw under and over it, or else through it. */
export function paintDecorations(text: PlacedFragment, isThrough: boolean): DrawNode[] {
  const nodes: DrawNode[] = [];
  for (let box: PlacedBox | undefined = text.parent; box && !text.isMarker; box = box.parent) {
    const { style, isAnonymous } = box;
    if (!isAnonymous && style.textDecorationLine)
      for (const line of style.textDecorationLine)
        if ((line === 'line-through') === isThrough) nodes.unshift(...decoration(line, style, text));
    if (box.box?.role === 'atom' || box.box?.role === 'float' || box.box?.role === 'absolute') break;
  }
  return transformed(nodes, text.turn);
}

function decoration(line: string, style: UsedStyle, text: PlacedFragment): DrawNode[] {
  const { textDecorationStyle: kind, textDecorationThickness: height = style.fontSize / 10 } = style;
  const { ascent, descent } = text.style.line;
  const under = (text.turn ? descent : 0) + (style.textUnderlineOffset ?? height / 2);
  const through = (text.turn ? 0 : -ascent / 3) - height / 2;
  const y = text.y + (line === 'underline' ? under : line === 'overline' ? -ascent - height : through);
  const [x, { width }] = [text.x + text.fragment.x, text.fragment];
  const paint = colorIn(style, style.textDecorationColor);
  if (!(height > 0 && width > 0)) return [];
  if (kind === 'solid' || kind === 'double') {
    const second = y + (line === 'overline' ? -2 : 2) * height;
    const { lettering } = text.fragment;
    const stretches: Descent[] =
      line === 'underline' && lettering && !text.turn
        ? betweenDescenders(lettering, width, under, height)
        : [[0, width]];
    return (kind === 'solid' ? [y] : [y, second]).map((top) => ({
      kind: 'path',
      d: stretches.map(([from, to]) => rectanglePath({ x: x + from, y: top, width: to - from, height })).join(''),
      fill: paint,
    }));
  }
  const middle = y + height / 2;
  if (kind !== 'wavy') {
    const stroke: Stroke =
      kind === 'dotted'
        ? { paint, width: height, dash: [0, 2 * height], cap: 'round' }
        : { paint, width: height, dash: [2 * height, height] };
    return [{ kind: 'path', d: lineBetween([x, middle], [x + width, middle]), stroke }];
  }
  const steps = WAVE_POINTS * Math.min(MOST_WAVES, Math.ceil(width / (4 * height)));
  const points = Array.from(
    { length: steps + 1 },
    (_, step): Point => [
      x + (width * step) / steps,
      middle + height * (1 + 0.8 * Math.sin((2 * Math.PI * step) / WAVE_POINTS)),
    ],
  );
  return [{ kind: 'path', d: linePath(points), stroke: { paint, width: height, join: 'round' } }];
}
