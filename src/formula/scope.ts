import type { Span } from '../diagnostics/diagnostic.ts';
import type { Type, Value } from './value.ts';

/** The names that a formula can see. */
export interface Scope {
  names(): Iterable<string>;
  typeOf(name: string): Type | undefined;
  /** `undefined` where the value could not be had, and the reason is already reported. */
  get(name: string, at: Span): Value | undefined;
}
