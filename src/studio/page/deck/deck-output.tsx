import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../diagnostics/wording.ts';
import type { DeckDraft } from '../../api.ts';
import { textAt } from '../../values.ts';
import { Dialog, ProgressBar } from '../parts/controls.tsx';
import { Icon } from '../parts/icon.tsx';
import { ProblemList } from '../parts/problems.tsx';
import { usePrintChoices, usePrinting } from '../state/printing.ts';
import { useSession } from '../state/session.ts';
import { Downloads } from '../views/downloads.tsx';
import { ExportButton } from '../views/exports.tsx';
import { PlaytestButton } from '../views/playtest.tsx';
import { PrintSettingsForm } from '../views/print-settings.tsx';

export function DeckOutput({ deck, isLegal }: { deck: DeckDraft; isLegal: boolean }): VNode {
  const [isPrinting, setPrinting] = useState(false);
  return (
    <footer class="panel-foot">
      <button type="button" class="button primary" disabled={!isLegal} onClick={() => setPrinting(true)}>
        <Icon name="download" /> Get the PDF
      </button>
      <ExportButton deck={deck} disabled={!isLegal} />
      <PlaytestButton deck={deck} isLegal={isLegal} />
      {isPrinting && <PrintDialog deck={deck} onClose={() => setPrinting(false)} />}
    </footer>
  );
}

function PrintDialog({ deck, onClose }: { deck: DeckDraft; onClose(): void }): VNode {
  const choices = usePrintChoices(useSession().snapshot);
  const { progress, job, error } = usePrinting({ options: choices.options, deck });
  const name = textAt(deck.values, ['name']).trim() || 'Deck';
  return (
    <Dialog title={`Print “${name}”`} onClose={onClose}>
      <div class="deck-print">
        <PrintSettingsForm {...choices} />
      </div>
      <div class="deck-files">
        {!job && !error && <ProgressBar progress={progress} />}
        {error && <p class="fault">{error}</p>}
        <ProblemList problems={job?.problems.filter(({ severity }) => severity !== 'note') ?? []} />
        {job && job.files.length > 0 && (
          <>
            <p role="status">
              {counted(job.pieces, 'card')} on {counted(job.pages.length, 'page')}.
            </p>
            <Downloads job={job} sheetsName={`${name}.pdf`} />
          </>
        )}
      </div>
    </Dialog>
  );
}
