import { isDeviceName } from '../../source/device-name.ts';
import { foldedName } from '../../source/disk.ts';

const LONGEST_NAME = 48;

/** Letters and digits of any script, `_` and `-`: safe on every disk, in a shell and in an upload form. */
function safeName(text: string): string {
  const words = text.normalize('NFKC').split(/[^\p{L}\p{M}\p{N}_]+/u);
  const name = [...words.filter((word) => word !== '').join('-')].slice(0, LONGEST_NAME).join('') || 'piece';
  return isDeviceName(name) ? `${name}_` : name;
}

/** The names in one folder, which differ even on a disk that ignores case. */
export class FileNames {
  /** Each name in use, and the last number tried after it. */
  readonly #taken = new Map<string, number>();

  /** A safe name like `wanted`, without an extension. A number is added where it is taken. */
  claim(wanted: string, ending = ''): string {
    const base = safeName(wanted) + ending;
    let name = base;
    while (this.#taken.has(foldedName(name))) {
      const number = (this.#taken.get(foldedName(base)) ?? 1) + 1;
      this.#taken.set(foldedName(base), number);
      name = `${base}-${number}`;
    }
    this.#taken.set(foldedName(name), 1);
    return name;
  }
}
