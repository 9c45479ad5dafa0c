import type { Rendition } from '../../assets/bitmaps/pixels.ts';
import { type Pixels, type Samples, samplesOf } from '../../assets/bitmaps/samples.ts';
import { BitmapUses, type Fineness } from '../../assets/bitmaps/uses.ts';
import { Problems } from '../../diagnostics/problems.ts';
import type { Page } from '../../drawing/document.ts';
import type { Box, GroupNode } from '../../drawing/drawing.ts';
import { boxOf, compose, IDENTITY, scaling, translation } from '../../drawing/geometry.ts';
import { drawingOf } from '../../drawing/key.ts';
import type { RasterPool } from '../png/pool.ts';
import { letteringIn, separatedSamples } from '../press/pictures.ts';
import { toSvg } from '../svg/write.ts';
import type { StreamSetting } from './content.ts';
import type { Dictionary, Reference } from './kit.ts';
import type { Resource, Store } from './store.ts';

const EFFECT_DPI = 300;
const MOST_EFFECT_PIXELS = 9_000_000;
/** What is flattened may be a whole board. */
const MOST_FLATTENED_PIXELS = 37_000_000;
/** Letters show their pixels sooner than art does. */
const LETTERING_DPI = 600;
const MOST_EFFECT_SIDE = 8_000;
/** How many images may be in the making at once. The rest have not been started, and so take no memory. */
const BACKLOG = 8;

type Size = Pick<Box, 'width' | 'height'>;

interface Pending extends Size {
  readonly reference: Reference;
  /** Gives nothing where it has reported a fault. */
  readonly make: (problems: Problems) => Promise<Rendition | undefined>;
  readonly found: Problems;
  made?: Promise<Rendition | undefined>;
}

/** A PDF's pictures and rasterised effects. They are encoded while pages are painted, and written in a fixed order. */
export class Images {
  /** The page being painted, counted from 1. */
  page = 0;
  hasFailed = false;
  readonly #store: Store;
  readonly #uses: BitmapUses;
  readonly #fineness: Fineness;
  readonly #problems: Problems;
  readonly #pending: Pending[] = [];
  #pool: Promise<RasterPool> | undefined;

  constructor(store: Store, pages: readonly Page[], dpi: number, problems: Problems) {
    this.#store = store;
    this.#problems = problems;
    this.#fineness = store.press
      ? { dpi, lossless: 'raw', lossy: 'none' }
      : { dpi, lossless: 'samples', lossy: dpi === Infinity ? 'jpeg' : 'all' };
    this.#uses = new BitmapUses(store.assets.bitmaps);
    for (const page of pages) this.#uses.add(page.nodes, boxOf(page));
  }

  /** What the file keeps of a bitmap, if any of it shows. `box` is in shares of the whole picture. */
  bitmap(id: string): { image: Resource; box: Box } | undefined {
    const cut = this.#uses.cutOf(id, this.#fineness);
    if (!cut) return undefined;
    const { recipe, box } = cut;
    const { assets, press } = this.#store;
    const make = async (problems: Problems): Promise<Rendition | undefined> => {
      const rendition = await assets.bitmaps.rendition(id, recipe, problems);
      return rendition && press ? separatedSamples({ ...recipe.crop, data: rendition.bytes }, press) : rendition;
    };
    const key = `bitmap ${id} ${JSON.stringify(recipe)}`;
    const image = this.#store.once('XObject', key, () => this.#reserve(recipe.crop, make));
    return { image, box };
  }

