# The rules as steps that bots can follow. Change one thing at a time, and play again.

zones:
  draw_pile: { holds: CARDS, seen: nobody }
  own_hand: { holds: CARDS, per: player, seen: owner }
  laid_out: { holds: CARDS, per: player }

setup:
  - move CARDS to draw_pile
  - shuffle draw_pile
  - move 3 from draw_pile to everyone.own_hand

actions:
  Play a card:
    choose: chosen_card from own_hand
    cost: chosen_card to laid_out
    do:
      - play chosen_card
      - move 1 from draw_pile to own_hand

end: blank(draw_pile)
# To add up a field, write it like `sum(laid_out.points)`.
score: count(laid_out)

expect:
  - stuck = 0
