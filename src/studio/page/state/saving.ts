import { useState } from 'preact/hooks';
import { counted, joined } from '../../../diagnostics/wording.ts';
import type { SaveReport } from '../../api.ts';
import type { Session } from './session.ts';

export interface Saving {
  readonly isSaving: boolean;
  /** Why the last try did not save everything. */
  readonly refusal?: SaveReport;
  save(force?: boolean): Promise<void>;
  dismiss(): void;
}

export function useSaving({ run, notify, unsaved, showChanges, showRenamed }: Session): Saving {
  const [isSaving, setSaving] = useState(false);
  const [refusal, setRefusal] = useState<SaveReport>();
  return {
    isSaving,
    refusal,
    dismiss: () => setRefusal(undefined),
    async save(force = false) {
      setRefusal(undefined);
      if (unsaved.length === 0) return;
      setSaving(true);
      const { save: report, rename } = (await run({ name: 'save', force })) ?? {};
      showRenamed(rename?.problems ?? []);
      setSaving(false);
      if (!report) return;
      const { outcome, count, decks } = report;
      if (outcome === 'refused' || outcome === 'brings-errors') setRefusal(report);
      else if (outcome === 'conflict') showChanges(true);
      else if (count > 0)
        notify({
          text: count === decks.length ? `Saved ${joined([...decks])}.` : `Saved ${counted(count, 'change')}.`,
        });
    },
  };
}
