import { useRef, useState } from 'preact/hooks';
import { counted } from '../../../diagnostics/wording.ts';
import type { Problem, Snapshot } from '../../api.ts';
import { call, messageOf } from '../client.ts';
import { afterSave, inverseOf, savedRowsOf } from './edits.ts';
import type { Session } from './session.ts';

export interface Saving {
  readonly isSaving: boolean;
  /** Why the last try saved nothing. With `canForce`, the designer may overrule it. */
  readonly refusal?: { readonly problems: readonly Problem[]; readonly canForce: boolean };
  save(force?: boolean): Promise<void>;
  dismiss(): void;
}

export function useSaving(session: Session, onSnapshot: (snapshot: Snapshot) => void): Saving {
  const [isSaving, setSaving] = useState(false);
  const [refusal, setRefusal] = useState<Saving['refusal']>();
  const latest = useRef(session);
  latest.current = session;

  async function send(force: boolean): Promise<void> {
    const { changes, history, goTo, notify } = session;
    const { outcome, problems, snapshot, keys: pairs } = await call('save', { changes, force });
    onSnapshot(snapshot);
    if (outcome === 'conflict') notify({ text: 'Nothing is saved: a row has changed in its file.', isFault: true });
    else if (outcome !== 'saved') setRefusal({ problems, canForce: outcome === 'brings-errors' });
    else {
      const [keys, saved] = [new Map(pairs), savedRowsOf(snapshot)];
      history.amend((now) => afterSave(now, changes, keys, saved), [inverseOf(changes, keys, saved)]);
      const { row } = latest.current.spot;
      goTo({ row: keys.get(row ?? '') ?? row });
      notify({ text: `Saved ${counted(changes.length, 'change')}.` });
    }
  }

  return {
    isSaving,
    refusal,
    dismiss: () => setRefusal(undefined),
    async save(force = false) {
      const [conflict] = session.conflicts;
      setRefusal(undefined);
      if (conflict) return session.jumpTo({ row: conflict.change.key });
      if (isSaving || session.changes.length === 0) return;
      setSaving(true);
      await send(force).catch((error) => session.notify({ text: messageOf(error), isFault: true }));
      setSaving(false);
    },
  };
}
