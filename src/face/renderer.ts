import type { Located, Span } from '../diagnostics/diagnostic.ts';
import { reportLimit } from '../diagnostics/limits.ts';
import type { Box, Color, Drawing } from '../drawing/drawing.ts';
import { boxOf, stampInside } from '../drawing/geometry.ts';
import { lowInk } from '../drawing/low-ink.ts';
import { hashOf } from '../source/hash.ts';
import { INCH, toPoints } from '../units/length.ts';
import type { Styled, Subject } from './design.ts';
import { ElementTally } from './element-tally.ts';
import type { Face, FaceOptions } from './face.ts';
import { type Provenance, reportFinding } from './findings.ts';
import { placeMark } from './layout/cut.ts';
import { type ArtOutline, type LayoutJob, type Style, type Trim, UNITS_PER_POINT } from './layout/job.ts';
import type { Death } from './layout/pool.ts';
import { type KeyedTask, LayoutQueue } from './layout/queue.ts';
import { type ReadResult, readResult } from './layout/result-text.ts';
import { drawMark, type MarkName, markNameOf } from './marks.ts';
import { pictureNodes } from './picture-face.ts';
import { checkResolution } from './resolution.ts';
import type { Side } from './sides.ts';
import type { Templates } from './templates.ts';

/** A face that has been asked for. `face` is set once the renderer has finished, unless it failed. */
export interface Order {
  readonly background?: Color;
  face?: Face;
}

interface Task extends KeyedTask {
  /** Emptied once it is done, since a large deck's jobs take much memory. */
  job: string;
  readonly art: readonly Located<Drawing>[];
  readonly mark?: Drawing;
  readonly span: Span;
  readonly name?: string;
  result?: ReadResult;
  drawing?: Drawing;
}

const LEAST_BLEED = INCH / 8;

/** Gathers the faces of one run, then lays each different one out once. */
export class Renderer {
  readonly #templates: Templates;
  readonly #options: FaceOptions;
  /** In points. */
  readonly #bleed: number;
  readonly #tasks = new Map<string, Task>();
  readonly #queue: LayoutQueue<Task>;
  readonly #finishers: (() => void)[] = [];
  readonly #elements = new ElementTally();
  readonly #made = new Map<string, Drawing>();

  constructor(templates: Templates, options: FaceOptions) {
    this.#templates = templates;
    this.#options = options;
    this.#bleed = toPoints(Math.max(options.bleed, LEAST_BLEED));
    this.#queue = new LayoutQueue((id) => templates.assets.fonts.byId(id).bytes, options, receive);
  }

  get isOverLimit(): boolean {
    return this.#elements.isOverLimit;
  }

