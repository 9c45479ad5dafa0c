// The things on the face as a list, and the fields that can be put on it.
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { LayoutEdit, SketchField, Thing } from '../../../sketch/sketch.ts';
import { Icon, type IconName } from '../parts/icon.tsx';
import { addition, binding, obeyShared, reordering } from './actions.ts';
import { carried } from './canvas.tsx';
import { type Desk, useDesk } from './desk.ts';

const COLUMN_ICONS: Record<SketchField['type'], IconName> = {
  text: 'text',
  number: 'number',
  boolean: 'check',
  color: 'color',
  image: 'picture',
  icon: 'icon',
};

type Spot = 'before' | 'inside' | 'after';

export function iconOf({ kind, style }: Thing): IconName {
  return kind === 'stack' && style['flex-direction']?.startsWith('column') ? 'column' : kind;
}

export function focusCanvas(): void {
  document.querySelector<HTMLElement>('.canvas')?.focus();
}

function spotOf({ kind, parent }: Thing, { clientY, currentTarget }: DragEvent): Spot {
  const { top, height } = (currentTarget as HTMLElement).getBoundingClientRect();
  const share = (clientY - top) / height;
  if (!parent || ((kind === 'stack' || kind === 'group') && share > 0.3)) return 'inside';
  return share < 0.5 ? 'before' : 'after';
}

function putting(desk: Desk, thing: string, target: Thing, spot: Spot): LayoutEdit {
  if (spot === 'inside' || !target.parent) return { action: 'put', thing, into: target.id };
  const siblings = desk.things.filter(({ parent }) => parent === target.parent);
  return {
    action: 'put',
    thing,
    into: target.parent,
    before: siblings[siblings.indexOf(target) + Number(spot === 'after')]?.id,
  };
}

/** Into the stack or group just above it, or out of the one that it is in. */
function nesting(desk: Desk, isInward: boolean): LayoutEdit[] {
  const [thing] = desk.selected;
  const above =
    thing &&
    desk.things
      .slice(0, desk.things.indexOf(thing))
      .findLast(({ parent, kind }) => parent === thing.parent && (kind === 'stack' || kind === 'group'));
  const target = isInward ? above : desk.thing(thing?.parent);
  return thing && target?.parent ? [putting(desk, thing.id, target, isInward ? 'inside' : 'after')] : [];
}

