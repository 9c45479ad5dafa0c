import type { Problems } from '../../diagnostics/problems.ts';
import { hashOf } from '../../source/hash.ts';
import { parseColor } from '../color.ts';
import type { Drawing, DrawNode } from '../drawing.ts';
import { boxOf, POINTS_PER_PIXEL, rectanglePath, scaling } from '../geometry.ts';
import { viewBoxOf } from './coordinates.ts';
import { CONTENT, drawElement, drawInto } from './elements.ts';
import { transformed } from './groups.ts';
import type { SvgHooks } from './hooks.ts';
import { drawImage } from './image.ts';
import { GivenUp, Reader } from './reader.ts';
import { type Picture, Scope } from './scope.ts';
import { Stylesheet } from './stylesheet.ts';
import { parseTree } from './tree.ts';

/** What a browser gives a picture that states no size. */
const DEFAULT_SIZE = { width: 300, height: 150 };

/** Reads an SVG into a drawing of its own size. It opens nothing and runs nothing; what it cannot draw is an error. */
export function readSvg(text: string, hooks: SvgHooks, problems: Problems): Drawing | undefined {
  const errors = problems.errorCount;
  try {
    const drawing = readPicture(text, new Reader(hooks, problems));
    return problems.errorCount === errors ? drawing : undefined;
  } catch (error) {
    if (error instanceof GivenUp) return undefined;
    throw error;
  }
}

function draw(scope: Scope): DrawNode[] {
  const { name } = scope.element;
  return drawElement(scope, name === 'image' ? (image) => drawImage(image, readPicture) : CONTENT.get(name));
}

function readPicture(text: string, reader: Reader): Drawing {
  const tree = parseTree(text, reader);
  const picture: Picture = { reader, tree, stylesheet: new Stylesheet(tree, reader), draw };
  const root = new Scope(picture, tree.root, { viewport: DEFAULT_SIZE, scale: 1 });
  const box = boxOf(sizeOf(root));
  const clip = reader.hooks.clip === true;
  const nodes = drawElement(root, (scope) => drawInto(scope, box, clip));
  const fill = parseColor(root.own('background-color') ?? root.own('background') ?? '');
  const background: DrawNode[] = fill ? [{ kind: 'path', d: rectanglePath(box), fill }] : [];
  return {
    key: hashOf(text, `${clip}`, [...reader.borrowed].join()),
    width: box.width * POINTS_PER_PIXEL,
    height: box.height * POINTS_PER_PIXEL,
    nodes: transformed(background.concat(nodes), scaling(POINTS_PER_PIXEL)),
  };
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
