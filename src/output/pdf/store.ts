import type { Assets } from '../../assets/assets.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Box } from '../../drawing/drawing.ts';
import { Cache } from '../../source/cache.ts';
import { hashOf } from '../../source/hash.ts';
import type { Press } from '../press/press.ts';
import { type ColorSpace, inksOf, RGB } from './color-space.ts';
import type { ContentStream } from './content.ts';
import { OWN_CODES, PdfFont } from './font.ts';
import { History } from './history.ts';
import type { Dictionary, PdfFile, Reference } from './kit.ts';

type ResourceKind = 'Font' | 'XObject' | 'ExtGState' | 'Shading' | 'Pattern' | 'ColorSpace' | 'Properties';

/** Its name is the same throughout the file, so equal content streams mean equal pictures. */
export interface Resource {
  readonly kind: ResourceKind;
  readonly name: string;
  readonly reference: Reference;
}

export function rectangleOf({ x, y, width, height }: Box): number[] {
  return [x, y, x + width, y + height].map((value) => Math.max(-1e9, Math.min(1e9, value || 0)));
}

/** Everything that a PDF's pages share, each stored once. */
export class Store {
  readonly file: PdfFile;
  readonly assets: Pick<Assets, 'fonts' | 'bitmaps'>;
  readonly press?: Press;
  readonly space: ColorSpace;
  readonly history = new History();
  readonly #byName = new Map<string, Resource>();
  readonly #resources = new Map<string, Resource>();
  readonly #dictionaries = new Map<string, Reference>();
  readonly #fonts = new Map<string, PdfFont>();
  readonly #isLarge: boolean;
  #count = 0;

  constructor(file: PdfFile, assets: Store['assets'], isLarge: boolean, press?: Press) {
    this.press = press;
    this.space = press ? inksOf(press.separation) : RGB;
    this.#isLarge = isLarge;
    this.file = file;
    this.assets = assets;
  }

  font(id: string, isVertical: boolean): { font: PdfFont; resource: Resource } {
    const known = this.#fonts.get(id);
    const font = known ?? new PdfFont(this.file, this.assets.fonts.byId(id), this.history);
    this.#fonts.set(id, font);
    if (!known && this.#isLarge) font.reserveAscii();
    return { font, resource: this.shared('Font', isVertical ? `${id} down` : id, () => font.dictionary(isVertical)) };
  }

  /** Call it once every page is painted. */
  async embedFonts(problems: Problems, cacheName?: string): Promise<void> {
    const cache = cacheName === undefined ? undefined : new Cache({ name: cacheName, count: this.#fonts.size });
    const system = this.file.add(OWN_CODES);
    for (const font of this.#fonts.values()) {
      if (await font.embed(system, cache)) continue;
      problems.error('font-unreadable', font.face.span, `the font \`${font.face.family}\` has damaged glyphs`, {
        hint: 'download or copy the font again',
      });
    }
    cache?.close();
  }

  named(name: string): Resource {
    const resource = this.#byName.get(name);
    if (!resource) throw new Error(`no resource is named ${name}`);
    return resource;
  }

  #note(resource: Resource, key: string): void {
    this.#byName.set(resource.name, resource);
    this.history.add(`${resource.name} ${key}`);
  }

  once(kind: ResourceKind, key: string, make: () => Reference): Resource {
    let resource = this.#resources.get(kind + key);
    if (!resource) {
      const reference = make();
      this.#count += 1;
      resource = { kind, name: kind.charAt(0) + this.#count.toString(36), reference };
      this.#resources.set(kind + key, resource);
      this.#note(resource, key);
    }
    return resource;
  }

  shared(kind: ResourceKind, key: string, describe: () => Dictionary): Resource {
    return this.once(kind, key, () => this.file.add(describe()));
  }

  addForm(content: ContentStream, box: Box, entries: Dictionary = {}): Reference {
    const form = { Subtype: 'Form', BBox: rectangleOf(box), Resources: this.resourcesOf(content), ...entries };
    return this.file.add(form, content.finish());
  }

  /** A form that is painted as one layer, for opacity and masks. */
  layer(content: ContentStream, box: Box): Resource {
    const key = hashOf(content.finish(), rectangleOf(box).join());
    const group = { S: 'Transparency', CS: content.space.name, I: true };
    return this.once('XObject', key, () => this.addForm(content, box, { Group: group }));
  }

  /** Most faces of a deck use the same fonts and icons, and so share this dictionary. */
  resourcesOf(content: ContentStream): Reference {
    const key = [...content.resources]
      .map((resource) => resource.name)
      .sort()
      .join();
    const reference = this.#dictionaries.get(key) ?? this.file.add(resourceDictionary(content.resources));
    this.#dictionaries.set(key, reference);
    return reference;
  }
}

export function resourceDictionary(resources: Iterable<Resource>): Dictionary {
  const dictionary: Partial<Record<ResourceKind, Dictionary>> = {};
  for (const { kind, name, reference } of resources) {
    dictionary[kind] ??= {};
    dictionary[kind][name] = reference;
  }
  return dictionary;
}
