// The uses in templates, partials and their stylesheets.
import { parse } from 'postcss';
import type { Assets } from '../../assets/assets.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Locate } from '../../face/css/declarations.ts';
import type { TemplateSubject } from '../../face/design.ts';
import { type Element, type ElementContent, isElement } from '../../face/html/element.ts';
import { ComponentSides, looseSide, type Side, sizeFacts } from '../../face/sides.ts';
import type { PathStep, TemplateObserver } from '../../face/template/observer.ts';
import { placedLiteral, type TemplateFile } from '../../face/template/source.ts';
import { Templates } from '../../face/templates.ts';
import type { Term } from '../../formula/term.ts';
import { listOf, type RecordType, recordOf, TEXT, type Type } from '../../formula/value.ts';
import { collectionsOf } from '../../game/collections.ts';
import type { Row } from '../../game/game.ts';
import { POKER } from '../../units/sizes.ts';
import { type Carrier, type Flows, ICON, type Literal } from './flows.ts';
import type { FormulaUses } from './formula-uses.ts';
import { type PassagePart, partOf } from './passages.ts';
import type { Finder, ThingKey } from './uses.ts';

/** What one side of one row came to, before it is laid out. */
export interface FilledFace {
  /** Which component's or cover's it is: selectors reach no further. */
  readonly design: string;
  readonly row?: Row;
  /** Each element's classes and `data-` attributes, in order. */
  readonly marks: readonly (readonly [attribute: string, values: readonly string[]])[];
  readonly words: string;
}

/** A rulebook can point at the parts of any face. */
export function markThing(design: string, attribute: string, value: string): ThingKey {
  return `@${attribute === 'data-part' ? '' : design} ${attribute}=${value}`;
}

const SEGMENT = /\[([^\]]*)\]|"([^"]*)"|'([^']*)'|[^./@[\]]+/g;
const SELECTOR_PART =
  /\[\s*([\w-]+)\s*[~|^$*]?=\s*(?:"([^"]*)"|'([^']*)'|([^\s\]]+))[^\]]*\]|([.#])((?:\\.|[\p{L}\p{N}_-])+)/dgu;
const OF_REFERENCES = ['data-to', 'data-component'];

export class FaceUses implements TemplateObserver {
  readonly faces: FilledFace[] = [];
  /** Put off until every record's path is known. */
  readonly #waiting: (() => void)[] = [];
  #sheets: { readonly css: string; readonly locate: Locate }[] = [];
  #filled?: Element;

  constructor(
    private readonly finder: Finder,
    private readonly formulas: FormulaUses,
    private readonly flows: Flows,
  ) {}

  /** Fills in every face, since a partial that is picked by a row is read only then. */
  read(assets: Assets, problems: Problems): void {
    const { game } = this.finder;
    const templatesOf = (): Templates => Object.assign(new Templates(game, assets, problems), { observer: this });
    for (const [index, component] of game.components.entries()) {
      if (component.kind === 'supply') continue;
      const sides = new ComponentSides(component, templatesOf());
      const faces = [...sides.byName].flatMap(([name, side]) =>
        side.isBuiltIn
          ? []
          : component.rows
              .filter(({ copies }) => copies > 0)
              .map((row) => this.#fill(`${index}`, side, { record: row, row, facts: sides.factsOf(name, row) })),
      );
      this.#inSheets(faces);
    }
    for (const { key, cover, title = game.name, subtitle = '', page = POKER } of game.rulebooks) {
      if (!cover) continue;
      const texts = new Map(Object.entries({ title, subtitle }));
      const type: RecordType = { kind: 'record', fields: new Map([...texts.keys()].map((name) => [name, TEXT])) };
      const subject = { record: recordOf(type, texts), facts: new Map(sizeFacts(page, 'front')) };
      this.#inSheets([this.#fill(key, looseSide(cover, page, type, templatesOf()), subject)]);
    }
  }

  settle(): void {
    for (const work of this.#waiting) work();
  }

  step(step: PathStep, type: Type): Type {
    const { owner, name } = step;
    this.#waiting.push(() => {
      for (const thing of this.formulas.thingsOf(owner, name))
        for (const [place, isQuoted] of this.#placesOf(step))
          this.finder.uses.add(thing, place, { mayHaveSpaces: isQuoted });
    });
    return this.#carrying(type, () => this.formulas.carriersOfField(owner, name));
  }

  literal(file: TemplateFile, node: hbs.AST.Expression, type: Type): Type {
    if (node.type !== 'StringLiteral') return type;
    const { value: text } = node as hbs.AST.StringLiteral;
    const quote = file.text.charAt(file.offsetOf(node.loc.start));
    const escaped = (words: string): string => words.replaceAll(quote, `\\${quote}`);
    const place = this.finder.word(placedLiteral(file, node, text).spanAt(0), escaped(text));
    if (place) this.finder.markup(place, this.finder.game.scope);
    const literal: Literal = { text, escaped, place: () => place };
    return this.#carrying(type, () => [literal]);
  }

  formula(term: Term): Type {
    return this.#carrying(term.type, () => this.formulas.carriersOf(term));
  }

  call(helper: string, given: readonly Type[], type: Type): Type {
    const [first = type, second = type] = given;
    const { flows } = this;
    this.#waiting.push(() => {
      if (helper === 'icon') flows.feed([ICON], this.#carriersOf(first));
      if (['eq', 'ne', 'includes'].includes(helper)) flows.compare(this.#carriersOf(first), this.#carriersOf(second));
      if (helper === 'lookup' && first.kind === 'record')
        flows.feed(
          this.formulas.pathsOf(first).map((of) => ({ kind: 'field', of })),
          this.#carriersOf(second).filter((carrier) => typeof carrier !== 'string'),
        );
    });
    const passed = helper === 'if' ? given.slice(1) : ['default', 'list'].includes(helper) ? given : undefined;
    return passed ? this.#carrying(type, () => passed.flatMap((each) => this.#carriersOf(each))) : type;
  }

  sheet(css: string, locate: Locate): void {
    this.#sheets.push({ css, locate });
  }

  filled(root: Element): void {
    this.#filled = root;
  }

  #carrying(type: Type, carriers: () => readonly Carrier[]): Type {
    if (type.kind === 'list') return listOf(this.#carrying(type.of, carriers));
    if (type.kind !== 'text' && type.kind !== 'unknown') return type;
    const own = { ...type };
    this.formulas.carried.set(own, carriers);
    return own;
  }

  #carriersOf(type: Type): readonly Carrier[] {
    if (type.kind === 'list') return this.#carriersOf(type.of);
    return this.formulas.carried.get(type)?.() ?? this.formulas.carriersOfType(type);
  }

