// One small face for each thing that the CSS table promises. Between them they must use every property in it.
const TEXT = 'Draw two cards, then discard one. Each well-known rival loses a coin.';
const LONG = `${TEXT} If you have the most (or tie), take another turn after this one.`;

const KIT = `<style>
  .a, .b, .c { padding: 1mm; } .a { background: #f9c; } .b { background: #9cf; } .c { background: #cf9; }
  .s { width: 14mm; height: 12mm; background: #fc6; } .row { display: flex; flex-wrap: wrap; gap: 4mm; }
</style>`;
const ABC =
  '<div class="a">One</div><div class="b" style="font-size: 14pt">Two<br>more</div><div class="c">Three</div>';

const face = (content, style = '', css = '') =>
  `${KIT}<style>${css}</style><div style="padding: 4mm; ${style}">${content}</div>`;
/** The same content once in each style. */
const each = (content, ...styles) => face(styles.map((style) => `<div style="${style}">${content}</div>`).join(''));
/** A square in each style. */
const squares = (...styles) =>
  face(
    styles.map((style) => `<div class="s" style="${style}"></div>`).join(''),
    'display: flex; flex-wrap: wrap; gap: 4mm',
  );
const pictures = (...styles) => face(styles.map((style) => `<img src="a.svg" style="${style}">`).join(' '));
const table = (css, rows) => face(`<table>${rows}</table>`, '', css);
const CELLS =
  '<tr><th>Name</th><th>Cost</th><th>Text</th></tr><tr><td>Ogre</td><td>12</td><td>Smash a wall, then rest.</td></tr>';

