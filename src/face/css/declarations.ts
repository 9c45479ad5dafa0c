import type { Span } from '../../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { SLOT_START } from '../template/output.ts';
import { PREFIXED, PROPERTIES, UNSUPPORTED } from './properties.ts';

/** One `property: value` as typed. Its value may hold slots and variables; a slot alone has no property. */
export interface Declaration {
  readonly property: string;
  readonly value: string;
  readonly isImportant: boolean;
  /** It is no variable, and has no slot or variable in it, so it is the same for every row. */
  readonly isConstant: boolean;
  readonly span: Span;
}

/** The place of an offset in the text being read. */
export type Locate = (offset: number, length?: number) => Span;

/** Or quoted text, in which a comment is none. */
const COMMENT = /("[^"]*"|'[^']*')|\/\*.*?(?:\*\/|$)/gs;

/** A declaration runs to the next `;` that is outside quotes and brackets. */
function* statementsIn(text: string): Generator<{ text: string; offset: number }> {
  let [start, depth, quote] = [0, 0, ''];
  for (let index = 0; index <= text.length; index++) {
    const character = text[index];
    if (index === text.length || (character === ';' && depth <= 0 && quote === '')) {
      const statement = text.slice(start, index);
      const trimmed = statement.trim();
      if (trimmed !== '') yield { text: trimmed, offset: start + statement.indexOf(trimmed) };
      start = index + 1;
    } else if (quote !== '') quote = character === quote ? '' : quote;
    else if (character === '"' || character === "'") quote = character;
    else if (character === '(') depth += 1;
    else if (character === ')') depth -= 1;
  }
}

/** The declarations of a `style` attribute. */
export function readDeclarations(style: string, locate: Locate, problems: Problems): Declaration[] {
  const declarations: Declaration[] = [];
  for (const { text, offset } of statementsIn(
    style.replace(COMMENT, (all, quoted) => quoted ?? ' '.repeat(all.length)),
  )) {
    const colon = text.indexOf(':');
    const span = locate(offset, text.length);
    if (colon > 0) {
      const declaration = declare(
        text.slice(0, colon),
        text.slice(colon + 1),
        (at, length) => locate(offset + at, length),
        problems,
      );
      if (declaration) declarations.push(declaration);
    } else if (text.startsWith(SLOT_START))
      declarations.push({ property: '', value: text, isImportant: false, isConstant: false, span });
    else
      problems.error('css-syntax', span, 'this is not a CSS declaration', { hint: 'write it as `property: value;`' });
  }
  return checkDeclarationCount(declarations.length, locate(0), problems) ? declarations : [];
}

export function checkDeclarationCount(count: number, span: Span, problems: Problems): boolean {
  if (count <= LIMITS.faceDeclarations.most) return true;
  reportLimit(
    problems,
    'faceDeclarations',
    span,
    'this face',
    'use fewer rules, or set the values that differ in `style` attributes',
  );
  return false;
}

/** Checks the property. `before` and `after` are the text on each side of the colon. */
export function declare(before: string, after: string, locate: Locate, problems: Problems): Declaration | undefined {
  const typed = before.trim();
  const property = typed.startsWith('--') ? typed : typed.toLowerCase().replace(PREFIXED, '');
  const isImportant = after.trimEnd().toLowerCase().endsWith('!important');
  const value = (isImportant ? after.slice(0, after.lastIndexOf('!')) : after).trim();
  const span = locate(before.length + 1 + after.indexOf(value), value.includes(SLOT_START) ? undefined : value.length);
  if (
    property.startsWith('--') ||
    property.includes(SLOT_START) ||
    checkProperty(property, locate(0, typed.length), problems)
  ) {
    const isConstant =
      !property.startsWith('--') && !(property + value).includes(SLOT_START) && !value.includes('var(');
    return { property, value, isImportant, isConstant, span };
  }
  return undefined;
}

export function checkProperty(property: string, span: Span, problems: Problems): boolean {
  if (PROPERTIES.has(property)) return true;
  const instead = UNSUPPORTED.find(([pattern]) => pattern.test(property))?.[1];
  const message = instead
    ? `the CSS property \`${property}\` cannot be printed`
    : `unknown CSS property \`${property}\``;
  problems.error('css-property-unknown', span, message, {
    hint:
      instead ?? didYouMean(property.replace(/^-(webkit|moz|ms|o)-(?!text-str)/, ''), PROPERTIES.keys(), 'remove it'),
  });
  return false;
}
