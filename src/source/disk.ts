import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';

/** An absolute path, and the folder that it must not leave. */
export interface ConfinedPath {
  readonly path: string;
  readonly root: string;
}

export type Lookup =
  | { readonly kind: 'file' | 'folder'; readonly realPath: string }
  | { readonly kind: 'missing' | 'outside' | 'linked-outside' | 'special' };

export function isInside(root: string, path: string): boolean {
  const route = relative(root, path);
  return route !== '..' && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** Looks paths up in folder listings, so that case matters and accents match alike on every system. */
export class Disk {
  readonly #listings = new Map<string, ReadonlyMap<string, string>>();

  /** A folder's entries, from each composed name to the name on disk. Empty if it cannot be listed. */
  entries(folder: string): ReadonlyMap<string, string> {
    let listing = this.#listings.get(folder);
    if (!listing) {
      listing = new Map(namesInFolder(folder).map((name) => [name.normalize('NFC'), name]));
      this.#listings.set(folder, listing);
    }
    return listing;
  }

  lookUp({ path, root }: ConfinedPath): Lookup {
    if (!isInside(root, path)) return { kind: 'outside' };
    try {
      const realRoot = realpathSync.native(root);
      let realPath = realRoot;
      for (const part of relative(root, path).split(sep).filter(Boolean)) {
        const entry = this.entries(realPath).get(part.normalize('NFC'));
        if (entry === undefined) return { kind: 'missing' };
        realPath = realpathSync.native(join(realPath, entry));
        if (!isInside(realRoot, realPath)) return { kind: 'linked-outside' };
      }
      const stats = statSync(realPath);
      if (stats.isFile()) return { kind: 'file', realPath };
      return stats.isDirectory() ? { kind: 'folder', realPath } : { kind: 'special' };
    } catch {
      return { kind: 'missing' };
    }
  }
}

export function namesInFolder(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

/** A file's bytes, or `undefined` if there are more than `most`. Never waits on a pipe. Throws the system's error. */
export function readUpTo(path: string, most: number): Uint8Array | undefined {
  const descriptor = openSync(path, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
  try {
    return fstatSync(descriptor).size > most ? undefined : readFileSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Whether anything has this path, even a link that leads nowhere. */
export function isTaken(path: string): boolean {
  try {
    return lstatSync(path) !== undefined;
  } catch {
    return false;
  }
}

/** The same for two names that a disk which ignores case takes for one. */
export function foldedName(name: string): string {
  return name.toLowerCase().toUpperCase().normalize();
}
