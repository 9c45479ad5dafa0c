export type TokenKind = 'length' | 'percent' | 'number' | 'angle' | 'fraction' | 'color' | 'image' | 'name' | 'string';

/** What a property's value may be made of. The order of its parts is checked as it is read, in readers.ts. */
export interface Grammar {
  readonly kinds: readonly TokenKind[];
  readonly words: readonly string[];
  readonly functions: readonly string[];
  /** The most parts that it may have, not counting commas and slashes. */
  readonly most: number;
}

/** Properties that take the same values. In a name, `*` stands for each of the variants. */
export interface PropertyFamily {
  readonly names: readonly string[];
  readonly variants: readonly string[];
  readonly grammar: Grammar;
}

const MANY = 200;

function grammar(kinds: readonly TokenKind[], words = '', most = 1, functions = ''): Grammar {
  return { kinds, words: words.split(' ').filter(Boolean), functions: functions.split(' ').filter(Boolean), most };
}

function oneOf(words: string, most = 1): Grammar {
  return grammar([], words, most);
}

function family(names: string, rule: Grammar, variants: readonly string[] = []): PropertyFamily {
  return { names: names.split(' '), variants, grammar: rule };
}

export const SIDES = ['top', 'right', 'bottom', 'left'] as const;
const CORNERS = ['top-left', 'top-right', 'bottom-right', 'bottom-left'];
const AXES = ['inline', 'block'];
const ENDS = ['inline-start', 'inline-end', 'block-start', 'block-end'];

const SIZE: TokenKind[] = ['length', 'percent'];
export const LINE_STYLES = 'none hidden solid dashed dotted double groove ridge inset outset';
const LINE_WIDTHS = 'thin medium thick';
const POSITIONS = 'left center right top bottom';
export const REPEATS = 'repeat repeat-x repeat-y no-repeat space round';
const BOXES = 'border-box padding-box content-box';
const ITEM_PLACES = 'normal stretch center start end flex-start flex-end self-start self-end baseline';
const CONTENT_PLACES = 'normal stretch center start end flex-start flex-end space-between space-around space-evenly';
const DECORATIONS = 'none underline overline line-through';
export const DECORATION_STYLES = 'solid double dotted dashed wavy';
const LIST_STYLES = 'none disc circle square decimal lower-alpha upper-alpha lower-roman upper-roman';
const BLENDS =
  'normal multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion';
const TRANSFORMS = 'translate translatex translatey rotate scale scalex scaley skew skewx skewy matrix';
const FILTERS = 'blur brightness contrast drop-shadow grayscale hue-rotate invert opacity saturate sepia';
const LAYERS = `none auto cover contain ${POSITIONS} ${REPEATS} ${BOXES}`;
const SHAPE_WORDS = `none at round evenodd nonzero closest-side farthest-side ${POSITIONS}`;
const SHAPES = 'polygon circle ellipse inset';
export const FRAME_REPEATS = 'stretch repeat round space';
const CONTENT_SIZES = 'min-content max-content fit-content';
const TABLE_PARTS = 'table-row table-cell table-row-group table-header-group table-footer-group table-caption';

/** The OpenType features that each word of `font-variant` turns on or off. */
export const FONT_VARIANTS: ReadonlyMap<string, string> = new Map([
  ['lining-nums', 'lnum'],
  ['oldstyle-nums', 'onum'],
  ['proportional-nums', 'pnum'],
  ['tabular-nums', 'tnum'],
  ['diagonal-fractions', 'frac'],
  ['ordinal', 'ordn'],
  ['slashed-zero', 'zero'],
  ['no-common-ligatures', '-liga,-clig'],
  ['discretionary-ligatures', 'dlig'],
  ['no-contextual', '-calt'],
]);
const CAPITALS = 'normal small-caps all-small-caps';
const NUMERALS = [...FONT_VARIANTS.keys()].slice(0, 7).join(' ');
const LIGATURES = [...FONT_VARIANTS.keys()].slice(7).join(' ');

export const GRADIENT = grammar(
  ['color', 'angle', ...SIZE],
  `to at from circle ellipse closest-side closest-corner farthest-side farthest-corner ${POSITIONS}`,
  MANY,
);

