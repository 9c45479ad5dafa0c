import type { Problems } from '../../diagnostics/problems.ts';
import type { Element } from '../html/element.ts';
import { fillSlots } from '../html/slots.ts';
import { nameOfOrigin, type Slot, spanOfOrigin } from '../template/output.ts';
import { checkProperty, type Declaration, readDeclarations } from './declarations.ts';
import type { Resolver, Traced } from './resolver.ts';
import type { Rule } from './sheet.ts';

/** What the elements of one face are styled from. */
export interface Cascade {
  /** By specificity, and in order within that. */
  readonly rules: readonly Rule[];
  readonly slots: readonly Slot[];
  readonly resolver: Resolver;
  readonly problems: Problems;
}

export type Variables = ReadonlyMap<string, Traced>;

/** A declaration that applies to an element. Without `filled`, it is just as it was typed. */
export interface Applied {
  readonly declaration: Declaration;
  readonly filled?: Traced & { readonly property: string };
}

/** An element's declarations, weakest first, with slots and variables filled in; and the variables it hands on. */
export function cascade(
  element: Element,
  inherited: Variables,
  context: Cascade,
): { applied: Applied[]; variables: Variables } {
  const typed = declarationsFor(element, context);
  const variables = variablesOf(typed, inherited, context);
  const applied: Applied[] = [];
  for (const declaration of typed) {
    if (declaration.isConstant) applied.push({ declaration });
    else if (!isVariable(declaration)) {
      const { span } = declaration;
      const property = fillSlots(declaration.property, context.slots, context.problems).value;
      const data = checkProperty(property, span, context.problems) ? withData(declaration, context) : undefined;
      const filled = data?.value ? context.resolver.withVariables(data, variables, span) : undefined;
      if (filled) applied.push({ declaration, filled: { property, value: filled.value, origin: filled.origin } });
    }
  }
  return { applied, variables };
}

function declarationsFor(element: Element, context: Cascade): Declaration[] {
  const pseudo = element.tag.startsWith('::') ? element.tag : undefined;
  const subject = (pseudo && element.parent) || element;
  const classes = subject.attributes.get('class') ?? '';
  const found: Declaration[] = [];
  for (const rule of context.rules) {
    // A reset such as `* { margin: 0 }` is not meant for a bullet that the template never wrote.
    if (rule.pseudo !== pseudo || (element.isTransparent && rule.specificity === 0)) continue;
    if (rule.requiredClass !== undefined && !classes.includes(rule.requiredClass)) continue;
    if (rule.matches(subject)) found.push(...rule.declarations);
  }
  for (const declaration of element.declarations) {
    if (declaration.property !== '') found.push(declaration);
    else
      found.push(
        ...readDeclarations(withData(declaration, context)?.value ?? '', () => declaration.span, context.problems),
      );
  }
  return found.some(({ isImportant }) => isImportant)
    ? found.sort((a, b) => Number(a.isImportant) - Number(b.isImportant))
    : found;
}

/** A declaration that uses a blank field is left out, which its value being empty stands for. */
function withData({ property, value, span }: Declaration, { slots, problems }: Cascade): Traced | undefined {
  const filled = fillSlots(value, slots, problems);
  if (property === '' && filled.origin && filled.value !== '') {
    return problems.error(
      'html-misplaced',
      span,
      `\`${nameOfOrigin(filled.origin)}\` stands where a whole declaration should`,
      {
        hint: 'a field can only be a value, as in `style="color: {{tint}}"`',
      },
    );
  }
  if (filled.origin && filled.inserted.some((text) => /[;{}]/.test(text))) {
    return problems.error(
      'css-value-invalid',
      spanOfOrigin(filled.origin),
      `\`${nameOfOrigin(filled.origin)}\` is used as a CSS value, so it cannot hold \`;\` or braces`,
      {
        hint: 'give it one value, such as `navy` or `3mm`',
      },
    );
  }
  const isBlank = filled.inserted.includes('') && /^(url\(["']{0,2}\)|#?[a-z%]{0,3})$/.test(filled.value);
  return isBlank ? { value: '' } : filled;
}

function isVariable({ property }: Declaration): boolean {
  return property.startsWith('--');
}

function variablesOf(declarations: readonly Declaration[], inherited: Variables, context: Cascade): Variables {
  if (!declarations.some(isVariable)) return inherited;
  const own = new Map(declarations.filter(isVariable).map((declaration) => [declaration.property, declaration]));
  const variables = new Map(inherited);
  // Those that use others are set last, so that `--dark` in a stylesheet can follow `--tint` in an attribute.
  const settle = (name: string): void => {
    const declaration = own.get(name);
    if (!declaration) return;
    own.delete(name);
    for (const [, used = ''] of declaration.value.matchAll(/var\(\s*(--[\w-]+)/g)) settle(used);
    const data = withData(declaration, context);
    variables.set(name, (data && context.resolver.withVariables(data, variables, declaration.span)) ?? { value: '' });
  };
  for (const name of own.keys()) settle(name);
  return variables;
}
