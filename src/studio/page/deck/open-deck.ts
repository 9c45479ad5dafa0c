import type { DeckDraft, DeckFile, DeckKind, DeckValues } from '../../api.ts';
import type { Change } from '../../log/log.ts';
import { asDeck } from '../../values.ts';
import { freeName } from '../state/edits.ts';
import type { Session } from '../state/session.ts';

export interface ListedDeck extends DeckDraft {
  readonly values: DeckValues;
  readonly file?: DeckFile;
  readonly change?: Change;
}

/** The deck on screen, which may be an empty one that is not in the log yet. */
export interface OpenDeck extends ListedDeck {
  readonly all: readonly ListedDeck[];
  /** `box` is the one that was typed in. */
  edit(part: Partial<DeckValues>, box?: string): void;
  duplicate(): void;
}

export function openDeckOf({ snapshot, unsaved, spot, goTo, edit }: Session, firstKind: DeckKind): OpenDeck {
  const changes = unsaved.filter(({ kind }) => kind === 'deck');
  const saved = snapshot.deckFiles.map((file): ListedDeck => {
    const change = changes.find(({ key }) => key === file.key);
    return { key: file.key, home: file.home, values: asDeck(change?.values ?? file.values), file, change };
  });
  const fresh = changes
    .filter(({ key }) => !saved.some((deck) => deck.key === key))
    .map((change): ListedDeck => ({ key: change.key, home: change.home, values: asDeck(change.values ?? ''), change }));
  const all = [...fresh, ...saved].filter(({ home }) => snapshot.decks.some(({ key }) => key === home));
  const names = all.map(({ values }) => values.name);
  const home = snapshot.decks.find(({ key }) => key === spot.deckKind)?.key ?? firstKind.key;
  const found = all.find(({ key }) => key === spot.deck);
  const deck = found ?? { key: '', home, values: asDeck({ name: freeName('My deck', names) }) };
  function start(values: DeckValues): void {
    const key = `+${crypto.randomUUID()}`;
    edit({ kind: 'deck', key, home: deck.home, from: null, to: values });
    goTo({ deck: key });
  }
  const copyName = (): string => freeName(`${deck.values.name} copy`, names);
  return {
    ...deck,
    all,
    duplicate: () => start({ ...deck.values, name: copyName() }),
    edit(part, box) {
      const { key, values, file }: ListedDeck = deck;
      if (file?.isDamaged) return;
      if (found && !file?.isReadyMade)
        edit({ kind: 'deck', key, home: deck.home, from: values, to: { ...values, ...part } }, box);
      else start({ ...values, ...(found && { name: copyName() }), ...part });
    },
  };
}
