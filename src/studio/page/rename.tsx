// Renaming something wherever it is used.
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { groupBy } from '../../diagnostics/group-by.ts';
import { counted, joined } from '../../diagnostics/wording.ts';
import type { CollectionInfo, Problem, RenameReport } from '../api.ts';
import { textAt } from '../values.ts';
import { Dialog, TextInput } from './parts/controls.tsx';
import { Icon, IconButton } from './parts/icon.tsx';
import { ProblemList } from './parts/problems.tsx';
import type { ViewRow } from './state/edits.ts';
import { useSession } from './state/session.ts';

interface RenameProps {
  /** As the command line takes it, such as `staff.cost` or `icons.coin`. */
  readonly what: string;
  /** What it is called now. */
  readonly name: string;
  readonly disabled?: boolean;
}

export function RenameButton({ disabled, isLink, ...props }: RenameProps & { readonly isLink?: boolean }): VNode {
  const label = `Rename ${props.name}`;
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      {isLink ? (
        <button type="button" class="link" aria-label={label} onClick={() => setOpen(true)}>
          Rename
        </button>
      ) : (
        <IconButton icon="rename" label={label} disabled={disabled} onClick={() => setOpen(true)} />
      )}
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
  onDone?(to: string): void;
  onClose(): void;
}

export function RenameDialog({ what, name, to: suggested = name, id, onDone, onClose }: DialogProps): VNode {
  const { run, notify, showRenamed } = useSession();
  const [to, setTo] = useState(suggested);
  const [report, setReport] = useState<RenameReport>();
  const [isBusy, setBusy] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.querySelector('input')?.select(), []);
  const isReady = !isBusy && to.trim() !== '' && to.trim() !== name;

  async function rename(isDryRun: boolean): Promise<void> {
    setBusy(true);
    const made = (await run({ name: 'rename', what, to, id, isDryRun }))?.rename;
    setBusy(false);
    setReport(made);
    if (isDryRun || !made?.places) return;
    onClose();
    onDone?.(to.trim());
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
        ref={form}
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
          {report && <Notes problems={report.problems} />}
        </div>
      </form>
    </Dialog>
  );
}

function Places({ places }: { places: NonNullable<RenameReport['places']> }): VNode {
  const files = new Set(places.map(({ file }) => file));
  const alike = groupBy(places, ({ file, before, after }) => JSON.stringify([file, before, after]));
  return (
    <>
      <h3>
        {counted(places.length, 'place')} in {counted(files.size, 'file')}
      </h3>
      <ul class="renamed">
        {[...alike].map(([key, [first, ...others]]) => (
          <li key={key}>
            <span>
              {first?.before} → <b>{first?.after}</b>
            </span>
            <span class="place">
              {others.length > 0 ? `${others.length + 1} times in ${first?.file}` : `${first?.file}:${first?.line}`}
            </span>
          </li>
        ))}
      </ul>
    </>
  );
}

/** A note that holds for many rows is shown once, with their names. */
function together(problems: readonly Problem[], nameOf: (row?: string) => string | undefined): Problem[] {
  const alike = groupBy(problems, (problem) => (nameOf(problem.row) ? `${problem.file} ${problem.message}` : problem));
  return [...alike.values()].flatMap((same) => {
    const [first] = same;
    const names = [...new Set(same.flatMap(({ row }) => nameOf(row) ?? []))];
    if (!first || names.length === 0) return same;
    return { ...first, line: undefined, notes: [`on ${joined(names)}`, ...(first.notes ?? [])] };
  });
}

function Notes({ problems }: { problems: readonly Problem[] }): VNode {
  const rows = useSession().snapshot.collections.flatMap(({ rows }) => rows);
  const names = new Map(rows.map(({ key, name }) => [key, name]));
  return <ProblemList problems={together(problems, (row = '') => names.get(row))} hasPlaces />;
}

/** What the last rename has left for a person. */
export function LeftToDo(): VNode | null {
  const { leftToDo, showRenamed } = useSession();
  if (leftToDo.length === 0) return null;
  return (
    <Dialog title="Renamed. These are left for you" onClose={() => showRenamed([])}>
      <Notes problems={leftToDo} />
    </Dialog>
  );
}
