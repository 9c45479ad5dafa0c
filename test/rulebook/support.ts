import { loadAssets } from '../../src/assets/load.ts';
import { Problems } from '../../src/diagnostics/problems.ts';
import { writeHtml } from '../../src/output/html/write.ts';
import { writePdf } from '../../src/output/pdf/write.ts';
import { resolveBook } from '../../src/rulebook/resolve.ts';
import { typesetBook } from '../../src/rulebook/typeset.ts';
import { examplesIn } from '../support/docs.ts';
import { gameFrom } from '../support/games.ts';
import { readPdf } from '../support/pdf.ts';

export const DOC_EXAMPLES = examplesIn('docs/rulebooks.md');
export const DOC_GAME = DOC_EXAMPLES.find((example) => example.title === 'game.yaml').text;

/** Builds the first rulebook of the manual's game, or of another, with this text. */
export async function bookFrom(rules: string, files: Record<string, string | Uint8Array> = {}, ink = 'full') {
  const { game, problems } = await gameFrom({ 'game.yaml': DOC_GAME, 'rules.md': rules, ...files });
  const assets = await loadAssets(game, problems);
  const book = await resolveBook(game, game.rulebooks[0], assets, [], { bleed: 0, ink, cache: true }, problems);
  const document = typesetBook(book, assets, problems);
  return {
    game,
    assets,
    book,
    document,
    diagnostics: problems.list,
    html: () => writeHtml(book, assets),
    pdf: async () => readPdf(await writePdf(document, assets, new Problems())),
  };
}
