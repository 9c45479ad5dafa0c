import { Problems } from '../../diagnostics/problems.ts';
import { collectionsOf } from '../../game/collections.ts';
import type { Collection, Game } from '../../game/game.ts';
import { child, itemsOf } from '../../game/nodes.ts';
import type { Draft } from '../../source/edit/draft.ts';
import { readYaml } from '../../source/yaml.ts';
import { isComponent, TypedRows } from '../edit/typed-rows.ts';
import { shownRow } from './sheet.ts';

/** Those with a generator among their `items`, whether or not it makes any row yet. */
export function collectionsWithGenerators(game: Game): Set<Collection> {
  const gameFile = game.isLoneFile ? undefined : readYaml(game.files, game.span.file, undefined, new Problems());
  function hasGenerator(collection: Collection): boolean {
    const section = child(gameFile, isComponent(game, collection) ? 'components' : 'tables');
    return itemsOf(child(child(section, collection.key), 'items')).some((item) => child(item, 'for'));
  }
  return new Set(collectionsOf(game).filter(hasGenerator));
}

/** The generated rows of a component or table, by id, as an export would show them. */
export async function generatedRows(game: Game, key: string): Promise<Map<string, Draft>> {
  const collection = collectionsOf(game).find((each) => each.key === key);
  const typed = new TypedRows(game);
  const rows = new Map<string, Draft>();
  if (!collection) return rows;
  for (const row of collection.rows.filter(({ address, broken }) => !address && !broken)) {
    rows.set(row.id, shownRow(await typed.fieldsOf(row, collection), row, collection));
  }
  return rows;
}
