export const ASSET_CODES = {} as const;
