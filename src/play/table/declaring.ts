import { describeSpan, type Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { withNames } from '../../formula/formula.ts';
import type { Scope } from '../../formula/scope.ts';
import { NUMBER } from '../../formula/value.ts';
import type { Game, Row } from '../../game/game.ts';
import { checkName } from '../../game/names.ts';
import type { SourceEntry, SourceNode, SourceScalar } from '../../source/node.ts';
import type { Table } from './table.ts';
import type { Sort } from './things.ts';

/** The copies of each row that are in play, for one component. */
export interface DeckInPlay {
  readonly component: string;
  readonly copies: ReadonlyMap<Row, number>;
}

const KEPT_NAMES = ['box', 'it', 'actor'];

/** What is at hand while play.yaml's zones, counters and values are declared. */
export class Declaring {
  /** Names whose declaration has a reported error. Nothing more is said about them. */
  readonly faulty = new Set<string>();
  /** The game's names and `player_count`, for what is worked out before there is a table. */
  readonly setting: Scope;
  readonly #places = new Map<string, Span>();

  constructor(
    readonly game: Game,
    readonly root: SourceNode,
    readonly table: Table,
    readonly deck: DeckInPlay | undefined,
    readonly problems: Problems,
  ) {
    const count = { type: NUMBER, value: table.players.things.length };
    this.setting = withNames(new Map([['player_count', count]]), game.scope);
  }

  /** Tells `rename` of a text that may be the key of a component or a table. */
  observe(source: SourceScalar | undefined): void {
    if (source) this.game.scope.shared.observer?.book({ kind: 'component', value: source.text, span: source.span });
  }

  /** Whether the entry's key is free as a field of this sort. The table's and a player's are also names by themselves. */
  claim(entry: SourceEntry, sort: Sort): boolean {
    const { key, keySpan } = entry;
    if (!checkName(entry, this.problems)) return false;
    const { players, itself } = this.table;
    const isBare = sort === players || sort === itself.sort;
    const earlier = isBare ? this.#places.get(key) : undefined;
    const isTaken = isBare
      ? KEPT_NAMES.includes(key) || players.properties.has(key) || itself.sort.properties.has(key)
      : sort.properties.has(key);
    const isGames = isBare && [...this.game.scope.names()].includes(key);
    if (!earlier && !isTaken && !isGames) {
      if (isBare) this.#places.set(key, keySpan);
      return true;
    }
    let note = isBare ? 'it has its own meaning in the rules that run' : `\`${sort.name}\` has a field of that name`;
    if (isGames) note = 'game.yaml has a value, a component or a table of that name';
    if (earlier) note = `it is declared at ${describeSpan(earlier)}`;
    this.faulty.add(key);
    this.problems.error('name-repeated', keySpan, `the name \`${key}\` is already taken`, {
      notes: [note],
      hint: 'choose another name',
    });
    return false;
  }
}
