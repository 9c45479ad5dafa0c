import type { Problems } from '../../diagnostics/problems.ts';
import { hashOf } from '../../source/hash.ts';
import type { Drawing, DrawNode, View } from '../drawing.ts';
import { boxOf, IDENTITY, POINTS_PER_PIXEL, rectanglePath, scaling, transformBox } from '../geometry.ts';
import { restroked } from '../picture.ts';
import { fitting, viewBoxOf } from './coordinates.ts';
import { CONTENT, drawElement, drawInto } from './elements.ts';
import { withBackdrops } from './foreign.ts';
import { clipped, isolated, transformed } from './groups.ts';
import type { SvgHooks } from './hooks.ts';
import { drawImage } from './image.ts';
import { GivenUp, Reader } from './reader.ts';
import { Scope, type SvgDocument } from './scope.ts';
import { Stylesheet } from './stylesheet.ts';
import { parseTree } from './tree.ts';
import { parseSvgColor } from './values.ts';

/** What a browser gives a picture that states no size. */
const DEFAULT_SIZE = { width: 300, height: 150 };
const TO_POINTS = scaling(POINTS_PER_PIXEL);

/** Reads an SVG into a drawing of its own size. It opens nothing and runs nothing; what it cannot draw is an error. */
export function readSvg(text: string, hooks: SvgHooks, problems: Problems): Drawing | undefined {
  const reader = new Reader(hooks, problems);
  try {
    const drawing = readDocument(text, reader, hooks.hashedText);
    return reader.hasFailed ? undefined : drawing;
  } catch (error) {
    if (error instanceof GivenUp) return undefined;
    throw error;
  }
}

function draw(scope: Scope): DrawNode[] {
  const { name } = scope.element;
  return drawElement(scope, name === 'image' ? (image) => drawImage(image, readDocument) : CONTENT.get(name));
}

function readDocument(text: string, reader: Reader, hashedText = text): Drawing {
  const tree = parseTree(text, reader);
  const document: SvgDocument = { reader, tree, stylesheet: new Stylesheet(tree, reader), draw };
  const root = new Scope(document, tree.root, { viewport: DEFAULT_SIZE, scale: 1 });
  const box = boxOf(sizeOf(root));
  const clip = reader.hooks.clip === true;
  // A transform or a filter acts on what has already been cut to size.
  const clipsFirst = clip && (root.own('transform') ?? root.own('filter')) !== undefined;
  let whole = drawElement(root, (scope) => drawInto(scope, box, clipsFirst));
  if (reader.hasFixedStrokes) whole = restroked(whole, IDENTITY);
  if (reader.hasBackdrops) whole = withBackdrops(whole);

  const background = parseSvgColor(root.own('background-color') ?? root.own('background') ?? '');
  // A picture looks the same on any card: it blends only with itself and its own background.
  if (clip && !background) whole = isolated(whole);
  const clips = clip && !clipsFirst;
  const d = rectanglePath(box);
  const cut = clips ? clipped(whole, { d }) : whole;
  const shown: DrawNode[] = background ? [{ kind: 'path', d, fill: background }, ...cut] : cut;
  // Manifests that users have stored hold this key and size.
  const key = hashOf(hashedText, `${clip}`, [...reader.dependencies].join());
  const size = { width: box.width * POINTS_PER_PIXEL, height: box.height * POINTS_PER_PIXEL };
  const [viewBox, aspect] = [viewBoxOf(root), root.own('preserveAspectRatio')];
  const view: View = {
    box: viewBox && transformBox(TO_POINTS, transformBox(fitting(viewBox, box, aspect), viewBox)),
    aspect,
    uncut: shown === whole ? undefined : transformed(whole, TO_POINTS),
    background,
    clips,
    isShapeless: aspect === 'none' && ['width', 'height'].some((axis) => root.own(axis)?.endsWith('%') ?? true),
    hasFixedStrokes: reader.hasFixedStrokes,
  };
  return { key, ...size, nodes: transformed(shown, TO_POINTS), view };
}

/** In pixels. A missing side follows from the other and the `viewBox`. */
function sizeOf(root: Scope): { width: number; height: number } {
  const stated = (axis: 'width' | 'height'): number | undefined =>
    root.own(axis)?.endsWith('%') ? undefined : root.length(axis, axis);
  const [statedWidth, statedHeight, viewBox] = [stated('width'), stated('height'), viewBoxOf(root)];
  const ratio = viewBox && viewBox.width / viewBox.height;
  const width = statedWidth ?? (ratio && statedHeight ? statedHeight * ratio : (viewBox ?? DEFAULT_SIZE).width);
  const height = statedHeight ?? (ratio ? width / ratio : DEFAULT_SIZE.height);
  if ([width, height].every((side) => side > 1e-6 && side < 1e9)) return { width, height };
  root.reader.invalid(
    root.element,
    'this SVG picture has no usable size',
    'give `<svg>` a `width` and a `height` above zero',
  );
  throw new GivenUp();
}
