export const PULL_CODES = {
  'pull-address':
    'A game names no sheet, or an address or file that `pull` cannot use, or its address leads away from Google’s sheet hosts.',
  'pull-private': 'The sheet is not shared, so the reply is a refusal or a page to sign in.',
  'pull-empty': 'The sheet came with no rows, so the file that you have is kept.',
  'pull-failed':
    'The sheet was not found, the server was busy or slow, the connection failed, or the reply is no sheet.',
  'pull-edited': 'A file has been edited since it was pulled, and `pull` would replace it.',
} as const;
