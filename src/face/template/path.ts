import { describeSpan, type Span } from '../../diagnostics/diagnostic.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { describeType, isRecord, NUMBER, type Type, UNKNOWN } from '../../formula/value.ts';
import { BLANK, type Datum, partOf } from './datum.ts';
import { BUNDLED_TEMPLATES } from './find.ts';
import type { Expression, Level, Site } from './scope.ts';
import { spanOfNode } from './source.ts';

/** A name such as `cost`, `team.color`, `../name`, `this` or `@index`. */
export function compilePath(node: hbs.AST.PathExpression, site: Site): Expression {
  const span = spanOfNode(site.file, node);
  const isRoot = node.data && node.parts[0] === 'root';
  const startsAtContext = isRoot || node.parts.length === 0 || /^(this[./]|\.\/)/.test(node.original);
  const [first = '', ...others] = node.parts;
  const name = node.data ? `@${first}` : first;
  const steps = startsAtContext && !isRoot ? node.parts : others;
  const hops = isRoot ? Number.POSITIVE_INFINITY : node.depth;

  const from = outward(site.level, hops);
  let type = startsAtContext ? contextOf(from) : typeOfName(from, name);
  if (!type) return { type: reportUnknown(name, from, span, site), span, evaluate: () => BLANK };
  for (const step of steps) type = typeOfPart(type, step, span, site);

  return {
    type,
    span,
    evaluate(level, run) {
      const start = outward(level, hops);
      let datum = startsAtContext
        ? contextOf(start)
        : valueOfName(start, name, () => reportUnknown(name, from, span, site));
      for (const step of steps) {
        const isVersion = step === 'version' && datum?.value === site.host.game.record;
        if (isVersion) run.readsVersion = true;
        datum = isVersion && run.hidesVersion ? BLANK : datum && partOf(datum, step);
      }
      if (!datum) run.isIncomplete = true;
      return datum ?? BLANK;
    },
  };
}

/** Each `../` leaves one block that changed `this`. The row is as far out as it goes. */
function outward<T>(level: Level<T>, hops: number): Level<T> {
  let [reached, left] = [level, hops];
  for (let at = level; left > 0 && at.outer; at = at.outer) {
    if (at.context === undefined) continue;
    reached = at.outer;
    left -= 1;
  }
  return reached;
}

function contextOf<T>(level: Level<T> | undefined): T | undefined {
  return level && (level.context ?? contextOf(level.outer));
}

function typeOfName(level: Level<Type> | undefined, name: string): Type | undefined {
  if (!level) return undefined;
  const { names, context, outer } = level;
  const own = names.get(name) ?? (context?.kind === 'record' ? context.fields.get(name) : undefined);
  return own ?? (context?.kind === 'unknown' ? UNKNOWN : typeOfName(outer, name));
}

function valueOfName(innermost: Level<Datum>, name: string, onMissing: () => void): Datum | undefined {
  let hasBlankContext = false;
  for (let level: Level<Datum> | undefined = innermost; level; level = level.outer) {
    const named = level.names.get(name);
    if (named) return named;
    const { context } = level;
    if (context && isRecord(context.value) && context.value.type.fields.has(name)) return partOf(context, name);
    hasBlankContext ||= context?.value === null;
  }
  if (!hasBlankContext) onMissing();
  return BLANK;
}

function namesAt(level: Level<Type> | undefined): string[] {
  if (!level) return [];
  const fields = level.context?.kind === 'record' ? level.context.fields.keys() : [];
  return [...fields, ...level.names.keys(), ...namesAt(level.outer)];
}

function reportUnknown(name: string, level: Level<Type>, span: Span, { host, calls }: Site): Type {
  const call = calls.at(-1);
  if (call && span.file.startsWith(BUNDLED_TEMPLATES) && !call.span.file.startsWith(BUNDLED_TEMPLATES)) {
    host.problems.error('helper-argument', call.span, `this partial needs \`${name}\``, {
      hint: `add \`${name}=...\``,
    });
    return UNKNOWN;
  }
  const known = namesAt(level).filter((other) => other.startsWith('@') === name.startsWith('@'));
  const ofGame = host.game.record.type.fields.has(name) ? `write \`game.${name}\`` : undefined;
  const optional = call && `pass \`${name}=...\` to this partial, or give it \`{{defaults ${name}=""}}\``;
  host.problems.error('template-name-unknown', span, `unknown field \`${name}\``, {
    hint: ofGame ?? didYouMean(name, known, optional),
    notes: call && [`in the partial used at ${describeSpan(call.span)}`],
  });
  return UNKNOWN;
}

function typeOfPart(type: Type, step: string, span: Span, { host }: Site): Type {
  if (type.kind === 'unknown') return UNKNOWN;
  if (type.kind === 'list' && step === 'length') return NUMBER;
  if (type.kind === 'list' && /^\d+$/.test(step)) return type.of;
  const found = type.kind === 'record' ? type.fields.get(step) : undefined;
  if (found) return found;
  if (type.kind === 'record') {
    const hint = didYouMean(step, type.fields.keys());
    host.problems.error('template-name-unknown', span, `unknown field \`${step}\``, { hint });
  } else {
    host.problems.error('template-name-unknown', span, `${describeType(type)} has no field \`${step}\``, {
      hint: type.kind === 'list' ? 'go through the list with `{{#each}}`' : `remove \`.${step}\``,
    });
  }
  return UNKNOWN;
}
