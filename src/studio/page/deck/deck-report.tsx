import type { VNode } from 'preact';
import { counted } from '../../../diagnostics/wording.ts';
import { sum } from '../../../units/numbers.ts';
import type { DeckDraft, DeckVerdict } from '../../api.ts';
import { textAt } from '../../values.ts';
import { Bars } from '../parts/bars.tsx';
import { Icon } from '../parts/icon.tsx';
import { ProblemList, worstOf } from '../parts/problems.tsx';

interface DeckReportProps {
  readonly deck: DeckDraft;
  readonly verdict?: DeckVerdict;
  onEdit(index: number): void;
}

export function DeckReport({ deck, verdict, onEdit }: DeckReportProps): VNode {
  const cards = [...deck.cards, ...deck.custom];
  const total = sum(cards.map(({ copies }) => copies));
  const problems = verdict?.problems ?? [];
  const isLegal = verdict !== undefined && worstOf(problems) !== 'error';
  return (
    <>
      <div class={`toolbar verdict ${isLegal ? 'legal' : ''}`} role="status">
        <Icon name={isLegal ? 'check' : 'note'} />
        <div class="heading">
          <h2>{isLegal ? 'Legal' : verdict ? 'Not legal yet' : 'Checking…'}</h2>
          <p>
            {counted(total, 'card')}, {cards.length} different
          </p>
        </div>
      </div>
      <div class="panel-body report">
        <ProblemList
          problems={problems.filter(({ code }) => code !== 'deck-empty').map((problem) => ({ ...problem, notes: [] }))}
          nameOf={({ row }) =>
            row === undefined ? undefined : textAt(deck.custom[Number(row)]?.values ?? '', ['name'])
          }
          onJump={({ row }) => onEdit(Number(row))}
        />
        {verdict?.report.map((part) => (
          <figure key={part.title} aria-label={part.title}>
            <figcaption class="overline">{part.title}</figcaption>
            <ReportPart part={part} />
          </figure>
        ))}
      </div>
    </>
  );
}

function ReportPart({ part }: { part: DeckVerdict['report'][number] }): VNode {
  if (part.kind === 'value') return <p class="figure">{part.value}</p>;
  if (part.kind === 'chart') return <Bars bars={part.bars.map(({ label, copies }) => ({ label, total: copies }))} />;
  const percent = (chance: number): string => `${(100 * chance).toFixed(1)}%`;
  return (
    <>
      <Bars
        most={1}
        bars={part.chances.map(({ label, chance }) => ({ label, total: chance, figure: percent(chance) }))}
      />
      <p class="help">
        The chance of at least one in {counted(part.draw, 'card')}.
        {part.chanceOfAll ? ` One of every sort: ${percent(part.chanceOfAll)}.` : ''}
      </p>
    </>
  );
}
