import type { DiagnosticCode } from './codes/index.ts';
import type { Diagnostic, Severity, Span } from './diagnostic.ts';

export type Advice = Pick<Diagnostic, 'hint' | 'notes'>;

/** Collects the diagnostics of one run. The same problem at the same place is kept once. */
export class Problems {
  readonly #found = new Map<string, Diagnostic>();
  /** Each error as often as it was reported. */
  readonly #reported: Diagnostic[] = [];
  readonly #standing = new Set<Diagnostic>();
  readonly #excuses = new Map<Diagnostic, string>();

  get list(): Diagnostic[] {
    return [...this.#found.values()].map((found) => {
      const note = this.#standing.has(found) ? undefined : this.#excuses.get(found);
      return note === undefined ? found : { ...found, severity: 'warning', notes: [...(found.notes ?? []), note] };
    });
  }

  /** Those that have not been excused. */
  get errors(): Diagnostic[] {
    return [...this.#standing];
  }

  get hasErrors(): boolean {
    return this.#standing.size > 0;
  }

  /** Counts repeats too, so comparing it before and after a step tells whether that step failed. */
  get errorCount(): number {
    return this.#reported.length;
  }

  /** The errors reported, anew or again, since `errorCount` was this. */
  errorsSince(count: number): Diagnostic[] {
    return [...new Set(this.#reported.slice(count))];
  }

  /** Makes warnings of some of this run's errors, with a note that says why. One that is reported again stands again. */
  excuse(errors: Iterable<Diagnostic>, note: string): void {
    for (const error of errors) if (this.#standing.delete(error)) this.#excuses.set(error, note);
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
    const { code, file, sheet, line, column, message } = diagnostic;
    const key = [code, file, sheet, line, column, message].join('\0');
    if (!this.#found.has(key)) this.#found.set(key, diagnostic);
    if (diagnostic.severity !== 'error') return;
    const first = this.#found.get(key) ?? diagnostic;
    this.#reported.push(first);
    this.#standing.add(first);
  }
}
