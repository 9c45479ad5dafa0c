import type { Problems } from '../../diagnostics/problems.ts';
import type { Box, GroupNode } from '../../drawing/drawing.ts';
import { translation } from '../../drawing/geometry.ts';
import { drawingOf } from '../../drawing/key.ts';
import type { RasterPool } from '../png/pool.ts';
import { toSvg } from '../svg/write.ts';
import { type EncodedImage, encodeJpeg, encodePng } from './bitmap.ts';
import type { Setting } from './content.ts';
import type { Reference } from './kit.ts';
import type { Resource, Store } from './store.ts';

const EFFECT_DPI = 300;
const MOST_EFFECT_PIXELS = 9_000_000;
const MOST_EFFECT_SIDE = 8_000;
/** How many images may be in the making before the pages wait for them. */
const BACKLOG = 16;

interface Pending {
  readonly reference: Reference;
  readonly outcome: Promise<EncodedImage | Error>;
  readonly report: (reason: string) => void;
}

/** A PDF's pictures and rasterised effects. They are encoded while pages are painted, and written in a fixed order. */
export class Images {
  /** The page being painted, counted from 1. */
  page = 0;
  readonly #store: Store;
  readonly #problems: Problems;
  readonly #pending: Pending[] = [];
  #pool: Promise<RasterPool> | undefined;

  constructor(store: Store, problems: Problems) {
    this.#store = store;
    this.#problems = problems;
  }

  bitmap(id: string): Resource {
    return this.#store.once('XObject', `bitmap ${id}`, () => {
      const { format, bytes, file } = this.#store.assets.bitmap(id);
      const encode = async (): Promise<EncodedImage> => (format === 'png' ? encodePng(bytes) : encodeJpeg(bytes));
      return this.#start(encode(), (reason) =>
        this.#problems.error('image-unprintable', { file, line: 1, column: 1 }, `cannot print \`${file}\`: ${reason}`, {
          hint: 'open it in an image editor and save it again as a PNG or JPEG',
        }),
      );
    });
  }

  /** The part of a filtered group that lies in `region`, as pixels. */
  effect({ children, filter }: GroupNode, region: Box, { color, scale }: Setting): Resource {
    const density = Math.min(
      (scale * EFFECT_DPI) / 72,
      Math.sqrt(MOST_EFFECT_PIXELS / (region.width * region.height)),
      MOST_EFFECT_SIDE / Math.max(region.width, region.height),
    );
    const pixels = (length: number): number => Math.max(1, Math.ceil(length * density) || 1);
    const [width, height] = [pixels(region.width), pixels(region.height)];
    const group: GroupNode = { kind: 'group', transform: translation(-region.x, -region.y), filter, children };
    const drawing = drawingOf(region.width, region.height, [group]);
    const page = this.page;
    const report = (reason: string): void =>
      this.#problems.error('raster-failed', undefined, `cannot draw a shadow or filter on page ${page}: ${reason}`, {
        hint: 'make the effect smaller or remove it',
      });
    const draw = async (): Promise<EncodedImage> => {
      const svg = toSvg(drawing, this.#store.assets, { color, pixels: { width, height } });
      this.#pool ??= import('../png/pool.ts').then(({ RasterPool }) => new RasterPool());
      return encodePng(await (await this.#pool).draw({ svg }));
    };
    return this.#store.once('XObject', `${drawing.key} ${color} ${width} ${height}`, () => this.#start(draw(), report));
  }

  /** Writes images until few enough are waiting. */
  async catchUp(backlog = BACKLOG): Promise<void> {
    for (const { reference, outcome, report } of this.#pending.splice(0, this.#pending.length - backlog)) {
      const image = await outcome;
      if (image instanceof Error) {
        report(image.message);
        reference.end();
        continue;
      }
      const mask = image.alpha && this.#store.file.add({ Subtype: 'Image', ...image.alpha.entries }, image.alpha.bytes);
      Object.assign(reference.data, image.entries, { SMask: mask });
      reference.end(image.bytes);
    }
  }

  async close(): Promise<void> {
    await (await this.#pool)?.close();
  }

  #start(image: Promise<EncodedImage>, report: Pending['report']): Reference {
    const reference = this.#store.file.reserve({ Type: 'XObject', Subtype: 'Image', Filter: 'FlateDecode' });
    this.#pending.push({ reference, outcome: image.catch((error: Error) => error), report });
    return reference;
  }
}
