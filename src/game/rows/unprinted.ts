import { isRemarksHeader } from '../../source/header-words.ts';
import type { Column } from '../../source/node.ts';
import type { Context } from '../context.ts';
import type { Field, Row } from '../game.ts';
import { quoted } from '../nodes.ts';
import { spellingOf } from './items.ts';
import { fieldFor } from './keys.ts';

/** The one header for remarks that is also used for a card's own text. */
const MAY_BE_TEXT = /^notes?$/;
const CARD_TEXT = /text|rule|descri|effe[ck]t|abilit|beschreib|opis|текст|описание/;

/**
 * The fields that the built-in face leaves off: those that a workbook hides and, in a lone file, those headed like
 * remarks. `Notes` still prints where the cards have no other text. Either way a message says so.
 */
export function unprintedFields(
  columns: readonly Column[],
  fields: ReadonlyMap<string, Field>,
  rows: readonly Row[],
  { isLoneFile, problems }: Context,
): Set<string> {
  const shown = new Set(columns.filter(({ isHidden }) => !isHidden).map(({ key }) => key));
  const unprinted = new Set(columns.flatMap(({ key }) => (shown.has(key) ? [] : (fieldFor(key, fields) ?? []))));
  if (!isLoneFile) return unprinted;
  const textsOf = ({ key }: Column): string[] => rows.map((row) => String(row.get(key) ?? '')).filter(Boolean);
  const others = columns.filter(({ key }) => shown.has(key) && key !== rows[0]?.namedBy);
  const remarks = others.filter((column) => isRemarksHeader(spellingOf(column)) && textsOf(column).length > 0);
  const isCardText = (column: Column): boolean =>
    !remarks.includes(column) &&
    fields.get(column.key)?.type === 'text' &&
    textsOf(column).some((text) => CARD_TEXT.test(column.key) || text.split(/\s+/).length > 3);
  for (const column of remarks) {
    const header = spellingOf(column);
    const isPrinted = MAY_BE_TEXT.test(column.key) && !others.some(isCardText);
    if (!isPrinted) unprinted.add(column.key);
    const outcome = isPrinted
      ? 'is printed, as the cards have no other text'
      : 'looks like your own remarks, so it is not printed';
    problems.warning('column-remarks', column.span, `${quoted(header)} ${outcome}`, {
      hint: `to keep it out of the kit with no warning, call it \`_${header}\`; to print it, call it \`${isPrinted ? 'Text' : 'Details'}\``,
    });
  }
  return unprinted;
}
