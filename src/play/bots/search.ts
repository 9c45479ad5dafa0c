// Monte Carlo tree search over what one seat knows: each try deals the unseen pieces anew, and all tries share one tree.
import { keyOf } from '../../formula/compare.ts';
import type { Value } from '../../formula/value.ts';
import type { Chance } from '../../units/random.ts';
import { BLOCKED, COMMITTED, DECIDING, type Machine, OVER, RESTING, type Status } from '../machine.ts';
import type { Rules } from '../rules.ts';
import { Thing } from '../table/things.ts';
import { imagine, leadsOf, shareOf, thinking } from './bot.ts';

const EXPLORATION = 0.7;
/** How many decisions a try looks ahead, where there is an aim to judge by, and where there is only the end. */
const HORIZON = 10;
const BLIND_HORIZON = 400;

class Node {
  readonly children = new Map<Value, Node>();
  visits = 0;
  /** How often it was among the options. */
  offers = 0;
  /** For whoever chose it. */
  reward = 0;
}

export const searchBot = thinking((rules, legal, random) => {
  const { machine, settings } = rules;
  const [root, mark, search] = [new Node(), machine.mark(), new Search(rules, random)];
  for (let tries = 0; search.decisions < settings.effort || tries < 2 * legal.length; tries++) {
    imagine(machine, random);
    search.explore(root);
    machine.undo(mark);
  }
  const standing = (index: number): number => {
    const { visits = 0, reward = 0 } = root.children.get(keyAt(machine, index)) ?? {};
    return visits + reward / (visits + 1);
  };
  return legal.reduce((best, index) => (standing(index) > standing(best) ? index : best));
});

function keyAt({ options }: Machine, index: number): Value {
  const option = options[index] as Value;
  return typeof option !== 'object' || option === null || option instanceof Thing ? option : keyOf(option);
}

class Search {
  decisions = 0;
  /** The leads that tries are compared with, and how far they have strayed from those. */
  #leads: readonly number[] | undefined;
  #strayed = 0;
  #judged = 0;

  constructor(
    private readonly rules: Rules,
    private readonly random: Chance,
  ) {}

  explore(root: Node): void {
    const { machine, aim } = this.rules;
    this.#leads ??= leadsOf(this.rules);
    const path: { readonly node: Node; readonly seat: number }[] = [];
    let node: Node | undefined = root;
    let status: Status = DECIDING;
    let left = aim ? HORIZON : BLIND_HORIZON;
    this.decisions++;
    while (status !== OVER && (left > 0 || machine.isPending)) {
      if (status === COMMITTED || status === RESTING) {
        status = machine.run();
        continue;
      }
      const [index, child]: readonly [number, Node] | [] = node && machine.options.length > 1 ? this.#select(node) : [];
      if (index !== undefined && child) {
        path.push({ node: child, seat: machine.chooser.index });
        node = child.visits > 0 ? child : undefined;
        status = machine.choose(index);
      } else if (node && machine.options.length === 1 && machine.isLegal(0)) status = machine.choose(0);
      else status = machine.wander(this.random);
      if (status === BLOCKED && machine.isPending) return;
      if (status === BLOCKED) status = machine.giveUp();
      left--;
      this.decisions++;
    }
    const rewards = this.#rewards(status);
    for (const { node: passed, seat } of path) {
      passed.visits++;
      passed.reward += rewards[seat] as number;
    }
  }

  /** The most promising option that is legal in this deal. One that has never been tried comes first. */
  #select({ children }: Node): readonly [number, Node] | [] {
    const { machine } = this.rules;
    const ranked = machine.options.map((_, index) => {
      const key = keyAt(machine, index);
      const child = children.get(key) ?? new Node();
      if (child.offers++ === 0) children.set(key, child);
      const { visits, reward, offers } = child;
      // A square root is exact on every machine, as a logarithm is not.
      const promise =
        visits === 0
          ? 9 + this.random.fraction()
          : reward / visits + EXPLORATION * Math.sqrt(Math.sqrt(offers) / visits / 2);
      return { index, child, promise };
    });
    const found = ranked.sort((a, b) => b.promise - a.promise).find(({ index }) => machine.isLegal(index));
    return found ? [found.index, found.child] : [];
  }

  #rewards(status: Status): number[] {
    const { table, machine } = this.rules;
    if (
      status === OVER &&
      machine.outcome === 'finished' &&
      (table.players.things.length > 1 || !this.rules.aim || machine.winners.length > 0)
    )
      return table.players.things.map((player) => shareOf(this.rules, player));
    const gains = leadsOf(this.rules).map((lead, seat) => lead - (this.#leads?.[seat] as number));
    for (const gain of gains) this.#strayed += Math.abs(gain);
    this.#judged += gains.length;
    const usual = this.#strayed / this.#judged || 1;
    return gains.map((gain) => 0.5 + (0.5 * gain) / (Math.abs(gain) + usual));
  }
}
