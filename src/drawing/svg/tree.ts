import { Parser } from 'htmlparser2';
import { addToGroup } from '../../diagnostics/group-by.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { GivenUp, quoted, type Reader } from './reader.ts';

export interface SvgElement {
  readonly name: string;
  readonly offset: number;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly parent: SvgElement | undefined;
  readonly children: SvgElement[];
  /** Its text and elements in order; kept only where it has text. */
  content?: (SvgElement | SvgText)[];
}

export interface SvgText {
  readonly text: string;
  readonly offset: number;
}

export interface SvgTree {
  readonly root: SvgElement;
  /** In the order of the text. satori, and a loop in a template, may use an id more than once. */
  readonly ids: ReadonlyMap<string, readonly SvgElement[]>;
  readonly styles: readonly SvgElement[];
}

const HOLDS_TEXT = new Set([
  'text',
  'tspan',
  'a',
  'textPath',
  'style',
  'flowPara',
  'flowSpan',
  'flowDiv',
  'flowLine',
  'foreignObject',
]);
/** Illustrator names its namespaces and styles with entities. Only those that stand for plain text are read. */
const PLAIN_ENTITY = /<!ENTITY\s+([\w.-]+)\s+(?:"([^"<&]*)"|'([^'<&]*)')\s*>/g;
const OWN_ENTITY = /&(?!ns_|(?:amp|lt|gt|quot|apos);)([A-Za-z_][\w.-]{0,60});/g;
const CHARACTERS_PER_ENTITY_SHAPE = 200;

export function parseTree(text: string, reader: Reader): SvgTree {
  const ids = new Map<string, SvgElement[]>();
  const styles: SvgElement[] = [];
  let root: SvgElement | undefined;
  const open: SvgElement[] = [];
  let foreignDepth = 0;
  const entities = new Map(
    [...text.matchAll(PLAIN_ENTITY)].map(([, name, double, single]) => [name, double ?? single]),
  );
  const expanded = (typed: string): string =>
    typed.replace(OWN_ENTITY, (whole, name: string) => {
      const value = entities.get(name) ?? whole;
      reader.spend({ name: 'svg', offset: parser.startIndex }, value.length / CHARACTERS_PER_ENTITY_SHAPE);
      return value;
    });
  const parser: Parser = new Parser(
    {
      onopentag(tag, attributes) {
        const parent = open.at(-1);
        if (entities.size > 0) for (const [key, value] of Object.entries(attributes)) attributes[key] = expanded(value);
        const name = tag.startsWith('svg:') ? tag.slice(4) : tag;
        const element: SvgElement = { name, offset: parser.startIndex, attributes, parent, children: [] };
        if (open.push(element) > LIMITS.nesting.most) reader.refuse(element, 'nesting', 'ungroup its shapes');
        reader.spend(element, 0.5);
        root ??= element;
        parent?.children.push(element);
        parent?.content?.push(element);
        if (name === 'foreignObject') foreignDepth += 1;
        if (HOLDS_TEXT.has(name) || foreignDepth > 0) element.content = [];
        if (name === 'style') styles.push(element);
        if (name === 'script') reader.ignored(element, 'a script in an SVG picture is never run', 'remove it');
        if (attributes.id !== undefined) addToGroup(ids, attributes.id, element);
      },
      ontext: (part) =>
        open.at(-1)?.content?.push({ text: entities.size > 0 ? expanded(part) : part, offset: parser.startIndex }),
      onclosetag() {
        if (open.pop()?.name === 'foreignObject') foreignDepth -= 1;
      },
    },
    { xmlMode: true },
  );
  parser.write(text);
  const fault = faultIn(text, entities, root, open.at(-1));
  if (root && !fault) return { root, ids, styles };
  reader.invalid({ name: 'svg', offset: fault?.offset ?? 0 }, fault?.message ?? '', 'save it again as plain SVG');
  throw new GivenUp();
}

function faultIn(
  text: string,
  entities: ReadonlyMap<unknown, unknown>,
  root?: SvgElement,
  unclosed?: SvgElement,
): { offset: number; message: string } | undefined {
  if (root?.name !== 'svg')
    return { offset: root?.offset ?? 0, message: 'this is not an SVG picture: it must start with `<svg>`' };
  if (unclosed) {
    return {
      offset: unclosed.offset,
      message: `this SVG picture ends before ${quoted(`<${unclosed.name}>`)} is closed`,
    };
  }
  const entity = text.includes('<!ENTITY')
    ? [...text.matchAll(OWN_ENTITY)].find(([, name]) => !entities.has(name))
    : undefined;
  if (entity)
    return { offset: entity.index, message: `an SVG picture may not use entities such as ${quoted(entity[0])}` };
  return undefined;
}

export function isElement(part: SvgElement | SvgText): part is SvgElement {
  return 'name' in part;
}

export function hrefOf({ attributes }: SvgElement): string | undefined {
  return (attributes.href ?? attributes['xlink:href'])?.trim();
}

export function textIn(element: SvgElement): string {
  return (element.content ?? element.children).map((part) => (isElement(part) ? textIn(part) : part.text)).join('');
}

/** The element with this id that was defined last before `from`, or else the first. */
export function elementById(tree: SvgTree, id: string, from: SvgElement): SvgElement | undefined {
  const namesakes = tree.ids.get(id) ?? [];
  let [low, high] = [0, namesakes.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((namesakes[middle]?.offset ?? 0) < from.offset) low = middle;
    else high = middle - 1;
  }
  return namesakes[low];
}

/** Text for an attribute or an element. Control characters, which XML cannot hold, become spaces. */
export function escapeXml(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ').replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
