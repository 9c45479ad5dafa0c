import { hashOf } from '../source/hash.ts';
import type { Drawing, DrawNode } from './drawing.ts';

/** A drawing whose key is a hash of its nodes. Manifests hold such keys for a book's pictures. */
export function drawingOf(width: number, height: number, nodes: readonly DrawNode[]): Drawing {
  const text = JSON.stringify([width, height, nodes], (name, value) =>
    name === 'drawing' || name === 'tile' ? value.key : value,
  );
  return { key: hashOf(text), width, height, nodes };
}
