// A book's CSS is a face's, with properties for pages and columns, and without those that would take over its layout.
import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { joined } from '../../diagnostics/wording.ts';
import { type Declaration, declare } from '../../face/css/declarations.ts';
import { type Resolved, Resolver } from '../../face/css/resolver.ts';
import { type Dialect, FACE_CSS, SELECT_OPTIONS } from '../../face/css/sheet.ts';
import type { Element, ElementContent } from '../../face/html/element.ts';
import { PART_CLASSES, PART_TAGS } from './names.ts';

/** A long book has thousands of blocks side by side, too many to search for the one before. */
export interface BookElement extends Element {
  readonly previous?: BookElement;
}

const PAGED = new Map([
  ['break-before', ['auto', 'page', 'column']],
  ['break-after', ['auto', 'page', 'column', 'avoid']],
  ['break-inside', ['auto', 'avoid']],
  ['column-span', ['none', 'all']],
]);

const SAID_OTHERWISE: readonly (readonly [RegExp, string])[] = [
  [/^(columns|column-(count|width|fill))$/, 'set `columns: 2` in game.yaml, or put `:::columns` round some text'],
  [/^column-rule/, 'write `.column-rule { border-left: 0.5pt solid gray }`'],
  [/^(orphans|widows)$/, 'remove it: no paragraph leaves one line alone'],
  [/^counter-/, 'number chapters with `h1::before { content: attr(data-number) }`'],
  [/^size$/, 'set `page` in game.yaml'],
];

