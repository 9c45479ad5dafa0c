import { Problems } from '../../diagnostics/problems.ts';
import type { BareHost } from '../../face/css/resolver.ts';
import type { Rule } from '../../face/css/sheet.ts';
import type { Element } from '../../face/html/element.ts';
import { ComputedStyles } from '../../face/style/computed.ts';
import type { StyledElement } from '../../face/style/styled.ts';
import { Styler } from '../../face/style/styler.ts';
import type { Host } from '../../face/template/scope.ts';
import type { Theme } from '../theme.ts';
import { BookResolver, checkTaken } from './dialect.ts';

/** Styles a book's elements as a face's are styled. Those that the same rules match are worked out once. */
export class BookStyles {
  readonly #rules: readonly Rule[];
  readonly #authored: ReadonlySet<Rule>;
  readonly #styler: Styler;
  readonly #problems: Problems;
  readonly #known = new Map<StyledElement | undefined, Map<string, StyledElement | undefined>>();

  /** Any rule of the author's beats any rule of the look. */
  constructor(look: readonly Rule[], authored: readonly Rule[], theme: Theme, host: Host | BareHost) {
    const { problems } = host;
    const resolver = new BookResolver(host, theme.page);
    this.#rules = [...look, ...authored];
    this.#authored = new Set(authored);
    this.#problems = problems;
    const styles = new ComputedStyles(theme.language);
    const { isLowInk } = theme;
    this.#styler = new Styler({ rules: this.#rules, slots: [], resolver, styles, problems, host, isLowInk });
    // A value is wrong whether or not this book has the part that it is for.
    for (const each of authored.flatMap((rule) => rule.declarations)) if (each.isConstant) resolver.constant(each);
  }

  /** The pictures that the stylesheet names, by the names that `url(art:NAME)` uses. */
  get art(): Styler['art'] {
    return this.#styler.art;
  }

  /** Its children are its `::before` and `::after`. `undefined` for one that prints nothing. */
  of(element: Element, name: string, outer: StyledElement | undefined, flows: boolean): StyledElement | undefined {
    const classes = element.attributes.get('class') ?? '';
    const matched: Rule[] = [];
    let key = name;
    this.#rules.forEach((rule, index) => {
      if ((rule.requiredClass !== undefined && !classes.includes(rule.requiredClass)) || !rule.matches(element)) return;
      matched.push(rule);
      key += ` ${index}`;
    });
    for (const [attribute, value] of element.attributes)
      if (attribute === 'dir' || matched.some(({ pseudo }) => pseudo)) key += ` ${value}`;
    const known = this.#known.get(outer) ?? new Map<string, StyledElement | undefined>();
    this.#known.set(outer, known);
    if (!known.has(key)) {
      const styled = this.#styler.style(element, outer);
      known.set(key, styled);
      if (flows && styled) this.#check(name, styled, matched);
    }
    return known.get(key);
  }

  #check(name: string, styled: StyledElement, matched: readonly Rule[]): void {
    for (const { pseudo, declarations, selector } of matched.filter((rule) => this.#authored.has(rule))) {
      // A reset such as `* { margin: 0 }` is meant for whatever takes it.
      const problems = selector === '*' && name !== 'p' ? new Problems() : this.#problems;
      const added = styled.children.find((child) => 'element' in child && child.element.tag === pseudo);
      if (!pseudo) checkTaken(name, declarations, problems);
      else if (!added || !('declared' in added) || added.declared.values.position === 'absolute') continue;
      else if (!HOLDS_BLOCKS.test(name)) checkTaken(pseudo, declarations, problems);
      else {
        problems.warning(
          'css-book-unsupported',
          declarations[0]?.span,
          `\`${pseudo}\` has no line of text to join here`,
          {
            hint: 'give it `position: absolute`, or put it on the `.title` or a `p` inside',
          },
        );
      }
    }
  }
}

const HOLDS_BLOCKS =
  /^(:root|aside|blockquote|section|nav|ul|ol|li|dl|table|thead|tbody|tr|hr|header|figure(?!c)|div\.(block|columns))\b/;
