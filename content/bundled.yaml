# The game that a deck is checked against when neither the deck nor `--game` names one.
deck_game: sysifus-corp
