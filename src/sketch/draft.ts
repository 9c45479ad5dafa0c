// Templates part of the way through some edits, and the text-level steps that all edits are made of.
import type { Span } from '../diagnostics/diagnostic.ts';
import { groupBy } from '../diagnostics/group-by.ts';
import { Problems } from '../diagnostics/problems.ts';
import { insertion, lineBreakNear, type Splice, spliced } from '../source/edit/splice.ts';
import { attributeOf, isPrinted, type Node, type TextRange, type TypedTemplate } from './outline.ts';
import type { Lock } from './sketch.ts';
import { type DrawnElement, idOf, placeOf, Study, typedTemplateOf } from './study.ts';

export interface Cut extends Splice {
  readonly file: string;
}

/** Put before an element in new text, it has `Draft.change` say which thing that has become. */
export const FLAG = '\u0000flag\u0000';

/** Ends the edits, which are then all dropped. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly place?: Span,
    /** What the renderer said of the edited template. */
    readonly faults?: Problems,
  ) {
    super(message);
  }
}

export function refuse(lock: Lock | undefined): void {
  if (lock) throw new Refusal(lock.reason, lock.place);
}

export class Draft {
  /** The files that differ by now. */
  readonly texts = new Map<string, string>();
  readonly #first: Study;
  #study?: Study;

  constructor(study: Study) {
    this.#first = this.#study = study;
  }

  /** The face as it now is. */
  get study(): Study {
    const faults = new Problems();
    this.#study ??= Study.of(this.#first.sitter, new Map(this.texts), faults);
    if (!this.#study) throw new Refusal('the template could not be drawn after this edit', undefined, faults);
    return this.#study;
  }

  node(id: string): Node {
    const [, file, index] = /^(.*)#(\d+)$/s.exec(id) ?? [];
    const outline = this.study.outlines.find((other) => other.file === file);
    const node = outline?.nodes.filter(isPrinted)[Number(index)];
    if (!node) throw new Refusal(`this face has no thing \`${id}\``);
    return node;
  }

  part(id: string): DrawnElement {
    const node = this.node(id);
    const part = this.study.parts.get(node);
    if (!part?.boxes[0]) throw new Refusal('this row does not show it', placeOf(node));
    return part;
  }

  /** Gives the things that are flagged in the new text, in order. */
  change(cuts: readonly Cut[]): string[] {
    const { study } = this;
    const real = cuts.filter(({ start, end, text }) => end > start || text !== '');
    return [...groupBy(real, ({ file }) => file)].flatMap(([file, own]) => {
      const outline = study.outline(file);
      if (!study.isEditable(file))
        throw new Refusal(`\`${file}\` is not the game’s own`, outline.spanAt(own[0]?.start ?? 0));
      const pieces = spliced(outline.text, own).split(FLAG);
      const text = pieces.join('');
      if (text !== outline.text) {
        this.texts.set(file, text);
        this.#study = undefined;
      }
      return pieces.slice(1).flatMap((_, index) => {
        const at = pieces.slice(0, index + 1).join('').length;
        const node = typedTemplateOf(file, text).nodes.find((other) => other.start >= at && isPrinted(other));
        return node ? idOf(node) : [];
      });
    });
  }
}

export function cutsIn({ file }: TypedTemplate, ...splices: Splice[]): Cut[] {
  return splices.map(({ start, end, text }) => ({ file, start, end, text }));
}

/** The indentation before an offset, if nothing else stands before it on its line. */
export function indentAt({ text }: TypedTemplate, offset: number): string | undefined {
  return /(?:^|\n)([ \t]*)$/.exec(text.slice(Math.max(0, offset - 200), offset))?.[1];
}

/** A line break, and the indentation of the line that an offset is on. */
export function newLineAt({ text }: TypedTemplate, offset: number): string {
  const line = text.slice(text.lastIndexOf('\n', offset - 1) + 1);
  return lineBreakNear(text, offset) + (/^[ \t]*/.exec(line)?.[0] ?? '');
}

/** With its line, where it has that to itself. */
export function removal(outline: TypedTemplate, { start, end }: TextRange): Cut[] {
  const indent = indentAt(outline, start);
  const rest = /^[ \t]*(?:\r?\n|$)/.exec(outline.text.slice(end))?.[0];
  const isAlone = indent !== undefined && rest !== undefined;
  return cutsIn(
    outline,
    isAlone ? { start: start - indent.length, end: end + rest.length, text: '' } : { start, end, text: '' },
  );
}

export function escaped(text: string): string {
  return text.replace(
    /[&<>{}"]/g,
    (sign) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' })[sign] ?? `&#${sign.charCodeAt(0)};`,
  );
}

/** Text as Handlebars quotes it. */
export function templateString(text: string): string {
  return text.includes('"') && !text.includes("'") ? `'${text}'` : `"${text.replaceAll('"', '\\"')}"`;
}

/** `value` is as it will be typed. Empty, it gives a bare attribute, and `null` takes the attribute away. */
export function withAttribute(node: Node, name: string, value: string | null): Cut[] {
  const { outline, kind } = node;
  const old = attributeOf(node, name);
  const typed = kind === 'element' && value === '' ? name : `${name}="${value}"`;
  if (old?.value && value)
    return cutsIn(outline, {
      ...old.value,
      text: /["']/.test(outline.text[old.value.end] ?? '') ? value : `"${value}"`,
    });
  if (old && value !== null) return cutsIn(outline, { ...old, text: typed });
  if (old)
    return cutsIn(outline, { start: old.start - Number(outline.text[old.start - 1] === ' '), end: old.end, text: '' });
  if (value === null) return [];
  if (kind === 'element' && name === 'class')
    return cutsIn(outline, insertion(node.start + 1 + node.name.length, ` ${typed}`));
  const head = outline.text.slice(node.start, kind === 'element' ? node.branches[0]?.start : node.end);
  return cutsIn(outline, insertion(node.start + head.search(/\s*(?:\/?>|~?\}\})$/), ` ${typed}`));
}
