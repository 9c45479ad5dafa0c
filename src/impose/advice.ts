import type { Problems } from '../diagnostics/problems.ts';
import { counted, joined } from '../diagnostics/wording.ts';
import type { Component, ComponentKind } from '../game/game.ts';
import { formatLength, formatSize, type Micrometres, MM, type Size } from '../units/length.ts';
import type { Paper } from '../units/print-settings.ts';
import { PAPER_SIZES } from '../units/sizes.ts';
import { FOOTER_DEPTH, fitsPage, framesWithFooter, printableArea, SPILL, UNPRINTABLE } from './geometry/frames.ts';
import { edgesOf, type Rect } from './geometry/rect.ts';
import type { Tiling } from './geometry/tiling.ts';

/** Something that does not fit a page. `size` is what must be cut out, such as a box's whole net. */
interface Misfit {
  readonly component: Component;
  readonly size: Size;
  readonly paper: Paper;
  readonly isFolded: boolean;
}

const MEANT_TO_BE_TILED: readonly ComponentKind[] = ['board', 'tiles'];
const COMMON_PAPERS = ['a4', 'letter', 'legal', 'a3'];

export function reportPaperTooSmall(misfit: Misfit, problems: Problems): void {
  const message = `${describe(misfit)}, and that is too small to print it in parts`;
  problems.error('paper-too-small', misfit.component.span, message, {
    notes: [`printers cannot reach the outer ${formatLength(UNPRINTABLE)} of the paper`],
    hint: whatWouldFit(misfit),
  });
}

/** A board in parts is usual. A sheet in parts may be meant, but a card in parts is likely a slip in its size. */
export function warnOfTiling(misfit: Misfit, { columns, rows }: Tiling, problems: Problems): void {
  if (MEANT_TO_BE_TILED.includes(misfit.component.kind) || misfit.component.folds) return;
  const message = `${describe(misfit)}, so each is printed in ${columns * rows} parts to glue together`;
  const severity = misfit.component.kind === 'sheet' ? 'note' : 'warning';
  problems.report(severity, 'piece-tiled', misfit.component.span, message, { hint: whatWouldFit(misfit) });
}

/** `backs` holds, for each page of backs, the rectangle around their trim boxes once the offset has moved them. */
export function warnOfOffset(backs: readonly Rect[], paper: Paper, problems: Problems): void {
  const area = edgesOf(printableArea(paper));
  const overshoots = backs
    .map(edgesOf)
    .map(({ left, top, right, bottom }) =>
      Math.max(area.left - left, area.top - top, right - area.right, bottom - area.bottom),
    )
    .filter((overshoot) => overshoot > 0);
  if (overshoots.length === 0) return;
  const worst = formatLength(overshoots.reduce((a, b) => Math.max(a, b)));
  const message = `\`--back-offset\` pushes the backs on ${counted(overshoots.length, 'page')} up to ${worst} into the margin that printers may not reach`;
  problems.warning('back-offset-margin', undefined, message, {
    hint: 'try one sheet first; if its backs are cut short, use larger paper, or `--backs fold`, which needs no offset',
  });
}

function describe({ component, size, paper, isFolded }: Misfit): string {
  const room = isFolded ? `half a sheet of ${paper.name} paper` : `${paper.name} paper`;
  const flat =
    component.kind === 'box' || component.kind === 'standees' || component.die?.style === 'net' ? ' unfolded' : '';
  return `\`${component.key}\` (${formatSize(size)}${flat}) does not fit ${room}`;
}

function whatWouldFit({ size, paper, isFolded }: Misfit): string {
  const holds = (candidate: Size | undefined, folded: boolean): boolean =>
    candidate !== undefined && fitsPage(size, candidate, folded);
  const named = COMMON_PAPERS.find((name) => holds(PAPER_SIZES.get(name), isFolded));
  const ways = [`\`--paper ${named ?? smallestPaper(size, isFolded)}\``];
  if (isFolded && holds(paper, false)) ways.unshift('`--backs duplex-long`');
  const [largest] = framesWithFooter(paper, 0, isFolded).filter(({ area }) => area.width > 0 && area.height > 0);
  const shrink = largest ? `, or keep it within ${formatSize(largest.area)}` : '';
  return `to print it whole, use ${joined(ways, 'or')}${shrink}`;
}

function smallestPaper({ width, height }: Size, isFolded: boolean): string {
  const withMargins = (length: Micrometres): number => Math.ceil((length + 2 * UNPRINTABLE) / MM);
  return `${withMargins(isFolded ? 2 * (width + SPILL) : width)}x${withMargins(height + FOOTER_DEPTH)}mm`;
}
