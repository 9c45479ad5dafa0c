declare module 'gettext-parser' {
  export interface Message {
    msgctxt?: string;
    msgid: string;
    msgid_plural?: string;
    msgstr?: string[];
    comments?: Partial<Record<'translator' | 'reference' | 'extracted' | 'flag' | 'previous', string>>;
  }
  export type Messages = Record<string, Record<string, Message>>;
  export interface Table {
    charset?: string;
    headers?: Record<string, string>;
    translations: Messages;
    obsolete?: Messages;
  }
  export const po: { parse(text: string): Table; compile(table: Table, options?: { eol?: string }): Buffer };
}
