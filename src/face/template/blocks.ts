import { didYouMean } from '../../diagnostics/suggest.ts';
import { BOOLEAN, isList, NUMBER, type Type, UNKNOWN } from '../../formula/value.ts';
import { BLANK, type Datum, isYes, partOf } from './datum.ts';
import { type Arguments, calledName, compileArguments, evaluateOptions, typesOf } from './expression.ts';
import type { Signature } from './functions.ts';
import type { Level, Render, Run, Site } from './scope.ts';
import { spanOfNode } from './source.ts';

export type CompileProgram = (program: hbs.AST.Program | undefined, site: Site) => Render;

/** A block runs its body once for each level that it gives, and its `{{else}}` if it gives none. */
interface BlockHelper extends Signature {
  types(call: Arguments, parameters: readonly string[], outer: Level<Type>): Level<Type>;
  levels(call: Arguments, parameters: readonly string[], outer: Level<Datum>, run: Run): Iterable<Level<Datum>>;
}

function subjectOf({ values }: Arguments, level: Level<Datum>, run: Run): Datum {
  return values[0]?.evaluate(level, run) ?? BLANK;
}

function named<T>(parameters: readonly string[], values: readonly T[]): [string, T][] {
  return values.flatMap((value, index) => (parameters[index] === undefined ? [] : [[parameters[index], value]]));
}

function loopTypes(parameters: readonly string[], entry: Type): Map<string, Type> {
  return new Map([['@index', NUMBER], ['@first', BOOLEAN], ['@last', BOOLEAN], ...named(parameters, [entry, NUMBER])]);
}

function loopNames(parameters: readonly string[], entry: Datum, index: number, count: number): Map<string, Datum> {
  return new Map([
    ['@index', { value: index }],
    ['@first', { value: index === 0 }],
    ['@last', { value: index === count - 1 }],
    ...named(parameters, [entry, { value: index }]),
  ]);
}

function condition(name: string, wanted: boolean): [string, BlockHelper] {
  return [
    name,
    {
      usage: `{{#${name} cost}}\` or \`{{#${name} (eq role "boss")}}`,
      least: 1,
      most: 1,
      options: ['includeZero'],
      types: (_call, _parameters, outer) => outer,
      levels: (call, _parameters, outer, run) => (isYes(subjectOf(call, outer, run).value) === wanted ? [outer] : []),
    },
  ];
}

const BLOCK_HELPERS = new Map<string, BlockHelper>([
  condition('if', true),
  condition('unless', false),
  [
    'each',
    {
      usage: '{{#each perks}}',
      least: 1,
      most: 1,
      takes: ['list'],
      types({ values: [list] }, parameters, outer) {
        const context = list?.type.kind === 'list' ? list.type.of : UNKNOWN;
        return { outer, context, names: loopTypes(parameters, context) };
      },
      *levels(call, parameters, outer, run) {
        const list = subjectOf(call, outer, run);
        const count = isList(list.value) ? list.value.length : 0;
        for (let index = 0; index < count; index++) {
          const context = partOf(list, index) ?? BLANK;
          yield { outer, context, names: loopNames(parameters, context, index, count) };
        }
      },
    },
  ],
  [
    'repeat',
    {
      usage: '{{#repeat cost}}',
      least: 1,
      most: 1,
      takes: ['number'],
      types: (_call, parameters, outer) => ({ outer, names: loopTypes(parameters, NUMBER) }),
      *levels(call, parameters, outer, run) {
        const { value } = subjectOf(call, outer, run);
        const count = typeof value === 'number' ? Math.floor(value) : 0;
        for (let index = 0; index < count; index++)
          yield { outer, names: loopNames(parameters, { value: index }, index, count) };
      },
    },
  ],
  [
    'with',
    {
      usage: '{{#with team}}',
      least: 1,
      most: 1,
      types({ values: [subject] }, parameters, outer) {
        const context = subject?.type ?? UNKNOWN;
        return { outer, context, names: new Map(named(parameters, [context])) };
      },
      levels(call, parameters, outer, run) {
        const context = subjectOf(call, outer, run);
        return isYes(context.value) ? [{ outer, context, names: new Map(named(parameters, [context])) }] : [];
      },
    },
  ],
  [
    'let',
    {
      usage: '{{#let x=(calc "cost * 8")}}',
      least: 0,
      most: 0,
      options: 'any',
      types: ({ options }, _parameters, outer) => ({ outer, names: typesOf(options) }),
      levels: ({ options }, _parameters, outer, run) => [{ outer, names: evaluateOptions(options, outer, run) }],
    },
  ],
]);

export function compileBlock(node: hbs.AST.BlockStatement, site: Site, compileProgram: CompileProgram): Render {
  const { problems } = site.host;
  const name = calledName(node);
  const span = spanOfNode(site.file, node.path);
  const helper = BLOCK_HELPERS.get(name);
  if (!helper) {
    problems.error('helper-unknown', span, `unknown block \`#${name}\``, {
      hint: didYouMean(name, BLOCK_HELPERS.keys()),
    });
  }
  const call = helper && compileArguments(node, helper, site);
  const parameters = node.program?.blockParams ?? [];
  const inside = call
    ? helper.types(call, parameters, site.level)
    : { outer: site.level, names: new Map(), context: UNKNOWN };
  const body = compileProgram(node.program, { ...site, level: inside });
  const otherwise = compileProgram(node.inverse, site);
  const cost = name === 'each' || name === 'repeat' ? 1 : 0;
  return (level, run) => {
    if (!call) return;
    let isEmpty = true;
    for (const inner of helper.levels(call, parameters, level, run)) {
      isEmpty = false;
      run.budget.spend(cost, span, problems);
      body(inner, run);
    }
    if (isEmpty) otherwise(level, run);
  };
}
