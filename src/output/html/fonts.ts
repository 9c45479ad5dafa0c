import type { FontFace, FontStyle, Fonts } from '../../fonts/fonts.ts';
import { subsetFont } from './subset.ts';

/** Notes which faces the page's text needs, and embeds just those, cut down to that text. */
export class PageFonts {
  readonly #fonts: Fonts;
  readonly #texts = new Map<FontFace, Set<string>>();
  /** For each family asked for, the families that supplied what it lacks. */
  readonly #fallbacks = new Map<string, Set<string>>();

  constructor(fonts: Fonts) {
    this.#fonts = fonts;
  }

  use(text: string, style: FontStyle): void {
    for (const { face, text: run } of this.#fonts.runs(text, style)) {
      if (!face) continue;
      this.#texts.set(face, (this.#texts.get(face) ?? new Set<string>()).add(run));
      const families = this.#fallbacks.get(style.family) ?? new Set([style.family]);
      this.#fallbacks.set(style.family, families.add(face.family));
    }
  }

  /** A value for `font-family`. */
  stack(family: string, generic: string): string {
    return [...[...(this.#fallbacks.get(family) ?? [])].map((name) => this.#nameOf(name)), generic].join(',');
  }

  rules(): string {
    return [...this.#texts]
      .map(([face, texts]) => {
        const woff = embeddable(face, texts);
        if (!woff) return '';
        const style = `font-weight:${face.weight};font-style:${face.italic ? 'italic' : 'normal'}`;
        return `@font-face{font-family:${this.#nameOf(face.family)};${style};src:url(data:font/woff;base64,${woff.toString('base64')})}\n`;
      })
      .join('');
  }

  /** Our own name for a family, so that no name a game chose is ever written into the style sheet. */
  #nameOf(family: string): string {
    return `book${this.#fonts.families.indexOf(family)}`;
  }
}

function embeddable(face: FontFace, texts: ReadonlySet<string>): Buffer | undefined {
  try {
    return subsetFont(face, texts);
  } catch (error) {
    // A table that points beyond its own end: the page still reads well in the reader's own font.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
