export const GAME_CODES = {} as const;
