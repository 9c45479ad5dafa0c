import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import type { Diagnostic, Span } from '../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import { Problems } from '../diagnostics/problems.ts';
import { type ConfinedPath, Disk, isInside, type Lookup, readUpTo } from './disk.ts';
import { type TextOptions, textOf } from './encoding.ts';
import type { Files, FilesOptions } from './files.ts';
import { missingFileHints } from './missing-file.ts';
import { PACKAGE_ROOT } from './package.ts';

type SizeLimit = 'fileBytes' | 'textFileBytes';

const BUNDLED = 'cutsheet:';
const URL_START = /^(?:[a-z][a-z\d+.-]+:\/\/|(?:data|file|blob|javascript|https?):)/i;
const ROOTED = /^(?:\/|~\/|[a-z]:)/i;
/** A bound on walking a folder, which for a lone file may be someone's whole home. */
const MOST_LISTED = 20_000;
const LONGEST_PATH = 1_000;
/** Drawing programs embed whole photos in an SVG. Those count as a picture's bytes, not as text. */
const EMBEDDED_BITMAP = /[\s:]href=["']data:(?!image\/svg)[\w/-]*;base64,[^"'<]*/gi;
/** Illustrator adds a packed copy of the whole drawing, for itself alone. */
const EDITING_DATA = /<i:(?:ai)?pgf\b[^<>]*>(?:\s*<!\[CDATA\[[^\]<]*\]\]>)*/g;

export function openFiles(folder: string, options: FilesOptions = {}): Files {
  return new GameFiles(resolve(folder), options);
}

/** A path from the command line, whose folders may be parted with `\` on any system. */
export function pathOnDisk(typed: string): string {
  return existsSync(typed) ? typed : typed.replaceAll('\\', sep);
}

function reportSize(name: string, limit: SizeLimit, at: Span | undefined, problems: Problems): undefined {
  const place = at ?? { file: name, line: 1, column: 1 };
  return reportLimit(problems, limit, place, `\`${name}\``, 'make the file smaller, or split it into several');
}

class GameFiles implements Files {
  readonly folder: string;
  readonly #root: string;
  readonly #overlay: ReadonlyMap<string, Uint8Array>;
  readonly #disk = new Disk();
  /** Files typed on the command line, and the files that they name. */
  readonly #admitted = new Map<string, ConfinedPath>();
  /** The game's folder, then that of each game that it builds on. */
  readonly #homes = [''];
  readonly #lookups = new Map<string, Lookup>();
  readonly #bytes = new Map<string, Uint8Array>();
  readonly #texts = new Map<string, { text?: string; diagnostics: readonly Diagnostic[] }>();
  readonly #hintFor = missingFileHints(() => this.#homes.flatMap((home) => this.list(home)));

  constructor(folder: string, { root, overlay }: FilesOptions) {
    this.folder = folder;
    this.#root = resolve(root ?? folder);
    this.#overlay = overlay ?? new Map();
  }

