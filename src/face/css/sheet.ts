import { compile, type Options } from 'css-select';
import { type ChildNode, type CssSyntaxError, type Rule as ParsedRule, parse } from 'postcss';
import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { type Element, type ElementContent, isElement } from '../html/element.ts';
import { SLOT_START } from '../template/output.ts';
import { checkDeclarationCount, type Declaration, declare, type Locate } from './declarations.ts';

export interface Rule {
  /** Without its `pseudo`. */
  readonly selector: string;
  readonly specificity: number;
  readonly declarations: readonly Declaration[];
  /** A class that every matching element has, which spares most calls of `matches`. */
  readonly requiredClass?: string;
  /** `::before` or `::after`, where the rule is for that part of the element that it matches. */
  readonly pseudo?: string;
  matches(element: Element): boolean;
}

const LONGEST_SELECTOR = 500;
const MOST_COMBINATORS = 12;
const PSEUDO = /::?(before|after)$/;

export const SELECT_OPTIONS = {
  xmlMode: true,
  relativeSelector: false,
  adapter: {
    isTag: isElement,
    getAttributeValue: (element, name) => element.attributes.get(name),
    hasAttrib: (element, name) => element.attributes.has(name),
    getChildren: (node) => (isElement(node) ? node.children : []),
    // An icon is laid out as a picture, but a rule for `img` is meant for real ones.
    getName: (element) => (element.art?.kind === 'icon' ? 'icon' : element.tag),
    getParent: (element) => element.parent ?? null,
    getSiblings: (node) => (isElement(node) ? node.parent?.children : undefined) ?? [node],
    getText: (node) => (isElement(node) ? '' : node.text),
    removeSubsets: (nodes) => nodes,
  },
} satisfies Options<ElementContent, Element>;

const AT_RULE_HINTS = new Map([
  ['font-face', 'list the font’s files under `fonts:` in game.yaml'],
  [
    'import',
    'for a web font, download its .ttf and list it under `fonts:`; for a stylesheet, write `<link rel="stylesheet" href="theme.css">`',
  ],
  ['media', 'a face has one size; for low-ink printing, use the class `.low-ink`'],
]);

/** Where the CSS of books differs from that of faces. */
export interface Dialect {
  readonly declare: typeof declare;
  readonly atRuleHints: ReadonlyMap<string, string>;
  readonly selectOptions: Options<ElementContent, Element>;
  /** The selector to match with, in place of the one that was typed. */
  selector(typed: string, span: Span, problems: Problems): string;
}

export const FACE_CSS: Dialect = {
  declare,
  atRuleHints: AT_RULE_HINTS,
  selectOptions: SELECT_OPTIONS,
  selector: (typed) => typed,
};

/** The rules of a stylesheet, one for each selector, in order. */
export function readSheet(css: string, locate: Locate, problems: Problems, dialect = FACE_CSS): Rule[] {
  let nodes: ChildNode[];
  try {
    // Without `map: false`, a comment could make postcss read a file.
    nodes = parse(css, { map: false }).nodes;
  } catch (error) {
    const { reason = 'it is too complex', input } = error as CssSyntaxError;
    problems.error(
      'css-syntax',
      locate(input?.offset ?? 0),
      `this stylesheet cannot be read: ${reason.toLowerCase()}`,
      {
        hint: 'check that each `{` has its `}`, and that each declaration is `property: value;`',
      },
    );
    return [];
  }
  const rules = rulesIn(nodes, undefined, { css, locate, problems, dialect });
  return checkDeclarationCount(declarationCount(rules), locate(0), problems) ? rules : [];
}

export function declarationCount(rules: readonly Rule[]): number {
  return rules.reduce((sum, { declarations }) => sum + Math.max(1, declarations.length), 0);
}

interface Reading {
  readonly css: string;
  readonly locate: Locate;
  readonly problems: Problems;
  readonly dialect: Dialect;
}

function startOf(node: ChildNode): number {
  return node.source?.start?.offset ?? 0;
}

function rulesIn(nodes: readonly ChildNode[], outer: string | undefined, reading: Reading): Rule[] {
  const { locate, problems } = reading;
  return nodes.flatMap((node) => {
    if (node.type === 'rule') return readRule(node, outer, reading);
    if (node.type === 'atrule') {
      problems.error('css-syntax', locate(startOf(node), node.name.length + 1), `\`@${node.name}\` is not supported`, {
        hint: reading.dialect.atRuleHints.get(node.name) ?? 'remove it',
      });
    } else if (node.type === 'decl' && outer === undefined) {
      problems.error('css-syntax', locate(startOf(node)), 'this declaration is outside any rule', {
        hint: 'put it inside `.name { ... }`',
      });
    }
    return [];
  });
}

