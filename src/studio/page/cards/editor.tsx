import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { CollectionInfo, RowInfo } from '../../api.ts';
import { call, messageOf } from '../client.ts';
import { focusField, RowForm } from '../form/row-form.tsx';
import { Toggle } from '../parts/controls.tsx';
import { Icon, IconButton } from '../parts/icon.tsx';
import { Wording } from '../parts/problems.tsx';
import { copyOf, type ViewRow, withoutChange, withoutRow, withValues } from '../state/edits.ts';
import { useSession } from '../state/session.ts';
import { ConflictPanel } from './conflict.tsx';
import { Stage } from './stage.tsx';

export function Editor({ collection, row }: { collection: CollectionInfo; row: ViewRow }): VNode {
  const { history, preview, problems, conflicts, spot, jump, rowsOf, goTo, jumpTo, notify } = useSession();
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (jump?.row === row.key) focusField(panel.current, jump.path ?? []);
  }, [jump]);
  const readOnly = row.saved?.readOnly;
  const conflict = conflicts.find(({ change }) => change.key === row.key);
  const rows = rowsOf(collection);

  function duplicate(): void {
    const copy = copyOf(row, collection, rows);
    history.change((changes) => [...changes, copy]);
    jumpTo({ row: copy.key, path: [collection.namedBy] }, collection.key);
  }
  function remove(): void {
    const index = rows.indexOf(row);
    history.change((changes) => withoutRow(changes, row));
    goTo({ row: (rows[index + 1] ?? rows[index - 1])?.key });
    notify({ text: `Deleted “${row.name}”. Undo brings it back.` });
  }
  return (
    <>
      {collection.size && (
        <Stage
          scope={row.key}
          name={row.name}
          size={collection.size}
          faces={preview?.faces}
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
          {row.change?.action === 'set' && (
            <IconButton
              icon="revert"
              label="Revert"
              onClick={() => history.change((changes) => withoutChange(changes, row.key))}
            />
          )}
          <IconButton icon="copy" label="Duplicate" disabled={!collection.canAdd} onClick={duplicate} />
          <IconButton icon="trash" label="Delete" disabled={!!readOnly} onClick={remove} />
          <IconButton icon="close" label="Close the editor" onClick={() => goTo({ row: undefined })} />
        </header>
        <div class="panel-body">
          {conflict && <ConflictPanel conflict={conflict} collection={collection} />}
          {row.saved && readOnly && <ReadOnlyPanel saved={row.saved} />}
          <RowForm
            collection={collection}
            values={readOnly?.reason === 'generated' ? row.shown : row.values}
            shown={preview?.resolved?.shown ?? row.shown}
            problems={problems.filter((problem) => problem.row === row.key)}
            isReadOnly={!!readOnly || row.change?.action === 'remove'}
            onChange={(values, field) =>
              history.change((changes) => withValues(changes, row, values), field && `${row.key} ${field}`)
            }
          />
        </div>
      </section>
    </>
  );
}

const COPY_OFFERS = {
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
        <Wording text={readOnly.message} />.{' '}
        <Wording text={readOnly.reason === 'generated' ? `${readOnly.hint}.` : COPY_OFFERS[readOnly.reason]} />
      </p>
      {readOnly.reason !== 'generated' && (
        <button type="button" class="button primary" disabled={isCopying} onClick={copy}>
          Make an editable copy
        </button>
      )}
    </section>
  );
}
