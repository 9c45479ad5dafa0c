import { didYouMean } from '../../diagnostics/suggest.ts';
import { BOOLEAN, NUMBER, TEXT, type Type, UNKNOWN } from '../../formula/value.ts';
import { BLANK_DATUM, type Datum, isYes, keysOf, partOf } from './datum.ts';
import { type Arguments, calledName, compileArguments, evaluateOptions, typesOf } from './expression.ts';
import { type Signature, sharedType } from './functions.ts';
import { compilePath, isKnownName, isThis, pathIn } from './path.ts';
import type { Level, Render, Site, TemplateRun } from './scope.ts';
import { spanOfNode } from './source.ts';

export type CompileProgram = (program: hbs.AST.Program | undefined, site: Site) => Render;

/** A block runs its body once for each level that it gives, and its `{{else}}` if it gives none. */
interface BlockHelper extends Signature {
  readonly isLoop?: boolean;
  types(call: Arguments, parameters: readonly string[], outer: Level<Type>): Level<Type>;
  levels(call: Arguments, parameters: readonly string[], outer: Level<Datum>, run: TemplateRun): Iterable<Level<Datum>>;
}

function subjectOf({ values }: Arguments, level: Level<Datum>, run: TemplateRun): Datum {
  return values[0]?.evaluate(level, run) ?? BLANK_DATUM;
}

function named<T>(parameters: readonly string[], values: readonly T[]): [string, T][] {
  return values.flatMap((value, index) => (parameters[index] === undefined ? [] : [[parameters[index], value]]));
}

function loopTypes(parameters: readonly string[], entry: Type, key: Type): Map<string, Type> {
  return new Map([
    ['@index', NUMBER],
    ['@key', key],
    ['@first', BOOLEAN],
    ['@last', BOOLEAN],
    ...named(parameters, [entry, key]),
  ]);
}

function loopNames(
  parameters: readonly string[],
  entry: Datum,
  key: string | number,
  index: number,
  count: number,
): Map<string, Datum> {
  return new Map([
    ['@index', { value: index }],
    ['@key', { value: key }],
    ['@first', { value: index === 0 }],
    ['@last', { value: index === count - 1 }],
    ...named(parameters, [entry, { value: key }]),
  ]);
}

function holds(call: Arguments, level: Level<Datum>, run: TemplateRun): boolean {
  const { value } = subjectOf(call, level, run);
  const includeZero = call.options.get('includeZero');
  return value === 0 && includeZero ? Boolean(includeZero.evaluate(level, run).value) : isYes(value);
}

function condition(name: string, wanted: boolean): BlockHelper {
  return {
    usage: `{{#${name} cost}}\` or \`{{#${name} (eq role "boss")}}`,
    least: 1,
    most: 1,
    options: ['includeZero'],
    types: (_call, _parameters, outer) => outer,
    levels: (call, _parameters, outer, run) => (holds(call, outer, run) === wanted ? [outer] : []),
  };
}

const IF = condition('if', true);

const EACH: BlockHelper = {
  usage: '{{#each perks}}',
  least: 1,
  most: 1,
  takes: [['list', 'record']],
  isLoop: true,
  types({ values: [subject] }, parameters, outer) {
    const [context, key] = entryTypes(subject?.type ?? UNKNOWN);
    return { outer, context, role: 'parameters', names: loopTypes(parameters, context, key) };
  },
  *levels(call, parameters, outer, run) {
    const subject = subjectOf(call, outer, run);
    const keys = keysOf(subject);
    for (const [index, key] of keys.entries()) {
      const context = partOf(subject, key) ?? BLANK_DATUM;
      yield { outer, context, names: loopNames(parameters, context, key, index, keys.length) };
    }
  },
};

function entryTypes(whole: Type): [entry: Type, key: Type] {
  if (whole.kind === 'list') return [whole.of, NUMBER];
  return whole.kind === 'record' ? [sharedType([...whole.fields.values()]), TEXT] : [UNKNOWN, UNKNOWN];
}

