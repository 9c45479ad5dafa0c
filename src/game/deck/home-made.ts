import type { Problems } from '../../diagnostics/problems.ts';
import { fieldName } from '../../source/field-name.ts';
import type { SourceMap } from '../../source/node.ts';
import { scalarOf } from '../../source/plain.ts';
import type { Context } from '../context.ts';
import type { Component, DeckRules, Game, Row } from '../game.ts';
import { Lazy } from '../lazy.ts';
import { isBlank, quoted } from '../nodes.ts';
import { buildRows } from '../rows/build.ts';
import { withCopiesNamed } from '../rows/copies.ts';
import { batchOf } from '../rows/items.ts';
import type { GameRow } from '../rows/row.ts';
import { checkTexts } from '../text.ts';
import { usualCopies } from './card.ts';
import { spellingsOf } from './card-names.ts';
import { contextOf, runEachChecks } from './late-rows.ts';

interface HomeMade {
  /** The game with these cards added to the deck's component, so that text can refer to them. */
  readonly game: Game;
  readonly component: Component;
  /** Those that a deck can list: each has a name of its own. */
  readonly rows: readonly Row[];
}

/** Reads a deck's `custom:` cards as rows of the game, and holds them to its fields and its `each` checks. */
export function readHomeMade(nodes: readonly SourceMap[], base: Game, rules: DeckRules, problems: Problems): HomeMade {
  const { from } = rules;
  if (nodes.length === 0) return { game: base, component: from, rows: [] };
  const built = buildHomeMade(
    nodes.filter((node) => hasName(node, problems)),
    base,
    rules,
    problems,
  );
  for (const row of built) row.settleAll();
  const rows = withOwnNames(built, from.rows, problems);
  const component = { ...from, rows: [...from.rows, ...rows] };
  const game = { ...base, components: base.components.map((other) => (other === from ? component : other)) };
  for (const row of built) if (!checkTexts(game, row.texts, problems)) row.broken = true;

  runEachChecks(base, component, (row) => row.isHomeMade, problems);
  return { game, component, rows };
}

function hasName(node: SourceMap, problems: Problems): boolean {
  if (node.entries.some(({ key, value }) => fieldName(key) === 'name' && !isBlank(value))) return true;
  problems.error('key-missing', node.span, 'a home-made card needs `name`', {
    hint: 'add it, such as `name: My Card`',
  });
  return false;
}

function buildHomeMade(
  nodes: readonly SourceMap[],
  game: Game,
  rules: DeckRules,
  problems: Problems,
): readonly GameRow[] {
  const { from } = rules;
  const loaded = contextOf(game, problems);
  const context: Context = {
    ...loaded,
    isLoneFile: false,
    // One home-made card may refer to another.
    rowsOf: (key) => (key === from.key ? (withOwn.get() ?? { key, rows: [], incomplete: true }) : loaded.rowsOf(key)),
  };
  const own = new Lazy(context, from.key, rules.span, () => {
    const batch = batchOf(nodes);
    const copies = usualCopies(rules);
    const { drafts } = withCopiesNamed(
      nodes.map((node) => ({ node, batch })),
      { declared: from.fields },
      problems,
    );
    const counted = drafts.map((draft) => ({ ...draft, node: withCopies(draft.node, copies) }));
    return buildRows(counted, from, context, { besides: from.rows });
  });
  const withOwn = new Lazy(context, from.key, rules.span, () => ({
    ...from,
    rows: [...from.rows, ...(own.get() ?? [])],
  }));
  return own.get() ?? [];
}

function withCopies(node: SourceMap, copies: number): SourceMap {
  if (node.entries.some(({ key }) => fieldName(key) === 'copies')) return node;
  return {
    ...node,
    entries: [...node.entries, { key: 'copies', keySpan: node.span, value: scalarOf(copies, node.span) }],
  };
}

function withOwnNames(rows: readonly GameRow[], official: readonly Row[], problems: Problems): GameRow[] {
  const owners = new Map(official.flatMap((row) => spellingsOf(row).map((spelling) => [spelling, row] as const)));
  return rows.filter((row) => {
    const owner = spellingsOf(row)
      .map((spelling) => owners.get(spelling))
      .find((other) => other !== undefined);
    if (!owner) for (const spelling of spellingsOf(row)) owners.set(spelling, row);
    else {
      const whose = owner.isHomeMade
        ? `the home-made card on line ${owner.span.line}`
        : `the game’s card ${quoted(owner.name)}`;
      problems.error('deck-name-taken', row.spanOf(['name']), `${quoted(row.name)} shares a name with ${whose}`, {
        hint: 'give your card a name of its own, here and under `cards`',
      });
    }
    return !owner;
  });
}