export const CASES = {
  'margins collapse': face(
    `<div style="display: flex; flex-direction: column"><div><div style="height: 12mm"><p style="margin-top: 3mm">first</p></div></div></div>
     <p style="margin: 2mm 0">Draw 10\u202fgold.</p><p style="margin: 4mm 0 -1mm"></p><div class="a" style="margin-block: 1mm 2mm; display: flow-root"><p style="margin: 2mm">x</p></div>`,
    'line-height: 4mm',
  ),
  sizes: each(
    'word and word',
    'width: 50%; margin: 0 auto',
    'width: min-content',
    'width: max-content; margin-left: auto',
    'width: fit-content; min-width: 30mm; min-height: 6mm',
    'max-width: 12mm; max-height: 9mm',
    'box-sizing: content-box; width: calc(50% - 2mm); padding: 2% 3mm',
    'width: 20mm; aspect-ratio: 3 / 1',
  ),
  'logical sides': face(
    ['ltr', 'rtl']
      .map(
        (
          dir,
        ) => `<div dir="${dir}"><p class="a" style="margin-inline: 2mm 9mm; padding-inline: 6mm 1mm; border-inline-start: 1mm solid">x</p>
      <p class="b" style="margin-inline-start: 5mm; padding-inline-end: 4mm; padding-block: 1mm 2mm; position: relative; inset-inline-start: 2mm; border-block: 0.5mm solid">y</p>
      <p class="c" style="position: absolute; inset-inline: 9mm auto; inset-block: auto 4mm">z</p></div>`,
      )
      .join(''),
  ),
  positions: face(
    `<p>Some <b style="position: relative; top: 1mm; left: -1mm">text</b> <i style="position: absolute">here</i></p><div class="s" style="position: absolute; right: 10%; bottom: 3mm"></div>
     <div class="a" style="position: absolute; inset: 12mm 30mm 20mm 5mm">x</div><div class="s" style="position: absolute; inset: 0; margin: auto; opacity: 50%"></div>`,
  ),
  'z-index': squares(
    'position: relative; z-index: 2; left: 9mm; background: red',
    'position: relative; top: 3mm',
    'z-index: -1; margin-left: -9mm; background: blue',
    'visibility: hidden',
  ),
  overflow: face(
    ['overflow: hidden; border-radius: 4mm; border: 1mm solid', 'overflow-x: clip', 'overflow-y: clip']
      .map((style) => `<div class="s" style="${style}"><div class="b" style="margin: -2mm; height: 14mm"></div></div>`)
      .join(''),
    'display: flex; gap: 5mm',
  ),
  floats: face(
    `<div class="s" style="float: left; margin: 0 2mm 1mm 0"></div><p>${TEXT}<span class="b" style="float: right">new</span> ${TEXT}</p><p class="a" style="clear: both">after</p>`,
  ),
  'text round a circle': face(
    `<div class="s" style="float: left; width: 24mm; height: 24mm; border-radius: 50%; shape-outside: circle(); shape-margin: 1mm"></div>${LONG} ${TEXT}`,
  ),
  'text round a polygon': face(
    `<div style="float: right; width: 30mm; height: 30mm; shape-outside: polygon(0 0, 100% 0, 100% 100%)"></div>${LONG}`,
  ),
  'before and after': face(
    '<p data-unit="gold">3</p><h2>Title</h2>',
    '',
    `p::after { content: " " attr(data-unit); color: red } p:before { content: "\\2022 " } h2::after { content: ""; display: block; height: 1mm; background: blue }`,
  ),
  'inline boxes': face(
    `Some <span class="a" style="border: 0.3mm solid; margin: 0 1mm">text that runs over more than one line of it</span> and <span class="b" style="display: inline-block; width: 12mm">a box in it</span> <span class="c" style="display: inline-flex">flex</span> <span style="display: contents; color: red">end</span>`,
    'line-height: 1.8',
  ),
  lists: face(
    '<ol start="9"><li>nine</li><li>ten, which is long enough to go on to a second line</li></ol><ol style="list-style: inside upper-roman"><li>one</li></ol><ol style="list-style-type: lower-alpha; list-style-position: outside"><li>a</li></ol>',
    'padding-left: 7mm',
  ),

  'flex rows': each(
    ABC,
    'display: flex; gap: 1mm 2mm; align-items: baseline',
    'display: flex; justify-content: space-between; align-items: center',
    'display: flex; flex-direction: row-reverse; justify-content: space-evenly; align-items: flex-end',
  ),
  'flexible lengths': face(
    '<p class="a" style="flex: 2; order: 1">x</p><p class="b" style="flex-grow: 1; flex-basis: 9mm; align-self: center">y</p><p class="c" style="flex-shrink: 0; margin-top: auto">some words</p>',
    'display: flex',
  ),
  'wrapped flex': face(
    ABC.repeat(2),
    'display: flex; flex-flow: column wrap-reverse; place-content: center space-around; row-gap: 2mm; column-gap: 1mm',
  ),
  'wrapped rows': face(ABC.repeat(3), 'display: flex; flex-wrap: wrap; align-content: space-between'),
  'grid tracks': face(
    ABC.repeat(2),
    'display: grid; grid-template-columns: auto 1fr minmax(9mm, 20%); grid-template-rows: 2fr; grid-auto-rows: 1fr; gap: 1mm; justify-items: center',
  ),
  'grid areas': face(
    '<p class="a" style="grid-area: side">x</p><p class="b" style="grid-area: top; place-self: end center">y</p><p class="c" style="justify-self: start">z</p>',
    `display: grid; grid-template: 1fr 2fr / 1fr 3fr; grid-template-areas: 'top top' '. side'`,
  ),
  'grid lines': face(
    `<p class="a" style="grid-row: 2 / span 2">x</p><p class="b" style="grid-column: span 2">y</p><p class="c" style="grid-column-start: 1; grid-row-end: -1">z</p>${ABC}`,
    'display: grid; grid-auto-flow: column dense; grid-template-rows: repeat(3, auto); grid-auto-columns: max-content; place-items: stretch',
  ),
  'repeated tracks': each(
    ABC,
    'display: grid; grid-template-columns: repeat(auto-fill, minmax(11mm, 1fr))',
    'display: grid; grid-template-columns: repeat(auto-fit, minmax(11mm, 1fr)); gap: 1mm',
    'display: grid; grid-template-columns: fit-content(9mm) min-content; justify-content: end',
  ),
  'a plain table': table('', CELLS),
  'a spaced table': table(
    'table { width: 100%; border-spacing: 1mm 2mm; border: 0.3mm solid } td { background: #fc6; vertical-align: top }',
    `<caption>Monsters</caption>${CELLS}<tr><td colspan="2">Both</td><td rowspan="2">Tall</td></tr><tr><td>a</td></tr>`,
  ),
  'collapsed borders': table(
    'table { border-collapse: collapse } td, th { border: 0.3mm solid; padding: 1mm } thead th { border-bottom: 0.8mm solid red } tbody tr { background: #cf9 }',
    CELLS.replace('<tr>', '<thead><tr>').replace('</tr>', '</tr></thead><tbody>').concat('</tbody>'),
  ),
  'a fixed table': table(
    'table { table-layout: fixed; width: 50mm; height: 30mm } th:first-child { width: 25% } td { background: #9cf }',
    CELLS,
  ),

  'solid borders': squares(
    'border: 1mm solid navy',
    'border-top: 2mm solid red; border-left: 1mm solid blue',
    'border: 2mm solid; border-color: red green blue gold; border-radius: 5mm',
    'border-style: solid; border-width: 1mm 3mm; border-radius: 50% / 30%',
    'border-bottom-style: solid; border-bottom-width: 1mm; border-bottom-color: red; border-top-left-radius: 6mm 3mm',
    'border: 1mm solid; border-radius: 4mm; corner-shape: bevel notch squircle square',
  ),
  'other borders': squares(
    'border: 1.5mm double',
    'border: 1.5mm inset gray',
    'outline: 0.5mm solid red; outline-offset: 1mm; border-radius: 2mm',
    'outline-style: double; outline-width: 1.2mm; outline-color: blue; outline-offset: -3mm',
  ),
  'border images': squares(
    'border: 3mm solid; border-image: url(a.svg) 10',
    'border: 3mm solid; border-image: url(a.svg) 10 fill / 3.5mm / 1mm round',
    'border: 2mm solid; border-image: linear-gradient(red, blue) 1',
    'border: 3mm solid; border-image-source: url(a.svg); border-image-slice: 30%; border-image-width: 1.2; border-image-outset: 0.5mm; border-image-repeat: repeat stretch',
  ),

  gradients: squares(
    'background: linear-gradient(30deg, red, blue 70%)',
    'background: radial-gradient(circle at 30% 30%, white, navy)',
    'background: conic-gradient(red 25%, blue 0 50%, gold 0)',
    'background: repeating-linear-gradient(45deg, red 0 1mm, white 1mm 2mm)',
    'background: linear-gradient(to top right, transparent, currentColor), gold',
    'background: linear-gradient(red, blue) 0 0 / 5mm 4mm',
  ),
  'gradients with stops beyond their ends': squares(
    'background: linear-gradient(red -100%, blue 200%)',
    'background: linear-gradient(90deg, lime -90%, red -50%, white, blue 150%, gold 190%)',
    'background: linear-gradient(red, blue 60mm)',
    'background: radial-gradient(circle, white, black 300%)',
    'background: linear-gradient(red 50%, blue 20%, lime 250%)',
    'background: repeating-linear-gradient(red -20%, white 30%)',
  ),
  'gradients, written in other ways': squares(
    'background: radial-gradient(ellipse at top, red, white)',
    'background: radial-gradient(farthest-side at bottom, red, white)',
    'background: radial-gradient(circle at right 3mm bottom 3mm, red, white 2em)',
    'background: repeating-conic-gradient(red 10deg, white 50deg)',
    'background: conic-gradient(at top, red, blue)',
    'background: linear-gradient(0, red, blue)',
    'background: repeating-linear-gradient(red 2mm, blue 30%, white 6mm)',
    'background: repeating-radial-gradient(red 30% 40%, white 70%)',
    'color: red; box-shadow: 2mm 2mm',
  ),
  'sums and comments': squares(
    'width: calc(100% / 3)',
    'width: calc(3/5*40%)',
    'width: min(2mm*3, (1mm*2 + 9mm) / 2)',
    '/* wide; */ width: 20mm /* height: 1mm */',
  ),
  'headings in an aligned table': table('table { width: 100%; text-align: right }', CELLS),
  'content with more than text': face(
    '<p>One</p>',
    '',
    'p::before { content: "★" / "star" } p::after { content: linear-gradient(red, blue); display: block; width: 9mm; height: 9mm }',
  ),
  'corners of an element that wraps': face(
    `A <span style="background: navy; color: white; border-radius: 3mm; padding: 0 2mm">${TEXT}</span>`,
    'font-size: 14pt; line-height: 1.6',
  ),
  'background pictures': squares(
    'background: url(a.svg) center / cover',
    'background: gold url(a.svg) right 1mm bottom 2mm / 8mm no-repeat',
    'background-image: url(a.svg); background-size: 6mm auto; background-repeat: repeat-x; background-position: 0 50%',
    'padding: 2mm; background-image: url(a.svg); background-origin: content-box; background-clip: content-box; background-size: contain',
    'background: url(a.svg) 0 0 / 6mm 5mm space round',
    'background-color: red; background-image: url(a.svg); background-blend-mode: multiply',
  ),
  pictures: pictures(
    'width: 20mm',
    'height: 8mm',
    'width: 14mm; height: 14mm; object-fit: cover; object-position: 20% 0; border-radius: 50%',
    'width: calc(50% - 9mm); padding: 1mm; border: 0.5mm solid',
    'width: 20mm; height: 5mm; object-fit: scale-down',
    'max-width: 12mm',
  ),
  masks: squares(
    'mask: linear-gradient(black, transparent)',
    'mask-image: radial-gradient(black 40%, transparent 60%); mask-size: 50% 50%; mask-position: center; mask-repeat: repeat-x',
    'clip-path: polygon(50% 0, 100% 100%, 0 100%)',
    'clip-path: circle(40% at left center)',
    'clip-path: inset(1mm 2mm round 3mm)',
    'clip-path: ellipse(50% 30%)',
  ),
  shadows: squares(
    'box-shadow: 1mm 1mm navy',
    'box-shadow: 0 0 2mm 0.5mm red; border-radius: 3mm',
    'box-shadow: inset 1mm 1mm 1mm black',
    'box-shadow: 0 0 0 1mm red, inset 0 0 0 1mm blue; border: 0.5mm solid',
  ),
  filters: squares(
    'filter: blur(0.5mm)',
    'filter: grayscale(1) brightness(0.7)',
    'filter: sepia(60%) contrast(1.5) invert(1)',
    'filter: hue-rotate(90deg) saturate(2) opacity(0.6)',
    'filter: drop-shadow(1mm 1mm 0.5mm navy)',
  ),
  blending: face(
    '<div class="s" style="background: cyan"></div><div class="s" style="margin: -8mm 5mm; mix-blend-mode: multiply"></div>',
    'isolation: isolate',
  ),
  transforms: squares(
    'transform: rotate(20deg) scale(0.8, 1.1)',
    'transform: translate(20%, 2mm) skewX(10deg)',
    'rotate: -0.05turn; transform-origin: top left',
    'translate: 1mm 10%; scale: 0.5',
    'transform: matrix(1, 0.2, 0, 1, 5, 0)',
  ),
  'mixed colours': squares(
    'background: color-mix(in srgb, red 30%, blue 30%)',
    'background: color-mix(in srgb, red 90%, blue 60%)',
    'background: color-mix(in srgb, #ff000040, blue)',
    'color: green; background: color-mix(in srgb, currentColor 40%, white)',
  ),
  'inherit and initial': face(
    '<p style="border: inherit; padding: inherit; background: inherit; color: initial; font-size: initial">x</p><p style="letter-spacing: initial; text-align: initial; font-weight: unset; text-shadow: none">word</p><div style="display: initial">a</div> b',
    'border: 0.5mm solid; background: #fc68; color: red; letter-spacing: 1mm; text-align: right; font-weight: bold; text-shadow: 1mm 1mm blue',
  ),

  fonts: each(
    'Office 1290 <b>fly</b> <i>Wave</i>',
    'font: italic 600 11pt/1.5 Alegreya',
    'font-family: Oswald; font-size: 120%; font-weight: 300; line-height: normal',
    'font-family: Cinzel; font-style: italic',
    'font-variant: small-caps',
    'font-family: Outfit; font-variant-caps: all-small-caps',
    'font: small-caps 10pt Outfit',
  ),
  'font features': each(
    'AVATAR office 1/2 1190',
    'font-variant-numeric: oldstyle-nums diagonal-fractions',
    'font-variant-ligatures: none; font-kerning: none; font-family: Alegreya',
    `font-feature-settings: 'smcp', 'kern' 0`,
    'letter-spacing: 0.1em; word-spacing: 2mm; text-transform: capitalize',
  ),
  alignment: each(
    TEXT,
    'text-align: justify; text-indent: 5mm',
    'text-align: center',
    'text-align: end',
    'text-wrap: balance',
  ),
  'white space': each(
    'One  two\n three four five',
    'white-space: pre',
    'white-space: pre-line',
    'white-space: nowrap',
    'white-space: pre-wrap; text-transform: uppercase',
  ),
  'soft hyphens': each('a Schadens\u00adverhinderungs\u00adkarte', 'width: 18mm', 'width: 18mm; hyphens: none'),
  'broken words': each(
    'a Schadensverhinderungskarte',
    'width: 18mm; overflow-wrap: break-word',
    'width: 18mm; word-break: break-all; line-break: strict',
    'width: 18mm; word-wrap: anywhere',
  ),
  'vertical alignment': face(
    ['sub', 'super', 'middle', 'top', 'bottom', 'text-top', 'text-bottom', '1mm', '-40%']
      .map(
        (place) =>
          `x<span style="vertical-align: ${place}; font-size: 6pt">y</span><img src="a.svg" style="height: 5mm; vertical-align: ${place}">`,
      )
      .join(' '),
    'font-size: 12pt',
  ),
  icons: face(
    'Gain 1 {{icon "coin"}}, then pay {{icon "coin"}}{{icon "coin"}} to draw two cards or take {{icon "coin"}}.',
    'color: navy; font-size: 12pt',
  ),
  decorations: each(
    'Lines run <b>under</b> it',
    'text-decoration: underline',
    'text-decoration: line-through red 0.4mm',
    'text-decoration-line: overline underline; text-decoration-color: blue; text-decoration-thickness: 0.2mm; text-underline-offset: 1mm; text-decoration-style: solid',
  ),
  'outlined text': each(
    'Block',
    'font-size: 24pt; -webkit-text-stroke: 0.3mm red',
    'font-size: 24pt; -webkit-text-stroke-width: 1mm; -webkit-text-stroke-color: navy; paint-order: stroke; -webkit-text-fill-color: gold',
    'font-size: 24pt; text-shadow: 0.5mm 0.5mm red, -1mm 0 1mm blue',
  ),
  'gradient text': each(
    'Block <i>it</i>',
    'font-size: 28pt; background: linear-gradient(red, blue); background-clip: text; color: transparent',
    'font-size: 28pt; background: url(a.svg); -webkit-background-clip: text; -webkit-text-fill-color: transparent',
  ),
  'right to left': face(
    `<p dir="rtl">אחת <b>שתיים</b> (שלוש) 50% ab cd ארבע חמש שש שבע שמונה תשע</p><p style="direction: rtl">مرح<b>با</b> بالعالم 12</p><p>ab <span dir="rtl">cd!</span></p>`,
    `font-family: 'DejaVu Sans'`,
  ),
  'vertical lines': face(
    `<div class="a" style="writing-mode: vertical-rl; height: 30mm"><p style="margin-left: 2mm">${TEXT}</p><p class="b">Next</p></div><p class="c" style="writing-mode: vertical-lr; text-orientation: sideways">One<br>and two</p>`,
    'display: flex; gap: 2mm',
  ),
};
