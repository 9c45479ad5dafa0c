/** Says why a condition came out as it did, by running its parts again. */
import { Problems } from '../diagnostics/problems.ts';
import { joined } from '../diagnostics/wording.ts';
import { attempt } from './fault.ts';
import { shortened, showValue, someOf } from './format.ts';
import { frameOfCall } from './named.ts';
import { childrenOf, type Node, quoted } from './syntax.ts';
import { asList, type Frame, type Term } from './term.ts';
import { isDice, isList, isRecord, type Value } from './value.ts';

const MOST_NOTES = 6;
const MOST_INPUTS = 8;

export function explain(term: Term, frame: Frame): string[] {
  const explainer = new Explainer();
  explainer.explain(term, frame, false);
  const inputs = describeInputs(term, frame, explainer.shown);
  return [...new Set(explainer.notes), ...(inputs ? [inputs] : [])];
}

/** `with power = 2 and bonus = 1`: the plain values that the formula reads, but for those already `shown`. */
export function describeInputs(term: Term, frame: Frame, shown: ReadonlySet<string> = new Set()): string | undefined {
  const inputs = new Map<string, string>();
  const visit = (part: Term): void => {
    if (inputs.size >= MOST_INPUTS || (shown.has(quoted(part.node)) && isPath(part.node))) return;
    if (!isPath(part.node)) {
      part.parts.forEach(visit);
      return;
    }
    const value = tryToRun(part, frame);
    if (value === undefined || isDice(value) || (isList(value) && value.some(isRecord))) return;
    const name = shortened(part.node.source.text.slice(part.node.start, part.node.end));
    inputs.set(name, `${name} = ${showValue(value)}`);
  };
  visit(term);
  return inputs.size > 0 ? `with ${joined([...inputs.values()])}` : undefined;
}

class Explainer {
  readonly notes: string[] = [];
  /** The parts whose values the notes give. */
  readonly shown = new Set<string>();

  /** Adds notes on why `term` is `outcome`, if it is. */
  explain(term: Term, frame: Frame, outcome: boolean): void {
    const value = this.notes.length < MOST_NOTES ? tryToRun(term, frame) : undefined;
    if (
      value === undefined ||
      !(isList(value) ? value.length === 0 || value.includes(outcome) : (value === true) === outcome)
    )
      return;
    const { node, parts, body, perItem } = term;
    const call = node.kind === 'call' && !body ? node.name : undefined;
    const [first, then, otherwise] = parts;
    if (body) {
      const inputs = parts.map((part) => tryToRun(part, frame) ?? null);
      this.explain(body, frameOfCall(frame, inputs), outcome);
    } else if (perItem && first) {
      this.#explainItems(term, first, frame, outcome);
    } else if (node.kind === 'unary' && first) {
      this.explain(first, frame, !outcome);
    } else if (call === 'if' && first && then && otherwise) {
      this.explain(tryToRun(first, frame) === true ? then : otherwise, frame, outcome);
    } else if (call === 'all' || call === 'any' || (node.kind === 'binary' && ['and', 'or'].includes(node.operator))) {
      for (const part of parts) this.explain(part, frame, outcome);
    } else {
      this.#showValues(node.kind === 'binary' || call ? parts : [term], frame);
      if (isList(value)) this.#nameRows(term, value, frame, outcome);
    }
  }

  #showValues(sides: readonly Term[], frame: Frame): void {
    const variable = sides.filter((side) => !isLiteral(side.node));
    const values = (variable.length > 0 ? sides : []).flatMap((side) => {
      const value = tryToRun(side, frame);
      if (value === undefined) return [];
      this.shown.add(quoted(side.node));
      if (!isLiteral(side.node)) return `${quoted(side.node)} is ${showValue(value)}`;
      return sides.length === 2 ? `the ${side === sides[0] ? 'left' : 'right'} side is ${showValue(value)}` : [];
    });
    if (values.length > 0) this.notes.push(joined(values));
    for (const { node, parts } of variable) {
      const [list] = parts;
      if (node.kind !== 'call' || node.name !== 'count' || !list || isPath(list.node)) continue;
      const counted = asList(tryToRun(list, frame) ?? null);
      if (counted.length > 0) this.notes.push(`it counts ${someOf(counted, showValue)}`);
    }
  }

  /** For `all(staff.cost <= 5)`: which rows those were. */
  #nameRows({ parts }: Term, results: readonly Value[], frame: Frame, outcome: boolean): void {
    const side = parts.find((part) => part.type.kind === 'list');
    if (!side || !results.includes(!outcome)) return;
    const values = asList(tryToRun(side, frame) ?? null);
    const [owner] = side.node.kind === 'field' && side.parts[0] ? side.parts : [];
    const rows = asList((owner && tryToRun(owner, frame)) ?? null);
    const field = side.node.kind === 'field' ? side.node.name : '';
    const linesUp =
      rows.length === values.length &&
      rows.every((row, index) => isRecord(row) && row.type.collection && row.get(field) === values[index]);
    const show = (index: number): string =>
      linesUp
        ? `${showValue(rows[index] ?? null)} (${showValue(values[index] ?? null)})`
        : showValue(values[index] ?? null);
    const places = [...results.keys()].filter((index) => results[index] === outcome);
    this.notes.push(`it is ${outcome} for ${someOf(places, show)}`);
  }

  /** For `all(staff, cost <= power)`: which rows those were, and why for the first. */
  #explainItems(term: Term, list: Term, frame: Frame, outcome: boolean): void {
    const results = asList(tryToRun(term, frame) ?? null);
    const items = asList(tryToRun(list, frame) ?? null).filter((_, index) => results[index] === outcome);
    const [first] = items;
    if (first === undefined || !term.perItem) return;
    this.notes.push(`${quoted(term.node)} is ${outcome} for ${someOf(items, showValue)}`);
    const inner = new Explainer();
    inner.explain(term.perItem, { ...frame, items: [...frame.items, first] }, outcome);
    this.notes.push(...inner.notes.map((note) => `for ${showValue(first)}, ${note}`));
  }
}

/** A part that `and`, `or` or `if` passed over may have no value. */
function tryToRun(term: Term, frame: Frame): Value | undefined {
  return attempt(() => term.run(frame), new Problems());
}

function isPath(node: Node): boolean {
  return node.kind === 'name' || (node.kind === 'field' && isPath(node.of));
}

export function isLiteral(node: Node): boolean {
  if (node.kind === 'unary') return node.operator !== 'not' && node.of.kind === 'literal';
  return node.kind === 'literal' || (node.kind === 'list' && childrenOf(node).every(isLiteral));
}
