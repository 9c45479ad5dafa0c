import type { Span } from '../../diagnostics/diagnostic.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { formatValue } from '../../formula/format.ts';
import type { Type } from '../../formula/value.ts';
import type { CompileProgram } from './blocks.ts';
import { exceed } from './budget.ts';
import type { Datum } from './datum.ts';
import { calledName, compileExpression, compileOptions, evaluateOptions, typesOf } from './expression.ts';
import { spanOfOrigin } from './output.ts';
import { isThis } from './path.ts';
import type { Expression, Level, Render, Site, TemplateRun } from './scope.ts';
import { spanOfNode, type TemplateFile } from './source.ts';

type PartialNode = hbs.AST.PartialStatement | hbs.AST.PartialBlockStatement;

const HANDED_CONTENT = '@partial-block';

export function compilePartial(node: PartialNode, site: Site, compileProgram: CompileProgram): Render {
  const render = compileByName(node, site, compileProgram);
  const text = 'indent' in node ? node.indent : '';
  if (!text) return render;
  const indentation = { text, source: site.file, offset: site.file.offsetOf(node.loc.start) - text.length };
  return (level, run) => run.output.indented(indentation, () => render(level, run));
}

function compileByName(node: PartialNode, site: Site, compileProgram: CompileProgram): Render {
  const span = spanOfNode(site.file, node.name);
  const byName = new Map<string, Render>();
  const instance = (name: string, at: Span): Render => {
    const render = byName.get(name) ?? compileInstance(node, name, at, site, compileProgram);
    byName.set(name, render);
    return render;
  };
  if (node.name.type === 'SubExpression') {
    const chosen = compileExpression(node.name, site);
    return (level, run) => {
      const { value, origin } = chosen.evaluate(level, run);
      if (value === null) return;
      const name = formatValue(value);
      const isKnown = site.inlines.has(name) || site.host.partial(name, span, origin && spanOfOrigin(origin));
      if (isKnown) instance(name, span)(level, run);
      else run.isIncomplete = true;
    };
  }
  const name = String(node.name.original);
  if (name === HANDED_CONTENT) return compileHanded(node, site, compileProgram);
  const program = (site.inlines.get(name) ?? site.host.partial(name, span))?.program;
  // A partial that uses itself is unfolded only as far as a row takes it.
  if (site.calls.some((call) => call.program === program)) return (level, run) => instance(name, span)(level, run);
  return instance(name, span);
}

/** What a partial's tag lays over the names around it: a new `this`, arguments, both or neither. */
interface Passed {
  readonly level: Level<Type>;
  readonly changesThis: boolean;
  enter(level: Level<Datum>, run: TemplateRun): Level<Datum>;
}

function compilePassed(node: PartialNode, site: Site): Passed {
  const given = compileOptions(node.hash, site);
  const [subject, extra] = node.params;
  if (extra) {
    site.host.problems.error(
      'helper-argument',
      spanOfNode(site.file, extra),
      'a partial takes one value without a name',
      {
        hint: 'name the others, as in `{{> badge team value=cost}}`',
      },
    );
  }
  const context = subject && !isThis(subject) ? compileExpression(subject, site) : undefined;
  return {
    level: { outer: site.level, role: 'arguments', names: typesOf(given), context: context?.type },
    changesThis: context !== undefined,
    enter: (outer, run) => ({
      outer,
      names: evaluateOptions(given, outer, run),
      context: context?.evaluate(outer, run),
    }),
  };
}

/** The content sees the partial's names as well as its own, but files, parameters and `../` go by where it was written. */
function compileHanded(node: PartialNode, site: Site, compileProgram: CompileProgram): Render {
  const { program, site: written } = site.handed ?? { program: 'program' in node ? node.program : undefined, site };
  site.budget.spend(1, spanOfNode(site.file, node), site.host.problems);
  const { level, enter } = compilePassed(node, site);
  let isMoved = false;
  for (let at: Level<Type> | undefined = level; at && at !== written.level; at = at.outer) {
    isMoved ||= at.context !== undefined || (at.role === 'arguments' && at.names.size > 0);
  }
  const parents = isMoved ? [written.level, ...written.parents] : written.parents;
  const body = compileProgram(program, { ...written, level, parents, depth: site.depth });
  return (outer, run) => body(enter(outer, run), run);
}

