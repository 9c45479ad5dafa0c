import type { DiagnosticCode } from '../diagnostics/codes/index.ts';
import type { Span } from '../diagnostics/diagnostic.ts';
import { LIMITS, type LimitName, reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { type Extent, spanOf } from './syntax.ts';

/** Unwinds one formula. The entry points catch it and report it. */
class Fault {
  /** `row` names the row that the formula was working on. */
  constructor(
    readonly report: (problems: Problems, row?: string) => void,
    readonly isLimit = false,
  ) {}
}

/** Stops a formula that needs something whose own fault is already reported. */
export const ALREADY_REPORTED = new Fault(() => undefined);

export function fail(code: DiagnosticCode, span: Span, message: string, hint?: string): never {
  throw new Fault((problems, row) => {
    problems.error(code, span, row === undefined ? message : `${message}, for \`${row}\``, { hint });
  });
}

export function failLimit(limit: LimitName, span: Span, subject: string, hint: string): never {
  throw new Fault((problems) => reportLimit(problems, limit, span, subject, hint), true);
}

export function limitSize(limit: 'listItems' | 'formulaText', size: number, at: Extent): void {
  if (size <= LIMITS[limit].most) return;
  failLimit(limit, spanOf(at), limit === 'listItems' ? 'this list' : 'this text', 'make it shorter');
}

/** What `work` gives, or nothing where it has a fault. A limit still stops the formula. */
export function unlessFaulty<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (thrown) {
    if (!(thrown instanceof Fault) || thrown.isLimit) throw thrown;
    return undefined;
  }
}

/** Runs `work`, and reports the fault that stops it. */
export function attempt<T>(work: () => T, problems: Problems, row?: () => string | undefined): T | undefined {
  try {
    return work();
  } catch (thrown) {
    if (!(thrown instanceof Fault)) throw thrown;
    thrown.report(problems, row?.());
    return undefined;
  }
}
