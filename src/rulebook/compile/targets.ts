import { describeSpan, type Span } from '../../diagnostics/diagnostic.ts';
import { addToGroup } from '../../diagnostics/group-by.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { collectionsOf } from '../../game/collections.ts';
import type { Game, Row, Ruling } from '../../game/game.ts';
import { defaultId } from '../../game/names.ts';
import { findRow, matchingRows } from '../../game/references.ts';
import { printedHeading } from '../../game/translation/printed.ts';
import { type BookInline, type BookText, plain } from '../book.ts';

/** Where a row is shown, best first. */
const SHOWINGS = ['entry', 'glossary', 'table', 'gallery'] as const;
/** What an index can list: marked words and the glossary's, rows and rulings, and headings. */
export const TERM_KINDS = ['terms', 'rows', 'headings'] as const;
export type TermKind = (typeof TERM_KINDS)[number];
/** Headings inside boxes and entries give way to a heading of the same words in the main text. */
export const NESTED_RANK = 10;
const MOST_SUGGESTIONS = 50;

interface Pending {
  readonly inline: { kind: 'reference'; anchor: string; children: BookText };
  readonly target: string;
  readonly hasLabel: boolean;
  readonly span: Span;
  readonly problems: Problems;
}

interface Term {
  readonly term: string;
  readonly kind: TermKind;
}

interface HeadingTarget {
  readonly title: string;
  readonly anchor: string;
  /** Of two headings with one title, the lower rank is meant. */
  readonly rank: number;
  readonly span: Span;
}

/** What references can point at. They may point forward, so they are settled once the whole book is read. */
export class Targets {
  readonly #uses = new Map<string, number>();
  readonly #headings = new Map<string, HeadingTarget[]>();
  readonly #shown = new Map<Row | Ruling, { anchor: string; rank: number }>();
  readonly #pending: Pending[] = [];
  readonly #terms = new Map<string, Term>();
  #suggestionsLeft = MOST_SUGGESTIONS;
  /** In a book with an index, each reference is also a place for that to point at. */
  isIndexed = false;

  /** `id` is another name that references may call it by. In a translation they go by `sourceTitle`. */
  heading(title: string, rank: number, span: Span, id?: string, sourceTitle = title): string {
    const anchor = this.#newAnchor(id ?? title);
    for (const key of new Set([defaultId(sourceTitle), defaultId(id ?? sourceTitle)]))
      addToGroup(this.#headings, key, { title, anchor, rank, span });
    if (rank < NESTED_RANK) this.#terms.set(anchor, { term: title.replace(/^\d+[.)] /, '').trim(), kind: 'headings' });
    return anchor;
  }

  /** A place in the text for the index to point at. */
  mark(term: Term): BookInline {
    const anchor = `term---${this.#terms.size}`;
    this.#terms.set(anchor, term);
    return { kind: 'anchor', anchor };
  }

  termAt(anchor: string): Term | undefined {
    return this.#terms.get(anchor);
  }

  show(subject: Row | Ruling, where: (typeof SHOWINGS)[number]): string {
    const term = 'name' in subject ? subject.name : subject.title;
    const anchor = this.#newAnchor(term);
    this.#terms.set(anchor, { term, kind: where === 'glossary' ? 'terms' : 'rows' });
    const rank = SHOWINGS.indexOf(where);
    if (rank < (this.#shown.get(subject)?.rank ?? SHOWINGS.length)) this.#shown.set(subject, { anchor, rank });
    return anchor;
  }

  refer(target: string, label: BookText | undefined, span: Span, problems: Problems): BookInline {
    const inline: Pending['inline'] = { kind: 'reference', anchor: '', children: label ?? plain(target) };
    this.#pending.push({ inline, target, hasLabel: label !== undefined, span, problems });
    return inline;
  }

  settle(game: Game): void {
    for (const pending of this.#pending) {
      // A card may name a heading of another book, which stays as words.
      const {
        anchor = '',
        name,
        term,
      } = this.#find(pending, game) ?? {
        name: game.translation && printedHeading(game, pending.target, pending.problems),
      };
      pending.inline.anchor = anchor;
      if (name !== undefined && !pending.hasLabel) pending.inline.children = plain(name);
      // A reference to a heading only points elsewhere, and says nothing that a reader would look up.
      if (!this.isIndexed || term === undefined) continue;
      const kind = this.#terms.get(anchor)?.kind ?? 'rows';
      pending.inline.children = [this.mark({ term, kind }), ...pending.inline.children];
    }
  }

  /** `name` is set where the reference was written as an id, which is not for readers. */
  #find(
    { target, span, problems }: Pending,
    game: Game,
  ): { anchor?: string; name?: string; term?: string } | undefined {
    const key = defaultId(target);
    const [heading, rival] = this.#headings.get(key)?.toSorted((a, b) => a.rank - b.rank) ?? [];
    if (heading && rival?.rank === heading.rank) {
      return problems.error('reference-ambiguous', span, `\`${target}\` fits two headings`, {
        notes: [`they are at ${describeSpan(heading.span)} and ${describeSpan(rival.span)}`],
        hint: 'reword one of them',
      });
    }
    game.scope.shared.observer?.book({ kind: 'reference', value: target, span, heading: heading?.span });
    if (heading) return { anchor: heading.anchor, name: defaultId(heading.title) === key ? undefined : heading.title };

    const collections = collectionsOf(game);
    if (matchingRows(collections, target).length > 0) {
      const row = findRow(collections, { value: target, span }, problems);
      if (!row) return undefined;
      const isName =
        !game.translation && [row.name, ...row.aliases].some((name) => name.toLowerCase() === target.toLowerCase());
      return {
        anchor: this.#shown.get(row)?.anchor,
        name: isName && target !== row.id ? undefined : row.name,
        term: row.name,
      };
    }
    const ruling = game.rulings.find(
      ({ id, title, sourceTitle }) => id === target || defaultId(sourceTitle ?? title) === key,
    );
    if (ruling) return { anchor: this.#shown.get(ruling)?.anchor, name: ruling.title, term: ruling.title };
    if (collections.some((collection) => collection.incomplete)) return undefined;
    return problems.error('reference-unknown', span, `no heading, row or ruling is called \`${target}\``, {
      hint: this.#suggest(target, game),
    });
  }

  #suggest(target: string, game: Game): string | undefined {
    const otherwise = 'write the words of a heading in this book, or the name of a row or ruling';
    if (this.#suggestionsLeft-- <= 0) return otherwise;
    const names = [
      ...[...this.#headings.values()].flatMap(([first]) => first?.title ?? []),
      ...collectionsOf(game).flatMap(({ rows }) => rows.map((row) => row.name)),
      ...game.rulings.map((ruling) => ruling.title),
    ];
    return didYouMean(target, names, otherwise);
  }

  #newAnchor(title: string): string {
    const stem = (title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['section']).join('-').slice(0, 60);
    const count = (this.#uses.get(stem) ?? 0) + 1;
    this.#uses.set(stem, count);
    // No stem holds two dashes together, so a numbered anchor cannot equal another heading's own.
    return count === 1 ? stem : `${stem}--${count}`;
  }
}