function readRule(node: ParsedRule, outer: string | undefined, reading: Reading): Rule[] {
  const { locate, problems, dialect } = reading;
  const declarations = node.nodes.flatMap((child) => {
    if (child.type !== 'decl') return [];
    const after = (child.raws.between ?? ':').slice(1) + child.value + (child.important ? '!important' : '');
    return (
      dialect.declare(child.prop, after, (offset, length) => locate(startOf(child) + offset, length), problems) ?? []
    );
  });
  const selectors = node.selectors.map((typed) => {
    const selector = dialect.selector(typed, locate(startOf(node), node.selector.length), problems);
    if (outer === undefined) return /^(html|body)$/.test(selector) ? ':root' : selector;
    return selector.includes('&') ? selector.replaceAll('&', outer) : `${outer} ${selector}`;
  });
  const rules = selectors.flatMap((whole) => {
    const [typed = '', part] = PSEUDO.exec(whole) ?? [];
    const selector = part ? whole.slice(0, -typed.length).replace(/(?<=^|[\s>+~])$/, '*') : whole;
    const matches = compileSelector(selector, dialect);
    if (typeof matches !== 'string') {
      checkReach(selector, () => locate(startOf(node), node.selector.length), problems);
      return {
        selector,
        matches,
        declarations,
        pseudo: part && `::${part}`,
        specificity: specificityOf(selector),
        requiredClass: /(?<!\\)\.([\w-]+)$/.exec(selector)?.[1],
      };
    }
    const span = locate(startOf(node), node.selector.length);
    return problems.error('css-syntax', span, 'this selector cannot be used', { hint: matches }) ?? [];
  });
  if (rules.length < selectors.length) return rules;
  return [
    ...rules,
    ...rulesIn(node.nodes, selectors.length > 1 ? `:is(${selectors.join(',')})` : selectors[0], reading),
  ];
}

function checkReach(selector: string, place: () => Span, problems: Problems): void {
  for (const [, tag = ''] of selector
    .replace(/\[[^\]]*\]|:(?:nth|lang)[^)]*/g, '')
    .matchAll(/(?:^|[\s>+~(,])([a-z]\w*)/gi)) {
    const isWrapper = /^(?:html|body)$/i.test(tag);
    // SVG's own names, such as `textPath`, start with a small letter.
    if (!isWrapper && !/^[A-Z]/.test(tag)) continue;
    problems.warning('css-selector-unmatched', place(), `\`${tag}\` matches nothing here, so this rule has no effect`, {
      hint: isWrapper
        ? `leave out \`${tag}\`, or write \`:root\` for the outermost element`
        : `write \`${tag.toLowerCase()}\``,
    });
  }
}

/** The test, or how to mend the selector. */
function compileSelector(selector: string, { selectOptions }: Dialect): Rule['matches'] | string {
  if (selector.includes(SLOT_START)) return 'put the row’s value in a `class`, and write a rule for each value';
  if (/::|:(before|after|first-l(etter|ine))\b/.test(selector))
    return 'of the pseudo-elements, only `::before` and `::after` print, and they end a selector';
  const isTooLong =
    selector.length > LONGEST_SELECTOR || selector.split(/(?<![,\s])[\s>+~]+/).length > MOST_COMBINATORS;
  if (isTooLong || /~[^=].*~[^=]|:has\(.*:has\(/s.test(selector))
    return 'it is over the limit for a selector: give the element a class';
  try {
    return compile(selector, selectOptions);
  } catch {
    return 'write it like `.title`, `h1`, `.card.boss > .title` or `li:first-child`';
  }
}

function specificityOf(selector: string): number {
  const counted = selector
    .replace(/:where\([^()]*\)|:(not|is|has)(?=\()/g, '')
    .replace(/\[[^[\]]*\]|:[\w-]+(\([^()]*\))?/g, '.x');
  const count = (pattern: RegExp): number => counted.match(pattern)?.length ?? 0;
  return count(/#/g) * 1e6 + count(/\./g) * 1e3 + count(/(^|[\s>+~(])[a-z]/gi);
}
