import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { counted } from '../../diagnostics/wording.ts';
import { Icon } from './parts/icon.tsx';
import { ProblemList, ProblemText, ProblemWords, tallyOf, worstOf } from './parts/problems.tsx';
import { useJumps, useSession } from './state/session.ts';

const NOTICE_MS = 6_000;

/** What must not be missed, in whichever view. */
export function Banners({ isKept }: { isKept: boolean }): VNode {
  const { snapshot, conflicts, unsaved, isConnected, showChanges } = useSession();
  const errors = snapshot.isBroken ? snapshot.problems.filter(({ severity }) => severity === 'error') : [];
  const fault = errors.find(({ code }) => /^(?:yaml|csv|data)-/.test(code)) ?? errors[0];
  return (
    <div role="alert">
      {!isConnected && (
        <p class="banner">
          <Icon name="warning" /> The studio has stopped, so nothing here is checked or saved. Start it again to go on.
          {isKept && ' Your unsaved changes are kept.'}
        </p>
      )}
      {!isKept && unsaved.length > 0 && (
        <p class="banner">
          <Icon name="warning" /> Unsaved changes cannot be kept on this computer. Save them before you stop.
        </p>
      )}
      {snapshot.failure && (
        <p class="banner broken">
          cutsheet met a bug of its own while reading the files, and shows the game as it last was: {snapshot.failure}
        </p>
      )}
      {fault && (
        <div class="banner broken">
          <ProblemText problem={fault} hasPlace />
          {snapshot.collections.length > 0 && <span>Showing the game as it last was.</span>}
        </div>
      )}
      {conflicts.length > 0 && (
        <p class="banner">
          <Icon name="warning" /> {counted(conflicts.length, 'conflict')} with a change made in a file or another tab.
          Nothing is overwritten until you choose.
          <button type="button" class="link" onClick={() => showChanges(true)}>
            Compare
          </button>
        </p>
      )}
    </div>
  );
}

export function StatusBar(): VNode {
  const { problems, isChecked, isChecking, conflicts, notice, snapshot, notify } = useSession();
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => notify(undefined), notice?.isFault ? 2 * NOTICE_MS : NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  const worst = worstOf(problems);
  const isClear = isChecked && conflicts.length === 0;
  const unknown = isChecking ? 'Checking…' : isChecked ? counted(conflicts.length, 'conflict') : 'Not checked';
  const tally = worst || isClear ? tallyOf(problems) : unknown;
  return (
    <footer class="bottom">
      <div class="status">
        <button
          type="button"
          class={worst ?? (isClear ? undefined : 'unsure')}
          aria-expanded={isOpen}
          aria-label={`Problems: ${tally}`}
          onClick={() => setOpen(!isOpen)}
        >
          <Icon name={worst ?? (isClear ? 'check' : 'note')} />
          {tally}
          <Icon name={isOpen ? 'down' : 'up'} />
        </button>
        {worst && isChecking && <span>Checking…</span>}
        <span class="aside name">{snapshot.path}</span>
      </div>
      {isOpen && <Drawer />}
      <div role="status">
        {notice && (
          <p class={notice.isFault ? 'notice failed' : 'notice'}>
            <ProblemWords text={notice.text} />
          </p>
        )}
      </div>
    </footer>
  );
}

function Drawer(): VNode {
  const { problems } = useSession();
  return (
    <section class="drawer" aria-label="Problems">
      <ProblemList problems={problems} hasPlaces {...useJumps()} />
      {problems.length === 0 && (
        <p class="help">The data, the faces, the sheets and the rulebooks are checked as you work.</p>
      )}
    </section>
  );
}
