import type { Chance } from '../../units/random.ts';
import { BLOCKED, COMMITTED, DECIDING, OVER, type Status } from '../machine.ts';
import type { Rules } from '../rules.ts';
import type { Thing } from '../table/things.ts';
import { imagine, leadsOf, shareOf, thinking } from './bot.ts';

/** About how many ways of finishing an action it weighs at one decision. With fewer than that, it weighs them all. */
const WAYS = 100;
const MOST_DECISIONS = 100;
const WIN = 1e12;

/** Takes the option that can leave it furthest ahead by the end of this action. It expects no reactions. */
export const greedyBot = thinking((rules, legal, random) => {
  imagine(rules.machine, random);
  return new Lookahead(rules, rules.machine.chooser, random).best(legal, Math.max(WAYS, legal.length), 0).index;
});

class Lookahead {
  #weighed = 0;

  constructor(
    private readonly rules: Rules,
    private readonly me: Thing,
    private readonly random: Chance,
  ) {}

  /** What one option leaves of its share of the `ways` goes to those after it. Of equals, any may be picked. */
  best(indexes: readonly number[], ways: number, depth: number): { index: number; worth: number } {
    const { machine } = this.rules;
    const [mark, end] = [machine.mark(), this.#weighed + ways];
    const best = { index: indexes[0] as number, worth: -Infinity };
    let left = indexes.length;
    for (const index of this.random.shuffled(indexes)) {
      if (this.#weighed >= end && depth > 0) break;
      const worth = this.#worth(machine.choose(index), Math.max(1, Math.floor((end - this.#weighed) / left--)), depth);
      machine.undo(mark);
      if (worth === -Infinity && mark.decision.areAlike) break;
      if (worth > best.worth) Object.assign(best, { index, worth });
    }
    return best;
  }

  #worth(start: Status, ways: number, depth: number): number {
    const { rules, me } = this;
    const { machine } = rules;
    let status = start;
    for (let decisions = depth; decisions < MOST_DECISIONS; decisions++) {
      while (status === COMMITTED) status = machine.run();
      if (status !== DECIDING || (machine.actions === 0 && machine.decision.kind === 'action')) break;
      const pass = machine.decision.kind === 'reaction' ? machine.options.indexOf(null) : -1;
      if (pass >= 0) status = machine.choose(pass);
      else if (machine.chooser === me && ways > 1) {
        const { worth } = this.best([...machine.options.keys()], ways, decisions + 1);
        if (worth > -Infinity) return worth;
        status = BLOCKED;
      } else status = machine.wander(this.random);
      if (status === BLOCKED && !machine.isPending) status = machine.giveUp();
    }
    if (status === BLOCKED) return -Infinity;
    this.#weighed++;
    if (status === OVER && machine.winners.length > 0) return WIN * (shareOf(rules, me) || -1);
    return leadsOf(rules)[me.index] as number;
  }
}
