import { compile, type Options } from 'css-select';
import { type Container, CssSyntaxError, parse, type Rule } from 'postcss';
import { addToGroup } from '../../diagnostics/group-by.ts';
import { quoted, type Reader } from './reader.ts';
import { type SvgElement, type SvgTree, textIn } from './tree.ts';

export type SvgDeclarations = Readonly<Record<string, string | undefined>>;

interface Declaration {
  readonly name: string;
  readonly value: string;
  readonly important: boolean;
}

interface StyleRule {
  readonly matches: (element: SvgElement) => boolean;
  readonly weight: number;
  readonly order: number;
  readonly declarations: readonly Declaration[];
}

const ADAPTER: NonNullable<Options<SvgElement, SvgElement>['adapter']> = {
  isTag: (_node): _node is SvgElement => true,
  getAttributeValue: ({ attributes }, name) => (Object.hasOwn(attributes, name) ? attributes[name] : undefined),
  hasAttrib: ({ attributes }, name) => Object.hasOwn(attributes, name),
  getChildren: (element) => element.children,
  getName: (element) => element.name,
  getParent: (element) => element.parent ?? null,
  getSiblings: (element) => element.parent?.children ?? [element],
  getText: textIn,
  removeSubsets: (elements) => elements,
};

/** Selectors that search among siblings or descendants, which can take without end on a large picture. */
const COSTLY_SELECTOR = /[+~](?!=)|:(?!root\b|hover\b|active\b)/;
const MOST_SELECTOR_PARTS = 6;
const LONE_CLASS = /^\.[\w-]+$/;
const FONT = /^((?:[a-z-]+\s+|[1-9]00\s+){0,4})([\d.]+[a-z%]+)(?:\s?\/\s?\S+)?\s+(\S.*)$/i;

/** Gives each element its declarations: its attributes, then the rules that match it, then its `style`. */
export class Stylesheet {
  readonly #reader: Reader;
  /** Drawing programs write a rule for each class, so those are found without trying them all. */
  readonly #byClass = new Map<string, StyleRule[]>();
  readonly #others: StyleRule[] = [];
  readonly #known = new Map<SvgElement, SvgDeclarations>();
  #count = 0;

  constructor(tree: SvgTree, reader: Reader) {
    this.#reader = reader;
    for (const element of tree.styles) {
      try {
        this.#addRules(parse(textIn(element), { map: false }), element);
      } catch (error) {
        if (!(error instanceof CssSyntaxError)) throw error;
        reader.invalid(
          element,
          `cannot read the styles of this SVG picture: ${error.reason.toLowerCase().slice(0, 80)}`,
        );
      }
    }
  }

  declarationsOf(element: SvgElement): SvgDeclarations {
    if (this.#count === 0 && element.attributes.style === undefined) return element.attributes;
    const declarations = this.#known.get(element) ?? this.#cascade(element);
    this.#known.set(element, declarations);
    return declarations;
  }

  #cascade(element: SvgElement): SvgDeclarations {
    const { class: classes = '', style = '' } = element.attributes;
    const byClass = [...new Set(classes.split(/\s+/))].flatMap((name) => this.#byClass.get(name) ?? []);
    this.#reader.spend(element, (byClass.length + this.#others.length) / 20);
    const all = [...byClass, ...this.#others.filter((rule) => rule.matches(element))]
      .sort((a, b) => a.weight - b.weight || a.order - b.order)
      .flatMap((rule) => rule.declarations)
      .concat(inlineDeclarations(style))
      .sort((a, b) => Number(a.important) - Number(b.important));
    this.#reader.spend(element, all.length / 100);
    const declarations: Record<string, string | undefined> = Object.assign(Object.create(null), element.attributes);
    for (const { name, value } of all) {
      if (name === 'font') Object.assign(declarations, fontParts(value));
      else declarations[name] = value;
    }
    return declarations;
  }

  #addRules(sheet: Container, element: SvgElement): void {
    for (const node of sheet.nodes ?? []) {
      if (node.type === 'rule') this.#addRule(node, element);
      if (node.type !== 'atrule') continue;
      if (node.name === 'import') {
        const message = 'the styles that an SVG picture imports are never read';
        this.#reader.ignored(element, message, 'put them in the picture, and list any fonts under `fonts:`');
      }
      if (node.name === 'media' && /^(?:all|print|screen)$/.test(node.params)) {
        this.#reader.within(element, () => this.#addRules(node, element));
      }
    }
  }

  #addRule(rule: Rule, element: SvgElement): void {
    const declarations = rule.nodes.flatMap((node) =>
      node.type === 'decl'
        ? { name: node.prop.toLowerCase(), value: node.value, important: node.important === true }
        : [],
    );
    for (const selector of rule.selectors) {
      this.#reader.spend(element, 2);
      const isClass = LONE_CLASS.test(selector);
      const matches = isClass ? () => true : compiled(selector);
      if (!matches) {
        this.#reader.unsupported(
          element,
          `the style selector ${quoted(selector)}`,
          'select by class, id or element name',
        );
        continue;
      }
      const entry = { matches, weight: specificityOf(selector), order: this.#count++, declarations };
      if (isClass) addToGroup(this.#byClass, selector.slice(1), entry);
      else this.#others.push(entry);
    }
  }
}

function compiled(selector: string): StyleRule['matches'] | undefined {
  if (selector.length > 200 || COSTLY_SELECTOR.test(selector)) return undefined;
  if (selector.split(/[\s>]+/).length > MOST_SELECTOR_PARTS) return undefined;
  try {
    return compile<SvgElement, SvgElement>(selector, { adapter: ADAPTER, xmlMode: true });
  } catch {
    return undefined;
  }
}

function specificityOf(selector: string): number {
  const count = (pattern: RegExp): number => selector.match(pattern)?.length ?? 0;
  return count(/#/g) * 10_000 + count(/[.[:]/g) * 100 + count(/(?:^|[\s>])[a-z]/gi);
}

function inlineDeclarations(style: string): Declaration[] {
  return style.split(';').flatMap((part) => {
    const colon = part.indexOf(':');
    const [value = '', important] = part.slice(colon + 1).split('!important');
    const name = part.slice(0, colon).trim().toLowerCase();
    return colon < 0 ? [] : { name, value: value.trim(), important: important !== undefined };
  });
}

function fontParts(shorthand: string): SvgDeclarations {
  const [, keywords = '', size, family] = FONT.exec(shorthand.slice(0, 300)) ?? [];
  if (size === undefined) return {};
  return {
    'font-size': size,
    'font-family': family,
    'font-weight': /bold|[1-9]00/.exec(keywords)?.[0] ?? 'normal',
    'font-variant-caps': /small-caps/.exec(keywords)?.[0] ?? 'normal',
    'font-style': /italic|oblique/.exec(keywords)?.[0] ?? 'normal',
  };
}
