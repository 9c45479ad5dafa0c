import { alphaOf, CURRENT_COLOR } from '../../drawing/color.ts';
import type { Color, Matrix, Outline } from '../../drawing/drawing.ts';
import { compose, IDENTITY, scaleOf } from '../../drawing/geometry.ts';
import { decimals, segmentsOf } from '../../drawing/path.ts';
import { Memo } from '../../units/memo.ts';
import { thousandths } from '../../units/numbers.ts';
import { type ColorSpace, GREYS } from './color-space.ts';
import type { Dictionary } from './kit.ts';
import type { Resource, Store } from './store.ts';
import { TextBlock } from './text-block.ts';

/** What a content stream inherits from the place where it is used. */
export interface StreamSetting {
  /** What `currentColor` means. It stays `currentColor` in a form that paints with its user's fill. */
  readonly color: Color;
  /** Printed points per unit, which decides how many pixels an effect gets. */
  readonly scale: number;
  /** In place of the file's own. */
  readonly space?: ColorSpace;
}

interface State {
  matrix: Matrix;
  alpha: number;
  fill?: { readonly key: string; readonly operator: string };
  font?: string;
  spacing?: number;
}

const OPERATORS = new Map([
  ['M', 'm'],
  ['L', 'l'],
  ['C', 'c'],
  ['Z', 'h'],
]);
const paths = new Memo<string>(200_000);

export function pathOperators(d: string): string {
  return paths.get(d, () =>
    segmentsOf(d)
      .map(({ command, points }) => `${decimals(points.flat())} ${OPERATORS.get(command)}`.trimStart())
      .join(' '),
  );
}

/** The operators of one page or form. It tracks the graphics state, so that nothing is set twice. */
export class ContentStream {
  readonly store: Store;
  readonly setting: StreamSetting;
  readonly resources = new Set<Resource>();
  readonly #operators: string[] = [];
  readonly #waiting: string[] = [];
  #state: State;
  #text: TextBlock | undefined;

  constructor(store: Store, setting: StreamSetting) {
    this.store = store;
    this.setting = setting;
    this.#state = { matrix: IDENTITY, alpha: 1 };
  }

  /** From the current coordinates to those that the stream began with, which patterns are measured in. */
  get matrix(): Matrix {
    return this.#state.matrix;
  }

  /** The setting for a form placed here. */
  get here(): StreamSetting {
    return { ...this.setting, scale: this.setting.scale * scaleOf(this.matrix) };
  }

  /** The setting for a mask of light and dark that is placed here. */
  get inMask(): StreamSetting {
    return this.store.press ? { ...this.here, space: GREYS } : this.here;
  }

  get space(): ColorSpace {
    return this.setting.space ?? this.store.space;
  }

  /** The operator that sets a colour. `isFine` is for letters and thin lines. */
  colorOperator(color: Color, role: 'fill' | 'stroke', isFine: boolean): string {
    const { operator, valuesOf } = this.space;
    return `${valuesOf(color, isFine).join(' ')} ${role === 'fill' ? operator : operator.toUpperCase()}`;
  }

  write(operators: string): void {
    this.#endText();
    this.#operators.push(operators);
  }

  /** Paints in the present fill, but waits for any open text block to end: readers take a break in one for a new line. */
  writeAfterText(operators: string): void {
    const { fill } = this.#state;
    const colouring = this.#text && fill ? `${fill.operator} ` : '';
    (this.#text ? this.#waiting : this.#operators).push(`q ${colouring}${operators} Q`);
  }

  /** Runs `paint`, then restores the graphics state. */
  isolated(paint: () => void): void {
    const saved = { ...this.#state };
    this.write('q');
    paint();
    this.write('Q');
    this.#state = saved;
  }

  use(resource: Resource): string {
    this.resources.add(resource);
    return `/${resource.name}`;
  }

  place(object: Resource): void {
    this.write(`${this.use(object)} Do`);
  }

  transform(matrix: Matrix): void {
    this.write(`${decimals(matrix)} cm`);
    this.#state.matrix = compose(this.#state.matrix, matrix);
  }

  clip({ d, evenOdd }: Outline): void {
    this.write(`${pathOperators(d) || '0 0 0 0 re'} ${evenOdd ? 'W*' : 'W'} n`);
  }

  setParameters(key: string, parameters: Dictionary): void {
    this.write(`${this.use(this.store.shared('ExtGState', key, () => parameters))} gs`);
  }

  setAlpha(alpha: number): void {
    const rounded = thousandths(alpha);
    if (rounded === this.#state.alpha) return;
    this.#state.alpha = rounded;
    this.setParameters(`alpha ${rounded}`, { ca: rounded, CA: rounded });
  }

  setFill(color: Color, opacity: number, isFine: boolean): void {
    if (color === CURRENT_COLOR) return;
    this.setAlpha(alphaOf(color) * opacity);
    const key = isFine && this.store.press ? `${color} fine` : color;
    if (key === this.#state.fill?.key) return;
    this.#state.fill = { key, operator: this.colorOperator(color, 'fill', isFine) };
    this.#writeAmongText(this.#state.fill.operator);
  }

  /** The open text block, set to this font and spacing. */
  text(font: Resource, size: string, spacing: number): TextBlock {
    this.#text ??= new TextBlock();
    const selection = `${this.use(font)} ${size} Tf`;
    if (selection !== this.#state.font) this.#text.write(selection);
    if (spacing !== this.#state.spacing) this.#text.write(`${decimals([spacing])} Tc`);
    this.#state.font = selection;
    this.#state.spacing = spacing;
    return this.#text;
  }

  /** Writes a space after the text that was just shown in this font. */
  endWord(font: string): void {
    const space = this.#text && this.store.font(font, false).font.space;
    if (space) this.#text?.append(space, 0);
  }

  finish(): Buffer {
    this.#endText();
    return Buffer.from(`${this.#operators.join('\n')}\n`, 'latin1');
  }

  #writeAmongText(operators: string): void {
    (this.#text ?? this).write(operators);
  }

  #endText(): void {
    if (this.#text) this.#operators.push([this.#text.finish(), ...this.#waiting.splice(0)].join('\n'));
    this.#text = undefined;
  }
}
