export const FACE_CODES = {} as const;
