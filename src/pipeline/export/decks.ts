import type { Problems } from '../../diagnostics/problems.ts';
import { counted } from '../../diagnostics/wording.ts';
import type { Page } from '../../drawing/document.ts';
import { FileNames } from './names.ts';
import { type PressJob, warnOfShifts, writePressFile } from './press.ts';
import { QUANTITIES, type Quantity, quantitiesCsv } from './quantities.ts';
import { facePage, fitOf } from './service.ts';

/** A PDF for each deck, whose pages are the printed deck: every copy of every card, its back and then its front. */
export async function exportDecks(job: PressJob, problems: Problems): Promise<void> {
  const { title, settings, press } = job;
  const names = new FileNames();
  const decks = [...job.components].map(([component, pieces]) => ({
    component,
    pieces,
    file: `${names.claim(component.key)}.pdf`,
  }));
  if (!job.mayWrite([...decks.map(({ file }) => file), `${QUANTITIES}.csv`])) return;
  const quantities: Quantity[] = [];
  for (const { component, pieces, file } of decks) {
    const fit = fitOf(component, settings.service);
    const pages: Page[] = [];
    for (const piece of pieces) {
      const front = facePage(piece.front.drawing, 'front', fit, settings.bleed);
      const back = piece.back ? facePage(piece.back.drawing, 'back', fit, settings.bleed) : { ...front, nodes: [] };
      quantities.push({ piece, places: [file, pages.length + 2, pages.length + 1] });
      for (let copy = 0; copy < piece.copies; copy++) pages.push(back, front);
    }
    const backless = pieces.filter(({ back }) => !back).length;
    if (backless > 0) {
      const message = `\`${component.key}\` has ${counted(backless, 'card')} with no back, which will be left white`;
      problems.warning('export-blank-back', component.span, message, { hint: 'give the component a `back:`' });
    }
    warnOfShifts(
      press,
      component,
      pages.flatMap(({ nodes }) => nodes),
      problems,
    );
    await writePressFile(job, file, `${title.name}: ${component.name}`, pages, problems);
  }
  job.add(`${QUANTITIES}.csv`, quantitiesCsv(['file', 'front_page', 'back_page'], quantities, settings.service));
}
