import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { contextOf, runEachChecks } from '../../game/deck/late-rows.ts';
import type { Collection, Game, Row } from '../../game/game.ts';
import { buildRows } from '../../game/rows/build.ts';
import { batchOf } from '../../game/rows/items.ts';
import { checkTexts } from '../../game/text.ts';
import { draftOfPlain, recordField, typedFor } from '../../pipeline/edit/values.ts';
import type { Draft } from '../../source/edit/draft.ts';
import type { SourceMap, SourceNode } from '../../source/node.ts';
import { FixedScalar } from '../../source/plain.ts';
import { pruned, type Values } from '../values.ts';

/** A draft's values get lines of their own from here on, beyond the end of any real file. */
export const FIRST_DRAFT_LINE = 100_000_000;

interface DraftRow {
  /** The game with this row in it. */
  readonly game: Game;
  readonly row: Row;
  readonly node: SourceMap;
}

/**
 * Reads and checks one unsaved row against a game that is already loaded, at a cost that does not grow with the game.
 * What the row does to other rows and to totals is left to the full check that follows.
 */
export function draftRow(
  base: Game,
  collection: Collection,
  saved: Row | undefined,
  values: Values,
  problems: Problems,
): DraftRow | undefined {
  // Pictures are looked for beside the file that the row is in.
  const file = (saved ?? collection.rows.at(-1))?.span.file ?? base.span.file;
  let line = FIRST_DRAFT_LINE;
  const draft = typedFor(draftOfPlain(pruned(values) || {}), recordField(collection.columns));
  const node = nodeOf(draft, () => ({ file, line: line++, column: 1 }));
  if (node.kind !== 'map') return undefined;

  const context = contextOf(base, problems);
  const drafts = [{ node, batch: batchOf([node]), address: { file, path: [] } }];
  const [row] = buildRows(drafts, collection, context, { namedBy: (saved ?? collection.rows.at(-1))?.namedBy });
  if (!row) return undefined;
  row.settleAll();

  const rows = saved ? collection.rows.map((other) => (other === saved ? row : other)) : [...collection.rows, row];
  const withRow = <T extends Collection>(other: T): T => (other.key === collection.key ? { ...other, rows } : other);
  const game = { ...base, components: base.components.map(withRow), tables: base.tables.map(withRow) };
  if (!checkTexts(game, row.texts, problems)) row.broken = true;
  // Other rows still point at the saved row, so a table's checks would count them wrongly.
  const component = game.components.find(({ key }) => key === collection.key);
  if (component) runEachChecks(base, component, (other) => other === row, problems);
  return { game, row, node };
}

function nodeOf(draft: Draft, nextSpan: () => Span): SourceNode {
  const span = nextSpan();
  if (draft.kind === 'scalar') return new FixedScalar(draft.text, draft.value, false, span);
  if (draft.kind === 'list') return { kind: 'list', span, items: draft.items.map((item) => nodeOf(item, nextSpan)) };
  const entries = draft.entries.map(({ key, value }) => {
    const inner = nodeOf(value, nextSpan);
    return { key, keySpan: inner.span, value: inner };
  });
  return { kind: 'map', span, entries };
}
