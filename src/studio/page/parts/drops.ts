// Files and folders that are dropped on the window, or chosen in a box.
import { useEffect, useRef, useState } from 'preact/hooks';

export interface Brought {
  readonly path: string;
  readonly file: File;
}

/** It empties the box, so that the same file can be chosen again. */
export function chosenIn(input: HTMLInputElement): Brought[] {
  const files = [...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  input.value = '';
  return files;
}

async function filesUnder(entry: FileSystemEntry): Promise<Brought[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const [reader, found] = [(entry as FileSystemDirectoryEntry).createReader(), [] as Brought[]];
  // A browser gives a folder's entries a hundred at a time.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return found;
    for (const inner of some) if (!inner.name.startsWith('.')) found.push(...(await filesUnder(inner)));
  }
}

/** Takes files dropped anywhere in the window, and says whether some are held over it. */
export function useDrops(take: (files: Brought[]) => unknown): boolean {
  const latest = useRef(take);
  latest.current = take;
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    function on(name: 'dragover' | 'dragleave' | 'drop', act: (event: DragEvent, data: DataTransfer) => void): void {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        event.stopPropagation();
        act(event, event.dataTransfer);
      };
      addEventListener(name, listener, { capture: true, signal: listening.signal });
    }
    on('dragover', () => setOver(true));
    on('dragleave', ({ relatedTarget }) => setOver(relatedTarget !== null));
    on('drop', async (_, { items }) => {
      setOver(false);
      const found = [...items].map((item) => {
        const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
        return entry?.isDirectory ? filesUnder(entry) : file ? [{ path: file.name, file }] : [];
      });
      latest.current((await Promise.all(found)).flat());
    });
    return () => listening.abort();
  }, []);
  return isOver;
}
