import { CURRENT_COLOR } from './color.ts';
import type { Drawing, DrawNode, Paint } from './drawing.ts';

/** What a writer must know to decide whether one stored copy of a drawing serves every stamp of it. */
interface Traits {
  /** Some part takes the stamp's colour. */
  tinted: boolean;
  /** Nothing but plain fills in the stamp's colour, as in most icons. */
  silhouette: boolean;
  filtered: boolean;
  hasBitmap: boolean;
  hasText: boolean;
}

const known = new WeakMap<Drawing, Traits>();

export function traitsOf(drawing: Drawing): Readonly<Traits> {
  let traits = known.get(drawing);
  if (!traits) {
    traits = { tinted: false, silhouette: true, filtered: false, hasBitmap: false, hasText: false };
    noteNodes(drawing.nodes, traits);
    known.set(drawing, traits);
  }
  return traits;
}

function noteNodes(nodes: readonly DrawNode[], traits: Traits): void {
  for (const node of nodes) {
    if (node.kind === 'group') {
      if (node.filter) traits.filtered = true;
      if (node.filter || node.mask || node.blend || node.opacity !== undefined) traits.silhouette = false;
      noteNodes(node.children, traits);
      noteNodes(node.mask?.nodes ?? [], traits);
    } else if (node.kind === 'stamp') {
      const inner = traitsOf(node.drawing);
      const inherits = (node.color ?? CURRENT_COLOR) === CURRENT_COLOR;
      traits.tinted ||= inner.tinted && inherits;
      traits.silhouette &&= inner.silhouette && inherits;
      traits.filtered ||= inner.filtered;
      traits.hasBitmap ||= inner.hasBitmap;
      traits.hasText ||= inner.hasText;
    } else if (node.kind === 'image') {
      traits.silhouette = false;
      traits.hasBitmap = true;
    } else {
      traits.hasText ||= node.kind === 'text';
      traits.silhouette &&= node.fill === CURRENT_COLOR && !node.stroke;
      notePaint(node.fill, traits);
      notePaint(node.stroke?.paint, traits);
    }
  }
}

function notePaint(paint: Paint | undefined, traits: Traits): void {
  if (typeof paint !== 'object') traits.tinted ||= paint === CURRENT_COLOR;
  else if (paint.kind === 'pattern') noteNodes(paint.tile.nodes, traits);
  else traits.tinted ||= paint.stops.some((stop) => stop.color === CURRENT_COLOR);
}
