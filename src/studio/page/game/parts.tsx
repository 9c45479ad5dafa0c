// The pages of the Game view.
import type { ComponentChildren, VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { PIECE_SIZES } from '../../../units/sizes.ts';
import type { CollectionInfo, FieldInfo } from '../../api.ts';
import type { SetupEdit, TypedGame } from '../../setup-api.ts';
import { RARELY_USED } from '../cards/rows.ts';
import { iconUrl } from '../form/pickers.tsx';
import { Select } from '../parts/controls.tsx';
import { Icon, IconButton } from '../parts/icon.tsx';
import { ProblemWords } from '../parts/problems.tsx';
import { RenameButton, RenameDialog } from '../rename.tsx';
import { useSession } from '../state/session.ts';
import { ComponentDialog } from './component-dialog.tsx';
import { CheckDialog, FieldDialog, FormulaDialog, IconDialog, TYPE_NAMES, ValueDialog } from './entry-dialogs.tsx';
import { TrialView } from './formula-box.tsx';
import { HeldDialog, SetupDialog, useSetup } from './setup.tsx';

interface PartProps {
  readonly outline: TypedGame;
}

interface Entry {
  readonly name: string;
  readonly title?: ComponentChildren;
  readonly detail: ComponentChildren;
  /** What `rename` calls it, if it can be renamed. */
  readonly what?: string;
  readonly removal: SetupEdit;
  form(onClose: () => void): VNode;
}

interface EntriesProps {
  readonly noun: string;
  readonly entries: readonly Entry[];
  blankForm(onClose: () => void): VNode;
}

/** A list whose entries can each be opened, renamed and removed. */
function Entries({ noun, entries, blankForm }: EntriesProps): VNode {
  const { notify } = useSession();
  const [open, setOpen] = useState<{ form: Entry['form'] }>();
  const setup = useSetup(() => {
    notify({ text: `Removed the ${noun}. Undo brings it back.` });
    document.querySelector<HTMLElement>('.entries + .button')?.focus();
  });
  return (
    <>
      <ul class="entries">
        {entries.map(({ name, title, detail, what, removal, form }, index) => (
          <li key={index}>
            <b class="entry-name">{title ?? name}</b>
            <div class="entry-detail">{detail}</div>
            <div class="entry-tools">
              <button type="button" class="link" aria-label={`Edit ${name}`} onClick={() => setOpen({ form })}>
                Edit
              </button>
              {what && <RenameButton what={what} name={what.slice(what.indexOf('.') + 1)} isLink />}
              <IconButton icon="trash" label={`Remove ${name}`} isOnce onClick={() => setup.make(removal)} />
            </div>
          </li>
        ))}
      </ul>
      <button type="button" class="button" onClick={() => setOpen({ form: blankForm })}>
        <Icon name="plus" />
        New {noun}…
      </button>
      {open?.form(() => setOpen(undefined))}
      <HeldDialog setup={setup} />
    </>
  );
}

function Heading({ title, about }: { title: string; about: string }): VNode {
  return (
    <header>
      <h1>{title}</h1>
      <p class="lead">
        <ProblemWords text={about} />
      </p>
    </header>
  );
}

interface SettingProps {
  readonly label: string;
  readonly path: readonly string[];
  readonly value?: string;
  readonly hint?: string;
  readonly suggestions?: readonly string[];
}

/** A key of game.yaml, which is set on Enter or on leaving the box. */
function Setting({ label, path, value = '', hint, suggestions }: SettingProps): VNode {
  const [setup, list] = [useSetup(), useId()];
  const [draft, setDraft] = useState<{ over: string; text: string }>();
  const text = draft?.over === value ? draft.text : value;
  function commit(): void {
    if (text.trim() !== value) setup.make({ action: 'set', path, typed: text });
  }
  function giveUp(): void {
    setup.forget();
    setDraft(undefined);
  }
  // Once the file has the new value, the draft must not come back when Undo restores the old one.
  if (draft && draft.over !== value) setDraft(undefined);
  return (
    <div>
      <label class="labelled">
        <span>{label}</span>
        <input
          type="text"
          value={text}
          placeholder={hint}
          {...(suggestions && { list })}
          onInput={(event) => setDraft({ over: value, text: event.currentTarget.value })}
          onChange={commit}
        />
      </label>
      {suggestions && (
        <datalist id={list}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
      <HeldDialog setup={{ ...setup, forget: giveUp }} />
    </div>
  );
}

const FACTS = [
  ['name', 'Name', ''],
  ['tagline', 'Tagline', 'A line for the cover'],
  ['designer', 'Designer', ''],
  ['version', 'Version', '0.1'],
  ['players', 'Players', '2-4'],
  ['minutes', 'Minutes', '20-30'],
] as const;

function About({ outline }: PartProps): VNode {
  return (
    <>
      <Heading title="About the game" about="For the rulebook’s cover, the backs of cards and the credits." />
      <div class="settings-grid">
        {FACTS.map(([key, label, hint]) => (
          <Setting key={key} label={label} hint={hint} path={[key]} value={outline.facts[key]} />
        ))}
      </div>
    </>
  );
}

function removal(...path: string[]): SetupEdit {
  return { action: 'set', path, typed: '' };
}

function Values({ outline }: PartProps): VNode {
  const entries = outline.values.map(
    (value): Entry => ({
      name: value.key,
      what: `values.${value.key}`,
      detail: value.typed.startsWith('=') ? (
        <>
          {value.result} <code>{value.typed}</code>
        </>
      ) : (
        value.typed
      ),
      removal: removal('values', value.key),
      form: (onClose) => <ValueDialog outline={outline} value={value} onClose={onClose} />,
    }),
  );
  return (
    <>
      <Heading
        title="Values"
        about="Facts that are written once, such as the size of a hand. Cards, checks and the rules all read them from here."
      />
      <Entries
        noun="value"
        entries={entries}
        blankForm={(onClose) => <ValueDialog outline={outline} onClose={onClose} />}
      />
    </>
  );
}

function Icons({ outline }: PartProps): VNode {
  const entries = Object.entries(outline.icons).map(
    ([name, art]): Entry => ({
      name,
      what: `icons.${name}`,
      title: `{${name}}`,
      detail: (
        <span class="tools icon-choice">
          <img src={`${iconUrl(name)}&art=${encodeURIComponent(art)}`} alt="" />
          <span class="help">{art}</span>
        </span>
      ),
      removal: removal('icons', name),
      form: (onClose) => <IconDialog outline={outline} name={name} onClose={onClose} />,
    }),
  );
  return (
    <>
      <Heading title="Icons" about="Small pictures to use among words. Write `{coin}` on a card or in the rules." />
      <Entries
        noun="icon"
        entries={entries}
        blankForm={(onClose) => <IconDialog outline={outline} onClose={onClose} />}
      />
    </>
  );
}

function Formulas({ outline }: PartProps): VNode {
  const entries = Object.entries(outline.formulas).map(
    ([signature, formula]): Entry => ({
      name: signature,
      what: `formulas.${signature.replace(/\s*\(.*/s, '')}`,
      detail: <code>{formula}</code>,
      removal: { action: 'formula', was: signature, signature, formula: '' },
      form: (onClose) => <FormulaDialog outline={outline} signature={signature} onClose={onClose} />,
    }),
  );
  return (
    <>
      <Heading title="Formulas" about="Sums with a name, such as what a card should cost for its power." />
      <Entries
        noun="formula"
        entries={entries}
        blankForm={(onClose) => <FormulaDialog outline={outline} onClose={onClose} />}
      />
    </>
  );
}

function Checks({ outline }: PartProps): VNode {
  const entries = outline.checks.map(
    ({ rule, each, message, result }, index): Entry => ({
      name: rule,
      title: (
        <>
          {each && <span class="help">For each of {each}: </span>}
          <code>{rule}</code>
        </>
      ),
      detail: (
        <>
          {message && <p class="help">{message}</p>}
          <TrialView result={result} isCheck />
        </>
      ),
      removal: { action: 'check', index, was: rule },
      form: (onClose) => <CheckDialog outline={outline} index={index} onClose={onClose} />,
    }),
  );
  return (
    <>
      <Heading
        title="Checks"
        about="What must stay true as the game changes. Each is tried after every edit, so a slip never reaches paper."
      />
      <div class="stacked-entries">
        <Entries
          noun="check"
          entries={entries}
          blankForm={(onClose) => <CheckDialog outline={outline} onClose={onClose} />}
        />
      </div>
    </>
  );
}

export const GAME_PARTS = [
  { title: 'About', View: About },
  { title: 'Values', View: Values },
  { title: 'Icons', View: Icons },
  { title: 'Formulas', View: Formulas },
  { title: 'Checks', View: Checks },
] as const;

const KINDS = ['cards', 'tiles', 'tokens', 'standees', 'board', 'sheet', 'box', 'dice', 'supply'];
const SHAPES = ['rectangle', 'rounded', 'round', 'hex'];
const STYLES: Record<string, string[]> = { box: ['tuck', 'lid'], dice: ['stickers', 'net'] };

function detailOf({ type, choices, to, formula, isRequired }: FieldInfo): VNode {
  const kind = choices ? `One of ${choices.join(', ')}` : to ? `A row of ${to}` : TYPE_NAMES[type];
  return (
    <>
      {kind}
      {isRequired && <span class="help"> · in every row</span>} {formula && <code>= {formula}</code>}
    </>
  );
}

export function CollectionPart({ outline, collection }: PartProps & { collection: CollectionInfo }): VNode {
  const { key, name, isTable, namedBy } = collection;
  const [dialog, setDialog] = useState<'look' | 'name' | 'removal'>();
  const [setup, { goTo }] = [useSetup(), useSession()];
  const [keys, path] = [outline.collections[key], [isTable ? 'tables' : 'components', key]];
  if (!keys && key === 'keywords')
    return <Heading title={name} about="Rules words that many cards share. Edit and rename them under Cards." />;
  if (!keys && !outline.obstacle)
    return <Heading title={name} about="This belongs to the base game. Open that to change its fields." />;
  const fields = collection.fields.filter((field) => ![...RARELY_USED, 'name', 'copies', namedBy].includes(field.key));
  const entries = fields.map(
    (field): Entry => ({
      name: field.key,
      what: `${key}.${field.key}`,
      detail: detailOf(field),
      removal: { action: 'field', collection: key, name: field.key, isNew: false },
      form: (onClose) => <FieldDialog outline={outline} collection={collection} field={field} onClose={onClose} />,
    }),
  );
  const menu = (
    label: string,
    setting: string,
    choices: readonly string[],
    words: Record<string, string> = {},
  ): VNode => {
    const value = keys?.[setting] ?? choices[0] ?? '';
    return (
      <Select
        label={label}
        value={value}
        choices={[...new Set([...choices, value])].map((choice) => [choice, words[choice] ?? choice])}
        onChange={(typed) => setup.make({ action: 'set', path: [...path, setting], typed })}
      />
    );
  };
  const close = (): void => setDialog(undefined);
  // A key that a change of kind has left behind can still be cleared.
  const styles = STYLES[keys?.kind ?? ''] ?? (keys?.style ? [''] : undefined);
  return (
    <>
      <Heading title={name} about={`Formulas and the rules call it \`${key}\`.`} />
      <div class="tools">
        {collection.size && (
          <button type="button" class="button" onClick={() => setDialog('look')}>
            Choose another look…
          </button>
        )}
        <button type="button" class="button" onClick={() => setDialog('name')}>
          Rename…
        </button>
        <button type="button" class="button" onClick={() => setDialog('removal')}>
          Remove…
        </button>
      </div>
      <div class="settings-grid">
        <Setting label="What people call it" path={[...path, 'name']} value={keys?.name} hint={name} />
        {!isTable && menu('Kind', 'kind', KINDS)}
        {!isTable && (
          <Setting
            label="Size"
            path={[...path, 'size']}
            value={keys?.size}
            hint="63x88mm"
            suggestions={[...PIECE_SIZES.keys()]}
          />
        )}
        {!isTable && (
          <Setting
            label="Shape, or an SVG file"
            path={[...path, 'shape']}
            value={keys?.shape}
            hint="rectangle"
            suggestions={SHAPES}
          />
        )}
        {styles && menu('Style', 'style', styles, { '': 'none' })}
        {keys?.kind === 'dice' && (
          <Setting label="How many dice" path={[...path, 'count']} value={keys.count} hint="1" />
        )}
        {(keys?.kind === 'box' || keys?.holds) && (
          <Setting label="What it holds" path={[...path, 'holds']} value={keys.holds} hint="[cards, board]" />
        )}
        {(keys?.kind === 'board' || keys?.folds) && menu('Folds', 'folds', ['', 'half', 'quad'], { '': 'never' })}
        {collection.size &&
          menu('Starts on', 'new_sheet', ['', 'true'], { '': 'any sheet with room', true: 'a new sheet' })}
      </div>
      <h2>Fields</h2>
      <p class="lead">What each row holds, besides its name{isTable ? '' : ' and its number of copies'}.</p>
      <Entries
        noun="field"
        entries={entries}
        blankForm={(onClose) => <FieldDialog outline={outline} collection={collection} onClose={onClose} />}
      />
      <HeldDialog setup={setup} />
      {dialog === 'look' && <ComponentDialog collection={collection} onClose={close} />}
      {dialog === 'name' && (
        <RenameDialog what={path.join('.')} name={key} onDone={(to) => goTo({ collection: to })} onClose={close} />
      )}
      {dialog === 'removal' && (
        <SetupDialog title={`Remove ${name}?`} verb="Remove" edit={removal(...path)} onClose={close}>
          <p>It leaves the game. Its files stay in the game’s folder, and Undo brings it back.</p>
        </SetupDialog>
      )}
    </>
  );
}
