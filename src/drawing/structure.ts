import type { DrawNode } from './drawing.ts';

/** PDF's names for the parts of a document. `H` is a heading of any level. */
export type Role =
  | ('Sect' | 'Div' | 'BlockQuote' | 'Note' | 'Index' | 'TOC' | 'TOCI')
  | ('H' | 'P' | 'Caption' | 'Figure' | 'Link')
  | ('L' | 'LI' | 'Lbl' | 'LBody')
  | ('Table' | 'TR' | 'TH' | 'TD');

/**
 * One part of a document, for those who hear it read. It is known by its identity, so all the lines of a paragraph
 * share one. Parts are read in the order in which they are first drawn, and one that is never drawn does not count.
 */
export interface Tag {
  readonly role: Role;
  readonly parent?: Tag;
  /** Of a heading: 1 is the highest. */
  readonly level?: number;
  /** What a figure shows. */
  readonly description?: string;
  /** What a header cell heads. */
  readonly scope?: 'Row' | 'Column';
  readonly columnSpan?: number;
  readonly isNumbered?: boolean;
}

/** The nodes as the content of `tag`. Whatever has no tag is decoration, and is not read out. */
export function tagged(tag: Tag | undefined, nodes: readonly DrawNode[]): DrawNode[] {
  return tag ? [{ kind: 'group', tag, children: nodes }] : [...nodes];
}

/** The nodes as decoration whatever tags they hold, such as a table's header when it is repeated. */
export function unread(nodes: readonly DrawNode[]): DrawNode[] {
  return [{ kind: 'group', tag: 'unread', children: nodes }];
}
