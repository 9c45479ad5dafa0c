import type { VNode } from 'preact';
import type { Problem } from '../../api.ts';
import { isConflict } from '../../log/log.ts';
import { textAt } from '../../values.ts';
import { ConflictPanel } from '../changes.tsx';
import { type Choices, Empty, Select, TextInput } from '../parts/controls.tsx';
import { Icon, IconButton } from '../parts/icon.tsx';
import { worstOf } from '../parts/problems.tsx';
import type { ViewRow } from '../state/edits.ts';
import { useSession } from '../state/session.ts';
import type { ListedDeck, OpenDeck } from './open-deck.ts';

/** Names the deck, or turns to another. The one that is left keeps its unsaved changes. */
export function DeckHeader({ deck, file }: { deck: OpenDeck; file?: string }): VNode {
  const { snapshot, goTo } = useSession();
  function titleOf({ key, values: { name }, file, change }: ListedDeck): string {
    const hasNamesake = deck.all.some((other) => other.key !== key && other.values.name === name);
    const remarks = [hasNamesake && file?.path.split(/[\\/]/).at(-1), change && 'unsaved'].filter(Boolean);
    return `${name || 'Unnamed'}${remarks.length > 0 ? ` (${remarks.join(', ')})` : ''}`;
  }
  const choices: Choices = [
    ...snapshot.decks.map(
      ({ key, name }) => [`/${key}`, snapshot.decks.length > 1 ? `New: ${name}` : 'A new deck'] as const,
    ),
    ...deck.all.map((other) => [other.key, titleOf(other)] as const),
  ];
  function note(): string {
    if (deck.file?.isDamaged) return 'Its file cannot be read. Mend that to edit it here.';
    if (deck.file?.isReadyMade) return 'Ready-made. A change makes your own copy.';
    return file === undefined ? '' : `${deck.file && !deck.change ? 'Saved in' : 'Will be saved in'} ${file}`;
  }
  return (
    <header class="deck-head" data-logged>
      <div class="joined">
        <Select
          label="Open"
          value={deck.key || `/${deck.home}`}
          choices={choices}
          onChange={(key) => goTo(key.startsWith('/') ? { deck: undefined, deckKind: key.slice(1) } : { deck: key })}
        />
        <IconButton icon="copy" label="Duplicate the deck" disabled={deck.key === ''} isOnce onClick={deck.duplicate} />
      </div>
      <TextInput label="Deck name" value={deck.values.name} onChange={(name) => deck.edit({ name }, 'name')} />
      <p class="help">{note() || '\u00a0'}</p>
      {deck.change && isConflict(deck.change) && <ConflictPanel change={deck.change} />}
    </header>
  );
}

interface DeckListProps {
  readonly deck: OpenDeck;
  readonly rows: readonly ViewRow[];
  readonly problems: readonly Problem[];
  onEdit(index: number): void;
}

export function DeckList({ deck: { values, edit }, rows, problems, onEdit }: DeckListProps): VNode {
  const { cards, custom } = values;
  if (cards.length + custom.length === 0) {
    return (
      <Empty title="No cards yet">
        <p>Pick some from the gallery, or open a saved deck.</p>
      </Empty>
    );
  }
  return (
    <ul class="deck-list" aria-label="Cards in the deck">
      {cards.map((card, index) => {
        const row = rows.find(({ key }) => key === card.row);
        const name = row?.name ?? card.name;
        return (
          <li key={index}>
            {!row && <Icon name="error" />}
            <span class={row ? 'name' : 'name fault'}>{name}</span>
            <Copies name={name} index={index} list={cards} onChange={(list) => edit({ cards: list })} />
          </li>
        );
      })}
      {custom.map((card, index) => {
        const name = textAt(card.values, ['name']) || 'Unnamed card';
        const worst = worstOf(problems.filter(({ row }) => row === String(index)));
        return (
          <li key={`own ${index}`}>
            <button type="button" class="link" aria-label={`Edit ${name}`} onClick={() => onEdit(index)}>
              <span class="name">{name}</span>
              <Icon name={worst ?? 'edit'} />
            </button>
            <Copies name={name} index={index} list={custom} onChange={(list) => edit({ custom: list })} />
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

function Copies<Card extends { copies: string }>({ name, index, list, onChange }: CopiesProps<Card>): VNode {
  const typed = list[index]?.copies ?? '';
  const copies = Math.floor(Number(typed)) || 0;
  const step = (by: number): void =>
    onChange(list.map((card, at) => (at === index ? { ...card, copies: String(copies + by) } : card)));
  return (
    <span class="stepper">
      <IconButton icon="minus" label={`One fewer ${name}`} disabled={copies <= 1} onClick={() => step(-1)} />
      <span class="figure">{typed}</span>
      <IconButton icon="plus" label={`One more ${name}`} onClick={() => step(1)} />
      <IconButton icon="close" label={`Take out ${name}`} isOnce onClick={() => onChange(list.toSpliced(index, 1))} />
    </span>
  );
}
