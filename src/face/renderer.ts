import { setImmediate } from 'node:timers/promises';
import type { Located } from '../diagnostics/diagnostic.ts';
import { reportLimit } from '../diagnostics/limits.ts';
import type { Box, Color, Drawing, DrawNode, Paint } from '../drawing/drawing.ts';
import { boxOf, stampInside } from '../drawing/geometry.ts';
import { lowInk } from '../drawing/low-ink.ts';
import { variantOf } from '../drawing/picture.ts';
import { Cache } from '../source/cache.ts';
import { hashOf } from '../source/hash.ts';
import { INCH, toPoints } from '../units/length.ts';
import { Memo } from '../units/memo.ts';
import { type ContentHashes, contentHashesOf, pictureHashOf } from './content-hash.ts';
import type { TemplateSubject } from './design.ts';
import { ElementTally } from './element-tally.ts';
import type { Face, FaceOptions } from './face.ts';
import { reportFinding } from './findings.ts';
import type { LaidOutFace, LayoutJob, Painted } from './lay-out.ts';
import { drawMark, type Mark, markNameOf } from './marks.ts';
import { pictureNodes } from './picture-face.ts';
import { checkResolution } from './resolution.ts';
import type { Side } from './sides.ts';
import { sourceAt } from './source-at.ts';
import { isStyledElement, mirrorsBleed, type StyledElement } from './style/styled.ts';
import type { Templates } from './templates.ts';
import { placeMark, type Trim } from './trim.ts';

type Summary = Omit<LaidOutFace, 'painted'> & ContentHashes;

export type DrawnFace = Face & { readonly hasGaps?: boolean };

/** A face as it is kept, in memory and in the cache. */
interface LaidOut {
  readonly summary: Summary;
  /** Absent where the face has an error. It is read when it is used, which a face on a cached page never needs. */
  readonly painted?: () => Painted;
  readonly drawing?: Drawing;
}

const TAB = 0x09;
/** About 40 faces' worth. The others stay as JSON, which is far smaller and no work for the garbage collector. */
const KEYS_KEPT = 2_000;
/** In milliseconds. */
const LONGEST_STRETCH = 10;
const LEAST_BLEED = INCH / 8;
/** The attributes that layout reads. The others matter only through the styles that they select. */
const LAYOUT_ATTRIBUTES = ['colspan', 'rowspan', 'start', 'dir', 'lang', 'preserveAspectRatio'];

/** Loaded for the first face that the cache lacks. */
let layout: typeof import('./lay-out.ts') | undefined;

/** Draws the faces of one run, and each different one once. */
export class Renderer {
  readonly #templates: Templates;
  readonly #options: FaceOptions;
  /** In points. */
  readonly #bleed: number;
  readonly #caches = new Map<Side, Cache>();
  readonly #settings = new Map<Trim, string>();
  readonly #laidOut = new Map<string, LaidOut>();
  readonly #lately = new Memo<Painted>(KEYS_KEPT);
  readonly #elements = new ElementTally();
  readonly #made = new Map<string, Drawing>();
  #lastPause = 0;

  constructor(templates: Templates, options: FaceOptions) {
    this.#templates = templates;
    this.#options = options;
    this.#bleed = toPoints(Math.max(options.bleed, LEAST_BLEED));
  }

  get isOverLimit(): boolean {
    return this.#elements.isOverLimit;
  }

