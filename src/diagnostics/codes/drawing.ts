export const DRAWING_CODES = {} as const;
