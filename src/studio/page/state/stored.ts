import { useCallback, useEffect, useMemo, useReducer } from 'preact/hooks';

/**
 * State that outlives a reload or a closed tab, and is shared by all tabs. The third item is false where the browser
 * refuses to keep it.
 */
export function useStored<T>(key: string, initial: T): [T, (update: (old: T) => T) => void, boolean] {
  const cell = useMemo(() => ({ value: parsed(read(key), initial), isKept: true }), [key]);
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
      cell.isKept = write(key, JSON.stringify(value));
      refresh();
    },
    [cell],
  );
  return [cell.value, update, cell.isKept];
}

function read(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function write(key: string, text: string): boolean {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

function parsed<T>(text: string | null, otherwise: T): T {
  try {
    return text === null ? otherwise : JSON.parse(text);
  } catch {
    return otherwise;
  }
}
