import { Problems } from '../../diagnostics/problems.ts';
import { lineageOf } from '../../game/expansion/lineage.ts';
import type { Game } from '../../game/game.ts';
import { commitChanges } from '../edit/commit.ts';
import type { EditOptions } from '../edit/guard.ts';
import { recheck } from '../edit/recheck.ts';
import { type Result, resultOf, type Written } from '../result.ts';
import { planRename, type RenamePlan, type RenameRequest } from './plan.ts';
import { errorsBeyond } from './review.ts';

export interface RenameOptions extends EditOptions, Pick<RenameRequest, 'id'> {}

/** Notes of the code `rename-review` list what is left for a person. */
export interface RenameResult extends Result, Written, Pick<RenamePlan, 'renamed' | 'places'> {}

export async function rename(path: string, what: string, to: string, options: RenameOptions): Promise<RenameResult> {
  const { id, root, header, encoding, force, dryRun, dataOnly } = options;
  const problems = new Problems();
  const { plan, files } = await planRename(path, { what, to, id }, { root, header, encoding, force }, problems);
  if (plan && !dataOnly) await checkFit(plan, options, problems);
  if (!plan || problems.hasErrors) return { ...resultOf(problems, files), renamed: [], places: [], files: [] };
  const isSaved = !dryRun && (await commitChanges(plan.files, problems));
  const { renamed, places } = plan;
  const saved = isSaved ? plan.files.map((file) => file.path) : [];
  // An expansion's translation holds what its base's lacks, so bases come first.
  const games = [plan.games[1], ...plan.expansions].sort((a, b) => lineageOf(a).length - lineageOf(b).length);
  for (const game of isSaved ? games : []) saved.push(...(await followInTranslations(game, options, problems)));
  return { ...resultOf(problems, files), renamed, places, files: saved };
}

/** Brings each translation up to date, and gives the files that it saved. */
async function followInTranslations(game: Game, { root }: RenameOptions, problems: Problems): Promise<string[]> {
  const [path, saved] = [game.files.absolutePath(game.span.file), [] as string[]];
  for (const { language, file } of game.translations) {
    const { ok, files } = await (await import('../translate.ts')).translate(path, language, { root });
    saved.push(...files);
    if (ok) continue;
    problems.note('rename-review', file.span, `the translation into \`${language}\` could not be brought up to date`, {
      hint: `run \`cutsheet translate GAME ${language}\``,
    });
  }
  return saved;
}

/** A longer name may no longer fit its card. */
async function checkFit({ kind, games }: RenamePlan, options: RenameOptions, problems: Problems): Promise<void> {
  if (kind !== 'row' && kind !== 'keyword') return;
  const [before, after] = games;
  const [known, found] = [new Problems(), new Problems()];
  await recheck(after, before, { rows: [], files: [] }, options, found);
  if (!found.hasErrors) return;
  await recheck(before, after, { rows: [], files: [] }, options, known);
  for (const error of errorsBeyond(found, known))
    problems.add(options.force ? { ...error, severity: 'warning' } : error);
  if (!problems.hasErrors) return;
  problems.note('rename-refused', undefined, 'nothing is renamed, because the new name does not print', {
    hint: 'choose another, or add `--force` and mend the faces afterwards',
  });
}
