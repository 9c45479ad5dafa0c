import { useLayoutEffect, useReducer, useRef } from 'preact/hooks';
import type { Change } from '../../log/log.ts';
import { useLatest } from '../state/latest.ts';

/** Few, so that the first ones show soon and a preview never waits long behind them. */
const BATCH = 4;
const MOST_KEPT = 300;

/** `svg` is the last good picture. `state` says what it was last asked for, and `isFaulty` that nothing came. */
interface Thumbnail {
  readonly svg?: string;
  readonly state: string;
  readonly isFaulty: boolean;
}

/** Fetches the fronts of the rows that are in view, and no others. */
export function useThumbnails(
  keys: readonly string[],
  changes: readonly Change[],
  revision: string,
): Map<string, Thumbnail> {
  const kept = useRef(new Map<string, Thumbnail>()).current;
  const state = revision + JSON.stringify(changes);
  const asked = useRef({ state, keys: [] as readonly string[], isOpen: false });
  const choose = (): void => {
    const lacking = keys.filter((key) => kept.get(key)?.state !== state).slice(0, BATCH);
    asked.current = { state, keys: lacking, isOpen: lacking.length > 0 };
  };
  if (!asked.current.isOpen || asked.current.state !== state) choose();
  const { keys: batch, isOpen } = asked.current;
  const answer = useLatest('thumbnails', isOpen ? { changes, keys: batch } : undefined, revision);
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);

  useLayoutEffect(() => {
    if (!isOpen || !answer.isAnswered) return;
    for (const [index, key] of batch.entries()) {
      const svg = (answer.error ? undefined : answer.reply?.[index]) ?? undefined;
      const last = kept.get(key)?.svg;
      kept.delete(key);
      kept.set(key, { svg: svg ?? last, state, isFaulty: svg === undefined });
    }
    const spare = [...kept.keys()].filter((key) => !keys.includes(key));
    for (const key of spare.slice(0, -MOST_KEPT)) kept.delete(key);
    asked.current.isOpen = false;
    refresh();
  });
  return kept;
}
