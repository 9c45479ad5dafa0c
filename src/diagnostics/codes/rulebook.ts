export const RULEBOOK_CODES = {} as const;
