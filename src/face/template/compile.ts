import { LIMITS } from '../../diagnostics/limits.ts';
import { formatValue, isFigures } from '../../formula/format.ts';
import type { Type } from '../../formula/value.ts';
import { compileBlock } from './blocks.ts';
import { exceed, TemplateBudget } from './budget.ts';
import { wordsOf } from './datum.ts';
import { calledName, compileCall, deeper } from './expression.ts';
import { compilePartial, inlineName, isDefaults, withInlinePartials } from './partials.ts';
import { compilePath, pathIn } from './path.ts';
import { compilePrinter } from './printers.ts';
import type { Host, Level, Render, Site } from './scope.ts';
import { spanOfNode, type TemplateFile, textOfNode } from './source.ts';

/** A tag costs this share of a loop turn, so that a long body cannot make a permitted loop slow. */
const COST_OF_TAG = 0.02;

/**
 * Checks a template against the names that it will see, and turns it into a function. Handlebars only parses: its
 * own compiler would make JavaScript out of a stranger's text, and could not say which field a word came from.
 * Both this and the function throw `OverLimit`.
 */
export function compileTemplate(file: TemplateFile, level: Level<Type>, host: Host): Render {
  return compileProgram(file.program, {
    host,
    file,
    level,
    parameters: new Map(),
    parents: [],
    calls: [],
    inlines: new Map(),
    depth: 0,
    budget: new TemplateBudget(),
  });
}

function compileProgram(program: hbs.AST.Program | undefined, outer: Site): Render {
  const [first] = program?.body ?? [];
  if (!program || !first) return () => {};
  const { problems } = outer.host;
  const span = spanOfNode(outer.file, first);
  const site = withInlinePartials(program, deeper(outer, span));
  const cost = program.body.length * COST_OF_TAG;
  site.budget.spend(cost, span, problems);
  const steps = program.body.flatMap((statement) => compileStatement(statement, site) ?? []);
  return (level, run) => {
    run.budget.spend(cost, span, problems);
    for (const step of steps) step(level, run);
    if (run.output.html.length > LIMITS.textFileBytes.most)
      exceed(problems, 'textFileBytes', span, 'loop over fewer things');
  };
}

function compileStatement(statement: hbs.AST.Statement, site: Site): Render | undefined {
  switch (statement.type) {
    case 'ContentStatement':
      return compileContent(statement as hbs.AST.ContentStatement, site);
    case 'MustacheStatement':
      return isDefaults(statement) ? undefined : compileTag(statement as hbs.AST.MustacheStatement, site);
    case 'BlockStatement':
      return compileBlock(statement as hbs.AST.BlockStatement, site, compileProgram);
    case 'PartialStatement':
    case 'PartialBlockStatement':
      return compilePartial(statement as hbs.AST.PartialStatement, site, compileProgram);
    default:
      if (statement.type === 'CommentStatement' || inlineName(statement) !== undefined) return undefined;
      return site.host.problems.error(
        'template-syntax',
        spanOfNode(site.file, statement),
        'decorators are not supported',
        {
          hint: 'the only tag with a star is `{{#*inline "name"}}`',
        },
      );
  }
}

function compileContent(node: hbs.AST.ContentStatement, { file }: Site): Render {
  // `value` has lost the white space that Handlebars strips; `original` has not.
  const stripped = Math.max(0, String(node.original).indexOf(node.value));
  const stretch = { text: node.value, source: file, offset: file.offsetOf(node.loc.start) + stripped };
  return (_level, run) => run.output.copy(stretch);
}

function compileTag(node: hbs.AST.MustacheStatement, site: Site): Render | undefined {
  const span = spanOfNode(site.file, node);
  const name = calledName(node);
  if (!node.escaped) {
    site.host.problems.error('template-raw', span, 'three braces would let data be read as HTML', {
      hint: node.params.length > 0 ? 'use two braces' : `write \`{{rich ${name}}}\` for bold, italics and icons`,
    });
  }
  // With no arguments a name is always a field, so a column may be called `icon`, `range` or `list`.
  const isCall = node.params.length > 0 || node.hash !== undefined;
  const printer = isCall ? compilePrinter(name, node, site) : undefined;
  if (printer) return printer;
  const expression = isCall ? compileCall(node, site) : compilePath(pathIn(node), site);
  const typed = textOfNode(site.file, node);
  return (level, run) => {
    const { value, origin } = expression.evaluate(level, run);
    const figures = isFigures(value) ? wordsOf({ value, origin }, site.host.game.words) : undefined;
    run.output.print({ kind: 'text', text: formatValue(value), figures, span, origin, value, row: run.row, typed });
  };
}
