// One face, laid out by the renderer's own steps, with each box traced back to the element that was typed for it.
import type { Assets } from '../assets/assets.ts';
import type { Span } from '../diagnostics/diagnostic.ts';
import { Problems } from '../diagnostics/problems.ts';
import type { StyledFace } from '../face/design.ts';
import type { Element } from '../face/html/element.ts';
import { type Arrangement, arrange, type LayoutJob } from '../face/lay-out.ts';
import { isPlacedBox, type PlacedBox } from '../face/layout/place.ts';
import { ComponentSides } from '../face/sides.ts';
import { isStyledElement, type StyledElement } from '../face/style/styled.ts';
import { Templates } from '../face/templates.ts';
import { baseOwning, gameOfComponent } from '../game/expansion/lineage.ts';
import type { Component, Game, Row } from '../game/game.ts';
import type { Files } from '../source/files.ts';
import { INCH, toPoints } from '../units/length.ts';
import { isPrinted, type Node, TypedTemplate } from './outline.ts';

export interface Sitter {
  readonly game: Game;
  readonly assets: Assets;
  readonly component: Component;
  readonly row: Row;
  readonly side: 'front' | 'back';
}

/** An element of a template as this row draws it, the first time. */
export interface DrawnElement {
  readonly node: Node;
  readonly styled: StyledElement;
  readonly parent?: DrawnElement;
  /** One for each time that it is drawn, or for each line that it flows over. */
  readonly boxes: PlacedBox[];
}

const MOST_OUTLINES_KEPT = 64;
const outlines = new Map<string, TypedTemplate>();

/** The same object for the same text, so a file that an edit leaves alone is not read again. */
export function typedTemplateOf(file: string, text: string): TypedTemplate {
  const key = `${file}\0${text}`;
  const outline = outlines.get(key) ?? new TypedTemplate(file, text);
  outlines.delete(key);
  outlines.set(key, outline);
  for (const old of [...outlines.keys()].slice(0, -MOST_OUTLINES_KEPT)) outlines.delete(old);
  return outline;
}

export function idOf(node: Node): string {
  return `${node.outline.file}#${node.outline.nodes.filter(isPrinted).indexOf(node)}`;
}

export function placeOf({ outline, start }: Node): Span {
  return outline.spanAt(start);
}

export class Study {
  readonly parts = new Map<Node, DrawnElement>();
  /** Every element that is drawn, with the part that it is or lies in. */
  readonly owners = new Map<StyledElement, DrawnElement>();
  readonly arrangement: Arrangement;
  readonly root: DrawnElement;
  readonly #outlines = new Map<string, TypedTemplate>();

  /** Nothing where the side is a picture, or its template has a fault, which is reported. `texts` replace files. */
  static of(sitter: Sitter, texts: ReadonlyMap<string, string>, problems: Problems): Study | undefined {
    const { assets, component, row, side: name } = sitter;
    const files = filesWith(sitter.game.files, texts);
    const game = { ...sitter.game, files };
    const drawn = { ...component, box: undefined, back: name === 'back' ? component.back : undefined };
    const sides = new ComponentSides(
      drawn,
      new Templates({ ...gameOfComponent(sitter.game, component.key), files }, assets, problems),
      game,
    );
    const design = sides.byName.get(name)?.design;
    const face = row.broken ? undefined : design?.style({ record: row, row, facts: sides.factsOf(name, row) }, {});
    if (!design || !face) return undefined;
    return new Study({ ...sitter, game }, design.span.file, { face, trim: design.trim, bleed: toPoints(INCH / 8) });
  }

  private constructor(
    readonly sitter: Sitter,
    /** The template. */
    readonly file: string,
    readonly job: LayoutJob,
  ) {
    this.outline(file);
    this.root = this.#trace(job.face.root, undefined) as DrawnElement;
    for (const { declarations } of job.face.rules) if (declarations[0]) this.outline(declarations[0].span.file);
    this.arrangement = arrange(job, sitter.assets);
    this.#collect(this.arrangement.root);
  }

  get face(): StyledFace {
    return this.job.face;
  }

  /** Every template and stylesheet that has a share in this face. */
  get outlines(): TypedTemplate[] {
    return [...this.#outlines.values()];
  }

  outline(file: string): TypedTemplate {
    const outline =
      this.#outlines.get(file) ??
      typedTemplateOf(file, this.sitter.game.files.text(file, undefined, new Problems()) ?? '');
    this.#outlines.set(file, outline);
    return outline;
  }

  /** It lies in the game's own folder, and the side is not one that an expansion has from its base. */
  isEditable(file: string): boolean {
    const { game, component, side } = this.sitter;
    return !baseOwning(game, component[side]?.span ?? game.span) && !/^(?:cutsheet:|\.\.?\/)/.test(file);
  }

  nodeOf({ span, tag, isMarkup }: Element): Node | undefined {
    if (isMarkup) return undefined;
    const outline = this.outline(span.file);
    const at = outline.offsetOf(span);
    const isIt = ({ kind, name, start }: Node): boolean =>
      kind === 'element' ? start === at - 1 && name === tag : start === at && tag === 'img';
    return outline.nodes.find((node) => isIt(node) && isPrinted(node));
  }

  #trace(styled: StyledElement, parent: DrawnElement | undefined): DrawnElement | undefined {
    const node = this.nodeOf(styled.element);
    const part = node ? (this.parts.get(node) ?? { node, styled, parent, boxes: [] }) : parent;
    if (part) this.parts.set(part.node, part);
    if (part) this.owners.set(styled, part);
    for (const child of styled.children) if (isStyledElement(child)) this.#trace(child, part);
    return part;
  }

  #collect(placed: PlacedBox): void {
    const part = this.owners.get(placed.styled);
    const { element } = placed.styled;
    const isOwn = element.span === part?.styled.element.span || this.nodeOf(element) === part?.node;
    if (part && isOwn && element.tag === part.styled.element.tag && !placed.isAnonymous) part.boxes.push(placed);
    for (const inner of placed.content) if (isPlacedBox(inner)) this.#collect(inner);
  }
}

function filesWith(files: Files, texts: ReadonlyMap<string, string>): Files {
  const text: Files['text'] = (name, ...rest) => texts.get(name) ?? files.text(name, ...rest);
  return new Proxy(files, {
    get(_, key: keyof Files) {
      const member = key === 'text' ? text : files[key];
      return typeof member === 'function' ? member.bind(files) : member;
    },
  });
}
