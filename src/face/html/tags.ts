import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { didYouMean, nearest } from '../../diagnostics/suggest.ts';
import { parseLength, toPoints } from '../../units/length.ts';

type Preset = Readonly<Record<string, string>>;

const SIDES = ['Top', 'Right', 'Bottom', 'Left'];
const BLOCK = { display: 'block' };
const INLINE = { display: 'inline' };
const BOLD = { fontWeight: 'bold' };
const CELL = {
  display: 'table-cell',
  verticalAlign: 'inherit',
  ...Object.fromEntries(SIDES.map((side) => [`padding${side}`, '7.5px'])),
};
const LIST = { ...BLOCK, marginTop: '0px', marginBottom: '0px', paddingLeft: '1.3em' };

function each(tags: string, preset: Preset): [string, Preset][] {
  return tags.split(' ').map((tag) => [tag, preset]);
}

/** The elements that can be printed, with the style that each starts from, as checked values. */
export const PRESETS: ReadonlyMap<string, Preset> = new Map([
  ...each('div p section article header footer main aside nav figure figcaption blockquote dl dt dd', BLOCK),
  ...each('span a label abbr br wbr img svg', INLINE),
  ...each('b strong', { ...INLINE, ...BOLD }),
  ...each('i em cite', { ...INLINE, fontStyle: 'italic' }),
  ...each('u', { ...INLINE, textDecoration: 'underline' }),
  ...each('s del', { ...INLINE, textDecoration: 'line-through' }),
  ...each('mark', { ...INLINE, backgroundColor: '#ffff00' }),
  ...each('small', { ...INLINE, fontSize: '0.85em' }),
  ...each('sub', { ...INLINE, fontSize: '0.75em', verticalAlign: 'sub', lineHeight: '0.5' }),
  ...each('sup', { ...INLINE, fontSize: '0.75em', verticalAlign: 'super', lineHeight: '0.5' }),
  ...each('code kbd', { ...INLINE, fontFamily: 'Courier Prime' }),
  ...each('pre', { ...BLOCK, fontFamily: 'Courier Prime', whiteSpace: 'pre' }),
  ...each('center', { ...BLOCK, textAlign: 'center' }),
  ...each('h1', { ...BLOCK, ...BOLD, fontSize: '1.6em' }),
  ...each('h2', { ...BLOCK, ...BOLD, fontSize: '1.35em' }),
  ...each('h3', { ...BLOCK, ...BOLD, fontSize: '1.15em' }),
  ...each('h4 h5 h6', { ...BLOCK, ...BOLD }),
  ...each('hr', { ...BLOCK, borderTopWidth: '5px', borderTopStyle: 'solid' }),
  ...each('ul ol', LIST),
  ...each('li', { display: 'list-item' }),
  ...each('table', { display: 'table', borderSpacing: '15px', textIndent: 'initial' }),
  ...each('caption', { display: 'table-caption', textAlign: 'center' }),
  ...each('thead', { display: 'table-header-group', verticalAlign: 'middle' }),
  ...each('tbody', { display: 'table-row-group', verticalAlign: 'middle' }),
  ...each('tfoot', { display: 'table-footer-group', verticalAlign: 'middle' }),
  ...each('tr', { display: 'table-row', verticalAlign: 'inherit' }),
  ...each('td', CELL),
  ...each('th', { ...CELL, ...BOLD, textAlign: 'center' }),
  ...each('ruby rb', INLINE),
  ...each('rt', { ...INLINE, fontSize: '0.5em' }),
  ...each('rp', { display: 'none' }),
]);

/** The elements that only card text makes. Any other of them, such as `ref`, is plain and inline. */
export const MARKUP_PRESETS: ReadonlyMap<string, Preset> = new Map([
  ['bullet', { display: 'list-item', listStyleType: 'disc', marginInlineStart: '0.8em' }],
]);

/** What a partial may start with, to be used inside an `<svg>`. */
export const SVG_TAGS: ReadonlySet<string> = new Set(
  'g path rect circle ellipse line polyline polygon text tspan defs use symbol image linearGradient radialGradient stop clipPath mask pattern filter'.split(
    ' ',
  ),
);

const MARKS = ['data-fit', 'data-bleed', 'data-part', 'data-ink'];
const ATTRIBUTES = [
  'class',
  'style',
  'id',
  'src',
  'width',
  'height',
  'dir',
  'lang',
  'alt',
  'title',
  'href',
  'role',
  'hidden',
  'colspan',
  'rowspan',
  'scope',
  'start',
];

export function checkTag(tag: string, span: Span, problems: Problems): boolean {
  if (PRESETS.has(tag)) return true;
  const otherwise = SVG_TAGS.has(tag) ? 'put it inside an `<svg>`' : 'use `<div>` or `<span>`';
  problems.error('html-element-unknown', span, `\`<${tag}>\` cannot be printed`, {
    hint: /^col(group)?$/.test(tag)
      ? 'set the `width` of the first row’s cells'
      : didYouMean(tag, SVG_TAGS.has(tag) ? [] : PRESETS.keys(), otherwise),
  });
  return false;
}

/** Any other `data-` attribute is the template's own, for its selectors. */
export function checkAttributeName(name: string, span: Span, problems: Problems): void {
  if (ATTRIBUTES.includes(name) || MARKS.includes(name) || name.startsWith('aria-')) return;
  const isSlip = (mark: string): boolean =>
    nearest(name.slice('data-'.length), [mark.slice('data-'.length)]) !== undefined;
  if (name.startsWith('data-') && !MARKS.some(isSlip)) return;
  problems.error('html-attribute-invalid', span, `unknown attribute \`${name}\``, {
    hint: didYouMean(name, [...ATTRIBUTES, ...MARKS], 'remove it; how things look is set with `style` or `class`'),
  });
}

/** In points. */
export function fitSize(value: string): number | undefined {
  const length = value.endsWith('px')
    ? parseLength(`${Number.parseFloat(value) * 0.75}pt`)
    : parseLength(value || '6pt');
  return length !== undefined && length > 0 ? Math.round(toPoints(length) * 100) / 100 : undefined;
}

export function checkAttributeValue(name: string, value: string, span: Span, problems: Problems): void {
  const refuse = (hint: string): undefined =>
    problems.error('html-attribute-invalid', span, `\`${name}\` cannot be \`${value}\``, { hint });
  if (name === 'data-fit' && fitSize(value) === undefined)
    refuse('give the smallest size allowed, as in `data-fit="6pt"`');
  if (/^(?:colspan|rowspan)$/.test(name) && !/^[1-9]\d?$/.test(value)) refuse('give a whole number from 1 to 99');
  if (name === 'start' && !/^-?\d{1,6}$/.test(value)) refuse('give a whole number');
  if (name === 'data-ink' && !['keep', 'drop', ''].includes(value)) refuse('write `keep` or `drop`');
}
