// The unsaved changes as a list, and the choice that a conflict asks for.
import type { VNode } from 'preact';
import type { Snapshot } from '../api.ts';
import { type Change, isConflict, type LoggedEdit, subjectOf } from '../log/log.ts';
import { hunksOf, linesOf, textIn } from '../log/text.ts';
import {
  asDeck,
  type Difference,
  differencesOf,
  type Path,
  summaryOf,
  textAt,
  type Value,
  type Values,
  withValueAt,
} from '../values.ts';
import { Dialog, Empty } from './parts/controls.tsx';
import { IconButton, once } from './parts/icon.tsx';
import { useSession } from './state/session.ts';

function nameOf(
  { collections, deckFiles }: Snapshot,
  { kind, key, home }: Pick<LoggedEdit, 'kind' | 'key' | 'home'>,
  ...versions: (Values | null)[]
): string {
  if (kind === 'file') return home;
  const collection = collections.find((other) => other.key === home);
  const saved = collection?.rows.find((row) => row.key === key) ?? deckFiles.find((deck) => deck.key === key)?.values;
  const names = versions.map((values) => textAt(values ?? '', [collection?.namedBy || 'name']));
  return [...names, saved?.name].find((name): name is string => typeof name === 'string' && name !== '') ?? 'Unnamed';
}

