import type { Diagnostic } from './diagnostic.ts';

const SMALLEST_GROUP = 10;
const SEVERITY_ORDER = ['error', 'warning', 'note'];

/** Errors first; then by file, in the order that each was first faulted; then by place. */
export function inReadingOrder(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const files = new Map([...new Set(diagnostics.map(({ file }) => file))].map((file, index) => [file, index]));
  return diagnostics.toSorted(
    (a, b) =>
      SEVERITY_ORDER.indexOf(a.severity) - SEVERITY_ORDER.indexOf(b.severity) ||
      (files.get(a.file) ?? 0) - (files.get(b.file) ?? 0) ||
      (a.line ?? 0) - (b.line ?? 0) ||
      (a.column ?? 0) - (b.column ?? 0),
  );
}

/** Folds a fault that recurs many times into its first occurrence, so that it cannot bury the others. */
export function withRepeatsFolded(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const sameMessage = fold(diagnostics, ({ message }) => message);
  return fold(sameMessage, ({ message, repeats }) => (repeats ? message : withoutParticulars(message)));
}

/** Messages that differ only in their names and figures tell of one kind of fault. */
function withoutParticulars(message: string): string {
  return message.replace(/`[^`]*`|"[^"]*"|\d[\d.,]*/g, '_');
}

function fold(diagnostics: readonly Diagnostic[], likeness: (diagnostic: Diagnostic) => string): Diagnostic[] {
  const groups = new Map<string, Diagnostic[]>();
  const groupOfEach = diagnostics.map((diagnostic) => {
    const key = [diagnostic.severity, diagnostic.code, diagnostic.file, diagnostic.sheet, likeness(diagnostic)].join(
      '\0',
    );
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(diagnostic);
    return { diagnostic, group };
  });
  return groupOfEach.flatMap(({ diagnostic, group }) => {
    if (group.length < SMALLEST_GROUP) return [diagnostic];
    if (group[0] !== diagnostic) return [];
    const repeats = group.slice(1).map(({ message, file, line, column }) => ({ message, file, line, column }));
    return [{ ...diagnostic, repeats }];
  });
}
