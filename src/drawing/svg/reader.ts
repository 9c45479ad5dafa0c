import type { DiagnosticCode } from '../../diagnostics/codes/index.ts';
import { LIMITS, type LimitName, reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Drawing } from '../drawing.ts';
import type { SvgHooks, WordsPlace } from './hooks.ts';
import type { SvgElement } from './tree.ts';

/** Thrown to give up on a picture whose fault has been reported. */
export class GivenUp extends Error {}

type Culprit = Pick<SvgElement, 'offset' | 'name'>;
type Words = readonly { readonly text: string; readonly offset: number }[];

const MOST_FAULTS = 20;
const LONGEST_QUOTE = 40;
/** Browsers understand these, so to pass one over would print another picture than they show. */
const BEYOND_US =
  /\b(?:calc|min|max|clamp|(?:ok)?l(?:ab|ch)|hwb|color|color-mix|\w+3d|rotate[xyz]|skew)\(|\(from |\d(?:v[whm]|ch|lh|%\s*[,)])|^initial$/i;

export function quoted(text: string): string {
  return `\`${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}\``;
}

/** The state of reading one SVG: where its faults go, and how much of the limits it has used. */
export class Reader {
  readonly hooks: SvgHooks;
  readonly problems: Problems;
  /** The fonts and pictures that the hooks gave, in order of first use, which the drawing's key must reflect. */
  readonly dependencies = new Set<string>();
  shapes: number;
  hasFailed = false;
  hasFixedStrokes = false;
  hasBackdrops = false;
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
    return !this.hasFailed && this.#faults === 0 && this.dependencies.size === 0;
  }

  /** Notes a picture from outside the text. Its place in the order counts too, for two may be swapped. */
  dependOn(drawing: Drawing | undefined): Drawing | undefined {
    if (!drawing) return this.fail();
    this.dependencies.add(`${this.dependencies.size} ${drawing.key}`);
    return drawing;
  }

  /** For a fault that a hook has reported. */
  fail(): undefined {
    this.hasFailed = true;
  }

  /** The row that some of the words came from, or else their place in the picture. */
  placeOfWords(words: Words): WordsPlace {
    const { fieldAt, locate } = this.hooks;
    const offsets = [...new Set(words.map(({ offset }) => offset))];
    const field = fieldAt && offsets.map(fieldAt).find(Boolean);
    return (
      field ?? {
        // Finding a line takes a pass over the text, and few words have a fault.
        get span() {
          return locate(offsets[0] ?? 0);
        },
      }
    );
  }

  /** Counts work against the shape limit. Whatever is reused counts each time. */
  spend(place: Culprit, shapes: number): void {
    this.shapes += shapes;
    if (this.shapes > LIMITS.shapes.most) this.refuse(place, 'shapes', 'simplify it, or save it as a PNG');
  }

  within<Result>(place: Culprit, read: () => Result): Result {
    this.#depth += 1;
    if (this.#depth > LIMITS.nesting.most) {
      this.refuse(place, 'nesting', 'ungroup its shapes, and check that no part of it refers to itself');
    }
    const result = read();
    this.#depth -= 1;
    return result;
  }

  refuse(place: Culprit, limit: LimitName, hint: string): never {
    reportLimit(this.problems, limit, this.hooks.locate(place.offset), 'this SVG picture', hint);
    throw new GivenUp();
  }

  invalid(place: Culprit, message: string, hint = 'correct it, or save the picture again as plain SVG'): undefined {
    this.#report('error', 'svg-invalid', place, message, hint);
  }

  badValue(place: Culprit, name: string, value: string): undefined {
    const message = `cannot read ${quoted(value)} as the \`${name}\` of ${quoted(`<${place.name}>`)}`;
    if (BEYOND_US.test(value)) this.invalid(place, message);
    else this.mistake(place, message, 'correct it, or save the picture again as plain SVG');
  }

  /** For a mistake that a browser would pass over. Whoever typed it wants to be stopped. */
  mistake(place: Culprit, message: string, hint: string): undefined {
    if (this.hooks.isLenient) this.ignored(place, message, hint);
    else this.invalid(place, message, hint);
  }

  /** `share` of the text lies beyond its path. With `wouldFit`, the path is long enough and the text is misplaced. */
  offPath(words: Words, share: number, wouldFit: boolean): undefined {
    const { span, where } = this.placeOfWords(words);
    const text = quoted(words.map(({ text }) => text).join(''));
    this.problems.error(
      'svg-text-off-path',
      span,
      `${text}${where ? ` in ${where}` : ''} runs off the end of its path`,
      {
        notes: [`about ${Math.min(100, Math.ceil(100 * share))}% of it has no room`],
        hint: wouldFit
          ? 'move it along the path with `startOffset` and `text-anchor`, or shorten the text'
          : 'shorten the text, make its font smaller, or make the path longer',
      },
    );
    this.fail();
  }

  unsupported(
    place: Culprit,
    feature: string,
    hint = 'turn that part into paths, or save the picture as a PNG',
  ): undefined {
    this.#report('error', 'svg-unsupported', place, `cannot print ${feature} in an SVG picture`, hint);
  }

  external(place: Culprit, address: string): undefined {
    const message = `an SVG picture may not refer to ${quoted(address)}, which is outside it`;
    this.#report('error', 'svg-external', place, message, 'embed that part in the picture, and save it again');
  }

  /** For what a browser would pass over too. */
  ignored(place: Culprit, message: string, hint: string): undefined {
    this.#report('warning', 'svg-ignored', place, message, hint);
  }

  #report(severity: 'error' | 'warning', code: DiagnosticCode, place: Culprit, message: string, hint: string): void {
    this.#faults += 1;
    if (severity === 'error') this.fail();
    if (severity === 'warning' && this.#faults > MOST_FAULTS) return;
    this.problems.report(severity, code, this.hooks.locate(place.offset), message, { hint });
    if (this.#faults > MOST_FAULTS) throw new GivenUp();
  }
}
