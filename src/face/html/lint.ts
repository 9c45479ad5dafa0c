import { type Declaration, readDeclarations } from '../css/declarations.ts';
import { Resolver } from '../css/resolver.ts';
import { pictureAt } from '../template/find.ts';
import { SLOT_START } from '../template/output.ts';
import type { Host } from '../template/scope.ts';
import type { TemplateFile } from '../template/source.ts';
import { type Stylesheets, WRAPPERS } from './sheets.ts';
import { hasSlot, isTag, type LocatedText, parseHtml, type SkeletonTag } from './skeleton.ts';
import { checkAttributeName, checkAttributeValue, checkTag, SVG_TAGS } from './tags.ts';

/** The file with each Handlebars tag blotted out, so that offsets hold and every branch is there at once. */
function withoutTags(file: TemplateFile): string {
  const characters = file.text.split('');
  characters.fill(SLOT_START);
  const keepContent = (program: hbs.AST.Program | undefined): void => {
    for (const statement of program?.body ?? []) {
      const { program: body, inverse } = statement as hbs.AST.BlockStatement;
      keepContent(body);
      keepContent(inverse);
      if (statement.type !== 'ContentStatement' && statement.type !== 'CommentStatement') continue;
      for (let at = file.offsetOf(statement.loc.start); at < file.offsetOf(statement.loc.end); at++) {
        characters[at] = statement.type === 'CommentStatement' ? ' ' : file.text.charAt(at);
      }
    }
  };
  keepContent(file.program);
  return characters.join('');
}

/** Checks all the HTML and CSS that is typed in a template, whether or not any row reaches it. */
export function lintTemplate(file: TemplateFile, sheets: Stylesheets, host: Host): void {
  const { problems } = host;
  const resolver = new Resolver(host, { width: 1, height: 1 });

  function checkValues(declarations: readonly Declaration[]): void {
    for (const declaration of declarations) if (declaration.isConstant) resolver.constant(declaration);
  }

  function checkAttributes({ name: tag, attributes }: SkeletonTag): void {
    for (const [name, { text, locate, span }] of attributes) {
      // What follows a blot inside a tag may belong to another branch.
      if (hasSlot(name)) continue;
      if (tag !== 'svg') checkAttributeName(name, span, problems);
      if (name === 'style') checkValues(readDeclarations(text, locate, problems));
      else if (hasSlot(text)) continue;
      else if (name === 'src' && tag === 'img') pictureAt(text, locate(0, text.length), undefined, host);
      else checkAttributeValue(name, text, span, problems);
    }
  }

  function check(node: SkeletonTag | LocatedText): void {
    if (!isTag(node)) return;
    if (node.name === 'style' || node.name === 'link') {
      // A stylesheet that Handlebars builds can only be read once it is built.
      const isBuilt = node.children.some((child) => !isTag(child) && hasSlot(child.text));
      const rules = isBuilt || hasSlot(node.attributes.get('href')?.text ?? '') ? [] : sheets.rulesOf(node);
      for (const { declarations } of rules) checkValues(declarations);
      return;
    }
    const isSvgPart = [...SVG_TAGS].some((tag) => tag.toLowerCase() === node.name.toLowerCase());
    if (isSvgPart || node.name === 'title' || node.name === 'meta') return;
    if (!WRAPPERS.has(node.name) && !hasSlot(node.name)) {
      if (!checkTag(node.name, node.span, problems)) return;
      checkAttributes(node);
    }
    if (node.name !== 'svg') node.children.forEach(check);
  }

  parseHtml(withoutTags(file), file.spanAt, problems)?.forEach(check);
}
