import type { BotName } from '../game/schema/play-schema.ts';
import { Chance } from '../units/random.ts';
import { type Bot, randomBot } from './bots/bot.ts';
import { greedyBot } from './bots/greedy.ts';
import { searchBot } from './bots/search.ts';
import { BLOCKED, DECIDING, OVER, RESTING } from './machine.ts';
import type { Rules } from './rules.ts';

export const BOT_OF: Readonly<Record<BotName, Bot>> = { random: randomBot, greedy: greedyBot, search: searchBot };

/** With more, a bot has found something that it can do for ever. */
const MOST_DECISIONS_IN_A_TURN = 10_000;

/** The seed of each game of a run. The first has the run's own, so that any game can be played again alone. */
export function seedOf(run: number, index: number): number {
  return (run + Math.imul(index, 0x9e3779b9)) >>> 0;
}

/** Plays one game, and leaves the table as it ended. `bots` has one for each seat. Throws a formula's `Fault`. */
export function playMatch(rules: Rules, bots: readonly Bot[], seed: number): void {
  const { machine, table, clock } = rules;
  const random = new Chance(seed);
  random.state = random.seed();
  machine.begin(rules.main, random.seed());
  let [turn, decisions] = [0, 0];
  for (let status = machine.run(); status !== OVER; ) {
    if (status === RESTING && turn !== table.number(clock.turn)) {
      turn = table.number(clock.turn);
      decisions = 0;
      machine.refuel();
    }
    if (status !== DECIDING) status = machine.run();
    else if (++decisions > MOST_DECISIONS_IN_A_TURN) status = machine.end('unfinished') as typeof OVER;
    else {
      table.settle();
      machine.refuel();
      status = (bots[machine.chooser.index] as Bot)(rules, random);
      if (status === BLOCKED) status = machine.giveUp();
    }
  }
  if (machine.outcome === 'unfinished') table.say('heading', 'The game is stopped, unfinished.');
}
