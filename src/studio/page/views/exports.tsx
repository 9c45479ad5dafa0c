import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import {
  EXPORT_FORMATS,
  EXPORT_TARGETS,
  EXPORT_USES,
  type ExportFormat,
  isOfFaces,
  SERVICES,
} from '../../../pipeline/export/targets.ts';
import type { ExportRequest } from '../../api.ts';
import { base64Of, messageOf, printEvents } from '../client.ts';
import { Dialog, ProgressBar, Select, TextInput } from '../parts/controls.tsx';
import { ProblemList } from '../parts/problems.tsx';
import type { Printing } from '../state/printing.ts';
import { useSession } from '../state/session.ts';
import { Downloads } from './downloads.tsx';

/** What the Print view has chosen to print. */
type Selection = Pick<ExportRequest, 'only' | 'withBase' | 'lang'>;

export function ExportButton(selection: Selection): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        Export…
      </button>
      {isOpen && <ExportDialog {...selection} onClose={() => setOpen(false)} />}
    </>
  );
}

function ExportDialog({ only, withBase, lang, onClose }: Selection & { onClose(): void }): VNode {
  const { tab, changes, revision, conflicts } = useSession();
  const [format, setFormat] = useState<ExportFormat>(EXPORT_FORMATS[0] ?? 'png');
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [state, setState] = useState<Partial<Printing> & { stop?: AbortController }>({});
  const offered = SERVICES.filter(({ formats }) => formats.includes(format));
  const service = offered.find(({ key }) => key === typed.for);
  const applying = EXPORT_USES.filter(
    ({ formats, services }) => formats.includes(format) && (!services || (service && services.includes(service.key))),
  );
  const takes = (option: string): boolean => applying.some((use) => use.option === option);
  // A service with products of its own sets the bleed itself.
  const uses = applying.filter(({ option }) => option !== 'bleed' || !service?.products);
  const given = uses.flatMap(({ option }) => (typed[option]?.trim() ? [[option, typed[option].trim()]] : []));
  const request: ExportRequest = {
    lang: isOfFaces(format) ? lang : undefined,
    ...Object.fromEntries(given),
    format,
    for: service?.key,
    withBase,
    only: takes('only') ? only : undefined,
  };
  // A download is offered only while it matches what is on screen.
  useEffect(() => setState({}), [revision, JSON.stringify([request, changes])]);
  useEffect(() => () => state.stop?.abort(), [state.stop]);

  function choose(key: ExportFormat): void {
    setFormat(key);
    setTyped({ ...typed, profile: '' });
  }
  async function chooseProfile(file: File | undefined): Promise<void> {
    const profile = file ? await base64Of(file) : '';
    setTyped((now) => ({ ...now, profile }));
  }
  async function run(): Promise<void> {
    const stop = new AbortController();
    setState({ stop, progress: { step: 'reading the game', done: 0, total: 1 } });
    try {
      for await (const event of printEvents(
        { tab: `${tab} export`, changes, options: {}, export: request },
        stop.signal,
      ))
        if (!stop.signal.aborted) setState({ ...event, stop });
    } catch (error) {
      if (!stop.signal.aborted) setState({ error: messageOf(error) });
    }
  }
  const { job, progress, error } = state;
  const actions = (
    <button
      type="button"
      class={job?.folder ? 'button' : 'button primary'}
      disabled={conflicts.length > 0}
      onClick={() => progress || run()}
    >
      Export
    </button>
  );
  return (
    <Dialog title="Export" actions={actions} onClose={onClose}>
      <fieldset class="targets">
        <legend class="unseen">What to make</legend>
        {EXPORT_FORMATS.map((key) => (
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
      {request.only && <p class="help">Only what you chose under “What to print”.</p>}
      {conflicts.length > 0 && <p class="fault">Choose between your changes and the file’s first.</p>}
      <div role="status" class="export-result">
        {progress && <ProgressBar progress={progress} />}
        {error && <p class="fault">{error}</p>}
        {job?.folder && <Downloads job={job} />}
        {job?.folder && <p class="help">The files are in {job.folder}</p>}
        {job && <ProblemList problems={job.problems.filter(({ severity }) => severity !== 'note')} hasPlaces />}
      </div>
    </Dialog>
  );
}
