import type { Problems } from '../../diagnostics/problems.ts';
import type { Field, Game } from '../../game/game.ts';
import { listRows } from '../../game/json.ts';
import { type CheckOptions, checkGame } from '../check.ts';
import type { EditPlan } from './batch.ts';

/**
 * Checks one side of an edit: the rulebooks' text, and the faces of the rows that differ from those of the `other`
 * side or refer to an edited component or table. Laying out every face would make each edit cost a whole build.
 */
export async function recheck(
  game: Game,
  other: Game | undefined,
  plan: EditPlan,
  options: CheckOptions,
  problems: Problems,
): Promise<void> {
  await checkGame(game, { dataOnly: true }, problems);
  if (options.dataOnly) return;
  const edited = new Set(plan.rows.map(({ component }) => component));
  const [own, others] = [fingerprints(game), other && fingerprints(other)];
  const { compileKit, wholeGame } = await import('../kit.ts');
  const wanted = wholeGame(game, problems).wanted.filter(({ component, row }) => {
    const key = `${component.key}/${row.id}`;
    return own.get(key) !== others?.get(key) || [...component.fields.values()].some((field) => refersTo(field, edited));
  });
  const { cache, onProgress } = options;
  if (wanted.length > 0)
    await compileKit(
      game,
      { wanted, supplies: [], bookKeys: [], books: async () => new Map() },
      { cache, onProgress },
      problems,
    );
}

function fingerprints(game: Game): Map<string, string> {
  const lists = Object.entries(listRows(game));
  return new Map(lists.flatMap(([key, rows]) => rows.map((row) => [`${key}/${row.id}`, JSON.stringify(row)] as const)));
}

function refersTo(field: Field, collections: ReadonlySet<string>): boolean {
  if (field.type === 'ref') return collections.has(field.to);
  if (field.type === 'list') return refersTo(field.of, collections);
  return field.type === 'record' && [...field.fields.values()].some((inner) => refersTo(inner, collections));
}
