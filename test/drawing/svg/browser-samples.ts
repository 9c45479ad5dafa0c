import { PICTURE } from './samples.ts';

const ARC = '<path id="p" d="M12 85A50 50 0 0 1 108 85" fill="none" stroke="#ccc"/>';
const RING = 'M100 60A40 40 0 0 1 60 100A40 40 0 0 1 20 60A40 40 0 0 1 60 20A40 40 0 0 1 100 60';
const FADE = '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>';
const ARABIC = 'font-family="DejaVu Sans"';
const STRIPES = ['red', 'lime', 'blue', '#f0f8'].map(
  (fill, at) => `<rect x="${at * 30}" width="30" height="60" fill="${fill}"/>`,
);
const onPath = (attributes: string, words: string) => `<text><textPath ${attributes}>${words}</textPath></text>`;
const masked = (content: string) =>
  `<mask id="m">${content}</mask><rect width="120" height="120" fill="#000" mask="url(#m)"/>`;

/** A label as draw.io lays it out, followed by the stand-in that it gives programs that read no HTML. */
export const label = (html: string, place = 'center', style = 'white-space: normal') =>
  `<switch><foreignObject width="100%" height="100%" style="overflow: visible" requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility">
  <div xmlns="http://www.w3.org/1999/xhtml" style="display: flex; align-items: unsafe ${place}; justify-content: unsafe ${place}; width: 98px; height: 1px; padding-top: ${place === 'center' ? 60 : 8}px; margin-left: 11px;"><div style="font-size: 0; text-align: ${place === 'center' ? 'center' : 'left'};"><div style="display: inline-block; font-size: 15px; font-family: &quot;Source Sans 3&quot;; color: light-dark(#003366, #ffffff); line-height: 1.2; ${style}">${html}</div></div></div>
  </foreignObject><text x="60" y="64" text-anchor="middle">Draw...</text></switch>`;

