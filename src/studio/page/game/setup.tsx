// What every change to game.yaml has in common: it is planned by the server, shown if it breaks something, then logged.
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Problem } from '../../api.ts';
import { fileEdit } from '../../log/text.ts';
import type { SetupEdit, SetupPlan, TypedGame } from '../../setup-api.ts';
import { call, messageOf } from '../client.ts';
import { Dialog } from '../parts/controls.tsx';
import { ProblemList } from '../parts/problems.tsx';
import { faultOf } from '../start/tray.tsx';
import { useLatest } from '../state/latest.ts';
import { useSession } from '../state/session.ts';

const MOST_PROBLEMS = 8;

export function useOutline(delay = 0): TypedGame | undefined {
  const { changes, revision } = useSession();
  // Templates and rules change at every keystroke, and say nothing about it.
  const data = changes.filter(({ kind, home, base }) => kind !== 'file' || !base || !/\.(?:hbs|css|md)$/i.test(home));
  return useLatest('outline', { changes: data }, revision, delay).reply ?? undefined;
}

export interface Setup {
  /** A plan that was held back: it cannot be carried out, or brings errors. */
  readonly held?: SetupPlan;
  readonly isBusy: boolean;
  make(edit: SetupEdit): Promise<void>;
  insist(): void;
  forget(): void;
}

export function useSetup(onDone?: (plan: SetupPlan) => void): Setup {
  const session = useSession();
  const [state, setState] = useState<Pick<Setup, 'held' | 'isBusy'>>({ isBusy: false });
  function carryOut(plan: SetupPlan): void {
    if (plan.texts.length > 0) session.edit(plan.texts.map(({ name, from, to }) => fileEdit(name, from, to)));
    setState({ isBusy: false });
    onDone?.(plan);
  }
  return {
    ...state,
    async make(edit) {
      if (state.isBusy) return;
      setState({ isBusy: true });
      // The server plans from the log, so it must have heard every edit so far.
      await session.flush();
      const plan: SetupPlan = await call('planSetup', { changes: session.changesNow(), edit }).catch((error) => ({
        problems: [faultOf(messageOf(error))],
        texts: [],
      }));
      if (plan.problems.length === 0) carryOut(plan);
      else setState({ held: plan, isBusy: false });
    },
    insist: () => state.held && carryOut(state.held),
    forget: () => setState(({ isBusy }) => ({ isBusy })),
  };
}

export function HeldPlan({ setup: { held } }: { setup: Setup }): VNode {
  const more = (held?.problems.length ?? 0) - MOST_PROBLEMS;
  const placed = (problem: Problem): Problem => (held?.texts.length ? problem : { ...problem, file: undefined });
  return (
    <div role="alert" class="held">
      {!!held?.texts.length && <p>This brings errors, and the game will not print until they are mended:</p>}
      <ProblemList problems={held?.problems.slice(0, MOST_PROBLEMS).map(placed) ?? []} hasPlaces />
      {more > 0 && <p class="help">And {more} more.</p>}
    </div>
  );
}

interface SetupDialogProps {
  readonly title: string;
  /** On its button. */
  readonly verb: string;
  /** Absent until the form is filled in. */
  readonly edit?: SetupEdit;
  readonly children?: ComponentChildren;
  onDone?(plan: SetupPlan): void;
  onClose(): void;
}

export function SetupDialog({ title, verb, edit, children, onDone, onClose }: SetupDialogProps): VNode {
  const setup = useSetup((plan) => {
    onClose();
    onDone?.(plan);
  });
  const [tried, setTried] = useState('');
  const shown = tried === JSON.stringify(edit) ? setup : { ...setup, held: undefined };
  function submit(): void {
    setTried(JSON.stringify(edit));
    if (edit) setup.make(edit);
  }
  function onKeyDown(event: KeyboardEvent): void {
    const isInBox = event.target instanceof HTMLElement && event.target.matches('input[type=text], .code-pane');
    // CodeMirror takes every Enter, so it is heard on its way there. While a list of names is open, it picks one.
    const isPicking = (event.target as HTMLElement).shadowRoot?.querySelector('.cm-tooltip-autocomplete');
    if (event.key !== 'Enter' || event.isComposing || !isInBox || isPicking) return;
    event.preventDefault();
    event.stopPropagation();
    submit();
  }
  const actions = (
    <>
      <button type="button" class="button" onClick={onClose}>
        Cancel
      </button>
      <button
        type="button"
        class="button primary"
        disabled={!edit}
        onClick={shown.held?.texts.length ? setup.insist : submit}
      >
        {shown.held?.texts.length ? `${verb} anyway` : verb}
      </button>
    </>
  );
  return (
    <Dialog title={title} actions={actions} onClose={onClose}>
      <div class="setup-form" onKeyDownCapture={onKeyDown}>
        {children}
      </div>
      <HeldPlan setup={shown} />
    </Dialog>
  );
}

/** For an edit that is made with one press: it asks only if there is something to tell. */
export function HeldDialog({ setup }: { setup: Setup }): VNode | null {
  if (!setup.held) return null;
  const canInsist = setup.held.texts.length > 0;
  const actions = (
    <>
      <button type="button" class="button" onClick={setup.forget}>
        {canInsist ? 'Cancel' : 'Close'}
      </button>
      {canInsist && (
        <button type="button" class="button primary" onClick={setup.insist}>
          Do it anyway
        </button>
      )}
    </>
  );
  return (
    <Dialog title={canInsist ? 'Go ahead?' : 'This cannot be done'} actions={actions} onClose={setup.forget}>
      <HeldPlan setup={setup} />
    </Dialog>
  );
}

/** Says why a game cannot be changed, and offers the way round. */
export function Obstacle({ outline: { obstacle } }: { outline: TypedGame }): VNode | null {
  const { snapshot, notify, flush } = useSession();
  if (!obstacle) return null;
  async function overcome(): Promise<void> {
    await flush();
    const key =
      snapshot.collections.flatMap(({ rows }) => rows).find(({ readOnly }) => readOnly?.reason === 'bundled')?.key ??
      '';
    const { problems } = await (obstacle === 'lone' ? call('makeGame', {}) : call('copy', { key }));
    const [fault] = problems.filter(({ severity }) => severity === 'error');
    if (fault) notify({ text: [fault.message, fault.hint].filter(Boolean).join(': '), isFault: true });
  }
  return (
    <div class="banner obstacle">
      <p>
        {obstacle === 'lone'
          ? 'This is not a whole game yet. To have more, it needs a small file, game.yaml, in its folder.'
          : `${snapshot.name} is part of cutsheet itself.`}
      </p>
      <button
        type="button"
        class="button"
        onClick={() => overcome().catch((error) => notify({ text: messageOf(error), isFault: true }))}
      >
        {obstacle === 'lone' ? 'Make it a game' : 'Make an editable copy'}
      </button>
    </div>
  );
}
