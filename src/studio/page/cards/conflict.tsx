import type { VNode } from 'preact';
import type { CollectionInfo } from '../../api.ts';
import { differingFields, summaryOf, type Values, valueAt } from '../../values.ts';
import { type Conflict, keepingMine, withoutChange } from '../state/edits.ts';
import { useSession } from '../state/session.ts';

/** Not a dialog: one that opened by itself would swallow the keys being typed. */
export function ConflictPanel({ conflict, collection }: { conflict: Conflict; collection: CollectionInfo }): VNode {
  const { history, goTo } = useSession();
  const { change, theirs } = conflict;
  const isRemoval = change.action === 'remove';
  const [mine, other] = [
    differingFields(change.base, change.values),
    differingFields(change.base, theirs?.typed ?? change.base),
  ];
  const cell = (values: Values, key: string, changed: readonly string[]): VNode => (
    <td class={changed.includes(key) ? 'changed' : undefined}>{summaryOf(valueAt(values, [key])) || '—'}</td>
  );
  const keep = isRemoval ? 'Delete it anyway' : theirs ? 'Keep my changes' : 'Keep it as a new row';
  function keepMine(): void {
    history.change((changes) => keepingMine(changes, conflict));
    if (!theirs) goTo({ row: `+${change.key}` });
  }
  return (
    <section class="callout conflict" aria-label="Conflict">
      <h3>{theirs ? 'This row was changed in its file too' : 'This row is no longer in its file'}</h3>
      {!theirs && <p>It was deleted or renamed while you were editing it.</p>}
      {theirs && (
        <table>
          <thead>
            <tr>
              <th scope="col">Field</th>
              <th scope="col">{isRemoval ? 'Before' : 'Here'}</th>
              <th scope="col">In the file</th>
            </tr>
          </thead>
          <tbody>
            {collection.fields
              .filter(({ key }) => mine.includes(key) || other.includes(key))
              .map(({ key, label }) => (
                <tr key={key}>
                  <th scope="row">{label}</th>
                  {cell(change.values, key, mine)}
                  {cell(theirs.typed, key, other)}
                </tr>
              ))}
          </tbody>
        </table>
      )}
      {theirs && !isRemoval && <p>Keeping yours leaves the file’s changes to other fields as they are.</p>}
      <div class="actions">
        <button type="button" class="button primary" onClick={keepMine}>
          {keep}
        </button>
        <button
          type="button"
          class="button"
          onClick={() => history.change((changes) => withoutChange(changes, change.key))}
        >
          {theirs ? 'Use the file’s' : 'Let it go'}
        </button>
      </div>
    </section>
  );
}
