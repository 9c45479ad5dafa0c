import { roomyBounds } from '../../drawing/bounds.ts';
import { CURRENT_COLOR, resolveColor } from '../../drawing/color.ts';
import type { Box, Drawing, DrawNode, Filter, GroupNode, ImageNode, Mask, StampNode } from '../../drawing/drawing.ts';
import { boxOf, grown, scaleOf, transformBox } from '../../drawing/geometry.ts';
import { traitsOf } from '../../drawing/traits.ts';
import { visitLeaves } from '../../drawing/walk.ts';
import { ContentStream, type StreamSetting } from './content.ts';
import type { Images } from './images.ts';
import { inGreys } from './mask.ts';
import { paintShape, setSoftMask } from './shapes.ts';
import type { Resource, Store } from './store.ts';
import { showText } from './text.ts';

/** In points: an icon up to this tall is inked as text is. */
const LARGEST_LETTER = 48;

/** Turns nodes into PDF operators. Each different drawing becomes one form, however often it is stamped. */
export class Painter {
  readonly #store: Store;
  readonly #images: Images;
  readonly #lone: ReadonlySet<string>;
  /** How many drawings the node in hand lies in. */
  #depth = 0;

  /** `lone` holds the keys of drawings that need no form. */
  constructor(store: Store, images: Images, lone: ReadonlySet<string>) {
    this.#store = store;
    this.#images = images;
    this.#lone = lone;
  }

  paint(content: ContentStream, nodes: readonly DrawNode[], opacity = 1): void {
    for (const node of nodes) {
      if (node.kind === 'group') spelling(content, node.actualText, () => this.#group(content, node));
      else if (node.kind === 'stamp') this.#stamp(content, node);
      else if (node.kind === 'image') this.#image(content, node, opacity);
      else paintShape(content, node, opacity, this.#tileForm);
    }
  }

  readonly #tileForm = (content: ContentStream, tile: Drawing): Resource => this.#form(tile, boxOf(tile), content.here);

  #image(content: ContentStream, { bitmap, x, y, width, height }: ImageNode, opacity: number): void {
    const kept = this.#images.bitmap(bitmap);
    if (kept) placeImage(content, kept.image, transformBox([width, 0, 0, height, x, y], kept.box), opacity);
  }

  #stamp(content: ContentStream, { drawing, transform, color }: StampNode): void {
    if (this.#depth === 0 && color === undefined && this.#lone.has(drawing.key)) {
      this.#inDrawing(() => this.#group(content, { kind: 'group', transform, children: drawing.nodes }));
      return;
    }
    const tint = resolveColor(color, content.setting.color);
    const { silhouette } = traitsOf(drawing);
    // A silhouette's form sets no colour, so that one form serves every colour of an icon.
    if (silhouette)
      content.setFill(tint, 1, drawing.height * scaleOf(transform) * content.here.scale <= LARGEST_LETTER);
    else content.setAlpha(1);
    content.isolated(() => {
      content.transform(transform);
      // A form clips to its box, and a stamp must not.
      const box = grown(boxOf(drawing), Math.ceil(Math.max(drawing.width, drawing.height) + (drawing.bleed ?? 0)));
      content.place(this.#form(drawing, box, { ...content.here, color: silhouette ? CURRENT_COLOR : tint }));
    });
  }

  #form(drawing: Drawing, box: Box, setting: StreamSetting): Resource {
    const { tinted, filtered } = traitsOf(drawing);
    const sharpness = filtered ? Math.round(2 * Math.log2(setting.scale)) : '';
    const key = `${drawing.key} ${box.x} ${tinted ? setting.color : ''} ${sharpness}${setting.space?.name ?? ''}`;
    return this.#store.once('XObject', key, () => {
      const content = new ContentStream(this.#store, setting);
      this.#inDrawing(() => this.paint(content, drawing.nodes));
      return this.#store.addForm(content, box);
    });
  }

  #inDrawing(paint: () => void): void {
    this.#depth += 1;
    paint();
    this.#depth -= 1;
  }

  #group(content: ContentStream, group: GroupNode): void {
    const { transform, clip, mask, filter, blend, opacity = 1, children } = group;
    if (opacity <= 0) return;
    if (!transform && !clip && !mask && !filter && !blend && opacity === 1) {
      this.paint(content, children);
      return;
    }
    content.isolated(() => {
      if (transform) content.transform(transform);
      if (clip) content.clip(clip);
      const paintInside = (target: ContentStream, alpha: number): void =>
        filter ? this.#effect(target, group, filter, alpha) : this.paint(target, children, alpha);
      if (!mask && !blend && (opacity === 1 || filter || cannotOverlap(children))) {
        paintInside(content, opacity);
        return;
      }
      const box = filter?.region ?? roomyBounds(children);
      if (!box) return;
      const layer = new ContentStream(this.#store, content.here);
      paintInside(layer, 1);
      if (mask) this.#mask(content, mask, box);
      if (blend)
        content.setParameters(blend, { BM: blend.replace(/(?:^|-)(\w)/g, (_, letter) => letter.toUpperCase()) });
      content.setAlpha(opacity);
      content.place(this.#store.layer(layer, box));
    });
  }

  #mask(content: ContentStream, mask: Mask, box: Box): void {
    const layer = new ContentStream(this.#store, mask.alpha ? content.here : content.inMask);
    this.#inDrawing(() => this.paint(layer, mask.alpha ? mask.nodes : inGreys(mask.nodes, content.setting.color)));
    content.setAlpha(1);
    setSoftMask(content, this.#store.layer(layer, box), mask.alpha ? 'Alpha' : 'Luminosity');
  }

  #effect(content: ContentStream, group: GroupNode, { region, shadow }: Filter, opacity: number): void {
    if (!(region.width > 0 && region.height > 0)) return;
    placeImage(content, this.#images.effect(group, region, content.here), region, opacity);
    if (shadow) return;
    // Invisible text over the pixels can still be found and copied.
    visitLeaves(group.children, (node, matrix) => {
      if (node.kind !== 'text' || node.isEcho) return;
      content.isolated(() => {
        content.transform(matrix);
        content.write('3 Tr');
        showText(content, node);
      });
    });
  }
}

/** Tells programs that search or copy the PDF which words `paint` draws. A space parts them from the next. */
function spelling(content: ContentStream, words: string | undefined, paint: () => void): void {
  if (words)
    content.write(`/Span <</ActualText <feff${Buffer.from(`${words} `, 'utf16le').swap16().toString('hex')}>>> BDC`);
  paint();
  if (words) content.write('EMC');
}

/** Such nodes can be faded one by one, which spares the viewer a layer. */
function cannotOverlap(nodes: readonly DrawNode[]): boolean {
  const isPlain = (node: DrawNode): boolean =>
    node.kind === 'image' ||
    ((node.kind === 'path' || node.kind === 'text') &&
      typeof (node.fill ?? node.stroke?.paint) === 'string' &&
      !(node.fill && node.stroke));
  return nodes.every(isPlain) && (nodes.length === 1 || nodes.every((node) => node.kind === 'text'));
}

function placeImage(content: ContentStream, image: Resource, { x, y, width, height }: Box, opacity: number): void {
  content.setAlpha(opacity);
  content.isolated(() => {
    content.transform([width, 0, 0, -height, x, y + height]);
    content.place(image);
  });
}