  /**
   * `undefined` where it has a fault, which is reported. `facesWanted` is how many of this side the run will ask for.
   * A draft's `label` takes the place of any mark.
   */
  async render(side: Side, subject: TemplateSubject, facesWanted = 1, label?: Drawing): Promise<DrawnFace | undefined> {
    const { assets, problems } = this.#templates;
    const { design, trim, isBuiltIn } = side;
    const { row } = subject;
    const mark = side.isMarked && row ? this.#markOf(row, trim) : undefined;
    if (side.picture) return this.#pictureFace(side.picture, side, mark, label);
    const [isLowInk, isDraft] = [this.#savesInk(side), this.#options.draft !== undefined];
    const styled = design?.style(subject, { isLowInk, isDraft });
    // The content hash is taken from the face in full ink and without the game's version.
    const plain =
      styled && (isLowInk || styled.readsVersion) ? design?.style(subject, { hidesVersion: true, isDraft }) : styled;
    if (!design || !styled || !plain) return undefined;
    this.#elements.add(side, styled.elementCount, facesWanted);
    if (this.isOverLimit) {
      const hint = 'use fewer rows, or draw repeated shapes as one `<svg>` or a background';
      return reportLimit(problems, 'gameElements', design.span, 'this game', hint);
    }

    const shown = label ?? mark?.drawing;
    const key = hashOf(spelt(styled.root), `${mark?.drawing.key}${label?.key ?? ''}`, this.#settingOf(trim));
    const job: LayoutJob = { face: styled, trim, bleed: this.#bleed, mark: shown };
    let laidOut = await this.#layOut(key, job, side, mark);
    // Under a key of its own, so that a sound face is shared with the finished kit and a faulty one never is.
    if (!laidOut.drawing && isDraft)
      laidOut = await this.#layOut(hashOf(key, 'draft'), { ...job, isDraft }, side, mark);
    const { summary, drawing, painted } = laidOut;
    const { sources } = styled;
    for (const finding of summary.findings) reportFinding(finding, { sources, trim, row, isBuiltIn }, problems);
    if (!drawing || !painted) return undefined;
    const { contentHash, detailHash } = plain === styled ? summary : contentHashesOf(plain, trim, mark, assets.fonts);
    return {
      drawing: withMark(this.#inked(drawing, side), shown, summary.mark),
      hasGaps: styled.hasGaps,
      fields: styled.fields,
      contentHash,
      detailHash,
      parts: summary.parts,
      background: backgroundOf(plain.root),
      sourceAt: sourceAt.bind(undefined, painted, sources, assets.fonts),
    };
  }

  close(): void {
    for (const cache of this.#caches.values()) cache.close();
  }

  /** What all the faces of one size depend on. */
  #settingOf(trim: Trim): string {
    const setting =
      this.#settings.get(trim) ?? hashOf(`${Object.values(trim)} ${this.#bleed}`, this.#templates.assets.fonts.key);
    this.#settings.set(trim, setting);
    return setting;
  }

  #cacheOf(side: Side): Cache | undefined {
    if (this.#options.cache && !this.#caches.has(side)) this.#caches.set(side, new Cache(side.series));
    return this.#caches.get(side);
  }

  /** The cache holds two pieces of JSON, of which the second is the painted face. A fresh result is read back from them too. */
  async #layOut(key: string, job: LayoutJob, side: Side, mark: Mark | undefined): Promise<LaidOut> {
    const known = this.#laidOut.get(key);
    if (known) return known;
    const { face, trim } = job;
    const cache = this.#cacheOf(side);
    const { assets, problems } = this.#templates;
    let text = cache?.read(key);
    if (text === undefined) {
      layout ??= await import('./lay-out.ts');
      const { painted, findings, parts, mark: place } = await layout.layOut(job, assets);
      const { contentHash, detailHash } = contentHashesOf(face, trim, mark, assets.fonts);
      const summary: Summary = { findings, parts, mark: place, contentHash, detailHash };
      text = Buffer.from(`${JSON.stringify(summary)}\t${painted ? JSON.stringify(painted) : ''}`);
      cache?.write(key, text);
      // Lets a signal be handled, and a server answer, between faces.
      if (performance.now() - this.#lastPause > LONGEST_STRETCH) {
        await setImmediate();
        this.#lastPause = performance.now();
      }
    }
    const art = [...face.art.values()];
    const end = text.indexOf(TAB);
    const json = text.subarray(end + 1);
    const painted = json.length > 0 ? readerOf(key, json, art, this.#lately) : undefined;
    const drawing = painted && this.#drawing(key, trim, painted);
    if (drawing) checkResolution(drawing, art, assets, problems);
    const laidOut = { summary: JSON.parse(text.toString('utf8', 0, end)), painted, drawing };
    this.#laidOut.set(key, laidOut);
    return laidOut;
  }

  #markOf(row: NonNullable<TemplateSubject['row']>, trim: Trim): Mark | undefined {
    const name = markNameOf(row);
    const { fonts } = this.#templates.assets;
    return (
      name && {
        name,
        drawing: this.#once(`${name} ${trim.width} ${trim.height}`, () =>
          drawMark(name, trim, fonts, this.#templates.game.words),
        ),
      }
    );
  }

  #pictureFace(picture: Located<Drawing>, side: Side, mark: Mark | undefined, label?: Drawing): Face {
    const { assets, problems } = this.#templates;
    const { trim } = side;
    const contentHash = pictureHashOf(picture.value, trim, mark);
    const key = hashOf(contentHash, `${this.#bleed}${trim.outline ?? ''}${Object.values(trim.outlinePage ?? {})}`);
    const drawing = this.#once(key, () => {
      const nodes = pictureNodes(picture.value, trim, this.#bleed, picture.span, problems);
      checkResolution({ nodes }, [picture], assets, problems);
      return this.#drawing(key, trim, () => ({ nodes }));
    });
    const shown = label ?? mark?.drawing;
    const place = shown && placeMark(boxOf(shown), trim, []);
    return {
      drawing: withMark(this.#inked(drawing, side), shown, place),
      contentHash,
      parts: {},
      sourceAt: () => ({ span: picture.span }),
    };
  }

  #drawing(key: string, { width, height }: Trim, painted: () => Pick<Painted, 'nodes'>): Drawing {
    return {
      key,
      width,
      height,
      bleed: this.#bleed,
      get nodes() {
        return painted().nodes;
      },
    };
  }

  #savesInk({ isDecorative }: Side): boolean {
    return this.#options.ink === 'low' || (this.#options.ink === 'light-backs' && isDecorative);
  }

