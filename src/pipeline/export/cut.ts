import type { Problems } from '../../diagnostics/problems.ts';
import { defaultSettings } from '../print-options.ts';
import { addCricutPictures } from './cut/cricut.ts';
import { addMarkedSheets, SHEETS } from './cut/marked-sheets.ts';
import type { ExportJob } from './job.ts';

const GUIDE = 'how-to-cut.txt';

/** With no cutter named, the files for a Silhouette, which a laser takes too, and those for a Cricut. */
export async function exportCut(job: ExportJob, problems: Problems): Promise<void> {
  const { game, title, settings } = job;
  const { cutter, paper, backs: chosen, backOffset } = settings.cut ?? {};
  if (!job.mayWrite(cutter === 'cricut' ? [GUIDE] : [GUIDE, SHEETS])) return;
  const usual = defaultSettings(game.print);
  // A machine cuts a flat sheet, so a game that is folded at home is printed on both sides.
  const backs = chosen ?? (usual.backs === 'fold' ? 'duplex-long' : usual.backs);
  const print = {
    ...{ ...usual, backs, bleed: settings.bleed, ink: 'full' as const },
    paper: paper ?? usual.paper,
    backOffset: backOffset ?? usual.backOffset,
    dpi: settings.dpi ?? usual.dpi,
  };
  const parts = [[`${title.name}: how to cut it by machine`]];
  if (cutter !== 'cricut') parts.push(await addMarkedSheets(cutter ?? 'silhouette', print, job, problems));
  if ((cutter ?? 'cricut') === 'cricut' && !problems.hasErrors)
    parts.push(await addCricutPictures(print, job, problems));
  job.add(GUIDE, `${parts.map((lines) => lines.join('\n')).join('\n\n\n')}\n`);
}
