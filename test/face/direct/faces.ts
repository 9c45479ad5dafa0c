import fc from 'fast-check';

const one = <T>(...values: T[]) => fc.constantFrom(...values);
const mm = (most: number, least = 0) =>
  fc.integer({ min: least * 2, max: most * 2 }).map((halves) => `${halves / 2}mm`);
const percent = one('25%', '50%', '100%', 'calc(50% + 1em)', 'clamp(0%, (100% - 7mm) * 1000, 100%)');
const color = one('#c33', '#28a', '#fd5', '#222', '#0a58');

/** Declarations, each of which is there once in `odds` times. */
function css(properties: Record<string, [odds: number, value: fc.Arbitrary<string>]>) {
  const declarations = Object.entries(properties).map(([name, [odds, value]]) =>
    fc.oneof(
      { weight: odds - 1, arbitrary: fc.constant('') },
      { weight: 1, arbitrary: value.map((chosen) => `${name}: ${chosen};`) },
    ),
  );
  return fc.tuple(...declarations).map((all) => all.join(''));
}

const textStyle = css({
  'font-size': [5, one('7pt', '11.3pt', '1.2em')],
  'font-family': [8, one('Oswald', 'Cinzel')],
  'font-weight': [8, one('bold')],
  'font-style': [12, one('italic')],
  'line-height': [8, one('1', '1.45', '5mm', '120%')],
  'letter-spacing': [10, one('0.08em', '-0.1mm')],
  'white-space': [12, one('nowrap', 'normal')],
  'overflow-wrap': [10, one('break-word')],
  color: [8, color],
});

const boxStyle = css({
  width: [5, fc.oneof(mm(40, 2), percent)],
  height: [5, fc.oneof(mm(30, 2), mm(30, 2), percent)],
  'min-width': [10, fc.oneof(mm(30), one('30%', 'max(9mm, 3em)'))],
  'max-width': [12, mm(40, 2)],
  'min-height': [12, fc.oneof(mm(20), one('25%', 'calc(3.8mm + 3.45em)'))],
  'max-height': [15, mm(20, 2)],
  margin: [8, fc.oneof(mm(3, -1), one('0 auto', 'auto', '0.5em 0'))],
  'margin-top': [10, fc.oneof(mm(4, -2), one('auto'))],
  'margin-left': [10, fc.oneof(mm(4, -2), one('auto'))],
  padding: [4, fc.oneof(mm(3), one('1mm 2mm', '0.5em 0 0'))],
  border: [8, one('0.3mm solid', '1mm solid #28a', '0.4mm dashed #c33')],
  'border-bottom': [15, one('0.5mm solid #222')],
  'border-radius': [6, one('2mm', '50%', '99mm', '2mm 0')],
  background: [3, fc.oneof(color, one('#fd5', 'linear-gradient(#c33, #28a)'))],
  flex: [5, one('1', '2', 'none', '0 1 10mm', '1 1 auto', '1 0 50%')],
  'flex-shrink': [12, one('0', '3')],
  'align-self': [10, one('center', 'flex-start', 'flex-end', 'stretch', 'baseline')],
  'text-align': [5, one('center', 'right', 'justify')],
  overflow: [12, one('hidden')],
  opacity: [15, one('0.5', '0')],
  transform: [20, one('rotate(90deg)', 'translate(-50%, 1mm) rotate(-7.5deg)', 'scale(0.8)')],
});

const position = fc.oneof(
  { weight: 12, arbitrary: fc.constant('') },
  one('position: relative;', 'position: relative; left: 1mm; bottom: 2mm;'),
  one('inset: 2mm', 'left: 1mm; top: 50%', 'right: 2mm; bottom: 0', 'left: 0; right: 10%; top: 3mm').map(
    (inset) => `position: absolute; ${inset};`,
  ),
);

const flexStyle = css({
  // A row that wraps has a width, since satori's rounding may wrap one that is exactly as wide as its content.
  display: [
    1,
    one(
      'flex',
      'flex',
      'flex; flex-direction: column',
      'flex; flex-direction: column',
      'flex; flex-wrap: wrap; width: 45mm',
    ),
  ],
  'align-items': [2, one('center', 'flex-start', 'flex-end', 'baseline')],
  'justify-content': [2, one('center', 'flex-end', 'space-between', 'space-around', 'space-evenly')],
  gap: [3, one('1mm', '2mm 0.5mm')],
});

const words = fc
  .array(
    one(
      'a',
      'Way',
      'office',
      'to',
      '5,',
      'AVATAR.',
      'well-known',
      '(two)',
      '“so”',
      'café',
      '+2',
      'manager',
      '2&nbsp;cards',
      'T.',
    ),
    {
      minLength: 1,
      maxLength: 9,
    },
  )
  .chain((all) => one('', ' ').map((end) => end + all.join(' ') + end));

const icon = css({
  'vertical-align': [3, one('top', 'middle', 'bottom', 'baseline')],
  height: [3, one('6mm', '1.4em')],
  margin: [5, one('0 0.5mm', '1mm')],
}).map((style) => `<img src="wide.png" style="height: 1em; ${style}">`);

const picture = fc
  .tuple(
    one('width: 100%;', 'width: 12mm;', 'height: 9mm;', 'width: 100%; height: 15mm;'),
    one('cover', 'contain', 'fill'),
    boxStyle,
    position,
  )
  .map(
    ([size, fit, box, place]) =>
      `<img src="wide.png" style="display: block; ${size} object-fit: ${fit}; ${box}${place}">`,
  )
  // satori gives no size to a picture whose sum has a percentage in it.
  .filter((html) => !/(calc|clamp)\([^;]*%/.test(html));

const inline = fc.oneof(
  { weight: 6, arbitrary: words },
  {
    weight: 2,
    arbitrary: fc
      .tuple(one('span', 'b', 'sup'), textStyle, words)
      .map(([tag, style, text]) => `<${tag} style="${style}">${text}</${tag}>`),
  },
  { weight: 2, arbitrary: fc.oneof(icon, one('{{icon "coin"}}', '3&nbsp;{{icon "coin"}}')) },
  one('<br>'),
);

function box(depth: number): fc.Arbitrary<string> {
  const text = fc.array(inline, { minLength: 1, maxLength: 4 }).map((all) => all.join(''));
  const child = depth === 0 ? text : fc.oneof({ weight: 7, arbitrary: box(depth - 1) }, picture, words);
  const children =
    depth === 0
      ? text
      : fc.oneof(
          text,
          ...[2, 3].map((maxLength) => fc.array(child, { minLength: 1, maxLength }).map((all) => all.join(''))),
        );
  return fc
    .tuple(
      fc.oneof(fc.constant(''), flexStyle),
      boxStyle,
      textStyle,
      position,
      one('', '', '', '', '', ' data-bleed'),
      children,
    )
    .map(
      ([flex, own, letters, place, marks, content]) =>
        `<div style="${flex}${own}${letters}${place}"${marks}>${content}</div>`,
    );
}

/** Templates that use the CSS of the direct engine in any combination. They need `wide.png`. */
export const templates = fc
  .tuple(fc.oneof(fc.constant(''), flexStyle), fc.array(box(2), { minLength: 1, maxLength: 2 }))
  .map(([flex, boxes]) => `<div style="padding: 4mm; background: #eee; ${flex}">${boxes.join('')}</div>`);
