import { useEffect, useState } from 'preact/hooks';
import type { Progress } from '../../../pipeline/progress.ts';
import type { PrintJob, PrintRequest, Snapshot } from '../../api.ts';
import { messageOf, printEvents } from '../client.ts';
import { useSession } from './session.ts';
import { useStored } from './stored.ts';

const DELAY_MS = 400;

interface Printing {
  readonly progress: Progress;
  /** Only ever of this very request, and of the files as they are. */
  readonly job?: PrintJob;
  readonly error?: string;
}

const STARTING = { step: 'reading the game', done: 0, total: 1 };

/** Makes the kit for what is on screen, and makes it again when that changes. */
export function usePrinting(wanted: Pick<PrintRequest, 'options' | 'deck' | 'earlier'>): Printing {
  const { tab, changes, revision, conflicts, isConnected } = useSession();
  const request = { ...wanted, tab, changes };
  const signature = revision + JSON.stringify(request);
  const [state, setState] = useState<Partial<Printing> & { signature?: string }>({});
  const obstacle = !isConnected
    ? 'Start the studio again to print'
    : conflicts.some(({ kind, key }) => kind === 'row' || key === wanted.deck?.key)
      ? 'Choose between your changes and the file’s to print'
      : undefined;
  useEffect(() => {
    if (obstacle) return undefined;
    const stop = new AbortController();
    const { signal } = stop;
    const timer = setTimeout(async () => {
      try {
        for await (const event of printEvents(request, signal)) setState({ ...event, signature });
      } catch (error) {
        if (!signal.aborted) setState({ error: messageOf(error), signature });
      }
    }, DELAY_MS);
    return () => {
      clearTimeout(timer);
      stop.abort();
      setState({});
    };
  }, [signature, obstacle]);
  const isOwn = !obstacle && state.signature === signature && (state.job?.revision ?? revision) === revision;
  return { progress: STARTING, error: obstacle, ...(isOwn && state) };
}

export interface Job extends Partial<Printing> {
  start(): void;
  stop(): void;
}

/** Work that waits to be asked for. Its result is kept only while it matches what is on screen. */
export function useJob(wanted: Pick<PrintRequest, 'export' | 'playtest' | 'deck'>, name: string): Job {
  const { tab, changes, revision } = useSession();
  const request = { ...wanted, tab: `${tab} ${name}`, changes, options: {} };
  const [state, setState] = useState<Partial<Printing> & { running?: AbortController }>({});
  useEffect(() => setState({}), [revision, JSON.stringify(request)]);
  useEffect(() => () => state.running?.abort(), [state.running]);
  async function start(): Promise<void> {
    const running = new AbortController();
    setState({ running, progress: STARTING });
    try {
      for await (const event of printEvents(request, running.signal))
        if (!running.signal.aborted) setState({ ...event, running });
    } catch (error) {
      if (!running.signal.aborted) setState({ error: messageOf(error) });
    }
  }
  return { ...state, start, stop: () => setState({}) };
}

export type ChosenPrintOptions = Omit<
  PrintRequest['options'],
  'only' | 'oneEach' | 'draft' | 'skipRenumbered' | 'withBase'
>;

export interface PrintChoices {
  /** As picked or typed here. What is absent is left to the game. */
  readonly chosen: ChosenPrintOptions;
  /** What to print with, as the command line's options. */
  readonly options: ChosenPrintOptions;
  choose(part: ChosenPrintOptions): void;
  reset(): void;
}

/** A choice holds until the game's own setting is changed. Decks are printed with these too. */
export function usePrintChoices({ path, print, translations }: Snapshot): PrintChoices {
  const { printedIn } = useSession().spot;
  const [stored, update] = useStored<Record<string, { value?: unknown; over?: string }>>(`printing ${path}`, {});
  const own: Record<string, string | undefined> = print;
  const standing = Object.entries(stored).filter(([key, { value, over }]) => value !== undefined && over === own[key]);
  const isOutdated = standing.length < Object.keys(stored).length;
  useEffect(() => {
    if (isOutdated) update(() => Object.fromEntries(standing));
  }, [isOutdated]);
  const chosen: ChosenPrintOptions = Object.fromEntries(standing.map(([key, { value }]) => [key, value]));
  const hasBackPages = (chosen.backs ?? print.backs).startsWith('duplex');
  return {
    chosen,
    options: {
      ...chosen,
      lang: translations.find(({ language }) => language === printedIn)?.language,
      paper: chosen.paper?.trim() || undefined,
      backOffset: (hasBackPages && chosen.backOffset?.trim()) || undefined,
    },
    choose(part) {
      const entries = Object.entries(part).map(([key, value]) => [key, { value, over: own[key] }]);
      update((old) => ({ ...old, ...Object.fromEntries(entries) }));
    },
    // The offset is the printer's, and no game has a say in it.
    reset: () => update(({ backOffset }) => ({ ...(backOffset && { backOffset }) })),
  };
}

export function fileUrl({ id }: PrintJob, name: string): string {
  return `/print/${id}/files/${encodeURIComponent(name)}`;
}
