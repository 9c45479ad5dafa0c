import type { FontFace, FontStyle, Fonts } from '../../fonts/fonts.ts';
import { withCharacters } from '../../fonts/subset.ts';

/** Notes which faces the page's text needs, and embeds just those, cut down to that text. */
export class PageFonts {
  readonly #fonts: Fonts;
  /** By the name that the style sheet gives it, each family's faces and their characters. */
  readonly #families = new Map<string, Map<FontFace, Set<string>>>();
  /** For each family asked for, the names of those that draw its text. */
  readonly #stacks = new Map<string, Set<string>>();
  readonly #loners: FontFace[] = [];

  constructor(fonts: Fonts) {
    this.#fonts = fonts;
  }

  use(text: string, style: FontStyle): void {
    for (const { face, text: run } of this.#fonts.runs(text.replace(/[\t\r\n]/g, ' '), style)) {
      if (!face) continue;
      const name = this.#nameOf(face, style);
      const faces = this.#families.get(name) ?? new Map<FontFace, Set<string>>();
      // A browser adds a hyphen where it breaks a word.
      const characters = faces.get(face) ?? new Set(face.has(' ') ? ' -' : '');
      // Shaping takes some characters apart, such as Thai's sara am, and puts others together.
      for (const character of run + run.normalize('NFKD') + run.normalize('NFC')) characters.add(character);
      this.#families.set(name, faces.set(face, characters));
      const stack = this.#stacks.get(style.family) ?? new Set([this.#nameOf(this.#fonts.pick(style), style)]);
      this.#stacks.set(style.family, stack.add(name));
    }
  }

  /** A value for `font-family`. */
  stack(family: string, generic: string): string {
    return [...(this.#stacks.get(family) ?? []), generic].join(',');
  }

  /** Call it last: it embeds the fonts of the text written so far. */
  async rules(): Promise<string> {
    const { compress } = await import('woff2-encoder');
    let rules = '';
    for (const [name, faces] of this.#families) {
      for (const [face, characters] of faces) {
        const subset = withCharacters(face, [...characters].join(''));
        // Where a font proves damaged, the page still reads well in the reader's own.
        const woff2 = subset && (await compress(subset).catch(() => undefined));
        if (!woff2) continue;
        const style = `font-weight:${face.weight};font-style:${face.italic ? 'italic' : 'normal'}`;
        const address = `data:font/woff2;base64,${Buffer.from(woff2).toString('base64')}`;
        rules += `@font-face{font-family:${name};${style};src:url(${address})}\n`;
      }
    }
    return rules;
  }

  /**
   * Our own name for a family, so that no name a game chose is ever written into the style sheet. A browser tries only
   * a family's nearest face, so any other that is needed becomes a family by itself.
   */
  #nameOf(face: FontFace, style: FontStyle): string {
    const index = this.#fonts.families.indexOf(face.family);
    if (index >= 0 && this.#fonts.pick({ ...style, family: face.family }) === face) return `book${index}`;
    if (!this.#loners.includes(face)) this.#loners.push(face);
    return `spare${this.#loners.indexOf(face)}`;
  }
}
