// Sheets for a machine that reaches only the middle of the paper.
import { groupBy } from '../../../diagnostics/group-by.ts';
import { Problems } from '../../../diagnostics/problems.ts';
import type { Component } from '../../../game/game.ts';
import { formsOf } from '../../../impose/forms.ts';
import { UNPRINTABLE } from '../../../impose/geometry/frames.ts';
import { imposeSheets, type Sheets } from '../../../impose/sheets.ts';
import { fitsEitherWay, formatSize, type Size } from '../../../units/length.ts';
import type { PrintSettings } from '../../../units/print-settings.ts';
import type { ExportJob } from '../job.ts';

/** Where a machine can cut. */
export interface Bed extends Size {
  /** As in "does not fit …". */
  readonly name: string;
  /** How to cut this whole on that machine, if there is a way. */
  remedy?(size: Size): string | undefined;
}

/** The imposer's advice on these is about a printer's paper, which is not what binds here. */
const ABOUT_PAPER = ['piece-tiled', 'paper-too-small', 'back-offset-margin'];

/** The pages are the bed with a printer's margin round it. Whatever must be cut in parts is named. */
export function imposeOn(bed: Bed, print: PrintSettings, job: ExportJob, problems: Problems): Sheets | undefined {
  const paper = { name: bed.name, width: bed.width + 2 * UNPRINTABLE, height: bed.height + 2 * UNPRINTABLE };
  const found = new Problems();
  const pieces = [...job.components.values()].flat();
  const sheets = imposeSheets(job.game, pieces, { ...print, paper, isBare: true }, job.assets, found);
  for (const diagnostic of found.list) if (!ABOUT_PAPER.includes(diagnostic.code)) problems.add(diagnostic);
  const misfit = (component: Component): { message: string; hint: string } => {
    const size = formsOf(component).find((form) => !fitsEitherWay(form.size, bed))?.size ?? component.size;
    const ways = [bed.remedy?.(size), `keep it within ${formatSize(bed)}`].filter(Boolean);
    return {
      message: `\`${component.key}\` (${formatSize(size)}${size === component.size ? '' : ' unfolded'}) does not fit ${bed.name}`,
      hint: `to cut it whole, ${ways.join(', or ')}`,
    };
  };
  for (const { file, line, column } of found.errors.filter(({ code }) => code === 'paper-too-small')) {
    const component = [...job.components.keys()].find(
      ({ span }) => span.file === file && span.line === line && span.column === column,
    );
    const { message, hint } = component
      ? misfit(component)
      : { message: `nothing fits ${bed.name}`, hint: 'use larger paper' };
    problems.error('paper-too-small', component?.span, message, { hint });
  }
  const parts = (sheets?.pages ?? []).flatMap(({ placements }) => placements.filter(({ part }) => part));
  for (const [component, [first]] of groupBy(parts, ({ piece }) => piece.component)) {
    const [{ message, hint }, { columns = 1, rows = 1 } = {}] = [misfit(component), first?.part?.tiling];
    const severity = component.kind === 'board' || component.kind === 'sheet' ? 'note' : 'warning';
    problems.report(
      severity,
      'piece-tiled',
      component.span,
      `${message}, so it is cut in ${columns * rows} parts to join`,
      { hint },
    );
  }
  return sheets;
}

/** `1`, `1-4` or `1-3, 7`. */
export function ranges(numbers: readonly number[]): string {
  const has = new Set(numbers);
  const [firsts, lasts] = [-1, 1].map((step) => numbers.filter((number) => !has.has(number + step)));
  return (firsts ?? [])
    .map((first, index) => (first === lasts?.[index] ? first : `${first}-${lasts?.[index]}`))
    .join(', ');
}
