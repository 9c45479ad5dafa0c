import { hashOf } from '../source/hash.ts';
import { Backdrop, type Ground } from './backdrop.ts';
import { boundsOf, shapeBounds } from './bounds.ts';
import { BLACK, contrastOf, resolveColor, WHITE } from './color.ts';
import type {
  Box,
  Color,
  Drawing,
  DrawNode,
  GroupNode,
  ImageNode,
  Matrix,
  PathNode,
  StampNode,
  Stroke,
  TextNode,
} from './drawing.ts';
import { boxOf, compose, grown, IDENTITY, overlapOf, scaleOf, transformBox } from './geometry.ts';
import { isDark, isFaint, legible, seenOn, type Tone, toneOf } from './ink-colors.ts';
import { drawingOf } from './key.ts';
import { isConvex, pathBounds, segmentsOf } from './path.ts';
import { traitsOf } from './traits.ts';
import { visitLeaves } from './walk.ts';

/** Sizes are in printed points. A fill up to this thick is a line, and stays. */
const LINE = 1.6;
/** A fill up to this size is a pip or a dot, and stays. */
const PIP = 9;
/** An icon or a picture up to this size is read like a word, and stays. */
const SYMBOL = 24;
const OUTLINE_WIDTH = 0.5;
const THICKEST_STROKE = 1.2;
const TEXT_CONTRAST = 4.5;
const SYMBOL_CONTRAST = 3;
const SHAPE_CONTRAST = 2.5;
const FAINT_LINE = '#999999';
const LONE_PICTURE_OPACITY = 0.4;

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

/** What becomes of a fill: its new colour, and the colour of an outline that stands in for it. */
interface NewFill {
  readonly color?: Color;
  readonly edge?: Color;
}

export interface LowInkOptions {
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
    const children = this.nodes(lettering ?? group.children, place);
    if (children.length === 0) return [];
    return [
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
    const isSymbol = outer.isSymbol || longSide(transformBox(matrix, boxOf(drawing))) <= SYMBOL;
    const ground = this.#backdrop.behind(box);
    const tone = { color: color.slice(0, 7), alpha: outer.opacity };
    const { silhouette } = traitsOf(drawing);
    if (silhouette && !outer.isKept && isFaint(toneOf(color, color, outer.opacity) ?? tone, ground)) return [];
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
    return isWatermark ? [] : [{ ...text, fill: legible(tone.color, ground.now, TEXT_CONTRAST), stroke: undefined }];
  }

  #path(path: PathNode, box: Box, place: Place): DrawNode[] {
    const ground = this.#backdrop.behind(box);
    const tone = path.fill && toneOf(path.fill, place.color, place.opacity);
    const paper = ground.now ?? WHITE;
    const fill: NewFill = place.isKept
      ? { color: tone ? seenOn(paper, tone) : undefined }
      : this.#fill(path, tone || undefined, box, ground, place);
    if (tone && tone.alpha > 0) {
      this.#backdrop.add({
        box,
        outline: path,
        matrix: place.matrix,
        was: seenOn(ground.was, tone),
        now: fill.color ?? ground.now,
      });
    }
    if (place.isKept) return [path];
    const edge = fill.edge && {
      paint: fill.edge,
      width: OUTLINE_WIDTH / scaleOf(place.matrix),
      join: 'round' as const,
    };
    const stroke = this.#stroke(path, box, ground, place) ?? (edge || undefined);
    return fill.color || stroke ? [{ ...path, fill: fill.color, stroke }] : [];
  }

  #fill(path: PathNode, tone: Tone | undefined, box: Box, ground: Ground, place: Place): NewFill {
    if (!tone) return {};
    const paper = ground.now ?? WHITE;
    // White costs no ink, and still hides what the fill hid.
    const blank = tone.alpha > 0.9 ? WHITE : undefined;
    if (this.#isBackground(box)) return { color: blank };
    const isFlat = typeof path.fill === 'string' || tone.alpha > 0;
    if (isFaint(tone, ground)) {
      const isPanel = isFlat && shortSide(box) > PIP && isUpright(path.d, place.matrix);
      const isRule = isFlat && shortSide(box) <= LINE && longSide(box) > SYMBOL && isUpright(path.d, place.matrix);
      return isRule ? { color: FAINT_LINE } : { color: blank, edge: isPanel ? FAINT_LINE : undefined };
    }
    const seen = seenOn(ground.was, tone);
    if (!place.isSymbol && longSide(box) > PIP && shortSide(box) > LINE) {
      return { color: blank, edge: legible(seen, WHITE, SHAPE_CONTRAST) };
    }
    const lostItsGround = ground.now !== ground.was && (ground.was === undefined || isDark(ground.was));
    if (
      lostItsGround &&
      ground.was &&
      isDark(seen) &&
      contrastOf(seen, BLACK) < contrastOf(ground.was, BLACK) &&
      shortSide(box) > LINE
    ) {
      // Light marks on this ground turn dark, so a dark one must differ from them.
      return { color: blank, edge: seen };
    }
    return { color: lostItsGround ? legible(seen, paper, SHAPE_CONTRAST) : seen };
  }

  #stroke({ d, stroke }: PathNode, box: Box, ground: Ground, place: Place): Stroke | undefined {
    const tone = stroke && toneOf(stroke.paint, place.color, place.opacity);
    if (!stroke || !tone) return undefined;
    const isFaded = isFaint(tone, ground);
    if (isFaded && !isUpright(d, place.matrix)) return undefined;
    const isSmall = place.isSymbol || longSide(box) <= PIP;
    const width = isSmall ? stroke.width : Math.min(stroke.width, THICKEST_STROKE / scaleOf(place.matrix));
    const paint = isFaded ? FAINT_LINE : legible(seenOn(ground.was, tone), ground.now ?? WHITE, SHAPE_CONTRAST);
    return { ...stroke, paint, width };
  }

  #isBackground(box: Box): boolean {
    const shared = overlapOf(box, this.#trim);
    return shared !== undefined && shared.width * shared.height > 0.98 * this.#trim.width * this.#trim.height;
  }
}

const longSide = (box: Box): number => Math.max(box.width, box.height);
const shortSide = (box: Box): number => Math.min(box.width, box.height);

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

/** A box, perhaps rounded, or a grid. However faint, these lay out a face, where slants and curves only adorn it. */
function isUpright(d: string, [a, b]: Matrix): boolean {
  if (Math.abs(a * b) > 1e-6) return false;
  let [x, y] = [0, 0];
  let straights = 0;
  const runsSquare = segmentsOf(d).every(({ command, points }) => {
    const [fromX, fromY] = [x, y];
    [x, y] = points.at(-1) ?? [x, y];
    const [across, down] = [Math.abs(x - fromX), Math.abs(y - fromY)];
    if (command === 'L' && across + down > 0.01) straights += 1;
    return command === 'C' ? isConvex(d) : command !== 'L' || Math.min(across, down) < 0.01;
  });
  return runsSquare && straights > 0;
}
