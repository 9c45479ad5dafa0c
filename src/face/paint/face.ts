// Paints a face's boxes in the order of CSS 2, appendix E.
import type { DrawNode, Outline } from '../../drawing/drawing.ts';
import { grown } from '../../drawing/geometry.ts';
import { pathCovers } from '../../drawing/path.ts';
import { clipped, faded, transformed } from '../../drawing/svg/groups.ts';
import { inkOf } from '../inspect/ink.ts';
import { isPlacedBox, type PlacedBox, type PlacedFragment } from '../layout/place.ts';
import { type BoxLook, isBare, paintBox } from './box.ts';
import type { Canvas } from './canvas.ts';
import { withFilters } from './filter.ts';
import { echoOf, paintDecorations, paintLetters, paintTextShadows } from './letters.ts';
import { paintLayers } from './pictures.ts';
import { grownShape, growthOf, insetShape, pathOf, shapeOf } from './shape.ts';

/** What lies in the flow, bottom first. */
interface Phases {
  readonly blocks: DrawNode[];
  readonly floats: DrawNode[];
  readonly lines: DrawNode[];
}

/** A box that is painted apart from the flow, by its `z-index` and then in the template's order. */
interface Layer {
  readonly z: number;
  readonly nodes: DrawNode[];
}

/** A stacking context: the box that makes it, and what is gathered for it. */
interface Stack {
  readonly box: PlacedBox;
  readonly layers: Layer[];
  readonly outlines: DrawNode[];
}

const BARE: BoxLook = { ground: [], picture: [], outline: [] };
const FAR = 10_000;
const FORGIVEN = 0.3;

export function clipsContent({ style, parent, box, isAnonymous }: PlacedBox): boolean {
  return (
    (style.overflowX !== 'visible' || style.overflowY !== 'visible') &&
    parent !== undefined &&
    box !== undefined &&
    !isAnonymous
  );
}

function clipOf(placed: PlacedBox): Outline {
  const { overflowX, overflowY } = placed.style;
  // `hidden` on one axis clips both, and `clip` only its own.
  const isFree = (own: string, other: string): boolean => own === 'visible' && other === 'clip';
  const [top, right, bottom, left] = placed.border;
  const [across, down] = [isFree(overflowX, overflowY) ? FAR : 0, isFree(overflowY, overflowX) ? FAR : 0];
  return { d: pathOf(insetShape(shapeOf(placed), [top - down, right - across, bottom - down, left - across])) };
}

function zIndexOf({ style, box }: PlacedBox): number | undefined {
  return style.position !== 'static' || box?.role === 'item' ? style.zIndex : undefined;
}

function makesStack(placed: PlacedBox): boolean {
  const { opacity, filter, clipPath, mixBlendMode, isolation, maskImage } = placed.style;
  const hasEffect = Boolean(
    placed.transform || filter || clipPath || mixBlendMode || isolation || placed.styled.keepsInk,
  );
  return hasEffect || opacity < 1 || zIndexOf(placed) !== undefined || maskImage.some(Boolean);
}

function textsIn({ content }: PlacedBox): PlacedFragment[] {
  return content.flatMap((node) => (isPlacedBox(node) ? textsIn(node) : node));
}

