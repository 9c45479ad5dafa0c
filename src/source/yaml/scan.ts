/** Small looks at YAML text, for messages and edits. */
import { CST, Lexer } from 'yaml';
import { type Extent, plainScalar, type ScalarSyntax, textScalar } from './syntax.ts';

export function isBreak(character: string | undefined): boolean {
  return character === undefined || character === '\n' || character === '\r';
}

export function isWhite(character: string | undefined): boolean {
  return character === ' ' || character === '\t' || isBreak(character);
}

export function skipSpaces(text: string, from: number): number {
  let at = from;
  while (text[at] === ' ' || text[at] === '\t') at += 1;
  return at;
}

export function startOfNextLine(text: string, from: number): number {
  return text.indexOf('\n', from) + 1 || text.length;
}

/** The next character that is not white space or part of a comment. */
export function skipComments(text: string, from: number): number {
  let at = from;
  while (at < text.length) {
    if (isWhite(text[at])) at += 1;
    else if (text[at] === '#' && isWhite(text[at - 1])) at = startOfNextLine(text, at);
    else break;
  }
  return at;
}

/** Whether nothing but a comment is left on the line. */
export function endsLine(text: string, from: number): boolean {
  const at = skipSpaces(text, from);
  return isBreak(text[at]) || (text[at] === '#' && isWhite(text[at - 1]));
}

export function isDash(text: string, at: number): boolean {
  return text[at] === '-' && isWhite(text[at + 1]);
}

/** A sound scalar that ends on its own line. `undefined` for anything else. */
export function scalarAt(text: string, start: number, inFlow: boolean): ScalarSyntax | undefined {
  const line = text.slice(start, startOfNextLine(text, start));
  const [, , , first = '', plain = ''] = new Lexer().lex(`${inFlow ? '[' : '-'} ${line}`);
  const source = first === CST.SCALAR ? plain : first;
  const type = CST.tokenType(first);
  if (type !== 'scalar' && type !== 'single-quoted-scalar' && type !== 'double-quoted-scalar') return undefined;
  let isSound = source !== '' && !source.includes('\n');
  const { value } = CST.resolveAsScalar({ type, source, offset: 0, indent: 0 }, true, () => {
    isSound = false;
  });
  return isSound ? (type === 'scalar' ? plainScalar : textScalar)(value, start, start + source.length) : undefined;
}

/** The key at `start`, if a colon follows it. */
export function keyAt(text: string, start: number): Extent | undefined {
  const key = scalarAt(text, start, false);
  if (!key) return undefined;
  const colon = skipSpaces(text, key.end);
  return text[colon] === ':' && isWhite(text[colon + 1]) ? key : undefined;
}

/** Just after the bracket that closes the one at `start`, or else the end of the text. */
export function endOfBrackets(text: string, start: number): number {
  let [at, depth] = [start, 0];
  for (const lexeme of new Lexer().lex(text.slice(start))) {
    if (text.startsWith(lexeme, at)) at += lexeme.length;
    if (lexeme === '[' || lexeme === '{') depth += 1;
    else if ((lexeme === ']' || lexeme === '}') && --depth === 0) return at;
  }
  return text.length;
}
