import type { Lines } from '../lines.ts';
import type { SourceList, SourceMap, SourceNode } from '../node.ts';
import { endsLine, isBreak, skipComments, skipSpaces, startOfNextLine } from '../yaml/scan.ts';
import type { ListSyntax, MapSyntax, Syntax } from '../yaml/syntax.ts';
import { BLANK, type Draft, type DraftList, type DraftMap, isBlankDraft, isSame } from './draft.ts';
import { lineBreakNear, type Splice } from './splice.ts';
import { Entries } from './yaml-entries.ts';
import { blockScalarLines, type YamlText } from './yaml-text.ts';

/** A value as it is written and as it is meant, and where it stands. */
export interface ValueSlot {
  readonly syntax: Syntax;
  readonly node: SourceNode;
  /** Just after its colon or dash. */
  readonly after: number;
  readonly inFlow: boolean;
}

/** Finds the fewest splices that turn a written value into a wanted one, so that comments inside it survive. */
export class Rewriter {
  constructor(
    readonly lines: Lines,
    readonly typed: string,
    readonly style: YamlText,
  ) {}

  entries(collection: ListSyntax | MapSyntax): Entries {
    return new Entries(this.lines, this.typed, collection);
  }

  rewrite(slot: ValueSlot, wanted: Draft): Splice[] {
    const { syntax, node } = slot;
    if (isSame(node, wanted)) return [];
    if (syntax.kind === 'map' && node.kind === 'map' && wanted.kind === 'map') return this.#map(syntax, node, wanted);
    if (syntax.kind === 'list' && node.kind === 'list' && wanted.kind === 'list') {
      if (wanted.items.length > 0 && node.items.length > 0) return this.#list(syntax, node, wanted);
    }
    return this.#replace(slot, wanted);
  }

  /** The value that a map itself gives for a key. `undefined` if it is absent or comes from a merge. */
  field(map: MapSyntax, node: SourceMap, key: string): (ValueSlot & { readonly index: number }) | undefined {
    const index = map.pairs.findIndex((pair) => pair.key.kind === 'scalar' && pair.key.text === key);
    const pair = map.pairs[index];
    const entry = node.entries.find((other) => other.key === key);
    if (!pair?.value || !entry) return undefined;
    const after = skipComments(this.lines.text, pair.key.end) + 1;
    return { index, syntax: pair.value, node: entry.value, after, inFlow: map.isFlow };
  }

  item(list: ListSyntax, node: SourceList, entries: Entries, index: number): ValueSlot | undefined {
    const [syntax, item, extent] = [list.items[index], node.items[index], entries.extents[index]];
    return syntax && item && extent && { syntax, node: item, after: extent.start + 1, inFlow: list.isFlow };
  }

  /** The text of a new item, in the style of the list's last one. */
  newItem(list: ListSyntax, entries: Entries, draft: Draft): string {
    const [model, extent] = [list.items.at(-1), entries.extents.at(-1)];
    const firstKey = model?.kind === 'map' ? model.pairs[0]?.key.start : undefined;
    if (list.isFlow) {
      const isSpread =
        extent && firstKey !== undefined && entries.startsLine(firstKey) && entries.startsLine(extent.start);
      if (!isSpread) return this.style.inline(draft, true);
      return this.style.spread(draft, entries.newLineAt(extent.start), entries.newLineAt(firstKey));
    }
    if (!extent || model?.kind !== 'map' || model.isFlow) return `- ${this.style.inline(draft, false)}`.trimEnd();
    const sharesLine = this.lines.startOfLine(model.start) === this.lines.startOfLine(extent.start);
    const gap = ' '.repeat(sharesLine ? model.start - extent.start - 1 : 1);
    return `-${gap}${this.style.block(draft, `${entries.newLineAt(extent.start)} ${gap}`)}`;
  }

