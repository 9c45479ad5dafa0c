/**
 * Glyphs, icons, pictures, gradients and clips, each defined once. Pass one to every `toSvg` of a web page, and put its
 * `markup()` in that page.
 */
export class SharedDefs {
  readonly #prefix: string;
  readonly #ids = new Map<string, string>();
  readonly #definitions: string[] = [];

  /** Ids start with `prefix`, which must differ between the sets of one page. */
  constructor(prefix = 'd-') {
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

  defs(): string {
    return `<defs>${this.#definitions.join('')}</defs>`;
  }

  /** An element that takes no room. It is not `display: none`, under which browsers drop gradients and masks. */
  markup(): string {
    return `<svg width="0" height="0" style="position:absolute" aria-hidden="true">${this.defs()}</svg>`;
  }
}
