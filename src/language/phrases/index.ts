import { BOOK_PHRASES } from './books.ts';
import { CHANGE_PHRASES } from './changes.ts';
import { GUIDE_PHRASES } from './guide.ts';
import { SHEET_PHRASES } from './sheets.ts';
import { TABLE_PHRASES } from './tables.ts';

/** Games and PO files name these keys, so a key is never renamed. */
export const PHRASES = { ...BOOK_PHRASES, ...SHEET_PHRASES, ...GUIDE_PHRASES, ...CHANGE_PHRASES, ...TABLE_PHRASES };

export type PhraseKey = keyof typeof PHRASES;

export function isPhraseKey(key: string): key is PhraseKey {
  return Object.hasOwn(PHRASES, key);
}
