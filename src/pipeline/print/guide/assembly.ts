import { counted, joined } from '../../../diagnostics/wording.ts';
import type { Sheets } from '../../../impose/sheets.ts';
import type { BookText } from '../../../rulebook/book.ts';
import { step, type Wording } from './blocks.ts';
import { type Content, namedPages } from './contents.ts';

/** Each way of finishing pieces, and which components need it. */
const METHODS: readonly { readonly suits: (content: Content) => boolean; readonly text: string }[] = [
  {
    suits: ({ component }) => isFlat(component.kind) && (component.shape === 'round' || component.shape === 'hex'),
    text: 'cut around each outline with scissors or a punch.',
  },
  {
    suits: ({ component }) => isFlat(component.kind) && component.shape === 'rounded',
    text: 'cut straight first, then trim each corner along its outline.',
  },
  {
    suits: ({ hasLooseBacks }) => hasLooseBacks,
    text: 'both sides matter in play, so each back is printed as a piece of its own. Glue or sleeve it behind its front.',
  },
  {
    suits: ({ component }) => component.kind === 'standees',
    text: 'cut out each strip and fold it on the three dashed lines, picture outside, into a tent. Glue the base over the flap marked “glue”.',
  },
  {
    suits: ({ component }) => component.kind === 'box',
    text:
      'cut along the outline and the thumb notch. Score the dashed lines and fold them, picture outside. Glue flap 1 ' +
      'inside the far side to make a tube. At the foot, fold in the two small flaps, then flap 2, and glue the ' +
      'bottom over it. The lid tucks in.',
  },
];

/** How to finish the pieces of this job, in the order to do it. */
export function assemblySteps(contents: readonly Content[], sheets: Sheets, wording: Wording): BookText[] {
  const namesOf = (some: readonly Content[]): string =>
    wording.safe(joined(some.map(({ component }) => component.name)));
  const methods = METHODS.flatMap(({ suits, text }) => {
    const suited = contents.filter(suits);
    return suited.length === 0 ? [] : [step(namesOf(suited), text)];
  });
  const tiled = contents.flatMap((content) => {
    if (!content.tiling) return [];
    const { columns, rows } = content.tiling;
    const text =
      `cut out all ${columns * rows} parts, keeping their grey strips. They make ${counted(rows, 'row')} of ${columns}, ` +
      'with A1 at the top left. Going row by row, glue each part over the strips that name it, with the short marks in line.';
    return [step(namesOf([content]), text)];
  });
  return [...foldSteps(sheets), cuttingStep(sheets), ...tiled, ...boxFitSteps(contents, sheets), ...methods];
}

/** A box is sized for single card, and two layers of paper with glue can be thicker. */
function boxFitSteps(contents: readonly Content[], { pages }: Sheets): BookText[] {
  if (!contents.some(({ component }) => component.box) || !pages.some(({ kind }) => kind === 'folded')) return [];
  const text =
    'folded cards are thick, so measure your stack before you cut the box out. If it is deeper than the box, set ' +
    'the box’s “depth” in game.yaml and print it again.';
  return [step('Box depth', text)];
}

function foldSteps({ pages }: Sheets): BookText[] {
  const folded = pages.filter(({ kind }) => kind === 'folded').map(({ number }) => number);
  if (folded.length === 0) return [];
  const text = `fold ${namedPages(folded)} along the dashed line, print outside, and glue the halves together. Let the glue dry before you cut.`;
  return [step('Fold first', text)];
}

function cuttingStep({ pages }: Sheets): BookText {
  const isMixed = pages.some(
    ({ placements }) => new Set(placements.map(({ trim }) => `${trim.width} ${trim.height}`)).size > 1,
  );
  const mixed = isMixed ? ' Where different sizes share a page, cut the groups apart first.' : '';
  return step(
    'Cutting',
    'solid lines are cuts, and dashed lines are folds. Work from the front with a knife and ruler or a trimmer, ' +
      `guide to guide. The small crosses show the way once the margins are gone.${mixed}`,
  );
}

function isFlat(kind: Content['component']['kind']): boolean {
  return kind !== 'standees' && kind !== 'box';
}
