// Moves, sizes and turns a thing. Each step measures the face again, so it is right whatever CSS the template uses.
import type { Box } from '../drawing/drawing.ts';
import { type Length, resolved } from '../face/css/parts.ts';
import type { PlacedBox } from '../face/layout/place.ts';
import { SLOT_START } from '../face/template/output.ts';
import { POINTS_PER_MM } from '../face/trim.ts';
import { hundredths } from '../units/numbers.ts';
import { type Draft, refuse } from './draft.ts';
import { cssMillimetres, frameOf, scalesOf } from './frames.ts';
import { restyled, type StyleValues } from './restyle.ts';
import { appliedDeclarationsOf, typedValueOf, winnerOf } from './rules.ts';
import type { Lock, ThingFrame } from './sketch.ts';
import { type DrawnElement, idOf, placeOf, type Study } from './study.ts';

/** In millimetres. Less than this is rounding. */
const SLACK = 0.011;
const AXES = [
  { at: 'x', size: 'width', near: 'left', far: 'right', least: 'minWidth', most: 'maxWidth', side: 3 },
  { at: 'y', size: 'height', near: 'top', far: 'bottom', least: 'minHeight', most: 'maxHeight', side: 0 },
] as const;

function boxOf(part: DrawnElement): PlacedBox {
  return part.boxes[0] as PlacedBox;
}

export function frameIn(draft: Draft, id: string): ThingFrame {
  return frameOf(boxOf(draft.part(id)));
}

export function isFree(part: DrawnElement): boolean {
  return part.boxes[0]?.style.position === 'absolute';
}

export function restyle(draft: Draft, id: string, values: StyleValues): void {
  draft.change(restyled(draft.study, draft.part(id), values));
}

export function boxLockOf(study: Study, part: DrawnElement): Lock | undefined {
  if (!part.parent) return { reason: 'the face has the size of its component', place: placeOf(part.node) };
  if (/^table-/.test(part.boxes[0]?.style.display ?? ''))
    return { reason: 'its table places it', place: placeOf(part.node) };
  const settings = appliedDeclarationsOf(study, part);
  for (const property of ['left', 'top', 'right', 'bottom', 'width', 'height', 'rotate']) {
    const { value, span } = winnerOf(settings, property)?.declaration ?? {};
    if (span && value?.includes(SLOT_START))
      return { reason: `the template works out its \`${property}\``, place: span };
  }
  return undefined;
}

/** What a positioned box's offsets are measured from, in points. */
function areaAround(placed: PlacedBox): Box {
  const { x, y, width, height, border, padding } = placed.holder ?? placed;
  const [top = 0, right = 0, bottom = 0, left = 0] = border.map((line, side) =>
    placed.style.position === 'absolute' ? line : line + (padding[side] ?? 0),
  );
  return { x: x + left, y: y + top, width: width - left - right, height: height - top - bottom };
}

export function place(draft: Draft, id: string, wanted: Partial<Box>): void {
  refuse(boxLockOf(draft.study, draft.part(id)));
  const { x, y } = frameIn(draft, id);
  restyle(draft, id, sizing(draft.part(id), wanted));
  // A free thing keeps its corner, whichever sides it is held by. One among others is left where they put it.
  const goal = isFree(draft.part(id)) ? { x: wanted.x ?? x, y: wanted.y ?? y } : wanted;
  carrying(draft, id, () => restyle(draft, id, shifting(draft.part(id), goal)));
}

function sizing(part: DrawnElement, wanted: Partial<Box>): StyleValues {
  const placed = boxOf(part);
  const { style, border, padding, parent } = placed;
  const [frame, area] = [frameOf(placed), areaAround(placed)];
  const values: Record<string, string | null> = {};
  const isChanged = AXES.map(({ size }) => Math.abs((wanted[size] ?? frame[size]) - frame[size]) > SLACK);
  const keepsShape = part.styled.art !== undefined || style.aspectRatio !== undefined;
  for (const [index, { size, near, far, least, most, side }] of AXES.entries()) {
    if (!isChanged[index] && !(keepsShape && isChanged.includes(true))) continue;
    const length = (Math.max(0.1, wanted[size] ?? frame[size]) * POINTS_PER_MM) / (scalesOf(placed)[index] ?? 1);
    const [start, end] = [style[near], style[far]];
    if (isFree(part) && start !== undefined && end !== undefined && style[size] === undefined && !keepsShape) {
      values[far] = cssMillimetres((resolved(end, area[size]) - length + placed[size]) / POINTS_PER_MM);
      continue;
    }
    const edges = [side, (side + 2) % 4].map((at) => (border[at] ?? 0) + (padding[at] ?? 0));
    const inset = style.boxSizing === 'content-box' ? (edges[0] ?? 0) + (edges[1] ?? 0) : 0;
    values[size] = cssMillimetres(Math.max(0, length - inset) / POINTS_PER_MM);
    const limitOf = (limit: unknown): number | undefined =>
      typeof limit === 'number' || typeof limit === 'function' ? resolved(limit as Length, area[size]) : undefined;
    if ((limitOf(style[most]) ?? length) < length) values[`max-${size}`] = null;
    if ((limitOf(style[least]) ?? length) > length) values[`min-${size}`] = null;
    if (style.display === 'inline' && !part.styled.art && placed.box?.role !== 'item' && !isFree(part))
      values.display = 'inline-block';
    const isAlong = parent?.style.flexDirection.startsWith(index === 0 ? 'row' : 'column');
    const isFlexible =
      style.flexGrow > 0 || style.flexBasis !== undefined || (style.flexShrink > 0 && length > placed[size]);
    if (parent?.style.display.includes('flex') && isAlong && isFlexible && !isFree(part)) values.flex = 'none';
  }
  return values;
}

