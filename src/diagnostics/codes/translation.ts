export const TRANSLATION_CODES = {
  'language-unknown': 'The game has no translation into the language that `--lang` names.',
  'po-invalid': 'A PO file cannot be read, or has an entry twice.',
  'translation-missing': 'A printed text has no translation.',
  'translation-stale': 'A text has changed since it was translated, or its entry is marked `fuzzy`.',
  'translation-mismatch': 'A translation has lost, added or changed a number, icon, reference or live value.',
} as const;
