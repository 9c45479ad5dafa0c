import { describeSpan, type Located, type Span } from '../diagnostics/diagnostic.ts';
import { Problems } from '../diagnostics/problems.ts';
import { counted } from '../diagnostics/wording.ts';
import { checkWhole } from './check.ts';
import { overOutcomes } from './dice.ts';
import { attempt } from './fault.ts';
import { shortened } from './format.ts';
import { parse } from './parse.ts';
import type { Scope } from './scope.ts';
import { rollsApart } from './spread.ts';
import { type FormulaSource, type Node, type NodeOf, placed, quoted, sizeOf, spanOf } from './syntax.ts';
import { type Context, type Frame, faulty, noteLive, reject, runAll, type Term } from './term.ts';
import { nameFault } from './tokens.ts';
import { diceOf, single } from './types.ts';
import { describeType, type Type, UNKNOWN, type Value } from './value.ts';

/** An entry of `formulas:`. */
export interface FormulaDefinition {
  /** The key, such as `price(power)`. */
  readonly signature: Located;
  readonly body: FormulaSource;
}

/** A checked body is kept for each mix of input types, so checking one costs far more than running it. */
const STEPS_PER_CHECKED_NODE = 200;

/** A game's own function. Its body sees its inputs and the game, but not the row that calls it. */
export class NamedFormula {
  readonly #bodies = new Map<string, { readonly term?: Term; readonly faults: Problems }>();
  #isSound: boolean | undefined;

  constructor(
    readonly name: string,
    readonly span: Span,
    private readonly inputs: readonly string[],
    /** Absent where the definition could not be read. */
    private readonly body: Node | undefined,
    private readonly game: { readonly scope: () => Scope; readonly checking: NamedFormula[] },
  ) {}

  /** Finds the faults that the body has whatever its inputs are. */
  checkAlone(problems: Problems): boolean {
    this.#isSound ??=
      this.#checkBody(
        this.inputs.map(() => UNKNOWN),
        problems,
      ) !== undefined;
    return this.#isSound;
  }

  checkCall(node: NodeOf<'call'>, context: Context): Term {
    const parts = node.inputs.map((input) => context.check(input, context));
    if (!this.body) return faulty(node, context);
    const { checking } = this.game;
    if (checking.includes(this)) {
      const loop = [...checking.slice(checking.indexOf(this)), this].map(({ name }) => name).join(' → ');
      const message = `the formula \`${this.name}\` needs itself: ${shortened(loop)}`;
      return reject(
        context,
        'formula-recursive',
        node,
        message,
        'a formula cannot repeat; try `sum(range(1, n), it * it)`',
      );
    }
    if (parts.length !== this.inputs.length) {
      const message = `\`${this.name}\` takes ${counted(this.inputs.length, 'input')}, not ${parts.length}`;
      return reject(context, 'formula-inputs', node, message, `write \`${this.name}(${this.inputs.join(', ')})\``);
    }
    if (!this.checkAlone(context.problems) || !rollsApart(node, parts, context)) return faulty(node, context);
    const body = this.#bodyFor(node, parts, context);
    if (!body) return faulty(node, context);
    if (body.isLive) noteLive(context);

    const isRolled = parts.some((part) => part.type.kind === 'dice');
    const isHand = body.type.kind === 'dice' && body.type.of.kind === 'list';
    if (isRolled && (isHand || body.type.kind === 'list' || single(body.type).kind === 'record')) {
      const message = `\`${this.name}\` gives ${describeType(body.type)}, so it cannot be given a dice roll`;
      return reject(context, 'formula-type', node, message, 'make it give a number, text, or true or false');
    }
    const { node: bodyNode, run: runBody } = body;
    const runs = parts.map((part) => part.run);
    const apply = (inputs: readonly Value[], frame: Frame): Value => {
      frame.budget.spend(2, node);
      return frame.budget.inside(bodyNode, runBody, frameOfCall(frame, inputs));
    };
    const run = (frame: Frame): Value => {
      const values = runAll(runs, frame);
      return isRolled
        ? overOutcomes(values, (inputs) => apply(inputs, frame), frame.budget, node)
        : apply(values, frame);
    };
    return { node, type: isRolled ? diceOf(body.type) : body.type, parts, body, run };
  }

  /** An input of the wrong type is the caller's fault, so it is reported at the call. */
  #bodyFor(call: Node, parts: readonly Term[], { problems }: Context): Term | undefined {
    const types = parts.map(({ type }) => (type.kind === 'dice' ? type.of : type));
    const key = types.map(typeKey).join();
    let checked = this.#bodies.get(key);
    if (!checked) {
      const faults = new Problems();
      checked = { term: this.#checkBody(types, faults), faults };
      this.#bodies.set(key, checked);
    }
    for (const fault of checked.faults.list) {
      if (fault.code !== 'formula-type') {
        problems.add(fault);
        continue;
      }
      const notes = [fault.notes?.[0] ?? fault.message, `\`${this.name}\` is defined at ${describeSpan(this.span)}`];
      const message = `${quoted(call)} gives \`${this.name}\` an input that it cannot use`;
      problems.error('formula-type', spanOf(call), message, { notes, hint: fault.hint });
    }
    return checked.term;
  }

  #checkBody(types: readonly Type[], problems: Problems): Term | undefined {
    const { body } = this;
    if (!body) return undefined;
    const scope = this.game.scope();
    const inputs = new Map(this.inputs.map((name, index) => [name, types[index] ?? UNKNOWN]));
    this.game.checking.push(this);
    const term = attempt(() => {
      scope.shared.budget.spend(STEPS_PER_CHECKED_NODE * sizeOf(body), body);
      return checkWhole(body, scope, inputs, problems);
    }, problems);
    this.game.checking.pop();
    return term;
  }
}

