import { hashOf } from '../source/hash.ts';
import { boundsOf, shapeBounds } from './bounds.ts';
import { alphaOf, BLACK, resolveColor, WHITE } from './color.ts';
import type {
  Box,
  Color,
  Drawing,
  DrawNode,
  GroupNode,
  ImageNode,
  Matrix,
  Paint,
  PathNode,
  StampNode,
  TextNode,
} from './drawing.ts';
import { boxOf, compose, grown, IDENTITY, inverseOf, overlapOf, scaleOf, transformBox } from './geometry.ts';
import { Backdrop } from './ink/backdrop.ts';
import { longSide, type PlacedPath, SYMBOL, shortSide, thriftyPaint } from './ink/shapes.ts';
import { isFaint, legible, seenOn, toneOf } from './ink/tones.ts';
import { drawingOf } from './key.ts';
import { pathBounds, pathCovers } from './path.ts';
import { transformed } from './svg/groups.ts';
import { traitsOf } from './traits.ts';
import { visitLeaves } from './walk.ts';

const TEXT_CONTRAST = 4.5;
const SYMBOL_CONTRAST = 3;
const LONE_PICTURE_OPACITY = 0.4;
/** In points. A piece up to this size may have nothing but its colour to say whose it is. */
const TOKEN = 90;
/** In points. A one-colour icon up to this size is often all that a piece says, and is hard to read as an outline. */
const SOLID_ICON = 37;

/** Where a node lies, and what it inherits. */
interface Place {
  readonly matrix: Matrix;
  /** What the clips around it leave visible, in the drawing's coordinates. */
  readonly view: Box;
  readonly opacity: number;
  readonly color: Color;
  /** Inside something that is printed as it is. */
  readonly isKept: boolean;
  /** Inside a small icon, whose parts all stay solid. */
  readonly isSymbol: boolean;
}

interface LowInkOptions {
  /** The face tells a player nothing, so it may go blank. Otherwise a face that is only a picture keeps it, pale. */
  readonly decorative?: boolean;
}

/** The drawing without its fills and art: shapes become outlines, and what was light on dark turns dark. */
export function lowInk(drawing: Drawing, { decorative = false }: LowInkOptions = {}): Drawing {
  const keepsPictures = !decorative && !hasText(drawing.nodes);
  const view = grown(boxOf(drawing), drawing.bleed ?? 0);
  const place: Place = { matrix: IDENTITY, view, opacity: 1, color: BLACK, isKept: false, isSymbol: false };
  const nodes = new InkSaver(boxOf(drawing), keepsPictures).nodes(drawing.nodes, place);
  return { ...drawing, key: hashOf('low ink', drawing.key, `${keepsPictures}`), nodes };
}

class InkSaver {
  readonly #trim: Box;
  readonly #keepsPictures: boolean;
  readonly #backdrop = new Backdrop();

  constructor(trim: Box, keepsPictures: boolean) {
    this.#trim = trim;
    this.#keepsPictures = keepsPictures;
  }

  nodes(nodes: readonly DrawNode[], place: Place): DrawNode[] {
    return nodes.flatMap((node) => {
      if (node.kind === 'group') return this.#group(node, place);
      if (node.kind === 'stamp') return this.#stamp(node, place);
      const box = visibleBox(shapeBounds(node), place);
      // A border may lie just outside its clip, and still show.
      if (!box) return node.kind === 'path' && node.stroke ? this.#path(node, place.view, place) : [];
      if (node.kind === 'image') return this.#image(node, box, place);
      return node.kind === 'text' ? this.#text(node, box, place) : this.#path(node, box, place);
    });
  }

