import valueParser from 'postcss-value-parser';
import { describeSpan, type Span } from '../../diagnostics/diagnostic.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import type { Drawing } from '../../drawing/drawing.ts';
import { TEXT_FAMILY } from '../../fonts/bundled-fonts.ts';
import { hashOf } from '../../source/hash.ts';
import { framingAt, pictureAt } from '../template/find.ts';
import { nameOfOrigin, type Origin, spanOfOrigin } from '../template/output.ts';
import type { Host } from '../template/scope.ts';
import type { Trim } from '../trim.ts';
import type { Declaration } from './declarations.ts';
import { InvalidValue } from './invalid-value.ts';
import { settingsOf } from './settings.ts';
import type { Setting } from './shorthands.ts';

/** Some CSS, with the field that it came from if any did. */
export interface Traced {
  readonly value: string;
  readonly origin?: Origin;
}

export interface Resolved {
  /** No other value from the same resolver has it. */
  readonly id: number;
  readonly settings: readonly Setting[];
  /** The pictures that its `url()`s name. */
  readonly art: readonly Drawing[];
}

/** Enough for a stylesheet of our own, which names no picture and only fonts that exist. */
export interface BareHost {
  readonly game?: undefined;
  readonly assets: Pick<Host['assets'], 'fonts'>;
  readonly problems: Host['problems'];
}

const GENERIC_FAMILIES = new Map([
  ['sans-serif', TEXT_FAMILY],
  ['system-ui', TEXT_FAMILY],
  ['serif', 'Alegreya'],
  ['monospace', 'Courier Prime'],
]);
const LONGEST_VALUE = 5_000;
const LONGEST_SHOWN = 60;

const artNames = new WeakMap<Drawing, string>();

/** A name for a drawing that is safe in CSS. */
export function artName(drawing: Drawing): string {
  const name = artNames.get(drawing) ?? hashOf(drawing.key).slice(0, 16);
  artNames.set(drawing, name);
  return name;
}

/** Turns declarations into what layout is given, for faces of one size. Each different value is read once. */
export class Resolver {
  readonly #host: Host | BareHost;
  readonly #trim: Pick<Trim, 'width' | 'height'>;
  readonly #byText = new Map<string, Resolved>();
  readonly #constants = new WeakMap<Declaration, Resolved>();

  constructor(host: Host | BareHost, trim: Pick<Trim, 'width' | 'height'>) {
    this.#host = host;
    this.#trim = trim;
  }

  /** A declaration with no slot or variable in it. */
  constant(declaration: Declaration): Resolved | undefined {
    const resolved =
      this.#constants.get(declaration) ?? this.resolve(declaration.property, declaration, declaration.span);
    if (resolved) this.#constants.set(declaration, resolved);
    return resolved;
  }

  resolve(property: string, traced: Traced, span: Span): Resolved | undefined {
    const { game } = this.#host;
    const framing = game && traced.value.includes('url(') && framingAt(traced.origin, game);
    const key = `${span.file}\n${property}:${traced.value}${framing ? JSON.stringify(framing) : ''}`;
    const resolved =
      this.#byText.get(key) ?? this.attempt(property, traced, span, () => this.#read(property, traced, span));
    if (resolved) this.#byText.set(key, resolved);
    return resolved;
  }

  /** Runs a step that reads a value, and reports it if it is invalid: at its field, or else in the template. */
  attempt<T>(property: string, { value, origin }: Traced, span: Span, read: () => T): T | undefined {
    try {
      if (value.length > LONGEST_VALUE) throw new InvalidValue('keep it within the limit of 5,000 characters');
      return read();
    } catch (error) {
      if (!(error instanceof InvalidValue)) throw error;
      if (error.hint === undefined) return undefined;
      const shown = value.replace(/\s+/g, ' ').slice(0, LONGEST_SHOWN);
      return this.#host.problems.error(
        'css-value-invalid',
        origin ? spanOfOrigin(origin) : span,
        `\`${property}\` cannot be \`${shown}\``,
        {
          hint: error.hint,
          notes: origin && [`the template uses \`${nameOfOrigin(origin)}\` at ${describeSpan(span)}`],
        },
      );
    }
  }

  /** Replaces each `var()`. A variable whose field is blank counts as not set. */
  withVariables(traced: Traced, variables: ReadonlyMap<string, Traced>, span: Span): Traced | undefined {
    if (!traced.value.includes('var(')) return traced;
    let { origin } = traced;
    let missing: string | undefined;
    const replace = (node: valueParser.Node): string | undefined => {
      if (node.type !== 'function' || node.value !== 'var') return undefined;
      const name = node.nodes[0]?.value ?? '';
      const found = variables.get(name);
      if (found?.value) {
        origin = found.origin ?? origin;
        return found.value;
      }
      if (node.nodes.length > 2) return valueParser.stringify(node.nodes.slice(2), replace);
      missing = name;
      return '';
    };
    const value = this.attempt('var()', traced, span, () =>
      valueParser.stringify(valueParser(traced.value).nodes, replace),
    );
    if (missing === undefined)
      return value === undefined ? undefined : { value: value.slice(0, LONGEST_VALUE + 1), origin };
    if (variables.has(missing)) return undefined;
    return this.#host.problems.error('css-variable-unknown', span, `the variable \`${missing}\` is not set`, {
      hint: didYouMean(missing, variables.keys(), `set it on this element or one around it, as \`${missing}: ...\``),
    });
  }

  #read(property: string, { value, origin }: Traced, span: Span): Resolved {
    const at = origin ? spanOfOrigin(origin) : span;
    const art: Drawing[] = [];
    const picture = (path: string): string => {
      const host = this.#host;
      const drawing = host.game && pictureAt(path, at, origin, host);
      if (!drawing) throw new InvalidValue();
      art.push(drawing);
      return `art:${artName(drawing)}`;
    };
    return {
      id: this.#byText.size,
      settings: settingsOf(property, value, { ...this.#trim, picture, family: (names) => this.#family(names, at) }),
      art,
    };
  }

  /** The first family must exist. Those after it are what a browser would fall back on, and are not needed. */
  #family([first = '']: readonly string[], at: Span): string {
    const { fonts } = this.#host.assets;
    const family = fonts.familyNamed(GENERIC_FAMILIES.get(first.toLowerCase()) ?? first);
    if (family !== undefined) return family;
    // A family whose files could not be read is reported where it is declared.
    if (![...(this.#host.game?.fonts.keys() ?? [])].some((name) => name.toLowerCase() === first.toLowerCase())) {
      this.#host.problems.error('font-unknown', at, `unknown font \`${first}\``, {
        hint: didYouMean(
          first,
          fonts.families,
          `add its files under \`fonts:\` in game.yaml, or use one of ${fonts.families.join(', ')}`,
        ),
      });
    }
    throw new InvalidValue();
  }
}
