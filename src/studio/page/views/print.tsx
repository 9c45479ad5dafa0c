import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../diagnostics/wording.ts';
import { SERVICES } from '../../../pipeline/export/targets.ts';
import { splitChoices } from '../../../pipeline/print/choices.ts';
import type { PrintJob } from '../../api.ts';
import { type Choices, Dialog, Empty, ProgressBar, Select, TextInput, Toggle } from '../parts/controls.tsx';
import { ProblemList } from '../parts/problems.tsx';
import { linesInView, useViewport } from '../parts/viewport.ts';
import { usePrintChoices, usePrinting } from '../state/printing.ts';
import { useJumps, useSession } from '../state/session.ts';
import { Downloads } from './downloads.tsx';
import { ExportButton } from './exports.tsx';
import { PrintSettingsForm } from './print-settings.tsx';

/** No component's key has a space. */
const SOME_ROWS = 'some rows';
const GAP = 24;
const CAPTION = 26;
const LEAST_WIDTH = 210;
const PROOFS: Choices = [
  ['', 'Off: the screen’s colours'],
  ...SERVICES.flatMap(({ key, name, press }) => (press ? [[key, name] as const] : [])),
];

export function PrintView(): VNode {
  const { snapshot, changes } = useSession();
  const jumps = useJumps();
  const settings = usePrintChoices(snapshot);
  const [picked, setOnly] = useState('');
  const [oneEach, setOneEach] = useState(false);
  const [formula, setFormula] = useState('');
  const [draft, setDraft] = useState(false);
  const [proof, setProof] = useState('');
  const [withBase, setWithBase] = useState(false);
  const printed = snapshot.collections.filter(({ size }) => size);
  const which = picked === SOME_ROWS || printed.some(({ key }) => key === picked) ? picked : '';
  const only = which === SOME_ROWS ? formula.trim() : which;
  const { progress, job, error } = usePrinting({
    options: { ...settings.options, oneEach, draft, withBase, only: only ? splitChoices(only) : undefined },
  });
  const choices: Choices = [
    ['', 'The whole game'],
    ...printed.map(({ key, name }) => [key, name] as const),
    [SOME_ROWS, 'Some rows…'],
  ];
  const faults = job?.problems.filter(({ severity }) => severity !== 'note') ?? [];
  const hasErrors = faults.some(({ severity }) => severity === 'error');

  return (
    <div class="columns print">
      <section class="settings" aria-label="Print settings">
        <Select label="What to print" value={which} choices={choices} onChange={setOnly} />
        {which === SOME_ROWS && (
          <TextInput
            label="Which rows"
            value={formula}
            hint={`${printed[0]?.key} where copies > 1`}
            onChange={setFormula}
          />
        )}
        <Toggle label="One of each, as a proof" value={oneEach} onChange={setOneEach} />
        <Toggle label="A draft, with faults marked" value={draft} onChange={setDraft} />
        {snapshot.base && <Toggle label={`With all of ${snapshot.base}`} value={withBase} onChange={setWithBase} />}
        <PrintSettingsForm {...settings} />
        <Select label="Soft proof of a press’s colours" value={proof} choices={PROOFS} onChange={setProof} />
        {job && job.files.length > 0 && <Downloads job={job} sheetsName={draft ? 'sheets-draft.pdf' : undefined} />}
        <ExportButton only={only ? splitChoices(only) : undefined} withBase={withBase} lang={settings.options.lang} />
      </section>
      <section class="browser">
        <header class="toolbar">
          <div class="heading">
            <h1>Sheets</h1>
            <p role="status">
              {job && job.pages.length > 0 && `${counted(job.pieces, 'piece')} on ${counted(job.pages.length, 'page')}`}
              {job && job.pages.length > 0 && changes.length > 0 && ', with your unsaved changes'}
            </p>
          </div>
          <p class="aside">Print at 100%, not “fit to page”.</p>
        </header>
        <div class="strip">
          <ProblemList problems={faults} hasPlaces {...jumps} />
        </div>
        {job && job.pages.length > 0 && <Sheets job={job} proof={proof} />}
        {job?.pages.length === 0 && (
          <Empty title={hasErrors ? 'Mend the errors to print' : 'There is nothing to cut out'}>
            {hasErrors && !draft && (
              <button type="button" class="button" onClick={() => setDraft(true)}>
                Print a draft anyway
              </button>
            )}
          </Empty>
        )}
        {error && <Empty title={error} />}
        {!job && !error && (
          <div class="empty">
            <ProgressBar progress={progress} />
          </div>
        )}
      </section>
    </div>
  );
}

function Sheets({ job: { id, pages }, proof }: { job: PrintJob; proof: string }): VNode {
  const viewport = useViewport();
  const [enlarged, setEnlarged] = useState<number>();
  const { width = 1, height = 1 } = pages[0] ?? {};
  // An even number, so that each back stands beside its front.
  const columns = 2 * Math.max(1, Math.floor((viewport.width - GAP) / (LEAST_WIDTH + GAP) / 2));
  const pageWidth = Math.max(1, (viewport.width - GAP) / columns - GAP);
  const pageHeight = (pageWidth * height) / width;
  const lineHeight = pageHeight + CAPTION + GAP / 2;
  const [first, end] = linesInView(viewport, lineHeight).map((line) => line * columns);
  const urlOf = (index: number): string => `/print/${id}/pages/${index}${proof && `?proof=${proof}`}`;
  return (
    <div ref={viewport.ref} class="gallery sheets">
      <div style={{ height: `${Math.ceil(pages.length / columns) * lineHeight + GAP}px` }} />
      {[...pages.entries()].slice(first, end).map(([index, { kind }]) => {
        const [left, top] = [
          GAP + (index % columns) * (pageWidth + GAP),
          GAP + Math.floor(index / columns) * lineHeight,
        ];
        return (
          <button
            type="button"
            key={index}
            class="tile"
            style={{ left: `${left}px`, top: `${top}px`, width: `${pageWidth}px` }}
            onClick={() => setEnlarged(index)}
          >
            <img src={urlOf(index)} alt="" style={{ height: `${pageHeight}px` }} />
            <span class="caption">
              <span class="name">Page {index + 1}</span>
              <span class="count">{kind}</span>
            </span>
          </button>
        );
      })}
      {enlarged !== undefined && (
        <Dialog title={`Page ${enlarged + 1} of ${pages.length}`} isWide onClose={() => setEnlarged(undefined)}>
          <img class="enlarged" src={urlOf(enlarged)} alt={`Page ${enlarged + 1}`} />
        </Dialog>
      )}
    </div>
  );
}
