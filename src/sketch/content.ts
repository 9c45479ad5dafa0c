// What a thing shows and when: read from its Handlebars tags, and written back as tags.
import { DomUtils, parseDocument } from 'htmlparser2';
import { ICON_SET_PREFIX } from '../assets/icon-set.ts';
import { insertion } from '../source/edit/splice.ts';
import { columnsOf } from './columns.ts';
import { type Cut, cutsIn, escaped, indentAt, newLineAt, Refusal, templateString, withAttribute } from './draft.ts';
import { attributeOf, descendantsOf, isPrinted, type Node, type TextRange } from './outline.ts';
import type { Condition, Lock, Operand, SketchField, Thing } from './sketch.ts';
import { placeOf, type Sitter } from './study.ts';

type Expression = hbs.AST.Expression;

const OF_GAME = /^(?:game\.[\w.]+|@(?:number|total|component))$/;

/** A field as a tag names it. */
export function pathTo(field: string): string {
  const isBare = (step: string): boolean =>
    /^[\p{L}_@][\p{L}\d_]*$/u.test(step) && !/^(?:true|false|null|undefined|else|this)$/.test(step);
  if (/[[\]{}]/.test(field)) throw new Refusal(`there is no field \`${field}\``);
  return field
    .split('.')
    .map((step) => (isBare(step) ? step : `[${step}]`))
    .join('.');
}

function spelt(operand: Operand, isNumber = false): string {
  if ('field' in operand) return pathTo(operand.field);
  return isNumber && /^-?\d+(?:\.\d+)?$/.test(operand.value) ? operand.value : templateString(operand.value);
}

function operandOf(expression: Expression | undefined): Operand | undefined {
  if (expression?.type === 'PathExpression') return { field: (expression as hbs.AST.PathExpression).original };
  return expression?.type.endsWith('Literal')
    ? { value: String((expression as hbs.AST.StringLiteral).value) }
    : undefined;
}

function columnOf({ game, component }: Pick<Sitter, 'game' | 'component'>, field: string): SketchField | undefined {
  return columnsOf(game, component).find(({ key }) => key === field);
}

/** Whether anything but white space stands in a node beside its children. */
export function hasOwnText(node: Node): boolean {
  const { blotted } = node.outline;
  return node.branches.some(({ start, end }) => {
    const inside = node.children.filter((child) => child.start >= start && child.end <= end);
    const gaps = [...inside, { start: end }].map((child, at) =>
      blotted.slice(inside[at - 1]?.end ?? start, child.start),
    );
    return (
      gaps
        .join('')
        .replace(/<!--.*?-->/gs, '')
        .trim() !== ''
    );
  });
}

function soleChildOf(node: Node): Node | undefined {
  return node.children.length === 1 && !hasOwnText(node) ? node.children[0] : undefined;
}

/** The element that holds a text's words: itself, or a bare paragraph that is all there is in it. */
export function coreOf(node: Node): Node {
  const child = soleChildOf(node);
  return child?.kind === 'element' && /^(?:p|div|span)$/.test(child.name) && child.attributes.length === 0
    ? coreOf(child)
    : node;
}

/** The tags that draw an icon or a picture, and that count it out. */
export function artOf(node: Node): { art?: Node; repeat?: Node } {
  const child = node.kind === 'element' && node.name !== 'img' ? soleChildOf(coreOf(node)) : node;
  const repeat = child?.kind === 'block' && child.name === 'repeat' && child.branches.length === 1 ? child : undefined;
  const art = repeat ? soleChildOf(repeat) : child;
  const isArt = art && isPrinted(art) && (art === node || (art.name === 'icon' && art.attributes.length === 0));
  return isArt ? { art, repeat } : {};
}