const REPEAT: BlockHelper = {
  usage: '{{#repeat cost}}',
  least: 1,
  most: 1,
  takes: ['number'],
  isLoop: true,
  types: (_call, parameters, outer) => ({ outer, role: 'parameters', names: loopTypes(parameters, NUMBER, NUMBER) }),
  *levels(call, parameters, outer, run) {
    const { value } = subjectOf(call, outer, run);
    const count = typeof value === 'number' ? Math.floor(value) : 0;
    for (let index = 0; index < count; index++)
      yield { outer, names: loopNames(parameters, { value: index }, index, index, count) };
  },
};

const WITH: BlockHelper = {
  usage: '{{#with team}}',
  least: 1,
  most: 1,
  types({ values: [subject] }, parameters, outer) {
    const context = subject?.type ?? UNKNOWN;
    return { outer, context, role: 'parameters', names: new Map(named(parameters, [context])) };
  },
  levels(call, parameters, outer, run) {
    const context = subjectOf(call, outer, run);
    return isYes(context.value) ? [{ outer, context, names: new Map(named(parameters, [context])) }] : [];
  },
};

const LET: BlockHelper = {
  usage: '{{#let x=(calc "cost * 8")}}',
  least: 0,
  most: 0,
  options: 'any',
  types: ({ options }, _parameters, outer) => ({ outer, names: typesOf(options) }),
  levels: ({ options }, _parameters, outer, run) => [{ outer, names: evaluateOptions(options, outer, run) }],
};

const BLOCK_HELPERS = new Map(
  Object.entries({ if: IF, unless: condition('unless', false), each: EACH, repeat: REPEAT, with: WITH, let: LET }),
);

interface BlockCall {
  readonly helper: BlockHelper;
  readonly call: Arguments;
}

function compileOpening(node: hbs.AST.BlockStatement, site: Site): BlockCall | undefined {
  const name = calledName(node);
  const helper = BLOCK_HELPERS.get(name);
  if (helper) {
    const call = compileArguments(node, helper, site);
    return call && { helper, call };
  }
  const path = pathIn(node);
  const [first] = path.parts;
  if (node.params.length > 0 || node.hash || !(first === undefined || path.data || isKnownName(first, site))) {
    return site.host.problems.error('helper-unknown', spanOfNode(site.file, node.path), `unknown block \`#${name}\``, {
      hint: didYouMean(name, BLOCK_HELPERS.keys()),
    });
  }
  // A block named after a value, such as `{{#perks}}`, is the helper that suits the value.
  const subject = compilePath(path, site);
  const { kind } = subject.type;
  if (kind === 'unknown') {
    return site.host.problems.error('helper-unknown', subject.span, `\`#${name}\` could be a test or a loop`, {
      hint: `write \`{{#if ${name}}}\`, \`{{#each ${name}}}\` or \`{{#with ${name}}}\``,
    });
  }
  return {
    helper: kind === 'list' ? EACH : kind === 'boolean' ? IF : WITH,
    call: { values: [subject], options: new Map() },
  };
}

/** The site of a block's body. */
function siteWithin(level: Level<Type>, keepsThis: boolean, site: Site): Site {
  if (level === site.level) return site;
  const parameters = new Map(site.parameters);
  for (const name of level.names.keys()) {
    if (level.role !== 'parameters') parameters.delete(name);
    else if (!name.startsWith('@')) parameters.set(name, level);
  }
  return { ...site, level, parameters, parents: keepsThis ? site.parents : [site.level, ...site.parents] };
}

export function compileBlock(node: hbs.AST.BlockStatement, site: Site, compileProgram: CompileProgram): Render {
  const span = spanOfNode(site.file, node.path);
  const opening = compileOpening(node, site);
  const parameters = node.program?.blockParams ?? [];
  const inside = opening
    ? opening.helper.types(opening.call, parameters, site.level)
    : { outer: site.level, names: new Map(), context: UNKNOWN };
  const keepsThis = !inside.context || (opening?.helper === WITH && isThis(node.params[0] ?? node.path));
  const body = compileProgram(node.program, siteWithin(inside, keepsThis, site));
  const otherwise = compileProgram(node.inverse, site);
  if (!opening) return () => {};
  const { helper, call } = opening;
  return (level, run) => {
    let isEmpty = true;
    for (const inner of helper.levels(call, parameters, level, run)) {
      isEmpty = false;
      if (helper.isLoop) run.budget.spend(1, span, site.host.problems);
      body(inner, run);
    }
    if (isEmpty) otherwise(level, run);
  };
}
