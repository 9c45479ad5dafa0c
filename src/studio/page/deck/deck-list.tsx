import type { VNode } from 'preact';
import type { DeckDraft, Problem } from '../../api.ts';
import { textAt } from '../../values.ts';
import { Empty } from '../parts/controls.tsx';
import { Icon, IconButton } from '../parts/icon.tsx';
import { worstOf } from '../parts/problems.tsx';
import type { ViewRow } from '../state/edits.ts';

interface DeckListProps {
  readonly deck: DeckDraft;
  readonly rows: readonly ViewRow[];
  readonly problems: readonly Problem[];
  onChange(part: Partial<DeckDraft>): void;
  onEdit(index: number): void;
}

export function DeckList({ deck: { cards, custom }, rows, problems, onChange, onEdit }: DeckListProps): VNode {
  if (cards.length + custom.length === 0) {
    return (
      <Empty title="No cards yet">
        <p>Pick some from the gallery, or start from a saved deck.</p>
      </Empty>
    );
  }
  return (
    <ul class="deck-list" aria-label="Cards in the deck">
      {cards.map((card, index) => {
        const name = rows.find(({ saved }) => saved?.id === card.id)?.name ?? card.id;
        return (
          <li key={card.id}>
            <span class="name">{name}</span>
            <Copies name={name} index={index} list={cards} onChange={(list) => onChange({ cards: list })} />
          </li>
        );
      })}
      {custom.map(({ values }, index) => {
        const name = textAt(values, ['name']) || 'Unnamed';
        const worst = worstOf(problems.filter(({ row }) => row === String(index)));
        return (
          <li key={index}>
            <button type="button" class="link" aria-label={`Edit ${name}`} onClick={() => onEdit(index)}>
              <span class="name">{name}</span>
              <Icon name={worst ?? 'edit'} />
            </button>
            <Copies name={name} index={index} list={custom} onChange={(list) => onChange({ custom: list })} />
          </li>
        );
      })}
    </ul>
  );
}

interface CopiesProps<Card> {
  readonly name: string;
  readonly index: number;
  readonly list: readonly Card[];
  onChange(list: readonly Card[]): void;
}

function Copies<Card extends { copies: number }>({ name, index, list, onChange }: CopiesProps<Card>): VNode {
  const copies = list[index]?.copies ?? 0;
  const step = (by: number): void =>
    onChange(list.map((card, at) => (at === index ? { ...card, copies: copies + by } : card)));
  return (
    <span class="stepper">
      <IconButton icon="minus" label={`One fewer ${name}`} disabled={copies <= 1} onClick={() => step(-1)} />
      <span class="figure">{copies}</span>
      <IconButton icon="plus" label={`One more ${name}`} onClick={() => step(1)} />
      <IconButton icon="close" label={`Take out ${name}`} onClick={() => onChange(list.toSpliced(index, 1))} />
    </span>
  );
}
