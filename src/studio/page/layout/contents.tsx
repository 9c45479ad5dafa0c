// The inspector's sections on what a thing shows, and when.
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Condition, Operand, SketchField, Thing } from '../../../sketch/sketch.ts';
import { IconPicker, iconUrl, PicturePicker, pictureUrl } from '../form/pickers.tsx';
import { FormulaBox } from '../game/formula-box.tsx';
import { useOutline } from '../game/setup.tsx';
import { ColorLine } from './color.tsx';
import { Amount, amountOf, InspectorLine, Locked, Menu, Section, styler, WordsInput } from './controls.tsx';
import { useDesk } from './desk.ts';

interface Props {
  readonly thing: Thing;
  readonly columns: readonly SketchField[];
}

const FIXED = '';
const OF_GAME = [
  ['game.name', 'The game’s name'],
  ['@number', 'The row’s number'],
  ['@component', 'The component’s name'],
] as const;
const SHARES = [0, 50, 100];
const TEST_WORDS = {
  filled: 'is filled in',
  blank: 'is empty',
  eq: 'is',
  ne: 'is not',
  gt: 'is more than',
  lt: 'is less than',
};

function choicesOf(columns: readonly SketchField[], ...types: SketchField['type'][]): [string, string][] {
  return columns.filter(({ type }) => types.includes(type)).map(({ key, label }) => [key, label]);
}

function fieldOf(operand: Operand | undefined): string {
  return operand && 'field' in operand ? operand.field : FIXED;
}

export function TextContent({ thing: { id, words, locks }, columns }: Props): VNode {
  const desk = useDesk();
  const write = (typed: string): unknown => desk.edit({ action: 'write', thing: id, words: typed }, `${id} words`);
  const choices = [...choicesOf(columns, 'text', 'number', 'boolean', 'icon'), ...OF_GAME];
  const field = choices.find(([key]) => words === `{${key}}`)?.[0] ?? FIXED;
  return (
    <Section title="Text">
      {locks.content && <Locked lock={locks.content} />}
      {!locks.content && (
        <div class="content" data-content>
          <InspectorLine label="Shows">
            <Menu
              label="Shows"
              value={field}
              choices={[[FIXED, 'Your own words'], ...choices]}
              onChange={(key) => write(key === FIXED ? 'Text' : `{${key}}`)}
            />
          </InspectorLine>
          <WordsInput label="Words" value={words ?? ''} onChange={write} />
          <p class="help">
            A field or an icon goes in braces:{' '}
            {`Costs {${columns.find(({ type }) => type === 'number')?.key ?? 'name'}}`}.
          </p>
        </div>
      )}
    </Section>
  );
}

/** A field of pictures or icons, or one that is chosen for all rows. */
function Source({ thing: { id, shows, kind }, columns }: Props): VNode {
  const desk = useDesk();
  const [isPicking, setPicking] = useState(false);
  const isPicture = kind === 'picture';
  const [Picker, urlOf, noun] = isPicture ? [PicturePicker, pictureUrl, 'picture'] : [IconPicker, iconUrl, 'icon'];
  const fixed = shows && 'value' in shows ? shows.value : undefined;
  function show(operand: Operand): void {
    setPicking(false);
    desk.edit({ action: 'show', thing: id, shows: operand });
  }
  return (
    <div class="content" data-content>
      <InspectorLine label="Shows">
        <Menu
          label="Shows"
          value={fieldOf(shows)}
          choices={[[FIXED, `One ${noun}${fixed ? '' : '…'}`], ...choicesOf(columns, isPicture ? 'image' : 'icon')]}
          onChange={(field) => (field === FIXED ? setPicking(true) : show({ field }))}
        />
        {fixed !== undefined && (
          <button type="button" class="button" aria-label={`Choose the ${noun}`} onClick={() => setPicking(true)}>
            <img src={urlOf(fixed)} alt="" />
            Choose…
          </button>
        )}
      </InspectorLine>
      {isPicking && (
        <Picker chosen={fixed ?? ''} onPick={(value) => show({ value })} onClose={() => setPicking(false)} />
      )}
    </div>
  );
}

export function PictureContent({ thing, columns }: Props): VNode {
  const style = styler(useDesk(), thing);
  const [x = 50, y = 50] = (thing.style['object-position'] ?? '').split(' ').map(Number.parseFloat);
  const focus = (across: number, down: number): void =>
    style({ 'object-position': across === 50 && down === 50 ? null : `${across}% ${down}%` });
  return (
    <Section title="Picture">
      {thing.locks.content ? <Locked lock={thing.locks.content} /> : <Source thing={thing} columns={columns} />}
      <InspectorLine label="Fit">
        <Menu
          label="Fit"
          value={thing.style['object-fit'] ?? 'contain'}
          choices={[
            ['cover', 'Fill the box, and crop'],
            ['contain', 'Show all of it'],
            ['fill', 'Stretch'],
          ]}
          onChange={(fit) => style({ 'object-fit': fit })}
        />
      </InspectorLine>
      <InspectorLine label="Focus">
        <div class="focus">
          {SHARES.flatMap((down, row) =>
            SHARES.map((across, column) => (
              <button
                type="button"
                key={`${across} ${down}`}
                aria-label={`Focus on the ${['top', 'middle', 'bottom'][row]} ${['left', 'centre', 'right'][column]}`}
                aria-pressed={across === x && down === y}
                onClick={() => focus(across, down)}
              />
            )),
          )}
        </div>
        <div class="content">
          <Amount
            label="Focus across"
            short="X"
            unit="%"
            step={5}
            least={0}
            most={100}
            value={x}
            onChange={(share) => focus(share, y)}
          />
          <Amount
            label="Focus down"
            short="Y"
            unit="%"
            step={5}
            least={0}
            most={100}
            value={y}
            onChange={(share) => focus(x, share)}
          />
        </div>
      </InspectorLine>
    </Section>
  );
}