const TRACKS = grammar(
  [...SIZE, 'fraction'],
  'none auto min-content max-content auto-fill auto-fit',
  MANY,
  'repeat minmax fit-content',
);

/** These paint inline SVG, and mean nothing to layout. */
const SVG_PAINT = [
  family('fill stroke', grammar(['color'], 'none', 1, 'url')),
  family('stop-color', grammar(['color'])),
  family('fill-opacity stroke-opacity stop-opacity stroke-miterlimit', grammar(['number', 'percent'])),
  family('stroke-width stroke-dashoffset stroke-dasharray', grammar(['number', ...SIZE], 'none', MANY)),
  family('stroke-linecap', oneOf('butt round square')),
  family('stroke-linejoin', oneOf('miter round bevel')),
  family('fill-rule', oneOf('nonzero evenodd')),
  family('vector-effect', oneOf('none non-scaling-stroke')),
  family('text-anchor', oneOf('start middle end')),
  family('dominant-baseline', oneOf('auto middle central hanging alphabetic')),
];

/** All the CSS that a template may use. The list in docs/templates.md is written from this. */
export const SUPPORTED_CSS: Readonly<Record<string, readonly PropertyFamily[]>> = {
  Boxes: [
    family(
      'display',
      oneOf(
        `block flex grid inline inline-block inline-flex inline-grid flow-root list-item contents none table inline-table ${TABLE_PARTS}`,
      ),
    ),
    family('position', oneOf('static relative absolute')),
    family('top right bottom left', grammar(SIZE, 'auto')),
    family('inset margin', grammar(SIZE, 'auto', 4)),
    family('margin-*', grammar(SIZE, 'auto'), [...SIDES, ...ENDS]),
    family('inset-*', grammar(SIZE, 'auto'), ENDS),
    family('margin-* inset-*', grammar(SIZE, 'auto', 2), AXES),
    family('padding', grammar(SIZE, '', 4)),
    family('padding-*', grammar(SIZE), [...SIDES, ...ENDS]),
    family('padding-*', grammar(SIZE, '', 2), AXES),
    family('width height min-width min-height flex-basis', grammar(SIZE, `auto ${CONTENT_SIZES}`)),
    family('max-width max-height', grammar(SIZE, `none ${CONTENT_SIZES}`)),
    family('aspect-ratio', grammar(['number'], 'auto', 2)),
    family('box-sizing', oneOf('border-box content-box')),
    family('float', oneOf('none left right')),
    family('clear', oneOf('none left right both')),
    family('shape-outside', grammar(SIZE, `${SHAPE_WORDS} margin-box border-box`, 2, SHAPES)),
    family('shape-margin', grammar(['length'])),
    family('overflow overflow-x overflow-y', oneOf('visible hidden clip')),
    family('visibility', oneOf('visible hidden')),
    family('z-index', grammar(['number'], 'auto')),
    family('content', grammar(['string', 'image'], 'none normal', MANY, 'attr')),
  ],
  'Flex, grid and tables': [
    family('order flex-grow flex-shrink', grammar(['number'])),
    family('flex', grammar(['number', ...SIZE], 'none auto', 3)),
    family('flex-direction', oneOf('row column row-reverse column-reverse')),
    family('flex-wrap', oneOf('nowrap wrap wrap-reverse')),
    family('flex-flow', oneOf('row column row-reverse column-reverse nowrap wrap wrap-reverse', 2)),
    family('align-items justify-items place-items', oneOf(ITEM_PLACES, 2)),
    family('align-self justify-self place-self', oneOf(`auto ${ITEM_PLACES}`, 2)),
    family('align-content', oneOf(CONTENT_PLACES)),
    family('justify-content', oneOf(`${CONTENT_PLACES} left right`)),
    family('place-content', oneOf(CONTENT_PLACES, 2)),
    family('gap', grammar(SIZE, '', 2)),
    family('row-gap column-gap', grammar(SIZE)),
    family('grid-template-* grid-auto-*', TRACKS, ['columns', 'rows']),
    family('grid-template', TRACKS),
    family('grid-template-areas', grammar(['name'], '', MANY)),
    family('grid-auto-flow', oneOf('row column dense', 2)),
    family('grid-area', grammar(['number', 'name'], '', 8)),
    family('grid-* grid-*-start grid-*-end', grammar(['number', 'name'], '', 4), ['row', 'column']),
    family('border-collapse', oneOf('separate collapse')),
    family('border-spacing', grammar(['length'], '', 2)),
    family('table-layout', oneOf('auto fixed')),
  ],
  Borders: [
    family('border outline', grammar(['length', 'color'], `${LINE_STYLES} ${LINE_WIDTHS}`, 3)),
    family('border-*', grammar(['length', 'color'], `${LINE_STYLES} ${LINE_WIDTHS}`, 3), [...SIDES, ...AXES, ...ENDS]),
    family('border-width', grammar(['length'], LINE_WIDTHS, 4)),
    family('border-style', oneOf(LINE_STYLES, 4)),
    family('border-color', grammar(['color'], '', 4)),
    family('border-*-width outline-width', grammar(['length'], LINE_WIDTHS), SIDES),
    family('border-*-style outline-style', oneOf(LINE_STYLES), SIDES),
    family('border-*-color outline-color', grammar(['color']), SIDES),
    family('outline-offset', grammar(['length'])),
    family('border-radius', grammar(SIZE, '', 8)),
    family('border-*-radius', grammar(SIZE, '', 2), CORNERS),
    family('corner-shape', oneOf('round bevel scoop notch square squircle', 4)),
    family('border-image', grammar(['image', 'number', ...SIZE], `none auto fill ${FRAME_REPEATS}`, 16)),
    family('border-image-source', grammar(['image'], 'none')),
    family('border-image-slice', grammar(['number', 'percent'], 'fill', 5)),
    family('border-image-width', grammar(['number', ...SIZE], 'auto', 4)),
    family('border-image-outset', grammar(['number', 'length'], '', 4)),
    family('border-image-repeat', oneOf(FRAME_REPEATS, 2)),
  ],
  'Colour and effects': [
    family('color background-color', grammar(['color'])),
    family('background', grammar(['color', 'image', ...SIZE], `${LAYERS} text`, MANY)),
    family('mask', grammar(['image', ...SIZE], LAYERS, MANY)),
    family('*-image', grammar(['image'], 'none', MANY), ['background', 'mask']),
    family('*-size', grammar(SIZE, 'auto cover contain', MANY), ['background', 'mask']),
    family('*-position', grammar(SIZE, POSITIONS, MANY), ['background', 'mask', 'object']),
    family('*-repeat', oneOf(REPEATS, MANY), ['background', 'mask']),
    family('background-origin', oneOf(BOXES, MANY)),
    family('background-clip', oneOf(`${BOXES} text`, MANY)),
    family('mix-blend-mode', oneOf(BLENDS)),
    family('background-blend-mode', oneOf(BLENDS, MANY)),
    family('isolation', oneOf('auto isolate')),
    family('object-fit', oneOf('fill contain cover scale-down none')),
    family('opacity', grammar(['number', 'percent'])),
    family('box-shadow', grammar(['length', 'color'], 'none inset', MANY)),
    family('filter', grammar([...SIZE, 'number', 'angle', 'color'], 'none', 8, FILTERS)),
    family('clip-path', grammar(SIZE, SHAPE_WORDS, 1, SHAPES)),
    family('transform', grammar([...SIZE, 'number', 'angle'], 'none', 20, TRANSFORMS)),
    family('transform-origin', grammar(SIZE, POSITIONS, 2)),
    family('translate', grammar(SIZE, 'none', 2)),
    family('rotate', grammar(['angle'], 'none')),
    family('scale', grammar(['number'], 'none', 2)),
  ],
  Text: [
    family('font font-family', grammar(['name'], '', MANY)),
    family('font-size', grammar(SIZE, 'smaller larger')),
    family('font-weight', grammar(['number'], 'normal bold bolder lighter')),
    family('font-style', oneOf('normal italic oblique')),
    family('font-variant', oneOf(`${CAPITALS} ${NUMERALS} ${LIGATURES} none`, 8)),
    family('font-variant-caps', oneOf(CAPITALS)),
    family('font-variant-numeric', oneOf(`normal ${NUMERALS}`, 5)),
    family('font-variant-ligatures', oneOf(`normal none ${LIGATURES}`, 3)),
    family('font-feature-settings', grammar(['string', 'number'], 'normal on off', 40)),
    family('font-kerning', oneOf('auto normal none')),
    family('line-height', grammar(['number', ...SIZE], 'normal')),
    family('letter-spacing word-spacing', grammar(['length'], 'normal')),
    family('text-align', oneOf('left center right justify start end')),
    family('text-indent', grammar(SIZE)),
    family('text-transform', oneOf('none uppercase lowercase capitalize')),
    family('text-decoration', grammar(['color', 'length'], `${DECORATIONS} ${DECORATION_STYLES}`, 5)),
    family('text-decoration-line', oneOf(DECORATIONS, 3)),
    family('text-decoration-style', oneOf(DECORATION_STYLES)),
    family('text-decoration-thickness text-underline-offset', grammar(['length'], 'auto')),
    family('text-decoration-color -webkit-text-stroke-color -webkit-text-fill-color', grammar(['color'])),
    family('-webkit-text-stroke', grammar(['length', 'color'], '', 2)),
    family('-webkit-text-stroke-width', grammar(['length'])),
    family('paint-order', oneOf('normal fill stroke', 2)),
    family('text-shadow', grammar(['length', 'color'], 'none', MANY)),
    family('text-wrap', oneOf('wrap nowrap balance pretty')),
    family('white-space', oneOf('normal nowrap pre pre-wrap pre-line')),
    family('word-break', oneOf('normal break-all break-word keep-all')),
    family('overflow-wrap word-wrap', oneOf('normal break-word anywhere')),
    family('line-break', oneOf('auto normal strict')),
    family('hyphens', oneOf('none manual auto')),
    family('vertical-align', grammar(SIZE, 'baseline middle sub super top bottom text-top text-bottom')),
    family('direction', oneOf('ltr rtl')),
    family('writing-mode', oneOf('horizontal-tb vertical-rl vertical-lr')),
    family('text-orientation', oneOf('mixed upright sideways')),
    family('list-style-type', oneOf(LIST_STYLES)),
    family('list-style-position', oneOf('inside outside')),
    family('list-style', oneOf(`${LIST_STYLES} inside outside`, 2)),
  ],
  'Inline SVG': SVG_PAINT,
};

