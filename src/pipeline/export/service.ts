// Fits pieces to what a print service sells.
import type { Problems } from '../../diagnostics/problems.ts';
import { grouped, joined } from '../../diagnostics/wording.ts';
import type { Page } from '../../drawing/document.ts';
import type { Drawing, DrawNode, Matrix } from '../../drawing/drawing.ts';
import { boxOf, compose, IDENTITY, translation } from '../../drawing/geometry.ts';
import type { Piece } from '../../face/face.ts';
import type { Component } from '../../game/game.ts';
import { formatSize, INCH, type Micrometres, MM, type Size, toPoints, turned } from '../../units/length.ts';
import { sum } from '../../units/numbers.ts';
import type { ExportSettings } from './options.ts';
import { type Product, SERVICE_DPI } from './products.ts';
import type { Service } from './targets.ts';

/** A piece this near to a product's size is that product: the services' own cuts wander further. */
const NEAR_ENOUGH: Micrometres = MM;
/** A smaller difference comes of rounding between inches and millimetres. */
const WORTH_SAYING: Micrometres = 0.3 * MM;

interface Fit {
  readonly product: Product;
  readonly isTurned: boolean;
  /** The greater of the differences in width and in height. */
  readonly gap: Micrometres;
}

function familyOf({ kind }: Component): Product['family'] {
  return kind === 'cards' ? 'cards' : kind === 'board' || kind === 'sheet' ? 'boards' : 'punched';
}

function isShapedAs({ shape }: Component, product: Product): boolean {
  return product.shape === (shape === 'rounded' ? 'rectangle' : shape);
}

/** Every product, the nearest in size first. */
function fitsOf({ size }: Component, { products = [] }: Service): Fit[] {
  const gapTo = (trim: Size): number =>
    Math.max(Math.abs(trim.width - size.width), Math.abs(trim.height - size.height));
  return products
    .map((product) => {
      const [upright, sideways] = [gapTo(product.trim), gapTo(turned(product.trim))];
      return { product, isTurned: sideways < upright, gap: Math.min(upright, sideways) };
    })
    .sort((first, second) => first.gap - second.gap);
}

export function fitOf(component: Component, service: Service | undefined): Fit | undefined {
  if (!service || component.box) return undefined;
  const fits = fitsOf(component, service).filter(
    ({ product, gap }) => gap <= NEAR_ENOUGH && isShapedAs(component, product),
  );
  return fits.find(({ product }) => product.family === familyOf(component)) ?? fits[0];
}

/** How far art must reach to fill the canvas of each of these. */
export function bleedFor(components: Iterable<Component>, { service, bleed }: ExportSettings): Micrometres {
  const reaches = [...components].flatMap((component) => {
    const fit = fitOf(component, service);
    const { width, height } = fit?.isTurned ? turned(component.size) : component.size;
    const reach = (pixels: number, trim: Micrometres): number => Math.ceil(((pixels * INCH) / SERVICE_DPI - trim) / 2);
    return fit ? [reach(fit.product.canvas.width, width), reach(fit.product.canvas.height, height)] : [];
  });
  return Math.max(bleed, ...reaches);
}

/** Whether the service's files hold this component. One that they cannot is named. */
export function isTaken(component: Component, service: Service, problems: Problems): boolean {
  if (!service.takesOnlyCards || component.kind === 'cards' || fitOf(component, service)) return true;
  problems.warning(
    'export-size',
    component.span,
    `${service.name} prints only cards, so ${described(component)} is left out`,
    {
      hint: adviceFor(component, service),
    },
  );
  return false;
}

