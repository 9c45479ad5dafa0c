export const PRINT_CODES = {
  'paper-too-small': 'The paper cannot hold a piece, even in parts. The hint names a paper that can.',
  'piece-tiled':
    'A card, token, standee, box or sheet is larger than the page, so it is printed in parts to glue together.',
  'back-offset-margin': '`--back-offset` moves some backs into the rim of the paper that printers may not reach.',
  'manifest-unreadable':
    'The file given to `--changed-since` is damaged, or is not a manifest that this cutsheet can read.',
  'manifest-other-game': 'The manifest given to `--changed-since` was written for a game of another name.',
} as const;