export function IconContent({ thing, columns }: Props): VNode {
  const desk = useDesk();
  const { id, kind, count, locks, isArt } = thing;
  const repeat = (operand: Operand): unknown => desk.edit({ action: 'show', thing: id, count: operand }, `${id} count`);
  return (
    <Section title={kind === 'pips' ? 'Pips' : 'Icon'}>
      {locks.content ? <Locked lock={locks.content} /> : <Source thing={thing} columns={columns} />}
      {count && !locks.content && (
        <InspectorLine label="How many">
          <Menu
            label="How many"
            value={fieldOf(count)}
            choices={[[FIXED, 'Always'], ...choicesOf(columns, 'number')]}
            onChange={(field) => repeat(field === FIXED ? { value: '3' } : { field })}
          />
          {'value' in count && (
            <Amount
              label="Number of pips"
              short=""
              step={1}
              least={0}
              most={99}
              value={Number(count.value)}
              onChange={(amount) => repeat({ value: `${Math.round(amount)}` })}
            />
          )}
        </InspectorLine>
      )}
      {!isArt && (
        <InspectorLine label="Size">
          <Amount
            label="Icon size"
            short=""
            unit="mm"
            least={0.5}
            value={(amountOf(thing, 'font-size') * 25.4) / 72}
            onChange={(size) => styler(desk, thing)({ 'font-size': `${size}mm` })}
          />
        </InspectorLine>
      )}
      <ColorLine label="Colour" name="Icon colour" thing={thing} property="color" />
    </Section>
  );
}

export function Showing({ thing: { id, condition, locks, frame }, columns }: Props): VNode {
  const desk = useDesk();
  const set = (wanted: Condition | null): unknown =>
    desk.edit({ action: 'condition', thing: id, condition: wanted }, `${id} condition`);
  const { test = 'filled', field = '', value = '' } = condition ?? {};
  const column = columns.find(({ key }) => key === field);
  const words = column?.type === 'boolean' ? { filled: 'is yes', blank: 'is no' } : TEST_WORDS;
  const tests = Object.entries(words).filter(([key]) => column?.type === 'number' || (key !== 'gt' && key !== 'lt'));
  function choose(key: string): void {
    set(
      key === FIXED
        ? null
        : key === '='
          ? { test: 'formula', field: '', value: 'true' }
          : { test: 'filled', field: key, value: '' },
    );
  }
  return (
    <Section title="Show">
      {!frame && <p class="help">This row does not show it. Go to one that does to move it or change its look.</p>}
      {locks.condition && <Locked lock={locks.condition} />}
      {!locks.condition && (
        <div class="pair">
          <Menu
            label="Show"
            value={test === 'formula' ? '=' : field}
            choices={[
              [FIXED, 'Always'],
              ...columns.map(({ key, label }) => [key, `If ${label.toLowerCase()}`] as const),
              ['=', 'If a formula holds'],
            ]}
            onChange={choose}
          />
          {field && (
            <Menu
              label="Test"
              value={test}
              choices={tests}
              onChange={(key) =>
                set({
                  test: key as Condition['test'],
                  field,
                  value: value || (column?.type === 'number' ? '0' : (column?.values?.[0] ?? '')),
                })
              }
            />
          )}
        </div>
      )}
      {test === 'formula' && (
        <ConditionFormula
          key={`${id} ${value}`}
          value={value}
          onChange={(formula) => set({ test, field, value: formula })}
        />
      )}
      {/^(?:eq|ne|gt|lt)$/.test(test) &&
        (column?.values && column.type !== 'number' ? (
          <Menu
            label="Value"
            value={value}
            choices={column.values.map((each) => [each, each])}
            onChange={(each) => set({ test, field, value: each })}
          />
        ) : (
          <input
            type="text"
            aria-label="Value"
            key={`${id} ${value}`}
            defaultValue={value}
            onChange={({ currentTarget }) => set({ test, field, value: currentTarget.value })}
          />
        ))}
    </Section>
  );
}

/** Half a formula would break the face, so it is handed over on Enter, or when the box is left. */
function ConditionFormula({ value, onChange }: { value: string; onChange(formula: string): void }): VNode {
  const { collection } = useDesk().target;
  const [text, setText] = useState(value);
  const give = (): unknown => text !== value && text.trim() !== '' && onChange(text);
  // An Enter that takes a completion changes the text between its way in and its way out.
  const [latest, atKey] = [useRef(text), useRef(text)];
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the events of the editor inside it
    <div
      onFocusOut={give}
      onKeyDownCapture={() => {
        atKey.current = latest.current;
      }}
      onKeyDown={({ key }) => key === 'Enter' && atKey.current === latest.current && give()}
    >
      <FormulaBox
        label="Formula"
        text={text}
        outline={useOutline()}
        of={collection}
        help="Press Enter to use it."
        onChange={(typed) => {
          latest.current = typed;
          setText(typed);
        }}
      />
    </div>
  );
}
