import type { Problems } from '../diagnostics/problems.ts';
import { attempt } from '../formula/fault.ts';
import { compileFormula, evaluate } from '../formula/formula.ts';
import { asList } from '../formula/term.ts';
import { single } from '../formula/types.ts';
import { NUMBER, type Value } from '../formula/value.ts';
import type { Game, Row } from '../game/game.ts';
import { asScalar, child, entriesOf, scalarAt, scalarsOf } from '../game/nodes.ts';
import type { SourceNode } from '../source/node.ts';
import { Compiler } from './compile/compiler.ts';
import { compileRounds, compileSetup } from './compile/flow.ts';
import type { Unit } from './machine.ts';
import { type Expectation, readExpectations } from './report/expectations.ts';
import { readPlay } from './source.ts';
import { type DeckInPlay, Declaring } from './table/declaring.ts';
import { layTable } from './table/lay.ts';
import { Table } from './table/table.ts';

/** What a seat knows is kept as one bit of a small integer. */
export const MOST_PLAYERS = 30;

/** A game's rules, compiled for one number of players, with the table that they play on. */
export interface Rules
  extends Pick<
    Compiler,
    'game' | 'table' | 'machine' | 'clock' | 'zones' | 'settings' | 'actions' | 'uses' | 'played'
  > {
  readonly main: Unit;
  /** Each is of `me`. */
  readonly score?: () => Value;
  readonly aim?: () => Value;
  readonly measures: ReadonlyMap<string, () => Value>;
  readonly expectations: readonly Expectation[];
  readonly leftOut: readonly string[];
}

export interface RulesOptions {
  readonly players: number;
  /** In place of the rows that `deck:` gives. With `all`, every printed piece is in play. */
  readonly deck?: DeckInPlay | 'all';
}

export function usualPlayers({ players }: Game): number {
  return Math.min(MOST_PLAYERS, Math.max(1, players?.min ?? 2));
}

/** Nothing where the rules have an error, or the game has none that run. */
export function compileRules(game: Game, options: RulesOptions, problems: Problems): Rules | undefined {
  const errors = problems.errorCount;
  const compiler = openRules(game, options, problems);
  if (!compiler) return undefined;
  const { root, names, machine } = compiler;
  const main = compiler.unit('main', (block) => {
    compileSetup(block);
    compileRounds(block);
  });
  const number = (node: SourceNode | undefined) => {
    const source = asScalar(node);
    return source && names.read(source, names.scope, NUMBER)?.read;
  };
  const score = number(child(root, 'score'));
  const aim = number(child(child(root, 'playtest'), 'aim')) ?? score;
  const measures = new Map<string, () => Value>();
  for (const { key, value } of entriesOf(child(root, 'measures'))) measures.set(key, number(value) ?? (() => 0));
  const expectations = readExpectations(root, game, problems);
  attempt(() => {
    compiler.compileWaiting();
    compiler.checkUnused(problems.errorCount === errors && !problems.hasErrors);
  }, problems);
  if (problems.errorCount > errors) return undefined;
  machine.seal();
  const leftOut = [...scalarsOf(child(root, 'left_out')).map(({ text }) => text), ...withoutEffects(compiler)];
  const { table, clock, zones, settings, actions, uses, played } = compiler;
  return {
    game,
    table,
    machine,
    clock,
    zones,
    settings,
    actions,
    uses,
    played,
    main,
    score,
    aim,
    measures,
    expectations,
    leftOut,
  };
}

/** The table and the names, with no steps compiled yet. */
export function openRules(game: Game, { players, deck }: RulesOptions, problems: Problems): Compiler | undefined {
  const root = readPlay(game, problems);
  if (!root) return undefined;
  const usual = usualDeck(root, game, problems);
  const declaring = new Declaring(
    game,
    root,
    new Table(players),
    deck === 'all' ? undefined : (deck ?? usual),
    problems,
  );
  const laid = layTable(declaring);
  return laid && new Compiler(declaring, laid);
}

function usualDeck(root: SourceNode, game: Game, problems: Problems): DeckInPlay | undefined {
  const source = scalarAt(root, 'deck');
  const formula = source && compileFormula(source, game.scope, problems);
  if (!formula || single(formula.type).kind === 'unknown') return undefined;
  const component = game.components.find(({ key }) => key === (single(formula.type) as Row['type']).collection);
  if (!component) {
    return problems.error('formula-type', source.span, '`deck` must give rows of a component', {
      hint: 'write it like `deck: cards where starter`',
    });
  }
  const rows = asList(evaluate(formula, game.scope, problems) ?? null) as readonly Row[];
  const copies = game.decks.find(({ from }) => from === component)?.copies;
  return { component: component.key, copies: new Map(rows.map((row) => [row, copies ?? row.copies])) };
}

function withoutEffects({ table }: Compiler): string[] {
  return table.designs
    .filter(({ row, pieces }) => row.isHomeMade && !row.play && pieces.length > 0)
    .map(({ row }) => `The home-made card ${row.name} has no \`play\`, so it does nothing.`);
}
