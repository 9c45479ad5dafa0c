export const PRINT_CODES = {
  'paper-too-small': 'The paper cannot hold a piece, even in parts. The hint names a paper that can.',
  'piece-tiled':
    'A card, token, standee, box or sheet is larger than the page, so it is printed in parts to glue together.',
  'back-offset-margin': '`--back-offset` moves some backs into the rim of the paper that printers may not reach.',
  'manifest-unreadable':
    'The manifest given to `--changed-since` or `diff` is damaged, or is not one that this cutsheet can read.',
  'kit-incomplete': 'An old kit lacks a file, or never held a rulebook, so not all of it can be compared.',
  'manifest-other-game': 'The kit given to `--changed-since` or `diff` was written for a game of another name.',
} as const;
