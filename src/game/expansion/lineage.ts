// What an expansion has from the games that it builds on.
import { Problems } from '../../diagnostics/problems.ts';
import type { RecordValue } from '../../formula/value.ts';
import type { DataSource } from '../../source/node.ts';
import { collectionsOf } from '../collections.ts';
import type { Collection, Game, Row, RulebookSource } from '../game.ts';

const TITLE_FACTS = ['name', 'version', 'designer', 'tagline'] as const;

/** The base game first, then each expansion, down to this one. A game that extends none is its own lineage. */
export function lineageOf(game: Game): Game[] {
  return game.base ? [...lineageOf(game.base), game] : [game];
}

function collectionIn(game: Game, key: string): Collection | undefined {
  return collectionsOf(game).find((collection) => collection.key === key);
}

const ids = new WeakMap<Collection, Set<string>>();

/** The first game of the lineage that has this row. */
export function setOf(game: Game, row: Row): Game {
  const collection = game.base && !row.isHomeMade ? collectionIn(game.base, row.collection) : undefined;
  if (!game.base || !collection) return game;
  if (!ids.has(collection)) ids.set(collection, new Set(collection.rows.map(({ id }) => id)));
  return ids.get(collection)?.has(row.id) ? setOf(game.base, row) : game;
}

/** The base whose rows these are, if they are not the game's own. */
export function baseOwning(game: Game, { file, sheet }: DataSource): Game | undefined {
  const isSame = (source: DataSource): boolean => source.file === file && source.sheet === sheet;
  return lineageOf(game)
    .slice(0, -1)
    .find((base) => base.span.file === file || collectionsOf(base).some(({ sources }) => sources.some(isSame)));
}

const titled = new WeakMap<Game, Map<Game, Game>>();

/** The game under the name, version, designer and tagline of one of its lineage. */
function titledAs(game: Game, base: Game = game): Game {
  if (base === game) return game;
  const known = titled.get(game) ?? new Map<Game, Game>();
  titled.set(game, known);
  const get: RecordValue['get'] = (name) => (TITLE_FACTS.some((fact) => fact === name) ? base : game).record.get(name);
  const { name, version, designer, tagline } = base;
  const result = known.get(base) ?? { ...game, name, version, designer, tagline, record: { ...game.record, get } };
  known.set(base, result);
  return result;
}

/** A component keeps the title of the game that declared it, so that the backs of an expansion's cards match the rest. */
export function gameOfComponent(game: Game, key: string): Game {
  return titledAs(
    game,
    lineageOf(game).find((each) => collectionIn(each, key)),
  );
}

/**
 * Does `work` on a rulebook. A base's book keeps the base's title. An expansion may outdate its worked examples, and
 * cannot mend them, so they get only a warning.
 */
export async function withBook<T>(
  game: Game,
  { declaredIn }: RulebookSource,
  problems: Problems,
  work: (game: Game, problems: Problems) => Promise<T> | T,
): Promise<T> {
  const base = game.base && lineageOf(game.base).find(({ span }) => span.file === declaredIn);
  if (!base) return work(game, problems);
  const found = new Problems();
  const result = await work(titledAs(game, base), found);
  for (const fault of found.list) {
    const hint = 'the expansion outdates this example of its base; say so in its own rulebook';
    const isOutdated = fault.code === 'example-mismatch' || fault.code === 'play-move-illegal';
    problems.add(isOutdated ? { ...fault, severity: 'warning', hint } : fault);
  }
  return result;
}
