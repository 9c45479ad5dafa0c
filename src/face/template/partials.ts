import type { Span } from '../../diagnostics/diagnostic.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { formatValue } from '../../formula/format.ts';
import type { CompileProgram } from './blocks.ts';
import { exceed } from './budget.ts';
import type { Datum } from './datum.ts';
import { calledName, compileExpression, compileOptions, evaluateOptions, typesOf } from './expression.ts';
import { spanOfOrigin } from './output.ts';
import type { Expression, Level, Render, Site } from './scope.ts';
import { spanOfNode, type TemplateFile } from './source.ts';

type PartialNode = hbs.AST.PartialStatement | hbs.AST.PartialBlockStatement;

const HANDED_CONTENT = '@partial-block';

export function compilePartial(node: PartialNode, site: Site, compileProgram: CompileProgram): Render {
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

/** The content sees the partial's names as well as its own, but finds files from where it was written. */
function compileHanded(node: PartialNode, site: Site, compileProgram: CompileProgram): Render {
  if (!site.handed) return compileProgram('program' in node ? node.program : undefined, site);
  site.budget.spend(1, spanOfNode(site.file, node), site.host.problems);
  return compileProgram(site.handed.program, { ...site.handed.site, level: site.level, depth: site.depth });
}

function compileInstance(
  node: PartialNode,
  name: string,
  span: Span,
  site: Site,
  compileProgram: CompileProgram,
): Render {
  const { problems } = site.host;
  const given = compileOptions(node.hash, site);
  const context = node.params[0] && compileExpression(node.params[0], site);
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

  const outer = { outer: site.level, names: typesOf(given), context: context?.type };
  const inside: Site = {
    ...site,
    file,
    level: outer,
    calls: [...site.calls, { program: file.program, span }],
    handed: 'program' in node ? { program: node.program, site } : site.handed,
  };
  const defaults = compileDefaults(inside, given);
  const body = compileProgram(file.program, { ...inside, level: { outer, names: typesOf(defaults) } });
  return (level, run) => {
    run.budget.spend(1, span, problems);
    const passed: Level<Datum> = {
      outer: level,
      names: evaluateOptions(given, level, run),
      context: context?.evaluate(level, run),
    };
    body({ outer: passed, names: evaluateOptions(defaults, passed, run) }, run);
  };
}

export function isDefaults(statement: hbs.AST.Statement): statement is hbs.AST.MustacheStatement {
  const tag = statement as hbs.AST.MustacheStatement;
  return statement.type === 'MustacheStatement' && calledName(tag) === 'defaults' && tag.hash !== undefined;
}

function compileDefaults(site: Site, given: ReadonlyMap<string, Expression>): Map<string, Expression> {
  const pairs = site.file.program.body.filter(isDefaults).flatMap(({ hash }) => hash.pairs);
  return new Map(
    pairs.filter(({ key }) => !given.has(key)).map(({ key, value }) => [key, compileExpression(value, site)]),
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
