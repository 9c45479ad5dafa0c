import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import {
  CUTTERS,
  EXPORT_FORMATS,
  EXPORT_TARGETS,
  EXPORT_USES,
  type ExportFormat,
  isOfFaces,
  SERVICES,
} from '../../../pipeline/export/targets.ts';
import type { DeckDraft, ExportRequest } from '../../api.ts';
import { base64Of } from '../client.ts';
import { Dialog, ProgressBar, Select, TextInput } from '../parts/controls.tsx';
import { ProblemList } from '../parts/problems.tsx';
import { useJob, usePrintChoices } from '../state/printing.ts';
import { useSession } from '../state/session.ts';
import { Downloads } from './downloads.tsx';

/** What the Print view has chosen to print, or a custom deck. */
type Selection = Pick<ExportRequest, 'only' | 'withBase' | 'lang'> & { readonly deck?: DeckDraft };

/** Notes that say what an export lacks or has changed. */
const SHOWN_NOTES = ['export-omitted', 'piece-tiled'];

export function ExportButton({ disabled, ...selection }: Selection & { disabled?: boolean }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button" disabled={disabled} onClick={() => setOpen(true)}>
        Export…
      </button>
      {isOpen && <ExportDialog {...selection} onClose={() => setOpen(false)} />}
    </>
  );
}

function ExportDialog({ only, withBase, lang, deck, onClose }: Selection & { onClose(): void }): VNode {
  const { conflicts, snapshot } = useSession();
  const { paper, backs, backOffset } = usePrintChoices(snapshot).options;
  const [format, setFormat] = useState<ExportFormat>(EXPORT_FORMATS[0] ?? 'png');
  const [typed, setTyped] = useState<Record<string, string>>({});
  const offered = SERVICES.filter(({ formats }) => formats.includes(format));
  const service = offered.find(({ key }) => key === typed.for);
  const applying = EXPORT_USES.filter(
    ({ formats, services }) => formats.includes(format) && (!services || (service && services.includes(service.key))),
  );
  const takes = (option: string): boolean => applying.some((use) => use.option === option);
  // A service with products of its own sets the bleed itself, and Cricut's own program does all the printing.
  const isCricut = takes('cutter') && typed.cutter === 'cricut';
  const uses = applying.filter(({ option }) =>
    isCricut ? option === 'cutter' : option !== 'bleed' || !service?.products,
  );
  const given = uses.flatMap(({ option }) => (typed[option]?.trim() ? [[option, typed[option].trim()]] : []));
  const request: ExportRequest = {
    lang: isOfFaces(format) ? lang : undefined,
    ...Object.fromEntries(given),
    format,
    ...(takes('paper') && { backs: backs === 'fold' ? 'duplex-long' : backs, ...(!isCricut && { paper, backOffset }) }),
    for: service?.key,
    withBase,
    only: takes('only') ? only : undefined,
  };
  const { job, progress, error, start } = useJob({ export: request, deck }, 'export');
  const outcome = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (progress || job) outcome.current?.scrollIntoView({ block: 'nearest' });
  }, [!progress, job]);

  function choose(key: ExportFormat): void {
    setFormat(key);
    setTyped({ ...typed, profile: '' });
  }
  async function chooseProfile(file: File | undefined): Promise<void> {
    const profile = file ? await base64Of(file) : '';
    setTyped((now) => ({ ...now, profile }));
  }
  const actions = (
    <button
      type="button"
      class={job?.folder ? 'button' : 'button primary'}
      disabled={conflicts.length > 0}
      onClick={() => progress || start()}
    >
      Export
    </button>
  );
  return (
    <Dialog title="Export" actions={actions} onClose={onClose}>
      <fieldset class="targets">
        <legend class="unseen">What to make</legend>
        {EXPORT_FORMATS.filter((key) => !deck || isOfFaces(key)).map((key) => (
          <label key={key}>
            <input type="radio" name="export" checked={key === format} onChange={() => choose(key)} />
            <b>{EXPORT_TARGETS[key].title}</b>
            <span class="help">{EXPORT_TARGETS[key].about}</span>
          </label>
        ))}
      </fieldset>
      {takes('for') && (
        <Select
          label="Print service"
          value={service?.key ?? ''}
          choices={[['', 'None'], ...offered.map(({ key, name }) => [key, name] as const)]}
          onChange={(key) => setTyped({ ...typed, for: key, profile: '' })}
        />
      )}
      {takes('cutter') && (
        <Select
          label="Machine"
          value={typed.cutter ?? ''}
          choices={[['', 'Silhouette, Cricut and laser'], ...Object.entries(CUTTERS)]}
          onChange={(cutter) => setTyped({ ...typed, cutter })}
        />
      )}
      {uses.map(
        ({ option, box }) =>
          box && (
            <TextInput
              key={option}
              label={box.label}
              hint={box.example}
              value={typed[option] ?? ''}
              onChange={(text) => setTyped({ ...typed, [option]: text })}
            />
          ),
      )}
      {takes('profile') && (
        <label key={service?.key} class="labelled">
          <span>The printer’s colour profile, if they gave you one</span>
          <input type="file" accept=".icc,.icm" onChange={(event) => chooseProfile(event.currentTarget.files?.[0])} />
        </label>
      )}
      {takes('paper') && !isCricut && <p class="help">The paper and backs are those of your print settings.</p>}
      {request.only && <p class="help">Only what you chose under “What to print”.</p>}
      {conflicts.length > 0 && <p class="fault">Choose between your changes and the file’s first.</p>}
      <div role="status" class="export-result" ref={outcome}>
        {progress && <ProgressBar progress={progress} />}
        {error && <p class="fault">{error}</p>}
        {job?.folder && <Downloads job={job} />}
        {job?.folder && <p class="help">The files are in {job.folder}</p>}
        {job?.next && <p class="help">{job.next}</p>}
        {job && (
          <ProblemList
            problems={job.problems.filter(({ severity, code }) => severity !== 'note' || SHOWN_NOTES.includes(code))}
            hasPlaces
          />
        )}
      </div>
    </Dialog>
  );
}