/** What each tag of a text is called among its words. Nothing if one of them is more than a field or an icon. */
function tokensOf(core: Node): [Node, string][] | undefined {
  const tokens = core.children.flatMap((child): [Node, string][] => {
    if (child.kind === 'element') return child.name === 'br' ? [[child, '\n']] : [];
    const operand =
      child.kind === 'tag' && /^(?:rich|icon|)$/.test(child.name) ? operandOf(child.params[0]) : undefined;
    return operand ? [[child, `{${'field' in operand ? operand.field : operand.value}}`]] : [];
  });
  const [inside] = core.branches;
  const hasComment = inside && /<!--|\{\{~?!/.test(core.outline.slice(inside));
  return tokens.length === core.children.length && !hasComment ? tokens : undefined;
}

function wordsOf(core: Node): string | undefined {
  const [tokens, inside] = [tokensOf(core), core.branches[0]];
  if (!tokens || !inside) return undefined;
  const between = (start: number, end: number): string =>
    DomUtils.textContent(parseDocument(core.outline.slice({ start, end }).replace(/[ \t\r\n]+/g, ' ')));
  const parts = tokens.map(([{ start }, token], at) => between(tokens[at - 1]?.[0].end ?? inside.start, start) + token);
  return (parts.join('') + between(tokens.at(-1)?.[0].end ?? inside.start, inside.end)).replace(
    /^ | $| (?=\n)|(?<=\n) /g,
    '',
  );
}

function sourceOf(image: Node): Operand | undefined {
  const value = attributeOf(image, 'src')?.value;
  const typed = value ? image.outline.slice(value) : '';
  const field = /^\{\{([\w.]+)\}\}$/.exec(typed)?.[1];
  return field ? { field } : typed.includes('{{') ? undefined : { value: typed };
}

export function contentOf(node: Node, kind: Thing['kind']): Pick<Thing, 'words' | 'shows' | 'count'> & { lock?: Lock } {
  const { art, repeat } = artOf(node);
  const lock = { reason: 'the template works out what it shows', place: placeOf(node) };
  if (kind === 'text') return wordsOf(coreOf(node)) === undefined ? { lock } : { words: wordsOf(coreOf(node)) };
  if (kind === 'drawing') return { lock: { ...lock, reason: 'it is drawn by code' } };
  if (!art) return {};
  const [shows, count] = [
    art.kind === 'element' ? sourceOf(art) : operandOf(art.params[0]),
    operandOf(repeat?.params[0]),
  ];
  return shows && (count || !repeat) ? { shows, count } : { lock };
}

/** The tag that prints a field among words. */
export function tagFor(sitter: Pick<Sitter, 'game' | 'component'>, field: string): string {
  const type = columnOf(sitter, field)?.type;
  const helper =
    type === 'icon' || type === 'image'
      ? type
      : type === 'text' && sitter.component.fields.get(field)?.type === 'text'
        ? 'rich'
        : '';
  return `{{${helper && `${helper} `}${pathTo(field)}}}`;
}

/** Words as HTML. `known` has the tags that they had before, which stay as they were typed. */
export function htmlOf(sitter: Sitter, words: string, known = new Map<string, string>()): string {
  return words.replace(/\{([^{}]+)\}|\r?\n|[^{\r\n]+|\{/g, (token, name?: string) => {
    if (name === undefined) return token.endsWith('\n') ? '<br>' : escaped(token).replaceAll('&quot;', '"');
    const isIcon = sitter.game.icons.has(name) || name.startsWith(ICON_SET_PREFIX);
    const isField = columnOf(sitter, name) !== undefined || OF_GAME.test(name);
    return (
      known.get(token) ??
      (isField ? tagFor(sitter, name) : isIcon ? `{{icon ${templateString(name)}}}` : escaped(token))
    );
  });
}

export function written(sitter: Sitter, node: Node, words: string): Cut[] {
  const core = coreOf(node);
  const [tokens, inside] = [tokensOf(core), core.branches[0]];
  if (!tokens || !inside || core.end === inside.start)
    throw new Refusal('the template works out what it shows', placeOf(node));
  if (wordsOf(core) === words) return [];
  const typed = core.outline.slice(inside);
  const start = inside.start + typed.length - typed.trimStart().length;
  const text = htmlOf(sitter, words, new Map(tokens.map(([child, token]) => [token, core.outline.slice(child)])));
  return cutsIn(core.outline, { start, end: start + typed.trim().length, text });
}

export function shown(node: Node, shows: Operand | undefined, count: Operand | undefined): Cut[] {
  const { art, repeat } = artOf(node);
  if (!art || (count && !repeat)) throw new Refusal('it shows no such thing', placeOf(node));
  const param = ({ outline, params: [first] }: Node, text: string): Cut[] =>
    first ? cutsIn(outline, { ...outline.rangeOf(first), text }) : [];
  const source = shows && ('field' in shows ? `{{${pathTo(shows.field)}}}` : escaped(shows.value));
  return [
    ...(shows && source ? (art.kind === 'element' ? withAttribute(art, 'src', source) : param(art, spelt(shows))) : []),
    ...(repeat && count ? param(repeat, spelt(count, true)) : []),
  ];
}

/** The `{{#if}}` that holds this node and nothing else. */
export function guardOf(node: Node): Node | undefined {
  const { parent } = node;
  const isGuard = parent?.kind === 'block' && /^(?:if|unless)$/.test(parent.name) && parent.branches.length === 1;
  return isGuard && soleChildOf(parent) === node ? parent : undefined;
}

export function conditionOf(node: Node): { condition?: Condition; lock?: Lock } {
  const guard = guardOf(node);
  const isChosen = node.parent?.kind === 'block' && /^(?:if|unless)$/.test(node.parent.name);
  if (!guard || !node.parent) {
    return isChosen && node.parent
      ? { lock: { reason: 'it shares a condition with other things', place: placeOf(node.parent) } }
      : {};
  }
  const [first] = guard.params;
  const call = first?.type === 'SubExpression' ? (first as hbs.AST.SubExpression) : undefined;
  const [subject, object] = (call?.params ?? [first]).map(operandOf);
  const [field, value] = [
    subject && 'field' in subject ? subject.field : '',
    object && 'value' in object ? object.value : undefined,
  ];
  const test = guard.name === 'if' && !call?.hash ? call?.path.original : undefined;
  if (field && !call && guard.attributes.length === 0)
    return { condition: { test: guard.name === 'if' ? 'filled' : 'blank', field, value: '' } };
  if (test === 'calc' && subject && 'value' in subject)
    return { condition: { test: 'formula', field: '', value: subject.value } };
  if (field && value !== undefined && (test === 'eq' || test === 'ne' || test === 'gt' || test === 'lt'))
    return { condition: { test, field, value } };
  return { lock: { reason: 'its condition is written as code', place: placeOf(guard) } };
}

export function conditioned(sitter: Sitter, node: Node, condition: Condition | null): Cut[] {
  const { outline } = node;
  const guard = guardOf(node);
  const [open, close] = condition ? guardFor(sitter, condition) : ['', ''];
  const isTall = /\n/.test(outline.slice(node)) && indentAt(outline, node.start) !== undefined;
  const gap = isTall ? newLineAt(outline, node.start) : '';
  if (!guard)
    return condition ? cutsIn(outline, insertion(node.start, open + gap), insertion(node.end, gap + close)) : [];
  const { start, end }: TextRange = (condition && guard.branches[0]) || node;
  return cutsIn(outline, { start: guard.start, end: start, text: open }, { start: end, end: guard.end, text: close });
}

function guardFor(sitter: Sitter, { test, field, value }: Condition): [string, string] {
  if (test === 'blank') return [`{{#unless ${pathTo(field)}}}`, '{{/unless}}'];
  if (test === 'formula') return [`{{#if (calc ${templateString(value)})}}`, '{{/if}}'];
  const compared = `(${test} ${pathTo(field)} ${spelt({ value }, columnOf(sitter, field)?.type === 'number')})`;
  return [`{{#if ${test === 'filled' ? pathTo(field) : compared}}}`, '{{/if}}'];
}

/** Whether it prints words, as against only holding other things. */
export function printsWords(node: Node): boolean {
  const isWords = (inner: Node): boolean =>
    inner.kind === 'tag' ? !isPrinted(inner) : inner.name !== 'svg' && hasOwnText(inner);
  return [node, ...descendantsOf(node)].some(isWords);
}
