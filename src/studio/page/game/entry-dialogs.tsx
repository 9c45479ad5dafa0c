// The forms for one field, value, formula, check or icon.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { fieldName } from '../../../source/field-name.ts';
import type { CollectionInfo, FieldInfo } from '../../api.ts';
import type { CheckEntry, TypedGame } from '../../setup-api.ts';
import { summaryOf, valueAt } from '../../values.ts';
import { IconPicker, iconUrl, PicturePicker, pictureUrl } from '../form/pickers.tsx';
import { type Choices, Select, TextInput, Toggle } from '../parts/controls.tsx';
import { useSession } from '../state/session.ts';
import { FormulaBox } from './formula-box.tsx';
import { SetupDialog } from './setup.tsx';

export const TYPE_NAMES: Readonly<Record<FieldInfo['type'], string>> = {
  ...{ text: 'Text', integer: 'Whole number', number: 'Number', boolean: 'Yes or no', enum: 'One of some choices' },
  ...{
    color: 'Colour',
    image: 'Picture',
    icon: 'Icon',
    ref: 'A row of a table',
    list: 'List',
    record: 'Group of fields',
  },
};

interface DialogProps {
  readonly outline: TypedGame;
  onClose(): void;
}

function listed(text: string): string[] {
  return [...new Set(text.split(text.includes(';') ? ';' : ',').map((item) => item.trim()))].filter(Boolean);
}

export function FieldDialog({
  outline,
  collection,
  field,
  onClose,
}: DialogProps & { collection: CollectionInfo; field?: FieldInfo }): VNode {
  const { snapshot } = useSession();
  const used =
    field?.choices ??
    [...new Set(collection.rows.map(({ shown }) => summaryOf(valueAt(shown, [field?.key ?? '']))))].filter(Boolean);
  const first = {
    ...{ name: field?.key ?? '', type: (field?.type ?? 'text') as string, formula: field?.formula ?? '' },
    choices: used.join(used.some((choice) => choice.includes(',')) ? '; ' : ', '),
    to: field?.to ?? (snapshot.collections.find(({ isTable }) => isTable) ?? collection).key,
    description: field?.description ?? '',
    isRequired: field?.isRequired ?? false,
  };
  const [form, setForm] = useState(first);
  const set = (part: Partial<typeof form>): void => setForm((old) => ({ ...old, ...part }));
  const { name, type, to, isRequired } = form;
  const [formula, choices] = [form.formula.trim().replace(/^=\s*/, ''), listed(form.choices)];
  const isRetyped = !field || type !== field.type || to !== first.to || form.choices !== first.choices;
  const choice = {
    type: isRetyped ? type : undefined,
    choices,
    to,
    isRequired,
    formula,
    description: form.description.trim(),
  };
  const isWhole = name.trim() !== '' && (type !== 'enum' || choices.length > 0);
  const types = Object.entries(TYPE_NAMES).filter(([key]) => key !== 'record' || field?.type === key);
  return (
    <SetupDialog
      title={field ? `The field ${field.label}` : `A new field of ${collection.name}`}
      verb={field ? 'Change' : 'Add'}
      edit={isWhole ? { action: 'field', collection: collection.key, name, isNew: !field, field: choice } : undefined}
      onClose={onClose}
    >
      {!field && <TextInput label="Name" value={name} hint="Attack" onChange={(name) => set({ name })} />}
      <Select label="It holds" value={type} choices={types} onChange={(type) => set({ type })} />
      {type === 'enum' && (
        <TextInput label="Choices, with commas between" value={form.choices} onChange={(choices) => set({ choices })} />
      )}
      {type === 'ref' && (
        <Select
          label="Of"
          value={to}
          choices={snapshot.collections.map(({ key, name }) => [key, name])}
          onChange={(to) => set({ to })}
        />
      )}
      <FormulaBox
        label="Formula, where it is left blank"
        text={form.formula}
        outline={outline}
        trial={formula ? { formula, each: collection.key } : undefined}
        help="Leave this empty to type every value yourself, or work it out from the other fields: `2 * cost + 1`."
        onChange={(formula) => set({ formula })}
      />
      {!formula && type !== 'list' && (
        <Toggle label="Every row must have one" value={isRequired} onChange={(isRequired) => set({ isRequired })} />
      )}
      <TextInput
        label="A note for the form"
        value={form.description}
        onChange={(description) => set({ description })}
      />
    </SetupDialog>
  );
}

export function ValueDialog({ outline, value, onClose }: DialogProps & { value?: TypedGame['values'][number] }): VNode {
  const [name, setName] = useState(value?.key ?? '');
  const [typed, setTyped] = useState(value?.typed ?? '');
  const path = ['values', value?.key ?? fieldName(name)];
  return (
    <SetupDialog
      title={value ? `The value ${value.key}` : 'A new value'}
      verb={value ? 'Change' : 'Add'}
      edit={name.trim() && typed.trim() ? { action: 'set', path, typed, isNew: !value } : undefined}
      onClose={onClose}
    >
      {!value && <TextInput label="Name" value={name} hint="Hand size" onChange={setName} />}
      <FormulaBox
        label="Value"
        isFirst={!!value}
        text={typed}
        outline={outline}
        trial={/^\s*=\s*\S/.test(typed) ? { formula: typed } : undefined}
        help="A number, some words, or a list such as `[1, 2, 4]`. Start with `=` for a formula: `= 2 * players.max`."
        onChange={setTyped}
      />
    </SetupDialog>
  );
}

