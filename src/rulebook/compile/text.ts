import { unescape as withoutPercents } from 'node:querystring';
import type { Diagnostic, Located, Span } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { contrastOf } from '../../drawing/color.ts';
import { isFigures, withTrueMinus } from '../../formula/format.ts';
import { type FormulaSource, rowScope, runFormula } from '../../formula/formula.ts';
import { isList, type Value } from '../../formula/value.ts';
import type { Row } from '../../game/game.ts';
import { keywordIn, noteBoldKeyword, printKeyword } from '../../game/keywords.ts';
import { expandLive, fieldReadBy, isIconField, printingOf, readsName } from '../../game/live-values.ts';
import { checkIconName, hasMarkup, isCheckedText } from '../../game/text.ts';
import { type Printing, printed, printedPassage } from '../../game/translation/printed.ts';
import { parseInline } from '../../markup/inline.ts';
import { parseLine } from '../../markup/line.ts';
import { liveResult } from '../../markup/live.ts';
import { readRuby } from '../../markup/ruby.ts';
import { readStyle } from '../../markup/styles.ts';
import type { Inline } from '../../markup/tree.ts';
import { type BookInline, type BookText, partedBy, plain, wordsOf } from '../book.ts';
import { Allowance, type Context } from './context.ts';
import { compileInlinePicture } from './images.ts';

const SAFE_URL = /^(?:https?:\/\/|mailto:)[^\s\p{C}]+$/iu;
/** The least contrast with paper at which a card's coloured words keep their colour. */
const FAINTEST = 1.5;

/** `isData` marks the text of a field, whose live values print as they do on a card. */
export function compileText(inlines: readonly Inline[], context: Context, isData = false): BookText {
  return inlines.flatMap((inline): BookText => {
    if (inline.kind !== 'text' && !context.allowance.spendOnMarkup(context.problems)) return [];
    if (inline.kind === 'bold' && !isData) noteBold(inline.children, context);
    switch (inline.kind) {
      case 'bold':
      case 'italic':
      case 'struck':
        return [{ kind: inline.kind, children: compileText(inline.children, context, isData) }];
      case 'link':
        return link(inline.url, compileText(inline.children, context, isData), inline.span, context);
      case 'image':
        return compileInlinePicture(inline, context);
      case 'footnote':
        return [context.footnotes.call(inline.label, inline.span, context)];
      case 'icon':
        return icon(inline.name, inline.span, context);
      case 'reference': {
        const { game, explained, problems } = context;
        const keyword = !inline.isSettled && keywordIn(game, inline.target);
        if (keyword) return compileText(printKeyword(keyword, inline, game, explained, problems), context, true);
        const label = inline.label === undefined ? undefined : plain(inline.label);
        return [context.targets.refer(inline.target, label, inline.span, context.problems)];
      }
      case 'styled':
        return styled(inline, context, isData);
      case 'ruby':
        return (readRuby(inline, context.problems) ?? []).flatMap(([base, reading]) =>
          charged([{ kind: 'ruby', base, reading, span: inline.span }], context),
        );
      case 'live': {
        const { game, scope, problems } = context;
        if (isData) return compileText(expandLive(inline, game, scope, problems) ?? [], context, isData);
        if (!inline.stated) return formulaText(inline.formula, context);
        const { value = null, text = '' } = liveResult(inline, scope, problems) ?? {};
        const { span } = inline.formula;
        if (isFigures(value))
          return words(withTrueMinus(isList(value) ? text : game.words.figures(text)), span, context);
        return words(game.translation ? inWords(value, { span }, context).value : text, span, context);
      }
      case 'text':
        return words(
          inline.isFigures ? withTrueMinus(inline.text) : inline.text,
          inline.span ?? context.typedAt,
          context,
        );
      case 'break':
        return [inline];
      default:
        return charged([{ span: context.typedAt, ...inline }], context);
    }
  });
}

function styled(inline: Extract<Inline, { kind: 'styled' }>, context: Context, isData: boolean): BookText {
  const { color, classes = [], term } = readStyle(inline.style, context.problems) ?? {};
  let children = compileText(inline.children, context, isData);
  // A colour for a dark card would vanish on a white page, and the other way round.
  if (color !== undefined && !(isData && contrastOf(color, context.theme.colors.ground) < FAINTEST))
    children = [{ kind: 'colored', color, children }];
  if (classes.length > 0) children = [{ kind: 'classed', classes, children }];
  if (term === undefined) return children;
  return [context.targets.mark({ term: term || wordsOf(children).trim(), kind: 'terms' }), ...children];
}

function noteBold(children: readonly Inline[], { game, typedAt, problems }: Context): void {
  const [first] = children;
  noteBoldKeyword(children, game, () => (first?.kind === 'text' && first.span) || typedAt, problems);
}

function words(text: string, span: Span | undefined, context: Context): BookText {
  return charged([{ kind: 'text', text, span }], context);
}

/** Nothing, once the book has grown too large. */
function charged(text: BookText, { allowance, problems }: Context): BookText {
  return allowance.spendOnText(wordsOf(text), problems) ? text : [];
}

