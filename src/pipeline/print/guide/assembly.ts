import { isCutStraight } from '../../../impose/art/shape.ts';
import type { Placement, Sheets } from '../../../impose/sheets.ts';
import type { PhraseKey } from '../../../language/phrases/index.ts';
import type { BookText } from '../../../rulebook/book.ts';
import type { Wording } from './blocks.ts';
import { pageRanges, type SheetContent } from './contents.ts';

/** Each way of finishing pieces, and which components need it. */
const METHODS: readonly (readonly [key: PhraseKey, suits: (content: SheetContent) => boolean])[] = [
  ['step_outlines', ({ component }) => isFlat(component) && !isCutStraight(component)],
  ['step_corners', ({ component }) => isFlat(component) && component.shape === 'rounded'],
  ['step_loose_backs', ({ hasLooseBacks }) => hasLooseBacks],
  ['step_hinges', ({ component, tiling }) => component.folds !== undefined && tiling !== undefined],
  ['step_crease', ({ component, tiling }) => component.folds !== undefined && tiling === undefined],
  ['step_slit', ({ component }) => component.folds === 'quad'],
  ['step_standees', ({ component }) => component.kind === 'standees'],
  ['step_stickers', ({ component }) => component.die?.style === 'stickers'],
  ['step_paper_dice', ({ component }) => component.die?.style === 'net'],
  ['step_box', ({ component }) => component.box?.style === 'tuck'],
  ['step_trays', ({ component }) => component.box?.style === 'lid'],
];

/** How to finish the pieces of this job, in the order to do it. */
export function assemblySteps(contents: readonly SheetContent[], sheets: Sheets, wording: Wording): BookText[] {
  const namesOf = (some: readonly SheetContent[]): string =>
    wording.safe(wording.words.list(some.map(({ component }) => component.name)));
  const methods = METHODS.flatMap(([key, suits]) => {
    const suited = contents.filter(suits);
    return suited.length === 0 ? [] : [wording.phrase(key, { names: namesOf(suited) })];
  });
  const tiled = contents.flatMap((content) => {
    if (!content.tiling) return [];
    const { columns, rows, leaves } = content.tiling;
    if (columns === leaves.columns && rows === leaves.rows) return [];
    return [wording.phrase('step_parts', { names: namesOf([content]), parts: columns * rows, rows, columns })];
  });
  return [
    ...foldSteps(sheets, wording),
    cuttingStep(sheets, wording),
    ...tiled,
    ...boxFitSteps(contents, sheets, wording),
    ...methods,
  ];
}

/** A box is sized for single card, and two layers of paper with glue can be thicker. */
function boxFitSteps(contents: readonly SheetContent[], { pages }: Sheets, wording: Wording): BookText[] {
  if (!contents.some(({ component }) => component.box) || !pages.some(({ kind }) => kind === 'folded')) return [];
  return [wording.phrase('step_box_depth')];
}

function foldSteps({ pages }: Sheets, wording: Wording): BookText[] {
  const folded = pages.filter(({ kind }) => kind === 'folded').map(({ number }) => number);
  if (folded.length === 0) return [];
  return [wording.phrase('step_fold', { n: Math.min(folded.length, 2), pages: pageRanges(folded) })];
}

function cuttingStep({ pages }: Sheets, { phrase, sentences }: Wording): BookText {
  const has = (test: (placement: Placement) => boolean): boolean =>
    pages.some(({ placements }) => placements.some(test));
  const isMixed = pages.some(({ placements }) => new Set(placements.map(({ block }) => block)).size > 1);
  return sentences(
    phrase('step_cutting'),
    has(({ lines }) => lines.scores !== '') ? phrase('dashed_folds') : [],
    has(({ hasGuides }) => hasGuides) ? phrase('follow_guides') : [],
    isMixed ? phrase('mixed_groups') : [],
  );
}

function isFlat({ kind, die }: SheetContent['component']): boolean {
  return kind !== 'standees' && kind !== 'box' && die?.style !== 'net';
}
