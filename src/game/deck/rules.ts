import type { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { compileFormula, rowTypeScope, runFormula, withNames } from '../../formula/formula.ts';
import type { Scope } from '../../formula/scope.ts';
import { describeType, listOf, NUMBER, type RecordValue } from '../../formula/value.ts';
import type { SourceEntry, SourceMap, SourceNode } from '../../source/node.ts';
import { readChecks } from '../checks.ts';
import type { Component, DeckRules, Game, ReportEntry } from '../game.ts';
import { readable } from '../names.ts';
import { child, entriesOf, mapsOf, quoted, scalarAt } from '../nodes.ts';

const REPORT_KINDS = ['chart', 'odds', 'value'] as const;

type GameSoFar = Pick<Game, 'components' | 'rulings' | 'scope'>;

/** The names that a deck's checks and report see. */
export function deckScope(from: Component, cards: readonly RecordValue[], outer: Scope): Scope {
  return withNames(new Map([['deck', { type: listOf(from.rowType), value: cards }]]), outer);
}

/** Reads `decks:`. Their formulas are checked here, so a mistake in one is the designer's to see and never a player's. */
export function readDeckRules(node: SourceNode | undefined, game: GameSoFar, problems: Problems): DeckRules[] {
  return entriesOf(node).flatMap((entry) => readOne(entry, game, problems) ?? []);
}

function readOne(
  { key, keySpan, value: node }: SourceEntry,
  game: GameSoFar,
  problems: Problems,
): DeckRules | undefined {
  const typed = scalarAt(node, 'from');
  if (!typed) return undefined;
  const from = game.components.find((component) => component.key === typed.text);
  if (!from) {
    return problems.error('component-unknown', typed.span, `there is no component ${quoted(typed.text)}`, {
      hint: didYouMean(
        typed.text,
        game.components.map((component) => component.key),
      ),
    });
  }
  const scope = deckScope(from, [], game.scope);
  return {
    key,
    name: scalarAt(node, 'name')?.text ?? `${readable(key)} deck`,
    span: keySpan,
    from,
    copies: readCopies(node, game.scope, problems),
    checks: readChecks(child(node, 'checks'), scope, game.rulings, problems),
    report: mapsOf(child(node, 'report')).flatMap((entry) => readReportEntry(entry, from, scope, problems) ?? []),
  };
}

function readCopies(node: SourceNode, scope: Scope, problems: Problems): number | undefined {
  const source = scalarAt(node, 'copies');
  const copies = source && runFormula(source, scope, problems, NUMBER);
  if (copies === undefined || (typeof copies === 'number' && Number.isInteger(copies) && copies > 0)) return copies;
  return problems.error('value-invalid', source?.span, '`copies` must be a whole number above 0', {
    hint: 'write it like `4`',
  });
}

function readReportEntry(node: SourceMap, from: Component, scope: Scope, problems: Problems): ReportEntry | undefined {
  const [kind, other] = REPORT_KINDS.filter((key) => child(node, key));
  if (kind === undefined || other !== undefined || (kind === 'odds') !== (child(node, 'draw') !== undefined)) {
    return problems.error(
      'value-invalid',
      node.span,
      'a report entry needs one of `chart`, `value`, or `odds` with `draw`',
      {
        hint: 'write it like `{ title: Type mix, chart: type }` or `{ title: Opening hand, odds: type, draw: 5 }`',
      },
    );
  }
  const [title, source, drawSource] = [
    scalarAt(node, 'title')?.text ?? '',
    scalarAt(node, kind),
    scalarAt(node, 'draw'),
  ];
  const formula =
    source && compileFormula(source, kind === 'value' ? scope : rowTypeScope(from.rowType, scope), problems);
  if (!formula) return undefined;
  if (kind !== 'value' && (formula.type.kind === 'list' || formula.type.kind === 'dice')) {
    return problems.error(
      'value-invalid',
      formula.span,
      `\`${kind}\` needs one value for each card, but this is ${describeType(formula.type)}`,
      {
        hint: 'make one value of it, with a function such as `sum`, `count` or `min`',
      },
    );
  }
  if (kind !== 'odds') return { title, kind, formula };
  const draw = drawSource && compileFormula(drawSource, scope, problems, NUMBER);
  return draw && { title, kind, formula, draw };
}
