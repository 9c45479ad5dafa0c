import type { Box } from '../../drawing/drawing.ts';
import { grown } from '../../drawing/geometry.ts';
import { thousandths } from '../../units/numbers.ts';
import { placeMark } from './cut.ts';
import { Unsupported } from './direct/unsupported.ts';
import { refusedStyle } from './engine.ts';
import { fitText } from './fit.ts';
import { findOverflows, findRisks, type Ink, inksOf } from './inspect.ts';
import {
  type FontBytes,
  type LayoutJob,
  type LayoutResult,
  type Overflow,
  UNITS_PER_MM,
  UNITS_PER_POINT,
} from './job.ts';
import { directEngine, type Engine, type Pass, Refused, satoriEngine } from './passes.ts';
import { shiftsFor } from './reorder.ts';
import { type Adjustments, Tree } from './tree.ts';

interface Inspected extends Pass {
  readonly inks: readonly Ink[];
  readonly overflows: readonly Overflow[];
}

/** Enough faces' worth of canvas to measure the longest text allowed. */
const WIDE_CANVAS = 200;
const LONGEST_REASON = 200;
const MARK_GAP = 0.4 * UNITS_PER_MM;

/** Lays out one face. The result depends on nothing but the job. */
export async function layOut(job: LayoutJob, fontBytes: FontBytes): Promise<LayoutResult> {
  const tree = new Tree(job);
  try {
    return await layOutWith(directEngine(job, fontBytes), job, tree);
  } catch (error) {
    if (!(error instanceof Unsupported)) throw error;
  }
  try {
    return await layOutWith(satoriEngine(job, tree, fontBytes), job, tree);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const reason = error.message.slice(0, LONGEST_REASON);
    return { parts: {}, findings: [{ kind: 'failed', node: 0, reason, ...(await refusedStyle(job, tree)) }] };
  }
}

async function layOutWith(engine: Engine, job: LayoutJob, tree: Tree): Promise<LayoutResult> {
  const passes = new Map<string, Inspected>();

  async function inspect(adjustments: Adjustments, reach?: number): Promise<Inspected> {
    const key = JSON.stringify([[...adjustments.sizes], adjustments.shifts.size, reach]);
    const known = passes.get(key);
    if (known) return known;
    const pass = await engine(adjustments, reach);
    const inks = inksOf(pass.lines, pass.boxes, tree);
    const inspected = { ...pass, inks, overflows: findOverflows(inks, pass.boxes, job, tree) };
    passes.set(key, inspected);
    return inspected;
  }

  /** satori draws no text far off the face, so where some seems to be missing, it is sought on a wider canvas. */
  async function overflowsAt(sizes: Adjustments['sizes'], isExact = false): Promise<readonly Overflow[]> {
    const { overflows, inks, isCropped } = await inspect({ sizes, shifts: new Map() });
    if (!isCropped) return overflows;
    const drawn = new Set(inks.map(({ node }) => node));
    const isMissing = tree.nodes.some(
      (node) => !drawn.has(node) && node.children.some((child) => typeof child === 'string' && child.trim() !== ''),
    );
    const looksFurther = overflows.length > 0 ? isExact : isMissing;
    return looksFurther ? (await inspect({ sizes, shifts: new Map() }, WIDE_CANVAS)).overflows : overflows;
  }

  const sizes = await fitText(tree, overflowsAt);
  const overflows = await overflowsAt(sizes, true);
  if (overflows.length > 0) return { parts: {}, findings: overflows };
  const inOrder = await inspect({ sizes, shifts: new Map() });
  return finished(await inspect({ sizes, shifts: shiftsFor(tree, inOrder.boxes) }), job, tree);
}

function inPoints({ x, y, width, height }: Box): Box {
  const points = (units: number): number => thousandths(units / UNITS_PER_POINT);
  return { x: points(x), y: points(y), width: points(width), height: points(height) };
}

async function finished(laid: Inspected, job: LayoutJob, tree: Tree): Promise<LayoutResult> {
  const nodes = await laid.draw();
  const parts = tree.nodes.flatMap(({ id, part }) => {
    const box = laid.boxes[id];
    return part !== undefined && box ? [[part, inPoints(box)] as const] : [];
  });
  const mark =
    job.mark &&
    placeMark(
      job.mark,
      job.trim,
      laid.inks.map(({ box }) => grown(box, MARK_GAP)),
    );
  return {
    nodes,
    parts: Object.fromEntries(parts.reverse()),
    findings: findRisks(laid.inks, job, tree),
    mark: mark && inPoints(mark),
  };
}
