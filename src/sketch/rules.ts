// Which rule gives an element each of its values, and whether that rule is the element's alone.
import type { Declaration } from '../face/css/declarations.ts';
import type { Rule } from '../face/css/sheet.ts';
import { attributeOf, classesOf, isPrinted, type Node, type TypedTemplate } from './outline.ts';
import { sharesLonghand } from './shorthands.ts';
import type { DrawnElement, Study } from './study.ts';
import { readInline, type TypedDeclaration, type TypedDeclarations, type TypedRule } from './typed-css.ts';

/** A declaration that applies to an element, and where it is typed. */
export interface AppliedDeclaration {
  readonly declaration: Declaration;
  /** Absent for one in the `style` attribute. */
  readonly rule?: Rule;
  readonly block?: TypedDeclarations;
  readonly typed?: TypedDeclaration;
}

/** Card text makes these too, so a rule for one is never a single thing's. */
const OF_MARKUP = /^(?:b|i|span|code|img|ruby|rt)$/;

export function typedRuleOf(study: Study, { declarations: [first] }: Rule): TypedRule | undefined {
  const outline = first && study.outline(first.span.file);
  const at = first && outline?.offsetOf(first.span);
  return outline?.rules.findLast(({ start, end }) => at !== undefined && start <= at && at < end);
}

/** Weakest first. */
export function appliedDeclarationsOf(study: Study, { node, styled: { element } }: DrawnElement): AppliedDeclaration[] {
  const style = attributeOf(node, 'style')?.value;
  const inline = style && readInline(node.outline, style, node.kind !== 'element');
  const ofRules = study.face.rules
    .filter((rule) => !rule.pseudo && rule.matches(element))
    .flatMap((rule) => {
      const block = typedRuleOf(study, rule);
      return rule.declarations.map((declaration): AppliedDeclaration => {
        const at = block?.outline.offsetOf(declaration.span) ?? -1;
        return {
          declaration,
          rule,
          block,
          typed: block?.declarations.find(({ start, end }) => start <= at && at < end),
        };
      });
    });
  const ofAttribute = element.declarations.map((declaration): AppliedDeclaration => {
    const typed = inline?.declarations.findLast(({ property }) => property === declaration.property);
    return { declaration, block: inline, typed };
  });
  return [...ofRules, ...ofAttribute].sort(
    (a, b) => Number(a.declaration.isImportant) - Number(b.declaration.isImportant),
  );
}

export function winnerOf(settings: readonly AppliedDeclaration[], property: string): AppliedDeclaration | undefined {
  return settings.findLast(({ declaration }) => sharesLonghand(declaration.property, property));
}

export function typedValueOf({ declaration, block, typed }: AppliedDeclaration): string {
  return block && typed ? block.outline.slice(typed.value) : declaration.value;
}

function printedIn(study: Study): Node[] {
  return study.outlines.flatMap(({ nodes }) => nodes.filter(isPrinted));
}

/** Whether another element has this class, in any branch. */
export function isSharedClass(study: Study, node: Node, name: string): boolean {
  const mayHave = (other: Node): boolean => {
    const typed = attributeOf(other, 'class');
    return (
      typed !== undefined &&
      other.outline
        .slice(typed)
        .split(/[^\p{L}\d_-]+/u)
        .slice(1)
        .includes(name)
    );
  };
  return name === 'icon' || printedIn(study).some((other) => other !== node && mayHave(other));
}

/** The file where an element's own rules belong. */
export function ruleFileOf(study: Study, node: Node): TypedTemplate {
  return study.isEditable(node.outline.file) ? node.outline : study.outline(study.file);
}

/** A rule of a shared stylesheet never is: other templates may lean on it. */
export function isOwnRule(study: Study, { node }: DrawnElement, rule: Rule): boolean {
  const typed = typedRuleOf(study, rule);
  if (typed?.outline !== ruleFileOf(study, node) || typed.selector.includes(',')) return false;
  const [, tag, rest = ''] = /(?:^|[\s>+~])([a-z]\w*)?((?:[.[:][^\s>+~]*)?)$/.exec(rule.selector) ?? [];
  const classes = classesOf(node).filter((name) => rest.split(/[.[:]/).includes(name));
  if (classes.some((name) => !isSharedClass(study, node, name))) return true;
  if (classes.length === 0 && (tag !== node.name || OF_MARKUP.test(tag))) return false;
  // Others of its kind are no obstacle if they are drawn, and the rule is seen to pass them by.
  return printedIn(study).every((other) => {
    const isAlike = classes.length > 0 ? classes.every((name) => classesOf(other).includes(name)) : other.name === tag;
    const drawn = study.parts.get(other);
    return other === node || !isAlike || (drawn !== undefined && !rule.matches(drawn.styled.element));
  });
}

/** It applies on every row, and each time that the element is drawn. */
export function isSteady({ selector }: Rule, part: DrawnElement): boolean {
  const known = new Set<string>();
  for (let at: DrawnElement | undefined = part; at; at = at.parent)
    for (const name of classesOf(at.node)) known.add(name);
  return !/[[:+~]/.test(selector) && [...selector.matchAll(/\.([^\s.>]+)/g)].every(([, name = '']) => known.has(name));
}

/** A class that nothing in the face's files mentions yet, nor `taken`, to which it is added. */
export function freshClass(study: Study, stem: string, taken = new Set<string>()): string {
  const word = stem
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/[^a-z\d]+/g, '-');
  const plain = word.replace(/^[-\d]+|-\d*$/g, '').slice(0, 24) || 'thing';
  const mentions = study.outlines.flatMap((outline) => [
    ...outline.rules.map(({ selector }) => selector),
    ...outline.nodes.flatMap((node) =>
      node.attributes.filter(({ name }) => name === 'class').map((each) => outline.slice(each)),
    ),
  ]);
  const used = new Set(['icon', 'low-ink', ...mentions.flatMap((text) => text.split(/[^\w-]+/)), ...taken]);
  let name = plain;
  for (let number = 2; used.has(name); number++) name = `${plain}-${number}`;
  taken.add(name);
  return name;
}
