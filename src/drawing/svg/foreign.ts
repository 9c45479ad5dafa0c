// The HTML that drawing programs put in a `<foreignObject>`: draw.io's labels, and Figma's blurs and angular gradients.
import valueParser from 'postcss-value-parser';
import { Problems } from '../../diagnostics/problems.ts';
import { boundsOf } from '../bounds.ts';
import { alphaOf, mixColors, WHITE } from '../color.ts';
import type { Box, Color, DrawNode, GroupNode } from '../drawing.ts';
import { centreOf, grown, inverseOf, overlapOf, type Point, polygonPath, rectanglePath } from '../geometry.ts';
import { withClipPath } from './effects.ts';
import { clipped, faded, geometryBounds, transformed } from './groups.ts';
import { Reader } from './reader.ts';
import type { Scope } from './scope.ts';
import { textIn } from './tree.ts';
import { argumentsOf } from './values.ts';
import { drawLabel, isLabel } from './wrapped-text.ts';

const WEDGES = 360;

export function drawForeignObject(scope: Scope): DrawNode[] {
  if (isLabel(scope)) return drawLabel(scope);
  const [div, ...others] = scope.children;
  const isWordless = textIn(scope.element).trim() === '';
  if (!div && isWordless) return [];
  const isBare = div?.element.name === 'div' && div.element.children.length === 0 && others.length === 0 && isWordless;
  const box = {
    x: scope.length('x', 'width') ?? 0,
    y: scope.length('y', 'height') ?? 0,
    width: scope.length('width', 'width') ?? 0,
    height: scope.length('height', 'height') ?? 0,
  };
  const nodes = isBare ? (backdropBlur(div, box) ?? angularGradient(div, box)) : undefined;
  return nodes ?? scope.reader.unsupported(scope.element, 'HTML (`<foreignObject>`)') ?? [];
}

/**
 * draw.io follows each label with a stand-in for programs that read no HTML: one line of plain text, cut short to fit.
 * That is printed only where the label cannot be. Manifests know the picture by the stand-in's fonts.
 */
export function labelOrStandIn(foreign: Scope, standIn: DrawNode[]): DrawNode[] {
  const { reader, element } = foreign;
  const trial = new Reader({ ...reader.hooks, isLenient: false }, new Problems(), reader);
  const label = drawLabel(foreign.readBy(trial));
  reader.spend(element, trial.shapes - reader.shapes);
  if (!trial.hasFailed) return faded(label, foreign.share('opacity') ?? 1);
  const reason = trial.problems.list.find(({ severity }) => severity === 'error')?.message;
  const hint = 'keep to plain, bold, italic and coloured text in it, or export the diagram as a PNG';
  reader.ignored(element, `this label prints as one plain line, which may be cut short: ${reason}`, hint);
  return standIn;
}

/** An empty filter, which `withBackdrops` fills once the whole picture is read. */
function backdropBlur(div: Scope, box: Box): DrawNode[] | undefined {
  const [, radius] = /^blur\(([^()]*)\)$/.exec(div.own('backdrop-filter') ?? '') ?? [];
  if (radius === undefined) return undefined;
  const deviation = div.measure('backdrop-filter', radius, 1) ?? 0;
  if (!(deviation > 0)) return [];
  div.reader.spend(div.element, div.reader.shapes / 20 + 200);
  div.reader.hasBackdrops = true;
  const markup = `<feGaussianBlur stdDeviation="${deviation}" color-interpolation-filters="sRGB"/>`;
  const filter = { region: grown(box, 3 * deviation), markup, shadow: true };
  const blur = clipped([{ kind: 'group', filter, children: [] }], { d: rectanglePath(box) });
  // The clip of an HTML element counts from its own corner.
  const inside = transformed(blur, [1, 0, 0, 1, -box.x, -box.y]);
  const shown = withClipPath(div, inside, () => geometryBounds(inside));
  return transformed(shown, [1, 0, 0, 1, box.x, box.y]);
}

