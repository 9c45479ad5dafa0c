export type TokenKind = 'length' | 'percent' | 'number' | 'angle' | 'fraction' | 'color' | 'image' | 'name';

/** What a property's value may be made of. Order is left to satori, which refuses what it cannot read. */
export interface Grammar {
  readonly kinds: readonly TokenKind[];
  readonly words: readonly string[];
  readonly functions: readonly string[];
  /** The most parts that it may have, not counting commas and slashes. */
  readonly most: number;
}

const MANY = 200;

function grammar(kinds: readonly TokenKind[], words = '', most = 1, functions = ''): Grammar {
  return { kinds, words: words.split(' ').filter(Boolean), functions: functions.split(' ').filter(Boolean), most };
}

function oneOf(words: string, most = 1): Grammar {
  return grammar([], words, most);
}

/** Each name, with `*` standing for each of the variants. */
function family(names: string, rule: Grammar, variants: readonly string[] = ['']): [string, Grammar][] {
  return names
    .split(' ')
    .flatMap((name) => variants.map((variant): [string, Grammar] => [name.replace('*', variant), rule]));
}

export const SIDES = ['top', 'right', 'bottom', 'left'] as const;
const CORNERS = ['top-left', 'top-right', 'bottom-right', 'bottom-left'];
const AXES = ['inline', 'block'];

const SIZE: TokenKind[] = ['length', 'percent'];
export const LINE_STYLES = 'none hidden solid dashed dotted double groove ridge inset outset';
const LINE_WIDTHS = 'thin medium thick';
const POSITIONS = 'left center right top bottom';
const REPEATS = 'repeat repeat-x repeat-y no-repeat space round';
const BOXES = 'border-box padding-box content-box';
const ITEM_PLACES = 'normal stretch center start end flex-start flex-end self-start self-end baseline';
const CONTENT_PLACES = 'normal stretch center start end flex-start flex-end space-between space-around space-evenly';
const DECORATIONS = 'none underline overline line-through';
const DECORATION_STYLES = 'solid double dotted dashed wavy';
const LIST_STYLES = 'none disc circle square decimal lower-alpha upper-alpha lower-roman upper-roman';
const BLENDS =
  'normal multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion';
const TRANSFORMS = 'translate translatex translatey rotate scale scalex scaley skew skewx skewy matrix';
const FILTERS = 'blur brightness contrast drop-shadow grayscale hue-rotate invert opacity saturate sepia';
const LAYERS = `none auto cover contain ${POSITIONS} ${REPEATS} ${BOXES}`;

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
export const SVG_PROPERTIES: ReadonlyMap<string, Grammar> = new Map([
  ...family('fill stroke', grammar(['color'], 'none', 1, 'url')),
  ...family('stop-color', grammar(['color'])),
  ...family('fill-opacity stroke-opacity stop-opacity stroke-miterlimit', grammar(['number', 'percent'])),
  ...family('stroke-width stroke-dashoffset stroke-dasharray', grammar(['number', ...SIZE], 'none', MANY)),
  ...family('stroke-linecap', oneOf('butt round square')),
  ...family('stroke-linejoin', oneOf('miter round bevel')),
  ...family('fill-rule', oneOf('nonzero evenodd')),
  ...family('text-anchor', oneOf('start middle end')),
  ...family('dominant-baseline', oneOf('auto middle central hanging alphabetic')),
]);

