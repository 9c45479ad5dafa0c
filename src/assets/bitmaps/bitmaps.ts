import { readFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import type { Span } from '../../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../../diagnostics/limits.ts';
import { Problems } from '../../diagnostics/problems.ts';
import type { Drawing } from '../../drawing/drawing.ts';
import { POINTS_PER_PIXEL } from '../../drawing/geometry.ts';
import { FileCache } from '../../source/cache.ts';
import { hashOf } from '../../source/hash.ts';
import { VERSION, workerScript } from '../../source/package.ts';
import { type BitmapFormat, bitmapFormatOf } from './formats.ts';
import type { Encoded, Header, Recipe, Rendition } from './pixels.ts';
import { bitmapThread, type Failure, type Outcome } from './thread.ts';
import { inTurn } from './turns.ts';

/** A file of pixels, or one that is embedded in an SVG. */
export interface BitmapSource {
  readonly file: string;
  /** Where it is first used, which is where its faults are reported. */
  readonly at: Span;
  /** Called whenever pixels are needed, since a game's pictures do not fit in memory together. */
  read(problems: Problems): Uint8Array | undefined;
}

export interface Bitmap extends Header, BitmapSource {
  /** A hash of the bytes. */
  readonly id: string;
  readonly format: BitmapFormat;
}

/** Opacity is kept at this many points each way, which is finer than a letter. */
const OPACITY_GRID = 256;
const OPAQUE = 230;
const CACHE_BYTES = 2_000_000_000;
/** What every face shows, such as a frame, is made once even with no cache. */
const MOST_RECENT_BYTES = 32_000_000;

/**
 * The one way from a picture's file to an output. Reading a bitmap takes only its header. It is decoded when an output
 * asks for a rendition, or else by `check`.
 */
export class Bitmaps {
  readonly #usesCache: boolean;
  readonly #byId = new Map<string, Bitmap>();
  /** The ids of those that have been decoded, and so are known to be whole. */
  readonly #whole = new Set<string>();
  /** What `check` found, by id. Such a bitmap is not read again. */
  readonly #damaged = new Map<string, Failure>();
  readonly #opacities = new Map<string, Uint8Array | undefined>();
  readonly #recent = new Map<string, { readonly made: Promise<Made>; bytes: number }>();
  #recentBytes = 0;
  #cache?: FileCache;

  constructor({ cache = false } = {}) {
    this.#usesCache = cache;
  }

  get isEmpty(): boolean {
    return this.#byId.size === 0;
  }

  /** What an `ImageNode` names. */
  get(id: string): Bitmap {
    const found = this.#byId.get(id);
    if (!found) throw new Error(`no bitmap ${id} has been read`);
    return found;
  }

  /** The drawing that shows it upright, at 96 pixels to the inch. */
  read(source: BitmapSource, problems: Problems): Drawing | undefined {
    const { file, at } = source;
    const bytes = source.read(problems);
    if (!bytes) return undefined;
    const format = bitmapFormatOf(bytes);
    if (typeof format === 'object')
      return problems.error('image-unreadable', at, `\`${file}\` ${format.fault}`, { hint: format.hint });
    const id = hashOf(bytes);
    const damage = this.#damaged.get(id);
    if (damage) return report(damage, { ...source, format }, problems);
    const header =
      this.#recall<Header>(`header ${id}`) ??
      this.#keep(`header ${id}`, bitmapThread().now('header', { bytes, format }), { ...source, format }, problems);
    if (!header) return undefined;
    if (header.width * header.height > LIMITS.imagePixels.most) {
      const hint = 'scale it down: 300 pixels for each printed inch is enough';
      return reportLimit(problems, 'imagePixels', at, `\`${file}\`, at ${header.width} × ${header.height},`, hint);
    }
    if (!this.#byId.has(id)) this.#byId.set(id, { ...source, ...header, id, format });
    const size = { width: header.width * POINTS_PER_PIXEL, height: header.height * POINTS_PER_PIXEL };
    // In a stored manifest, the bare hash of a PNG stands for the picture as it is stored, not turned.
    const key = header.isTurned && format === 'PNG' ? hashOf(id, 'upright') : id;
    return { key, ...size, nodes: [{ kind: 'image', bitmap: id, x: 0, y: 0, ...size }] };
  }

  /** Whether a bitmap hides what lies under it, at these shares across and down it. */
  isOpaqueAt(id: string, across: number, down: number): boolean {
    if (!this.get(id).hasAlpha) return true;
    const cell = Math.floor(down * OPACITY_GRID) * OPACITY_GRID + Math.floor(across * OPACITY_GRID);
    return (this.#opacityOf(id)?.[cell] ?? 0) >= OPAQUE;
  }

  /** Many programs save an alpha channel that hides nothing. */
  isOpaque(id: string): boolean {
    return !this.get(id).hasAlpha || (this.#opacityOf(id)?.every((alpha) => alpha === 255) ?? true);
  }

  #opacityOf(id: string): Uint8Array | undefined {
    const bitmap = this.get(id);
    if (!this.#opacities.has(id)) {
      // Damage is reported by `check`.
      const [key, unheard] = [`opacity ${id}`, new Problems()];
      const decode = (source?: Encoded): Uint8Array | undefined =>
        source && this.#keep(key, bitmapThread().now('opacity', source, OPACITY_GRID), bitmap, unheard);
      this.#opacities.set(id, this.#recall<Uint8Array>(key) ?? decode(encodedOf(bitmap, unheard)));
    }
    return this.#opacities.get(id);
  }

  /** `undefined` where the picture is damaged, which is reported. */
  async rendition(id: string, recipe: Recipe, problems: Problems): Promise<Rendition | undefined> {
    const key = `rendition ${id} ${JSON.stringify(recipe)}`;
    const entry = this.#recent.get(key) ?? { made: this.#make(key, this.get(id), recipe), bytes: 0 };
    this.#recent.delete(key);
    this.#recent.set(key, entry);
    const { rendition, found } = await entry.made;
    for (const diagnostic of found.list) problems.add(diagnostic);
    if (rendition && entry.bytes === 0) {
      entry.bytes = rendition.bytes.length;
      this.#recentBytes += entry.bytes;
      this.#forgetOldest();
    }
    return rendition;
  }

  /** Reports each damaged bitmap among those that no output has decoded. */
  async check(problems: Problems, onProgress?: (done: number, total: number) => void): Promise<void> {
    const unknown = [...this.#byId.values()].filter(({ id }) => !this.#whole.has(id) && !this.#recall(`whole ${id}`));
    const checks = unknown.map((bitmap) =>
      inTurn(bitmap.width * bitmap.height, async () => {
        const found = new Problems();
        const source = encodedOf(bitmap, found);
        const outcome = source && (await bitmapThread().later('opacity', source, OPACITY_GRID));
        if (outcome && 'fault' in outcome) {
          report(outcome, bitmap, found);
          this.#damaged.set(bitmap.id, outcome);
        } else if (outcome) this.#noteWhole(bitmap);
        return found;
      }),
    );
    for (const [done, check] of checks.entries()) {
      onProgress?.(done, checks.length);
      for (const diagnostic of (await check).list) problems.add(diagnostic);
    }
  }

  /** Forgets the damaged bitmaps that `check` has found, for a draft to be laid out again. True if there are any. */
  dropDamaged(): boolean {
    for (const id of this.#damaged.keys()) this.#byId.delete(id);
    return this.#damaged.size > 0;
  }

  #make(key: string, bitmap: Bitmap, recipe: Recipe): Promise<Made> {
    return inTurn(bitmap.width * bitmap.height, async () => {
      const found = new Problems();
      let rendition = this.#recall<Rendition>(key);
      const source = rendition ? undefined : encodedOf(bitmap, found);
      if (source) rendition = this.#keep(key, await bitmapThread().later('rendition', source, recipe), bitmap, found);
      if (source && rendition) this.#noteWhole(bitmap);
      return { rendition, found };
    });
  }

  #forgetOldest(): void {
    for (const [key, { bytes }] of this.#recent) {
      if (this.#recentBytes <= MOST_RECENT_BYTES) return;
      if (bytes > 0) this.#recent.delete(key);
      this.#recentBytes -= bytes;
    }
  }

  #noteWhole({ id }: Bitmap): void {
    if (!this.#whole.has(id)) this.#write(`whole ${id}`, true);
    this.#whole.add(id);
  }

  #keep<Value>(key: string, outcome: Outcome<Value>, culprit: Culprit, problems: Problems): Value | undefined {
    if ('fault' in outcome) return report(outcome, culprit, problems);
    this.#write(key, outcome.value);
    return outcome.value;
  }

  #write(key: string, value: unknown): void {
    this.#opened()?.write(key, serialize(value));
  }

  #recall<Value>(key: string): Value | undefined {
    const bytes = this.#opened()?.read(key);
    return bytes && deserialize(bytes);
  }

  /** The thread's script names the code that makes renditions, and each version of cutsheet pins one of sharp. */
  #opened(): FileCache | undefined {
    if (!this.#usesCache) return undefined;
    this.#cache ??= new FileCache('pictures', hashOf(VERSION, readFileSync(workerScript('bitmaps'))), CACHE_BYTES);
    return this.#cache;
  }
}

interface Made {
  readonly rendition?: Rendition;
  readonly found: Problems;
}

type Culprit = Pick<Bitmap, 'file' | 'at' | 'format'>;

function encodedOf({ id, file, at, format, read }: Bitmap, problems: Problems): Encoded | undefined {
  const bytes = read(problems);
  if (!bytes || hashOf(bytes) === id) return bytes && { bytes, format };
  return problems.error('file-unreadable', at, `\`${file}\` was changed while cutsheet was at work`, {
    hint: 'run this again',
  });
}

function report({ fault, reason }: Failure, { file, at, format }: Culprit, problems: Problems): undefined {
  if (fault === 'damaged') {
    return problems.error('image-unreadable', at, `\`${file}\` is damaged or cut short`, {
      hint: `copy or download it again, or open it in an image editor and save it as an ordinary ${format}`,
    });
  }
  return problems.error(
    'image-unprintable',
    undefined,
    'cannot read pictures, since the library `sharp` does not run',
    {
      notes: reason.split('\n', 1),
      hint: 'install cutsheet again on this computer, without `--omit=optional` or `--no-optional`',
    },
  );
}
