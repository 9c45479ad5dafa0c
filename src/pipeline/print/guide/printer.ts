import { DRIFT } from '../../../impose/geometry/frames.ts';
import type { Sheets } from '../../../impose/sheets.ts';
import type { BookText } from '../../../rulebook/book.ts';
import type { PrintSettings } from '../../../units/print-settings.ts';
import type { Wording } from './blocks.ts';

/** What to load, and what to choose in the print dialog. */
export function printerSteps(sheets: Sheets, settings: PrintSettings, wording: Wording): BookText[] {
  const { pages } = sheets;
  const { phrase, words } = wording;
  const isDuplex = pages.some(({ kind }) => kind === 'backs');
  const sheetCount = isDuplex ? pages.length / 2 : pages.length;
  const stock = words.say(pages.some(({ kind }) => kind === 'folded') ? 'stock_folded' : 'stock_card');
  return [
    phrase('step_paper', { n: sheetCount, paper: settings.paper.name, stock }),
    phrase('step_scale'),
    ...(isDuplex ? duplexSteps(sheets, settings, wording) : [phrase('step_one_side')]),
  ];
}

function duplexSteps(
  { pages }: Sheets,
  { backs, backOffset }: PrintSettings,
  { phrase, sentences, words }: Wording,
): BookText[] {
  const flip = words.say(backs === 'duplex-short' ? 'flip_short' : 'flip_long');
  const blank = pages.find(({ kind }) => kind === 'blank');
  const keepBlanks = blank ? phrase('blank_backs', { page: String(blank.number - 1) }) : [];
  const advice =
    backOffset.x === 0 && backOffset.y === 0
      ? phrase('backs_off', { drift: words.length(DRIFT) })
      : phrase('backs_moved', { right: words.length(backOffset.x), down: words.length(backOffset.y) });
  return [sentences(phrase('step_both_sides', { flip }), keepBlanks), sentences(phrase('step_trial'), advice)];
}
