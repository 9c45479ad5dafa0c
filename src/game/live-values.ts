import type { Located } from '../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import { Problems } from '../diagnostics/problems.ts';
import { formatValue, isFigures } from '../formula/format.ts';
import { rowScope, runFormula } from '../formula/formula.ts';
import type { Scope } from '../formula/scope.ts';
import { fieldCalled, isList, type Value } from '../formula/value.ts';
import { parseInline } from '../markup/inline.ts';
import { liveResult } from '../markup/live.ts';
import type { Inline, Live } from '../markup/tree.ts';
import type { SourceScalar } from '../source/node.ts';
import { collectionsOf, isRow } from './collections.ts';
import type { Game, Row } from './game.ts';
import { quoted } from './nodes.ts';
import { type Printing, printed } from './translation/printed.ts';

const MARK_OR_BREAK = /[`{[*\n]/;
/** A formula that ends in a field's name, and what stands before its dot. */
const READS_FIELD = /^(?:(.*)\.)?\s*([\p{L}_][\p{L}\p{M}\p{N}_]*)$/su;

export function parseScalar(source: SourceScalar, problems: Problems): Inline[] {
  return parseInline(source.text, (offset, length) => source.spanAt(offset, length), problems);
}

export function livesIn(inlines: readonly Inline[]): Live[] {
  return inlines.flatMap((inline) => {
    if (inline.kind === 'live') return [inline];
    return 'children' in inline ? livesIn(inline.children) : [];
  });
}

/** The text with each live value replaced by its result, and all other markup as typed. With `game`, results are in its language. */
export function fillLiveValues(
  source: SourceScalar,
  scope: Scope,
  problems: Problems,
  game?: Game,
): string | undefined {
  const { text } = source;
  if (!text.includes('`')) return text;
  let [filled, done, isWhole] = ['', 0, true];
  for (const live of livesIn(parseScalar(source, problems))) {
    const start = text.indexOf(live.source, done);
    const result = liveResult(live, scope, problems);
    const isWorded = result && game?.translation && !isFigures(result.value);
    const value = isWorded
      ? printed(game, result.value, printingOf(live.formula, undefined, scope), problems).value
      : result?.text;
    if (value === undefined) isWhole = false;
    if (start < 0) continue;
    filled += text.slice(done, start) + value;
    done = start + live.source.length;
  }
  return isWhole ? filled + text.slice(done) : undefined;
}

/** False where one of a row's live values needs a faulty value. Only that value's own error is reported. */
export function hasLiveValues({ texts }: Row): boolean {
  return texts.every(({ source, scope }) => fillLiveValues(source, scope, new Problems()) !== undefined);
}

/** The row's field that gave this value, where a formula does no more than read it, as `cost` and `team.motto` do. */
export function fieldReadBy(formula: Located, value: Value, scope: Scope): { row: Row; key: string } | undefined {
  const [, owner, field] = READS_FIELD.exec(formula.value) ?? [];
  if (field === undefined) return undefined;
  const row = owner === undefined ? scope.row : runFormula({ ...formula, value: owner }, scope, new Problems());
  const key = isRow(row) ? fieldCalled(row.type, field) : undefined;
  return isRow(row) && key !== undefined && row.get(key) === value ? { row, key } : undefined;
}

/** Where a formula's result is printed, and the field that it comes from. */
export function printingOf(formula: Located, read: { row: Row; key: string } | undefined, { row }: Scope): Printing {
  return { formula, span: formula.span, row: read?.row ?? (isRow(row) ? row : undefined), path: read && [read.key] };
}

export function readsName(formula: Located): boolean {
  return /^(?:name|id)$/i.test(READS_FIELD.exec(formula.value)?.[2] ?? '');
}

export function isIconField(game: Game, { collection }: Row, field: string): boolean {
  return collectionsOf(game).some(({ key, fields }) => key === collection && fields.get(field)?.type === 'icon');
}

/** What a live value prints, with the markup of any text that it gives. No live value is left in the result. */
export function expandLive(live: Live, game: Game, scope: Scope, problems: Problems): Inline[] | undefined {
  return new Expansion(game, problems).live(live, scope);
}

