import type { Assets } from '../assets/assets.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { type RecordType, recordOf, TEXT } from '../formula/value.ts';
import type { Component, Game } from '../game/game.ts';
import type { Face, FaceOptions, LooseFaceRequest, Piece } from './face.ts';
import { Renderer } from './renderer.ts';
import { looseSide, type SideName, Sides, sizeFacts } from './sides.ts';
import { Templates } from './templates.ts';

type Wanted = Pick<Piece, 'component' | 'row' | 'copies'>;

/** Checks every component's templates against its fields, without laying anything out. */
export function checkTemplates(game: Game, assets: Assets, problems: Problems): void {
  const templates = new Templates(game, assets, problems);
  // Finding a component's sides is what checks them.
  for (const component of game.components) if (component.kind !== 'supply') new Sides(component, templates);
}

/** Draws the faces of these rows. A row that has a fault is reported and left out. */
export async function renderPieces(
  game: Game,
  assets: Assets,
  wanted: readonly Wanted[],
  options: FaceOptions,
  problems: Problems,
): Promise<Piece[]> {
  const templates = new Templates(game, assets, problems);
  const renderer = new Renderer(templates, options);
  const sidesByComponent = new Map<Component, Sides>();
  const printed = wanted.filter(({ component, row }) => component.kind !== 'supply' && !row.broken);
  const rowCounts = new Map<Component, number>();
  for (const { component } of printed) rowCounts.set(component, (rowCounts.get(component) ?? 0) + 1);

  async function renderPiece({ component, row, copies }: Wanted): Promise<Piece | undefined> {
    const sides = sidesByComponent.get(component) ?? new Sides(component, templates);
    sidesByComponent.set(component, sides);
    const faces: Partial<Record<SideName, Face>> = {};
    for (const [name, shared] of sides.byName) {
      const side = sides.of(name, shared, row);
      if (!side) continue;
      const facts = sides.factsOf(name, row, faces.front?.background);
      faces[name] = await renderer.render(side, { record: row, row, facts }, rowCounts.get(component));
    }
    const { front, back, side, end } = faces;
    if (!front || Object.values(faces).some((face) => !face)) return undefined;
    return { component, row, copies, front, back, panels: side && end && { side, end } };
  }

  const pieces: Piece[] = [];
  for (const [index, each] of printed.entries()) {
    const piece = await renderPiece(each);
    if (renderer.isOverLimit) break;
    if (piece) pieces.push(piece);
    options.onProgress?.(index + 1, printed.length);
  }
  renderer.close();
  return renderer.isOverLimit ? [] : pieces;
}

export async function renderLooseFace(
  game: Game,
  assets: Assets,
  { source, size, texts }: LooseFaceRequest,
  options: FaceOptions,
  problems: Problems,
): Promise<Face | undefined> {
  const templates = new Templates(game, assets, problems);
  const type: RecordType = { kind: 'record', fields: new Map(Object.keys(texts).map((name) => [name, TEXT])) };
  const subject = { record: recordOf(type, new Map(Object.entries(texts))), facts: new Map(sizeFacts(size, 'front')) };
  const renderer = new Renderer(templates, options);
  const face = await renderer.render(looseSide(source, size, type, templates), subject);
  renderer.close();
  return face;
}
