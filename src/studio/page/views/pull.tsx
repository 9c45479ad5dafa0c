import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted, joined } from '../../../diagnostics/wording.ts';
import type { PullableSheet, ReplyOf, RequestOf } from '../../api.ts';
import { call, messageOf } from '../client.ts';
import { Dialog, TextInput } from '../parts/controls.tsx';
import { ProblemList } from '../parts/problems.tsx';
import { ChangeList } from './change-list.tsx';

type Request = RequestOf<'pull'>;

/** Nothing is fetched until a button is pressed. */
export function PullPanel({ sheets, onPulled }: { sheets: readonly PullableSheet[]; onPulled(): void }): VNode | null {
  const [typed, setTyped] = useState<Readonly<Record<string, string>>>({});
  const [isBusy, setBusy] = useState(false);
  const [outcome, setOutcome] = useState<{ request: Request; reply?: ReplyOf<'pull'>; error?: string }>();
  if (sheets.length === 0) return null;

  async function pull(request: Request): Promise<void> {
    setBusy(true);
    setOutcome(undefined);
    const answer = await call('pull', request).then(
      (reply) => ({ reply }),
      (error) => ({ error: messageOf(error) }),
    );
    setOutcome({ request, ...answer });
    setBusy(false);
    onPulled();
  }
  const button = (label: string, request: Request, isReady = true): VNode => (
    <button type="button" class="button" disabled={isBusy || !isReady} onClick={() => pull(request)}>
      {isBusy ? 'Pulling…' : label}
    </button>
  );
  const linked = sheets.filter(({ isFixed }) => isFixed);
  return (
    <>
      <h2>Google Sheets</h2>
      {linked.length > 0 &&
        button(`Pull ${linked.length > 1 ? counted(linked.length, 'sheet') : linked[0]?.name}`, { force: false })}
      {sheets.map(({ name, from = '', isFixed }) => {
        const address = typed[name] ?? from;
        return isFixed ? null : (
          <div key={name} class="sheet-link">
            <TextInput
              label={`Address for ${name}`}
              value={address}
              hint="https://docs.google.com/spreadsheets/…"
              onChange={(text) => setTyped({ ...typed, [name]: text })}
            />
            {button(`Pull ${name}`, { force: false, sheet: { name, from: address } }, address.trim() !== '')}
          </div>
        );
      })}
      {outcome && (
        <Outcome
          {...outcome}
          onForce={() => pull({ ...outcome.request, force: true })}
          onClose={() => setOutcome(undefined)}
        />
      )}
    </>
  );
}

interface OutcomeProps {
  readonly reply?: ReplyOf<'pull'>;
  readonly error?: string;
  onForce(): void;
  onClose(): void;
}

function Outcome({ reply, error, onForce, onClose }: OutcomeProps): VNode {
  const { problems = [], changes = [], files = [] } = reply ?? {};
  const isEdited = problems.some(({ code }) => code === 'pull-edited');
  const hasFailed = error !== undefined || problems.some(({ severity }) => severity === 'error');
  const done = files.length > 0 ? `Pulled ${joined(files)}` : hasFailed ? 'Nothing was pulled' : 'Nothing has changed';
  const actions = (
    <>
      <button type="button" class="button" onClick={onClose}>
        {isEdited ? 'Keep my edits' : 'Done'}
      </button>
      {isEdited && (
        <button type="button" class="button primary" onClick={onForce}>
          Replace them
        </button>
      )}
    </>
  );
  const shown = problems.map((problem) => (isEdited ? { ...problem, hint: undefined, notes: undefined } : problem));
  return (
    <Dialog
      title={isEdited ? 'Replace the edits made here?' : done}
      isWide={changes.length > 0}
      actions={actions}
      onClose={onClose}
    >
      {error && <p>{error}</p>}
      <ProblemList problems={shown} hasPlaces />
      <ChangeList changes={changes} />
    </Dialog>
  );
}
