export const FORMULA_CODES = {} as const;
