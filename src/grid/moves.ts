import type { Span } from '../diagnostics/diagnostic.ts';
import { LIMITS, overLimit, reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { didYouMean } from '../diagnostics/suggest.ts';
import { formatValue, shortened, showValue } from '../formula/format.ts';
import { isList, isRecord, type RecordValue, type Value } from '../formula/value.ts';
import { DIRECTIONS, isDiagonal, ORTHOGONAL, type Square, STEPS } from './directions.ts';

export const PASSES = ['nothing', 'friends', 'enemies', 'all'] as const;
const CAPTURES = ['land', 'stop', 'sweep', 'none', 'only'] as const;
const FIELDS = 'directions range min_range leap path over capture removes_friends leash near within mimic note'.split(
  ' ',
);

export const MOST_SQUARES = LIMITS.moveSquares.most;

export type Pattern =
  /** Straight on, ending anywhere from `least` to `most` squares away. `most` may be infinite. */
  | { readonly kind: 'line'; readonly least: number; readonly most: number }
  /** `long` squares one way and `short` across, either leg first. */
  | { readonly kind: 'leap'; readonly long: number; readonly short: number }
  /** One square at a time, as written for heading forward. Its mirror image is allowed too. */
  | { readonly kind: 'path'; readonly steps: readonly Square[] }
  /** By the pattern of any friendly piece on the board. */
  | { readonly kind: 'mimic' };

/** One way in which a piece moves. docs/moves.md gives the meaning of each part. */
export interface Move {
  readonly pattern: Pattern;
  readonly directions: readonly Square[];
  readonly over: (typeof PASSES)[number];
  readonly capture: (typeof CAPTURES)[number];
  readonly removesFriends: boolean;
  readonly leash: boolean;
  readonly near?: { readonly name: string; readonly within: number };
}

type Path = (string | number)[];

/** Reads a row's movement: a list of records, or one record. `spanOf` is given paths inside that value. */
export function readMoves(value: Value, spanOf: (path: Path) => Span, problems: Problems): Move[] | undefined {
  const errorsBefore = problems.errorCount;
  const entries = isList(value) ? value : value === null ? [] : [value];
  if (entries.length > LIMITS.moves.most) {
    const hint = 'list several `directions` in one move';
    return reportLimit(problems, 'moves', spanOf([]), 'this piece', hint);
  }
  const moves = entries.map((entry, index) => {
    const at = (path: Path): Span => spanOf(isList(value) ? [index, ...path] : path);
    if (isRecord(entry)) return new MoveReader(entry, at, problems).read();
    const hint = 'write each move as a record, such as `{ directions: diagonal, range: 3 }`';
    return problems.error('move-invalid', at([]), `${showValue(entry)} is not a move`, { hint });
  });
  if (problems.errorCount > errorsBefore) return undefined;
  return moves.filter((move) => move !== undefined);
}

class MoveReader {
  constructor(
    private readonly record: RecordValue,
    private readonly spanOf: (path: Path) => Span,
    private readonly problems: Problems,
  ) {}

  read(): Move | undefined {
    const unknown = [...this.record.type.fields.keys()].filter((field) => !FIELDS.includes(field) && this.#has(field));
    for (const field of unknown) this.#reject([field], `a move has no \`${field}\``, didYouMean(field, FIELDS));
    const pattern = unknown.length > 0 ? undefined : this.#pattern();
    if (!pattern) return undefined;
    const capture = this.#choice('capture', CAPTURES) ?? 'land';
    const usual = pattern.kind === 'leap' ? 'all' : capture === 'sweep' ? 'enemies' : 'nothing';
    const over = this.#choice('over', PASSES) ?? usual;
    const removesFriends = this.#flag('removes_friends');
    if (capture === 'sweep' && (over === 'nothing' || over === 'friends')) {
      this.#reject(
        ['over'],
        'a sweep must pass over the enemies that it takes',
        'write `over: enemies` or `over: all`',
      );
    }
    if (removesFriends && (over === 'nothing' || over === 'enemies')) {
      this.#reject(['removes_friends'], 'this move never passes over a friend', 'add `over: friends` or `over: all`');
    }
    const directions = this.#directions(pattern);
    return { pattern, directions, over, capture, removesFriends, leash: this.#flag('leash'), near: this.#near() };
  }

  #pattern(): Pattern | undefined {
    const [kind, other] = ['leap', 'path', 'mimic', this.#has('range') ? 'range' : 'min_range'].filter((field) =>
      this.#has(field),
    );
    if (other)
      return this.#reject([other], `a move cannot have both \`${kind}\` and \`${other}\``, 'make them two moves');
    if (kind === 'leap') return this.#leap();
    if (kind === 'path') return this.#path();
    if (kind === 'mimic') return this.#flag('mimic') ? { kind } : undefined;
    if (!this.#has('directions')) {
      return this.#reject([], 'this move does not say where the piece goes', 'give it `directions`, `leap` or `path`');
    }
    const least = this.#squares('min_range', 1) ?? 1;
    if (word(this.#get('range')) === 'any') return { kind: 'line', least, most: Number.POSITIVE_INFINITY };
    const most = this.#squares('range', 0) ?? least;
    if (most >= least || !this.#has('min_range')) return { kind: 'line', least, most };
    return this.#reject(['min_range'], `\`min_range\` is ${least}, but \`range\` is only ${most}`, 'swap them');
  }

  #leap(): Pattern | undefined {
    const legs = this.#items('leap').map(({ text }) => Number(text));
    const [short = 0, long = 0] = legs.toSorted((a, b) => a - b);
    if (legs.length === 2 && legs.every(Number.isInteger) && short >= 0 && long > 0 && long <= MOST_SQUARES) {
      return { kind: 'leap', long, short };
    }
    return this.#reject(['leap'], `a leap is two whole numbers, up to ${MOST_SQUARES}`, 'a chess knight’s is `[1, 2]`');
  }

  #path(): Pattern | undefined {
    const steps: Square[] = [];
    for (const { text, path } of this.#items('path')) {
      const [, count = '1', name = ''] = /^(?:([1-9]\d*)-)?(.*)$/s.exec(text) ?? [];
      const step = STEPS.get(name);
      if (!step)
        return this.#reject(path, `\`${shortened(name)}\` is not one direction`, didYouMean(name, STEPS.keys()));
      if (steps.length + Number(count) > MOST_SQUARES) {
        return this.#reject(path, overLimit('this path', 'moveSquares'), 'make it shorter');
      }
      steps.push(...Array.from({ length: Number(count) }, () => step));
    }
    const goesSomewhere = [0, 1].some((axis) => steps.reduce((sum, step) => sum + (step[axis] ?? 0), 0) !== 0);
    if (goesSomewhere) return { kind: 'path', steps };
    return this.#reject(['path'], 'this path ends where it starts', 'write it as in `2 forward, 1 right`');
  }

  #directions(pattern: Pattern): Square[] {
    if (!this.#has('directions')) return ORTHOGONAL;
    const directions = this.#items('directions').flatMap(({ text, path }) => {
      const named = DIRECTIONS.get(text);
      if (!named)
        return (
          this.#reject(path, `unknown direction \`${shortened(text)}\``, didYouMean(text, DIRECTIONS.keys())) ?? []
        );
      if (pattern.kind !== 'leap') return named;
      if (named.every(isDiagonal))
        this.#reject(path, 'the long leg of a leap cannot be diagonal', 'use `path` for this move');
      return named.filter((direction) => !isDiagonal(direction));
    });
    return [...new Set(directions)];
  }

  #near(): Move['near'] {
    const within = this.#squares('within', 1);
    if (this.#has('near') !== this.#has('within')) {
      return this.#reject([], '`near` and `within` go together', 'write both, as in `near: King, within: 3`');
    }
    return within === undefined ? undefined : { name: formatValue(this.#get('near')), within };
  }

  #get(field: string): Value {
    return this.record.type.fields.has(field) ? (this.record.get(field) ?? null) : null;
  }

  #has(field: string): boolean {
    const value = this.#get(field);
    return isList(value) ? value.length > 0 : value !== null && value !== '' && value !== false;
  }

  /** A list, or text with commas, which is easier to type in a spreadsheet. */
  #items(field: string): { text: string; path: Path }[] {
    const value = this.#get(field);
    if (isList(value)) return value.map((item, index) => ({ text: word(item), path: [field, index] }));
    return formatValue(value)
      .split(',')
      .map((item) => ({ text: word(item), path: [field] }));
  }

  #squares(field: string, least: number): number | undefined {
    if (!this.#has(field)) return undefined;
    const number = Number(word(this.#get(field)));
    if (Number.isInteger(number) && number >= least && number <= MOST_SQUARES) return number;
    const hint = `write a whole number from ${least} to ${MOST_SQUARES}${field === 'range' ? ', or `any`' : ''}`;
    return this.#reject([field], `\`${field}\` cannot be ${showValue(this.#get(field))}`, hint);
  }

  #choice<Choice extends string>(field: string, choices: readonly Choice[]): Choice | undefined {
    if (!this.#has(field)) return undefined;
    const typed = word(this.#get(field));
    const choice = choices.find((other) => other === typed);
    return (
      choice ?? this.#reject([field], `\`${field}\` cannot be \`${shortened(typed)}\``, didYouMean(typed, choices))
    );
  }

  #flag(field: string): boolean {
    return this.#choice(field, ['true', 'false']) === 'true';
  }

  #reject(path: Path, message: string, hint: string | undefined): undefined {
    return this.problems.error('move-invalid', this.spanOf(path), message, { hint });
  }
}

/** `Forward Left` and `forward_left` are both `forward-left`. */
function word(value: Value): string {
  return formatValue(value)
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');
}
