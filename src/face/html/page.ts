import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { checkDeclarationCount } from '../css/declarations.ts';
import { declarationCount, type Rule } from '../css/sheet.ts';
import type { TemplateOutput } from '../template/output.ts';
import { type Stylesheets, WRAPPERS } from './sheets.ts';
import { hasSlot, isTag, type LocatedText, parseHtml, type SkeletonTag } from './skeleton.ts';
import { checkTag } from './tags.ts';

/** What all rows that take the same branches of a template share. */
export interface TemplatePage {
  readonly root: SkeletonTag;
  /** By specificity, and in order within that. */
  readonly rules: readonly Rule[];
}

/** Parses a template's output, gathers its stylesheets and finds its root. `start` is the template's own place. */
export function readPage(
  output: TemplateOutput,
  start: Span,
  sheets: Stylesheets,
  problems: Problems,
): TemplatePage | undefined {
  const [errorsBefore, faultsBefore] = [problems.errorCount, sheets.faults];
  const found = new Set<readonly Rule[]>();

  function printed(nodes: readonly (SkeletonTag | LocatedText)[], isInSvg: boolean): (SkeletonTag | LocatedText)[] {
    return nodes.flatMap((node) => {
      if (!isTag(node)) return node;
      if (node.name === 'style' || node.name === 'link') found.add(sheets.rulesOf(node));
      if (['style', 'link', 'meta', 'title'].includes(node.name)) return [];
      if (WRAPPERS.has(node.name)) return printed(node.children, false);
      if (!checkWellFormed(node, problems) || (!isInSvg && !checkTag(node.name, node.span, problems))) return [];
      const children = printed(node.children, isInSvg || node.name === 'svg');
      return { ...node, children: node.name === 'table' ? withTableBody(children) : children };
    });
  }

  const parsed = parseHtml(output.html, (offset, length) => output.spanAt(offset, length) ?? start, problems);
  const [root, extra] = printed(parsed ?? [], false).filter((node) => isTag(node) || node.text.trim() !== '');
  const rules = [...found].flat().sort((a, b) => a.specificity - b.specificity);
  checkDeclarationCount(declarationCount(rules), start, problems);
  if (problems.errorCount > errorsBefore || sheets.faults > faultsBefore) return undefined;
  if (root && isTag(root) && !extra) return { root, rules };
  const stray = root && isTag(root) ? extra : root;
  const span = stray && (isTag(stray) ? stray.span : stray.locate(stray.text.search(/\S/)));
  const message = stray ? 'this is outside the template’s outermost element' : 'this template gives no element';
  return problems.error('template-root', span ?? start, message, {
    hint: 'put everything but the `<style>` inside one `<div>`, which becomes the piece',
  });
}

/** As in a browser, rows that stand straight in a table get a `<tbody>`. */
function withTableBody(nodes: readonly (SkeletonTag | LocatedText)[]): (SkeletonTag | LocatedText)[] {
  const children: (SkeletonTag | LocatedText)[] = [];
  let body: SkeletonTag | undefined;
  for (const node of nodes) {
    if (isTag(node) && node.name !== 'tr') body = undefined;
    else if (isTag(node) && !body) {
      body = { ...node, name: 'tbody', attributes: new Map(), children: [] };
      children.push(body);
    }
    (body?.children ?? children).push(node);
  }
  return children;
}

function checkWellFormed({ name, span, attributes, isUnclosed }: SkeletonTag, problems: Problems): boolean {
  const built = hasSlot(name) ? span : [...attributes].find(([attribute]) => hasSlot(attribute))?.[1].span;
  if (built) {
    problems.error('html-misplaced', built, 'data cannot name an element or an attribute', {
      hint: 'put it in an attribute’s value, between quotes, or choose with `{{#if}}`',
    });
  } else if (isUnclosed) {
    problems.error('html-misplaced', span, `\`<${name}>\` is never closed`, {
      hint: `add \`</${name}>\`; an element inside it may have taken its closing tag`,
    });
  }
  return !built && !isUnclosed;
}
