// Bringing a spreadsheet and pictures to the page, by dropping them or choosing them.
import type { ComponentChildren, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Progress } from '../../../pipeline/progress.ts';
import { PICTURE_FILE } from '../../../source/picture-names.ts';
import type { Problem } from '../../api.ts';
import { base64Of, messageOf, startCall } from '../client.ts';
import { ProgressBar } from '../parts/controls.tsx';
import { type Brought, chosenIn, useDrops } from '../parts/drops.ts';
import { Icon } from '../parts/icon.tsx';
import { ProblemList } from '../parts/problems.tsx';

const SHEET_FILE = /\.(?:csv|tsv|xls[xm]|f?ods)$/i;

export interface Tray {
  readonly key: string;
  /** Grows whenever more has been brought. */
  readonly version: number;
  readonly progress?: Progress;
  readonly refusals: readonly Problem[];
  bring(files: readonly Brought[]): Promise<void>;
  clear(): void;
}

export function faultOf(message: string, hint?: string, severity: Problem['severity'] = 'error'): Problem {
  return { code: 'edit-refused', severity, message, hint };
}

/** What lies about in a folder is passed over. A file that was chosen by itself is always tried, so that it gets an answer. */
function wantedOf(files: readonly Brought[]): { wanted: Brought[]; refusals: Problem[] } {
  const visible = files.filter(({ path }) => !/(?:^|\/)(?:\.|~\$|__MACOSX\/|out\/)/.test(path));
  const pictures = visible.filter(({ path }) => PICTURE_FILE.test(path));
  const loose = visible.filter(({ path }) => !PICTURE_FILE.test(path) && !path.includes('/'));
  const [sheet, ...others] = new Set([...visible.filter(({ path }) => SHEET_FILE.test(path)), ...loose]);
  const hint = 'each component has one spreadsheet: add another component for this one afterwards';
  const refusals = others.map(({ path }) =>
    faultOf(`\`${path}\` is left out`, SHEET_FILE.test(path) ? hint : undefined, 'note'),
  );
  if (!sheet && pictures.length === 0) refusals.push(faultOf('there is no spreadsheet or picture in that'));
  return { wanted: sheet ? [sheet, ...pictures] : pictures, refusals };
}

export function useTray(): Tray {
  const fresh = (): Omit<Tray, 'bring' | 'clear'> => ({ key: crypto.randomUUID(), version: 0, refusals: [] });
  const [state, setState] = useState(fresh);
  const line = useRef(Promise.resolve());
  async function send({ path, file }: Brought): Promise<readonly Problem[]> {
    const { problems } = await startCall('bring', { tray: state.key, name: path, base64: await base64Of(file) });
    return problems.filter(({ severity }) => severity === 'error');
  }
  async function bring(files: readonly Brought[]): Promise<void> {
    const { wanted, refusals } = wantedOf(files);
    let taken = 0;
    for (const [done, each] of wanted.entries()) {
      setState((old) => ({ ...old, progress: { step: 'checking your files', done, total: wanted.length } }));
      const faults = await send(each).catch((error) => [faultOf(messageOf(error))]);
      refusals.push(...faults);
      if (faults.length === 0) taken++;
    }
    setState((old) => ({ ...old, refusals, version: old.version + taken, progress: undefined }));
  }
  return {
    ...state,
    bring(files) {
      line.current = line.current.then(() => bring(files));
      return line.current;
    },
    clear: () => setState(fresh),
  };
}

export function DropZone({ tray, children }: { tray: Tray; children: ComponentChildren }): VNode {
  const isOver = useDrops(tray.bring);
  function onChange({ currentTarget }: Event): void {
    const files = chosenIn(currentTarget as HTMLInputElement);
    if (files.length > 0) tray.bring(files);
  }
  return (
    <div class={isOver ? 'drop-zone over' : 'drop-zone'}>
      {children}
      <div class="tools">
        <label class="button">
          <Icon name="plus" />
          Choose files…
          <input class="unseen" type="file" multiple onChange={onChange} />
        </label>
        <label class="button">
          Choose a folder…
          <input
            class="unseen"
            type="file"
            ref={(input) => input?.setAttribute('webkitdirectory', '')}
            onChange={onChange}
          />
        </label>
      </div>
      <div role="status">
        {tray.progress ? <ProgressBar progress={tray.progress} /> : <ProblemList problems={tray.refusals} />}
      </div>
    </div>
  );
}
