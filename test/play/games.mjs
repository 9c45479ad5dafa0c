// Small games whose answers are known. The benchmark plays the first too.

export const TIC_TAC_TOE = {
  'game.yaml': `name: Tic-tac-toe
players: 2
play: play.yaml
values: { side: 3 }
components:
  marks:
    kind: tokens
    size: 20mm
    items: [{ name: X, player: 1, copies: 5 }, { name: O, player: 2, copies: 4 }]
`,
  'play.yaml': `zones:
  board: { holds: marks, grid: '= text(side, "x", side)' }
  unused: { holds: marks, per: player }
setup:
  - as everyone: move marks where player = seat to unused
actions:
  Mark:
    choose: cell from board where empty
    do:
      - move 1 from unused to cell
      - win for me when in_a_row(board where top.player = seat) = 3
end: turn = 9
`,
};

/** The first to roll a six wins, so the first of two players wins 6 games in 11. */
export const SIXES = {
  'game.yaml': 'name: Sixes\nplayers: 2\nplay: play.yaml\ncomponents: { die: { kind: supply } }\n',
  'play.yaml': `counters: { rolled: { per: player } }
turn: set rolled to d6
win: rolled = 6
`,
};

/**
 * Each holds one of three cards. The first player may swap theirs for the third, unseen, and the higher card wins.
 * Keeping wins 0, 1/2 and 1 with the three cards, and swapping always 1/2. So chance wins 1/2, and the best play 2/3.
 */
export const SWAP = {
  'game.yaml': `name: Swap
players: 2
play: play.yaml
components:
  cards: { items: [{ name: Jack, rank: 1 }, { name: Queen, rank: 2 }, { name: King, rank: 3 }] }
`,
  'play.yaml': `zones:
  deck: { holds: cards, seen: nobody }
  hand: { holds: cards, per: player, seen: owner }
setup:
  - move cards to deck; shuffle deck
  - move 1 from deck to everyone.hand
phases:
  Deciding: take turns in me
actions:
  Keep: []
  Swap:
    - move hand under deck
    - move 1 from deck to hand
rounds: 1
score: sum(hand.rank)
playtest: { effort: 100 }
`,
};
