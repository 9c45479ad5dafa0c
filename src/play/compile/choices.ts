import type { Span } from '../../diagnostics/diagnostic.ts';
import { formatValue } from '../../formula/format.ts';
import type { Value } from '../../formula/value.ts';
import { BLOCKED, type Decision } from '../machine.ts';
import { NOTHING } from '../table/table.ts';
import { Thing } from '../table/things.ts';
import type { Block } from './block.ts';
import type { Sentence } from './sentence.ts';

interface Choice {
  readonly name: string;
  readonly span: Span;
  /** Where what is picked goes. It is blank if there was nothing to pick. */
  readonly slot: number;
  options(): Value;
  /** With nothing to pick, the action is not legal. */
  readonly isNeeded: boolean;
  readonly mayPass?: boolean;
  readonly chooser?: () => Value;
}

export function emitChoice({ name, span, slot, options, isNeeded, mayPass, chooser }: Choice, block: Block): Decision {
  const { table, machine } = block.compiler;
  const after = { at: 0 };
  const take = (option: Value): number => {
    table.set(table.frame + slot, option);
    if (table.lines) table.say('move', `${machine.chooser.name} chooses ${name}: ${formatValue(option) || 'none'}.`);
    return after.at;
  };
  const decision: Decision = { kind: 'choice', name, span, otherwise: after, areAlike: false, take };
  block.emit(() => {
    const list = (options() ?? NOTHING) as readonly Value[];
    if (list.length === 0) {
      table.set(table.frame + slot, null);
      return isNeeded ? BLOCKED : undefined;
    }
    const status = machine.decide(
      decision,
      mayPass ? [...list, null] : list,
      (chooser?.() ?? undefined) as Thing | undefined,
    );
    const first = list[0];
    // Whoever picks among pieces sees them.
    if (first instanceof Thing && first.design >= 0) table.show(list as readonly Thing[], 1 << machine.chooser.index);
    return status;
  });
  block.place(after);
  return decision;
}

export function compileChoose({ verb, object, parts, span }: Sentence, block: Block): void {
  const { table } = block.compiler;
  const [from, by] = [parts.get('from') ?? object, parts.get('by')];
  const { item, read: options } = block.list(from);
  const chooser = by && block.read(by, table.players.type).read;
  // A name that was given before may be read by an earlier step of a loop.
  const isNew = !block.variables.has(object.text);
  const { slot, choices } = block.declare(object, item);
  const mayPass = verb === 'may choose';
  const isNeeded = block.setting.isPending && !mayPass;
  if (!parts.has('at random')) {
    const name = object.text.replaceAll('_', ' ');
    const decision = emitChoice({ name, span, slot, options, isNeeded, mayPass, chooser }, block);
    if (isNew) choices?.push(Object.assign(decision, { areAlike: true }));
    return;
  }
  block.emit(() => {
    const list = (options() ?? NOTHING) as readonly Value[];
    if (list.length === 0 && isNeeded) return BLOCKED;
    table.set(table.frame + slot, list[table.random.below(list.length)] ?? null);
  });
}
