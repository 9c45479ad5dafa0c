import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Box } from '../../../drawing/drawing.ts';
import { boxAround, type Point } from '../../../drawing/geometry.ts';
import type { LayoutEdit, SketchField, Thing } from '../../../sketch/sketch.ts';
import type { Drawn } from '../../layout-api.ts';
import { SvgPicture } from '../parts/picture.tsx';
import { addition, binding, editContent, movablesOf, obeyOnCanvas, takeFile } from './actions.ts';
import { type Desk, useDesk } from './desk.ts';
import { boundsOf, depthOf, type Grip, holds, isFramed, isMovable, thingAt } from './geometry.ts';
import { type Gesture, type GestureOutcome, moving, resizing, turning } from './gestures.ts';
import { MM_PER_POINT, Overlay } from './overlay.tsx';

/** In pixels. */
const MARGIN = 36;
const LEAST_DRAG = 3;
const REACH = 6;

/** The field that is being dragged. A browser hides a drag's data until the drop. */
export const carried: { column?: SketchField } = {};

interface Press {
  readonly from: Point;
  readonly gesture?: Gesture;
  /** What a click with no drag selects. */
  readonly clicked?: string;
  /** Why it does not move. */
  readonly reason?: string;
  isDrag?: boolean;
  outcome?: GestureOutcome;
}

/** On a face that is full of things, a field is added unless it lands on one that is selected, or is bound to nothing. */
function dropOf(
  desk: Desk,
  column: SketchField,
  under: Thing | undefined,
  at: Point,
): { edit: LayoutEdit; target?: Thing } {
  const operand = under?.count ?? under?.shows;
  const isUnbound = under?.words === undefined ? operand && 'value' in operand : under.words === 'Text';
  const isWanted =
    isUnbound || column.type === 'color' || column.type === 'boolean' || desk.selection.includes(under?.id ?? '');
  const edit = isWanted ? binding(desk, under, column) : undefined;
  return edit ? { edit, target: under } : { edit: addition(column, at) };
}

