import type { VNode } from 'preact';
import type { DeckDraft } from '../../api.ts';
import { call, messageOf } from '../client.ts';
import { type Choices, Select, TextInput } from '../parts/controls.tsx';
import { useLatest } from '../state/latest.ts';
import { useSession } from '../state/session.ts';

const NEW_DECK = '/new';

interface DeckFilesProps {
  readonly deck: DeckDraft;
  onChange(part: Partial<DeckDraft>, group?: string): void;
}

/** Names the deck, or starts another. Undo brings back the one that was open. */
export function DeckFiles({ deck, onChange }: DeckFilesProps): VNode {
  const { snapshot, notify } = useSession();
  const { reply: files = [] } = useLatest('deckFiles', {}, snapshot.revision + deck.file);
  const blank = { name: 'My deck', file: undefined, cards: [], custom: [] };
  async function open(file: string): Promise<void> {
    if (file === NEW_DECK) return onChange(blank);
    const { deck: opened, problems } = await call('openDeck', { file });
    const fault = problems.find(({ severity }) => severity === 'error');
    if (fault) notify({ text: `${file}: ${fault.message}`, isFault: true });
    if (opened) onChange(opened);
  }
  const choices: Choices = [
    ['', deck.file ?? 'Choose…'],
    [NEW_DECK, 'An empty deck'],
    ...files.map((file) => [file, file] as const),
  ];
  return (
    <header class="deck-head">
      {snapshot.decks.length > 1 && (
        <Select
          label="Kind"
          value={deck.kind}
          choices={snapshot.decks.map(({ key, name }) => [key, name])}
          onChange={(kind) => onChange({ ...blank, kind })}
        />
      )}
      <TextInput label="Deck name" value={deck.name} onChange={(name) => onChange({ name }, 'name')} />
      <Select
        label="Start from"
        value=""
        choices={choices}
        onChange={(file) => file && open(file).catch((error) => notify({ text: messageOf(error), isFault: true }))}
      />
    </header>
  );
}
