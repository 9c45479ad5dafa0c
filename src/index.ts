export type { Diagnostic, Severity } from './diagnostics/diagnostic.ts';
