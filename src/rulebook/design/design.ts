// A book's design is a stack of stylesheets: the classic look, perhaps another look, and then the author's own.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Assets } from '../../assets/assets.ts';
import type { Located, Span } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import type { Box, Drawing } from '../../drawing/drawing.ts';
import type { BareHost } from '../../face/css/resolver.ts';
import { type Rule, readSheet } from '../../face/css/sheet.ts';
import { BUNDLED_TEMPLATES, findFile } from '../../face/template/find.ts';
import type { Host } from '../../face/template/scope.ts';
import { sourceText } from '../../face/template/source.ts';
import { Templates } from '../../face/templates.ts';
import type { Fonts } from '../../fonts/fonts.ts';
import type { Game, Look, RulebookSource } from '../../game/game.ts';
import { PACKAGE_ROOT } from '../../source/package.ts';
import { hyphenatorFor } from '../../text/hyphenation.ts';
import { thousandths } from '../../units/numbers.ts';
import { type Book, type BookBlock, type BookStyle, mainBlocks } from '../book.ts';
import { CODE_FAMILY, columnWidthOf, isPale, type Theme, themeOf, USUAL_LEADING } from '../theme.ts';
import { bookCss } from './dialect.ts';
import { BoxPainter } from './painter.ts';
import { Part } from './part.ts';
import { BookStyles } from './styles.ts';

type Side = 'left' | 'right';

interface Stylesheet {
  readonly rules: readonly Rule[];
  readonly span: Span;
}

/** In ems of the book's type, which itself is in points. */
const NARROWEST_COLUMN = 6;
const SHORTEST_PAGE = 8;
const SMALLEST_TYPE = 4;

const looks = new Map<Look, readonly Rule[]>();

export class BookDesign {
  /** With the type size and the margins that the stylesheets settle. Its `body` is that of a right-hand page. */
  readonly theme: Theme;
  readonly root: Part;
  /** It has the classic look and no stylesheet. */
  readonly isPlain: boolean;
  readonly painter: BoxPainter;
  readonly #styles: BookStyles;
  readonly #chapters = new Map<BookBlock, number>();
  readonly #leftBody: Box;

