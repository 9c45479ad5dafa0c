import type { Located } from '../../diagnostics/diagnostic.ts';
import type { Block, Directive } from '../../markup/tree.ts';
import type { SourceEntry } from '../../source/node.ts';
import { parseYaml } from '../../source/yaml.ts';
import type { BookBlock } from '../book.ts';
import type { Context } from '../compile/context.ts';
import { entriesOf, invalid, Options } from '../compile/options.ts';

export interface DirectiveKind {
  readonly options: readonly string[];
  /** Absent where it takes none. */
  readonly label?: 'optional' | { readonly example: string };
  readonly body?: 'options' | 'markdown' | 'required markdown';
  run(call: DirectiveCall, context: Context): BookBlock[];
}

export interface DirectiveCall {
  readonly label?: Located;
  readonly options: Options;
  readonly blocks?: readonly Block[];
}

/** Checks a directive's shape against its kind, and gathers its options from the braces and the body. */
export function directiveCallOf(
  directive: Directive,
  kind: DirectiveKind,
  context: Context,
): DirectiveCall | undefined {
  const { name, body, span } = directive;
  const label = directive.label?.value.trim() ? directive.label : undefined;
  const fault = (message: string, hint: string): undefined =>
    context.problems.error('directive-invalid', span, `\`::${name}\` ${message}`, { hint });
  const inBody = body && kind.body === 'options' ? entriesIn(body.raw, context) : [];
  const options = new Options(
    [...entriesOf(directive), ...(inBody ?? [])],
    [...kind.options, 'span'],
    `\`::${name}\``,
    span,
    context,
  );

  if (label && !kind.label) fault('takes no label', `remove \`[${label.value}]\`; for a heading, write one above it`);
  if (body && !kind.body) fault('takes no body', `write it on one line with two colons, as \`::${name}\``);
  if (!label && typeof kind.label === 'object')
    return fault('needs a label', `write \`::${name}[${kind.label.example}]\``);
  if (!body && kind.body === 'required markdown') {
    return fault('needs a body', `start it with three colons, and end it with a line that holds only \`:::\``);
  }
  return inBody && { label, options, blocks: kind.body === 'options' ? undefined : body?.blocks };
}

function entriesIn(raw: Located, context: Context): readonly SourceEntry[] | undefined {
  if (raw.value.trim() === '') return [];
  context.scope.shared.observer?.book({ kind: 'yaml', ...raw });
  const node = parseYaml(raw.value, raw.span, context.problems);
  if (!node || node.kind === 'map') return node?.entries;
  const hint = 'write lines such as `caption: The first turn`';
  return invalid(node.span, 'this body holds options, not text', hint, context);
}
