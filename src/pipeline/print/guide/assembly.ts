import type { Sheets } from '../../../impose/sheets.ts';
import type { PhraseKey } from '../../../language/phrases/index.ts';
import type { BookText } from '../../../rulebook/book.ts';
import type { Wording } from './blocks.ts';
import { type Content, pageRanges } from './contents.ts';

/** Each way of finishing pieces, and which components need it. */
const METHODS: readonly { readonly suits: (content: Content) => boolean; readonly key: PhraseKey }[] = [
  {
    suits: ({ component }) => isFlat(component.kind) && (component.shape === 'round' || component.shape === 'hex'),
    key: 'step_outlines',
  },
  {
    suits: ({ component }) => isFlat(component.kind) && component.shape === 'rounded',
    key: 'step_corners',
  },
  {
    suits: ({ hasLooseBacks }) => hasLooseBacks,
    key: 'step_loose_backs',
  },
  {
    suits: ({ component }) => component.kind === 'standees',
    key: 'step_standees',
  },
  {
    suits: ({ component }) => component.kind === 'box',
    key: 'step_box',
  },
];

/** How to finish the pieces of this job, in the order to do it. */
export function assemblySteps(contents: readonly Content[], sheets: Sheets, wording: Wording): BookText[] {
  const namesOf = (some: readonly Content[]): string =>
    wording.safe(wording.words.list(some.map(({ component }) => component.name)));
  const methods = METHODS.flatMap(({ suits, key }) => {
    const suited = contents.filter(suits);
    return suited.length === 0 ? [] : [wording.phrase(key, { names: namesOf(suited) })];
  });
  const tiled = contents.flatMap((content) => {
    if (!content.tiling) return [];
    const { columns, rows } = content.tiling;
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
function boxFitSteps(contents: readonly Content[], { pages }: Sheets, wording: Wording): BookText[] {
  if (!contents.some(({ component }) => component.box) || !pages.some(({ kind }) => kind === 'folded')) return [];
  return [wording.phrase('step_box_depth')];
}

function foldSteps({ pages }: Sheets, wording: Wording): BookText[] {
  const folded = pages.filter(({ kind }) => kind === 'folded').map(({ number }) => number);
  if (folded.length === 0) return [];
  return [wording.phrase('step_fold', { n: Math.min(folded.length, 2), pages: pageRanges(folded) })];
}

function cuttingStep({ pages }: Sheets, wording: Wording): BookText {
  const isMixed = pages.some(
    ({ placements }) => new Set(placements.map(({ trim }) => `${trim.width} ${trim.height}`)).size > 1,
  );
  return wording.sentences(wording.phrase('step_cutting'), isMixed ? wording.phrase('mixed_sizes') : []);
}

function isFlat(kind: Content['component']['kind']): boolean {
  return kind !== 'standees' && kind !== 'box';
}
