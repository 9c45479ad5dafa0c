import { choice, DRAFT, type JsonSchema, list, map, named, TEXT_TYPES, text, textOrList } from './json-schema.ts';

export const BOTS = ['random', 'greedy', 'search'] as const;
export type BotName = (typeof BOTS)[number];

const MOST_TURNS = 100_000;
export const MOST_GAMES = 10_000_000;

const whole = (description: string, maximum: number): JsonSchema => ({
  description,
  type: 'integer',
  minimum: 1,
  maximum,
});

/** Steps are sentences, which their own checker reads. */
const steps = (description: string): JsonSchema => ({
  description,
  type: ['string', 'array', 'object'],
  examples: [['move 1 from deck to hand']],
});

const PARTS = {
  if: text('What must be true.', 'coins >= 2'),
  choose: steps('What is chosen before anything happens, such as `card from hand`.'),
  cost: steps('What must be paid in full, such as `2 from coins`.'),
  do: steps('What then happens.'),
};

const ON = textOrList('The event that it answers, with a name for each input, such as `attack(target)`.');

export const ACTION_PARTS = Object.keys(PARTS);

export const ROW_PLAY: JsonSchema = steps('What the row does when it is played: steps, or a map like an action’s.');

const ZONE = map(
  'A place for pieces.',
  {
    holds: { ...textOrList('The components whose pieces can be here.'), examples: ['cards'] },
    per: choice('Each player has one.', ['player']),
    seen: choice('Who may see what is here. Omitted: everyone.', ['everyone', 'owner', 'nobody']),
    refill: text('The zone that is shuffled into this one when it runs out.', 'discards'),
    grid: text('Spaces in columns and rows: a size, or a component that has a `grid`.', '3x3'),
    spaces: text('Spaces in a line: how many, or rows to have one each.', '40'),
  },
  ['holds'],
);

const COUNTER: JsonSchema = {
  ...map('Something that changes: its starting value, or a map that says more.', {
    per: text('Who has one: `player`, a component, or a zone that has spaces. Omitted: there is one.', 'player'),
    start: text('A formula for its first value. Omitted: 0, or blank.'),
    min: text('It never falls below this.'),
    max: text('Anything above this is lost.'),
    holds: text('For what is no number: `flag`, `player`, `text`, a component, a table, or a zone that has spaces.'),
    many: { description: 'It holds a list of them.', type: 'boolean' },
    lasts: choice('It goes back to its start when this ends.', ['turn', 'round']),
    tokens: text('The rows of the printed pieces that count it.', 'coins'),
    worth: text('What one of those tokens counts for. Omitted: 1.', 'value'),
    marker: text('The component of which each player stands one on what this holds.', 'pawns'),
  }),
  type: [...TEXT_TYPES, 'object'],
};

const ACTION: JsonSchema = {
  ...map('What a player can do: its steps, or a map that says more.', PARTS),
  type: ['object', 'array', 'string'],
};

const REACTION = map(
  'What any player can do when an event is announced.',
  { on: ON, must: { description: 'It happens whenever it can, with no say.', type: 'boolean' }, ...PARTS },
  ['on'],
);

const EXPECTATION: JsonSchema = {
  ...map(
    'A formula about the report, or a map that says more.',
    {
      rule: text('What must be true.', 'stuck = 0'),
      when: text('It applies only if this is true.', 'bots = "greedy"'),
      message: text('What it means, in words.'),
    },
    ['rule'],
  ),
  type: ['string', 'object'],
};

/** The shape of play.yaml. */
export const PLAY_SCHEMA: JsonSchema = {
  $schema: DRAFT,
  title: 'play.yaml',
  ...map('The rules of a game, in a form that cutsheet can play.', {
    deck: text('The rows in play, of a component that players build decks from.', 'cards where starter'),
    zones: named('The places for pieces.', ZONE, { deck: { holds: 'cards', seen: 'nobody' } }),
    counters: named('What is counted or remembered.', COUNTER, { coins: { per: 'player', start: 3 } }),
    values: named('Formulas about the table, by name.', text('A formula.'), { wealth: 'sum(hand.cost)' }),
    formulas: named('The same, with inputs.', text('A formula.'), { 'affords(card)': 'card.cost <= coins' }),
    routines: named('Steps with a name.', steps('Its steps.'), { 'draw(n)': 'move n from deck to hand' }),
    setup: steps('What happens before the first round.'),
    phases: named('The parts of a round, in order. Omitted: everyone takes a turn.', steps('Its steps.'), {
      Actions: 'take turns',
    }),
    turn: steps('A player’s turn. Omitted: one action.'),
    actions: named('What a player can do.', ACTION, { Work: 'add 2 to coins' }),
    reactions: named('What can be done out of turn.', REACTION, { Block: { on: 'attack', do: 'cancel' } }),
    score: text('A player’s score.', 'sum(tableau.stars)'),
    ties: textOrList('What settles a tie for the best score. The highest wins.'),
    win: text('A player wins as soon as this is true of them.', 'score >= 10'),
    end: text('The game ends after a turn or a phase if this is true.', 'blank(deck)'),
    rounds: text('The game ends after so many rounds.', '8'),
    playtest: map('How the game is playtested.', {
      games: whole('How many games, unless `--games` says.', MOST_GAMES),
      bots: choice('Which bots, unless `--bots` says.', BOTS),
      turns: whole('A game is unfinished after so many turns. Omitted: 1,000.', MOST_TURNS),
      aim: text('What bots try to raise. Omitted: the score.'),
      effort: whole('How many decisions the search bot tries before each of its own. Omitted: 5,000.', 1_000_000),
    }),
    measures: named('Numbers to report, worked out as each game ends.', text('A formula.'), { left: 'count(deck)' }),
    expect: list('What every playtest must show.', EXPECTATION),
    left_out: textOrList('The rules that these leave out or simplify, in words. The report lists them.'),
  }),
  patternProperties: { '^x-': { description: 'Passed over: a home for YAML anchors.' } },
};
