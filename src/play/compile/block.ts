import type { Span } from '../../diagnostics/diagnostic.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { failLimit } from '../../formula/fault.ts';
import { nameFault } from '../../formula/formula.ts';
import type { Scope } from '../../formula/scope.ts';
import type { PlacedText } from '../../formula/syntax.ts';
import { BOOLEAN, describeType, listOf, type Type, UNKNOWN, type Value } from '../../formula/value.ts';
import { quoted } from '../../game/nodes.ts';
import type { Label, Operation, Unit } from '../machine.ts';
import { LiveScope, suits, type TableFormula } from '../table/names.ts';
import type { Sort } from '../table/things.ts';
import type { Compiler } from './compiler.ts';
import { spanOfText } from './sentence.ts';

export interface Variable {
  readonly type: Type;
  /** Its place in the frame. */
  readonly slot: number;
  /** The choices that set it, so far. */
  readonly choices?: { areAlike: boolean }[];
}

/** The event that the steps answer: who announced it, then its inputs. */
export interface Answered {
  readonly name: string;
  readonly inputs: readonly Variable[];
}

export interface Setting {
  /** The steps choose and pay, and may still be undone. */
  readonly isPending: boolean;
  readonly event?: Answered;
  /** In a row's effect: the sort of `this`, and where it is. */
  readonly self?: { readonly sort: Sort; readonly slot: number };
  /** A card whose choices were made with the action's, and the slot that holds its frame. */
  readonly prepared?: { readonly name: string; readonly slot: number };
}

/** Steps that are being compiled, with the variables that they can see. */
export class Block {
  readonly scope: Scope;

  constructor(
    readonly compiler: Compiler,
    readonly unit: Unit,
    readonly setting: Setting,
    readonly variables = new Map<string, Variable>(),
  ) {
    const { names, table } = compiler;
    const { memory } = table;
    const outer = setting.self ? names.within(setting.self.sort, setting.self.slot) : names.scope;
    this.scope = new LiveScope(outer.shared, outer, {
      names: () => variables.keys(),
      find: (name) => {
        const variable = variables.get(name);
        if (!variable) return undefined;
        const { type, slot } = this.consult(variable);
        return { type, read: () => memory[table.frame + slot] as Value };
      },
    });
  }

  /** Notes that these steps read a variable. */
  consult(variable: Variable): Variable {
    if (this.setting.isPending) for (const choice of variable.choices ?? []) choice.areAlike = false;
    return variable;
  }

  /** For steps whose variables end with them. */
  inner(): Block {
    return new Block(this.compiler, this.unit, this.setting, new Map(this.variables));
  }

  /** The same variables, under another setting. */
  with(setting: Partial<Setting>): Block {
    return new Block(this.compiler, this.unit, { ...this.setting, ...setting }, this.variables);
  }

  emit(operation: Operation): void {
    const { machine, root } = this.compiler;
    if (machine.operations.push(operation) > LIMITS.playCode.most)
      failLimit('playCode', root.span, 'this game', 'put steps that many cards share in a routine');
  }

  /** Puts a label at the next operation. */
  place(label: Label = { at: 0 }): Label {
    label.at = this.compiler.machine.operations.length;
    return label;
  }

  slot(): number {
    return this.unit.size++;
  }

  /** A name that is given again keeps its place, so that two branches can both set it. */
  declare(name: PlacedText, type: Type): Variable {
    const { problems } = this.compiler;
    const [span, earlier, fault] = [spanOfText(name), this.variables.get(name.text), nameFault(name.text)];
    if (fault) problems.error('name-invalid', span, `${quoted(name.text)} cannot be a name`, { hint: fault });
    if (earlier && suits(type, earlier.type)) return earlier;
    if (earlier) {
      const message = `\`${name.text}\` is already ${describeType(earlier.type)}, so it cannot be ${describeType(type)}`;
      problems.error('name-repeated', span, message, { hint: 'choose another name' });
    }
    const variable = { type, slot: this.slot(), choices: [] };
    this.variables.set(name.text, variable);
    return variable;
  }

  /** After a fault, a stand-in that fits anything, so that the other steps are still checked. */
  read(source: PlacedText, expected?: Type): TableFormula {
    const node = { kind: 'literal', value: 0, source, start: 0, end: source.text.length, height: 1 } as const;
    const faulty = { type: UNKNOWN, node, span: spanOfText(source), isRolled: false, read: () => null };
    return this.compiler.names.read(source, this.scope, expected) ?? faulty;
  }

  /** True only where it is neither false nor blank. */
  condition(source: PlacedText): () => Value {
    return this.read(source, BOOLEAN).read;
  }

  /** One thing counts as a list of one. */
  list(source: PlacedText, of: Type = UNKNOWN): TableFormula & { readonly item: Type } {
    const reading = this.read(source, listOf(of));
    return { ...reading, item: reading.type.kind === 'list' ? reading.type.of : reading.type };
  }

  /** Emits a loop that runs `body` with each item of a list in a slot. The list is read once. */
  each(list: () => Value, slot: number, span: Span, body: () => void): void {
    const { table, machine } = this.compiler;
    const [items, next, end] = [this.slot(), this.slot(), { at: 0 }];
    this.emit(() => {
      table.set(table.frame + items, list() ?? []);
      table.set(table.frame + next, 0);
    });
    const top = this.place();
    this.emit(() => {
      const { frame, memory } = table;
      const all = memory[frame + items] as readonly Value[];
      const index = table.number(frame + next);
      if (index >= all.length) return end.at;
      machine.burn(span);
      table.set(frame + next, index + 1);
      table.set(frame + slot, all[index] as Value);
    });
    body();
    this.emit(() => top.at);
    this.place(end);
  }

  /** Emits a loop that runs `body` so many times. */
  times(count: () => Value, span: Span, body: () => void): void {
    const { table, machine } = this.compiler;
    const [left, end] = [this.slot(), { at: 0 }];
    this.emit(() => table.set(table.frame + left, count()));
    const top = this.place();
    this.emit(() => {
      const remaining = table.number(table.frame + left);
      if (remaining < 1) return end.at;
      machine.burn(span);
      table.set(table.frame + left, remaining - 1);
    });
    body();
    this.emit(() => top.at);
    this.place(end);
  }

  /** Emits `body` between saving something and putting it back. */
  keeping(get: () => Value, put: (value: Value) => void, body: () => void): void {
    const { table } = this.compiler;
    const slot = this.slot();
    this.emit(() => table.set(table.frame + slot, get()));
    body();
    this.emit(() => void put(table.memory[table.frame + slot] as Value));
  }
}
