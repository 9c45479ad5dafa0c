import type { Problems } from '../diagnostics/problems.ts';

const MOST_SUGGESTIONS = 40;

const suggestions = new WeakMap<Problems, Map<string, Map<string, string | undefined>>>();

/** A hint that takes a search. Each `kind` of fault gets only so many, since thousands of rows may each have their own slip. */
export function suggestion(
  kind: string,
  typed: string,
  problems: Problems,
  search: () => string | undefined,
): string | undefined {
  const kinds = suggestions.get(problems) ?? new Map<string, Map<string, string | undefined>>();
  const made = kinds.get(kind) ?? new Map<string, string | undefined>();
  suggestions.set(problems, kinds.set(kind, made));
  if (!made.has(typed) && made.size < MOST_SUGGESTIONS) made.set(typed, search());
  return made.get(typed);
}