/** Loading has reported the source's faults, but has not seen a translation. Its references are the source's. */
class TranslationProblems extends Problems {
  constructor(private readonly outer: Problems) {
    super();
  }

  override add(diagnostic: Diagnostic): void {
    if (!diagnostic.code.startsWith('reference-')) this.outer.add(diagnostic);
  }
}

function forCheckedText({ game, problems }: Context): Problems {
  return game.translation ? new TranslationProblems(problems) : new Problems();
}

export function markupText(typed: Located, context: Context): BookText {
  const { value, span } = printedPassage(context.game, typed, context.problems);
  // The game checks its own rulings, notes and credits, and these may name a heading of another book.
  const isChecked = context.game.texts.some(
    ({ source }) => source.span.file === span.file && source.span.line === span.line,
  );
  const problems = isChecked ? forCheckedText(context) : context.problems;
  return compileText(parseLine(value, context.game.translation?.owns(span) ? () => span : span, problems), {
    ...context,
    problems,
    typedAt: span,
  });
}

export function formulaText(source: FormulaSource, context: Context): BookText {
  const value = runFormula(source, context.scope, context.problems);
  if (value === undefined) return [];
  const formula = ('text' in source ? source.text : source.value).replace(/^\s*=/, '').trim();
  const span = 'span' in source ? source.span : source.spanAt(0);
  // Where the formula only reads a row's field, that field may be an icon, and its live values are about that row.
  const read = value === '' ? undefined : fieldReadBy({ value: formula, span }, value, context.scope);
  const at = printingOf({ value: formula, span }, read, context.scope);
  // A name is printed as it is, whatever signs it holds.
  if (readsName({ value: formula, span })) return words(inWords(value, at, context).value, span, context);
  if (!read) return valueText(value, span, context, at);
  const { row, key } = read;
  const typedAt = row.spanOf([key]);
  if (typeof value === 'string' && isIconField(context.game, row, key)) return icon(value, typedAt, context);
  return shownText(row, key, context) ?? valueText(value, typedAt, inRow(row, context), at);
}

function inWords(value: Value, at: Printing, { game, row, problems }: Context): Located {
  return printed(game, value, { ...at, row: at.row ?? row, marksGaps: true }, problems);
}

/** A row's number, where its cell shows it otherwise. */
export function shownText(row: Row, key: string, context: Context): BookText | undefined {
  const shown = row.shownAt([key], row.get(key) ?? null);
  return shown === undefined ? undefined : words(withTrueMinus(shown), row.spanOf([key]), context);
}

/** A value in words. Text brings its markup, as it does on a card. `span` is where it was typed. */
export function valueText(typed: Value, typedAt: Span, context: Context, at?: Partial<Printing>): BookText {
  if (isList(typed)) {
    const items = typed.map((item) => valueText(item, typedAt, context));
    return partedBy(plain(context.game.words.comma), items);
  }
  if (context.allowance.isSpent) return [];
  if (typeof typed === 'boolean') return plain(context.game.words.say(typed ? 'yes' : 'no'));
  const { value, span } = inWords(typed, { ...at, span: typedAt }, context);
  if (typeof typed === 'number') return words(withTrueMinus(value), span, context);
  const isMarkedUp = typeof typed === 'string' && (hasMarkup(value) || value.includes('\n'));
  if (!isMarkedUp) return words(value, span, context);
  // The game has reported any fault in its rows' texts. One under `values` is first read as markup here.
  const problems = isCheckedText(context.game, typed) ? forCheckedText(context) : context.problems;
  context.scope.shared.observer?.markup(value, context.scope);
  const explained = context.row?.collection === context.game.keywords?.key ? undefined : new Set<Row>();
  const inner = { ...context, problems, allowance: new Allowance(), typedAt: span, explained };
  return charged(compileText(parseInline(value, span === typedAt ? span : () => span, problems), inner, true), context);
}

export function icon(name: string, span: Span, { game, art, problems }: Context): BookInline[] {
  game.scope.shared.observer?.book({ kind: 'icon', value: name, span });
  if (art) {
    const drawing = art.assets.icon(name, span, problems);
    return drawing
      ? [{ kind: 'icon', name: name.replace(/^.*:/, ''), drawing }]
      : [{ kind: 'text', text: `{${name}}` }];
  }
  checkIconName(game, name, span, problems);
  return [{ kind: 'text', text: name }];
}

function link(url: string, children: BookText, span: Span, { targets, problems }: Context): BookText {
  if (url.startsWith('#')) return [targets.refer(withoutPercents(url.slice(1)), children, span, problems)];
  if (SAFE_URL.test(url)) return [{ kind: 'link', url, children }];
  problems.warning('book-link-unsafe', span, 'this link is printed as plain words', {
    hint: 'start it with `https://` or `mailto:`; for a place in this book, write `[[Its heading]]`',
  });
  return children;
}

export function inRow(row: Row, context: Context): Context {
  return { ...context, row, path: [], scope: rowScope(row, context.scope) };
}
