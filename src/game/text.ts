import type { Span } from '../diagnostics/diagnostic.ts';
import { Problems } from '../diagnostics/problems.ts';
import { didYouMean } from '../diagnostics/suggest.ts';
import { rowScope } from '../formula/formula.ts';
import type { Scope } from '../formula/scope.ts';
import { parseInline } from '../markup/inline.ts';
import { liveText } from '../markup/live.ts';
import type { Inline } from '../markup/tree.ts';
import { collectionsOf } from './collections.ts';
import type { Game, MarkedText, Row } from './game.ts';
import { isHeading } from './headings.ts';
import { parseScalar } from './live-values.ts';
import { quoted } from './nodes.ts';
import { findRow, matchingRows } from './references.ts';
import { suggestion } from './suggestion.ts';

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
 * Parses card text. Live values and references become plain text, and whatever is faulty stays as typed.
 * For a text of the game's own data, faults fall at their exact place, and are the same ones that loading reported.
 */
export function resolveText(game: Game, text: string, span: Span, row: Row | undefined, problems: Problems): Inline[] {
  const alike = (row ?? game).texts.filter(({ source }) => source.text === text);
  const known =
    alike.find(({ source }) => source.span.line === span.line && source.span.column === span.column) ?? alike[0];
  if (known) return resolveMarked(game, known, problems);
  const scope = row ? rowScope(row, game.scope) : game.scope;
  return resolveAll(parseInline(text, span, problems), game, scope, problems);
}

/** Whether all the markup of these texts is sound. Reports what is not. */
export function checkTexts(game: Game, texts: readonly MarkedText[], problems: Problems): boolean {
  const errorsBefore = problems.errorCount;
  for (const text of texts) resolveMarked(game, text, problems);
  return problems.errorCount === errorsBefore;
}

function resolveMarked(game: Game, { source, scope }: MarkedText, problems: Problems): Inline[] {
  return resolveAll(parseScalar(source, problems), game, scope, problems);
}

function resolveAll(inlines: readonly Inline[], game: Game, scope: Scope, problems: Problems): Inline[] {
  return inlines.map((inline) => {
    if ('children' in inline) return { ...inline, children: resolveAll(inline.children, game, scope, problems) };
    if (!game.isLoneFile) return resolveOne(inline, game, scope, problems);
    const found = new Problems();
    const resolved = resolveOne(inline, game, scope, found);
    for (const fault of found.list) {
      const isLenient = fault.code !== 'limit-exceeded' && fault.code !== 'example-mismatch';
      problems.add(
        isLenient
          ? { ...fault, severity: 'warning', notes: [...(fault.notes ?? []), 'it is printed as typed'] }
          : fault,
      );
    }
    return resolved;
  });
}

function resolveOne(inline: Inline, game: Game, scope: Scope, problems: Problems): Inline {
  const plain = (text: string): Inline => ({ kind: 'text', text });
  switch (inline.kind) {
    case 'live':
      return plain(liveText(inline, scope, problems) ?? inline.source);
    case 'icon':
      return checkIconName(game, inline.name, inline.span, problems) ? inline : plain(`{${inline.name}}`);
    case 'reference': {
      const { target, label, span } = inline;
      const among = collectionsOf(game);
      if (matchingRows(among, target).length === 0 && isHeading(game, target)) return plain(label ?? target);
      const row = findRow(among, { value: target, span }, problems);
      return plain(row ? (label ?? row.name) : `[[${target}${label === undefined ? '' : `|${label}`}]]`);
    }
    default:
      return inline;
  }
}
