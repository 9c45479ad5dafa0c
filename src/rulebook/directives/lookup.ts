/** The glossary and the index: a book's lists in alphabetical order. */
import { addToGroup } from '../../diagnostics/group-by.ts';
import type { Row } from '../../game/game.ts';
import { keywordTerm } from '../../game/keywords.ts';
import { anchorsIn, type Book, type BookText, everyBlockOf, type IndexTerm, plain, wordsOf } from '../book.ts';
import { type Context, collectionOf } from '../compile/context.ts';
import { rowsOf } from '../compile/items.ts';
import { choiceOf, type Options, textOf, wordOf } from '../compile/options.ts';
import { TERM_KINDS, type TermKind } from '../compile/targets.ts';
import { compileText, inRow } from '../compile/text.ts';
import type { DirectiveKind } from './directive.ts';
import { fieldText } from './fields.ts';

const MEANING_FIELDS = ['meaning', 'definition', 'text', 'reminder', 'description'];

export const glossary: DirectiveKind = {
  options: ['term', 'text'],
  label: { example: 'terms' },
  body: 'options',
  run({ label, options }, context) {
    const terms = ((label && rowsOf(label, context)) ?? []).map((row) => {
      const inner = inRow(row, context);
      const [term, meaning] = ['term', 'text'].map((key) => {
        const node = options.node(key);
        return node && textOf(node, inner);
      });
      const isKeyword = row.collection === context.game.keywords?.key;
      const anchor = context.targets.show(row, 'glossary');
      return {
        term: term ?? (isKeyword ? compileText([keywordTerm(row)], inner, true) : plain(row.name)),
        sortedAs: sortable(term ? wordsOf(term) : row.name),
        meaning: meaning ?? meaningOf(row, options, inner),
        anchor,
        span: row.span,
      };
    });
    const { compare } = collatorOf(context);
    terms.sort((a, b) => compare(a.sortedAs, b.sortedAs));
    return terms.length > 0 ? [{ kind: 'glossary', terms }] : [];
  },
};

function meaningOf(row: Row, options: Options, context: Context): BookText {
  const fields = [...(collectionOf(context.game, row)?.fields ?? [])];
  const texts = fields.filter(([name, { type }]) => type === 'text' && name !== 'name').map(([name]) => name);
  const known = MEANING_FIELDS.filter((name) => texts.includes(name));
  const field = known.find((name) => row.get(name)) ?? known[0] ?? (texts.length === 1 ? texts[0] : undefined);
  if (field) return fieldText(row, field, context);
  const message = `\`::glossary\` cannot tell which field of \`${row.collection}\` explains a term`;
  const hint = `call that field \`text\`, or add \`{text="= ${texts[0] ?? 'FIELD'}"}\``;
  return context.problems.error('directive-invalid', options.span, message, { hint }) ?? [];
}

export const index: DirectiveKind = {
  options: ['of'],
  run({ options }, context) {
    const chosen = options.list('of')?.flatMap((node) => {
      const word = wordOf(node, context);
      return (word && choiceOf(word, 'of', TERM_KINDS, context)) ?? [];
    });
    const terms: IndexTerm[] = [];
    context.targets.isIndexed = true;
    context.lastSteps.push((book) => {
      for (const term of termsIn(book, chosen ?? TERM_KINDS, context)) terms.push(term);
      context.allowance.spend(terms.length, options.span, context.problems);
      if (terms.length > 0) return;
      context.problems.warning('directive-empty', options.span, 'there is nothing to list in this index', {
        hint: 'mark a term, as in `[discard]{index}`',
      });
    });
    return [{ kind: 'index', terms }];
  },
};

/** Terms that differ only in case are one, spelt as a heading or a row spells it. */
function termsIn(book: Pick<Book, 'blocks' | 'footnotes'>, kinds: readonly TermKind[], context: Context): IndexTerm[] {
  const places = new Map<string, { term: string; anchor: string }[]>();
  // The index does not list its own heading.
  const blocks = [...everyBlockOf(book)].filter(
    (block, at, all) => block.kind !== 'heading' || all[at + 1]?.kind !== 'index',
  );
  for (const anchor of blocks.flatMap(anchorsIn)) {
    const { term = '', kind } = context.targets.termAt(anchor) ?? {};
    if (kind && kinds.includes(kind) && term !== '') addToGroup(places, term.toLowerCase(), { term, anchor });
  }
  const collator = collatorOf(context);
  const terms = [...places.values()].map((all) => ({
    term: (all.find(({ term }) => /^\p{Lu}/u.test(term)) ?? all[0])?.term ?? '',
    anchors: all.map(({ anchor }) => anchor),
  }));
  return terms
    .sort((a, b) => collator.compare(sortable(a.term), sortable(b.term)))
    .map((each) => ({ ...each, initial: initialOf(each.term, collator) }));
}

/** Rows in the order of their printed words, which in a translation is not the order that `sort` gives. */
export function alphabetical(rows: readonly Row[], termOf: (row: Row) => BookText, context: Context): Row[] {
  const { compare } = collatorOf(context);
  return rows
    .map((row) => ({ row, term: sortable(wordsOf(termOf(row))) }))
    .sort((a, b) => compare(a.term, b.term))
    .map(({ row }) => row);
}

/** The machine's own language is never the fallback, so that a book is the same everywhere. */
function collatorOf({ game }: Context): Intl.Collator {
  return new Intl.Collator([...(game.language ? [game.language] : []), 'en'], { numeric: true, sensitivity: 'base' });
}

function sortable(term: string): string {
  return term.replace(/^[^\p{L}\p{N}]+/u, '');
}

/** `É` goes under E in French, and `Ä` under itself in Swedish. Chinese characters go under no letter. */
function initialOf(term: string, { compare }: Intl.Collator): string {
  const [first = ''] = sortable(term).toUpperCase();
  if (!/\p{L}/u.test(first)) return '#';
  if (/\p{sc=Han}/u.test(first)) return '';
  const [bare = first] = first
    .replace(/[ァ-ヶ]/, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60))
    .normalize('NFD');
  return compare(bare, first) === 0 ? bare : first;
}