  #inked(drawing: Drawing, side: Side): Drawing {
    const { isDecorative } = side;
    if (!this.#savesInk(side)) return drawing;
    return this.#once(`low ${isDecorative} ${drawing.key}`, () => lowInk(drawing, { decorative: isDecorative }));
  }

  #once(key: string, make: () => Drawing): Drawing {
    const drawing = this.#made.get(key) ?? make();
    this.#made.set(key, drawing);
    return drawing;
  }
}

/** All of an element that its layout depends on. */
function spelt({ element, declared, art, fit, bleeds, part, keepsInk, isDecor, children }: StyledElement): string {
  const { attributes, isMarkup, isTransparent, typed } = element;
  let text = `<${declared.key} ${fit ?? ''}${bleeds ? (mirrorsBleed({ element }) ? 'm' : 'b') : ''}${keepsInk ? 'k' : ''}${isDecor ? 'd' : ''}`;
  if (isMarkup || isTransparent) text += ` ${isMarkup} ${isTransparent} ${typed}`;
  if (art) text += ` ${art.drawing.key} ${art.kind} ${art.color} ${art.aspect}`;
  if (part !== undefined || LAYOUT_ATTRIBUTES.some(attributes.has, attributes))
    text += JSON.stringify([part, ...LAYOUT_ATTRIBUTES.map((name) => attributes.get(name))]);
  for (const child of children)
    text += isStyledElement(child) ? spelt(child) : `"${child.text.length}:${child.text}${child.hashedText ?? ''}`;
  return `${text}>`;
}

function readerOf(key: string, json: Buffer, art: readonly Located<Drawing>[], lately: Memo<Painted>): () => Painted {
  function read(): Painted {
    const painted: Painted = JSON.parse(json.toString());
    if (art.length > 0) putArt(painted.nodes, new Map(art.map(({ value }) => [value.key, value])));
    return painted;
  }
  return () => lately.get(key, read);
}

/** Puts each picture in place of its key, wherever that lies: in groups, masks or patterns. */
function putArt(nodes: readonly DrawNode[], art: ReadonlyMap<string, Drawing>): void {
  function putInPaint(paint: Paint | undefined): void {
    if (typeof paint === 'object' && paint.kind === 'pattern') putArt(paint.tile.nodes, art);
  }
  for (const node of nodes) {
    if (node.kind === 'group') {
      putArt(node.children, art);
      if (node.mask) putArt(node.mask.nodes, art);
    } else if (node.kind === 'stamp') {
      const { key, name: variant } = node.drawing as Drawing & { readonly name?: string };
      const drawing = art.get(key);
      if (drawing) Object.assign(node, { drawing: variant ? variantOf(drawing, variant) : drawing });
      else putArt(node.drawing.nodes, art);
    } else if (node.kind !== 'image') {
      putInPaint(node.fill);
      putInPaint(node.stroke?.paint);
    }
  }
}

/** It goes on last, so that low ink treats a marked face like any other. */
function withMark(face: Drawing, mark: Drawing | undefined, place: Box | undefined): Drawing {
  if (!mark || !place) return face;
  return { ...face, key: hashOf(face.key, mark.key), nodes: [...face.nodes, stampInside(mark, place)] };
}

/** The first plain colour of the background, passing over those inside its gradients. */
function backgroundOf({ declared: { values } }: StyledElement): Color | undefined {
  const last = Object.keys(values).findLast((name) => name === 'background' || name === 'backgroundColor');
  return /#\w+/.exec((values[last ?? ''] ?? '').replace(/\([^()]*\)/g, ''))?.[0];
}
