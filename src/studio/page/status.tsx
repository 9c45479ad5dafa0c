import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { counted } from '../../diagnostics/wording.ts';
import { Icon } from './parts/icon.tsx';
import { ProblemList, ProblemText, tallyOf, Wording, worstOf } from './parts/problems.tsx';
import { useJumps, useSession } from './state/session.ts';

const NOTICE_MS = 6_000;

/** What must not be missed, in whichever view. */
export function Banners({ isConnected, isSaving }: { isConnected: boolean; isSaving: boolean }): VNode {
  const { snapshot, conflicts, jumpTo } = useSession();
  const fault = snapshot.isBroken ? snapshot.problems.find(({ severity }) => severity === 'error') : undefined;
  const [conflict] = isSaving ? [] : conflicts;
  return (
    <div role="alert">
      {!isConnected && (
        <p class="banner">
          <Icon name="warning" /> The studio has stopped. Start it again to go on; this browser keeps your unsaved
          changes.
        </p>
      )}
      {fault && (
        <div class="banner broken">
          <ProblemText problem={fault} hasPlace />
          {snapshot.collections.length > 0 && <span>Showing the game as it last was.</span>}
        </div>
      )}
      {conflict && (
        <p class="banner">
          <Icon name="warning" /> {counted(conflicts.length, 'row')} changed both here and in another editor. Nothing is
          overwritten until you choose.
          <button type="button" class="link" onClick={() => jumpTo({ row: conflict.change.key })}>
            Compare
          </button>
        </p>
      )}
    </div>
  );
}

export function StatusBar(): VNode {
  const { problems, isChecking, notice, snapshot, notify } = useSession();
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => notify(undefined), notice?.isFault ? 2 * NOTICE_MS : NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  const worst = worstOf(problems);
  return (
    <footer class="bottom">
      <div class="status">
        <button
          type="button"
          class={worst ?? (isChecking ? 'unsure' : undefined)}
          aria-expanded={isOpen}
          aria-label={`Problems: ${tallyOf(problems)}`}
          onClick={() => setOpen(!isOpen)}
        >
          <Icon name={worst ?? 'check'} />
          {tallyOf(problems)}
          <Icon name={isOpen ? 'down' : 'up'} />
        </button>
        {isChecking && <span>Checking…</span>}
        <span class="aside name">{snapshot.path}</span>
      </div>
      {isOpen && <Drawer />}
      <div role="status">
        {notice && (
          <p class={notice.isFault ? 'notice failed' : 'notice'}>
            <Wording text={notice.text} />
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
