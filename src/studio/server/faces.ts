import type { Assets } from '../../assets/assets.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { WHITE } from '../../drawing/color.ts';
import type { Face, FaceOptions, Piece } from '../../face/face.ts';
import { renderPieces } from '../../face/pieces.ts';
import { trimOf } from '../../face/trim.ts';
import type { Component, Game, Row } from '../../game/game.ts';
import { outlineOf } from '../../impose/art/shape.ts';
import { foldsOf } from '../../impose/forms.ts';
import { type LoneSvgOptions, toSvg } from '../../output/svg/write.ts';
import { INCH, toPoints } from '../../units/length.ts';
import type { Faces } from '../api.ts';

const SHOWN_BLEED = toPoints(INCH / 8);
export const THUMBNAIL_DPI = 120;

export function faceOptionsOf({ print }: Game, cache: boolean): FaceOptions {
  return { bleed: print.bleed ?? 0, ink: 'full', cache };
}

/** Lays a row out just as printing does. Each keystroke gives a new face, so none of them goes into the cache. */
export async function drawRow(
  game: Game,
  assets: Assets,
  row: Row,
  hasGuides: boolean,
  problems: Problems,
  draft?: FaceOptions['draft'],
): Promise<Faces | undefined> {
  const component = componentOf(game, row);
  const wanted = component ? [{ component, row, copies: 1 }] : [];
  const [piece] = await renderPieces(game, assets, wanted, { ...faceOptionsOf(game, false), draft }, problems);
  if (!piece) return undefined;
  const draw = (face: Face): Promise<string> =>
    hasGuides
      ? toSvg(face.drawing, assets, { bleed: SHOWN_BLEED, problems })
      : cutOut(face, piece, assets, { problems });
  return {
    front: await draw(piece.front),
    back: piece.back && (await draw(piece.back)),
    ...(hasGuides && {
      guides: faceGuidesOf(piece),
      backGuides: piece.component.outline === undefined ? undefined : faceGuidesOf(piece, true),
      cutFront: await cutOut(piece.front, piece, assets, { dpi: THUMBNAIL_DPI }),
    }),
  };
}

export function componentOf(game: Game, row: Row): Component | undefined {
  return game.components.find(({ key }) => key === row.collection);
}

export function cutOut(
  face: Face,
  { component, front }: Piece,
  assets: Assets,
  options?: LoneSvgOptions,
): Promise<string> {
  const d = outlineOf(component, 0, face !== front);
  // A face with no background of its own would be lost on the dark stage.
  const nodes = [{ kind: 'path', d, fill: WHITE } as const, ...face.drawing.nodes];
  return toSvg({ ...face.drawing, nodes }, assets, { ...options, clip: { d } });
}

export function faceGuidesOf({ component }: Pick<Piece, 'component'>, isBack = false): NonNullable<Faces['guides']> {
  const margin = trimOf(component.size, component).safeMargin;
  const { slits, scores } = foldsOf(component);
  const [cut, safe] = [outlineOf(component, 0, isBack), outlineOf(component, -margin, isBack)];
  return { bleed: SHOWN_BLEED, cut, safe, folds: slits + scores };
}
