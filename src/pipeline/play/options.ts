import type { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { grouped } from '../../diagnostics/wording.ts';
import type { Game } from '../../game/game.ts';
import { quoted } from '../../game/nodes.ts';
import { BOTS, type BotName, MOST_GAMES } from '../../game/schema/play-schema.ts';
import { MOST_PLAYERS, usualPlayers } from '../../play/rules.ts';
import type { ForceOption } from '../destination.ts';
import type { RunOptions } from './run.ts';

export interface PlayOptions extends RunOptions, ForceOption {
  /** Default: the fewest that the game allows. */
  readonly players?: number;
  /** Default: what play.yaml says, else 1,000. */
  readonly games?: number;
  /** Default 1. */
  readonly seed?: number;
  /** `random`, `greedy` or `search`; or one for each seat, with commas between. */
  readonly bots?: string;
  /** New values by name, and rows' fields by `COMPONENT/ID.FIELD`, as they would be typed. No file is changed. */
  readonly set?: Readonly<Record<string, string | number | boolean>>;
  /** Puts the run's first game in `records`. Without `games`, that is the only one played. */
  readonly log?: boolean;
  /** A folder to write the report to. */
  readonly out?: string;
}

const MOST_THREADS = 256;

/** The number of players, if the options are sound. */
export function checkPlayOptions(game: Game, options: PlayOptions, problems: Problems): number | undefined {
  const errors = problems.errorCount;
  const within = (name: 'players' | 'games' | 'seed' | 'threads', least: number, most: number): void => {
    const value = options[name];
    if (value === undefined || (Number.isInteger(value) && value >= least && value <= most)) return;
    const range = least === most ? `${least}` : `a whole number from ${least} to ${grouped(most)}`;
    const hint =
      name === 'players' && game.players
        ? 'to try another number, change `players` in game.yaml'
        : `try \`--${name} ${Math.max(1, least)}\``;
    problems.error('option-invalid', undefined, `\`--${name}\` must be ${range}`, { hint });
  };
  within('players', Math.max(1, game.players?.min ?? 1), Math.min(MOST_PLAYERS, game.players?.max ?? MOST_PLAYERS));
  within('games', 1, MOST_GAMES);
  within('seed', 0, 2 ** 32 - 1);
  within('threads', 1, MOST_THREADS);
  const names = options.bots === undefined ? [] : botNames(options.bots);
  const players = options.players ?? usualPlayers(game);
  for (const name of names.filter((typed) => !BOTS.some((bot) => bot === typed)))
    problems.error('option-invalid', undefined, `there is no bot called ${quoted(name)}`, {
      hint: didYouMean(name, BOTS),
    });
  if (names.length > 1 && names.length !== players) {
    problems.error('option-invalid', undefined, `\`--bots\` names ${names.length} bots, for ${players} seats`, {
      hint: 'name one for all the seats, or one for each; `--players` sets how many there are',
    });
  }
  return problems.errorCount === errors ? players : undefined;
}

function botNames(typed: string): string[] {
  return typed.split(',').map((name) => name.trim());
}

export function botsBySeat(typed: string, players: number): BotName[] {
  const names = botNames(typed) as BotName[];
  return Array.from({ length: players }, (_, seat) => names[seat % names.length] as BotName);
}
