import type { Problems } from '../../diagnostics/problems.ts';
import { alphaOf } from '../../drawing/color.ts';
import type { Box, Drawing, DrawNode } from '../../drawing/drawing.ts';
import { translation } from '../../drawing/geometry.ts';
import { boxTreeOf } from '../../face/layout/boxes.ts';
import { isPlacedBox, type PlacedBox, placeFace } from '../../face/layout/place.ts';
import type { UsedStyle } from '../../face/layout/used-style.ts';
import { borderOf } from '../../face/layout/used-style.ts';
import type { Canvas } from '../../face/paint/canvas.ts';
import { paintFace } from '../../face/paint/face.ts';
import { type Decoration, drawDecoration, keyOf } from '../../face/paint/satori.ts';
import { growthOf } from '../../face/paint/shape.ts';
import type { StyledElement } from '../../face/style/styled.ts';
import type { Fonts } from '../../fonts/fonts.ts';
import { BLEED } from '../theme.ts';
import type { BookStyles } from './styles.ts';

export function hasGround(style: UsedStyle): boolean {
  const { backgroundColor, backgroundImage, borderImageSource, boxShadow, outlineStyle } = style;
  return (
    alphaOf(backgroundColor) > 0 ||
    backgroundImage.some(Boolean) ||
    borderOf(style).some(Boolean) ||
    Boolean(borderImageSource || boxShadow) ||
    outlineStyle !== 'none'
  );
}

/** Lays out and paints a styled box of a book just as a face of that size. */
export class BoxPainter {
  /** Something that it has painted runs off the page. */
  reachesEdge = false;
  readonly #fonts: Fonts;
  readonly #styles: BookStyles;
  /** satori's drawings by their keys, those still wanted of it, and how to paint again the boxes that lacked one. */
  readonly #drawn = new Map<string, readonly DrawNode[]>();
  readonly #wanted = new Map<string, { decoration: Decoration; styled: StyledElement }>();
  readonly #unfinished: (() => void)[] = [];

  constructor(fonts: Fonts, styles: BookStyles) {
    this.#fonts = fonts;
    this.#styles = styles;
  }

  /** `fontSize` is the root's, in points. With `bleeds`, whatever touches a side goes on beyond it. */
  paint(root: StyledElement, fontSize: number, { x, y, width, height }: Box, bleeds = false): DrawNode[] {
    if (!(width > 0 && height > 0)) return [];
    const trim = { width, height, shape: 'rectangle', cornerRadius: 0, safeMargin: 0 } as const;
    let isWhole = true;
    const canvas: Canvas = {
      trim,
      bleed: BLEED,
      owners: new Map(),
      picture: (url) => this.#styles.art.get(url.slice('url(art:'.length, -1))?.value as Drawing,
      standIn: (drawing) => drawing,
      decoration: (decoration, { styled }) => {
        const key = keyOf(decoration);
        if (!this.#drawn.has(key)) this.#wanted.set(key, { decoration, styled });
        isWhole &&= this.#drawn.has(key);
        return this.#drawn.get(key) ?? [];
      },
    };
    const boxes = boxTreeOf(bleeding(root, bleeds), trim, new Map([[root.id, fontSize]]), this.#fonts);
    const placed = placeFace(boxes, width, height);
    const runsOff = (box: PlacedBox): boolean =>
      (hasGround(box.style) &&
        box.style.visibility !== 'hidden' &&
        (growthOf(box, canvas).some(Boolean) || box.x < 0 || box.y < 0 || box.x + box.width > width)) ||
      box.content.some((child) => isPlacedBox(child) && runsOff(child));
    this.reachesEdge ||= bleeds && runsOff(placed);
    const children = paintFace(placed, canvas);
    if (!isWhole) this.#unfinished.push(() => children.splice(0, children.length, ...paintFace(placed, canvas)));
    return [{ kind: 'group', transform: translation(x, y), children }];
  }

  /** Gradients, shadows and broken lines stay empty until this is done, since satori answers later. */
  async finish(problems: Problems): Promise<void> {
    for (const [key, { decoration, styled }] of this.#wanted) {
      const nodes = await drawDecoration(decoration);
      this.#drawn.set(key, nodes ?? []);
      if (nodes) continue;
      problems.error('css-value-invalid', styled.element.span, `a \`${decoration.property}\` here cannot be drawn`, {
        hint: 'write it more simply, or use a picture',
      });
    }
    for (const repaint of this.#unfinished.splice(0)) repaint();
  }
}

/** A page's sources are those of the book's text, so the words of its boxes must not seem to have any. */
function bleeding(styled: StyledElement, bleeds: boolean): StyledElement {
  const children = styled.children.map((child) =>
    'element' in child ? bleeding(child, bleeds) : { ...child, id: -1 },
  );
  return { ...styled, bleeds, children };
}
