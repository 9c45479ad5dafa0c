import type { DiagnosticCode } from './codes/index.ts';
import type { Diagnostic, Severity, Span } from './diagnostic.ts';

export type Advice = Pick<Diagnostic, 'hint' | 'notes'>;

/** Collects the diagnostics of one run. The same problem at the same place is kept once. */
export class Problems {
  readonly #found = new Map<string, Diagnostic>();
  #errorCount = 0;

  get list(): Diagnostic[] {
    return [...this.#found.values()];
  }

  get hasErrors(): boolean {
    return this.#errorCount > 0;
  }

  /** Counts repeats too, so comparing it before and after a step tells whether that step failed. */
  get errorCount(): number {
    return this.#errorCount;
  }

  /** Returns `undefined`, so that a step can report and give up in one statement. */
  error(code: DiagnosticCode, span: Span | undefined, message: string, advice?: Advice): undefined {
    return this.report('error', code, span, message, advice);
  }

  warning(code: DiagnosticCode, span: Span | undefined, message: string, advice?: Advice): undefined {
    return this.report('warning', code, span, message, advice);
  }

  note(code: DiagnosticCode, span: Span | undefined, message: string, advice?: Advice): undefined {
    return this.report('note', code, span, message, advice);
  }

  report(
    severity: Severity,
    code: DiagnosticCode,
    span: Span | undefined,
    message: string,
    advice?: Advice,
  ): undefined {
    this.add({ code, severity, message, ...span, ...advice });
  }

  add(diagnostic: Diagnostic): void {
    if (diagnostic.severity === 'error') this.#errorCount += 1;
    const { code, file, sheet, line, column, message } = diagnostic;
    const key = [code, file, sheet, line, column, message].join('\0');
    if (!this.#found.has(key)) this.#found.set(key, diagnostic);
  }
}
