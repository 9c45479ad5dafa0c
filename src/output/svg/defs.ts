import type { Bitmaps } from '../../assets/bitmaps/bitmaps.ts';
import { MOST_AT_ONCE } from '../../assets/bitmaps/turns.ts';
import { BitmapUses, type Fineness } from '../../assets/bitmaps/uses.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { scaling, transformBox } from '../../drawing/geometry.ts';
import { boxAttributes } from './paint.ts';

/** Glyphs, icons, pictures, gradients and clips, each defined once for all the SVGs of a web page. */
export class SharedDefs {
  /** How the drawings painted so far show their bitmaps. */
  readonly uses: BitmapUses;
  readonly #bitmaps: Bitmaps;
  readonly #prefix: string;
  readonly #ids = new Map<string, string>();
  readonly #definitions: string[] = [];
  /** Defined last, once it is known how much of each is needed. */
  readonly #bitmapIds = new Map<string, string>();

  /** Ids start with `prefix`, which must differ between the sets of one page. */
  constructor(bitmaps: Bitmaps, prefix = 'd-') {
    this.uses = new BitmapUses(bitmaps);
    this.#bitmaps = bitmaps;
    this.#prefix = prefix;
  }

  /** The id of what `key` names. `define` writes its element the first time. */
  idOf(key: string, define: (id: string) => string): string {
    let id = this.#ids.get(key);
    if (id === undefined) {
      id = this.#prefix + this.#ids.size.toString(36);
      this.#ids.set(key, id);
      const definition = define(id);
      this.#definitions.push(definition);
    }
    return id;
  }

  /** The id of this element, which is defined unless an equal one has been. */
  element(name: string, attributes: string, children: string): string {
    const rest = `${attributes}>${children}</${name}>`;
    return this.idOf(rest, (id) => `<${name} id="${id}"${rest}`);
  }

  /** The id of a bitmap, whose units are the pixels of its file. */
  bitmapId(bitmap: string): string {
    const id = this.idOf(`bitmap ${bitmap}`, () => '');
    this.#bitmapIds.set(bitmap, id);
    return id;
  }

  /** Writes the `<defs>` element, one picture at a time. A damaged picture is reported and left out. */
  async write(write: (text: string) => void, fineness: Fineness, problems: Problems): Promise<void> {
    write(`<defs>${this.#definitions.join('')}`);
    const inHand: Promise<string>[] = [];
    for (const [bitmap, id] of this.#bitmapIds) {
      inHand.push(this.#image(bitmap, id, fineness, problems));
      if (inHand.length > MOST_AT_ONCE) write((await inHand.shift()) ?? '');
    }
    for (const image of inHand) write(await image);
    write('</defs>');
  }

  async #image(bitmap: string, id: string, fineness: Fineness, problems: Problems): Promise<string> {
    const cut = this.uses.cutOf(bitmap, fineness);
    const rendition = cut && (await this.#bitmaps.rendition(bitmap, cut.recipe, problems));
    if (!cut || !rendition) return `<g id="${id}"/>`;
    const { width, height } = this.#bitmaps.get(bitmap);
    const place = boxAttributes(transformBox(scaling(width, height), cut.box));
    const address = `data:image/${rendition.format};base64,${Buffer.from(rendition.bytes).toString('base64')}`;
    return `<image id="${id}"${place} preserveAspectRatio="none" href="${address}"/>`;
  }
}
