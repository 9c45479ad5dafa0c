import { Problems } from '../../diagnostics/problems.ts';
import { outputFolder } from '../destination.ts';
import { withGame } from '../open.ts';
import { publish } from '../publish.ts';
import { type Result, resultOf, type Written } from '../result.ts';
import { type ExportFormat, type ExportOptions, exportSettings } from './options.ts';

export interface ExportResult extends Result, Written {
  /** The folder that holds the files. */
  readonly folder?: string;
}

export async function exportGame(
  typedFormat: ExportFormat,
  path: string | undefined,
  options: ExportOptions,
): Promise<ExportResult> {
  const optionProblems = new Problems();
  const settings = exportSettings(typedFormat, options, optionProblems);
  if (!settings) return { ...resultOf(optionProblems), files: [] };
  const { format, service } = settings;
  const result = await withGame(path, options, async (game, problems) => {
    const below = [...(options.only ? ['reprint'] : []), service ? `${format}-${service.key}` : format];
    const folder = outputFolder(options.out, game, below, problems);
    if (folder === undefined) return undefined;
    // These two name their file after the game's folder, so several games' can lie side by side.
    const writer = { command: `export ${format}`, game: format === 'xlsx' || format === 'tts' ? game.slug : game.name };
    const destination = { folder, game, writer, force: options.force };
    if (format !== 'csv' && format !== 'xlsx') {
      const files = await (await import('./faces.ts')).exportFaces(game, settings, destination, options, problems);
      return files && { folder, files };
    }
    if (problems.hasErrors) return undefined;
    const { addSpreadsheets } = await import('../spreadsheet/export.ts');
    const files = await publish(destination, (add) => addSpreadsheets(game, format, add, problems, options), problems);
    return files && { folder, files };
  });
  return { files: [], ...result };
}
