import type { Problems } from '../diagnostics/problems.ts';
import { nameFault } from '../formula/formula.ts';
import { fieldName } from '../source/field-name.ts';
import type { SourceEntry } from '../source/node.ts';
import { quoted } from './nodes.ts';

const DECLARED_NAME = /^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u;

/** Whether formulas can use the key of this entry as a name. Reports why not. */
export function checkName({ key, keySpan }: SourceEntry, problems: Problems): boolean {
  if (!DECLARED_NAME.test(key)) {
    const mended = fieldName(key);
    problems.error('name-invalid', keySpan, `${quoted(key)} cannot be a name`, {
      hint: `use letters, digits and \`_\`, starting with a letter${DECLARED_NAME.test(mended) ? `: \`${mended}\`` : ''}`,
    });
    return false;
  }
  const fault = nameFault(key);
  if (fault === undefined) return true;
  problems.error('name-invalid', keySpan, `\`${key}\` cannot be a name`, {
    notes: [fault],
    hint: 'choose another name',
  });
  return false;
}

/** `project_cards` is `Project cards`. */
export function readable(key: string): string {
  const words = key.replace(/[_-]+/g, ' ').trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

const KEPT_IN_ID = /(?:[\p{L}\p{M}\p{N}\p{S}]|-(?=\p{Nd}))+/gu;

/** The name in lower case. Letters, digits, symbols and a sign before a digit stay; each other run becomes one `-`. */
export function defaultId(name: string): string {
  return (name.normalize('NFC').toLowerCase().match(KEPT_IN_ID) ?? []).join('-');
}