  /** `facesWanted` is how many faces of this side the run will ask for. */
  order(side: Side, subject: Subject, facesWanted = 1): Order {
    const markName = side.isMarked && subject.row ? markNameOf(subject.row) : undefined;
    const mark = markName && this.#mark(markName, side.trim);
    if (side.picture) return { face: this.#pictureFace(side.picture, side, mark) };
    const isLowInk = this.#options.ink === 'low';
    const styled = side.design?.style(subject, { isLowInk });
    // The content hash is taken from the face in full ink and without the game's version.
    const plain =
      styled && (isLowInk || styled.readsVersion) ? side.design?.style(subject, { hidesVersion: true }) : styled;
    if (!side.design || !styled || !plain) return {};

    this.#elements.add(side, styled.sources.length, facesWanted);
    if (this.isOverLimit) {
      reportLimit(
        this.#templates.problems,
        'gameElements',
        side.design.span,
        'this game',
        'use fewer rows, or draw repeated shapes as one `<svg>` or a background',
      );
      return {};
    }

    const content = contentOf(styled, side.trim, mark);
    const ownHash = hashOf(content);
    const contentHash = hashOf(plain === styled ? ownHash : hashOf(contentOf(plain, side.trim, mark)), markName ?? '');
    const key = hashOf(ownHash, `${this.#bleed} ${mark?.key}`);
    const task = this.#tasks.get(key) ?? {
      key,
      job: `{"bleed":${this.#bleed * UNITS_PER_POINT},${content.slice(1)}`,
      fontIds: styled.fonts.map(({ id }) => id),
      art: [...styled.art.values()],
      mark,
      span: subject.row?.span ?? side.design.span,
      name: subject.row?.name,
    };
    if (!this.#tasks.has(key)) this.#queue.add(task);
    this.#tasks.set(key, task);
    const order: Order = { background: backgroundOf(plain.root.style) };
    this.#whenLaidOut(task, order, side, contentHash, {
      sources: styled.sources,
      trim: side.trim,
      row: subject.row,
      isBuiltIn: side.isBuiltIn,
    });
    return order;
  }

  /** Has `orderAll` ask for faces, and gives its result once they are made. */
  async render<T>(orderAll: () => T): Promise<T> {
    try {
      const orders = orderAll();
      if (!this.isOverLimit) this.#finish(await this.#queue.finish());
      return orders;
    } finally {
      this.#queue.close();
    }
  }

  #finish(death: Death<Task> | undefined): void {
    const { problems } = this.#templates;
    if (death) {
      const { span, name } = death.task;
      problems.error(
        'layout-failed',
        span,
        `the worker that was laying out ${name ? `\`${name}\`` : 'this face'} stopped`,
        {
          notes: [death.reason],
          hint: 'the machine may be short of memory: close other programs and build again',
        },
      );
      return;
    }
    // In the order asked, so that the diagnostics do not depend on what was in the cache.
    for (const finisher of this.#finishers) finisher();
  }

  /** Apart from `order`, so that the styled tree is not kept alive until then. */
  #whenLaidOut(task: Task, order: Order, side: Side, contentHash: string, from: Provenance): void {
    const { assets, problems } = this.#templates;
    this.#finishers.push(() => {
      const { readNodes, parts = {}, findings = [], mark } = task.result ?? {};
      for (const finding of findings) reportFinding(finding, from, problems);
      if (!readNodes) return;
      if (!task.drawing) {
        task.drawing = this.#drawing(task.key, side.trim, () => withArt(readNodes(), task.art));
        checkResolution(task.drawing, task.art, assets, problems);
      }
      order.face = {
        drawing: withMark(this.#inked(task.drawing, side), task.mark, mark),
        contentHash,
        parts,
        background: order.background,
      };
    });
  }

  #mark(name: MarkName, trim: Trim): Drawing {
    const { fonts } = this.#templates.assets;
    return this.#once(`${name} ${trim.width} ${trim.height}`, () => drawMark(name, trim, fonts));
  }

  #pictureFace(picture: Located<Drawing>, side: Side, mark: Drawing | undefined): Face {
    const { assets, problems } = this.#templates;
    const { trim } = side;
    const contentHash = hashOf(picture.value.key, `${trim.width} ${trim.height} ${trim.shape} ${mark?.key}`);
    const key = hashOf(contentHash, `${this.#bleed}`);
    const drawing = this.#once(key, () => {
      const nodes = pictureNodes(
        picture.value,
        scaled(boxOf(trim), 1 / UNITS_PER_POINT),
        this.#bleed,
        picture.span,
        problems,
      );
      checkResolution({ nodes }, [picture], assets, problems);
      return this.#drawing(key, trim, () => nodes);
    });
    const place = mark && placeMark(scaled(boxOf(mark), UNITS_PER_POINT), trim, []);
    return {
      drawing: withMark(this.#inked(drawing, side), mark, place && scaled(place, 1 / UNITS_PER_POINT)),
      contentHash,
      parts: {},
    };
  }

  #drawing(key: string, { width, height }: Trim, makeNodes: () => Drawing['nodes']): Drawing {
    let nodes: Drawing['nodes'] | undefined;
    return {
      key,
      width: width / UNITS_PER_POINT,
      height: height / UNITS_PER_POINT,
      bleed: this.#bleed,
      get nodes() {
        nodes ??= makeNodes();
        return nodes;
      },
    };
  }

  #inked(drawing: Drawing, { isDecorative }: Side): Drawing {
    if (this.#options.ink === 'full') return drawing;
    return this.#once(`low ${isDecorative} ${drawing.key}`, () => lowInk(drawing, { decorative: isDecorative }));
  }

  #once(key: string, make: () => Drawing): Drawing {
    const drawing = this.#made.get(key) ?? make();
    this.#made.set(key, drawing);
    return drawing;
  }
}

function receive(task: Task, result: string): void {
  task.job = '';
  task.result = readResult(result);
}

function withArt(nodes: Drawing['nodes'], art: Task['art']): Drawing['nodes'] {
  if (art.length > 0) putArt(nodes, new Map(art.map(({ value }) => [value.key, value])));
  return nodes;
}

/** The job as JSON, but for the bleed, which is a print option. */
function contentOf({ root, fonts, art }: Styled, trim: Trim, mark: Drawing | undefined): string {
  const outlines: Record<string, ArtOutline> = {};
  for (const [name, { value }] of art) outlines[name] = { key: value.key, width: value.width, height: value.height };
  const size = mark && { width: mark.width * UNITS_PER_POINT, height: mark.height * UNITS_PER_POINT };
  const content: Omit<LayoutJob, 'bleed'> = { root, trim, fonts, art: outlines, mark: size };
  return JSON.stringify(content);
}

function scaled({ x, y, width, height }: Box, by: number): Box {
  return { x: x * by, y: y * by, width: width * by, height: height * by };
}

/** It goes on last, so that low ink treats a marked face like any other. */
function withMark(face: Drawing, mark: Drawing | undefined, place: Box | undefined): Drawing {
  return mark && place
    ? { ...face, key: hashOf(face.key, mark.key), nodes: [...face.nodes, stampInside(mark, place)] }
    : face;
}

/** Puts the real drawings in place of the boxes that layout stamped, wherever they lie: in groups, masks or patterns. */
function putArt(holder: object, art: ReadonlyMap<string, Drawing>): void {
  const parts = holder as Record<string, unknown>;
  for (const name of Array.isArray(holder) ? holder.keys() : Object.keys(holder)) {
    const part = parts[name];
    if (typeof part !== 'object' || part === null) continue;
    const drawing = name === 'drawing' || name === 'tile' ? art.get((part as Drawing).key) : undefined;
    if (drawing) parts[name] = drawing;
    else putArt(part, art);
  }
}

/** The first plain colour of the background, passing over those inside its gradients. */
function backgroundOf(style: Style): Color | undefined {
  let last: Style[string] | undefined;
  for (const name in style) if (name === 'background' || name === 'backgroundColor') last = style[name];
  return /#\w+/.exec(String(last).replace(/\([^()]*\)/g, ''))?.[0];
}
