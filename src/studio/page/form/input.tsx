import type { TargetedEvent, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { groupBy } from '../../../diagnostics/group-by.ts';
import { parseColor } from '../../../units/color.ts';
import { clamp } from '../../../units/numbers.ts';
import { summaryOf } from '../../values.ts';
import type { Choices } from '../parts/controls.tsx';
import type { ViewRow } from '../state/edits.ts';
import { useSession } from '../state/session.ts';
import type { FieldProps } from './field-props.ts';
import { IconPicker, iconUrl, PicturePicker, pictureUrl } from './pickers.tsx';

/** Beyond this, a menu is slower than typing the name. */
const MOST_IN_MENU = 300;

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

/** What every kind of control is given. */
interface Attributes {
  readonly id: string;
  readonly value: string;
  readonly 'aria-label': string;
  readonly 'aria-invalid': boolean;
  readonly 'aria-describedby': string;
  onInput(event: TargetedEvent<Control>): void;
}

interface ControlProps {
  readonly attributes: Attributes;
  readonly shown: string;
  set(text: string): void;
}

export function Input(props: FieldProps & { id: string; describedBy: string; isBrief?: boolean }): VNode {
  const { field, path, name, value, problems, id, describedBy, isBrief, onChange } = props;
  const { snapshot, rowsOf } = useSession();
  const set = (text: string): void => onChange(text, path.join('.'));
  const attributes: Attributes = {
    id,
    value: summaryOf(value),
    'aria-label': name,
    'aria-invalid': problems.some(({ severity }) => severity === 'error'),
    'aria-describedby': describedBy,
    onInput: (event) => set(event.currentTarget.value),
  };
  const control = { attributes, shown: value !== '' || field.hasFallback ? summaryOf(props.shown) : '', set };
  const target = snapshot.collections.find(({ key }) => key === field.to);

  if (field.type === 'boolean') return <YesOrNo {...control} />;
  if (field.choices) return <Menu {...control} choices={field.choices.map((choice) => [choice, choice])} />;
  if (target && target.rows.length <= MOST_IN_MENU) {
    return <Menu {...control} choices={referencesTo(rowsOf(target), attributes.value)} />;
  }
  if (field.type === 'integer' || field.type === 'number') return <NumberBox {...control} field={field} />;
  if (field.type === 'color') return <ColorBox {...control} />;
  if (field.type === 'icon' || field.type === 'image') return <ArtBox {...control} isIcon={field.type === 'icon'} />;
  if (field.type === 'text' && !isBrief) return <TextBox {...control} />;
  return <input type="text" {...attributes} placeholder={control.shown} autocomplete="off" />;
}

/** A reference is written as a name where that is enough, and keeps its spelling where it is already an id. */
function referencesTo(rows: readonly ViewRow[], typed: string): Choices {
  const namesakes = groupBy(rows, ({ name }) => name);
  return rows.map(({ name, saved }) => {
    const needsId = saved && (saved.id === typed || namesakes.get(name)?.length !== 1);
    return [needsId ? saved.id : name, name];
  });
}

function Menu({ attributes, shown, choices }: ControlProps & { choices: Choices }): VNode {
  const { value } = attributes;
  const isListed = value === '' || choices.some(([choice]) => choice === value);
  return (
    <select {...attributes} class={value === '' ? 'unset' : undefined}>
      <option value="">{value === '' && shown ? `(${shown})` : '—'}</option>
      {!isListed && <option value={value}>{value}</option>}
      {choices.map(([choice, label]) => (
        <option key={choice} value={choice}>
          {label}
        </option>
      ))}
    </select>
  );
}

/** A menu, because a blank that takes the default is a third state. */
function YesOrNo({ attributes, shown, set }: ControlProps): VNode {
  const isYes = (text: string): boolean => /^(true|yes)$/i.test(text);
  const value = /^(true|yes|false|no)$/i.test(attributes.value) ? String(isYes(attributes.value)) : attributes.value;
  const choices: Choices = [
    ['true', 'Yes'],
    ['false', 'No'],
  ];
  return (
    <Menu
      attributes={{ ...attributes, value }}
      shown={shown && (isYes(shown) ? 'Yes' : 'No')}
      set={set}
      choices={choices}
    />
  );
}

/** A text box, so that it can hold an `=` formula. The arrow keys step it. */
function NumberBox({ attributes, shown, set, field }: ControlProps & Pick<FieldProps, 'field'>): VNode {
  const { value } = attributes;
  function step(event: KeyboardEvent): void {
    const by = Number(event.key === 'ArrowUp') - Number(event.key === 'ArrowDown');
    const next = Number((Number(value || shown) + by).toPrecision(12));
    if (by === 0 || Number.isNaN(next)) return;
    event.preventDefault();
    set(String(clamp(next, field.minimum ?? -Infinity, field.maximum ?? Infinity)));
  }
  return (
    <div class="joined">
      <input type="text" {...attributes} placeholder={shown} autocomplete="off" spellcheck={false} onKeyDown={step} />
      {value.startsWith('=') && shown && <output title="What the formula gives">{shown}</output>}
    </div>
  );
}

function TextBox({ attributes, shown }: ControlProps): VNode {
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element || CSS.supports('field-sizing', 'content')) return;
    element.style.height = '0';
    element.style.height = `${element.scrollHeight + 2}px`;
  }, [attributes.value]);
  return <textarea ref={box} rows={1} {...attributes} placeholder={shown} />;
}

function ColorBox({ attributes, shown, set }: ControlProps): VNode {
  const swatch = parseColor(attributes.value || shown)?.slice(0, 7) ?? '';
  return (
    <div class="joined">
      <input type="text" {...attributes} placeholder={shown} autocomplete="off" spellcheck={false} />
      <input
        type="color"
        aria-label={`Choose ${attributes['aria-label']}`}
        value={swatch.startsWith('#') ? swatch : '#000000'}
        onInput={(event) => set(event.currentTarget.value)}
      />
    </div>
  );
}

function ArtBox({ attributes, shown, set, isIcon }: ControlProps & { isIcon: boolean }): VNode {
  const [isOpen, setOpen] = useState(false);
  const [failed, setFailed] = useState('');
  const url = shown && (isIcon ? iconUrl(shown) : pictureUrl(shown));
  const Picker = isIcon ? IconPicker : PicturePicker;
  function pick(name: string): void {
    set(name);
    setOpen(false);
  }
  return (
    <div class="joined">
      {url && url !== failed && <img class="swatch" src={url} alt="" onError={() => setFailed(url)} />}
      <input type="text" {...attributes} placeholder={shown} autocomplete="off" spellcheck={false} />
      <button
        type="button"
        class="button"
        aria-label={`Choose ${attributes['aria-label']}`}
        onClick={() => setOpen(true)}
      >
        Choose…
      </button>
      {isOpen && <Picker chosen={shown} onPick={pick} onClose={() => setOpen(false)} />}
    </div>
  );
}
