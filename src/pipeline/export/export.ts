import { Problems } from '../../diagnostics/problems.ts';
import { sourceNameOf } from '../../game/collections.ts';
import type { Game } from '../../game/game.ts';
import { type Destination, outputFolder } from '../destination.ts';
import type { KitContents } from '../kit.ts';
import { withGame } from '../open.ts';
import { publish } from '../publish.ts';
import { type Result, resultOf, type Written } from '../result.ts';
import { nextStep } from './next-step.ts';
import { type ExportFormat, type ExportOptions, type ExportSettings, exportSettings } from './options.ts';
import { isOfFaces } from './targets.ts';

export interface ExportResult extends Result, Written {
  /** The folder that holds the files. */
  readonly folder?: string;
  /** What to do with them, where a program must be told of them. */
  readonly next?: string;
}

export async function exportGame(
  typedFormat: ExportFormat,
  path: string | undefined,
  options: ExportOptions,
): Promise<ExportResult> {
  const optionProblems = new Problems();
  const settings = exportSettings(typedFormat, options, optionProblems);
  if (!settings) return { ...resultOf(optionProblems), files: [] };
  const { format } = settings;
  const result = await withGame(path, options, async (game, problems) => {
    const folder = outputFolder(options.out, game, subfolderOf(settings, options), problems);
    if (folder === undefined) return undefined;
    const destination = exportDestination(format, game, folder, options);
    if (isOfFaces(format)) {
      const { wholeGame } = await import('../kit.ts');
      return writeFaces(wholeGame(game, problems, options), settings, destination, options, problems);
    }
    if (game.translation) {
      // It would come back through `import`, and take the source's place.
      const hint = `leave out \`--lang\`; for the translated rows, run \`cutsheet list --json --lang ${game.language}\``;
      problems.error('option-conflict', undefined, 'a spreadsheet is for editing, so it holds the source’s words', {
        hint,
      });
    }
    if (problems.hasErrors) return undefined;
    const { addSpreadsheets } = await import('../spreadsheet/export.ts');
    const files = await publish(destination, (add) => addSpreadsheets(game, format, add, problems, options), problems);
    return files && { folder, files };
  });
  return { files: [], ...result };
}

export function subfolderOf({ format, service }: ExportSettings, { only }: ExportOptions): string[] {
  return [...(only ? ['reprint'] : []), service ? `${format}-${service.key}` : format];
}

export function exportDestination(
  format: ExportFormat,
  game: Game,
  folder: string,
  { force }: ExportOptions,
  slug = game.slug,
): Destination & { game: Game } {
  // These name their file after the game's folder or the deck's file, so several can lie side by side.
  const isNamed = format === 'xlsx' || format === 'tts' || format === 'pcio';
  return { folder, game, force, writer: { command: `export ${format}`, game: isNamed ? slug : sourceNameOf(game) } };
}

export async function writeFaces(
  contents: KitContents,
  settings: ExportSettings,
  destination: Destination & { game: Game },
  options: ExportOptions,
  problems: Problems,
): Promise<Omit<ExportResult, keyof Result> | undefined> {
  const { exportFaces } = await import('./faces.ts');
  const files = await exportFaces(destination.game, contents, settings, destination, options, problems);
  return files && { folder: destination.folder, files, next: nextStep(settings) };
}
