import type { Problems } from '../../diagnostics/problems.ts';
import type { Page } from '../../drawing/document.ts';
import type { Face } from '../../face/face.ts';
import { streamPdf } from '../../output/pdf/write.ts';
import type { ExportJob } from './job.ts';
import { FileNames } from './names.ts';
import { QUANTITIES, type Quantity, quantitiesCsv } from './quantities.ts';
import { facePage, fitOf } from './service.ts';

/** A PDF for each component. Each different piece has one page for its front, then one for its back if it has one. */
export async function exportPages(job: ExportJob, problems: Problems): Promise<void> {
  const { game, assets, settings, components } = job;
  const names = new FileNames();
  const planned = [...components].map(([component, pieces]) => ({
    component,
    pieces,
    file: `${names.claim(component.key)}.pdf`,
  }));
  if (!job.mayWrite([...planned.map(({ file }) => file), `${QUANTITIES}.csv`])) return;
  const quantities: Quantity[] = [];
  for (const { component, pieces, file } of planned) {
    if (problems.hasErrors) return;
    const pages: Page[] = [];
    const fit = fitOf(component, settings.service);
    const addPage = (side: string, face: Face | undefined): number | undefined =>
      face && pages.push(facePage(face.drawing, side, fit, settings.bleed));
    for (const piece of pieces) {
      quantities.push({ piece, places: [file, addPage('front', piece.front), addPage('back', piece.back)] });
      addPage('side', piece.panels?.side);
      addPage('end', piece.panels?.end);
    }
    const title = `${game.name}: ${component.name}`;
    const document = { title, author: game.designer, pages, actualSize: true };
    const onProgress = (done: number, total: number): void =>
      job.onProgress?.({ step: `writing ${file}`, done, total });
    await streamPdf(document, assets, job.open(file), problems, { dpi: settings.dpi, onProgress });
  }
  job.add(`${QUANTITIES}.csv`, quantitiesCsv(['file', 'front_page', 'back_page'], quantities, settings.service));
}
