import { createPortal, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { CollectionInfo } from '../../api.ts';
import { Dialog, TextInput } from '../parts/controls.tsx';
import { Icon } from '../parts/icon.tsx';
import { ColumnsPanel, LayoutGallery, RowsPanel, useChooser } from '../start/chooser.tsx';
import { useTray } from '../start/tray.tsx';
import { useSession } from '../state/session.ts';
import { HeldPlan, Obstacle, useOutline, useSetup } from './setup.tsx';

/** For a dialog that the sidebar opens, since a narrow window hides the sidebar and all in it. */
export function apart(dialog: VNode): VNode {
  return createPortal(dialog, document.querySelector('main') ?? document.body);
}

export function AddComponentButton(): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="link add-entry" onClick={() => setOpen(true)}>
        <Icon name="plus" />
        New component…
      </button>
      {isOpen && apart(<ComponentDialog onClose={() => setOpen(false)} />)}
    </>
  );
}

/** The gallery of layouts, for a new component or for the rows of `collection`. */
export function ComponentDialog({ collection, onClose }: { collection?: CollectionInfo; onClose(): void }): VNode {
  const { snapshot, goTo } = useSession();
  const [outline, tray] = [useOutline(), useTray()];
  const [name, setName] = useState('');
  const chooser = useChooser(tray, snapshot.name, collection?.key);
  const { source, layout } = chooser;
  const setup = useSetup(({ key }) => {
    onClose();
    goTo({ view: 'Cards', collection: key, row: undefined, part: undefined });
  });
  const make = (): unknown =>
    layout && setup.make({ action: 'component', name: name.trim() || layout.noun, source, layout: layout.key });
  const isReady = layout && chooser.isCurrent && outline && !outline.obstacle && !setup.isBusy;
  const actions = (
    <>
      <HeldPlan setup={setup} />
      <button type="button" class="button" onClick={onClose}>
        Cancel
      </button>
      <button type="button" class="button primary" disabled={!isReady} onClick={make}>
        {collection ? 'Use this look' : 'Add it'}
      </button>
    </>
  );
  return (
    <Dialog
      title={collection ? `A new look for ${collection.name}` : 'A new component'}
      isFull
      actions={actions}
      onClose={onClose}
    >
      {outline && <Obstacle outline={outline} />}
      <div class="chooser">
        <div class="choices">
          {collection ? (
            <p class="help">
              The rows stay as they are. The size may change, and the old layout stays in the game’s folder.
            </p>
          ) : (
            <>
              <TextInput label="Name" value={name} hint={layout?.noun} onChange={setName} />
              <RowsPanel tray={tray} chooser={chooser} />
            </>
          )}
          <ColumnsPanel chooser={chooser} />
        </div>
        <div class="looks">
          <LayoutGallery chooser={chooser} hasBoards />
        </div>
      </div>
    </Dialog>
  );
}
