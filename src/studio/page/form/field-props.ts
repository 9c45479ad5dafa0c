import type { FieldInfo, Problem } from '../../api.ts';
import type { Path, Value } from '../../values.ts';

export interface FieldProps {
  readonly field: FieldInfo;
  readonly path: Path;
  /** What a screen reader calls it, such as `Perks 1 price`. */
  readonly name: string;
  readonly value: Value;
  /** What it works out to, which is shown where nothing is typed. */
  readonly shown: Value;
  /** Those at this field or within it. */
  readonly problems: readonly Problem[];
  /** `typedAt` names the box being typed in, so that a run of keys is undone as one. */
  onChange(value: Value, typedAt?: string): void;
}

export function problemsWithin(problems: readonly Problem[], path: Path): Problem[] {
  return problems.filter((problem) => path.every((step, index) => problem.path?.[index] === step));
}
