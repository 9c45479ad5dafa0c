import { PNG } from 'pngjs';

function quartersPng() {
  const png = new PNG({ width: 64, height: 32 });
  for (let at = 0; at < 64 * 32; at += 1)
    png.data.set([at % 64 < 32 ? 255 : 0, at < 1024 ? 160 : 0, 90, at % 64 < 56 ? 255 : 90], at * 4);
  return `data:image/png;base64,${PNG.sync.write(png).toString('base64')}`;
}

export const PICTURE = quartersPng();
const STOPS = '<stop offset="0" stop-color="gold"/><stop offset="1" stop-color="navy"/>';
const STRIPES = '<stop offset=".5" stop-color="teal"/><stop offset=".5" stop-color="pink"/>';
const FADE = '<stop stop-color="red"/><stop offset="100%" stop-color="blue" stop-opacity="0"/>';
const box = (attributes: string) => `<rect x="10" y="20" width="100" height="70" ${attributes}/>`;
const INNER = encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><circle cx="1" cy=".5" r=".45" fill="teal"/></svg>',
);

/** The bodies of pictures of 120 × 120 pixels, one for each feature. */
export const SAMPLES: Record<string, string> = {
  shapes:
    '<rect x="5" y="5" width="40%" height="1cm" rx="9" fill="hsl(200, 80%, 40%)"/><circle cx="90" cy="25" r="18" fill="#f008"/><ellipse cx="30" cy="70" rx="25" ry="12"/><polygon points="70,55 115,60 90,90" fill="teal"/><polyline points="5 110 30 95 60 115" fill="none" stroke="red" stroke-width="4"/><line x1="70" y1="100" x2="115" y2="115" stroke="blue" stroke-width="6"/>',
  'path commands':
    '<path d="m10 10h40v30q-20 30-40 0t0-20zl30 90" fill="orange" stroke="black" stroke-width="3"/><path d="M60 60a25 15 30 1 1 40 30c5 20-20 25-30 20s-20-20-10-50M75 65h20v20h-20z" fill-rule="evenodd" fill="purple"/>',
  strokes:
    '<g fill="none" stroke="navy" stroke-width="8"><path d="M10 40 25 10 40 40" stroke-linejoin="round" stroke-linecap="round"/><path d="M55 45 62 15 69 45"/><path d="M85 55 92 25 99 55" stroke-miterlimit="10"/><circle cx="35" cy="85" r="24" stroke-dasharray="14 6" stroke-dashoffset="-5"/></g><rect x="75" y="70" width="35" height="35" fill="gold" stroke="red" stroke-width="14" paint-order="stroke"/>',
  opacity:
    '<g opacity=".5"><circle cx="40" cy="40" r="30" fill="red"/><circle cx="70" cy="40" r="30" fill="blue"/></g><rect x="20" y="75" width="80" height="35" fill="green" fill-opacity=".4" stroke="black" stroke-width="10" stroke-opacity=".5"/>',
  transforms:
    '<g transform="translate(60,10) rotate(30) scale(1.5 .8)"><rect width="30" height="30" fill="teal"/></g><rect width="30" height="20" transform="matrix(1 0 0 1 5 70)skewX(25)"/><rect x="70" y="70" width="30" height="30" transform="rotate(45 85 85)" fill="red"/>',
  'style sheets':
    '<style><![CDATA[.a{fill:red}.b,#c{fill:blue;stroke:#000;stroke-width:4px} g > circle{fill:green} .d{fill:gold!important}]]></style><rect class="a" fill="black" width="50" height="50"/><rect class="a b" x="60" y="5" width="50" height="45"/><g><circle cx="25" cy="85" r="20"/></g><rect class="a" style="fill:teal" x="60" y="60" width="20" height="50"/><rect style="display:none" width="99" height="99"/>',
  'use and symbol':
    '<defs><path id="p" d="M0 0h20l-10 20z"/><symbol id="s" viewBox="0 0 10 10"><circle cx="5" cy="5" r="6"/></symbol></defs><use href="#p" x="5" y="5" fill="red"/><use xlink:href="#p" transform="scale(2)" x="25" color="blue" fill="currentColor"/><use href="#s" x="10" y="55" width="100" height="55" fill="teal"/>',
  'nested viewports':
    '<svg x="5" y="5" width="50" height="100" viewBox="0 0 10 10" preserveAspectRatio="xMinYMax slice"><circle cx="5" cy="5" r="5" fill="red"/></svg><svg x="60" width="60" height="120" viewBox="5 5 10 10" preserveAspectRatio="none"><circle cx="10" cy="10" r="4"/></svg>',
  'linear gradient': `<linearGradient id="a">${STOPS}</linearGradient><linearGradient id="b" xlink:href="#a" x1=".3" x2=".6" gradientTransform="rotate(20)"/>${box('rx="12" fill="url(#b)"')}`,
  'radial gradient': `<radialGradient id="a" fx=".3" fy=".3">${STOPS}</radialGradient>${box('fill="url(#a)"')}`,
  'reflected gradient': `<linearGradient id="a" gradientUnits="userSpaceOnUse" x1="50" x2="75" y2="10" spreadMethod="reflect">${STOPS}</linearGradient>${box('fill="url(#a)"')}`,
  stripes: `<linearGradient id="a" x2=".15" y2=".1" spreadMethod="repeat">${STRIPES}</linearGradient>${box('fill="url(#a)"')}`,
  rings: `<radialGradient id="a" r=".2" spreadMethod="repeat">${STRIPES}</radialGradient>${box('fill="url(#a)" opacity=".6"')}`,
  'fading gradient': `<linearGradient id="a">${FADE}</linearGradient><circle cx="60" cy="60" r="50" fill="gold"/>${box('fill="url(#a)"')}`,
  'gradient stroke': `<linearGradient id="a">${STOPS}</linearGradient><g transform="rotate(8)">${box('fill="none" stroke="url(#a)" stroke-width="12"')}</g>`,
  pattern: `<pattern id="a" width="20" height="20" patternUnits="userSpaceOnUse" patternTransform="rotate(30)"><circle cx="10" cy="10" r="7" fill="teal"/></pattern>${box('fill="url(#a)"')}`,
  'pattern stroke': `<pattern id="a" width="20" height="20" patternUnits="userSpaceOnUse"><rect width="10" height="20" fill="teal"/></pattern>${box('fill="none" stroke="url(#a)" stroke-width="16"')}`,
  'picture as a pattern': `${box('rx="20" fill="url(#a)"')}<defs><pattern id="a" patternContentUnits="objectBoundingBox" width="1" height="1"><use xlink:href="#i" transform="scale(0.015625 0.03125)"/></pattern><image id="i" width="64" height="32" xlink:href="${PICTURE}"/></defs>`,
  clip: `<clipPath id="a" clipPathUnits="objectBoundingBox"><circle cx=".5" cy=".5" r=".5"/></clipPath>${box('fill="red" clip-path="url(#a)"')}`,
  'overlapping clips': `<defs><rect id="r" x="40" y="10" width="30" height="100"/></defs><clipPath id="a"><use xlink:href="#r"/><path d="M0 40v25h120v-25z"/></clipPath>${box('fill="blue" style="clip-path:url(#a)"')}`,
  'mask with a hole': `<mask id="a">${box('fill="white"')}<circle cx="40" cy="50" r="20"/></mask>${box('fill="green" mask="url(#a)"')}`,
  'soft mask': `<linearGradient id="g"><stop stop-color="white"/><stop offset="1"/></linearGradient><mask id="a">${box('fill="url(#g)"')}</mask>${box('fill="purple" mask="url(#a)"')}`,
  'mask over a fade': `<linearGradient id="g" x2="0" y2="1">${FADE}</linearGradient><mask id="a"><circle cx="60" cy="55" r="30" fill="gray" stroke="white" stroke-width="12"/></mask>${box('fill="url(#g)" mask="url(#a)" opacity=".9"')}`,
  'alpha mask': `<mask id="a" mask-type="alpha"><circle cx="60" cy="55" r="40" fill="#000" fill-opacity=".6"/></mask>${box('fill="purple" mask="url(#a)"')}`,
  blend: `${box('fill="gold"')}<circle cx="60" cy="80" r="35" fill="cyan" style="mix-blend-mode:multiply"/>`,
  blur: `<filter id="a"><feGaussianBlur stdDeviation="3"/></filter><circle cx="60" cy="60" r="40" fill="teal" filter="url(#a)"/>`,
  'drop shadow': `<filter id="a" x="-.3" y="-.3" width="1.6" height="1.6"><feDropShadow dx="5" dy="8" stdDeviation="2" flood-color="navy" flood-opacity=".7"/></filter>${box('fill="gold" filter="url(#a)"')}`,
  markers:
    '<marker id="m" viewBox="0 0 10 10" refX="5" refY="5" markerWidth="4" markerHeight="4" orient="auto"><path d="M0 0 10 5 0 10z" fill="red"/></marker><path d="M20 20 90 30Q100 90 30 95" fill="none" stroke="black" stroke-width="5" marker-start="url(#m)" marker-mid="url(#m)" marker-end="url(#m)"/>',
  images: `<image x="5" y="5" width="110" height="40" href="${PICTURE}"/><image x="5" y="55" width="50" height="60" preserveAspectRatio="xMidYMid slice" opacity=".7" href="${PICTURE}"/><image x="60" y="55" width="56" height="56" href="data:image/svg+xml,${INNER}"/>`,
};