  constructor(style: BookStyle, host: Host | BareHost, sheet?: Stylesheet) {
    const { fonts } = host.assets;
    const { look = 'classic' } = style;
    const usual = themeOf(style, fonts);
    const span = sheet?.span ?? { file: `${BUNDLED_TEMPLATES}/looks/${look}.css`, line: 1, column: 1 };
    const rules = [
      variablesOf(usual, fonts, span),
      ...rulesOf('classic'),
      ...(look === 'classic' ? [] : rulesOf(look)),
    ];
    const classes = [
      `look-${look}`,
      ...(usual.isLowInk ? ['low-ink'] : []),
      ...(usual.columns > 1 ? ['in-columns'] : []),
      ...(isPale(usual.colors.text) ? ['on-dark'] : []),
    ];
    this.isPlain = look === 'classic' && !sheet;
    this.#styles = new BookStyles(rules, sheet?.rules ?? [], usual, host);
    this.painter = new BoxPainter(fonts, this.#styles);
    const workshop = { fonts, styles: this.#styles, painter: this.painter, span, chapters: this.#chapters };
    const root = Part.root(workshop, classes, usual);
    const measured = root && measuresOf(root, usual);
    if (!measured && sheet) {
      host.problems.error('book-page-invalid', span, 'this stylesheet leaves no room for the text', {
        hint: `make the \`padding\` of \`.page\` smaller, or give \`:root\` a \`font-size\` between ${SMALLEST_TYPE} and 20 pt`,
      });
    }
    const plain = measured || !sheet ? undefined : new BookDesign(style, host);
    this.root = plain?.root ?? (root as Part);
    this.theme = plain?.theme ?? { ...usual, ...measured?.measures };
    this.#leftBody = measured?.leftBody ?? this.theme.body;
  }

  /** The pictures that the stylesheet names, by the names that `url(art:NAME)` uses. */
  get art(): ReadonlyMap<string, Located<Drawing>> {
    return this.#styles.art;
  }

  /** Odd pages lie on the right, but on the left in a book that is read from right to left. */
  sideOf(pageNumber: number): Side {
    return (pageNumber % 2 === 1) === (this.theme.direction === 'ltr') ? 'right' : 'left';
  }

  bodyOn(side: Side): Box {
    return side === 'left' ? this.#leftBody : this.theme.body;
  }

  /** Gives each chapter its `data-number`. */
  number(blocks: readonly BookBlock[]): ReadonlyMap<BookBlock, number> {
    const chapters = mainBlocks(blocks).filter((block) => block.kind === 'heading' && block.level === 1);
    this.#chapters.clear();
    for (const [index, chapter] of chapters.entries()) this.#chapters.set(chapter, index + 1);
    return this.#chapters;
  }
}

/** The design that the book was compiled with, or else its look alone. */
export function designOf(book: Book, fonts: Fonts): BookDesign {
  const design = book.design ?? new BookDesign(book.style, { assets: { fonts }, problems: new Problems() });
  design.number(book.blocks);
  return design;
}

/** The design of a game's rulebook. Faults in its stylesheet are reported as the parts that they touch are met. */
export function readDesign(
  game: Game,
  source: RulebookSource | undefined,
  style: BookStyle,
  assets: Assets,
  problems: Problems,
): BookDesign {
  const host = new Templates(game, assets, problems);
  const file = source?.stylesheet && findFile(game, source.stylesheet, problems);
  const css = file && source.stylesheet && game.files.text(file, source.stylesheet.span, problems);
  if (!file || !css) return new BookDesign(style, host);
  // Several books may share the stylesheet, and a row's text may bring a class of its own.
  const texts = game.rulebooks.map(({ source }) => game.files.text(source.value, source.span, new Problems()) ?? '');
  const isInRows = (name: string): boolean =>
    [...game.components, ...game.tables].some(({ rows }) =>
      rows.some((row) => [...row.type.fields.keys()].some((field) => hasClass(row.get(field), name))),
    );
  const dialect = bookCss((name) => texts.some((text) => text.includes(`.${name}`)) || isInRows(name));
  const { text, spanAt } = sourceText(file, css);
  const sheet = { rules: bySpecificity(readSheet(text, spanAt, problems, dialect)), span: spanAt(0) };
  const design = new BookDesign(style, host, sheet);
  const { color } = design.root.style;
  // Where the stylesheet is what makes the text pale, the other colours must follow it too.
  if (isPale(color) === isPale(style.colors.text)) return design;
  return new BookDesign({ ...style, colors: { ...style.colors, text: color } }, host, sheet);
}

function bySpecificity(rules: Rule[]): Rule[] {
  return rules.sort((a, b) => a.specificity - b.specificity);
}

export function stylesheetOf(look: Look): string {
  return readFileSync(join(PACKAGE_ROOT, 'templates', 'looks', `${look}.css`), 'utf8');
}

function rulesOf(look: Look): readonly Rule[] {
  let rules = looks.get(look);
  if (!rules) {
    const { text, spanAt } = sourceText(`${BUNDLED_TEMPLATES}/looks/${look}.css`, stylesheetOf(look));
    const problems = new Problems();
    rules = bySpecificity(
      readSheet(
        text,
        spanAt,
        problems,
        bookCss(() => false),
      ),
    );
    if (problems.list.length > 0) throw new Error(`the look ${look} has a fault: ${JSON.stringify(problems.list[0])}`);
    looks.set(look, rules);
  }
  return rules;
}

/** What game.yaml and the page's size settle, for stylesheets to use. */
function variablesOf(theme: Theme, fonts: Fonts, span: Span): Rule {
  const { page, body, size, leading, language, colors } = theme;
  const { ascent, descent } = fonts.pick({ family: theme.fonts.body }).metrics;
  const values = {
    'body-font': theme.fonts.body,
    'heading-font': theme.fonts.heading,
    'code-font': CODE_FAMILY,
    size: `${size}pt`,
    leading,
    'heading-leading': leading > USUAL_LEADING ? 1.4 : 1.2,
    baseline: `${((ascent - descent) / 2).toFixed(5)}em`,
    hyphens: language && hyphenatorFor(language) ? 'auto' : 'manual',
    'margin-top': `${body.y}pt`,
    'margin-side': `${body.x}pt`,
    'margin-bottom': `${page.height - body.y - body.height}pt`,
    text: colors.text,
    heading: colors.heading,
    accent: colors.accent,
    tint: colors.tint,
    ground: colors.ground,
    muted: colors.muted,
    rule: colors.rule,
    stripe: colors.stripe,
    header: colors.tableHeader,
    pale: colors.note,
    'heading-text': colors.headingText,
    'accent-text': colors.accentText,
    'on-heading': colors.onHeading,
    'on-accent': colors.onAccent,
  };
  const declarations = Object.entries(values).map(([name, value]) => ({
    property: `--${name}`,
    value: String(value),
    isImportant: false,
    isConstant: false,
    span,
  }));
  return { selector: ':root', specificity: 0, declarations, matches: ({ parent }) => !parent };
}

/** Text is set before it is known which side it will fall on, so both sides get the narrower one's room. */
function measuresOf(root: Part, { page, columns }: Theme): { measures: Partial<Theme>; leftBody: Box } | undefined {
  const bodyOn = (side: Side): Box => {
    const { padding, border, across, down } = root.child(`div.page.${side}`).edges(page.width);
    return {
      x: padding[3] + border[3],
      y: thousandths(padding[0] + border[0]),
      width: page.width - across,
      height: page.height - down,
    };
  };
  const [left, right] = [bodyOn('left'), bodyOn('right')];
  const room = { width: Math.min(left.width, right.width), height: Math.min(left.height, right.height) };
  const size = root.style.fontSize;
  const columnGap = root.length('columnGap', room.width) ?? 0;
  const isCramped =
    columnWidthOf(room.width, columns, columnGap) < size * NARROWEST_COLUMN || room.height < size * SHORTEST_PAGE;
  if (isCramped || size < SMALLEST_TYPE) return undefined;
  return {
    measures: { body: { ...right, ...room }, textWidth: room.width, pictureRoom: room.width, size, columnGap },
    leftBody: { ...left, ...room },
  };
}

function hasClass(value: unknown, name: string): boolean {
  return typeof value === 'string' && value.includes(`.${name}`);
}
