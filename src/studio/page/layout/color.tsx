// A colour: one for all rows, a field's, or one for each value of a field.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { parseColor } from '../../../drawing/color.ts';
import type { ColorVariable, Thing } from '../../../sketch/sketch.ts';
import { InspectorLine, Locked, Menu, styler } from './controls.tsx';
import { useDesk } from './desk.ts';

const CLEAR = '#00000000';

export function Swatch({
  label,
  value,
  hasDigits = true,
  onChange,
}: {
  label: string;
  value: string;
  hasDigits?: boolean;
  onChange(color: string): void;
}): VNode {
  const [typed, setTyped] = useState<string>();
  const [picked, setPicked] = useState<string>();
  const digits = /^#[\da-f]{6}/i.exec(value)?.[0] ?? '#000000';
  function give(): void {
    const color = typed && (parseColor(typed.trim()) ?? parseColor(`#${typed.trim()}`));
    setTyped(undefined);
    if (color) onChange(color);
  }
  return (
    <span class={value === CLEAR ? 'color-box clear' : 'color-box'}>
      <input
        type="color"
        aria-label={hasDigits ? `Pick ${label.toLowerCase()}` : label}
        value={picked ?? (value === CLEAR ? '#ffffff' : digits)}
        onBlur={() => setPicked(undefined)}
        onInput={({ currentTarget }) => {
          setPicked(currentTarget.value);
          onChange(currentTarget.value);
        }}
      />
      {hasDigits && (
        <input
          type="text"
          aria-label={label}
          spellcheck={false}
          placeholder="None"
          value={typed ?? (value === CLEAR ? '' : value)}
          onFocus={({ currentTarget }) => currentTarget.select()}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          onBlur={give}
          onKeyDown={({ key }) => key === 'Enter' && give()}
        />
      )}
    </span>
  );
}

/** The colour of each of a field's values. */
export function ValueColors({ variable: { name, field, colors } }: { variable: ColorVariable }): VNode | null {
  const desk = useDesk();
  if (!colors) return null;
  const values = desk.drawn?.columns.find(({ key }) => key === field)?.values ?? Object.keys(colors);
  return (
    <ul class="palette">
      {values.map((value) => (
        <li key={value}>
          <Swatch
            label={`Colour of ${value}`}
            value={colors[value] ?? CLEAR}
            hasDigits={false}
            onChange={(color) => desk.edit({ action: 'recolor', variable: name, value, color }, `${name} ${value}`)}
          />
          <span class="name" aria-hidden="true">
            {value}
          </span>
        </li>
      ))}
    </ul>
  );
}

export function ColorLine({
  label,
  name = label,
  thing,
  property,
}: {
  label: string;
  name?: string;
  thing: Thing;
  property: string;
}): VNode {
  const desk = useDesk();
  const { columns = [], sketch } = desk.drawn ?? {};
  const tie = thing.ties[property];
  const variable = sketch?.variables.find((other) => other.name === tie?.variable);
  const isFill = property === 'background-color';
  const hasImage = isFill && thing.style['background-image'] !== 'none';
  const value = thing.style[property] ?? CLEAR;
  const mode = hasImage
    ? 'Gradient or picture'
    : variable?.field
      ? `by ${variable.field}`
      : tie && !variable
        ? 'A shade'
        : value === CLEAR
          ? 'none'
          : 'one';
  const fields = columns.filter(
    ({ type, key, values }) =>
      type === 'color' ||
      (type !== 'image' &&
        type !== 'icon' &&
        key !== 'name' &&
        values?.every((each) => each.length < 30) &&
        values.length <= 12) ||
      key === variable?.field,
  );
  const target = isFill && (hasImage || value === CLEAR) ? 'background' : property;
  // A pattern that lies over a colour stays when that colour changes.
  const swatchTarget = value === CLEAR ? target : property;
  const style = styler(desk, thing);
  function choose(choice: string): void {
    if (choice.startsWith('by ')) {
      const ids = desk.selection.includes(thing.id) ? desk.selection : [thing.id];
      desk.edit(() => ids.map((id) => ({ action: 'color-by', thing: id, property: target, field: choice.slice(3) })));
    } else style(choice === 'none' ? { background: null } : { [target]: value === CLEAR ? '#ffffff' : value });
  }
  return (
    <>
      <InspectorLine label={label}>
        {!variable?.field && (
          <Swatch label={name} value={value} onChange={(color) => style({ [swatchTarget]: color })} />
        )}
        <Menu
          label={`${name} comes from`}
          value={mode}
          choices={[
            ...(isFill ? [['none', 'None'] as const] : []),
            ['one', 'Fixed'],
            ...fields.map(({ key, label: own }) => [`by ${key}`, `By ${own.toLowerCase()}`] as const),
          ]}
          onChange={choose}
        />
      </InspectorLine>
      {variable && <ValueColors variable={variable} />}
      {tie?.typed.includes('{{') && (
        <Locked lock={{ reason: 'the template works this colour out, until you choose one', place: tie.place }} />
      )}
    </>
  );
}
