// The one path from a styled face to its drawing: boxes, text fit, paint, and the checks on each.
import type { Assets } from '../assets/assets.ts';
import type { Box, Drawing, DrawNode } from '../drawing/drawing.ts';
import { boxAround, cornersOf, grown } from '../drawing/geometry.ts';
import { thousandths } from '../units/numbers.ts';
import type { StyledFace } from './design.ts';
import { type Finding, isError, type Overflow } from './findings.ts';
import { findHidden } from './inspect/hidden.ts';
import { type Legible, legiblesOf } from './inspect/ink.ts';
import { findOverflows, findRisks } from './inspect/overflow.ts';
import { boxTreeOf, type FittedSizes } from './layout/boxes.ts';
import { fitText } from './layout/fit.ts';
import { isPlacedBox, type PlacedBox, placeFace } from './layout/place.ts';
import type { Canvas } from './paint/canvas.ts';
import { paintFace } from './paint/face.ts';
import { type Decoration, drawDecoration, keyOf } from './paint/satori.ts';
import { POINTS_PER_MM, placeMark, type Trim } from './trim.ts';

export interface LayoutJob {
  readonly face: StyledFace;
  readonly trim: Trim;
  readonly bleed: number;
  /** The size of a mark to find a clear place for. */
  readonly mark?: Pick<Box, 'width' | 'height'>;
  /** It is painted even where a finding is an error. */
  readonly isDraft?: boolean;
}

/** Plain data, which as JSON names each picture by its key alone. */
export interface LaidOutFace {
  readonly findings: readonly Finding[];
  readonly parts: Readonly<Record<string, Box>>;
  readonly mark?: Box;
  /** Absent where a finding is an error. */
  readonly painted?: Painted;
}

export interface Painted {
  readonly nodes: readonly DrawNode[];
  /** Each element's id, then its box before any transform. */
  readonly boxes: readonly (readonly [id: number, x: number, y: number, width: number, height: number])[];
}

export interface Arrangement {
  readonly root: PlacedBox;
  readonly legibles: readonly Legible[];
  readonly overflows: readonly Overflow[];
}

const MARK_GAP = 0.4 * POINTS_PER_MM;

const namedByKey = new WeakMap<Drawing, Drawing>();

/** Places a face's boxes and text, shrinking what has `data-fit` until nothing overflows. */
export function arrange({ face, trim }: LayoutJob, { fonts }: Assets): Arrangement {
  const tried = new Map<string, Arrangement>();
  function at(sizes: FittedSizes): Arrangement {
    const key = [...sizes].join();
    let arrangement = tried.get(key);
    if (!arrangement) {
      const root = placeFace(boxTreeOf(face.root, trim, sizes, fonts), trim.width, trim.height);
      const legibles = legiblesOf(root);
      arrangement = { root, legibles, overflows: findOverflows(legibles, trim) };
      tried.set(key, arrangement);
    }
    return arrangement;
  }
  return at(fitText(face, (sizes) => at(sizes).overflows));
}

export async function layOut(job: LayoutJob, assets: Assets): Promise<LaidOutFace> {
  const { root, legibles, overflows } = arrange(job, assets);
  if (overflows.length > 0 && !job.isDraft) return { parts: {}, findings: overflows };
  const { nodes, canvas, refused } = await paint(root, job);
  const inspect = (): Finding[] =>
    refused ? [refused] : [...findHidden(nodes, canvas, assets), ...findRisks(legibles, job.trim)];
  const findings = overflows.length > 0 ? overflows : inspect();
  if (findings.some(isError) && !job.isDraft) return { parts: {}, findings };

  const parts = new Map<string, Box>();
  const boxes: Painted['boxes'][number][] = [];
  boxesOf(root).forEach((box, { id, part }) => {
    if (part !== undefined && !parts.has(part)) parts.set(part, box);
    boxes.push([id, box.x, box.y, box.width, box.height]);
  });
  return {
    findings,
    parts: Object.fromEntries(parts),
    mark:
      job.mark &&
      rounded(
        placeMark(
          job.mark,
          job.trim,
          legibles.map(({ box }) => grown(box, MARK_GAP)),
        ),
      ),
    painted: { nodes, boxes },
  };
}

/** satori answers later, so a face that needs something new of it is painted again once that has been drawn. */
export async function paint(
  root: PlacedBox,
  { face, trim, bleed }: LayoutJob,
): Promise<{ nodes: DrawNode[]; canvas: Canvas; refused?: Finding }> {
  const drawn = new Map<string, readonly DrawNode[]>();
  const wanted = new Map<string, { readonly decoration: Decoration; readonly node: number }>();
  const canvas: Canvas = {
    trim,
    bleed,
    owners: new Map(),
    picture: (url) => face.art.get(url.slice('url(art:'.length, -1))?.value as Drawing,
    standIn(drawing) {
      const { key, variant } = drawing;
      const named = namedByKey.get(drawing) ?? Object.assign({ toJSON: () => variant ?? { key } }, drawing);
      namedByKey.set(drawing, named);
      return named;
    },
    decoration(decoration, { styled }) {
      const key = keyOf(decoration);
      if (!drawn.has(key)) wanted.set(key, { decoration, node: styled.id });
      return drawn.get(key) ?? [];
    },
  };
  const nodes = paintFace(root, canvas);
  if (wanted.size === 0) return { nodes, canvas };
  for (const [key, { decoration, node }] of wanted) {
    const result = await drawDecoration(decoration);
    if (!result) return { nodes, canvas, refused: { kind: 'refused', node, property: decoration.property } };
    drawn.set(key, result);
  }
  canvas.owners.clear();
  return { nodes: paintFace(root, canvas), canvas };
}

function rounded({ x, y, width, height }: Box): Box {
  return { x: thousandths(x), y: thousandths(y), width: thousandths(width), height: thousandths(height) };
}

/** An element that flows over several lines has the box round all of them. */
function boxesOf(root: PlacedBox): Map<PlacedBox['styled'], Box> {
  const boxes = new Map<PlacedBox['styled'], Box>();
  function visit(placed: PlacedBox): void {
    const earlier = boxes.get(placed.styled);
    if (!placed.isAnonymous)
      boxes.set(placed.styled, rounded(earlier ? boxAround([earlier, placed].flatMap(cornersOf)) : placed));
    for (const node of placed.content) if (isPlacedBox(node)) visit(node);
  }
  visit(root);
  return boxes;
}