function byName(families: readonly PropertyFamily[]): Map<string, Grammar> {
  const spellings = (name: string, variants: readonly string[]): string[] =>
    name.includes('*') ? variants.map((variant) => name.replace('*', variant)) : [name];
  return new Map(
    families.flatMap(({ names, variants, grammar: rule }) =>
      names.flatMap((name) => spellings(name, variants).map((spelt) => [spelt, rule] as const)),
    ),
  );
}

export const PROPERTIES: ReadonlyMap<string, Grammar> = byName(Object.values(SUPPORTED_CSS).flat());
export const SVG_PROPERTIES: ReadonlyMap<string, Grammar> = byName(SVG_PAINT);

/** Browsers still take these with `-webkit-` or `grid-`, and CSS copied from the web is full of them. */
export const PREFIXED = /^-webkit-(?=background-clip$|mask|hyphens$|clip-path$)|^grid-(?=(?:row-|column-)?gap$)/;

/** Real CSS that cannot be printed, with what to do instead. */
export const UNSUPPORTED: readonly (readonly [RegExp, string])[] = [
  [/^(text-overflow|(-webkit-)?line-clamp)$/, 'cutting text short would lose rules: use `data-fit="6pt"` to shrink it'],
  [/^font-(stretch|variation|optical)/, 'remove it; `font-weight` and `font-style` set a variable font’s axes'],
  [/^(columns|column-(count|width|rule))/, 'lay it out with `display: grid`'],
  [/^text-combine-upright$/, 'stand the characters up with `text-orientation: upright`'],
  [/^counter-/, 'number things with `<ol>`, or with `{{@index}}` in `{{#each}}`'],
  [/^offset-/, 'set text on a curve with `<textPath>` in an inline `<svg>`'],
  [/^(cursor|transition|animation|user-select|pointer-events|backdrop-filter|(page-)?break-)/, 'remove it'],
];
