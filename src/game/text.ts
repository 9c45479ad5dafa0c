import type { Located, Span } from '../diagnostics/diagnostic.ts';
import { Problems } from '../diagnostics/problems.ts';
import { didYouMean } from '../diagnostics/suggest.ts';
import { rowScope } from '../formula/formula.ts';
import type { Scope } from '../formula/scope.ts';
import { parseInline } from '../markup/inline.ts';
import { readRuby } from '../markup/ruby.ts';
import { readStyle } from '../markup/styles.ts';
import type { Inline } from '../markup/tree.ts';
import type { SourceScalar } from '../source/node.ts';
import { scalarOf } from '../source/plain.ts';
import { collectionsOf } from './collections.ts';
import type { Game, MarkedText, Row } from './game.ts';
import { isHeading } from './headings.ts';
import { keywordIn, noteBoldKeyword, printKeyword } from './keywords.ts';
import { expandLive, parseScalar } from './live-values.ts';
import { quoted } from './nodes.ts';
import { findRow, matchingRows } from './references.ts';
import { suggestion } from './suggestion.ts';
import { printedHeading } from './translation/printed.ts';

const BUNDLED_ICON = 'game-icons:';

export function hasMarkup(text: string): boolean {
  return marksIn(text) > 0;
}

/** How many of a text's characters may start some markup. */
export function marksIn(text: string): number {
  return text.match(/[`{[*]/g)?.length ?? 0;
}

/** Whether `name` is one of the game's icons or asks for a bundled one, which the assets phase then looks for. */
export function checkIconName({ icons }: Pick<Game, 'icons'>, name: string, span: Span, problems: Problems): boolean {
  if (icons.has(name) || name.startsWith(BUNDLED_ICON)) return true;
  const general = `declare it under \`icons\` in game.yaml, such as \`${name}: game-icons:two-coins\``;
  problems.error('icon-unknown', span, `unknown icon ${quoted(name)}`, {
    hint: suggestion('icon', name, problems, () => didYouMean(name, icons.keys(), general)) ?? general,
  });
  return false;
}

/**
 * Parses card text. Live values are worked out, each reference gets its row's path and the words to print, and whatever is faulty stays as typed.
 * For a text of the game's own data, faults fall at their exact place, and are the same ones that loading reported.
 * `shown` is its translation.
 */
export function resolveText(
  game: Game,
  text: string,
  span: Span,
  row: Row | undefined,
  problems: Problems,
  shown?: Located,
): Inline[] {
  const alike = (row ?? game).texts.filter(({ source }) => source.text === text);
  const known =
    alike.find(({ source }) => source.span.line === span.line && source.span.column === span.column) ?? alike[0];
  if (shown && shown.value !== text) {
    const scope = known?.scope ?? (row ? rowScope(row, game.scope) : game.scope);
    return resolveMarked(game, { source: scalarOf(shown.value, shown.span), scope }, problems);
  }
  if (known) return resolveMarked(game, known, problems);
  const scope = row ? rowScope(row, game.scope) : game.scope;
  scope.shared.observer?.markup(text, scope);
  return resolveAll(parseInline(text, span, problems), game, scope, new Set(), problems);
}

/** Whether all the markup of these texts is sound. Reports what is not. */
export function checkTexts(game: Game, texts: readonly MarkedText[], problems: Problems): boolean {
  const errorsBefore = problems.errorCount;
  for (const text of texts) resolveMarked(game, text, problems);
  return problems.errorCount === errorsBefore;
}

const checkedTexts = new WeakMap<Game, ReadonlySet<string>>();

/** Whether this is one of the texts whose markup was checked when the game was loaded. */
export function isCheckedText(game: Game, text: string): boolean {
  if (!checkedTexts.has(game)) {
    const owners = [game, ...collectionsOf(game).flatMap(({ rows }) => rows)];
    checkedTexts.set(game, new Set(owners.flatMap(({ texts }) => texts.map(({ source }) => source.text))));
  }
  return checkedTexts.get(game)?.has(text) === true;
}

function resolveMarked(game: Game, { source, scope }: MarkedText, problems: Problems): Inline[] {
  const inlines = parseScalar(source, problems);
  if (game.keywords) noteBoldKeywords(inlines, source, game, problems);
  return resolveAll(inlines, game, scope, new Set(), problems);
}

function noteBoldKeywords(inlines: readonly Inline[], source: SourceScalar, game: Game, problems: Problems): void {
  const placeOf = (words: string): Span => {
    const starred = source.text.indexOf(`*${words}`);
    return source.spanAt(starred < 0 ? Math.max(0, source.text.indexOf(words)) : starred + 1, words.length);
  };
  for (const inline of inlines) {
    if (inline.kind === 'bold') noteBoldKeyword(inline.children, game, placeOf, problems);
    if ('children' in inline) noteBoldKeywords(inline.children, source, game, problems);
  }
}

/** `explained` gathers the keywords whose reminder the text has printed. */
function resolveAll(
  inlines: readonly Inline[],
  game: Game,
  scope: Scope,
  explained: Set<Row>,
  problems: Problems,
): Inline[] {
  return inlines.flatMap((inline) => {
    if ('children' in inline) {
      const children = resolveAll(inline.children, game, scope, explained, problems);
      const isFaulty =
        inline.kind === 'styled' && !leniently(game, problems, (found) => readStyle(inline.style, found));
      return isFaulty ? [plain('['), ...children, plain(`]${inline.style.value}`)] : { ...inline, children };
    }
    if (inline.kind === 'reference' && inline.isSettled) return inline;
    const keyword = inline.kind === 'reference' && keywordIn(game, inline.target);
    if (keyword)
      return resolveAll(printKeyword(keyword, inline, game, explained, problems), game, scope, explained, problems);
    if (inline.kind !== 'live') return leniently(game, problems, (found) => resolveOne(inline, game, found));
    const expanded = leniently(game, problems, (found) => expandLive(inline, game, scope, found));
    return expanded ? resolveAll(expanded, game, scope, explained, problems) : plain(inline.source);
  });
}

/** A lone file can declare nothing, so its faulty markup gets only a warning. */
function leniently<T>(game: Game, problems: Problems, step: (problems: Problems) => T): T {
  if (!game.isLoneFile) return step(problems);
  const found = new Problems();
  const result = step(found);
  for (const fault of found.list) {
    const isLenient = fault.code !== 'limit-exceeded' && fault.code !== 'example-mismatch';
    const notes = [...(fault.notes ?? []), 'it is printed as typed'];
    problems.add(isLenient ? { ...fault, severity: 'warning', notes } : fault);
  }
  return result;
}

function plain(text: string): Inline {
  return { kind: 'text', text };
}

const TO_DEFINE = 'add that row, or define it under `keywords` in game.yaml; for plain words, leave out the brackets';

function resolveOne(inline: Inline, game: Game, problems: Problems): Inline {
  switch (inline.kind) {
    case 'icon':
      return checkIconName(game, inline.name, inline.span, problems) ? inline : plain(`{${inline.name}}`);
    case 'ruby':
      return readRuby(inline, problems) ? inline : plain(`{${[inline.base, ...inline.readings].join('|')}}`);
    case 'reference': {
      const { target, label, span } = inline;
      const among = collectionsOf(game);
      if (matchingRows(among, target).length === 0 && isHeading(game, target))
        return { ...inline, target: '', label: label ?? printedHeading(game, target, problems) };
      const row = findRow(among, { value: target, span }, problems, TO_DEFINE);
      if (row) return { ...inline, target: `${row.collection}/${row.id}`, label: label ?? row.name };
      return plain(`[[${target}${label === undefined ? '' : `|${label}`}]]`);
    }
    default:
      return inline;
  }
}
