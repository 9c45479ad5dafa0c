import type { Phrase } from './phrase.ts';

/** The labels on a virtual table. */
export const TABLE_PHRASES = {
  table_discards: {
    en: 'Discards',
    de: 'Ablage',
    fr: 'Défausse',
    es: 'Descartes',
    it: 'Scarti',
    pt: 'Descarte',
    pl: 'Odrzucone',
    ru: 'Сброс',
    ja: '捨て札',
    zh: '弃牌堆',
  },
  table_player: {
    en: 'Player {n}',
    de: 'Spieler {n}',
    fr: 'Joueur {n}',
    es: 'Jugador {n}',
    it: 'Giocatore {n}',
    pt: 'Jogador {n}',
    pl: 'Gracz {n}',
    ru: 'Игрок {n}',
    ja: 'プレイヤー{n}',
    zh: '玩家{n}',
  },
} satisfies Record<string, Phrase>;
