import type { Problems } from '../../diagnostics/problems.ts';
import type { Deck } from '../../game/deck/check.ts';
import { resolveLeaflet } from '../../rulebook/leaflet.ts';
import type { KitContents } from '../kit.ts';

const LEAFLET = 'leaflet';

/** What a deck's kit holds: its cards, and a leaflet of them. */
export function deckKitOf({ game, component, cards, name, rules }: Deck, problems: Problems): KitContents {
  return {
    wanted: cards.flatMap(({ row, copies = 1 }) => (row ? [{ component, row, copies }] : [])),
    supplies: [],
    bookKeys: [LEAFLET],
    async books(assets, pieces) {
      const leaflet = {
        title: name,
        subtitle: game.words.say('deck_for', { deck: rules.name, game: game.name }),
        pieces: [...pieces],
      };
      return new Map(problems.hasErrors ? [] : [[LEAFLET, await resolveLeaflet(game, leaflet, assets, problems)]]);
    },
  };
}
