export const DECK_CODES = {} as const;
