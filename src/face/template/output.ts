import type { Located, Span } from '../../diagnostics/diagnostic.ts';
import type { Drawing } from '../../drawing/drawing.ts';
import type { Value } from '../../formula/value.ts';
import type { Game, Row } from '../../game/game.ts';
import type { Inline } from '../../markup/tree.ts';
import { type SourceText, stretchAt } from './source.ts';

/** The field that a value came from, which is where its faults are reported. */
export interface Origin {
  readonly row: Row;
  readonly path: readonly (string | number)[];
  /** The line of its translation. */
  readonly translatedAt?: Span;
}

/** What one `{{...}}` printed. `span` is the tag's place in the template. */
export type Slot = {
  readonly span: Span;
  readonly origin?: Origin;
  /** The tag itself, for a translator. */
  readonly typed?: string;
} & ( // A number has `figures` to print among words, and `text` for attributes and styles.
  | {
      readonly kind: 'text';
      readonly text: string;
      readonly figures?: string;
      readonly value?: Value;
      readonly row?: Row;
    }
  | { readonly kind: 'rich'; readonly inlines: readonly Inline[] }
  | ArtSlot
);

interface ArtSlot {
  readonly kind: 'icon' | 'picture';
  readonly drawing: Drawing;
  readonly attributes: ReadonlyMap<string, string>;
}

/** A stretch of a template that was copied to the output. */
interface Stretch {
  readonly text: string;
  readonly source: SourceText;
  readonly offset: number;
}

/** What stands in HTML for a slot: its number between two control characters. */
export const SLOT_START = '\u0001';
const SLOT_END = '\u0002';
export const SLOT_MARK = new RegExp(`${SLOT_START}(\\d+)${SLOT_END}`);

/**
 * A template's HTML for one row. Data never enters the text, so it cannot be read as markup, and rows that take the
 * same branches share one text, which is parsed once.
 */
export class TemplateOutput {
  html = '';
  readonly slots: Slot[] = [];
  readonly #starts: number[] = [];
  readonly #parts: (Stretch | Slot)[] = [];
  /** Indentation that waits for something to follow it. */
  #gap?: Stretch;
  #endsInSpace = true;
  #isInSvg = false;

  /**
   * Runs a partial that stands on a line of its own. The line's indentation is kept only where it parts two things.
   * In an `<svg>` it parts nothing, but would change the face's hash, and so have the piece reprinted.
   */
  indented(indentation: Stretch, print: () => void): void {
    const isIdle = this.#endsInSpace || this.#gap || this.#isInSvg;
    if (!isIdle) this.#gap = indentation;
    print();
    if (!isIdle) this.#gap = undefined;
  }

  copy(stretch: Stretch): void {
    const { text } = stretch;
    this.#add(stretch, text);
    const [opened, closed] = [text.lastIndexOf('<svg'), text.lastIndexOf('</svg')];
    if (opened !== closed) this.#isInSvg = opened > closed;
  }

  print(slot: Slot): void {
    this.#add(slot, SLOT_START + this.slots.length + SLOT_END);
    this.slots.push(slot);
  }

  /** The place in a template that gave `html[offset]`. */
  spanAt(offset: number, length?: number): Span | undefined {
    const index = stretchAt(this.#starts, offset);
    const part = this.#parts[index];
    if (!part || 'span' in part) return part?.span;
    return part.source.spanAt(part.offset + offset - (this.#starts[index] ?? 0), length);
  }

  #add(part: Stretch | Slot, text: string): void {
    if (!('text' in part) || part.text !== '') {
      const gap = this.#gap;
      this.#gap = undefined;
      if (gap) this.copy(gap);
      this.#endsInSpace = /\s/.test(text.slice(-1));
    }
    this.#starts.push(this.html.length);
    this.#parts.push(part);
    this.html += text;
  }
}

export function spanOfOrigin({ row, path, translatedAt }: Origin): Span {
  return translatedAt ?? row.spanOf(path);
}

/** Where a slot's words were typed, which for a translation is its line in the PO file. */
export function translatedSource(
  { span, origin }: Pick<Slot, 'span' | 'origin'>,
  shown: Located | undefined,
  { translation }: Game,
): Pick<Slot, 'span' | 'origin'> {
  if (!shown || !translation?.owns(shown.span)) return { span, origin };
  return { span: shown.span, origin: origin && { ...origin, translatedAt: shown.span } };
}

/** As a spreadsheet's header would name it: `perks.1.text`. */
export function nameOfOrigin({ path }: Origin): string {
  return path.map((step) => (typeof step === 'number' ? step + 1 : step)).join('.');
}
