import type { Diagnostic } from '../diagnostics/diagnostic.ts';

/** What every function of the library returns. Faults in content or options are diagnostics; only bugs throw. */
export interface Result {
  /** No diagnostic is an error. */
  readonly ok: boolean;
  readonly diagnostics: readonly Diagnostic[];
}
