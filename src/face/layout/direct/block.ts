import { type Arrangement, across, Box, type Child, down, type Margins, type Source, widestOf } from './box.ts';
import { resolved } from './lengths.ts';
import type { BoxStyle } from './style.ts';
import { decline } from './unsupported.ts';

const NO_MARGINS: Margins = [0, 0];

function merged([most, least]: Margins, margin = 0, [innerMost, innerLeast] = NO_MARGINS): Margins {
  return [Math.max(most, margin, innerMost), Math.min(least, margin, innerLeast)];
}

/** Boxes one below another, with their margins collapsed. */
export class Block extends Box {
  /** It lies in another block, so its children's margins may reach out of it. */
  readonly #isOpen: boolean;

  constructor(style: BoxStyle, source: Source, children: readonly Box[], isInBlock: boolean) {
    super(style, children, source);
    this.#isOpen = isInBlock && !style.clips;
  }

  protected contentWidth(available: number): number {
    return widestOf(this.children, available);
  }

  protected arrange(width: number, height: number | undefined): Arrangement {
    const { edge } = this.style;
    const room = width - across(edge);
    const innerHeight = height === undefined ? undefined : height - down(edge);
    const children: Child[] = [];
    let y = edge[0];
    let pending = NO_MARGINS;
    let above: Margins | undefined;
    let baseline: number | undefined;
    for (const box of this.children) {
      const [top, right, bottom, left] = box.style.margin;
      const filling = room - across(box.style.margin);
      const own = box.boundedWidth(resolved(box.style.width, room) ?? filling);
      const fragment = box.fitted(own, innerHeight);
      if (fragment.height === 0) decline('margins that collapse through an empty box');
      pending = merged(pending, top, fragment.above);
      if (children.length === 0 && this.#isOpen && edge[0] === 0) above = pending;
      else y += pending[0] + pending[1];
      children.push({
        x: edge[3] + (left ?? Math.max(0, (filling - own) / (right === undefined ? 2 : 1))),
        y,
        fragment,
      });
      if (fragment.baseline !== undefined) baseline ??= y + fragment.baseline;
      y += fragment.height;
      pending = merged(NO_MARGINS, bottom, fragment.below);
    }
    const below = this.#isOpen && edge[2] === 0 && this.style.height === undefined ? pending : undefined;
    if (below?.some(Boolean) && (this.style.minHeight ?? this.style.maxHeight) !== undefined)
      decline('a margin that may reach through a bounded box');
    const end = below ? y : y + pending[0] + pending[1];
    return { height: Math.max(end + edge[2], down(edge)), baseline, children, above, below };
  }
}