export function paintFace(root: PlacedBox, canvas: Canvas): DrawNode[] {
  function owned(nodes: DrawNode[], owner: PlacedBox | PlacedFragment): DrawNode[] {
    for (const node of nodes) canvas.owners.set(node, owner);
    return nodes;
  }

  /** Applies the clips of the boxes from `holder` out to the stack's own. */
  function held(nodes: DrawNode[], holder: PlacedBox | undefined, stack: Stack, text?: PlacedFragment): DrawNode[] {
    let result = nodes;
    for (let box = holder; box && result.length > 0 && box.styled.id >= stack.box.styled.id; box = box.holder) {
      if (!clipsContent(box)) continue;
      const clip = clipOf(box);
      // Accents and tails may overhang a box that the text as a whole fits.
      if (!text || !pathCovers(clip.d, grown(inkOf(text), -FORGIVEN))) result = clipped(result, clip);
    }
    return result;
  }

  function lookOf(placed: PlacedBox): BoxLook {
    if (placed.isAnonymous || placed.style.visibility === 'hidden' || isBare(placed)) return BARE;
    const look = paintBox(placed, () => textsIn(placed).flatMap((text) => echoOf(text)), canvas);
    owned(look.ground, placed);
    owned(look.picture, placed);
    return look;
  }

  function paintContent(placed: PlacedBox, phases: Phases, stack: Stack): void {
    const { content, style } = placed;
    const isShown = style.visibility !== 'hidden';
    if (style.textShadow && isShown) {
      const texts = content.filter((node): node is PlacedFragment => !isPlacedBox(node));
      phases.lines.push(...held(paintTextShadows(texts, style), placed, stack));
    }
    for (const node of content) {
      if (isPlacedBox(node)) paintChild(node, phases, stack);
      else if (isShown) {
        const nodes = paintDecorations(node, false).concat(
          owned(paintLetters(node), node),
          paintDecorations(node, true),
        );
        phases.lines.push(...held(nodes, placed, stack, node));
      }
    }
  }

  function paintChild(placed: PlacedBox, phases: Phases, stack: Stack): void {
    const { isAnonymous, style, box, holder } = placed;
    if (!isAnonymous && makesStack(placed)) {
      stack.layers.push({ z: zIndexOf(placed) ?? 0, nodes: held(paintStack(placed), holder, stack) });
      return;
    }
    const isPositioned = !isAnonymous && style.position !== 'static';
    const { ground, picture, outline } = lookOf(placed);
    const isWhole =
      isPositioned || (box !== undefined && box.role !== 'block' && box.kind !== 'row' && box.kind !== 'rows');
    const own: Phases = isWhole ? { blocks: [], floats: [], lines: [] } : phases;
    const target = isPositioned ? [] : box?.role === 'float' ? phases.floats : phases.lines;
    if (isPositioned) stack.layers.push({ z: 0, nodes: target });
    (box ? own.blocks : own.lines).push(...held(ground, holder, stack));
    own.lines.push(...held(picture, holder, stack));
    paintContent(placed, own, stack);
    if (isWhole) for (const node of own.blocks.concat(own.floats, own.lines)) target.push(node);
    stack.outlines.push(...held(outline, holder, stack));
  }

  function paintStack(placed: PlacedBox): DrawNode[] {
    const { style, styled } = placed;
    if (style.opacity <= 0) return [];
    const { ground, picture, outline } = lookOf(placed);
    const stack: Stack = { box: placed, layers: [], outlines: [] };
    const phases: Phases = { blocks: [], floats: [], lines: [...picture] };
    paintContent(placed, phases, stack);
    const layers = stack.layers.sort((a, b) => a.z - b.z);
    const below = layers.filter(({ z }) => z < 0).flatMap(({ nodes }) => nodes);
    const above = layers.filter(({ z }) => z >= 0).flatMap(({ nodes }) => nodes);
    let nodes = ground.concat(below, phases.blocks, phases.floats, phases.lines, stack.outlines, above, outline);

    if (style.filter) nodes = withFilters(nodes, style.filter, style);
    if (style.clipPath)
      nodes = clipped(nodes, style.clipPath(grownShape(shapeOf(placed), growthOf(placed, canvas)).box));
    if (style.maskImage.some(Boolean)) {
      const shape = { ...grownShape(shapeOf(placed), growthOf(placed, canvas)), radii: [] };
      const mask = { nodes: paintLayers('mask', placed, { shape, border: placed.border }, canvas).flat(), alpha: true };
      nodes = [{ kind: 'group', mask, children: nodes }];
    }
    nodes = faded(transformed(nodes, placed.transform), style.opacity);
    const blend = style.mixBlendMode ?? (style.isolation && 'normal');
    return blend || styled.keepsInk
      ? [{ kind: 'group', blend, ink: styled.keepsInk ? 'keep' : undefined, children: nodes }]
      : nodes;
  }

  return paintStack(root);
}
