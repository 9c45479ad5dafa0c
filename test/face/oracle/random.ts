// Random templates from a seed. A value is drawn from a short list, so that rare meetings of properties come up often.
import { seededRandom } from '../../bench/deck.mjs';

const WORDS = 'a of the draw cards well-known rival (twice) Office 12 extraordinarily To AV fly, and/or why? x.'.split(
  ' ',
);
const LENGTHS = ['0', '1mm', '2mm', '3.5mm', '0.5em', '5%'];
const SIZES = ['8mm', '15mm', '30mm', '40%', '100%', 'calc(50% - 2mm)', '4em'];
const PLACES = ['start', 'end', 'center', 'stretch', 'baseline', 'flex-start', 'flex-end'];
const SPREADS = ['start', 'end', 'center', 'space-between', 'space-around', 'space-evenly', 'flex-end'];
const TRACKS = [
  'auto',
  '1fr',
  '2fr',
  '10mm',
  '30%',
  'min-content',
  'max-content',
  'minmax(5mm, 1fr)',
  'minmax(0, 1fr)',
];

export function randomTemplate(seed: number) {
  const random = seededRandom(seed * 7919 + 13);
  random(2);
  const pick = (choices) => choices[random(choices.length)];
  const several = (most, make, least = 1) => Array.from({ length: least + random(most - least + 1) }, make);
  /** Each property is set one time in `rarity`. */
  const some = (rarity, choices) =>
    Object.entries(choices).flatMap(([name, values]) => (random(rarity) === 0 ? `${name}: ${pick(values)}` : []));
  const sides = () => several(4, () => pick(LENGTHS)).join(' ');
  const tracks = () => several(3, () => pick(TRACKS)).join(' ');

  const textStyle = () =>
    some(7, {
      'font-size': ['7pt', '12pt', '1.2em'],
      'font-family': ['Alegreya', 'Oswald', 'Outfit'],
      'line-height': ['1', '1.6', '5mm', 'normal'],
      'letter-spacing': ['0.2mm'],
      'text-align': ['center', 'right', 'justify'],
      'text-indent': ['3mm'],
    });
  const boxStyle = () => [
    ...some(3, { padding: [sides()], margin: [sides(), '0 auto', 'auto', '-1mm'] }),
    ...some(5, { width: [...SIZES, 'fit-content', 'min-content'], height: SIZES, border: ['2px solid'] }),
    ...some(14, { 'min-width': SIZES, 'max-width': SIZES, 'min-height': SIZES, 'max-height': SIZES }),
    ...some(20, {
      'box-sizing': ['content-box'],

      overflow: ['hidden'],
      direction: ['rtl'],
    }),
  ];
  const placeStyle = (outer) => {
    if (random(12) === 0)
      return ['position: absolute', ...some(2, { top: LENGTHS, left: LENGTHS, right: LENGTHS, bottom: LENGTHS })];
    if (random(14) === 0) return ['position: relative', ...some(2, { top: LENGTHS, left: LENGTHS })];
    if (outer === 'flex')
      return some(3, { flex: ['1', '2', 'none', '1 1 auto', '0 1 20mm', '1 0 30%'], 'align-self': PLACES });
    if (outer === 'grid')
      return some(5, {
        'grid-column': ['span 2', '2', '1 / -1'],
        'grid-row': ['span 2', '1'],
        'align-self': PLACES,
        'justify-self': PLACES.slice(0, 4),
      });
    return some(9, { float: ['left', 'right'], clear: ['both', 'left'] });
  };
  const containerStyle = (display) => {
    if (display === 'block') return [];
    const shared = some(3, {
      gap: ['1mm', '2mm 1mm'],
      'align-items': PLACES,
      'justify-content': SPREADS,
      'align-content': SPREADS,
    });
    return display === 'flex'
      ? [
          ...shared,
          ...some(2, { 'flex-direction': ['column', 'column', 'row-reverse'] }),
          ...some(5, { 'flex-wrap': ['wrap'] }),
        ]
      : [...shared, `grid-template-columns: ${tracks()}`, ...some(3, { 'grid-template-rows': [tracks()] })];
  };

  const words = () => several(7, () => pick(WORDS)).join(' ');
  const picture = (style = []) =>
    `<img src="a.svg" style="${[pick(['width: 9mm', 'height: 5mm', 'width: 30%', 'width: 8mm; height: 8mm']), ...style].join('; ')}">`;
  function inline(depth) {
    const style = some(4, { 'vertical-align': ['middle', 'super', 'top', 'bottom', '1mm'] });
    const makers = [
      () => `<b>${words()}</b>`,
      () => `<span style="${[...style, ...textStyle()].join('; ')}">${words()}</span>`,
      // Chromium adds the padding of a span of several words to the narrowest width of each.
      () => `<span style="padding: 0 1mm">${pick(WORDS.slice(0, 5))}</span>`,
      () => picture(style),
      () => '<br>',
      () => '{{icon "coin"}}',
      () => box(depth + 1, 'line'),
    ];
    return random(2) === 0 ? words() : pick(makers)();
  }
  function table() {
    const cell = () =>
      `<td style="${some(6, { width: ['12mm', '30%'], height: ['9mm'], padding: ['1mm'], 'vertical-align': ['top', 'baseline'] }).join('; ')}">${words()}</td>`;
    const columns = 1 + random(3);
    const rows = several(3, () => `<tr>${several(columns, cell, columns).join('')}</tr>`);
    return `<table style="${some(3, { width: ['100%', '30mm'], 'border-collapse': ['collapse'], border: ['2px solid'] }).join('; ')}">${rows.join('')}</table>`;
  }
  function box(depth, outer) {
    if (depth > 0 && outer !== 'line' && random(14) === 0)
      return random(2) === 0 ? table() : picture(['display: block', ...placeStyle(outer)]);
    const isLeaf = depth >= 3 || (depth > 0 && random(3) === 0);
    const display = isLeaf ? 'block' : pick(['block', 'block', 'flex', 'flex', 'grid']);
    const content = isLeaf
      ? several(3, () => (depth > 3 ? words() : inline(depth)), 0).join(' ')
      : several(3, () => box(depth + 1, display)).join('');
    const own = depth === 0 ? ['padding: 3mm'] : [...boxStyle(), ...(outer === 'line' ? [] : placeStyle(outer))];
    // A shape that flex or grid may stretch can depend on itself, and browsers differ on what follows.
    if (depth > 0 && outer === 'block' && display === 'block') own.push(...some(10, { 'aspect-ratio': ['1', '2'] }));
    const style = [
      `display: ${outer === 'line' ? 'inline-' : ''}${display}`,
      ...own,
      ...containerStyle(display),
      ...textStyle(),
    ];
    return `<div style="${style.join('; ')}; background: #${pick(['f00', '0a0', '00f'])}2">${content}</div>`;
  }
  return box(0, 'block');
}
