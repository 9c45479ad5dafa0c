import { useMemo } from 'preact/hooks';
import { useStored } from './stored.ts';

const MOST_STEPS = 200;
/** Typing in one field is one step, until it pauses for this long. */
const PAUSE_MS = 1_200;

export interface History<T> {
  readonly value: T;
  readonly isKept: boolean;
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  /** Makes a step. Steps of one `group` in quick succession are undone together. */
  change(update: (old: T) => T, group?: string): void;
  /** Changes the value without a step. With `past`, that becomes the whole history. */
  amend(update: (old: T) => T, past?: readonly T[]): void;
  /** Each gives the value that it arrives at. */
  undo(): T;
  redo(): T;
}

export function useHistory<T>(key: string, initial: T): History<T> {
  const [value, update, isKept] = useStored(key, initial);
  const steps = useMemo(() => ({ past: [] as T[], future: [] as T[], group: '', at: 0 }), [key]);
  function travel(from: T[], to: T[]): T {
    const step = from.pop();
    if (step === undefined) return value;
    steps.group = '';
    update((old) => {
      to.push(old);
      return step;
    });
    return step;
  }
  return {
    value,
    isKept,
    canUndo: steps.past.length > 0,
    canRedo: steps.future.length > 0,
    change: (change, group = '') =>
      update((old) => {
        const goesOn = group !== '' && group === steps.group && Date.now() - steps.at < PAUSE_MS;
        const past = goesOn ? steps.past : [...steps.past.slice(-MOST_STEPS), old];
        Object.assign(steps, { past, future: [], group, at: Date.now() });
        return change(old);
      }),
    amend(change, past) {
      if (past) Object.assign(steps, { past: [...past], future: [], group: '' });
      update(change);
    },
    undo: () => travel(steps.past, steps.future),
    redo: () => travel(steps.future, steps.past),
  };
}