/** Bodies of pictures of 120 × 120 pixels. Where Chromium lacks a feature or rounds too much, a second body says the same another way. */
export const BROWSER_SAMPLES: Record<string, string | [string, string]> = {
  'kerning across spans':
    '<text x="4" y="50" font-size="30">A<tspan fill="red">VA</tspan>T<tspan fill="teal">A</tspan>Y.</text><text x="4" y="95" font-size="30">of<tspan fill="red">f</tspan>er</text>',
  'joined Arabic': `<g ${ARABIC} font-size="20"><text x="6" y="35">مر<tspan fill="red">حب</tspan>ا</text><text x="114" y="70" direction="rtl">سلام 12 ab!</text><text x="60" y="105" text-anchor="middle">a שלום <tspan font-weight="bold">גם</tspan></text></g>`,
  spacing:
    '<text x="4" y="30" letter-spacing="4">office</text><text x="4" y="65" word-spacing="14">a b c d</text><text x="116" y="100" text-anchor="end" style="text-transform:uppercase;letter-spacing:.1em">straße</text>',
  'small capitals':
    '<text x="4" y="40" font-size="22" font-variant="small-caps">Harbour</text><text x="4" y="85" style="font:small-caps 24px Oswald">Harbour</text>',
  'imitated italics': '<text x="10" y="70" font-size="44" font-family="Oswald" font-style="italic">Hill</text>',
  'places and nudges':
    '<text x="5 25 45" y="30" dy="0 5 5 -9">abcdef</text><text x="60" y="70" text-anchor="middle">to <tspan dx="9" dy="-8">be</tspan> or<tspan x="60" dy="30">not</tspan></text>',
  baselines: `${['middle', 'central', 'hanging', 'text-before-edge', 'text-after-edge', 'mathematical'].map((line, at) => `<text x="${at * 20}" y="35" font-size="26" dominant-baseline="${line}">E</text>`).join('')}<text x="5" y="100" font-size="26">E<tspan baseline-shift="super" font-size="65%">E</tspan><tspan baseline-shift="sub" font-size="65%">E</tspan><tspan baseline-shift="30%">E<tspan fill="red">E</tspan></tspan></text>`,
  'turned letters': '<text x="8" y="50" font-size="26" rotate="-20 0 20 40">TUR<tspan rotate="90">N</tspan>ED</text>',
  'stretched text':
    '<text x="5" y="30" textLength="110">wide</text><text x="60" y="65" text-anchor="middle" textLength="100" lengthAdjust="spacingAndGlyphs">w<tspan fill="red">id</tspan>e</text><text x="5" y="100">a <tspan textLength="60">bcd</tspan></text>',
  'vertical text':
    '<text x="40" y="10" writing-mode="tb" font-size="20">Harbour</text><text x="85" y="60" style="writing-mode:vertical-rl;font-size:20px" text-anchor="middle">Quay</text>',
  'text on an arc': ARC + onPath('href="#p" startOffset="50%" text-anchor="middle"', 'Harbour Master'),
  'spans on a path':
    ARC +
    onPath(
      'xlink:href="#p" startOffset="8"',
      'Up <tspan dy="-8" fill="red" font-weight="bold">and</tspan><tspan dy="16" dx="6" rotate="20">down</tspan>',
    ),
  'a moved and measured path': `<defs><path id="p" d="M0 0C20-30 30 30 55 0" pathLength="10" transform="translate(5 60) scale(2)"/></defs>${onPath('href="#p" startOffset="9" text-anchor="end"', 'Waves roll in')}`,
  'tiny units': [
    `<g transform="scale(100)" font-size=".2"><path id="p" d="M.1 .8A.6 .6 0 0 1 1.1 .8" fill="none"/>${onPath('href="#p"', 'Harbour')}<text x=".104" y="1.105">Quay</text></g>`,
    `<g font-size="20"><path id="p" d="M10 80A60 60 0 0 1 110 80" fill="none"/>${onPath('href="#p"', 'Harbour')}<text x="10.4" y="110.5">Quay</text></g>`,
  ],
  'effects on spans': `${ARC}<clipPath id="c"><rect width="120" height="100"/></clipPath>${onPath('href="#p" opacity=".5"', 'Har<tspan fill="red">bour</tspan>')}<text x="9" y="108" font-size="30">A<tspan clip-path="url(#c)">BC</tspan></text>`,
  'text stretched on a path': ARC + onPath('href="#p" textLength="120"', 'Quay'),
  'Arabic on a path': `${ARC}<g ${ARABIC}>${onPath('href="#p" startOffset="50%" text-anchor="middle"', 'مرحبا سلام')}</g>`,
  'a gradient on a path': `${ARC}${FADE}<g fill="url(#g)" font-size="30" font-weight="bold">${onPath('href="#p"', 'HHHHHH')}</g>`,
  'a circle as the path': [
    `<defs><circle id="p" cx="60" cy="60" r="40"/></defs>${onPath('href="#p" startOffset="75%" text-anchor="middle"', 'Round the token')}`,
    `<defs><path id="p" d="${RING}"/></defs>${onPath('href="#p" startOffset="75%" text-anchor="middle"', 'Round the token')}`,
  ],
  'past the start of a loop': [
    `<defs><circle id="p" cx="60" cy="60" r="40"/></defs>${onPath('href="#p" text-anchor="middle"', 'Round the token')}`,
    `<defs><path id="p" d="${RING}" transform="rotate(180 60 60)"/></defs>${onPath('href="#p" startOffset="50%" text-anchor="middle"', 'Round the token')}`,
  ],
  'the other side of a path': [
    onPath('path="M108 40A50 50 0 0 1 12 40" side="right" startOffset="10"', 'Underneath'),
    `<defs><path id="p" d="M12 40A50 50 0 0 0 108 40"/></defs>${onPath('href="#p" startOffset="10"', 'Underneath')}`,
  ],
  'non-scaling strokes': `${FADE}<g fill="none" stroke="url(#g)" stroke-width="6"><circle cx="10" cy="30" r="8" transform="scale(6 1.5)" vector-effect="non-scaling-stroke"/></g><path d="M2 16H22V22" transform="scale(5)" fill="none" stroke="teal" stroke-width="5" stroke-dasharray="12 5" style="vector-effect:non-scaling-stroke"/>`,
  'dashes by a stated length':
    '<circle cx="60" cy="60" r="40" fill="none" stroke="teal" stroke-width="14" pathLength="100" stroke-dasharray="70 30"/>',
  'a coloured mask': masked(`${STRIPES.join('')}${FADE}<rect y="60" width="120" height="60" fill="url(#g)"/>`),
  'a picture as a mask': masked(`<image width="120" height="120" preserveAspectRatio="none" href="${PICTURE}"/>`),
  'newer colours':
    '<style>:root{--Ink:teal}</style><rect width="60" height="60" style="fill:red;fill:color(display-p3 .3 .7 .4)"/><rect x="60" width="60" height="60" style="fill:light-dark(rgb(250, 200, 0), var(--dark, #121212))"/><rect y="60" width="60" height="60" style="fill:var(--Ink, red)"/><rect x="60" y="60" width="60" height="60" style="fill:var(--no, color(srgb 0 0 1 / 50%))"/>',
  'mistakes that browsers pass over':
    '<g fill="teal"><rect width="50" height="50" fill="rde"/><rect x="60" width="50" height="50" fill="gold" style="fill:windowtxt" transform="spin(3)" opacity="half"/><path d="M10 60h90v50h-40L5"/></g>',
  'CSS shadows':
    '<rect x="15" y="15" width="70" height="40" fill="gold" style="filter: drop-shadow(light-dark(rgba(0, 0, 0, 0.7), white) 6px 8px 2px)"/><circle cx="60" cy="92" r="16" style="filter:blur(3px)"/>',
  'a blurred background': `<rect width="120" height="120" fill="#fff"/><path d="M0 0h30v120H0zM60 0h30v120H60z"/><g transform="translate(10 0)"><foreignObject x="4" y="14" width="92" height="92"><div xmlns="http://www.w3.org/1999/xhtml" style="backdrop-filter:blur(5px);clip-path:url(#c);height:100%;width:100%"></div></foreignObject><circle cx="50" cy="60" r="36" fill="gold" fill-opacity=".3"/></g><clipPath id="c" transform="translate(-4 -14)"><circle cx="50" cy="60" r="36"/></clipPath>`,
  'an angular gradient':
    '<clipPath id="c"><circle cx="60" cy="60" r="50"/></clipPath><g clip-path="url(#c)"><g transform="matrix(0 .05 -.05 0 60 60)"><foreignObject x="-1020" y="-1020" width="2040" height="2040"><div xmlns="http://www.w3.org/1999/xhtml" style="background:conic-gradient(from 90deg,rgba(255, 0, 0, 1) 0deg,rgba(0, 0, 255, 1) 150deg,rgba(0, 255, 0, 0) 360deg);height:100%;width:100%;opacity:1"></div></foreignObject></g></g>',
  'a wrapped label': label('Draw <b>two</b> cards, then <font color="#cc0000">discard</font> one<br/><i>or pass</i>'),
  'a label of paragraphs': label(
    '<h3 style="margin-top: 0px; font-size: 15px">Setup</h3><div>Deal</div><div><br/></div><div><span style="font-size: 20px">five</span></div>',
    'flex-start',
  ),
  'a label with a list': label('<ol style="margin: 0px"><li>Deal all cards</li><li>Play</li></ol>', 'flex-start'),
  'a label on a line': label('yes or no', 'center', 'white-space: nowrap; background-color: #ffcc00'),
};