export const PROPERTIES: ReadonlyMap<string, Grammar> = new Map([
  ...family(
    'display',
    oneOf('block flex grid inline inline-block inline-flex inline-grid flow-root list-item contents none'),
  ),
  ...family('position', oneOf('static relative absolute')),
  ...family('top right bottom left', grammar(SIZE, 'auto')),
  ...family('inset margin', grammar(SIZE, 'auto', 4)),
  ...family('margin-*', grammar(SIZE, 'auto'), SIDES),
  ...family('margin-* inset-*', grammar(SIZE, 'auto', 2), AXES),
  ...family('padding', grammar(SIZE, '', 4)),
  ...family('padding-*', grammar(SIZE), SIDES),
  ...family('padding-*', grammar(SIZE, '', 2), AXES),
  ...family('width height flex-basis', grammar(SIZE, 'auto min-content max-content fit-content')),
  ...family('min-width min-height', grammar(SIZE, 'auto min-content max-content')),
  ...family('max-width max-height', grammar(SIZE, 'none min-content max-content')),
  ...family('aspect-ratio', grammar(['number'], 'auto', 2)),
  ...family('box-sizing', oneOf('border-box content-box')),
  ...family('float', oneOf('none left right')),
  ...family('clear', oneOf('none left right both')),
  ...family('overflow overflow-x overflow-y', oneOf('visible hidden clip')),
  ...family('visibility', oneOf('visible hidden')),
  ...family('z-index', grammar(['number'], 'auto')),
  ...family('order flex-grow flex-shrink', grammar(['number'])),
  ...family('flex', grammar(['number', ...SIZE], 'none auto', 3)),
  ...family('flex-direction', oneOf('row column row-reverse column-reverse')),
  ...family('flex-wrap', oneOf('nowrap wrap wrap-reverse')),
  ...family('flex-flow', oneOf('row column row-reverse column-reverse nowrap wrap wrap-reverse', 2)),
  ...family('align-items justify-items', oneOf(ITEM_PLACES)),
  ...family('align-self justify-self', oneOf(`auto ${ITEM_PLACES}`)),
  ...family('place-items place-self', oneOf(ITEM_PLACES, 2)),
  ...family('align-content', oneOf(CONTENT_PLACES)),
  ...family('justify-content', oneOf(`${CONTENT_PLACES} left right`)),
  ...family('place-content', oneOf(CONTENT_PLACES, 2)),
  ...family('gap', grammar(SIZE, '', 2)),
  ...family('row-gap column-gap', grammar(SIZE)),
  ...family('grid-template-* grid-auto-*', TRACKS, ['columns', 'rows']),
  ...family('grid-template', TRACKS),
  ...family('grid-template-areas', grammar(['name'], '', MANY)),
  ...family('grid-auto-flow', oneOf('row column dense', 2)),
  ...family('grid-area', grammar(['number', 'name'], '', 8)),
  ...family('grid-* grid-*-start grid-*-end', grammar(['number', 'name'], '', 4), ['row', 'column']),

  ...family('border outline', grammar(['length', 'color'], `${LINE_STYLES} ${LINE_WIDTHS}`, 3)),
  ...family('border-*', grammar(['length', 'color'], `${LINE_STYLES} ${LINE_WIDTHS}`, 3), [...SIDES, ...AXES]),
  ...family('border-width', grammar(['length'], LINE_WIDTHS, 4)),
  ...family('border-style', oneOf(LINE_STYLES, 4)),
  ...family('border-color', grammar(['color'], '', 4)),
  ...family('border-*-width outline-width', grammar(['length'], LINE_WIDTHS), SIDES),
  ...family('border-*-style outline-style', oneOf(LINE_STYLES), SIDES),
  ...family('border-*-color outline-color', grammar(['color']), SIDES),
  ...family('outline-offset', grammar(['length'])),
  ...family('border-radius', grammar(SIZE, '', 8)),
  ...family('border-*-radius', grammar(SIZE, '', 2), CORNERS),
  ...family('corner-shape', oneOf('round bevel scoop notch square squircle', 4)),

  ...family('color background-color text-decoration-color -webkit-text-stroke-color', grammar(['color'])),
  ...family('background', grammar(['color', 'image', ...SIZE], LAYERS, MANY)),
  ...family('mask', grammar(['image', ...SIZE], LAYERS, MANY)),
  ...family('*-image', grammar(['image'], 'none', MANY), ['background', 'mask']),
  ...family('*-size', grammar(SIZE, 'auto cover contain', MANY), ['background', 'mask']),
  ...family('*-position', grammar(SIZE, POSITIONS, MANY), ['background', 'mask', 'object']),
  ...family('*-repeat', oneOf(REPEATS, MANY), ['background', 'mask']),
  ...family('background-origin background-clip', oneOf(BOXES, MANY)),
  ...family('mix-blend-mode background-blend-mode', oneOf(BLENDS)),
  ...family('isolation', oneOf('auto isolate')),
  ...family('object-fit', oneOf('fill contain cover scale-down')),
  ...family('opacity', grammar(['number'])),
  ...family('box-shadow', grammar(['length', 'color'], 'none inset', MANY)),
  ...family('text-shadow', grammar(['length', 'color'], 'none', MANY)),
  ...family('filter', grammar([...SIZE, 'number', 'angle', 'color'], 'none', 8, FILTERS)),
  ...family(
    'clip-path',
    grammar(SIZE, `none at round evenodd nonzero ${POSITIONS}`, 1, 'polygon circle ellipse inset'),
  ),
  ...family('transform', grammar([...SIZE, 'number', 'angle'], 'none', 20, TRANSFORMS)),
  ...family('transform-origin', grammar(SIZE, POSITIONS, 2)),
  ...family('translate', grammar(SIZE, 'none', 2)),
  ...family('rotate', grammar(['angle'], 'none')),
  ...family('scale', grammar(['number'], 'none', 2)),

  ...family('font font-family', grammar(['name'], '', MANY)),
  ...family('font-size', grammar(SIZE, 'smaller larger')),
  ...family('font-weight', grammar(['number'], 'normal bold bolder lighter')),
  ...family('font-style', oneOf('normal italic oblique')),
  ...family('line-height', grammar(['number', ...SIZE], 'normal')),
  ...family('letter-spacing word-spacing', grammar(['length'], 'normal')),
  ...family('text-align', oneOf('left center right justify start end')),
  ...family('text-indent', grammar(SIZE)),
  ...family('text-transform', oneOf('none uppercase lowercase capitalize')),
  ...family('text-decoration', grammar(['color', 'length'], `${DECORATIONS} ${DECORATION_STYLES}`, 5)),
  ...family('text-decoration-line', oneOf(DECORATIONS, 3)),
  ...family('text-decoration-style', oneOf(DECORATION_STYLES)),
  ...family('text-decoration-thickness text-underline-offset', grammar(['length'], 'auto')),
  ...family('text-wrap', oneOf('wrap balance pretty')),
  ...family('white-space', oneOf('normal nowrap pre pre-wrap pre-line')),
  ...family('word-break', oneOf('normal break-all break-word keep-all')),
  ...family('overflow-wrap word-wrap', oneOf('normal break-word anywhere')),
  ...family('vertical-align', grammar(SIZE, 'baseline middle sub super top bottom text-top text-bottom')),
  ...family('direction', oneOf('ltr rtl')),
  ...family('-webkit-text-stroke', grammar(['length', 'color'], '', 2)),
  ...family('-webkit-text-stroke-width', grammar(['length'])),
  ...family('paint-order', oneOf('normal fill stroke', 2)),
  ...family('list-style-type', oneOf(LIST_STYLES)),
  ...family('list-style-position', oneOf('inside outside')),
  ...family('list-style', oneOf(`${LIST_STYLES} inside outside`, 2)),
  ...SVG_PROPERTIES,
]);

/** Real CSS that cannot be printed, with what to do instead. */
export const UNSUPPORTED: readonly (readonly [RegExp, string])[] = [
  [/^(text-overflow|(-webkit-)?line-clamp)$/, 'cutting text short would lose rules: use `data-fit="6pt"` to shrink it'],
  [
    /^font-(variant|feature|stretch|kerning|variation)/,
    'remove it; for small capitals use Cinzel, or `text-transform`',
  ],
  [/^writing-mode$/, 'turn the text with `transform: rotate(90deg)`'],
  [/^(columns|column-count|border-collapse|border-spacing|table-layout)$/, 'lay it out with `display: grid`'],
  [/^content$/, 'write the text in the template'],
  [/^(hyphens|cursor|transition|animation|user-select|pointer-events|backdrop-filter|(page-)?break-)/, 'remove it'],
];