/** A body runs with its inputs, and with only the game's names. */
export function frameOfCall({ scope, budget }: Frame, inputs: readonly Value[]): Frame {
  return { scope: scope.shared.root, budget, inputs, items: [], hands: undefined };
}

export function readDefinitions(
  definitions: readonly FormulaDefinition[],
  scope: () => Scope,
  problems: Problems,
): Map<string, NamedFormula> {
  const formulas = new Map<string, NamedFormula>();
  const game = { scope, checking: [] };
  for (const { signature, body } of definitions) {
    const [, head = '', list] = /^([^(]*)(?:\(([^()]*)\)$)?/.exec(signature.value.trim()) ?? [];
    const name = head.trim();
    const inputs = list?.trim() ? list.split(',').map((input) => input.trim()) : [];
    const earlier = formulas.get(name);
    const fault = earlier
      ? `\`${name}\` is already defined at ${describeSpan(earlier.span)}`
      : signatureFault(name, list === undefined ? undefined : inputs);
    if (fault) {
      const hint =
        'give each formula its own name and its inputs, as in `price(power, bonus)`; one with no inputs can go under `values`';
      problems.error('formula-definition', signature.span, fault, { hint });
    }
    const node = attempt(() => parse(placed(body)), problems);
    if (!earlier) formulas.set(name, new NamedFormula(name, signature.span, inputs, fault ? undefined : node, game));
  }
  return formulas;
}

function signatureFault(name: string, inputs: readonly string[] | undefined): string | undefined {
  if (!inputs) return `the formula \`${shortened(name)}\` needs its inputs in brackets`;
  if (new Set(inputs).size < inputs.length) return `two inputs of \`${shortened(name)}\` have the same name`;
  return [name, ...inputs].map(nameFault).find((fault) => fault !== undefined);
}

const identities = new WeakMap<object, number>();
let identityCount = 0;

/** Equal keys mean equal types. */
function typeKey(type: Type): string {
  if (type.kind === 'list' || type.kind === 'dice') return `${type.kind} ${type.isOfCopies} ${typeKey(type.of)}`;
  const detail = type.kind === 'record' ? type.fields : type.kind === 'text' ? type.choices : undefined;
  if (!detail) return type.kind;
  if (!identities.has(detail)) identities.set(detail, identityCount++);
  return `${type.kind} ${identities.get(detail)}`;
}
