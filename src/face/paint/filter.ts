// CSS filters and blurred shadows, as the SVG primitives that Filter Effects 1 defines them by.
import { boundsOf } from '../../drawing/bounds.ts';
import { alphaOf } from '../../drawing/color.ts';
import type { Color, DrawNode } from '../../drawing/drawing.ts';
import { grown, translation } from '../../drawing/geometry.ts';
import { decimal, decimals } from '../../drawing/path.ts';
import { transformed } from '../../drawing/svg/groups.ts';
import { type BoxStyle, colorIn } from '../css/box-style.ts';
import type { FilterStep } from '../css/readers.ts';

const GRAY = [0.213, 0.715, 0.072, 0.213, 0.715, 0.072, 0.213, 0.715, 0.072];
const SEPIA = [0.393, 0.769, 0.189, 0.349, 0.686, 0.168, 0.272, 0.534, 0.131];

function primitive(name: string, attributes: string, inside = ''): string {
  return `<${name} ${attributes} color-interpolation-filters="sRGB">${inside}</${name}>`;
}

function linear(slope: number, intercept: number, channels = 'RGB'): string {
  const steps = [...channels].map(
    (channel) => `<feFunc${channel} type="linear" slope="${decimal(slope)}" intercept="${decimal(intercept)}"/>`,
  );
  return primitive('feComponentTransfer', '', steps.join(''));
}

function markupOf(name: string, amount: number): string {
  const share = Math.min(1, amount);
  if (name === 'blur') return primitive('feGaussianBlur', `stdDeviation="${decimal(amount)}"`);
  if (name === 'brightness' || name === 'contrast') return linear(amount, name === 'contrast' ? (1 - amount) / 2 : 0);
  if (name === 'invert') return linear(1 - 2 * share, share);
  if (name === 'opacity') return linear(share, 0, 'A');
  if (name === 'hue-rotate') return primitive('feColorMatrix', `type="hueRotate" values="${decimal(amount)}"`);
  // `saturate` is spelt out too, since resvg takes none above 1.
  const [full, mix] = name === 'sepia' ? [SEPIA, share] : [GRAY, name === 'saturate' ? 1 - amount : share];
  const mixed = full.map((value, index) => value * mix + (index % 4 === 0 ? 1 - mix : 0));
  const rows = [0, 3, 6].flatMap((start) => [...mixed.slice(start, start + 3), 0, 0]);
  return primitive('feColorMatrix', `type="matrix" values="${decimals([...rows, 0, 0, 0, 1, 0])}"`);
}

/** `spread` is the standard deviation of any blur in the markup. */
function filtered(children: DrawNode[], markup: string, spread: number, shadow?: boolean): DrawNode[] {
  const box = boundsOf(children);
  return box ? [{ kind: 'group', filter: { region: grown(box, 3 * spread + 1), markup, shadow }, children }] : [];
}

/** The blurred shape of some nodes, in one colour. */
export function blurredShadow(nodes: DrawNode[], spread: number, color: Color): DrawNode[] {
  const markup =
    primitive('feGaussianBlur', `in="SourceAlpha" stdDeviation="${decimal(spread)}" result="shape"`) +
    primitive('feFlood', `flood-color="${color.slice(0, 7)}" flood-opacity="${decimal(alphaOf(color))}"`) +
    primitive('feComposite', 'in2="shape" operator="in"');
  return filtered(nodes, markup, spread, true);
}

export function withFilters(nodes: DrawNode[], steps: readonly FilterStep[], style: BoxStyle): DrawNode[] {
  let [result, markup, spread] = [nodes, '', 0];
  for (const step of steps) {
    if ('amount' in step)
      [markup, spread] = [markup + markupOf(step.name, step.amount), spread + (step.name === 'blur' ? step.amount : 0)];
    else {
      // Only the shadow needs pixels. What casts it stays sharp, and its text real.
      if (markup) [result, markup, spread] = [filtered(result, markup, spread), '', 0];
      const shadow = blurredShadow(result, step.blur, colorIn(style, step.color));
      result = [...transformed(shadow, translation(step.x, step.y)), ...result];
    }
  }
  return markup ? filtered(result, markup, spread) : result;
}