function shifting(part: DrawnElement, goal: Partial<Box>): StyleValues {
  const placed = boxOf(part);
  const { style } = placed;
  const [frame, area] = [frameOf(placed), areaAround(placed)];
  const values: Record<string, string | null> = {};
  for (const { at, size, near, far, side } of AXES) {
    const by = ((goal[at] ?? frame[at]) - frame[at]) * POINTS_PER_MM;
    if (Math.abs(by) < SLACK * POINTS_PER_MM) continue;
    const [start, end] = [style[near], style[far]].map((length) =>
      length === undefined || style.position === 'static' ? undefined : resolved(length, area[size]),
    );
    if (end !== undefined) values[far] = cssMillimetres((end - by) / POINTS_PER_MM);
    if (start === undefined && end !== undefined) continue;
    const margin = resolved(style.geometry.margin[side] ?? 0, area.width);
    const now = start ?? (isFree(part) ? placed[at] - area[at] - margin : 0);
    const offset = cssMillimetres((now + by) / POINTS_PER_MM);
    values[near] = offset === '0' && !isFree(part) ? null : offset;
  }
  const isNudged = style.position === 'static' && Object.keys(values).length > 0;
  return isNudged ? { position: 'relative', ...values } : values;
}

/** Some CSS makes a box the one that free things inside it are measured from. They keep their places in it. */
function carrying(draft: Draft, id: string, change: () => void): void {
  const { study } = draft;
  const part = draft.part(id);
  const isInside = ({ parent }: DrawnElement): boolean => parent !== undefined && (parent === part || isInside(parent));
  const loose = [...study.parts.values()].filter((other) => {
    const holder = other.boxes[0]?.holder && study.owners.get(other.boxes[0].holder.styled);
    return (
      isFree(other) && isInside(other) && holder && holder !== part && !isInside(holder) && !boxLockOf(study, other)
    );
  });
  const before = boxOf(part);
  change();
  if (loose.length === 0) return;
  const after = boxOf(draft.part(id));
  for (const other of loose) {
    const { x, y, width, height } = frameOf(boxOf(other));
    const [across, down] = [(after.x - before.x) / POINTS_PER_MM, (after.y - before.y) / POINTS_PER_MM];
    place(draft, idOf(other.node), { x: x + across, y: y + down, width, height });
  }
}

export function rotate(draft: Draft, id: string, angle: number): void {
  const part = draft.part(id);
  refuse(boxLockOf(draft.study, part));
  const settings = appliedDeclarationsOf(draft.study, part);
  const before = frameIn(draft, id);
  const typed = winnerOf(settings, 'transform');
  const isInTransform = typed !== undefined && /^rotate\([^()]*\)$/.test(typedValueOf(typed));
  const { style } = boxOf(part);
  const [a = 1, b = 0] = (isInTransform ? style.transform : style.rotate)?.(before) ?? [];
  const turn = hundredths((((((Math.atan2(b, a) * 180) / Math.PI + angle - before.angle) % 360) + 540) % 360) - 180);
  const values: StyleValues = isInTransform
    ? { transform: `rotate(${turn}deg)` }
    : { rotate: turn === 0 ? null : `${turn}deg` };
  const isInline = !boxOf(part).box;
  carrying(draft, id, () => restyle(draft, id, isInline ? { display: 'inline-block', ...values } : values));
  if (style.translate || style.transform || winnerOf(settings, 'transform-origin'))
    restyle(draft, id, shifting(draft.part(id), before));
}

const NO_OFFSETS = { left: null, top: null, right: null, bottom: null };

/** Takes it out of its neighbours' way, and leaves it at `box`. */
export function setFree(draft: Draft, id: string, { x, y, width, height }: Box = frameIn(draft, id)): void {
  refuse(boxLockOf(draft.study, draft.part(id)));
  if (!isFree(draft.part(id))) {
    const box = {
      left: cssMillimetres(x),
      top: cssMillimetres(y),
      width: cssMillimetres(width),
      height: cssMillimetres(height),
    };
    const values = { position: 'absolute', right: null, bottom: null, ...box, margin: null, flex: null };
    carrying(draft, id, () => restyle(draft, id, values));
  }
  place(draft, id, { x, y, width, height });
}

/** Has it take its turn among its neighbours. */
export function setInLine(draft: Draft, id: string, more: StyleValues = {}): void {
  const { study } = draft;
  const part = draft.part(id);
  refuse(boxLockOf(study, part));
  const holds = [...study.parts.values()].some((other) => isFree(other) && other.boxes[0]?.holder === boxOf(part));
  restyle(draft, id, { position: holds ? 'relative' : null, ...NO_OFFSETS, 'z-index': null, ...more });
}
