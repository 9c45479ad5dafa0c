import type { VNode } from 'preact';
import { useEffect, useLayoutEffect } from 'preact/hooks';
import { counted } from '../../diagnostics/wording.ts';
import type { Snapshot } from '../api.ts';
import { CardsView } from './cards/cards-view.tsx';
import { ChangesDialog, describeEdit } from './changes.tsx';
import { DeckView } from './deck/deck-view.tsx';
import { GameView } from './game/game-view.tsx';
import { LayoutView } from './layout/layout-view.tsx';
import { Dialog } from './parts/controls.tsx';
import { IconButton } from './parts/icon.tsx';
import { ProblemList } from './parts/problems.tsx';
import { LeftToDo } from './rename.tsx';
import { HomeLink } from './start/home-link.tsx';
import type { Link } from './state/link.ts';
import { type Saving, useSaving } from './state/saving.ts';
import { type Session, SessionContext, useNewSession, VIEWS } from './state/session.ts';
import { Banners, StatusBar } from './status.tsx';
import { BalanceView } from './views/balance.tsx';
import { LanguagesView } from './views/languages.tsx';
import { PlaytestView } from './views/playtest.tsx';
import { PrintView } from './views/print.tsx';
import { ChangesView } from './views/revisions.tsx';
import { RulebookView } from './views/rulebook.tsx';

interface ShellProps {
  readonly link: Link;
  readonly snapshot: Snapshot;
  readonly isConnected: boolean;
}

type Steps = Readonly<Record<'undo' | 'redo', () => unknown>>;

/** Undo and redo open what they change, and say what it was, so that neither happens out of sight. */
function stepsOf(link: Link, { snapshot, run, show, notify }: Session): Steps {
  async function travel(name: keyof Steps): Promise<void> {
    const step = (await run({ name }))?.step;
    if (!step) return;
    if (step.batch?.startsWith('rename')) return notify({ text: `${name === 'undo' ? 'Undid' : 'Redid'} the rename.` });
    show(step);
    notify({
      text: `${name === 'undo' ? 'Undid' : 'Redid'} ${describeEdit(link.snapshot ?? snapshot, link.changes, step)}.`,
    });
  }
  return { undo: () => travel('undo'), redo: () => travel('redo') };
}

export function Shell({ link, snapshot, isConnected }: ShellProps): VNode {
  const session = useNewSession(link, snapshot, isConnected);
  const { spot, unsaved, goTo } = session;
  const saving = useSaving(session);
  const steps = stepsOf(link, session);
  useShortcuts(steps, saving);
  useEffect(() => {
    document.title = `${unsaved.length > 0 ? '• ' : ''}${snapshot.name} · cutsheet studio`;
    window.onbeforeunload = link.isKept || unsaved.length === 0 ? null : (event) => event.preventDefault();
  });
  const state = unsaved.length > 0 ? counted(unsaved.length, 'unsaved change') : isConnected ? 'All saved' : 'Stopped';

  return (
    <SessionContext.Provider value={session}>
      <header class="top">
        <div class="brand" title={snapshot.path}>
          <HomeLink />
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
          <button type="button" class="state" disabled={unsaved.length === 0} onClick={() => session.showChanges(true)}>
            {state}
          </button>
          <IconButton icon="undo" label="Undo" disabled={!link.log?.undo && !link.hasOutbox} onClick={steps.undo} />
          <IconButton icon="redo" label="Redo" disabled={!link.log?.redo || link.hasOutbox} onClick={steps.redo} />
          <button
            type="button"
            class="button primary"
            disabled={unsaved.length === 0 || saving.isSaving}
            onClick={() => saving.save()}
          >
            Save
          </button>
        </div>
      </header>
      <Banners isKept={link.isKept} />
      <main>
        {spot.view === 'Cards' && <CardsView />}
        {spot.view === 'Layout' && <LayoutView />}
        {spot.view === 'Game' && <GameView />}
        {spot.view === 'Rulebook' && <RulebookView />}
        {spot.view === 'Balance' && <BalanceView />}
        {spot.view === 'Playtest' && <PlaytestView />}
        {spot.view === 'Decks' && <DeckView />}
        {spot.view === 'Languages' && <LanguagesView />}
        {spot.view === 'Print' && <PrintView />}
        {spot.view === 'Changes' && <ChangesView />}
      </main>
      <StatusBar />
      {session.isListingChanges && <ChangesDialog />}
      <Refusal saving={saving} />
      <LeftToDo />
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
    return key === '/' && !isIn('input:not([type=checkbox]), textarea, .code-pane') ? focusSearch : undefined;
  }
  if (key === 's') return () => saving.save();
  // A box or a dialog whose contents are not in the log keeps the browser's own undo.
  const isApart = isIn('input:not([type=checkbox]), textarea, dialog, dialog *') && !isIn('[data-logged] *');
  if ((key !== 'z' && key !== 'y') || isApart || isIn('[type=search]')) return undefined;
  return key === 'y' || shiftKey ? steps.redo : steps.undo;
}

function focusSearch(): void {
  document.querySelector<HTMLElement>('main [type=search]')?.focus();
}

function Refusal({ saving: { refusal, save, dismiss } }: { saving: Saving }): VNode | null {
  if (!refusal) return null;
  const canForce = refusal.outcome === 'brings-errors';
  const actions = (
    <>
      <button type="button" class="button" onClick={dismiss}>
        Keep editing
      </button>
      {canForce && (
        <button type="button" class="button primary" onClick={() => save(true)}>
          Save anyway
        </button>
      )}
    </>
  );
  return (
    <Dialog title={canForce ? 'Save with new errors?' : 'This cannot be saved'} actions={actions} onClose={dismiss}>
      <p>
        {canForce
          ? 'The game will not print until they are mended.'
          : `${refusal.count > 0 ? 'The rest is saved' : 'No file has changed'}, and these changes are still here.`}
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
