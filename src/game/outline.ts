// The line that `shape: FILE.svg` is cut along.
import { spanWithin } from '../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { Box, Drawing, DrawNode, Matrix, Outline } from '../drawing/drawing.ts';
import { boxOf, compose, grown, IDENTITY, scaling, transformBox } from '../drawing/geometry.ts';
import { pathBounds, pathCovers, pointsAlong, transformPath } from '../drawing/path.ts';
import { intersectionOf, loopsOf, unitedPath } from '../drawing/regions.ts';
import type { SvgHooks } from '../drawing/svg/hooks.ts';
import { readSvg } from '../drawing/svg/read.ts';
import type { Files } from '../source/files.ts';
import type { SourceScalar } from '../source/node.ts';
import { fromPoints, type Size } from '../units/length.ts';
import { quoted } from './nodes.ts';

/** In any one unit. */
export interface Silhouette {
  readonly d: string;
  readonly bounds: Box;
  /** The file's own page. */
  readonly page?: Box;
  /** Set where the file gives its size in a unit of paper. */
  readonly trueSize?: Size;
}

/** Every file is worked on at this size, so that one tolerance suits them all. */
const WORKING_SIZE = 600;
/** Gaps and specks smaller than this, at the working size, are slips of the pen. */
const SLIP = 2;
const PAPER_UNITS = /<svg\b[^>]*\s(?:width|height)\s*=\s*["'][\d.\s]+(?:mm|cm|in|pt|pc)\s*["']/;
const NOTHING: Drawing = { key: '', width: 1, height: 1, nodes: [] };

/** Words and bitmaps are art, and no part of the edge. */
const SHAPES_ONLY: Omit<SvgHooks, 'locate'> = {
  isLenient: true,
  image: () => NOTHING,
  typesetter: {
    fontFor: () => ({ family: '', ids: [], metrics: { ascent: 1, descent: 0, lineGap: 0, xHeight: 0.5 } }),
    lines: () => [],
  },
};

/** All that the file fills or encloses, as one piece. */
export function readSilhouette(
  { text: path, span }: SourceScalar,
  files: Files,
  problems: Problems,
): Silhouette | undefined {
  const file = files.resolve(path, span, problems);
  const text = file === undefined ? undefined : files.text(file, span, problems);
  if (file === undefined || text === undefined) return undefined;
  const locate: SvgHooks['locate'] = (offset) => spanWithin({ file, line: 1, column: 1 }, text, offset);
  const drawing = readSvg(text, { ...SHAPES_ONLY, locate }, problems);
  if (!drawing) return undefined;
  const scale = WORKING_SIZE / Math.max(drawing.width, drawing.height);
  const page = transformBox(scaling(scale), boxOf(drawing));
  const shapes = shapesIn(drawing.view?.uncut ?? drawing.nodes, scaling(scale), []);
  const refuse = (fault: string, hint: string): undefined =>
    problems.error('shape-invalid', span, `${quoted(path)} ${fault}`, { hint });
  const allPaths = shapes.flatMap(({ outline, clips }) => [outline, ...clips]);
  if (allPaths.reduce((points, { d }) => points + d.split(/[LC]/).length, 0) > LIMITS.outlinePoints.most)
    return reportLimit(
      problems,
      'outlinePoints',
      span,
      quoted(path),
      'save the edge alone, simplified, as a file of its own',
    );
  if (
    allPaths.some(({ d }) =>
      pointsAlong(d)
        .flat()
        .some((at) => Math.abs(at) > 100 * WORKING_SIZE),
    )
  )
    return refuse('has a shape far outside its page', 'delete that shape, or fit the page to the drawing');

  const isBackdrop = ({ outline, clips }: Shape): boolean =>
    clips.length === 0 && pathCovers(outline.d, grown(page, -SLIP));
  const [first, ...others] = shapes;
  const drawn = first?.isFilled && isBackdrop(first) && others.some(({ isFilled }) => isFilled) ? others : shapes;
  const visible = ({ outline, clips }: Shape): Outline =>
    clips.reduce((shown, clip) => ({ d: intersectionOf(shown, clip) }), outline);
  // Bare lines are drawn as for a cutter, where one loop within another is a hole.
  const lines = drawn.filter(({ isFilled }) => !isFilled).map((shape) => unitedPath([visible(shape)]));
  const filled = drawn.filter(({ isFilled }) => isFilled).map(visible);
  const whole = unitedPath([...filled, { d: [...new Set(lines)].join(''), evenOdd: true }]);
  const loops = loopsOf(whole).filter(({ area }) => Math.abs(area) > SLIP ** 2);
  const islands = loops.filter(({ area }) => area > 0).length;
  const d = loops.map((loop) => loop.d).join('');
  const bounds = pathBounds(d);
  if (!bounds)
    return refuse(
      'has no closed shape to cut along',
      'draw the edge as a filled shape, or join its lines into one closed path',
    );
  if (islands > 1)
    return refuse(
      `would fall into ${islands} separate pieces`,
      'make its shapes touch, or draw one closed line around them all',
    );
  const trueSize = { width: fromPoints(bounds.width / scale), height: fromPoints(bounds.height / scale) };
  return { d, bounds, page, trueSize: PAPER_UNITS.test(text) ? trueSize : undefined };
}

interface Shape {
  readonly outline: Outline;
  readonly isFilled: boolean;
  readonly clips: readonly Outline[];
}

function shapesIn(nodes: readonly DrawNode[], matrix: Matrix, clips: readonly Outline[]): Shape[] {
  return nodes.flatMap((node): Shape[] => {
    if (node.kind === 'stamp') return shapesIn(node.drawing.nodes, compose(matrix, node.transform), clips);
    if (node.kind === 'group') {
      const inner = compose(matrix, node.transform ?? IDENTITY);
      const own = node.clip ? [{ ...node.clip, d: transformPath(inner, node.clip.d) }] : [];
      return node.filter?.shadow ? [] : shapesIn(node.children, inner, [...clips, ...own]);
    }
    if (node.kind !== 'path') return [];
    const [d, isFilled] = [transformPath(matrix, node.d), node.fill !== undefined];
    const closed = isFilled ? d : d.split(/(?=M)/).filter(isClosed).join('');
    return closed === '' ? [] : [{ outline: { d: closed, evenOdd: node.evenOdd || !isFilled }, isFilled, clips }];
  });
}

function isClosed(stroke: string): boolean {
  const points = pointsAlong(stroke);
  const [[fromX, fromY] = [0, 0], [toX, toY] = [0, 0]] = [points[0], points.at(-1)];
  return stroke.includes('Z') || Math.hypot(toX - fromX, toY - fromY) < SLIP;
}
