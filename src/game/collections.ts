import { isRecord, type Value } from '../formula/value.ts';
import type { Collection, Game, Row } from './game.ts';

/** Everything that has rows: the components, then the tables. */
export function collectionsOf(game: Pick<Game, 'components' | 'tables'>): Collection[] {
  return [...game.components, ...game.tables];
}

export function isRow(value: Value | undefined): value is Row {
  return isRecord(value) && 'spanOf' in value;
}

/** The name that formulas, references and decks know, in whatever language it prints. */
export function sourceNameOf({ name, sourceName }: Pick<Row, 'name' | 'sourceName'>): string {
  return sourceName ?? name;
}