export function Layers(): VNode {
  const desk = useDesk();
  const { things, selection, drawn } = desk;
  const list = useRef<HTMLDivElement>(null);
  const dragged = useRef<string>(undefined);
  const [drop, setDrop] = useState<{ id: string; spot: Spot }>();
  const [cursor, setCursor] = useState<string>();
  const at = things.findIndex(({ id }) => id === (cursor ?? selection.at(-1)));
  useLayoutEffect(() => setCursor(undefined), [selection]);
  useLayoutEffect(() => document.getElementById(`layer-${at}`)?.scrollIntoView({ block: 'nearest' }), [at]);

  function onKeyDown(event: KeyboardEvent): void {
    const { key, altKey, shiftKey, ctrlKey, metaKey } = event;
    const by = key === 'ArrowUp' ? -1 : key === 'ArrowDown' ? 1 : undefined;
    const next = things[by ? at + by : key === 'Home' ? 0 : key === 'End' ? things.length - 1 : -1];
    if (altKey && by) desk.edit(() => reordering(desk, by));
    else if (altKey && /^Arrow/.test(key)) desk.edit(() => nesting(desk, key === 'ArrowRight'));
    else if (next && (ctrlKey || metaKey)) setCursor(next.id);
    else if (next && shiftKey) desk.toggle(selection.includes(next.id) ? (things[at]?.id ?? '') : next.id);
    else if (next) desk.select([next.id]);
    else if (key === ' ') desk.toggle(things[at]?.id ?? '');
    else if (key === 'Enter') focusCanvas();
    else if (!by && !obeyShared(desk, event)) return;
    event.preventDefault();
  }

  return (
    <section class="layers">
      <h2 class="overline" id="layers-title">
        Layers
      </h2>
      <div
        ref={list}
        role="listbox"
        aria-labelledby="layers-title"
        aria-multiselectable
        aria-activedescendant={at < 0 ? undefined : `layer-${at}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        {things.map((thing, index) => {
          const { id, name, frame, locks, condition } = thing;
          const fault = drawn?.sketch.faults
            .filter((each) => each.thing === id)
            .sort((a, b) => Number(b.isError) - Number(a.isError))[0];
          const notes = [frame ? condition && 'shown on a condition' : 'not shown on this row', fault?.words]
            .filter(Boolean)
            .join(', ');
          return (
            // biome-ignore lint/a11y: the list has the focus and takes the keys.
            <div
              key={id}
              id={`layer-${index}`}
              role="option"
              class={['layer', !frame && 'absent', id === cursor && 'cursor', drop?.id === id && drop.spot]
                .filter(Boolean)
                .join(' ')}
              style={{ '--depth': Math.min(6, Math.max(0, desk.around(thing).length - 1)) }}
              aria-selected={selection.includes(id)}
              aria-label={name}
              aria-description={notes || undefined}
              title={notes ? `${name}: ${notes}` : name}
              draggable={!locks.order}
              onClick={({ shiftKey, ctrlKey, metaKey }) =>
                shiftKey || ctrlKey || metaKey ? desk.toggle(id) : desk.select([id])
              }
              onDragStart={({ dataTransfer }) => {
                dragged.current = id;
                dataTransfer?.setData('text/plain', name);
              }}
              onDragEnd={() => {
                dragged.current = undefined;
                setDrop(undefined);
              }}
              onDragOver={(event) => {
                if (!dragged.current || dragged.current === id) return;
                event.preventDefault();
                setDrop({ id, spot: spotOf(thing, event) });
              }}
              onDrop={(event) => {
                event.preventDefault();
                if (dragged.current) desk.edit(putting(desk, dragged.current, thing, spotOf(thing, event)));
              }}
            >
              <Icon name={iconOf(thing)} />
              <span class="name">{name}</span>
              {fault && <Icon name={fault.isError ? 'error' : 'warning'} />}
              {condition && frame && <Icon name="condition" />}
              {!frame && <Icon name="hidden" />}
              {thing.parent && (locks.all ?? locks.box) && <Icon name="lock" />}
            </div>
          );
        })}
      </div>
    </section>
  );
}

export function Fields({ columns }: { columns: readonly SketchField[] }): VNode {
  const desk = useDesk();
  const used = desk.things
    .flatMap(({ words = '', shows, count }) => [
      words,
      ...[shows, count].map((operand) => (operand && 'field' in operand ? `{${operand.field}}` : '')),
    ])
    .join();
  function add(column: SketchField): void {
    const isQuality = column.type === 'color' || column.type === 'boolean';
    desk.edit(() => [(isQuality && binding(desk, desk.selected[0] ?? desk.things[0], column)) || addition(column)]);
    focusCanvas();
  }
  return (
    <section class="field-chips">
      <h2 class="overline">Fields</h2>
      <p class="help">Drag one onto the face, or click it.</p>
      <ul>
        {columns.map((column) => (
          <li
            key={column.key}
            draggable
            onDragStart={({ dataTransfer }) => {
              carried.column = column;
              dataTransfer?.setData('text/plain', `{${column.key}}`);
            }}
            onDragEnd={() => {
              carried.column = undefined;
            }}
          >
            <button
              type="button"
              class={used.includes(`{${column.key}}`) ? 'chip used' : 'chip'}
              aria-label={`Add ${column.label} to the face`}
              draggable
              onClick={() => add(column)}
            >
              <Icon name={COLUMN_ICONS[column.type]} />
              <span class="name">{column.label}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
