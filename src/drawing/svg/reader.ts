import type { DiagnosticCode } from '../../diagnostics/codes/index.ts';
import { LIMITS, type LimitName, reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Drawing } from '../drawing.ts';
import type { SvgHooks } from './hooks.ts';
import type { SvgElement } from './tree.ts';

/** Thrown to give up on a picture whose fault has been reported. */
export class GivenUp extends Error {}

type Place = Pick<SvgElement, 'offset' | 'name'>;

const MOST_FAULTS = 20;
const LONGEST_QUOTE = 40;

export function quoted(text: string): string {
  return `\`${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}\``;
}

/** The state of reading one SVG: where its faults go, and how much of the limits it has used. */
export class Reader {
  readonly hooks: SvgHooks;
  readonly problems: Problems;
  /** What the hooks gave, which the drawing's key must reflect. */
  readonly borrowed = new Set<string>();
  shapes: number;
  #depth: number;
  #faults = 0;

  /** An embedded picture carries on from the `outer` one's counts. */
  constructor(hooks: SvgHooks, problems: Problems, outer?: Reader) {
    this.hooks = hooks;
    this.problems = problems;
    this.shapes = outer?.shapes ?? 0;
    this.#depth = outer ? outer.#depth : 0;
  }

  /** The picture depends on nothing but its text, and has no faults to report again. */
  get isReusable(): boolean {
    return this.#faults === 0 && this.borrowed.size === 0;
  }

  /** Notes a picture from outside the text. Its place in the order counts too, for two may be swapped. */
  borrow(drawing: Drawing | undefined): Drawing | undefined {
    this.borrowed.add(`${this.borrowed.size} ${drawing?.key}`);
    return drawing;
  }

  /** Counts work against the shape limit. Whatever is reused counts each time. */
  spend(place: Place, shapes: number): void {
    this.shapes += shapes;
    if (this.shapes > LIMITS.shapes.most) this.refuse(place, 'shapes', 'simplify it, or save it as a PNG');
  }

  within<Result>(place: Place, read: () => Result): Result {
    this.#depth += 1;
    if (this.#depth > LIMITS.nesting.most) {
      this.refuse(place, 'nesting', 'ungroup its shapes, and check that no part of it refers to itself');
    }
    const result = read();
    this.#depth -= 1;
    return result;
  }

  refuse(place: Place, limit: LimitName, hint: string): never {
    reportLimit(this.problems, limit, this.hooks.locate(place.offset), 'this SVG picture', hint);
    throw new GivenUp();
  }

  invalid(place: Place, message: string, hint = 'correct it, or save the picture again as plain SVG'): undefined {
    this.#report('error', 'svg-invalid', place, message, hint);
  }

  badValue(place: Place, name: string, value: string): undefined {
    this.invalid(place, `cannot read ${quoted(value)} as the \`${name}\` of ${quoted(`<${place.name}>`)}`);
  }

  unsupported(
    place: Place,
    feature: string,
    hint = 'turn that part into paths, or save the picture as a PNG',
  ): undefined {
    this.#report('error', 'svg-unsupported', place, `cannot print ${feature} in an SVG picture`, hint);
  }

  external(place: Place, address: string): undefined {
    const message = `an SVG picture may not refer to ${quoted(address)}, which is outside it`;
    this.#report('error', 'svg-external', place, message, 'embed that part in the picture, and save it again');
  }

  /** For what a browser would pass over too. */
  ignored(place: Place, message: string, hint: string): undefined {
    this.#report('warning', 'svg-ignored', place, message, hint);
  }

  #report(severity: 'error' | 'warning', code: DiagnosticCode, place: Place, message: string, hint: string): void {
    this.#faults += 1;
    if (severity === 'warning' && this.#faults > MOST_FAULTS) return;
    this.problems.report(severity, code, this.hooks.locate(place.offset), message, { hint });
    if (this.#faults > MOST_FAULTS) throw new GivenUp();
  }
}
