import { plainScalar, type ScalarSyntax, type Syntax, textScalar } from './syntax.ts';

const INDICATORS = ',[]{}#&*!|>\'"%@`';
const FLOW_INDICATORS = ',[]{}';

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

/** A scalar that ends on its own line. `undefined` for anything else. */
export function scalarAt(text: string, start: number, inFlow: boolean): ScalarSyntax | undefined {
  const first = text[start];
  if (first === '"') return doubleQuoted(text, start);
  if (first === "'") return singleQuoted(text, start);
  if (first === undefined || isWhite(first) || INDICATORS.includes(first)) return undefined;
  if ('-?:'.includes(first) && endsWord(text[start + 1], inFlow)) return undefined;
  let end = start + 1;
  for (let at = end; !isBreak(text[at]); at++) {
    const character = text.charAt(at);
    if (character === ' ' || character === '\t') continue;
    if (character === ':' && endsWord(text[at + 1], inFlow)) break;
    if (character === '#' && end < at) break;
    if (inFlow && FLOW_INDICATORS.includes(character)) break;
    end = at + 1;
  }
  return plainScalar(text.slice(start, end), start, end);
}

/** The key at `start`, if a colon follows it. */
export function keyAt(text: string, start: number): ScalarSyntax | undefined {
  const key = scalarAt(text, start, false);
  if (!key) return undefined;
  const colon = skipSpaces(text, key.end);
  return text[colon] === ':' && isWhite(text[colon + 1]) ? key : undefined;
}

function endsWord(character: string | undefined, inFlow: boolean): boolean {
  return isWhite(character) || (inFlow && FLOW_INDICATORS.includes(character ?? ''));
}

function singleQuoted(text: string, start: number): ScalarSyntax | undefined {
  for (let at = start + 1; !isBreak(text[at]); at++) {
    if (text[at] !== "'") continue;
    if (text[at + 1] !== "'") return textScalar(text.slice(start + 1, at).replaceAll("''", "'"), start, at + 1);
    at += 1;
  }
  return undefined;
}

function doubleQuoted(text: string, start: number): ScalarSyntax | undefined {
  let hasEscapes = false;
  let at = start + 1;
  for (; text[at] !== '"'; at++) {
    if (text[at] === '\\') [hasEscapes, at] = [true, at + 1];
    if (isBreak(text[at])) return undefined;
  }
  if (!hasEscapes) return textScalar(text.slice(start + 1, at), start, at + 1);
  try {
    return textScalar(JSON.parse(text.slice(start, at + 1)), start, at + 1);
  } catch {
    return undefined;
  }
}

/** A `|` or `>` scalar whose lines are evenly indented by more than `indent`. `undefined` for any other. */
export function blockScalarAt(text: string, start: number, indent: number): ScalarSyntax | undefined {
  const isStripped = text[start + 1] === '-';
  if (!endsLine(text, start + (isStripped ? 2 : 1))) return undefined;
  const lines: string[] = [];
  let [margin, end] = [0, start];
  for (let at = startOfNextLine(text, start); at < text.length; at = startOfNextLine(text, at)) {
    const line = text.slice(at, startOfNextLine(text, at)).replace(/\r?\n$/, '');
    const spaces = line.search(/[^ ]|$/);
    if (spaces === line.length && spaces <= margin) lines.push('');
    else if (spaces < line.length && spaces <= Math.max(indent, 0)) break;
    else {
      margin ||= spaces;
      if (spaces !== margin || isWhite(line[spaces])) return undefined;
      lines.push(line.slice(margin));
      end = at + line.length;
    }
  }
  while (lines.at(-1) === '') lines.pop();
  if (!lines[0]) return undefined;
  const literal = lines.join('\n');
  const body = text[start] === '|' ? literal : literal.replace(/\n(\n*)/g, (_, blanks) => blanks || ' ');
  return textScalar(isStripped ? body : `${body}\n`, start, end);
}

/** An unquoted scalar with the lines indented under it, if they hold nothing but more of its text. */
export function foldedScalar(text: string, first: Syntax, indent: number): ScalarSyntax | undefined {
  if (first.kind !== 'scalar' || first.end - first.start !== first.text.length) return undefined;
  if (!isBreak(text[skipSpaces(text, first.end)]) || INDICATORS.includes(text.charAt(first.start))) return undefined;
  let [folded, end, breaks] = [first.text, first.end, 0];
  for (let line = startOfNextLine(text, end); line < text.length; line = startOfNextLine(text, line)) {
    let at = line;
    while (text[at] === ' ') at += 1;
    if (isBreak(text[at])) {
      breaks += 1;
      continue;
    }
    if (at - line <= indent) break;
    const more = text[at] === '"' || text[at] === "'" ? undefined : scalarAt(text, at, false);
    if (!more || !isBreak(text[skipSpaces(text, more.end)])) return undefined;
    folded += ('\n'.repeat(breaks) || ' ') + text.slice(at, more.end);
    [end, breaks] = [more.end, 0];
  }
  return end === first.end ? undefined : textScalar(folded, first.start, end);
}
