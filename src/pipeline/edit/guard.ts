import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { counted } from '../../diagnostics/wording.ts';
import type { Game } from '../../game/game.ts';
import { type GameOptions, openGame } from '../open.ts';
import type { RenderOptions } from '../print-options.ts';
import { type Result, resultOf, type Written } from '../result.ts';
import type { EditPlan, RowChange } from './batch.ts';
import { commitChanges } from './commit.ts';
import { recheck } from './recheck.ts';

export interface EditOptions extends Omit<GameOptions, 'onSources'>, RenderOptions {
  /** Saves the edit even if it brings new errors, which are then given as warnings. */
  readonly force?: boolean;
  /** Checks the edit and says what would change, but saves nothing. */
  readonly dryRun?: boolean;
  /** Looks for new errors in the data alone, without laying out any face. */
  readonly dataOnly?: boolean;
}

/** The diagnostics are those that the edit brings. What was already wrong with the game is left out. */
export interface EditResult extends Result, Written {
  /** What changed, or would have. */
  readonly changes: readonly RowChange[];
}

/** The frame of every edit: plan it, check the game as it would be, and only then save. */
export async function guardedEdit(
  path: string | undefined,
  options: EditOptions,
  planOf: (game: Game, problems: Problems) => Promise<EditPlan | undefined>,
): Promise<EditResult> {
  const { root, header, encoding, force, dryRun } = options;
  const known = new Problems();
  const { files, game } = await openGame(path, { root, header, encoding }, known);
  if (!game) return { ...resultOf(known, files), changes: [], files: [] };
  const problems = new Problems();
  const plan = await planOf(game, problems);
  if (!plan || plan.files.length === 0) return { ...resultOf(problems, files), changes: [], files: [] };

  const found = new Problems();
  const overlay = new Map(plan.files.map(({ name, after }) => [name, after]));
  const edited = await openGame(path, { root, header, encoding, overlay }, found);
  if (edited.game) await recheck(edited.game, game, plan, options, found);
  // Laying out the game as it was is worth its time only if there is something left to explain.
  if (newIn(found, known).length > 0) await recheck(game, edited.game, plan, options, known);
  // An edit that wrote a column which is never read would seem to have worked.
  const brought = newIn(found, known).map(
    (fault): Diagnostic => (fault.code === 'column-extra' ? { ...fault, severity: 'error' } : fault),
  );
  const errors = brought.filter(({ severity }) => severity === 'error').length;
  for (const diagnostic of brought) {
    problems.add(force && diagnostic.severity === 'error' ? { ...diagnostic, severity: 'warning' } : diagnostic);
  }
  if (errors > 0 && !force) {
    problems.note(
      'edit-breaks-game',
      undefined,
      `nothing is saved, because the edit brings ${counted(errors, 'new error')}`,
      {
        hint: 'mend the edit, or add `--force` to save it all the same',
      },
    );
  }
  const isSaved = !problems.hasErrors && !dryRun && (await commitChanges(plan.files, problems));
  return {
    ...resultOf(problems, edited.files),
    changes: plan.rows,
    files: isSaved ? plan.files.map(({ path }) => path) : [],
  };
}

/** Places are not compared, because an edit moves the lines below it. */
function newIn(after: Problems, before: Problems): Diagnostic[] {
  const identityOf = ({ code, file, message }: Diagnostic): string => [code, file, message].join('\0');
  const old = new Map<string, Diagnostic[]>();
  for (const diagnostic of before.list) {
    const alike = old.get(identityOf(diagnostic)) ?? [];
    old.set(identityOf(diagnostic), alike);
    alike.push(diagnostic);
  }
  // Of several alike, those that have not moved are the old ones.
  const places = new Set(before.list.map((diagnostic) => `${identityOf(diagnostic)}:${diagnostic.line}`));
  const hasMoved = (diagnostic: Diagnostic): number =>
    Number(!places.has(`${identityOf(diagnostic)}:${diagnostic.line}`));
  return after.list
    .sort((a, b) => hasMoved(a) - hasMoved(b))
    .filter((diagnostic) => !old.get(identityOf(diagnostic))?.pop());
}
