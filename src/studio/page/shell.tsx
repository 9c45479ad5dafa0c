import type { VNode } from 'preact';
import { useEffect, useLayoutEffect } from 'preact/hooks';
import { counted } from '../../diagnostics/wording.ts';
import type { Change, Snapshot } from '../api.ts';
import { CardsView } from './cards/cards-view.tsx';
import { DeckView, EMPTY_DECK } from './deck/deck-view.tsx';
import { Dialog } from './parts/controls.tsx';
import { IconButton } from './parts/icon.tsx';
import { ProblemList } from './parts/problems.tsx';
import { type History, useHistory } from './state/history.ts';
import { type Saving, useSaving } from './state/saving.ts';
import { type Session, SessionContext, useNewSession, VIEWS } from './state/session.ts';
import { Banners, StatusBar } from './status.tsx';
import { BalanceView } from './views/balance.tsx';
import { PrintView } from './views/print.tsx';
import { RulebookView } from './views/rulebook.tsx';

interface ShellProps {
  readonly snapshot: Snapshot;
  readonly isConnected: boolean;
  onSnapshot(snapshot: Snapshot): void;
}

type Steps = Pick<History<unknown>, 'undo' | 'redo' | 'canUndo' | 'canRedo'>;

/** Undo and redo open the row that they change, so that neither happens out of sight. */
function stepsOf({ history, changes, goTo }: Session): Steps {
  const show = (after: readonly Change[]): void => {
    const changed =
      after.find((change) => !changes.includes(change)) ?? changes.find((change) => !after.includes(change));
    if (changed) goTo({ collection: changed.collection, row: changed.key });
  };
  return { ...history, undo: () => show(history.undo()), redo: () => show(history.redo()) };
}

export function Shell({ snapshot, isConnected, onSnapshot }: ShellProps): VNode {
  const session = useNewSession(snapshot);
  const { spot, changes, goTo } = session;
  const saving = useSaving(session, onSnapshot);
  const deck = useHistory(`deck ${snapshot.path}`, EMPTY_DECK);
  const steps = spot.view === 'Decks' ? deck : stepsOf(session);
  useShortcuts(steps, saving);
  useEffect(() => {
    document.title = `${changes.length > 0 ? '• ' : ''}${snapshot.name} · cutsheet studio`;
    // Changes are kept in the browser, so leaving needs a warning only where that has failed.
    window.onbeforeunload = session.history.isKept && deck.isKept ? null : (event) => event.preventDefault();
  });

  return (
    <SessionContext.Provider value={session}>
      <header class="top">
        <div class="brand" title={snapshot.path}>
          <img src="/favicon.svg" alt="cutsheet" />
          <span class="name">{snapshot.name}</span>
        </div>
        <nav aria-label="Views">
          {VIEWS.map((view) => (
            <button
              type="button"
              key={view}
              aria-current={view === spot.view ? 'page' : undefined}
              onClick={() => goTo({ view })}
            >
              {view}
            </button>
          ))}
        </nav>
        <div class="top-tools">
          <span class="state">{changes.length > 0 ? counted(changes.length, 'unsaved change') : 'All saved'}</span>
          <IconButton icon="undo" label="Undo" disabled={!steps.canUndo} onClick={steps.undo} />
          <IconButton icon="redo" label="Redo" disabled={!steps.canRedo} onClick={steps.redo} />
          <button
            type="button"
            class="button primary"
            disabled={changes.length === 0 || saving.isSaving}
            onClick={() => saving.save()}
          >
            Save
          </button>
        </div>
      </header>
      <Banners isConnected={isConnected} isSaving={saving.isSaving} />
      <main>
        {spot.view === 'Cards' && <CardsView />}
        {spot.view === 'Rulebook' && <RulebookView />}
        {spot.view === 'Balance' && <BalanceView />}
        {spot.view === 'Decks' && <DeckView history={deck} />}
        {spot.view === 'Print' && <PrintView />}
      </main>
      <StatusBar />
      <Refusal saving={saving} />
    </SessionContext.Provider>
  );
}

function useShortcuts(steps: Steps, saving: Saving): void {
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const act = shortcutFor(event, steps, saving);
      if (!act) return;
      event.preventDefault();
      act();
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  });
}

function shortcutFor(event: KeyboardEvent, steps: Steps, saving: Saving): (() => unknown) | undefined {
  const { target, ctrlKey, metaKey, altKey, shiftKey } = event;
  // A browser's autofill sends an event with no key.
  const key = event.key?.toLowerCase();
  const isIn = (selector: string): boolean => target instanceof HTMLElement && target.matches(selector);
  if (!(ctrlKey || metaKey) || altKey) {
    return key === '/' && !isIn('input:not([type=checkbox]), textarea') ? focusSearch : undefined;
  }
  if (key === 's') return () => saving.save();
  // A search box keeps the browser's own undo.
  if ((key !== 'z' && key !== 'y') || isIn('[type=search]')) return undefined;
  return key === 'y' || shiftKey ? steps.redo : steps.undo;
}

function focusSearch(): void {
  document.querySelector<HTMLElement>('main [type=search]')?.focus();
}

function Refusal({ saving: { refusal, save, dismiss } }: { saving: Saving }): VNode | null {
  if (!refusal) return null;
  const actions = (
    <>
      <button type="button" class="button" onClick={dismiss}>
        Keep editing
      </button>
      {refusal.canForce && (
        <button type="button" class="button primary" onClick={() => save(true)}>
          Save anyway
        </button>
      )}
    </>
  );
  return (
    <Dialog
      title={refusal.canForce ? 'Save with new errors?' : 'This cannot be saved'}
      actions={actions}
      onClose={dismiss}
    >
      <p>
        {refusal.canForce
          ? 'The game will not print until they are mended.'
          : 'No file has changed, and your changes are still here.'}
      </p>
      <ProblemList
        problems={refusal.problems
          .filter(({ severity }) => severity === 'error')
          .map((problem) => ({ ...problem, excerpt: undefined }))}
        hasPlaces
      />
    </Dialog>
  );
}
