export const PRINT_CODES = {} as const;