class Expansion {
  /** The texts that are being worked out, outermost first. */
  readonly #open: { readonly text: string; readonly row: Scope['row'] }[] = [];
  #characters = 0;

  constructor(
    private readonly game: Game,
    private readonly problems: Problems,
  ) {}

  live(live: Live, scope: Scope): Inline[] | undefined {
    const result = liveResult(live, scope, this.problems);
    if (!result) return undefined;
    const { value, text } = result;
    const read = live.stated ? undefined : fieldReadBy(live.formula, value, scope);
    if (isFigures(value)) {
      const figures = live.stated || isList(value) ? text : this.game.words.figures(text);
      return [{ kind: 'text', text: read?.row.shownAt([read.key], value) ?? figures, isFigures: true }];
    }
    const isText = typeof value === 'string' || isList(value);
    const at = printingOf(live.formula, read, scope);
    // A name is printed as it is, whatever signs it holds.
    if (live.stated || !isText || text === '' || readsName(live.formula))
      return [
        { kind: 'text', text: this.game.translation ? printed(this.game, value, at, this.problems).value : text },
      ];
    if (read && isIconField(this.game, read.row, read.key))
      return [{ kind: 'icon', name: text, span: live.formula.span }];
    // The live values in a row's own text are about that row.
    return this.#value(value, live, read ? rowScope(read.row, this.game.scope) : scope, at);
  }

  #value(value: Value, live: Live, scope: Scope, at: Printing): Inline[] | undefined {
    if (!isList(value)) {
      const shown = printed(this.game, value, at, this.problems);
      const isMarked = typeof value === 'string' && MARK_OR_BREAK.test(shown.value);
      return isMarked ? this.#text(value, shown, live, scope) : [{ kind: 'text', text: shown.value }];
    }
    if (!MARK_OR_BREAK.test(formatValue(value)))
      return [{ kind: 'text', text: printed(this.game, value, at, this.problems).value }];
    const inlines: Inline[] = [];
    for (const [index, item] of value.entries()) {
      const parts = this.#value(item, live, scope, at);
      if (!parts) return undefined;
      if (index > 0) inlines.push({ kind: 'text', text: this.game.words.comma });
      for (const inline of parts) inlines.push(inline);
    }
    return inlines;
  }

  #text(text: string, shown: Located, { formula }: Live, scope: Scope): Inline[] | undefined {
    const { problems } = this;
    if (this.#open.some((other) => other.text === text && other.row === scope.row)) {
      return problems.error('formula-recursive', formula.span, `the text of ${quoted(formula.value)} prints itself`, {
        hint: 'remove the live value that leads back to it',
      });
    }
    this.#characters += text.length;
    const isTooDeep = this.#open.length >= LIMITS.nesting.most;
    if (isTooDeep || this.#characters > LIMITS.formulaText.most) {
      const hint = 'put fewer live values inside one another';
      return reportLimit(problems, isTooDeep ? 'nesting' : 'formulaText', formula.span, 'this live value', hint);
    }
    // A row's faults fall where loading reported them. Those of any other text fall at the live value.
    const typed = (scope.row as Partial<Row> | undefined)?.texts?.find(({ source }) => source.text === text);
    const inlines =
      typed && shown.value === text
        ? parseScalar(typed.source, problems)
        : parseInline(shown.value, () => shown.span, problems);
    if (!typed) scope.shared.observer?.markup(text, scope);
    this.#open.push({ text, row: scope.row });
    const expanded = this.#inlines(inlines, typed?.scope ?? scope);
    this.#open.pop();
    return expanded;
  }

  #inlines(inlines: readonly Inline[], scope: Scope): Inline[] | undefined {
    const expanded: Inline[] = [];
    for (const inline of inlines) {
      if (inline.kind === 'live') {
        const parts = this.live(inline, scope);
        if (!parts) return undefined;
        for (const part of parts) expanded.push(part);
      } else if ('children' in inline) {
        const children = this.#inlines(inline.children, scope);
        if (!children) return undefined;
        expanded.push({ ...inline, children });
      } else expanded.push(inline);
    }
    return expanded;
  }
}
