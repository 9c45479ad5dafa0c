import { counted } from '../../../diagnostics/wording.ts';
import type { Sheets } from '../../../impose/sheets.ts';
import { type BookText, bold, plain } from '../../../rulebook/book.ts';
import { formatLength } from '../../../units/length.ts';
import type { PrintSettings } from '../../../units/print-settings.ts';
import { step } from './blocks.ts';

/** What to load, and what to choose in the print dialog. */
export function printerSteps(sheets: Sheets, settings: PrintSettings): BookText[] {
  const { pages } = sheets;
  const isDuplex = pages.some(({ kind }) => kind === 'backs');
  const sheetCount = isDuplex ? Math.ceil(pages.length / 2) : pages.length;
  const isFolded = pages.some(({ kind }) => kind === 'folded');
  const stock = isFolded ? 'Use 120 to 160 g/m², which folds cleanly.' : 'Card of 200 to 250 g/m² works best.';
  return [
    step('Paper', `${counted(sheetCount, 'sheet')} of ${settings.paper.name}. ${stock}`),
    step('Scale', [...plain('choose '), ...bold('Actual size'), ...plain(' or 100%, never “Fit to page”.')]),
    ...(isDuplex ? duplexSteps(sheets, settings) : [step('Sides', 'print on one side only.')]),
  ];
}

function duplexSteps({ pages }: Sheets, { backs, backOffset }: PrintSettings): BookText[] {
  const edge = backs === 'duplex-short' ? 'short' : 'long';
  const keepBlanks = pages.some(({ kind }) => kind === 'blank') ? ' Do not skip the blank backs.' : '';
  const sides = [
    ...plain('print on both sides, '),
    ...bold(`flipping on the ${edge} edge`),
    ...plain(`. By hand, print the odd pages, turn the stack over, then print the even ones.${keepBlanks}`),
  ];
  const trial = 'print pages 1 and 2 first, and hold the sheet to a light. ';
  const offset = `${formatLength(backOffset.x)} right and ${formatLength(backOffset.y)} down`;
  const advice: BookText =
    backOffset.x === 0 && backOffset.y === 0
      ? [
          ...plain('If the backs are off, '),
          { kind: 'code', text: 'cutsheet calibrate' },
          ...plain(' measures the fix.'),
        ]
      : plain(`These backs are moved ${offset}, to suit one printer.`);
  return [step('Sides', sides), step('Trial', [...plain(trial), ...advice])];
}