  #group(group: GroupNode, outer: Place): DrawNode[] {
    const { transform, clip, mask, filter, ink, opacity = 1 } = group;
    if (ink === 'drop' || (filter?.shadow && !outer.isKept)) return [];
    const matrix = transform ? compose(outer.matrix, transform) : outer.matrix;
    const view = clip ? visibleBox(pathBounds(clip.d), { ...outer, matrix }) : outer.view;
    if (!view) return [];
    const place = { ...outer, matrix, view, opacity: outer.opacity * opacity, isKept: outer.isKept || ink === 'keep' };
    if (filter?.shadow) return [group];
    // A background that shows only through letters becomes those letters.
    const lettering = !place.isKept && mask && hasText(mask.nodes) ? mask.nodes : undefined;
    // A colour that shows through a small mask is an icon.
    const masked = mask && !lettering ? visibleBox(boundsOf(group.children), place) : undefined;
    if (masked && longSide(masked) <= SOLID_ICON) place.isSymbol = true;
    // A ground that fills its clip has the clip's shape, and that is the shape to outline.
    const [first, ...rest] = group.children;
    const fill = clip && first && !mask && !place.isKept ? fillOver(first, pathBounds(clip.d)) : undefined;
    const ground = clip && fill ? this.nodes([{ kind: 'path', ...clip, fill }], { ...place, view: outer.view }) : [];
    const children = this.nodes(lettering ?? (fill ? rest : group.children), place);
    if (children.length === 0) return transformed(ground, transform);
    return [
      ...transformed(ground, transform),
      place.isKept
        ? { ...group, children }
        : { kind: 'group', transform, clip, mask: lettering ? undefined : mask, children },
    ];
  }

  #stamp(stamp: StampNode, outer: Place): DrawNode[] {
    const { drawing } = stamp;
    const box = visibleBox(boundsOf([stamp]), outer);
    if (!box) return [];
    const color = resolveColor(stamp.color, outer.color);
    const matrix = compose(outer.matrix, stamp.transform);
    const { silhouette } = traitsOf(drawing);
    const size = longSide(transformBox(matrix, boxOf(drawing)));
    const isSymbol = outer.isSymbol || size <= (silhouette ? SOLID_ICON : SYMBOL);
    const ground = this.#backdrop.behind(box);
    const tone = { color: color.slice(0, 7), alpha: alphaOf(color) * outer.opacity };
    if (silhouette && !outer.isKept && isFaint(tone, ground)) return [];
    const place = { ...outer, matrix, color, isSymbol };
    if (silhouette && isSymbol && !outer.isKept) {
      const solid = ground.now ? legible(tone.color, ground.now, SYMBOL_CONTRAST) : tone.color;
      this.#backdrop.add({ box: grown(box, -shortSide(box) / 8), matrix, was: tone.color, now: solid });
      return [{ ...stamp, color: solid }];
    }
    const nodes = this.nodes(drawing.nodes, place);
    return nodes.length > 0
      ? [{ ...stamp, drawing: { ...drawingOf(drawing.width, drawing.height, nodes), bleed: drawing.bleed } }]
      : [];
  }

  #image(image: ImageNode, box: Box, place: Place): DrawNode[] {
    const stays = place.isKept || (longSide(box) <= SYMBOL && place.opacity > 0.5);
    const now = stays ? undefined : WHITE;
    this.#backdrop.add({ box, matrix: place.matrix, was: undefined, now });
    if (stays) return [image];
    return this.#keepsPictures ? [{ kind: 'group', opacity: LONE_PICTURE_OPACITY, children: [image] }] : [];
  }

  #text(text: TextNode, box: Box, place: Place): DrawNode[] {
    const ground = this.#backdrop.behind(box);
    // On something that is kept, the designer's own colours still work.
    if (ground.now === undefined || (ground.now === ground.was && ground.now !== WHITE)) return [text];
    const [fill, line] = [text.fill, text.stroke?.paint].map((paint) =>
      paint ? (toneOf(paint, place.color, 1) ?? { color: BLACK, alpha: 1 }) : undefined,
    );
    if (fill?.alpha === 0 && !line) return [text];
    // A halo, drawn before its letters.
    if (!fill) return [];
    const tone = fill.alpha === 0 && line ? line : fill;
    const isWatermark = tone.alpha * place.opacity < 0.2 && text.size * scaleOf(place.matrix) > SYMBOL;
    const paint = legible(tone.color, ground.now, TEXT_CONTRAST);
    // A stroke in the letters' own colour imitates bold.
    const stroke = text.stroke && text.stroke.paint === text.fill ? { ...text.stroke, paint } : undefined;
    return isWatermark ? [] : [{ ...text, fill: paint, stroke }];
  }

  #path(path: PathNode, box: Box, place: Place): DrawNode[] {
    const { matrix, color, opacity, isKept } = place;
    const ground = this.#backdrop.behind(box);
    const [fill, line] = [path.fill, path.stroke?.paint].map((paint) =>
      paint ? toneOf(paint, color, opacity) : undefined,
    );
    const paint: ReturnType<typeof thriftyPaint> = isKept
      ? { fill: fill && seenOn(ground.now, fill) }
      : thriftyPaint({ path, matrix, box, ground, fill, line, role: this.#roleOf(box, place) });
    if (fill && fill.alpha > 0) {
      this.#backdrop.add({ box, outline: path, matrix, was: seenOn(ground.was, fill), now: paint.fill ?? ground.now });
    }
    if (isKept) return [path];
    return paint.fill || paint.stroke ? [{ ...path, ...paint }] : [];
  }

  #roleOf(box: Box, { isSymbol }: Place): PlacedPath['role'] {
    const shared = overlapOf(box, this.#trim);
    const isBackground = shared && shared.width * shared.height > 0.98 * this.#trim.width * this.#trim.height;
    if (isBackground) return longSide(this.#trim) <= TOKEN ? 'token' : 'background';
    return isSymbol ? 'symbol' : 'shape';
  }
}

/** The paint of a node that is one plain fill over the whole of a box. */
function fillOver(node: DrawNode, box: Box | undefined): Paint | undefined {
  if (!box) return undefined;
  if (node.kind === 'path')
    return !node.stroke && pathCovers(node.d, grown(box, -shortSide(box) / 1_000)) ? node.fill : undefined;
  if (node.kind !== 'group' || node.clip || node.mask || node.filter || node.ink || node.opacity !== undefined)
    return undefined;
  const [only, other] = node.children;
  const inverse = inverseOf(node.transform ?? IDENTITY);
  return only && !other && inverse ? fillOver(only, transformBox(inverse, box)) : undefined;
}

function visibleBox(box: Box | undefined, { matrix, view }: Place): Box | undefined {
  return box && overlapOf(transformBox(matrix, box), view);
}

function hasText(nodes: readonly DrawNode[]): boolean {
  let found = false;
  visitLeaves(nodes, (node) => {
    found ||= node.kind === 'text';
  });
  return found;
}