function compileInstance(
  node: PartialNode,
  name: string,
  span: Span,
  site: Site,
  compileProgram: CompileProgram,
): Render {
  const { problems } = site.host;
  const passed = compilePassed(node, site);
  const file = site.inlines.get(name) ?? site.host.partial(name, span);
  if (!file) {
    return (_level, run) => {
      run.isIncomplete = true;
    };
  }
  if (site.calls.length >= LIMITS.partialDepth.most) {
    exceed(problems, 'partialDepth', span, 'a partial that uses itself needs an `{{#if}}` that stops it');
  }
  site.budget.spend(1, span, problems);
  checkArgumentsAreUsed(node, file, site);

  const inside: Site = {
    ...('program' in node ? withInlinePartials(node.program, site) : site),
    file,
    level: passed.level,
    parameters: new Map(),
    parents: passed.changesThis ? [site.level, ...site.parents] : site.parents,
    calls: [...site.calls, { program: file.program, span }],
    handed: 'program' in node ? { program: node.program, site } : site.handed,
  };
  const defaults = compileDefaults(inside);
  const level: Level<Type> = { outer: passed.level, role: 'arguments', names: typesOf(defaults) };
  const body = compileProgram(file.program, { ...inside, level });
  return (caller, run) => {
    run.budget.spend(1, span, problems);
    const outer = passed.enter(caller, run);
    body({ outer, names: evaluateOptions(defaults, outer, run) }, run);
  };
}

export function inlineName(statement: hbs.AST.Statement): string | undefined {
  const block = statement as hbs.AST.BlockStatement;
  if (statement.type !== 'DecoratorBlock' || calledName(block) !== 'inline') return undefined;
  return (block.params[0] as hbs.AST.StringLiteral | undefined)?.value;
}

export function withInlinePartials(program: hbs.AST.Program, site: Site): Site {
  const defined = program.body.flatMap((statement): [string, TemplateFile][] => {
    const name = inlineName(statement);
    return name === undefined ? [] : [[name, { ...site.file, program: (statement as hbs.AST.BlockStatement).program }]];
  });
  return defined.length === 0 ? site : { ...site, inlines: new Map([...site.inlines, ...defined]) };
}

export function isDefaults(statement: hbs.AST.Statement): statement is hbs.AST.MustacheStatement {
  const tag = statement as hbs.AST.MustacheStatement;
  return statement.type === 'MustacheStatement' && calledName(tag) === 'defaults' && tag.hash !== undefined;
}

function compileDefaults(site: Site): Map<string, Expression> {
  const pairs = site.file.program.body.filter(isDefaults).flatMap(({ hash }) => hash.pairs);
  return new Map(
    pairs
      .filter(({ key }) => !site.level.names.has(key))
      .map(({ key, value }) => [key, compileExpression(value, site)]),
  );
}

/** A misspelt optional argument would otherwise leave its default quietly in force. */
function checkArgumentsAreUsed(node: PartialNode, file: TemplateFile, site: Site): void {
  if (!node.hash || /\{\{~?#?>/.test(file.text)) return;
  const tags = file.text
    .split('{{')
    .slice(1)
    .map((rest) => rest.split('}}', 1)[0]);
  const words = new Set(tags.join(' ').match(/[\p{L}\d_]+/gu));
  for (const pair of node.hash.pairs) {
    if (pair.key.split('-').every((word) => words.has(word))) continue;
    site.host.problems.error(
      'helper-argument',
      spanOfNode(site.file, pair),
      `this partial does not use \`${pair.key}\``,
      {
        hint: didYouMean(pair.key, words, 'remove it'),
      },
    );
  }
}