/** Names what the service may refuse, or cut otherwise than the designer thinks. */
export function checkOrder(component: Component, pieces: readonly Piece[], service: Service, problems: Problems): void {
  const { key, span } = component;
  const fit = fitOf(component, service);
  if (!service.products) return;
  if (!fit) {
    problems.warning('export-size', span, `${service.name} is not known to sell ${described(component)}`, {
      notes: ['it is exported at its own size, with their usual bleed'],
      hint: adviceFor(component, service),
    });
  } else if (fit.gap > WORTH_SAYING) {
    const { name, trim } = fit.product;
    problems.warning(
      'export-size',
      span,
      `${service.name} will cut ${described(component)} as its ${name}, ${formatSize(trim)}`,
      {
        notes: ['the art keeps its size, and lies in the middle'],
        hint: `to match, use ${sizeKeyOf(fit)}`,
      },
    );
  }
  const copies = sum(pieces.map((piece) => piece.copies));
  if (service.mostCards && copies > service.mostCards) {
    const message = `\`${key}\` has ${grouped(copies)} pieces, and an order from ${service.name} holds at most ${service.mostCards}`;
    problems.warning('export-size', span, message, { hint: 'order it in parts, which `--only` can choose' });
  }
}

function described({ key, size, shape, box }: Component): string {
  if (box) return `the box \`${key}\``;
  const form =
    shape === 'round' || shape === 'hex' ? `, ${shape}` : shape === 'custom' ? ', in a shape of its own' : '';
  return `\`${key}\` (${formatSize(size)}${form})`;
}

function sizeKeyOf({ product, isTurned }: Fit): string {
  const { width, height } = isTurned ? turned(product.trim) : product.trim;
  return `\`size: ${width / MM}x${height / MM}mm\``;
}

function adviceFor(component: Component, service: Service): string {
  if (component.box) return 'choose one of their own boxes, or make yours at home with `cutsheet build`';
  const fits = fitsOf(component, service);
  const shaped = fits.filter(({ product }) => isShapedAs(component, product));
  const choices = shaped.length > 0 ? shaped : fits;
  const nearest = choices.find(({ product }) => product.family === familyOf(component)) ?? choices[0];
  if (!nearest) return 'leave it out with `--only`';
  const { name, trim, shape } = nearest.product;
  const keys = [sizeKeyOf(nearest), ...(shaped.length > 0 ? [] : [`\`shape: ${shape}\``])];
  return `the nearest is their ${name}, ${formatSize(trim)}: use ${joined(keys)}`;
}

/** Art with its origin at the trim's corner, in the middle of a page. */
export function centredPage(nodes: readonly DrawNode[], trim: Pick<Page, 'width' | 'height'>, bleed: number): Page {
  const size = { width: trim.width + 2 * bleed, height: trim.height + 2 * bleed };
  return {
    ...size,
    nodes: [{ kind: 'group', transform: translation(bleed, bleed), children: nodes }],
    trimBox: { ...boxOf(trim), x: bleed, y: bleed },
    bleedBox: boxOf(size),
  };
}

/**
 * A face in the middle of its product's canvas, or else with the export's bleed around it. Where it must be turned,
 * its two sides turn opposite ways, so that their tops share an edge.
 */
export function facePage(drawing: Drawing, side: string, fit: Fit | undefined, bleed: Micrometres): Page {
  const { width, height } = drawing;
  const quarter: Matrix = side === 'back' ? [0, -1, 1, 0, 0, width] : [0, 1, -1, 0, height, 0];
  const trim = fit?.isTurned ? { width: height, height: width } : { width, height };
  const lengthOf = (axis: 'width' | 'height'): number =>
    fit ? (fit.product.canvas[axis] * 72) / SERVICE_DPI : trim[axis] + 2 * toPoints(bleed);
  const size = { width: lengthOf('width'), height: lengthOf('height') };
  const [x, y] = [(size.width - trim.width) / 2, (size.height - trim.height) / 2];
  const transform = compose(translation(x, y), fit?.isTurned ? quarter : IDENTITY);
  return { ...size, nodes: [{ kind: 'stamp', drawing, transform }], trimBox: { ...trim, x, y }, bleedBox: boxOf(size) };
}
