import type { Assets } from '../assets/assets.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { Drawing } from '../drawing/drawing.ts';
import { type RecordType, recordOf, TEXT } from '../formula/value.ts';
import { sidesOfDie } from '../game/dice.ts';
import { gameOfComponent } from '../game/expansion/lineage.ts';
import type { Component, Game, Row } from '../game/game.ts';
import { hasLiveValues } from '../game/live-values.ts';
import { hashOf } from '../source/hash.ts';
import { sum } from '../units/numbers.ts';
import type { Face, FaceOptions, LooseFaceRequest, Piece } from './face.ts';
import { blankFace, faultLabel } from './fault-label.ts';
import { type DrawnFace, Renderer } from './renderer.ts';
import { ComponentSides, looseSide, type Side, type SideName, sizeFacts } from './sides.ts';
import { Templates } from './templates.ts';
import type { Trim } from './trim.ts';

/** With a `numbering`, the piece is drawn with that in place of its own. */
type Wanted = Pick<Piece, 'component' | 'row' | 'copies' | 'numbering'>;
type Faces = Partial<Record<SideName, DrawnFace>>;

interface Designs {
  readonly templates: Templates;
  sidesOf(component: Component): ComponentSides;
}

const designsByRun = new WeakMap<Problems, Designs>();

/** Checks components' templates against their fields, without laying anything out. */
export function checkTemplates(game: Game, assets: Assets, problems: Problems, components = game.components): void {
  const { sidesOf } = designsOf(game, assets, problems);
  // Finding a component's sides is what checks them.
  for (const component of components) if (component.kind !== 'supply') sidesOf(component);
}

/** A run checks its templates, draws its pieces and draws for its books, and compiles each template once for all three. */
function designsOf(game: Game, assets: Assets, problems: Problems): Designs {
  const known = designsByRun.get(problems);
  if (known?.templates.game === game && known.templates.assets === assets) return known;
  const templates = new Templates(game, assets, problems);
  const designs = { templates, sidesOf: sidesReader(templates) };
  designsByRun.set(problems, designs);
  return designs;
}

/** Finds each component's sides once. */
function sidesReader(templates: Templates): (component: Component) => ComponentSides {
  const { game, assets, problems } = templates;
  const hosts = new Map([[game, templates]]);
  const found = new Map<Component, ComponentSides>();
  return (component) => {
    const titled = gameOfComponent(game, component.key);
    const host = hosts.get(titled) ?? new Templates(titled, assets, problems);
    hosts.set(titled, host);
    const sides = found.get(component) ?? new ComponentSides(component, host, game);
    found.set(component, sides);
    return sides;
  };
}

/** Draws the faces of these rows. A row that has a fault is reported and left out, or in a draft labelled. */
export async function renderPieces(
  game: Game,
  assets: Assets,
  wanted: readonly Wanted[],
  options: FaceOptions,
  problems: Problems,
): Promise<Piece[]> {
  const { templates, sidesOf } = designsOf(game, assets, problems);
  const renderer = new Renderer(templates, options);
  const printed = wanted.filter(({ component, row }) => component.kind !== 'supply' && !row.broken);
  const rowCounts = new Map<Component, number>();
  for (const { component } of printed) rowCounts.set(component, (rowCounts.get(component) ?? 0) + 1);

  async function renderPiece({ component, row, copies, numbering: given }: Wanted): Promise<Piece | undefined> {
    const sides = sidesOf(component);
    const numbering = given ?? sides.numberingOf(row);
    const before = problems.errorCount;
    const faces: Faces = {};
    const draw = async (name: SideName, label?: Drawing): Promise<void> => {
      const side = sides.of(name, sides.byName.get(name) as Side, row);
      if (!side) return;
      const facts = sides.factsOf(name, row, name === 'front' ? undefined : faces.front?.background, given);
      faces[name] = await renderer.render(side, { record: row, row, facts }, rowCounts.get(component), label);
    };
    for (const name of sides.byName.keys()) await draw(name);

    const { draft } = options;
    const errors = draft ? [...sides.errors, ...problems.errorsSince(before)] : [];
    draft?.tolerate(errors);
    const faults = draft ? faultsOf(row, [...draft.of(row), ...errors], faces) : [];
    if (faults.length > 0 && !draft?.isUnlabelled) {
      // Only the front is labelled, or a card could be told from behind.
      const trimOf = (name: SideName): Trim => (sides.byName.get(name) as Side).trim;
      const label = faultLabel(faults, trimOf('front'), assets.fonts, game.words);
      await draw('front', label);
      for (const name of Object.keys(faces) as SideName[]) {
        const [words, shown] = name === 'front' ? [row.name, label] : [component.name];
        const face = faces[name] ?? blankFace(words, shown, trimOf(name), assets.fonts);
        // Its hash must match no sound piece's, so that a reprint replaces it.
        faces[name] = { sourceAt: () => undefined, ...face, contentHash: hashOf(face.contentHash, label.key) };
      }
    }
    const { front, back, side, end } = faces;
    if (!front || Object.values(faces).some((face) => !face)) return undefined;
    const panels = side && end && { side, end };
    return { component, row, copies, front, back, panels, numbering, ...(faults.length > 0 && { faults }) };
  }

  const pieces: Piece[] = [];
  for (const [index, each] of printed.entries()) {
    const piece = await renderPiece(each);
    if (renderer.isOverLimit) break;
    if (piece) pieces.push(piece);
    options.onProgress?.(index + 1, printed.length);
  }
  renderer.close();
  return renderer.isOverLimit ? [] : withNetSides(pieces);
}

/** A paper die is one thing, so each of its sides carries them all. */
function withNetSides(pieces: Piece[]): Piece[] {
  const fronts = new Map(pieces.filter(({ component }) => component.die).map(({ row, front }) => [row, front]));
  return pieces.map((piece) =>
    piece.component.die?.style === 'net'
      ? { ...piece, netSides: sidesOfDie(piece.component).map((row) => fronts.get(row)) }
      : piece,
  );
}

/** What a piece's label says. The piece itself gives its name. */
function faultsOf(row: Row, found: readonly Diagnostic[], faces: Faces): string[] {
  const told = found.map(({ message }) => message.replace(` of \`${row.name}\``, '').replaceAll('`', ''));
  const hasGaps = Object.values(faces).some((face) => !face || face.hasGaps) || !hasLiveValues(row);
  return told.length === 0 && hasGaps ? ['it needs a value that has a fault'] : [...new Set(told)];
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
  const side = looseSide(source, size, type, templates);
  const before = problems.errorCount;
  const face = await renderer.render(side, subject);
  if (face) options.draft?.tolerate(problems.errorsSince(before));
  renderer.close();
  return face;
}

export function copiesOf(things: readonly { readonly copies: number }[]): number {
  return sum(things.map(({ copies }) => copies));
}
