// CSS as it is typed, and the least change to its text that gives it other declarations.
import { type Container, type Node as Parsed, parse } from 'postcss';
import { insertion, type Splice } from '../source/edit/splice.ts';
import { ifPossible } from '../source/system-errors.ts';
import type { TextRange, TypedTemplate } from './outline.ts';

/** With its semicolon, if it has one. */
export interface TypedDeclaration extends TextRange {
  readonly property: string;
  readonly value: TextRange;
}

/** The inside of a rule's braces, or of a `style` attribute. */
export interface TypedDeclarations {
  readonly outline: TypedTemplate;
  readonly inside: TextRange;
  readonly declarations: readonly TypedDeclaration[];
}

export interface TypedRule extends TypedDeclarations, TextRange {
  readonly selector: string;
  readonly isNested: boolean;
}

function rangeOf({ source }: Parsed, from: number): TextRange {
  return { start: from + (source?.start?.offset ?? 0), end: from + (source?.end?.offset ?? 0) };
}

function declarationsIn({ nodes = [] }: Container, text: string, from: number): TypedDeclaration[] {
  return nodes.flatMap((node) => {
    if (node.type !== 'decl') return [];
    const { start, end } = rangeOf(node, from);
    const typed = text.slice(start, end);
    const head = /^[^:]*:\s*/.exec(typed)?.[0].length ?? 0;
    const value = typed.slice(head).replace(/\s*(?:!\s*important\s*)?;?$/i, '');
    const property = node.prop.startsWith('--') ? node.prop : node.prop.toLowerCase();
    const last = start + typed.trimEnd().length;
    return { start, end: last, property, value: { start: start + head, end: start + head + value.length } };
  });
}

export function readRules(outline: TypedTemplate, { start, end }: TextRange): TypedRule[] {
  const rules: TypedRule[] = [];
  ifPossible(() => parse(outline.blotted.slice(start, end), { map: false }))?.walkRules((rule) => {
    const range = rangeOf(rule, start);
    rules.push({
      ...range,
      outline,
      selector: rule.selector,
      isNested: rule.parent?.type !== 'root',
      inside: { start: outline.blotted.indexOf('{', range.start) + 1, end: range.end - 1 },
      declarations: declarationsIn(rule, outline.text, start),
    });
  });
  return rules;
}

/** Nothing where Handlebars decides which declarations there are. */
export function readInline(
  outline: TypedTemplate,
  inside: TextRange,
  isOption: boolean,
): TypedDeclarations | undefined {
  const typed = (isOption ? outline.text : outline.blotted).slice(inside.start, inside.end);
  const root = outline.hasBlockIn(inside) ? undefined : ifPossible(() => parse(typed, { map: false }));
  return root && { outline, inside, declarations: declarationsIn(root, outline.text, inside.start) };
}

export interface Revision {
  /** `null` removes one. */
  readonly changed: Map<TypedDeclaration, string | null>;
  /** Each is `property: value`. */
  readonly added: string[];
}

/** New declarations go last, and are set out as the others are. */
export function revised(
  { outline: { text }, inside, declarations }: TypedDeclarations,
  { changed, added }: Revision,
): Splice[] {
  const gapBefore = ({ start }: TextRange): string => /\s*$/.exec(text.slice(inside.start, start))?.[0] ?? '';
  const kept = declarations.filter((declaration) => changed.get(declaration) !== null);
  const splices = [...changed].map(([declaration, value]): Splice => {
    if (value !== null) return { ...declaration.value, text: value };
    const { start, end } = declaration;
    // The next on its line moves up into its place.
    const after = /^[ \t]*/.exec(text.slice(end, inside.end))?.[0].length ?? 0;
    const next = declarations.find((other) => other.start >= end && changed.get(other) !== null);
    const isFollowed = next !== undefined && !/[\r\n]/.test(text.slice(end, next.start));
    return isFollowed
      ? { start, end: end + after, text: '' }
      : { start: start - gapBefore(declaration).length, end, text: '' };
  });
  const last = declarations.at(-1);
  if (added.length === 0 || !last) return [...splices, insertion(inside.end, added.join('; '))];
  const isClosed = text[last.end - 1] === ';';
  const isListed = declarations.every((declaration) => gapBefore(declaration).includes('\n'));
  const gap = isListed ? (/\r?\n[ \t]*$/.exec(gapBefore(last))?.[0] ?? ' ') : ' ';
  const lead = !isClosed && kept.at(-1) === last ? ';' : '';
  return [...splices, insertion(last.end, `${lead}${gap}${added.join(`;${gap}`)}${isClosed ? ';' : ''}`)];
}