const READER_STATE = /(?<!:not\():(?:hover|active|visited|focus[\w-]*|target)\b/;

const TAG_HINTS = new Map([
  ['img', 'write `.picture`'],
  ['b', 'write `strong`'],
  ['i', 'write `em`'],
]);

/** `isUsed` tells whether some book of the game gives a class of this name. */
export function bookCss(isUsed: (name: string) => boolean): Dialect {
  return {
    declare: declareInBook,
    atRuleHints: new Map([
      ...FACE_CSS.atRuleHints,
      ['page', 'style `.page`: its `padding` is the margins, and `.page.left` and `.page.right` are the two sides'],
      ['media', 'one stylesheet serves paper and screen; for low-ink printing, use the class `.low-ink`'],
      ['import', 'a book has one stylesheet; for a web font, download its .ttf and list it under `fonts:`'],
    ]),
    selectOptions: {
      ...SELECT_OPTIONS,
      adapter: {
        ...SELECT_OPTIONS.adapter,
        prevElementSibling: (node: ElementContent) => (node as BookElement).previous ?? null,
      },
    },
    selector(typed, span, problems) {
      checkNames(typed, isUsed, span, problems);
      return typed
        .replace(/^(?:html|body)(?![\w-])/, ':root')
        .replace(/(^|\s)::marker$/, '$1.marker')
        .replace(/::marker$/, ' > .marker');
    },
  };
}

const declareInBook: typeof declare = (before, after, locate, problems) => {
  const property = before
    .trim()
    .toLowerCase()
    .replace(/^page-(?=break)/, '');
  const hint = SAID_OTHERWISE.find(([pattern]) => pattern.test(property))?.[1];
  if (hint) {
    const message = `a book does not take the CSS property \`${property}\``;
    return problems.error('css-property-unknown', locate(0, before.length), message, { hint });
  }
  const words = PAGED.get(property);
  if (!words) return declare(before, after, locate, problems);
  const typed = after.replace(/!important\s*$/i, '').trim();
  const value = typed
    .toLowerCase()
    .replace(/^always$/, 'page')
    .replace(/^avoid-(page|column)$/, 'avoid');
  const span = locate(before.length + 1 + after.indexOf(typed), typed.length);
  if (words.includes(value)) return { property, value, isImportant: after.includes('!'), isConstant: true, span };
  return problems.error('css-value-invalid', span, `\`${property}\` cannot be \`${typed}\``, {
    hint: `give it ${joined(
      words.map((word) => `\`${word}\``),
      'or',
    )}`,
  });
};

function checkNames(selector: string, isUsed: (name: string) => boolean, span: Span, problems: Problems): void {
  const [state] = selector.match(READER_STATE) ?? [];
  if (state) {
    problems.warning('css-selector-unmatched', span, `no part of a book is ever \`${state}\``, {
      hint: 'remove it: a part looks the same on paper and on a screen',
    });
  }
  const bare = selector.replace(/\[[^\]]*\]|:(?:nth|lang)[^)]*|::?[\w-]+/g, '');
  for (const [typed, sign, name = ''] of bare.matchAll(/([.#]?)([\p{L}_][\p{L}\p{N}_-]*)/gu)) {
    const known = sign === '' ? PART_TAGS : PART_CLASSES;
    if (sign === '' ? /^(html$|body$|[A-Z])/.test(name) : sign === '.' && isUsed(name)) continue;
    if (sign !== '#' && known.includes(name)) continue;
    const otherwise = `give a block or some words \`{.${name}}\`, or use a name from docs/book-design.md`;
    problems.warning('css-selector-unmatched', span, `no part of a book is called \`${typed}\``, {
      hint:
        TAG_HINTS.get(typed) ??
        (PART_CLASSES.includes(name) ? `write \`.${name}\`` : didYouMean(name, known, otherwise)),
    });
  }
}

/** Hands the properties for pages and columns on as they are. */
export class BookResolver extends Resolver {
  readonly #paged: string[] = [];

  override constant(declaration: Declaration): Resolved | undefined {
    const { property, value } = declaration;
    if (!PAGED.has(property)) return super.constant(declaration);
    const key = `${property}:${value}`;
    if (!this.#paged.includes(key)) this.#paged.push(key);
    const name = property.replace(/-(\w)/, (_, letter: string) => letter.toUpperCase());
    return { id: -1 - this.#paged.indexOf(key), settings: [[name, value]], art: [] };
  }
}

const TYPE =
  /^(--|color$|font|line-|letter-|word-|text-(?!orient)|-webkit-text|hyphens|overflow-wrap|white-space|list-style(-type)?$|box-sizing)/;
const GROUND = /^(background|border(?!-spacing)|corner-shape|outline|box-shadow|clip-path|mask)/;
const PADDING = /^padding/;
const MARGIN = /^margin/;
const BREAKS = /^(break-|column-span)/;

/** What each kind of part takes beside the properties of type. The first selector that fits counts. */
const TAKEN: readonly (readonly [name: RegExp, ...properties: RegExp[]])[] = [
  [/^:root|\.(columns|index)\b/, /^(column-)?gap$/, MARGIN, BREAKS],
  [/\.opener\b/, /^height$/, MARGIN],
  [/\.marker\b/, /^vertical-align$/],
  [/\.(number|page-reference|item|legend|picture-label)(\.|$)/],
  [/\.(divider|column-rule)\b|^(thead|tr)\b/, GROUND],
  [/^tbody/],
  [/^t[hd]\b/, GROUND, PADDING],
  [/\.picture\b/, GROUND],
  [/^(strong|em|del|code|a|span|sup|dt|::before|::after)\b/, GROUND, PADDING, MARGIN, /^(vertical-align|content)$/],
  [/\.side\b/, GROUND, PADDING, MARGIN, BREAKS, /^width$/],
  [/\.(gallery|entry|contents|summary)\b/, GROUND, PADDING, MARGIN, BREAKS, /gap$/],
  [/^/, GROUND, PADDING, MARGIN, BREAKS],
];

const HINTS: readonly (readonly [RegExp, string])[] = [
  [/^(float|clear)$/, 'write `{float=right}` after the picture, or use `:::side`'],
  [/width$|height$/, 'write `{width=30mm}` after a picture; narrow a block with `margin`'],
  [/^(display|flex|grid|align|justify|place|order)/, 'for text side by side, use `:::columns` or a table'],
];

/** Warns of each declaration that does nothing on a part that flows from page to page. `name` is as `aside.box.note`. */
export function checkTaken(name: string, declarations: readonly Declaration[], problems: Problems): void {
  const [, ...taken] = TAKEN.find(([pattern]) => pattern.test(name)) ?? [];
  for (const { property, value, span } of declarations) {
    if (TYPE.test(property) || taken.some((pattern) => pattern.test(property))) continue;
    if (/^(display:none|position:(relative|static))$/.test(`${property}:${value}`)) continue;
    const isForPage = name === ':root' && (GROUND.test(property) || PADDING.test(property));
    problems.warning('css-book-unsupported', span, `\`${property}\` has no effect on this part of a book`, {
      hint: isForPage
        ? 'put it on `.page`'
        : (HINTS.find(([pattern]) => pattern.test(property))?.[1] ??
          'remove it, or put it on a `::before` or `::after` that has `position: absolute`'),
    });
  }
}