  /** The step in its tag and, for a block such as `{{#perks}}`, in the tag that closes it. */
  #placesOf({ file, path, after }: PathStep): [PassagePart | undefined, boolean][] {
    const start = file.offsetOf(path.loc.start);
    const typed = file.text.slice(start, file.offsetOf(path.loc.end));
    const segment = [...typed.matchAll(SEGMENT)].at(-1 - after);
    if (!segment) return [];
    const inner = segment[1] ?? segment[2] ?? segment[3];
    const block = /[#^]\s*$/.test(file.text.slice(Math.max(0, start - 8), start))
      ? blockNamed(file.program, path)
      : undefined;
    const starts = block ? [start, file.text.lastIndexOf(typed, file.offsetOf(block.loc.end))] : [start];
    return starts.map((at) => [
      this.finder.word(file.spanAt(at + segment.index + Number(inner !== undefined)), inner ?? segment[0]),
      inner !== undefined,
    ]);
  }

  #fill(design: string, side: Side, subject: TemplateSubject): FilledFace {
    this.#filled = undefined;
    side.design?.style(subject, {});
    const marks: [string, string[]][] = [];
    const wordsOf = (content: ElementContent | undefined): string => {
      if (!content || !isElement(content)) return content?.text ?? '';
      for (const [name, value] of content.attributes) {
        if (name === 'class') marks.push([name, value.trim().split(/\s+/)]);
        else if (name === 'id' || (name.startsWith('data-') && !OF_REFERENCES.includes(name)))
          marks.push([name, [value]]);
      }
      return content.children.map(wordsOf).join('');
    };
    const face = { design, row: subject.row, words: wordsOf(this.#filled), marks };
    this.faces.push(face);
    return face;
  }

  /** The selectors, of the sheets just read, that name a row or a component, or something on these faces. */
  #inSheets(faces: readonly FilledFace[]): void {
    const { finder } = this;
    const design = faces[0]?.design ?? '';
    const marked = new Set(
      faces.flatMap(({ marks }) =>
        marks.flatMap(([name, values]) => values.map((value) => markThing(design, name, value))),
      ),
    );
    for (const { css, locate } of this.#sheets.splice(0)) {
      for (const { selector, offset } of selectorsIn(css)) {
        for (const found of selector.matchAll(SELECTOR_PART)) {
          const group = [2, 3, 4, 6].find((each) => found[each] !== undefined) ?? 0;
          const [typed = '', attribute = found[5] === '.' ? 'class' : 'id'] = [found[group], found[1]];
          const from = finder.passages.at(locate(offset + (found.indices?.[group]?.[0] ?? 0)));
          if (!from?.passage.text.startsWith(typed, from.start)) continue;
          const place = partOf(from, 0, typed.length);
          const thing = markThing(design, attribute, typed.replace(/\\(.)/g, '$1'));
          if (OF_REFERENCES.includes(attribute)) this.#inReferenceSelector(place, typed);
          else if (marked.has(thing))
            finder.uses.add(thing, place, { escaped: group < 4 ? escapedInQuotes : escapedName });
        }
      }
    }
  }

  /** `staff`, `staff/`, `staff/intern` or `/intern`. */
  #inReferenceSelector(place: PassagePart, typed: string): void {
    const { finder } = this;
    const [head = '', id] = typed.split('/');
    const among = collectionsOf(finder.game).filter(({ key }) => head === '' || key === head);
    if (head !== '' && among.length > 0) finder.uses.add(head, partOf(place, 0, head.length));
    if (id) finder.row(partOf(place, head.length + 1, id.length), among, { by: 'id' });
  }
}

function escapedInQuotes(words: string): string {
  return words.replace(/["'\\]/g, '\\$&');
}

function escapedName(words: string): string {
  return words.replace(/[^\p{L}\p{N}_-]/gu, '\\$&');
}

/** A sheet that cannot be read has been reported. */
function selectorsIn(css: string): { selector: string; offset: number }[] {
  const selectors: { selector: string; offset: number }[] = [];
  try {
    parse(css, { map: false }).walkRules(({ selector, raws, source }) => {
      selectors.push({ selector: raws.selector?.raw ?? selector, offset: source?.start?.offset ?? 0 });
    });
  } catch {
    return [];
  }
  return selectors;
}

function blockNamed(program: hbs.AST.Program | undefined, path: hbs.AST.PathExpression): hbs.AST.Node | undefined {
  for (const statement of program?.body ?? []) {
    const block = statement as hbs.AST.BlockStatement;
    const found =
      block.path?.loc === path.loc ? block : (blockNamed(block.program, path) ?? blockNamed(block.inverse, path));
    if (found) return found;
  }
  return undefined;
}