function isBackdrop({ filter, children }: GroupNode): boolean {
  return filter !== undefined && children.length === 0;
}

function holdsBackdrop(node: DrawNode): node is GroupNode {
  return node.kind === 'group' && (isBackdrop(node) || node.children.some(holdsBackdrop));
}

/** Gives each blur of the background what was drawn before it. */
export function withBackdrops(nodes: readonly DrawNode[], behind: readonly DrawNode[] = []): DrawNode[] {
  return nodes.map((node, index) => {
    if (!holdsBackdrop(node)) return node;
    const box = boundsOf([node]);
    const near = [...behind, ...nodes.slice(0, index)].filter((earlier) => {
      const bounds = boundsOf([earlier]);
      return box && bounds && overlapOf(grown(box, Math.max(box.width, box.height)), bounds);
    });
    const under = transformed(near, node.transform && inverseOf(node.transform));
    return { ...node, children: isBackdrop(node) ? under : withBackdrops(node.children, under) };
  });
}

/** A `conic-gradient()` as Figma writes it, with an angle at each stop. It is drawn as thin wedges. */
function angularGradient(div: Scope, box: Box): DrawNode[] | undefined {
  const [gradient] = valueParser(div.own('background') ?? '').nodes;
  if (gradient?.type !== 'function' || gradient.value !== 'conic-gradient') return undefined;
  const [[from, start = ''] = [], ...given] = argumentsOf(gradient);
  const degreesIn = (text = ''): number => (text.endsWith('deg') ? Number(text.slice(0, -3)) : Number.NaN);
  const stops = given.map(([color = '', angle]) => ({ color: div.color('background', color), at: degreesIn(angle) }));
  const isRead = Number.isFinite(stops.reduce((sum, { at }) => sum + at, degreesIn(start)));
  if (from !== 'from' || stops.length === 0 || !isRead) return undefined;
  div.reader.spend(div.element, WEDGES + stops.length);

  const colorAt = (degrees: number): Color => {
    const after = stops.find(({ at }) => at >= degrees) ?? stops.at(-1);
    const before = stops.findLast(({ at }) => at < degrees) ?? after;
    if (!before?.color || !after?.color) return '#00000000';
    const share = after.at > before.at ? (degrees - before.at) / (after.at - before.at) : 0;
    // Browsers weigh each colour by its alpha, so that a clear stop tints nothing.
    const [a, b] = [alphaOf(before.color) * (1 - share), alphaOf(after.color) * share];
    const hue = mixColors(before.color, after.color, a + b > 0 ? b / (a + b) : 0).slice(0, 7);
    return hue + mixColors(before.color, after.color, share).slice(7);
  };
  const centre = centreOf(box);
  const rim = (wedge: number): Point => {
    const radians = ((degreesIn(start) + (360 * wedge) / WEDGES) * Math.PI) / 180;
    const reach = 0.55 * Math.hypot(box.width, box.height);
    return [centre[0] + reach * Math.sin(radians), centre[1] - reach * Math.cos(radians)];
  };
  const colors = Array.from({ length: WEDGES }, (_, index) => colorAt((360 * (index + 0.5)) / WEDGES));
  // Each wedge reaches under the next ones, so that no seam shows. They must be opaque for that, and a mask fades them.
  const wedges = (fillOf: (color: Color) => Color): DrawNode[] =>
    colors.map((color, index) => {
      const d = polygonPath([centre, rim(index), rim(Math.min(index + WEDGES / 8, WEDGES))]);
      return { kind: 'path', d, fill: fillOf(color) };
    });
  const isOpaque = colors.every((color) => alphaOf(color) === 1);
  const mask = isOpaque ? undefined : { nodes: wedges((color) => mixColors('#000000', WHITE, alphaOf(color))) };
  const children = wedges((color) => color.slice(0, 7));
  return faded([{ kind: 'group', clip: { d: rectanglePath(box) }, mask, children }], div.share('opacity') ?? 1);
}
