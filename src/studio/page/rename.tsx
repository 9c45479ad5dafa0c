// Renaming something wherever it is used.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../diagnostics/wording.ts';
import type { CollectionInfo, RenameReport } from '../api.ts';
import { textAt } from '../values.ts';
import { Dialog, TextInput } from './parts/controls.tsx';
import { Icon, IconButton } from './parts/icon.tsx';
import { ProblemList } from './parts/problems.tsx';
import type { ViewRow } from './state/edits.ts';
import { useSession } from './state/session.ts';

const MOST_PLACES_SHOWN = 200;

interface RenameProps {
  /** As the command line takes it, such as `staff.cost` or `icons.coin`. */
  readonly what: string;
  /** What it is called now. */
  readonly name: string;
  readonly disabled?: boolean;
}

export function RenameButton({ disabled, ...props }: RenameProps): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton icon="rename" label={`Rename ${props.name}`} disabled={disabled} onClick={() => setOpen(true)} />
      {isOpen && <RenameDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

/** Shown once a saved row's name has been typed over, since its uses still have the old one. */
export function RenameOffer({ row, collection }: { row: ViewRow; collection: CollectionInfo }): VNode | null {
  const [isOpen, setOpen] = useState(false);
  const { saved, values } = row;
  const to = textAt(values, [collection.namedBy]).trim();
  if (!saved || to === '' || to === textAt(saved.typed, [collection.namedBy])) return null;
  const props = {
    what: `${collection.key}/${saved.id}`,
    name: saved.name,
    to,
    id: textAt(values, ['id']) || undefined,
  };
  return (
    <section class="callout">
      <p>Wherever “{saved.name}” is used, Save changes it too.</p>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        <Icon name="rename" /> Change its uses now…
      </button>
      {isOpen && <RenameDialog {...props} onClose={() => setOpen(false)} />}
    </section>
  );
}

interface DialogProps extends RenameProps {
  readonly to?: string;
  readonly id?: string;
  onClose(): void;
}

export function RenameDialog({ what, name, to: suggested = name, id, onClose }: DialogProps): VNode {
  const { run, notify, showRenamed } = useSession();
  const [to, setTo] = useState(suggested);
  const [report, setReport] = useState<RenameReport>();
  const [isBusy, setBusy] = useState(false);
  const isReady = !isBusy && to.trim() !== '' && to.trim() !== name;

  async function rename(isDryRun: boolean): Promise<void> {
    setBusy(true);
    const made = (await run({ name: 'rename', what, to, id, isDryRun }))?.rename;
    setBusy(false);
    setReport(made);
    if (isDryRun || !made?.places) return;
    onClose();
    notify({ text: `Renamed “${name}” in ${counted(made.places.length, 'place')}. Undo takes it back.` });
    showRenamed(made.problems);
  }
  const actions = (
    <>
      <button type="button" class="button" disabled={!isReady} onClick={() => rename(true)}>
        Show the changes
      </button>
      <button type="button" class="button primary" disabled={!isReady} onClick={() => rename(false)}>
        {isBusy ? 'Finding its uses…' : 'Rename'}
      </button>
    </>
  );
  return (
    <Dialog title={`Rename “${name}”`} actions={actions} onClose={onClose}>
      <form
        class="renaming"
        onSubmit={(event) => {
          event.preventDefault();
          if (isReady) void rename(false);
        }}
      >
        <TextInput
          label="New name"
          value={to}
          onChange={(typed) => {
            setTo(typed);
            setReport(undefined);
          }}
        />
        <div role="status">
          {!report && (
            <p>
              It changes in the cards, formulas, layouts, rules, decks and expansions. Nothing is written until you
              save.
            </p>
          )}
          {report?.places && <Places places={report.places} />}
          {report && <ProblemList problems={report.problems} hasPlaces />}
        </div>
      </form>
    </Dialog>
  );
}

function Places({ places }: { places: NonNullable<RenameReport['places']> }): VNode {
  const files = new Set(places.map(({ file }) => file));
  return (
    <>
      <h3>
        {counted(places.length, 'place')} in {counted(files.size, 'file')}
      </h3>
      <ul class="renamed">
        {places.slice(0, MOST_PLACES_SHOWN).map(({ file, line, before, after }, index) => (
          <li key={index}>
            <span>
              {before} → <b>{after}</b>
            </span>
            <span class="place">
              {file}:{line}
            </span>
          </li>
        ))}
      </ul>
    </>
  );
}

/** What the last rename has left for a person. */
export function LeftToDo(): VNode | null {
  const { leftToDo, showRenamed } = useSession();
  if (leftToDo.length === 0) return null;
  return (
    <Dialog title="Renamed. These are left for you" onClose={() => showRenamed([])}>
      <ProblemList problems={leftToDo} hasPlaces />
    </Dialog>
  );
}
