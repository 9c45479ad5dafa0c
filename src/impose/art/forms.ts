import type { DrawNode } from '../../drawing/drawing.ts';
import { compose } from '../../drawing/geometry.ts';
import { offsetPath } from '../../drawing/regions.ts';
import type { Face, Piece } from '../../face/face.ts';
import type { Fonts } from '../../fonts/fonts.ts';
import type { Component } from '../../game/game.ts';
import type { OwnWords } from '../../language/own-words.ts';
import type { PhraseKey } from '../../language/phrases/index.ts';
import { type Micrometres, toPoints } from '../../units/length.ts';
import type { PrintSettings } from '../../units/print-settings.ts';
import { type Form, formsOf, type GlueFlap, type Panel } from '../forms.ts';
import { reachOf } from '../geometry/frames.ts';
import { boundsOf, pointAt } from '../geometry/rect.ts';
import type { Art } from './art.ts';
import { labelIn } from './labels.ts';
import { cornersPath, cutLines, foldLines, GLUE_COLOR, PAPER_COLOR } from './marks.ts';
import { isCutStraight, shapeBleed, shapedArt } from './shape.ts';

/** A form with its art and bleed, and no marks. */
export interface PrintedForm {
  readonly form: Form;
  readonly piece: Piece;
  readonly copies: number;
  readonly front: Art;
  readonly back?: Art;
}

type ArtSettings = Pick<PrintSettings, 'bleed' | 'ink'>;

const FLAP_LABELS: Record<NonNullable<GlueFlap['label']>, PhraseKey> = {
  glue: 'glue',
  seam: 'glue_seam',
  floor: 'glue_floor',
};

/** What is cut out for these pieces, in their order. */
export function printedForms(pieces: readonly Piece[], settings: ArtSettings): PrintedForm[] {
  const known = new Map<Component, Form[]>();
  return pieces.flatMap((piece) => {
    const { component, row, netSides } = piece;
    // Any one side of a paper die stands for the whole of it.
    if (piece.copies === 0 || component.kind === 'supply' || (netSides && known.has(component))) return [];
    const copies = netSides ? Math.ceil(piece.copies / row.copies) : piece.copies;
    const forms = known.get(component) ?? formsOf(component);
    known.set(component, forms);
    return forms.map((form): PrintedForm => {
      if (form.name !== 'piece') return { form, piece, copies, front: netArt(form, piece, settings) };
      const artOf = (face: Face, isBack: boolean): Art => shapedArt(face.drawing, component, settings.bleed, isBack);
      return { form, piece, copies, front: artOf(piece.front, false), back: piece.back && artOf(piece.back, true) };
    });
  });
}

/** Whether straight guides around it give its outer cuts. */
export function hasStraightSides(form: Form, component: Component): boolean {
  return form.name === 'standee' ? component.outline === undefined : form.name === 'piece' && isCutStraight(component);
}

/** What someone with scissors needs to see on a form: glue flaps, folds, and the cuts that guides do not give. */
export function formMarks({ name, lines, flaps }: Form, component: Component, fonts: Fonts, words: OwnWords): Art {
  const isPlain =
    name === 'standee' ? component.outline === undefined : name === 'piece' && component.shape === 'rectangle';
  return [
    ...flaps.flatMap(({ corners, label }): DrawNode[] => [
      { kind: 'path', d: `${cornersPath(corners)}Z`, fill: GLUE_COLOR },
      ...(label ? labelIn(boundsOf(corners.map(pointAt)), words.say(FLAP_LABELS[label]), fonts) : []),
    ]),
    ...foldLines(lines.scores),
    ...cutLines((isPlain ? '' : lines.cut) + lines.slits),
  ];
}

function netArt(form: Form, piece: Piece, { bleed, ink }: ArtSettings): Art {
  const { name, lines, panels, flaps } = form;
  const { component, front, back, netSides } = piece;
  const isStraight = hasStraightSides(form, component);
  const reach: Micrometres = isStraight ? reachOf(bleed) : shapeBleed(bleed);
  const faceOf = ({ face }: Panel): Face | undefined => {
    if (typeof face === 'number') return netSides?.[face];
    return face === 'side' || face === 'end' ? piece.panels?.[face] : (face === 'back' && back) || front;
  };
  const color = ink === 'low' || name === 'die' ? undefined : (piece.panels?.end.background ?? front.background);
  const stroke = { paint: color ?? PAPER_COLOR, width: toPoints(2 * reach), join: 'round' } as const;
  const ground: DrawNode[] = color ? [{ kind: 'path', d: lines.cut, fill: color, stroke }] : [];
  // Glue holds best on bare paper.
  const bare = flaps.map(
    ({ corners }): DrawNode => ({ kind: 'path', d: `${cornersPath(corners)}Z`, fill: PAPER_COLOR }),
  );
  const faces = panels.flatMap((panel): DrawNode[] => {
    const drawing = faceOf(panel)?.drawing;
    if (!drawing) return [];
    // A front that stands in for the back of a shaped figure must be mirrored to fill its outline.
    const isMirrored = panel.face === 'back' && !back && component.outline !== undefined;
    const transform = isMirrored ? compose(panel.transform, [-1, 0, 0, 1, drawing.width, 0]) : panel.transform;
    return [{ kind: 'group', clip: { d: panel.clip(reach) }, children: [{ kind: 'stamp', drawing, transform }] }];
  });
  const art = [...ground, ...faces, ...bare];
  if (isStraight || name !== 'standee') return art;
  return [{ kind: 'group', clip: { d: offsetPath(lines.cut, toPoints(reach)) }, children: art }];
}