  resolve(path: string, at: Span, problems: Problems): string | undefined {
    if (URL_START.test(path)) {
      return problems.error('path-url', at, `\`${path.slice(0, 80)}\` is a web address, and cutsheet fetches nothing`, {
        hint: path.includes('/spreadsheets/')
          ? 'write `items: { file: cards.csv, from: ADDRESS }`, and run `cutsheet pull`'
          : 'save the file in the game’s folder, and give its path from there, such as `art/picture.png`',
      });
    }
    const typed = path.replaceAll('\\', '/');
    if (typed.length > LONGEST_PATH)
      return problems.error('file-not-found', at, 'this is too long to be a file’s name');
    const names = this.#namesFor(typed, at.file);
    const found = names.find((name) => this.has(name));
    if (found !== undefined) return found;
    const [beside] = names;
    if (beside === undefined) return this.#reportLookup({ kind: 'outside' }, path, typed, at, problems);
    const culprit = names.find((name) => !['missing', 'outside'].includes(this.#lookUp(name).kind)) ?? beside;
    return this.#reportLookup(this.#lookUp(culprit), path, culprit, at, problems);
  }

  find(path: string, from: string): string | undefined {
    if (URL_START.test(path) || path.length > LONGEST_PATH) return undefined;
    return this.#namesFor(path.replaceAll('\\', '/'), from).find((name) => this.has(name));
  }

  has(name: string): boolean {
    return this.#lookUp(name).kind === 'file';
  }

  list(folder: string): string[] {
    const start = folder.replace(/\/$/, '');
    const prefix = start === '' || start === '.' ? '' : `${start}/`;
    const names = new Set([...this.#overlay.keys()].filter((name) => name.startsWith(prefix)));
    const waiting = [prefix];
    const walked = new Set<string>();
    for (const current of waiting) {
      const found = this.#find(current);
      if (found.kind !== 'folder' || walked.has(found.realPath)) continue;
      walked.add(found.realPath);
      for (const entry of this.#disk.entries(found.realPath).keys()) {
        if (entry.startsWith('.') || entry === 'node_modules' || names.size + waiting.length > MOST_LISTED) continue;
        const { kind } = this.#find(current + entry);
        if (kind === 'file') names.add(current + entry);
        if (kind === 'folder') waiting.push(`${current}${entry}/`);
      }
    }
    return [...names].sort();
  }

  addBase(file: string): void {
    this.#homes.push(posix.dirname(file).replace(/^\.$/, ''));
  }

  homesOf(from: string): string[] {
    const homes = [...new Set(this.#homes)];
    if (homes.length === 1 || this.#admitted.has(from)) return homes;
    const [innermost] = homes
      .filter((home) => isInside(this.absolutePath(home), this.absolutePath(from)))
      .sort((a, b) => this.absolutePath(b).length - this.absolutePath(a).length);
    // What lies in no game's folder, as a bundled template does, came with the first game.
    const start = innermost === undefined ? homes.length - 1 : homes.indexOf(innermost);
    return [...homes.slice(start), ...homes.slice(0, start).reverse()];
  }

  admit(typedPath: string): string {
    const found = pathOnDisk(typedPath);
    const path = resolve(found);
    return this.#register(found.split(sep).join('/'), { path, root: dirname(path) });
  }

  bytes(name: string, at: Span | undefined, problems: Problems): Uint8Array | undefined {
    return this.#kept(name, this.unkeptBytes(name, at, problems));
  }

  unkeptBytes(name: string, at: Span | undefined, problems: Problems): Uint8Array | undefined {
    return this.#read(name, 'fileBytes', at, problems);
  }

  text(name: string, at: Span | undefined, problems: Problems, options?: TextOptions): string | undefined {
    let known = options ? undefined : this.#texts.get(name);
    if (!known) {
      const isSvg = /\.svg$/i.test(name);
      const bytes = this.#kept(name, this.#read(name, isSvg ? 'fileBytes' : 'textFileBytes', at, problems));
      if (!bytes) return undefined;
      if (
        isSvg &&
        Buffer.from(bytes).toString('latin1').replace(EMBEDDED_BITMAP, '').replace(EDITING_DATA, '').length >
          LIMITS.textFileBytes.most
      )
        return reportSize(name, 'textFileBytes', at, problems);
      const found = new Problems();
      known = { text: textOf(bytes, name, options ?? {}, found), diagnostics: found.list };
      this.#texts.set(name, known);
    }
    // The first to ask may have been a caller that reports nothing.
    for (const diagnostic of known.diagnostics) problems.add(diagnostic);
    return known.text;
  }

  absolutePath(name: string): string {
    return this.#placeOf(name).path;
  }

  touched(): string[] {
    return [...this.#lookups].filter(([, { kind }]) => kind !== 'outside').map(([name]) => name);
  }

  /** The names that a path written in the file `from` may stand for, likeliest first. */
  #namesFor(typed: string, from: string): string[] {
    if (typed.startsWith(BUNDLED)) return [typed];
    if (ROOTED.test(typed)) return isAbsolute(typed) && isInside(this.#root, typed) ? [this.#nameOf(typed)] : [];
    const inGames = this.homesOf(from).map((home) => this.#nameIn(home, typed));
    const admitted = this.#admitted.get(from);
    if (admitted) {
      const place = { path: resolve(dirname(admitted.path), typed), root: admitted.root };
      return [this.#register(posix.join(posix.dirname(from), typed), place), ...inGames];
    }
    return [this.#nameIn(posix.dirname(from), typed), ...inGames];
  }

  #nameIn(folder: string, path: string): string {
    if (folder.startsWith(BUNDLED)) return BUNDLED + posix.join(folder.slice(BUNDLED.length), path);
    return this.#nameOf(resolve(this.folder, folder, path));
  }

  #nameOf(path: string): string {
    return relative(this.folder, path).split(sep).join('/');
  }

  /** Gives a file outside the game a name that none of the game's own can have, since theirs never start with `./`. */
  #register(wanted: string, place: ConfinedPath): string {
    const isGameFile = !this.#admitted.has(wanted) && this.#find(wanted).kind === 'file';
    if (isGameFile && this.absolutePath(wanted) === place.path) return wanted;
    let name = isGameFile ? `./${wanted}` : wanted;
    while ((this.#admitted.get(name) ?? place).path !== place.path) name = `./${name}`;
    if (!this.#admitted.has(name)) {
      this.#admitted.set(name, place);
      this.#lookups.delete(name);
    }
    return name;
  }

  #placeOf(name: string): ConfinedPath {
    const admitted = this.#admitted.get(name);
    if (admitted) return admitted;
    if (!name.startsWith(BUNDLED)) return { path: resolve(this.folder, name), root: this.#rootFor(name) };
    const path = join(PACKAGE_ROOT, name.slice(BUNDLED.length));
    const content = join(PACKAGE_ROOT, 'content');
    return { path, root: isInside(content, path) ? content : join(PACKAGE_ROOT, 'templates') };
  }

  #rootFor(name: string): string {
    return isInside(this.#root, resolve(this.folder, name)) ? this.#root : this.folder;
  }

  #find(name: string): Lookup {
    const place = this.#placeOf(name);
    const found = this.#disk.lookUp(place);
    return found.kind === 'missing' && this.#overlay.has(name) ? { kind: 'file', realPath: place.path } : found;
  }

  #lookUp(name: string): Lookup {
    const found = this.#lookups.get(name) ?? this.#find(name);
    this.#lookups.set(name, found);
    return found;
  }

  /** A deck that is admitted by its whole path may be one of the game's own files too. */
  #unsaved(name: string): Uint8Array | undefined {
    const own = (): string => relative(this.folder, name).split(sep).join('/');
    return this.#overlay.get(name) ?? (isAbsolute(name) ? this.#overlay.get(own()) : undefined);
  }

  #kept(name: string, bytes: Uint8Array | undefined): Uint8Array | undefined {
    if (bytes) this.#bytes.set(name, bytes);
    return bytes;
  }

  #read(name: string, limit: SizeLimit, at: Span | undefined, problems: Problems): Uint8Array | undefined {
    const found = this.#lookUp(name);
    if (found.kind !== 'file') return this.#reportLookup(found, name, name, at, problems);
    const { most } = LIMITS[limit];
    const place = at ?? { file: name, line: 1, column: 1 };
    try {
      const bytes = this.#unsaved(name) ?? this.#bytes.get(name) ?? readUpTo(found.realPath, most);
      if (!bytes || bytes.length > most) {
        return reportSize(name, limit, at, problems);
      }
      return bytes;
    } catch (error) {
      return problems.error(
        'file-unreadable',
        place,
        `cannot read \`${name}\` (${(error as NodeJS.ErrnoException).code})`,
        {
          hint: 'check that you may read the file, and that no other program has locked it',
        },
      );
    }
  }

  #reportLookup({ kind }: Lookup, typed: string, name: string, at: Span | undefined, problems: Problems): undefined {
    if (kind === 'outside' || kind === 'linked-outside') {
      const fault = kind === 'outside' ? 'is outside' : 'is a link that leads outside';
      return problems.error('path-outside', at, `\`${typed}\` ${fault} the game’s folder`, {
        hint: 'copy the file into the game’s folder and give its path from there, or allow a wider folder with `--root`',
      });
    }
    if (kind === 'missing') {
      return problems.error('file-not-found', at, `cannot find the file \`${typed}\``, { hint: this.#hintFor(name) });
    }
    const what = kind === 'folder' ? 'a folder, not a file' : 'not an ordinary file';
    return problems.error('file-unreadable', at, `\`${typed}\` is ${what}`, { hint: 'give the name of a file' });
  }
}