  #map(map: MapSyntax, node: SourceMap, wanted: DraftMap): Splice[] {
    const entries = this.entries(map);
    const values = new Map<string, Draft>(node.entries.map(({ key }) => [key, BLANK]));
    for (const { key, value } of wanted.entries) values.set(key, value);
    const merges = map.pairs.some(({ key }) => key.kind === 'scalar' && key.text === '<<');
    const keepsAny = wanted.entries.some(({ value }) => !isBlankDraft(value));
    const current = new Map(node.entries.map(({ key, value }) => [key, value]));
    const splices: Splice[] = [];
    const removed = new Set<number>();
    const added: string[] = [];
    for (const [key, value] of values) {
      if (isSame(current.get(key) ?? BLANK, value)) continue;
      const slot = this.field(map, node, key);
      // A cleared field stays, blank, where it has a comment, hides a merged value, or is the last one left.
      const mayGo =
        slot && !merges && (keepsAny || removed.size < map.pairs.length - 1) && !this.#hasComment(slot, map);
      if (mayGo && isBlankDraft(value)) removed.add(slot.index);
      else if (slot) splices.push(...this.rewrite(slot, value));
      else if (map.isFlow) added.push(this.style.flowPair(key, value));
      else added.push(this.style.blockPair(key, value, entries.newLineAt(map.start)));
    }
    return [...splices, ...entries.splices({ removed, inserted: new Map([[map.pairs.length - 1, added]]) })];
  }

  #hasComment({ syntax, after }: ValueSlot, map: MapSyntax): boolean {
    const { text } = this.lines;
    return !map.isFlow && [after, syntax.end].some((at) => endsLine(text, at) && !isBreak(text[skipSpaces(text, at)]));
  }

  /** Items that are the same at either end stay as they are; those between are paired off in order. */
  #list(list: ListSyntax, node: SourceList, wanted: DraftList): Splice[] {
    const entries = this.entries(list);
    const shorter = Math.min(node.items.length, wanted.items.length);
    const matches = (index: number): boolean => isSame(node.items.at(index) ?? BLANK, wanted.items.at(index) ?? BLANK);
    let [head, tail] = [0, 0];
    while (head < shorter && matches(head)) head += 1;
    while (head + tail < shorter && matches(-1 - tail)) tail += 1;
    const paired = shorter - tail;
    const splices = wanted.items.slice(0, paired).flatMap((item, index) => {
      const slot = this.item(list, node, entries, index);
      return slot ? this.rewrite(slot, item) : [];
    });
    const removed = new Set([...node.items.keys()].slice(paired, node.items.length - tail));
    const added = wanted.items
      .slice(paired, wanted.items.length - tail)
      .map((item) => this.newItem(list, entries, item));
    return [...splices, ...entries.splices({ removed, inserted: new Map([[paired - 1, added]]) })];
  }

  #replace({ syntax, after, inFlow }: ValueSlot, wanted: Draft): Splice[] {
    const { text } = this.lines;
    const { start, end } = syntax;
    const first = start === end ? '' : text.charAt(start);
    const isBlockScalar = first === '|' || first === '>';
    const kept = isBlockScalar ? this.#blockScalar(syntax, wanted) : undefined;
    if (kept) return kept;
    const written =
      wanted.kind === 'scalar' ? this.style.scalar(wanted, inFlow, first) : this.style.inline(wanted, inFlow);
    const isBlock = (syntax.kind === 'list' || syntax.kind === 'map') && !syntax.isFlow;
    if (first === '') return [{ start, end, text: ` ${written}` }];
    if (!isBlock && !isBlockScalar && written !== '') return [{ start, end, text: written }];
    if (after === 0) return [{ start, end, text: written }];
    const anchor = syntax.anchor === undefined ? '' : ` &${syntax.anchor}`;
    const comment = / +#.*/.exec(isBlock || isBlockScalar ? this.#headerRest(after, syntax) : '')?.[0] ?? '';
    // What follows a block's last line is that line's comment, which goes with it.
    const last = isBlock ? this.lines.endOfLine(end) : end;
    return [{ start: after, end: last, text: `${anchor} ${written}`.trimEnd() + comment }];
  }

  /** The rest of the line that introduces a block, if the block starts below it. */
  #headerRest(after: number, { start, kind }: Syntax): string {
    const end = this.lines.endOfLine(after);
    return kind === 'scalar' || start > end ? this.lines.text.slice(after, Math.min(end, after + 1_000)) : '';
  }

  #blockScalar({ start, end }: Syntax, wanted: Draft): Splice[] | undefined {
    const { text } = this.lines;
    const old = text.slice(startOfNextLine(text, start), end).split(/\r?\n/);
    const margin = /^ +(?=\S)/.exec(old.find((line) => line.trim() !== '') ?? '')?.[0];
    if (wanted.kind !== 'scalar' || typeof wanted.value !== 'string' || margin === undefined) return undefined;
    const width = old.reduce((widest, line) => Math.max(widest, line.length - margin.length), 0);
    const [header, ...lines] = blockScalarLines(wanted.text, text.charAt(start), width) ?? [];
    if (header === undefined) return undefined;
    const lineBreak = lineBreakNear(this.typed, start);
    const headerLength = /^.[-+\d]*/.exec(text.slice(start, start + 3))?.[0].length ?? 1;
    return [
      { start, end: start + headerLength, text: header },
      {
        start: this.lines.endOfLine(start),
        end,
        text: lines.map((line) => lineBreak + (line && margin + line)).join(''),
      },
    ];
  }
}
