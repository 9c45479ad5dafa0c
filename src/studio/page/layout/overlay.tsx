// What the canvas draws over the face: guides, faults, the selection and its handles. Its units are millimetres.
import type { VNode } from 'preact';
import type { Box } from '../../../drawing/drawing.ts';
import { boxAround, type Point } from '../../../drawing/geometry.ts';
import type { Thing, ThingFrame } from '../../../sketch/sketch.ts';
import type { Drawn } from '../../layout-api.ts';
import { useDesk } from './desk.ts';
import { boundsOf, cornersOnFace, type Grip, isMovable } from './geometry.ts';
import type { GestureOutcome } from './gestures.ts';

export const MM_PER_POINT = 25.4 / 72;

const GRIPS: readonly Grip[] = [-1, 0, 1].flatMap((y) => [-1, 0, 1].flatMap((x): Grip[] => (x || y ? [[x, y]] : [])));
const CURSORS = ['ew', 'nwse', 'ns', 'nesw'];
/** In pixels. */
const HANDLE = 8;
const STALK = 20;

interface OverlayProps {
  readonly drawn: Drawn;
  /** Pixels to a millimetre. */
  readonly scale: number;
  readonly hasGuides: boolean;
  readonly isLive: boolean;
  readonly hovered?: Thing;
  readonly outcome?: GestureOutcome;
  readonly marquee?: Box;
}

export function Outlines({
  outlines,
  kind,
}: {
  outlines: readonly (readonly Point[])[] | undefined;
  kind: string;
}): VNode {
  return <path class={kind} d={outlines?.map((corners) => `M${corners.join('L')}z`).join('')} />;
}

export function Overlay({
  drawn: { sketch, guides },
  scale,
  hasGuides,
  isLive,
  hovered,
  outcome,
  marquee,
}: OverlayProps): VNode {
  const desk = useDesk();
  const bleed = guides.bleed * MM_PER_POINT;
  const [width, height] = [sketch.width + 2 * bleed, sketch.height + 2 * bleed];
  const selected = desk.selected.filter(({ parent }) => parent);
  const [only, other] = selected;
  const frame = only && !other && isLive && isMovable(only) ? (outcome?.frames[0] ?? only.frame) : undefined;
  const outer = only && !other && !only.isFree ? desk.thing(only.parent) : undefined;
  const held = outcome && boundsOf(outcome.frames);
  const tagged =
    held ??
    (hovered?.parent && hovered.outlines[0] && !desk.selection.includes(hovered.id)
      ? boxAround(hovered.outlines[0])
      : undefined);
  const edge = guides.bleed + 1;
  return (
    <>
      <svg class="overlay" viewBox={`${-bleed} ${-bleed} ${width} ${height}`} aria-hidden="true">
        <g transform={`scale(${MM_PER_POINT})`}>
          <path
            class={hasGuides ? 'bleed' : 'bleed hidden'}
            d={`M${-edge} ${-edge}h${width / MM_PER_POINT + 2}v${height / MM_PER_POINT + 2}H${-edge}z${guides.cut}`}
          />
          {hasGuides && <path class="cut" d={guides.cut} />}
          {hasGuides && guides.folds && <path class="cut folds" d={guides.folds} />}
          {hasGuides && <path class="safe" d={guides.safe} />}
        </g>
        {sketch.faults.map(({ thing, isError }, index) => (
          <Outlines key={index} kind={isError ? 'at-fault' : 'at-risk'} outlines={desk.thing(thing)?.outlines} />
        ))}
        {outer?.parent && <Outlines kind="outer" outlines={outer.outlines} />}
        {!outcome && hovered?.parent && <Outlines kind="hovered" outlines={hovered.outlines} />}
        {['halo', 'selected'].map((kind) => (
          <Outlines
            key={kind}
            kind={kind}
            outlines={outcome?.frames.map(cornersOnFace) ?? selected.flatMap(({ outlines }) => outlines)}
          />
        ))}
        {outcome && (
          <path
            class="snap"
            d={[
              ...outcome.lines[0].map((x) => `M${x} ${-bleed}v${height}`),
              ...outcome.lines[1].map((y) => `M${-bleed} ${y}h${width}`),
            ].join('')}
          />
        )}
        {frame && <Handles frame={frame} scale={scale} />}
        {marquee && <rect class="marquee" {...marquee} />}
      </svg>
      {tagged && (
        <span
          class={held ? 'canvas-tag below' : 'canvas-tag'}
          aria-hidden="true"
          style={{
            left: `${(tagged.x + bleed + (held ? tagged.width / 2 : 0)) * scale}px`,
            top: `${(tagged.y + bleed + (held ? tagged.height : 0)) * scale}px`,
          }}
        >
          {outcome?.label ?? hovered?.name}
        </span>
      )}
    </>
  );
}

function Handles({ frame, scale }: { frame: ThingFrame; scale: number }): VNode {
  const [origin = [0, 0], right = origin, , below = origin] = cornersOnFace(frame);
  const at = ([x, y]: Grip): Point => {
    const along = (axis: 0 | 1): number =>
      origin[axis] + ((right[axis] - origin[axis]) * (x + 1) + (below[axis] - origin[axis]) * (y + 1)) / 2;
    return [along(0), along(1)];
  };
  const turn = Math.atan2(right[1] - origin[1], right[0] - origin[0]);
  const [size, top] = [HANDLE / scale, at([0, -1])];
  const knob = [top[0] + (Math.sin(turn) * STALK) / scale, top[1] - (Math.cos(turn) * STALK) / scale];
  // On a short side, a handle in the middle would hide the thing.
  const grips = GRIPS.filter(([x, y]) => (x || frame.width > 3 * size) && (y || frame.height > 3 * size));
  return (
    <g class="handles">
      <path class="selected" d={`M${top}L${knob}`} />
      <circle data-grip="turn" cx={knob[0]} cy={knob[1]} r={size * 0.6} />
      {grips.map((grip) => {
        const [x, y] = at(grip);
        const cursor = CURSORS[(Math.round(((Math.atan2(grip[1], grip[0]) + turn) * 4) / Math.PI) + 16) % 4];
        return (
          <rect
            key={grip.join()}
            data-grip={JSON.stringify(grip)}
            x={x - size / 2}
            y={y - size / 2}
            width={size}
            height={size}
            rx={size / 5}
            style={{ cursor: `${cursor}-resize` }}
          />
        );
      })}
    </g>
  );
}
