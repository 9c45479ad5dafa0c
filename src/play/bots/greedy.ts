import type { Chance } from '../../units/random.ts';
import { BLOCKED, COMMITTED, DECIDING, OVER } from '../machine.ts';
import type { Rules } from '../rules.ts';
import { imagine, leadsOf, shareOf, thinking } from './bot.ts';

/** How many ways of finishing an action it tries at one decision, over all the options. */
const TRIES = 60;
const MOST_DECISIONS = 100;
const WIN = 1e12;

/** Takes the option that can leave it furthest ahead by the end of this action. It expects no reactions. */
export const greedyBot = thinking((rules, legal, random) => {
  const { machine } = rules;
  const me = machine.chooser;
  imagine(machine, random);
  const mark = machine.mark();
  const tries = Math.ceil(TRIES / legal.length);
  let [best, bestWorth] = [legal[0] as number, -Infinity];
  for (const index of random.shuffled(legal)) {
    for (let attempt = 0; attempt < tries; attempt++) {
      const luck = random.state;
      const status = finishAction(rules, index, random);
      let worth = -Infinity;
      if (status === OVER && machine.winners.length > 0) worth = WIN * (shareOf(rules, me) || -1);
      else if (status !== BLOCKED) worth = leadsOf(rules)[me.index] as number;
      machine.undo(mark);
      if (worth > bestWorth) [best, bestWorth] = [index, worth];
      // Nothing was left to choose, so another try would go the same way.
      if (random.state === luck) break;
    }
  }
  return best;
});

function finishAction({ machine }: Rules, index: number, random: Chance): number {
  let status = machine.pursue(index, random);
  for (let decisions = 0; decisions < MOST_DECISIONS; decisions++) {
    while (status === COMMITTED) status = machine.run();
    if (status !== DECIDING || (machine.actions === 0 && machine.decision.kind === 'action')) break;
    const pass = machine.decision.kind === 'reaction' ? machine.options.indexOf(null) : -1;
    status = pass >= 0 ? machine.choose(pass) : machine.wander(random);
    if (status === BLOCKED) status = machine.giveUp();
  }
  return status;
}