export function FormulaDialog({ outline, signature: was, onClose }: DialogProps & { signature?: string }): VNode {
  const [, oldName = '', oldInputs = ''] = /^([^(]*)\((.*)\)/.exec(was ?? '') ?? [];
  const [name, setName] = useState(oldName.trim());
  const [typedInputs, setInputs] = useState(oldInputs);
  const [formula, setFormula] = useState(outline.formulas[was ?? ''] ?? '');
  const [samples, setSamples] = useState<Record<string, string>>({});
  const names = listed(typedInputs);
  const inputs = Object.fromEntries(names.map((input) => [input, samples[input]?.trim() || '2']));
  const signature =
    was !== undefined && typedInputs === oldInputs ? was : `${was ? name : fieldName(name)}(${names.join(', ')})`;
  return (
    <SetupDialog
      title={was ? `The formula ${name}` : 'A new formula'}
      verb={was ? 'Change' : 'Add'}
      edit={name.trim() && formula.trim() ? { action: 'formula', was, signature, formula } : undefined}
      onClose={onClose}
    >
      {!was && <TextInput label="Name" value={name} hint="Price" onChange={setName} />}
      <TextInput label="Inputs, with commas between" value={typedInputs} hint="power" onChange={setInputs} />
      <FormulaBox
        label="Formula"
        text={formula}
        outline={outline}
        trial={formula.trim() ? { formula, inputs } : undefined}
        help="Such as `2 * (power + 1)`. A field, a check or the rules can then say `price(3)`."
        onChange={setFormula}
      />
      <div class="samples">
        {names.map((input) => (
          <TextInput
            key={input}
            label={`Try it with ${input}`}
            hint="2"
            value={samples[input] ?? ''}
            onChange={(text) => setSamples({ ...samples, [input]: text })}
          />
        ))}
      </div>
    </SetupDialog>
  );
}

const LEVELS: Choices = [
  ['', 'An error, which stops printing'],
  ['warning', 'A warning'],
  ['note', 'A note'],
];

export function CheckDialog({ outline, index, onClose }: DialogProps & { index?: number }): VNode {
  const { snapshot } = useSession();
  const [old] = useState<CheckEntry | undefined>(outline.checks[index ?? -1]);
  const [check, setCheck] = useState({
    each: old?.each ?? '',
    rule: old?.rule ?? '',
    message: old?.message ?? '',
    level: old?.level ?? '',
  });
  const set = (part: Partial<CheckEntry>): void => setCheck((before) => ({ ...before, ...part }));
  const scopes = new Map([
    ['', 'The game as a whole'],
    ...snapshot.collections.map(({ key, name }) => [key, `Each row of ${name}`] as const),
  ]);
  if (old && !scopes.has(old.each)) scopes.set(old.each, `Each of ${old.each}`);
  const [some] = snapshot.collections;
  const example = check.each ? 'copies <= 4' : `sum(${some?.key ?? 'cards'}.copies) >= 40`;
  return (
    <SetupDialog
      title={old ? 'A check' : 'A new check'}
      verb={old ? 'Change' : 'Add'}
      edit={check.rule.trim() ? { action: 'check', index, was: old?.rule, check } : undefined}
      onClose={onClose}
    >
      <Select label="It is about" value={check.each} choices={[...scopes]} onChange={(each) => set({ each })} />
      <FormulaBox
        label="What must be true"
        isFirst
        text={check.rule}
        outline={outline}
        trial={check.rule.trim() ? { formula: check.rule, each: check.each, isCheck: true } : undefined}
        help={`Such as \`${example}\`. Names are offered as you type.`}
        onChange={(rule) => set({ rule })}
      />
      <TextInput label="What to say if it is not" value={check.message} onChange={(message) => set({ message })} />
      <Select
        label="It is then"
        value={check.level === 'error' ? '' : check.level}
        choices={LEVELS}
        onChange={(level) => set({ level })}
      />
    </SetupDialog>
  );
}

export function IconDialog({ outline, name: old, onClose }: DialogProps & { name?: string }): VNode {
  const [name, setName] = useState(old ?? '');
  const [art, setArt] = useState(outline.icons[old ?? ''] ?? '');
  const [picker, setPicker] = useState<'icon' | 'picture'>();
  const Picker = picker === 'icon' ? IconPicker : PicturePicker;
  function pick(picked: string): void {
    setArt(outline.icons[picked] ?? picked);
    if (!name) setName(fieldName(picked.replace(/^.*[:/]|\.\w+$/g, '')));
    setPicker(undefined);
  }
  return (
    <>
      <SetupDialog
        title={old ? `The icon {${old}}` : 'A new icon'}
        verb={old ? 'Change' : 'Add'}
        edit={
          name.trim() && art
            ? { action: 'set', path: ['icons', old ?? fieldName(name)], typed: art, isNew: !old }
            : undefined
        }
        onClose={onClose}
      >
        {!old && <TextInput label="Name" value={name} hint="coin" onChange={setName} />}
        <div class="tools icon-choice">
          {art && <img src={art.includes(':') ? iconUrl(art) : pictureUrl(art)} alt={art} />}
          <button type="button" class="button" onClick={() => setPicker('icon')}>
            Choose an icon…
          </button>
          <button type="button" class="button" onClick={() => setPicker('picture')}>
            Use a picture…
          </button>
        </div>
        <p class="help">
          Write <code>{`{${old ?? (fieldName(name) || 'coin')}}`}</code> in any text to draw it.
        </p>
      </SetupDialog>
      {picker && <Picker chosen={art} onPick={pick} onClose={() => setPicker(undefined)} />}
    </>
  );
}
