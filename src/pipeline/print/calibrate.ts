import { Bitmaps } from '../../assets/bitmaps/bitmaps.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { bundledFonts } from '../../fonts/families.ts';
import { calibrationSheet, SMALLEST_CALIBRATION_PAPER } from '../../impose/calibration.ts';
import { writePdf } from '../../output/pdf/write.ts';
import { formatSize } from '../../units/length.ts';
import { A4, type Paper } from '../../units/print-settings.ts';
import type { ForceOption } from '../destination.ts';
import { paperOption } from '../print-options.ts';
import { publish } from '../publish.ts';
import { type Result, resultOf, type Written } from '../result.ts';

export interface CalibrateOptions extends ForceOption {
  /** `a4` (the default), `letter`, `a3`, `legal`, or dimensions such as `200x280mm`. */
  readonly paper?: string;
  /** The folder to write calibrate.pdf in. Default `out`. */
  readonly out?: string;
}

/** Writes a two-sided page that measures a printer's scale and back offset. */
export async function calibrate(options: CalibrateOptions = {}): Promise<Result & Written> {
  const problems = new Problems();
  const paper = paperOption(options.paper, problems) ?? A4;
  checkPaper(paper, problems);
  if (problems.hasErrors) return { ...resultOf(problems), files: [] };
  const fonts = bundledFonts();
  const pdf = await writePdf(calibrationSheet(paper, fonts), { fonts, bitmaps: new Bitmaps() }, problems);
  const destination = { folder: options.out ?? 'out', force: options.force, writer: { command: 'calibrate' } };
  const files = await publish(destination, (add) => add('calibrate.pdf', pdf), problems);
  return { ...resultOf(problems), files: files ?? [] };
}

function checkPaper(paper: Paper, problems: Problems): void {
  if (paper.width >= SMALLEST_CALIBRATION_PAPER.width && paper.height >= SMALLEST_CALIBRATION_PAPER.height) return;
  problems.error('option-invalid', undefined, `the calibration scales do not fit ${paper.name} paper`, {
    hint: `use paper of at least ${formatSize(SMALLEST_CALIBRATION_PAPER)}, such as \`--paper a5\``,
  });
}
