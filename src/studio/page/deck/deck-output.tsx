import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../diagnostics/wording.ts';
import type { DeckDraft, DeckVerdict } from '../../api.ts';
import { call, download, messageOf } from '../client.ts';
import { Dialog, ProgressBar } from '../parts/controls.tsx';
import { Icon } from '../parts/icon.tsx';
import { ProblemList, worstOf } from '../parts/problems.tsx';
import { fileUrl, usePrinting, usePrintOptions } from '../state/printing.ts';
import { useSession } from '../state/session.ts';
import { Downloads } from '../views/downloads.tsx';
import { PrintSettings } from '../views/print-settings.tsx';

interface DeckOutputProps {
  readonly deck: DeckDraft;
  /** Absent while the deck is being checked. */
  readonly verdict?: DeckVerdict;
  onSaved(file: string): void;
}

export function DeckOutput({ deck, verdict, onSaved }: DeckOutputProps): VNode {
  const { notify } = useSession();
  const [taken, setTaken] = useState<string>();
  const [isPrinting, setPrinting] = useState(false);
  async function save(replace: boolean): Promise<void> {
    setTaken(undefined);
    const { outcome, file, problems } = await call('saveDeck', { deck, replace });
    if (outcome === 'exists') setTaken(file);
    else if (outcome === 'saved') {
      onSaved(file);
      notify({ text: `Saved decks/${file}.` });
    } else {
      // An installed game's folder takes no decks, but a player still needs the file.
      download(URL.createObjectURL(new Blob([verdict?.text ?? ''])), file);
      notify({ text: `Downloaded ${file}, since it cannot go in the game’s folder: ${problems[0]?.message}.` });
    }
  }
  const trySave = (replace: boolean): unknown =>
    save(replace).catch((error) => notify({ text: messageOf(error), isFault: true }));
  const isEmpty = deck.cards.length + deck.custom.length === 0;
  return (
    <footer class="panel-foot">
      <button type="button" class="button" disabled={isEmpty || !verdict} onClick={() => trySave(false)}>
        Save deck
      </button>
      <button
        type="button"
        class="button primary"
        disabled={!verdict || worstOf(verdict.problems) === 'error'}
        onClick={() => setPrinting(true)}
      >
        <Icon name="download" /> Get the PDF
      </button>
      {taken && (
        <Dialog
          title={`Replace ${taken}?`}
          onClose={() => setTaken(undefined)}
          actions={
            <>
              <button type="button" class="button" onClick={() => setTaken(undefined)}>
                Cancel
              </button>
              <button type="button" class="button primary" onClick={() => trySave(true)}>
                Replace
              </button>
            </>
          }
        >
          <p>
            The game already has a deck of this name. Its file would be written afresh, without its comments. To keep
            both, give this deck another name.
          </p>
        </Dialog>
      )}
      {isPrinting && <PrintDialog deck={deck} onClose={() => setPrinting(false)} />}
    </footer>
  );
}

function PrintDialog({ deck, onClose }: { deck: DeckDraft; onClose(): void }): VNode {
  const { snapshot, changes } = useSession();
  const [options, setOptions] = usePrintOptions(snapshot);
  const { progress, job, error, start } = usePrinting();
  async function print(): Promise<void> {
    const made = await start({ changes, options, deck });
    const sheets = made?.files[0];
    if (made && sheets) download(fileUrl(made, sheets.name), `${deck.name.trim() || 'deck'}.pdf`);
  }
  const action = (
    <button type="button" class="button primary" disabled={progress !== undefined} onClick={print}>
      <Icon name="download" /> Download PDF
    </button>
  );
  return (
    <Dialog title={`Print “${deck.name}”`} onClose={onClose} actions={action}>
      <div class="deck-print">
        <PrintSettings options={options} onChange={setOptions} />
      </div>
      {progress && <ProgressBar progress={progress} />}
      {error && <p class="fault">{error}</p>}
      <ProblemList problems={job?.problems.filter(({ severity }) => severity === 'error') ?? []} />
      {job && job.files.length > 0 && (
        <>
          <p role="status">
            {counted(job.pieces, 'card')} on {counted(job.pages.length, 'page')}.
          </p>
          <Downloads job={job} />
        </>
      )}
    </Dialog>
  );
}
