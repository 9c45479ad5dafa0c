// The inspector's boxes and buttons.
import type { ComponentChildren, VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import type { StyleValues } from '../../../sketch/restyle.ts';
import type { Lock, Thing } from '../../../sketch/sketch.ts';
import { Icon, IconButton, type IconName } from '../parts/icon.tsx';
import { ProblemWords } from '../parts/problems.tsx';
import { type Desk, useDesk } from './desk.ts';
import { rounded } from './geometry.ts';

/** Sets CSS on a thing, or on all the selected ones if it is among them. */
export function styler(desk: Desk, { id }: Thing): (set: StyleValues) => void {
  const ids = desk.selection.includes(id) ? desk.selected.filter(({ frame }) => frame).map((thing) => thing.id) : [id];
  return (set) => desk.edit(() => ids.map((thing) => ({ action: 'style', thing, set })), `${ids} ${Object.keys(set)}`);
}

export function amountOf({ style }: Thing, property: string): number {
  return Number.parseFloat(style[property] ?? '') || 0;
}

export function Section({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <fieldset class="setting-group">
      <legend class="overline">{title}</legend>
      {children}
    </fieldset>
  );
}

/** Something that only the code can change, with the way to it. */
export function Locked({ lock: { reason, place } }: { lock: Lock }): VNode {
  const desk = useDesk();
  return (
    <p class="locked">
      <Icon name="lock" />
      <span>
        <ProblemWords text={`${reason}.`} />{' '}
        <button type="button" class="link" onClick={() => desk.showCode(place)}>
          Go to line {place.line}
        </button>
      </span>
    </p>
  );
}

interface AmountProps {
  readonly label: string;
  /** What stands in the box in place of the label. */
  readonly short?: string;
  readonly unit?: string;
  readonly value: number;
  readonly step?: number;
  readonly least?: number;
  readonly most?: number;
  onChange(value: number): void;
}

/** It takes effect on Enter or on leaving, and at once for the up and down keys. A length may be typed in other units. */
export function Amount({
  label,
  short = label,
  unit = '',
  value,
  step = 0.5,
  least = -1e4,
  most = 1e4,
  onChange,
}: AmountProps): VNode {
  const [typed, setTyped] = useState<string>();
  const shown = typed ?? String(rounded(value, 0.01));
  function read(text: string): number | undefined {
    const [, figures, own = ''] = /^([-−]?\d*[.,]?\d+)\s*(mm|cm|in|"|pt|°|%)?$/.exec(text.trim()) ?? [];
    const factor = unit === 'mm' ? ({ cm: 10, in: 25.4, '"': 25.4, pt: 25.4 / 72 }[own] ?? 1) : 1;
    return figures === undefined ? undefined : Number(figures.replace(',', '.').replace('−', '-')) * factor;
  }
  function give(amount: number | undefined, stays: boolean): void {
    const kept = amount === undefined ? undefined : rounded(Math.min(most, Math.max(least, amount)), 0.01);
    setTyped(stays && kept !== undefined ? String(kept) : undefined);
    if (kept !== undefined) onChange(kept);
  }
  const [isStepping, setStepping] = useState(false);
  return (
    <label class="amount" title={label}>
      <span aria-hidden="true">{short}</span>
      <input
        type="text"
        inputMode="decimal"
        aria-label={label}
        value={shown}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onInput={({ currentTarget }) => {
          setTyped(currentTarget.value);
          setStepping(false);
        }}
        onBlur={() => give(typed === undefined || isStepping ? undefined : read(typed), false)}
        onKeyUp={({ key }) =>
          /^Arrow(?:Up|Down)$/.test(key) && setTimeout(() => setTyped((old) => (old === shown ? undefined : old)), 400)
        }
        onKeyDown={(event) => {
          const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
          if (by) give((read(shown) ?? value) + by * step * (event.shiftKey ? 10 : 1), true);
          else if (event.key === 'Enter' || event.key === 'Escape')
            give(event.key === 'Enter' && typed !== undefined ? read(typed) : undefined, false);
          else return;
          setStepping(!!by);
          event.preventDefault();
        }}
      />
      <span aria-hidden="true">{unit}</span>
    </label>
  );
}

/** Keeps what is being typed, whatever the template has made of it so far. */
export function WordsInput({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(value: string): void;
}): VNode {
  const [typed, setTyped] = useState<string>();
  return (
    <textarea
      aria-label={label}
      rows={1}
      value={typed ?? value}
      onFocus={({ currentTarget }) => value === 'Text' && currentTarget.select()}
      onBlur={() => setTyped(undefined)}
      onKeyDown={({ key, ctrlKey, metaKey }) => (ctrlKey || metaKey) && /^[zy]$/i.test(key) && setTyped(undefined)}
      onInput={({ currentTarget }) => {
        setTyped(currentTarget.value);
        onChange(currentTarget.value);
      }}
    />
  );
}

export function Menu({
  label,
  value,
  choices,
  onChange,
}: {
  label: string;
  value: string;
  choices: readonly (readonly [string, string])[];
  onChange(value: string): void;
}): VNode {
  const all = choices.some(([choice]) => choice === value) ? choices : [[value, value] as const, ...choices];
  return (
    <select
      aria-label={label}
      title={label}
      value={value}
      onChange={({ currentTarget }) => onChange(currentTarget.value)}
    >
      {all.map(([choice, text]) => (
        <option key={choice} value={choice}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** A line of the inspector: a word, and the controls that it names. */
export function InspectorLine({ label, children }: { label: string; children: ComponentChildren }): VNode {
  const id = useId();
  return (
    // biome-ignore lint/a11y/useSemanticElements: a legend cannot stand in a grid.
    <div class="setting" role="group" aria-labelledby={id}>
      <span id={id}>{label}</span>
      <div>{children}</div>
    </div>
  );
}

export function Choice({
  value,
  choices,
  onChange,
}: {
  value: string;
  choices: readonly (readonly [value: string, icon: IconName, label: string])[];
  onChange(value: string): void;
}): VNode {
  return (
    <div class="segments">
      {choices.map(([choice, icon, label]) => (
        <IconButton
          key={choice}
          icon={icon}
          label={label}
          isPressed={choice === value}
          onClick={() => onChange(choice)}
        />
      ))}
    </div>
  );
}
