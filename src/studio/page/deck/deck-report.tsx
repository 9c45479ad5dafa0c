import type { VNode } from 'preact';
import { counted } from '../../../diagnostics/wording.ts';
import { sum } from '../../../units/numbers.ts';
import type { DeckValues, DeckVerdict } from '../../api.ts';
import { textAt } from '../../values.ts';
import { Bars } from '../parts/bars.tsx';
import { Icon } from '../parts/icon.tsx';
import { ProblemList } from '../parts/problems.tsx';
import { useJumps } from '../state/session.ts';
import { oddsLabel } from '../views/hand-questions.ts';

interface DeckReportProps {
  readonly deck: DeckValues;
  /** The newest, which may be of an earlier state of the deck. */
  readonly verdict?: DeckVerdict;
  readonly standing: Standing;
  onEdit(index: number): void;
}

export type Standing = 'Legal' | 'Not legal yet' | 'The game has errors' | 'Checking…' | 'Not checked';

/** Of each card that is in the deck. */
export function deckCopies({ cards, custom }: DeckValues): number[] {
  return [...cards, ...custom].filter(({ copies }) => copies !== '0').map(({ copies }) => Number(copies) || 0);
}

export function DeckReport({ deck, verdict, standing, onEdit }: DeckReportProps): VNode {
  const jumps = useJumps();
  const cards = deckCopies(deck);
  const problems = verdict?.problems ?? [];
  const isLegal = standing === 'Legal';
  return (
    <>
      <div class={`toolbar verdict ${isLegal ? 'legal' : ''}`} role="status">
        <Icon name={isLegal ? 'check' : 'note'} />
        <div class="heading">
          <h2>{standing}</h2>
          <p>
            {counted(sum(cards), 'card')}, {cards.length} different
          </p>
        </div>
      </div>
      <div class={`panel-body report ${standing === 'Not checked' ? 'stale' : ''}`}>
        <ProblemList
          problems={problems.filter(({ code }) => code !== 'deck-empty').map((problem) => ({ ...problem, notes: [] }))}
          nameOf={({ row }) =>
            row === undefined ? undefined : textAt(deck.custom[Number(row)]?.values ?? '', ['name'])
          }
          onJump={({ row }) => onEdit(Number(row))}
          hasPlaces={problems.some(({ file }) => file)}
          {...(verdict?.isGameFaulty && jumps)}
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
  const lacksSome = part.chances.some(({ chance }) => chance === 0);
  const sorts = lacksSome ? 'each sort that this deck has' : 'every sort';
  return (
    <>
      <Bars
        most={1}
        bars={part.chances.map(({ label, chance }) => ({ label, total: chance, figure: oddsLabel(chance) }))}
      />
      <p class="help">
        The chance of at least one in {counted(part.draw, 'card')}.
        {part.chanceOfAll ? ` One of ${sorts}: ${oddsLabel(part.chanceOfAll)}.` : ''}
      </p>
    </>
  );
}