function labelOf(path: Path): string {
  const words = path.map((step) => (typeof step === 'number' ? step + 1 : step.replaceAll('_', ' '))).join(' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A deck's lines are told by their cards, since a key means nothing to a reader. */
function shownAs({ kind }: Change, values: Values | null | undefined): Value {
  if (kind === 'row' || !values) return values ?? '';
  const { name, cards, custom } = asDeck(values);
  const copies = [...cards, ...custom.map((card) => ({ ...card, name: textAt(card.values, ['name']) }))];
  return {
    ...Object.fromEntries(copies.map((card) => [card.name || 'Unnamed card', `×${card.copies}`])),
    name,
    'home-made': custom.map((card) => card.values),
  };
}

function differencesIn(change: Change, from: Values | null, to: Values | null | undefined): Difference[] {
  if (change.kind !== 'file') return differencesOf(shownAs(change, from), shownAs(change, to));
  if (!from || !to) return [];
  const olds = linesOf(textIn(from));
  return hunksOf(olds, linesOf(textIn(to))).map(({ start, end, text }) => ({
    path: ['line', start],
    from: olds.slice(start, end).join('').trim(),
    to: text.trim(),
  }));
}

export function ChangesDialog(): VNode {
  const { unsaved, showChanges } = useSession();
  return (
    <Dialog title="Unsaved changes" onClose={() => showChanges(false)}>
      {unsaved.length === 0 && <Empty title="There are none" />}
      <ul class="changes" data-logged>
        {unsaved.map((change) => (
          <ChangeView key={change.key} change={change} />
        ))}
      </ul>
    </Dialog>
  );
}

function ChangeView({ change }: { change: Change }): VNode {
  const { snapshot, run, edit, show, showChanges } = useSession();
  const { key, kind, home, base, values } = change;
  const name = nameOf(snapshot, change, values, base);
  const homeName =
    kind === 'file'
      ? 'File'
      : (kind === 'row' ? snapshot.collections : snapshot.decks).find((other) => other.key === home)?.name;
  const state = values === null ? 'deleted' : base === null ? 'new' : 'changed';
  const differences = values ? differencesIn(change, base, values) : [];
  const discard = ({ path, from }: Difference): unknown =>
    edit({ ...subjectOf(change), from: values, to: withValueAt(values ?? {}, path, from) as Values });
  function open(): void {
    show(change);
    showChanges(false);
  }
  return (
    <li aria-label={name}>
      <header>
        <button type="button" class="link" disabled={!values || !homeName} onClick={open}>
          <span class="name">{name}</span>
        </button>
        <span class="help">
          {homeName ?? home} · {state}
        </span>
        <button
          type="button"
          class="button"
          aria-label={`Discard the changes to ${name}`}
          onClick={once(() => run({ name: 'settle', key, verdict: 'saved' }))}
        >
          Discard
        </button>
      </header>
      {!homeName && (
        <p class="fault">
          The game no longer has <code>{home}</code>, so Save leaves this here.
        </p>
      )}
      {homeName && isConflict(change) && <ConflictPanel change={change} />}
      {differences.map((difference) => (
        <div class="difference" key={difference.path.join()}>
          <b>{labelOf(difference.path)}</b>
          <span>
            {summaryOf(difference.from) && <del>{summaryOf(difference.from)}</del>}
            {summaryOf(difference.from) && summaryOf(difference.to) && ' → '}
            {summaryOf(difference.to) && <ins>{summaryOf(difference.to)}</ins>}
          </span>
          {kind === 'row' && base && differences.length > 1 && (
            <IconButton
              icon="revert"
              label={`Discard ${labelOf(difference.path)} of ${name}`}
              isOnce
              onClick={() => discard(difference)}
            />
          )}
        </div>
      ))}
    </li>
  );
}

/** Not a dialog: one that opened by itself would swallow the keys being typed. */
export function ConflictPanel({ change }: { change: Change }): VNode {
  const { snapshot, run } = useSession();
  const { key, kind, base, values, rival, isGone, formerly } = change;
  const isLost = isGone || rival === null;
  const isInDoubt = formerly && !isLost;
  const contested = values && !isLost ? differencesIn(change, values, rival) : [];
  const [title, keep, yielded] = isLost
    ? [`This ${kind} has been deleted elsewhere`, isGone ? `Keep it as a new ${kind}` : 'Keep it', 'Let it go']
    : values
      ? [`This ${kind} was changed elsewhere too`, 'Keep my changes', 'Use theirs']
      : [`You deleted this ${kind}, and it has been changed elsewhere`, 'Delete it anyway', 'Keep it'];
  return (
    <section class="callout conflict" aria-label="Conflict">
      <h3>{isInDoubt ? 'Is this still the same row?' : title}</h3>
      {isInDoubt && (
        <p>
          You {values ? 'changed' : 'deleted'} “{nameOf(snapshot, change, formerly)}”, which has since been rewritten or
          removed in its file. The row most like it is now “{nameOf(snapshot, change, base)}”.
        </p>
      )}
      {contested.length > 0 && (
        <table>
          <thead>
            <tr>
              <th scope="col">Field</th>
              <th scope="col">Mine</th>
              <th scope="col">Theirs</th>
            </tr>
          </thead>
          <tbody>
            {contested.map(({ path, from, to }) => (
              <tr key={path.join()}>
                <th scope="row">{labelOf(path)}</th>
                <td class="changed">{summaryOf(from) || '—'}</td>
                <td class="changed">{summaryOf(to) || '—'}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {contested.length > 0 && <p>Every other change, from either side, stays whichever you choose.</p>}
      <div class="actions">
        <button
          type="button"
          class="button primary"
          onClick={once(() => run({ name: 'settle', key, verdict: 'mine' }))}
        >
          {keep}
        </button>
        <button type="button" class="button" onClick={once(() => run({ name: 'settle', key, verdict: 'theirs' }))}>
          {yielded}
        </button>
      </div>
    </section>
  );
}

/** Such as `cost of “Boss”`. */
export function describeEdit(snapshot: Snapshot, changes: readonly Change[], edit: LoggedEdit): string {
  const { from, to, key } = edit;
  const name = `“${nameOf(snapshot, edit, changes.find((change) => change.key === key)?.values ?? null, ...(from && to ? [] : [from, to]))}”`;
  if (!from || !to) return `${from ? 'deleting' : 'adding'} ${name}`;
  const [field] = Object.keys(to);
  return `the change to ${field === undefined || edit.kind !== 'row' ? '' : `${labelOf([field]).toLowerCase()} of `}${name}`;
}
