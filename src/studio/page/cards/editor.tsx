import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { CollectionInfo, RowInfo } from '../../api.ts';
import { isConflict } from '../../log/log.ts';
import { ConflictPanel } from '../changes.tsx';
import { call, messageOf } from '../client.ts';
import { focusField, RowForm } from '../form/row-form.tsx';
import { Toggle } from '../parts/controls.tsx';
import { Icon, IconButton } from '../parts/icon.tsx';
import { ProblemWords } from '../parts/problems.tsx';
import { RenameButton, RenameOffer } from '../rename.tsx';
import { copyOf, editOf, removalOf, type ViewRow } from '../state/edits.ts';
import { useSession } from '../state/session.ts';
import { Stage } from './stage.tsx';

interface EditorProps {
  readonly collection: CollectionInfo;
  readonly row: ViewRow;
  /** The rows beside it, as they are searched and sorted. */
  readonly listed: readonly ViewRow[];
}

export function RowEditor({ collection, row, listed }: EditorProps): VNode {
  const { isConnected, edit, run, preview, problems, spot, jump, rowsOf, goTo, jumpTo, notify } = useSession();
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (jump?.row === row.key) focusField(panel.current, jump.path ?? []);
  }, [jump]);
  const readOnly = row.saved?.readOnly;
  const { change } = row;

  function duplicate(): void {
    const copy = copyOf(row, collection, rowsOf(collection));
    edit(copy);
    jumpTo({ row: copy.key, path: [collection.namedBy] }, collection.key);
  }
  function remove(): void {
    const index = listed.indexOf(row);
    edit(removalOf(row, collection));
    goTo({ row: index < 0 ? undefined : (listed[index + 1] ?? listed[index - 1])?.key });
    notify({ text: `Deleted “${row.name}”. Undo brings it back.` });
  }
  return (
    <>
      {collection.size && (
        <Stage
          scope={row.key}
          name={row.name}
          size={collection.size}
          faces={isConnected ? preview?.faces : undefined}
          isAnswered={preview !== undefined}
        >
          <Toggle label="Guides" value={!!spot.hasGuides} onChange={(hasGuides) => goTo({ hasGuides })} />
          {spot.hasGuides && (
            <p class="legend">
              <span class="cut">Cut</span>
              <span class="safe">Safe zone</span>
            </p>
          )}
        </Stage>
      )}
      <section ref={panel} class="panel" aria-label="Editor">
        <header class="toolbar">
          <div class="heading">
            <h2>{row.name}</h2>
            <p>{row.saved?.place ?? 'Not saved yet'}</p>
          </div>
          {change && row.saved && (
            <IconButton
              icon="revert"
              label="Revert"
              onClick={() => run({ name: 'settle', key: row.key, verdict: 'saved' })}
            />
          )}
          {row.saved && (
            <RenameButton what={`${collection.key}/${row.saved.id}`} name={row.saved.name} disabled={!!readOnly} />
          )}
          <IconButton icon="copy" label="Duplicate" disabled={!collection.canAdd} isOnce onClick={duplicate} />
          <IconButton icon="trash" label="Delete" disabled={!!readOnly} isOnce onClick={remove} />
          <IconButton icon="close" label="Close the editor" onClick={() => goTo({ row: undefined })} />
        </header>
        <div class="panel-body">
          {change && isConflict(change) && <ConflictPanel change={change} />}
          {row.saved && readOnly && <ReadOnlyPanel saved={row.saved} />}
          <RowForm
            collection={collection}
            values={readOnly?.reason === 'generated' ? row.shown : row.values}
            shown={preview?.resolved?.shown ?? row.shown}
            problems={problems.filter((problem) => problem.row === row.key)}
            effect={readOnly?.reason === 'generated' ? undefined : collection.effect}
            isReadOnly={!!readOnly || change?.values === null}
            onChange={(values, field) => edit(editOf(row, values), field)}
          />
          <RenameOffer row={row} collection={collection} />
        </div>
      </section>
    </>
  );
}

const COPY_OFFERS: Partial<Record<string, string>> = {
  bundled: 'The copy goes into a new folder, beside where you started the studio.',
  workbook: 'The copy is a CSV file, which the game then reads. The workbook stays as it is.',
  shape: 'The copy is a CSV file, which the game then reads. This file stays as it is.',
};

function ReadOnlyPanel({ saved: { key, readOnly } }: { saved: RowInfo }): VNode | null {
  const { notify } = useSession();
  const [isCopying, setCopying] = useState(false);
  if (!readOnly) return null;
  async function copy(): Promise<void> {
    setCopying(true);
    try {
      const { made, problems } = await call('copy', { key });
      notify(
        made ? { text: `Now editing ${made}` } : { text: problems[0]?.message ?? 'No copy was made.', isFault: true },
      );
    } catch (error) {
      notify({ text: messageOf(error), isFault: true });
    }
    setCopying(false);
  }
  return (
    <section class="callout">
      <h3>
        <Icon name="lock" /> Read-only
      </h3>
      <p>
        <ProblemWords text={readOnly.message} />.{' '}
        <ProblemWords text={COPY_OFFERS[readOnly.reason] ?? `${readOnly.hint}.`} />
      </p>
      {readOnly.reason in COPY_OFFERS && (
        <button type="button" class="button primary" disabled={isCopying} onClick={copy}>
          Make an editable copy
        </button>
      )}
    </section>
  );
}
