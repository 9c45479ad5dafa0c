import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted, joined } from '../../../diagnostics/wording.ts';
import type { EarlierKit, KitOnDisk } from '../../api.ts';
import { type Choices, Empty, ProgressBar, Select, Toggle } from '../parts/controls.tsx';
import { ProblemList } from '../parts/problems.tsx';
import { useLatest } from '../state/latest.ts';
import { usePrintChoices, usePrinting } from '../state/printing.ts';
import { useJumps, useSession } from '../state/session.ts';
import { ChangeList } from './change-list.tsx';
import { Downloads } from './downloads.tsx';
import { PullPanel } from './pull.tsx';

const [SAVED, CHOSEN] = ['saved files', 'chosen files'];
const DELAY_MS = 300;

export function ChangesView(): VNode {
  const { changes, revision } = useSession();
  const jumps = useJumps();
  const [pulls, setPulls] = useState(0);
  const { kits = [], sheets = [] } = useLatest('sources', { pulls }, revision).reply ?? {};
  const [picked, pick] = useState<string>();
  const [files, setFiles] = useState<EarlierKit>();
  const choices: Choices = [
    ...kits.map((kit) => [`kit ${kit.folder}`, labelOf(kit)] as const),
    [SAVED, 'The saved files'],
    [CHOSEN, 'A kit that I downloaded…'],
  ];
  const choice = choices.find(([value]) => value === picked)?.[0] ?? choices[0]?.[0] ?? SAVED;
  const earlier = choice === CHOSEN ? files : choice === SAVED ? undefined : { folder: choice.slice('kit '.length) };
  const isWaiting = choice === CHOSEN && !files;
  const { reply, error, isCurrent } = useLatest(
    'diff',
    isWaiting ? undefined : { changes, earlier },
    revision,
    DELAY_MS,
  );
  const found = isCurrent ? reply : undefined;
  const hasErrors = found?.problems.some(({ severity }) => severity === 'error');
  const count = found ? found.changes.length + found.redrawn.length + found.renumbered.length : 0;

  return (
    <div class="columns print revisions">
      <section class="settings" aria-label="Comparison and sheets">
        <Select label="Compare with" value={choice} choices={choices} onChange={pick} />
        {choice === CHOSEN && <KitFiles onChange={setFiles} />}
        {earlier && found && !hasErrors && count > 0 && (
          <Reprint earlier={earlier} hasRenumbered={found.renumbered.length > 0} />
        )}
        <PullPanel sheets={sheets} onPulled={() => setPulls(pulls + 1)} />
      </section>
      <section class="browser">
        <header class="toolbar">
          <div class="heading">
            <h1>Changes</h1>
            <p role="status">{found && count > 0 && counted(found.changes.length, 'change')}</p>
          </div>
        </header>
        <div class="strip">
          <ProblemList problems={found?.problems ?? []} hasPlaces {...jumps} />
        </div>
        {found && count > 0 && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
          <section class="differences" aria-label="Changes" tabIndex={0}>
            <ChangeList changes={found.changes} />
            <Pieces title="Different only in their look, or in a name that they mention" paths={found.redrawn} />
            <Pieces title="Different only in their numbering" paths={found.renumbered} />
          </section>
        )}
        {found && count === 0 && <Empty title={hasErrors ? 'Mend the errors to compare' : 'Nothing has changed'} />}
        {isWaiting && <Empty title="Choose the kit’s manifest.json and game.json" />}
        {error && <Empty title={error} />}
        {!found && !error && !isWaiting && (
          <div class="empty">
            <ProgressBar progress={{ step: 'comparing', done: 0, total: 1 }} />
          </div>
        )}
      </section>
    </div>
  );
}

function labelOf({ folder, version, isDraft, time }: KitOnDisk): string {
  const day = new Date(time).toLocaleDateString(undefined, { day: 'numeric', month: 'short' });
  return `${folder} (${[isDraft && 'draft', version, day].filter(Boolean).join(', ')})`;
}

function KitFiles({ onChange }: { onChange(kit: EarlierKit | undefined): void }): VNode {
  async function read(chosen: FileList | null): Promise<void> {
    // A browser saves a second download as `manifest (1).json`.
    const files = [...(chosen ?? [])].map(async (file) => ({
      name: file.name.replace(/ ?\(\d+\)(?=\.\w+$)/, ''),
      text: (await file.text()).replace(/;base64,[\w+/=]{100,}/g, ''),
    }));
    onChange(files.length > 0 ? { files: await Promise.all(files) } : undefined);
  }
  return (
    <label class="labelled">
      <span>Its manifest.json and game.json</span>
      <input type="file" multiple accept=".json,.html" onChange={(event) => read(event.currentTarget.files)} />
    </label>
  );
}

function Pieces({ title, paths }: { title: string; paths: readonly string[] }): VNode | null {
  if (paths.length === 0) return null;
  return (
    <>
      <h2>{title}</h2>
      <p>{joined(paths)}</p>
    </>
  );
}

/** With the settings of the Print view. */
function Reprint({ earlier, hasRenumbered }: { earlier: EarlierKit; hasRenumbered: boolean }): VNode {
  const { options } = usePrintChoices(useSession().snapshot);
  const [skipRenumbered, setSkipping] = useState(false);
  const [draft, setDraft] = useState(false);
  const { progress, job, error } = usePrinting({ options: { ...options, skipRenumbered, draft }, earlier });
  const errors = job?.problems.filter(({ severity }) => severity === 'error') ?? [];
  return (
    <>
      <h2>Reprint</h2>
      {hasRenumbered && <Toggle label="Leave out renumbered pieces" value={skipRenumbered} onChange={setSkipping} />}
      {(draft || errors.length > 0) && <Toggle label="A draft, with faults marked" value={draft} onChange={setDraft} />}
      {!job && !error && <ProgressBar progress={progress} />}
      {(job || error) && (
        <p>
          {error ??
            (errors.length > 0
              ? `${counted(errors.length, 'error')} to mend: see Print.`
              : `${counted(job?.pieces ?? 0, 'piece')} to print.`)}
        </p>
      )}
      {job && job.files.length > 0 && <Downloads job={job} sheetsName={draft ? 'sheets-draft.pdf' : undefined} />}
    </>
  );
}
