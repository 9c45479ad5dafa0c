import type { Chance } from '../../units/random.ts';
import { BLOCKED, type Machine, type Status } from '../machine.ts';
import type { Rules } from '../rules.ts';
import type { Thing } from '../table/things.ts';

/** Makes the decision that the machine is at, or several in a row. It is `BLOCKED` if no option is legal. */
export type Bot = (rules: Rules, random: Chance) => Status;

export const randomBot: Bot = ({ machine }, random) => machine.wander(random);

/** A bot that picks among the legal options. Whatever it does to the table while it thinks is undone. */
export function thinking(pick: (rules: Rules, legal: readonly number[], random: Chance) => number): Bot {
  return (rules, random) => {
    const { machine, table } = rules;
    const legal = machine.legalOptions();
    if (legal.length <= 1) return legal[0] === undefined ? BLOCKED : machine.choose(legal[0]);
    const [mark, { lines }] = [machine.mark(), table];
    table.lines = undefined;
    const index = pick(rules, legal, random);
    machine.undo(mark);
    machine.refuel();
    table.lines = lines;
    return machine.choose(index);
  };
}

/** Puts the bot in a world that looks the same from its seat. It never looks ahead in the real one. */
export function imagine(machine: Machine, random: Chance): void {
  machine.refuel();
  machine.table.imagine(machine.chooser, random, machine.top);
}

/** Of a game that is over, from 0 to 1. A draw, or no end at all, is worth an even share. */
export function shareOf({ table, machine: { winners } }: Rules, player: Thing): number {
  const { length } = table.players.things;
  if (winners.length === 0) return length === 1 ? 0 : 1 / length;
  if (winners.length === length) return 1;
  return winners.includes(player) ? 1 / winners.length : 0;
}

/** A bot minds its best rival less than itself, or else it would never do what helps them both. */
const RIVALRY = 0.5;

/** For each player, their aim less some of the best of the others'. */
export function leadsOf({ table, aim }: Rules): number[] {
  const aims = table.players.things.map((player) => (aim ? (table.as(player, aim) as number) : 0));
  if (aims.length === 1) return aims;
  const [best = 0, second = 0] = aims.toSorted((a, b) => b - a);
  return aims.map((own) => own - RIVALRY * (own === best ? second : best));
}
