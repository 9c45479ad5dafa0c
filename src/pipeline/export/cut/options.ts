import type { Problems } from '../../../diagnostics/problems.ts';
import { MM } from '../../../units/length.ts';
import { BACK_MODES, type PrintSettings } from '../../../units/print-settings.ts';
import { choiceOption, offsetOption, type PrintOptions, paperOption } from '../../print-options.ts';
import { CUTTER_KEYS, type Cutter } from '../targets.ts';

/** A machine finds its marks to about half a millimetre. This also gives each piece a closed outline of its own. */
export const CUT_BLEED = 1.5 * MM;

/** For `cut`. Where a print option is left out, the game's `print:` block decides. */
export interface CutOptions extends Pick<PrintOptions, 'paper' | 'backs' | 'backOffset'> {
  /** Default: the files for `silhouette`, which a laser takes too, and those for `cricut`. */
  readonly cutter?: Cutter;
}

export interface CutSettings extends Partial<Pick<PrintSettings, 'paper' | 'backs' | 'backOffset'>> {
  readonly cutter?: Cutter;
}

export function cutSettings(
  options: CutOptions & Pick<PrintOptions, 'bleed' | 'dpi'>,
  problems: Problems,
): CutSettings {
  const cutter = choiceOption('--cutter', options.cutter, CUTTER_KEYS, problems);
  const backs = choiceOption('--backs', options.backs, BACK_MODES, problems);
  if (backs === 'fold') {
    problems.error('option-conflict', undefined, 'a machine cuts a flat sheet, so backs cannot be folded', {
      hint: 'use `--backs duplex-long`, `duplex-short` or `none`',
    });
  }
  const { paper, backOffset, bleed, dpi } = options;
  for (const [flag, given] of Object.entries({ paper, 'back-offset': backOffset, bleed, dpi })) {
    if (cutter !== 'cricut' || given === undefined) continue;
    problems.error('option-conflict', undefined, `\`--${flag}\` does not apply to a Cricut, whose own program prints`, {
      hint: 'leave it out',
    });
  }
  return { cutter, backs, paper: paperOption(paper, problems), backOffset: offsetOption(backOffset, problems) };
}
