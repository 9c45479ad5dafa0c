import { useCallback, useEffect, useMemo, useReducer } from 'preact/hooks';
import type { Shelf } from './link.ts';

export const BROWSER_SHELF: Shelf = {
  entries() {
    try {
      return Object.entries(localStorage);
    } catch {
      return [];
    }
  },
  write(key, text) {
    try {
      if (text === undefined) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
      return true;
    } catch {
      return false;
    }
  },
};

/** A preference that outlives a reload or a closed tab, and is shared by all tabs. */
export function useStored<T>(key: string, initial: T): [T, (update: (old: T) => T) => void] {
  const cell = useMemo(() => ({ value: parsed(read(key), initial) }), [key]);
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => {
    const follow = (event: StorageEvent): void => {
      if (event.key !== key) return;
      cell.value = parsed(event.newValue, initial);
      refresh();
    };
    addEventListener('storage', follow);
    return () => removeEventListener('storage', follow);
  }, [cell]);
  const update = useCallback(
    (change: (old: T) => T) => {
      const value = change(cell.value);
      if (value === cell.value) return;
      cell.value = value;
      BROWSER_SHELF.write(key, JSON.stringify(value));
      refresh();
    },
    [cell],
  );
  return [cell.value, update];
}

export function read(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function parsed<T>(text: string | null, otherwise: T): T {
  try {
    return text === null ? otherwise : JSON.parse(text);
  } catch {
    return otherwise;
  }
}