export function LayoutCanvas({
  drawn,
  name,
  zoom,
  hasGuides,
}: {
  drawn: Drawn;
  name: string;
  zoom: number;
  hasGuides: boolean;
}): VNode {
  const desk = useDesk();
  const [view, sheet] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const press = useRef<Press>(undefined);
  const [room, setRoom] = useState<Point>([0, 0]);
  const [outcome, setOutcome] = useState<GestureOutcome>();
  const [marquee, setMarquee] = useState<Box>();
  const [hovered, setHovered] = useState<string>();
  useLayoutEffect(() => {
    const measure = (): void => setRoom([view.current?.offsetWidth ?? 0, view.current?.offsetHeight ?? 0]);
    const observer = new ResizeObserver(measure);
    if (view.current) observer.observe(view.current);
    measure();
    return () => observer.disconnect();
  }, []);

  const { sketch, svg, guides } = drawn;
  const bleed = guides.bleed * MM_PER_POINT;
  const [width, height] = [sketch.width + 2 * bleed, sketch.height + 2 * bleed];
  const scale = zoom * Math.max(0.2, Math.min((room[0] - 2 * MARGIN) / width, (room[1] - 2 * MARGIN) / height));
  const isLive = drawn.isEditable && !desk.isStale;

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left = 0, top = 0 } = sheet.current?.getBoundingClientRect() ?? {};
    return [(clientX - left) / scale - bleed, (clientY - top) / scale - bleed];
  }
  const under = (event: MouseEvent): Thing | undefined => thingAt(desk.things, pointOf(event), 2 / scale);

  function pressOf(event: PointerEvent): Press {
    const from = pointOf(event);
    const grip = event.target instanceof SVGElement ? event.target.dataset.grip : undefined;
    const [first] = desk.selected.filter(isMovable);
    if (grip && first)
      return { from, gesture: grip === 'turn' ? turning(first) : resizing(desk, first, JSON.parse(grip) as Grip) };
    const thing = under(event);
    if (!thing?.parent) return { from, clicked: event.shiftKey ? undefined : (thing ?? desk.things[0])?.id };
    if (event.shiftKey) desk.toggle(thing.id);
    // A drag moves what is selected, and a click goes on to what lies inside it.
    const isOver = (own: Thing): boolean =>
      desk.around(thing).includes(own) || depthOf(desk.things, own) > depthOf(desk.things, thing);
    const isHeld = desk.selected.some(
      (own) =>
        own.parent && (own === thing || (isOver(own) && own.outlines.some((corners) => holds(corners, from, 0)))),
    );
    if (!isHeld && !event.shiftKey) desk.select([thing.id]);
    const things = isLive ? movablesOf(desk) : [];
    const reason = (thing.locks.all ?? thing.locks.box)?.reason ?? 'the face cannot be edited just now';
    return {
      from,
      clicked: event.shiftKey ? undefined : thing.id,
      ...(things.length > 0 ? { gesture: moving(desk, things) } : { reason }),
    };
  }

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0 || event.target === view.current) return;
    press.current = pressOf(event);
    view.current?.setPointerCapture(event.pointerId);
  }

  function onPointerMove(event: PointerEvent): void {
    const [own, to] = [press.current, pointOf(event)];
    if (own) own.isDrag ||= Math.hypot(to[0] - own.from[0], to[1] - own.from[1]) * scale > LEAST_DRAG;
    else setHovered(under(event)?.id);
    if (own?.isDrag && !own.gesture && !own.reason) setMarquee(boxAround([own.from, to]));
    if (!own?.isDrag || !own.gesture) return;
    const next = own.gesture({ from: own.from, to, reach: event.altKey ? 0 : REACH / scale, isStrict: event.shiftKey });
    if (JSON.stringify(next.edits) !== JSON.stringify(own.outcome?.edits)) desk.attempt(next.edits);
    own.outcome = next;
    setOutcome(next);
  }

  async function onPointerUp(event: PointerEvent): Promise<void> {
    const own = press.current;
    press.current = undefined;
    setMarquee(undefined);
    if (own?.outcome) {
      const { edits } = own.outcome;
      await desk.edit(() => edits);
      if (!press.current) setOutcome(undefined);
    } else if (own?.isDrag && own.reason) desk.session.notify({ text: `This cannot be moved here: ${own.reason}.` });
    else if (own?.isDrag) desk.select(enclosed(desk, boxAround([own.from, pointOf(event)])));
    else if (own?.clicked) desk.select([own.clicked]);
  }

  function cancel(): void {
    if (press.current?.outcome) desk.attempt([]);
    press.current = undefined;
    setOutcome(undefined);
    setMarquee(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (press.current && event.key === 'Escape') cancel();
    else if (!press.current && isLive && obeyOnCanvas(desk, event)) event.preventDefault();
  }

  function onDragOver(event: DragEvent): void {
    event.preventDefault();
    setHovered(carried.column && dropOf(desk, carried.column, under(event), pointOf(event)).target?.id);
  }

  async function onDrop(event: DragEvent): Promise<void> {
    event.preventDefault();
    const [at, thing] = [pointOf(event), under(event)];
    view.current?.focus();
    if (!isLive) return;
    if (carried.column) {
      const { edit, target } = dropOf(desk, carried.column, thing, at);
      if (target) desk.select([target.id]);
      return desk.edit(edit);
    }
    for (const file of [...(event.dataTransfer?.files ?? [])])
      await takeFile(desk, file, thing?.kind === 'text' ? thing : undefined, at);
  }

  return (
    <div
      ref={view}
      class="canvas"
      role="application"
      aria-label="Canvas"
      aria-describedby="canvas-keys"
      aria-busy={desk.isBusy}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys.
      tabIndex={0}
      {...{ onPointerDown, onPointerMove, onPointerUp, onKeyDown, onDragOver, onDrop }}
      onPointerCancel={cancel}
      onPointerLeave={() => setHovered(undefined)}
      onDblClick={editContent}
    >
      <div class="canvas-room" style={{ padding: `${MARGIN}px` }}>
        <div
          ref={sheet}
          class={desk.isStale ? 'sheet-of-face stale' : 'sheet-of-face'}
          style={{ width: `${width * scale}px`, height: `${height * scale}px` }}
        >
          <SvgPicture svg={svg} alt={name} />
          <Overlay {...{ drawn, scale, outcome, marquee, hasGuides, isLive }} hovered={desk.thing(hovered)} />
        </div>
      </div>
      <p id="canvas-keys" class="unseen">
        Page Up and Page Down choose a thing. The arrows move it, or with Control resize it. R turns it.
      </p>
    </div>
  );
}

/** The outermost things that lie wholly in a box. */
function enclosed(desk: Desk, box: Box): string[] {
  const inside: Thing[] = desk.things.filter(isFramed).filter(({ frame, parent }) => {
    const { x, y, width, height } = boundsOf([frame]);
    return parent && x >= box.x && y >= box.y && x + width <= box.x + box.width && y + height <= box.y + box.height;
  });
  return inside.filter((thing) => !desk.around(thing).some((outer) => inside.includes(outer))).map(({ id }) => id);
}
