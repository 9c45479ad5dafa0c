// Files that have been dropped on a page. They stay in memory until a game takes them, so a change of mind leaves nothing.
import { posix } from 'node:path';
import { Problems } from '../../diagnostics/problems.ts';
import { grouped } from '../../diagnostics/wording.ts';
import { isPrintable } from '../../pipeline/gallery/from-disk.ts';
import type { GalleryLayout } from '../../pipeline/gallery/layouts.ts';
import type { Material } from '../../pipeline/gallery/material.ts';
import { fileNamer, type NewRows, newRowsOf } from '../../pipeline/gallery/new-component.ts';
import { foreignFormat } from '../../source/data-format.ts';
import { PICTURE_FILE } from '../../source/picture-names.ts';
import { sum } from '../../units/numbers.ts';
import type { RowSource } from '../start-api.ts';

const MOST_TRAYS = 3;
const MOST_BYTES = 1_000_000_000;
const MOST_READINGS = 16;

interface Reading {
  readonly rows?: NewRows;
  readonly problems: Problems;
}

interface Tray {
  sheet?: Material['sheet'];
  readonly pictures: Map<string, Uint8Array>;
  /** Every layout of the gallery is drawn from one reading. */
  readonly readings: Map<string, Promise<Reading>>;
}

export class Trays {
  readonly #trays = new Map<string, Tray>();

  /** A later sheet takes an earlier one's place. `path` is only ever a label: nothing is read or written there. */
  async bring(key: string, path: string, bytes: Uint8Array, problems: Problems): Promise<void> {
    const [tray, name] = [this.#tray(key), posix.basename(path.replaceAll('\\', '/'))];
    const foreign = PICTURE_FILE.test(name) ? undefined : foreignFormat(name, bytes);
    if (foreign) {
      const message = `\`${name}\` is ${foreign.what} that cutsheet cannot read`;
      return problems.error('edit-refused', undefined, message, { hint: foreign.hint });
    }
    if (sum([...tray.pictures.values(), bytes].map(({ length }) => length)) > MOST_BYTES) {
      return problems.error(
        'limit-exceeded',
        undefined,
        `with \`${name}\`, the files are over ${grouped(MOST_BYTES)} bytes`,
        {
          hint: 'start with these, and add the rest to the game’s `art` folder afterwards',
        },
      );
    }
    if (!PICTURE_FILE.test(name)) tray.sheet = { name, bytes };
    else if (await isPrintable(name, bytes, problems)) tray.pictures.set(path, bytes);
    tray.readings.clear();
  }

  materialOf({ tray, worksheet, encoding, header }: RowSource): Material {
    const { sheet, pictures } = this.#tray(tray);
    return { sheet, pictures, ...(sheet && { worksheet, encoding, header }) };
  }

  read(source: RowSource, layout: GalleryLayout): Promise<Reading> {
    const [{ readings }, material] = [this.#tray(source.tray), this.materialOf(source)];
    const isOwn = (material.sheet || material.pictures.size > 0) && layout.piece.kind !== 'board';
    const key = JSON.stringify([{ ...source, parts: undefined }, isOwn || (layout.sample ?? '')]);
    async function readAfresh(): Promise<Reading> {
      const [problems, setting] = [new Problems(), { gameName: source.gameName, nameFile: fileNamer(() => false) }];
      return { rows: await newRowsOf(material, layout, setting, problems), problems };
    }
    return latest(readings, key, MOST_READINGS, readAfresh);
  }

  drop(key: string): void {
    this.#trays.delete(key);
  }

  #tray(key: string): Tray {
    return latest(this.#trays, key, MOST_TRAYS, () => ({ pictures: new Map(), readings: new Map() }));
  }
}

/** An entry of a map that keeps only those used last. */
function latest<T>(entries: Map<string, T>, key: string, most: number, make: () => T): T {
  const entry = entries.get(key) ?? make();
  entries.delete(key);
  entries.set(key, entry);
  for (const old of [...entries.keys()].slice(0, -most)) entries.delete(old);
  return entry;
}