  /** The part of a filtered group that lies in `region`, as pixels. */
  effect({ children, filter }: GroupNode, region: Box, { color, scale, space }: StreamSetting): Resource {
    // A mask is no ink.
    const press = space ? undefined : this.#store.press;
    const isFlattened = filter?.isFlattened;
    const hasLetters = isFlattened && letteringIn(children, IDENTITY, color).length > 0;
    const density = Math.min(
      (scale * (hasLetters ? LETTERING_DPI : EFFECT_DPI)) / 72,
      Math.sqrt((isFlattened ? MOST_FLATTENED_PIXELS : MOST_EFFECT_PIXELS) / (region.width * region.height)),
      MOST_EFFECT_SIDE / Math.max(region.width, region.height),
    );
    const pixels = (length: number): number => Math.max(1, Math.ceil(length * density - 1e-6) || 1);
    const [width, height] = [pixels(region.width), pixels(region.height)];
    const transform = translation(-region.x, -region.y);
    const group: GroupNode = { kind: 'group', transform, filter: isFlattened ? undefined : filter, children };
    const drawing = drawingOf(region.width, region.height, [group]);
    const page = this.page;
    const draw = async (problems: Problems): Promise<Rendition | undefined> => {
      const svg = await toSvg(drawing, this.#store.assets, { color, pixels: { width, height }, problems });
      this.#pool ??= import('../png/pool.ts').then(({ RasterPool }) => new RasterPool());
      const data = await (await this.#pool).draw({ svg, raw: true, opaque: isFlattened }).catch(({ message }: Error) =>
        problems.error('raster-failed', undefined, `cannot draw a shadow or filter on page ${page}: ${message}`, {
          hint: 'make the effect smaller or remove it',
        }),
      );
      if (!data || problems.hasErrors) return undefined;
      const drawn = unmultiplied({ width, height, data });
      if (!press) return samplesOf(space ? greyed(drawn) : drawn);
      const toPixels = compose(scaling(width / region.width, height / region.height), transform);
      const lettering = filter?.shadow ? [] : letteringIn(children, toPixels, color);
      return separatedSamples(drawn, press, { lettering, isFlattened });
    };
    const key = `${drawing.key} ${color} ${width} ${height}${space?.name ?? ''}`;
    return this.#store.once('XObject', key, () => this.#reserve({ width, height }, draw));
  }

  /** Writes images until few enough are waiting, or one fails. */
  async catchUp(backlog = BACKLOG): Promise<void> {
    while (!this.hasFailed) {
      for (const each of this.#pending.slice(0, BACKLOG)) each.made ??= each.make(each.found);
      const next = this.#pending.length > backlog && this.#pending.shift();
      if (!next) return;
      const image = await next.made;
      for (const diagnostic of next.found.list) this.#problems.add(diagnostic);
      if (image) this.#write(next, image);
      else this.hasFailed = true;
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.#pending.map(({ made }) => made));
    await (await this.#pool)?.close();
  }

  #reserve({ width, height }: Size, make: Pending['make']): Reference {
    const reference = this.#store.file.reserve({ Type: 'XObject', Subtype: 'Image', Filter: 'FlateDecode' });
    this.#pending.push({ reference, width, height, make, found: new Problems() });
    return reference;
  }

  #write({ reference, ...size }: Pending, image: Rendition): void {
    const { file } = this.#store;
    const alpha = image.format === 'samples' ? image.alpha : undefined;
    const mask =
      alpha && file.add({ Subtype: 'Image', ...entriesOf(size, { format: 'samples', isGrey: true }) }, alpha);
    Object.assign(reference.data, entriesOf(size, image), { SMask: mask });
    reference.end(image.bytes);
    file.flush();
  }
}

function entriesOf(
  { width, height }: Size,
  { format, isGrey, isCmyk }: Pick<Rendition, 'format' | 'isGrey'> & Pick<Samples, 'isCmyk'>,
): Dictionary {
  const [space, colors] = isCmyk ? ['DeviceCMYK', 4] : isGrey ? ['DeviceGray', 1] : ['DeviceRGB', 3];
  const packing =
    format === 'jpeg'
      ? { Filter: 'DCTDecode' }
      : { Filter: 'FlateDecode', DecodeParms: { Predictor: 2, Colors: colors, Columns: width } };
  return {
    Width: width,
    Height: height,
    BitsPerComponent: 8,
    ColorSpace: space,
    ...packing,
  };
}

/** A mask's pixels are greys but for rounding, which would make them RGB. */
function greyed(pixels: Pixels): Pixels {
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) data.fill(data[at + 1] ?? 0, at, at + 3);
  return pixels;
}

/** resvg gives colours multiplied by their alpha. */
function unmultiplied(pixels: Pixels): Pixels {
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3] ?? 0;
    if (alpha === 0 || alpha === 255) continue;
    for (let channel = at; channel < at + 3; channel += 1)
      data[channel] = Math.min(255, Math.round(((data[channel] ?? 0) * 255) / alpha));
  }
  return pixels;
}
