import { useEffect, useRef, useState } from 'preact/hooks';
import type { Progress } from '../../../pipeline/progress.ts';
import type { PrintJob, PrintRequest, Snapshot } from '../../api.ts';
import { messageOf, printEvents } from '../client.ts';
import { useStored } from './stored.ts';

export interface Printing {
  /** Set while a job runs. */
  readonly progress?: Progress;
  readonly job?: PrintJob;
  readonly error?: string;
  /** Gives nothing if the job fails, or a later one takes its place. */
  start(request: PrintRequest): Promise<PrintJob | undefined>;
}

export function usePrinting(): Printing {
  const [state, setState] = useState<Omit<Printing, 'start'>>({});
  const turn = useRef(0);
  useEffect(() => () => void turn.current++, []);
  async function start(request: PrintRequest): Promise<PrintJob | undefined> {
    const own = ++turn.current;
    setState({ progress: { step: 'reading the game', done: 0, total: 1 } });
    try {
      for await (const event of printEvents(request)) {
        if (turn.current !== own) continue;
        setState(event);
        if ('job' in event) return event.job;
      }
    } catch (error) {
      if (turn.current === own) setState({ error: messageOf(error) });
    }
    return undefined;
  }
  return { ...state, start };
}

export type Options = PrintRequest['options'];

/** The game's own print settings, under those that were chosen here. Decks are printed with them too. */
export function usePrintOptions({ path, print }: Snapshot): [Options, (part: Options) => void] {
  const [chosen, update] = useStored<Options>(`print ${path}`, {});
  return [{ ...print, ...chosen }, (part) => update((old) => ({ ...old, ...part }))];
}

export function fileUrl({ id }: PrintJob, name: string): string {
  return `/print/${id}/files/${encodeURIComponent(name)}`;
}
