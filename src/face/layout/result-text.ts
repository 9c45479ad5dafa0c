import type { LayoutResult } from './job.ts';

export interface ReadResult extends Omit<LayoutResult, 'nodes'> {
  /** Parses the nodes, which a face on a page that is already in the cache never needs. */
  readonly readNodes?: () => NonNullable<LayoutResult['nodes']>;
}

/** A result as it crosses from a worker and lies in the cache: two lines of JSON, of which the second is its nodes. */
export function resultText({ nodes, ...rest }: LayoutResult): string {
  return `${JSON.stringify(rest)}\n${nodes ? JSON.stringify(nodes) : ''}`;
}

export function readResult(text: string): ReadResult {
  const end = text.indexOf('\n');
  const readNodes = end + 1 < text.length ? () => JSON.parse(text.slice(end + 1)) : undefined;
  return { ...JSON.parse(text.slice(0, end)), readNodes };
}
