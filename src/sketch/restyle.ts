// Gives one element other CSS values, and no other element: in its own rule if it has one, and else in a new one.
import { insertion, lineBreakNear } from '../source/edit/splice.ts';
import { type Cut, cutsIn, indentAt, newLineAt, Refusal, removal, withAttribute } from './draft.ts';
import { attributeOf, classesOf, isPrinted, type Node, type TypedTemplate } from './outline.ts';
import {
  type AppliedDeclaration,
  appliedDeclarationsOf,
  freshClass,
  isOwnRule,
  isSharedClass,
  isSteady,
  ruleFileOf,
  typedRuleOf,
  winnerOf,
} from './rules.ts';
import { covers, longhandRangeIn, sharesLonghand } from './shorthands.ts';
import { type DrawnElement, placeOf, type Study } from './study.ts';
import { type Revision, revised, type TypedDeclarations, type TypedRule } from './typed-css.ts';

export type StyleValues = Readonly<Record<string, string | null>>;

const LONGEST_LINE = 120;

/** What undoes a value that another rule gives. Any property that is not here takes `initial`. */
const RESETS: readonly (readonly [RegExp, string])[] = [
  [/^(?:left|top|right|bottom|width|height|z-index)$/, 'auto'],
  [/^(?:margin|padding|gap|border-radius|min-width|min-height)$/, '0'],
  [
    /^(?:rotate|translate|border|background|max-width|max-height|(?:text|box)-shadow|text-transform|clip-path)$/,
    'none',
  ],
  [/^(?:white-space|font-style|align-content)$/, 'normal'],
  [/^position$/, 'static'],
];

export function restyled(study: Study, part: DrawnElement, values: StyleValues): Cut[] {
  const settings = appliedDeclarationsOf(study, part);
  const isOwn = ({ rule, block, typed }: AppliedDeclaration): boolean =>
    typed !== undefined && (rule ? isOwnRule(study, part, rule) : study.isEditable(block?.outline.file ?? ''));
  const ownRule = settings.findLast((setting) => setting.rule && isOwn(setting) && isSteady(setting.rule, part))?.rule;
  const ownBlock = ownRule && typedRuleOf(study, ownRule);
  const revisions = new Map<TypedDeclarations, Revision>();
  const revisionOf = (block: TypedDeclarations): Revision => {
    const revision: Revision = revisions.get(block) ?? { changed: new Map(), added: [] };
    revisions.set(block, revision);
    return revision;
  };
  const fresh: { line: string; rival?: AppliedDeclaration }[] = [];

  function set(property: string, value: string, rival: AppliedDeclaration | undefined): void {
    const { block, typed, rule, declaration } = rival ?? {};
    const line = `${property}: ${value}${declaration?.isImportant ? ' !important' : ''}`;
    if (rival && block && typed && isOwn(rival)) {
      const { changed, added } = revisionOf(block);
      const old = changed.has(typed) ? changed.get(typed) : block.outline.slice(typed.value);
      const isPlain = typed.property === property || !old?.includes('{{');
      const [start, end] = (old && isPlain && longhandRangeIn(typed.property, old, property)) || [];
      if (old && start !== undefined) changed.set(typed, old.slice(0, start) + value + old.slice(end));
      else {
        for (const other of block.declarations) if (covers(property, other.property)) changed.set(other, null);
        added.push(line);
      }
    } else if (rival && !rule) fresh.push({ line: `${property}: ${value} !important`, rival });
    else if (ownRule && ownBlock && (!rule || study.face.rules.indexOf(rule) < study.face.rules.indexOf(ownRule)))
      revisionOf(ownBlock).added.push(line);
    else fresh.push({ line, rival });
  }

  for (const [property, value] of Object.entries(values)) {
    checkValue(property, value ?? '');
    if (value !== null) {
      set(property, value, winnerOf(settings, property));
      continue;
    }
    const given = settings.filter(({ declaration }) => sharesLonghand(declaration.property, property));
    const dropped = given.filter((setting) => isOwn(setting) && covers(property, setting.declaration.property));
    for (const { block, typed } of dropped) if (block && typed) revisionOf(block).changed.set(typed, null);
    const left = given.findLast((setting) => !dropped.includes(setting) && setting.rule?.specificity !== 0);
    if (left) set(property, RESETS.find(([names]) => names.test(property))?.[1] ?? 'initial', left);
  }
  const cuts = [...revisions].flatMap(([block, revision]) => revisedBlock(part.node, block, revision));
  return fresh.length === 0 ? cuts : [...cuts, ...newRule(study, part, fresh)];
}

/** A value that could end its declaration, rule or attribute would change more than it says. */
function checkValue(property: string, value: string): void {
  if (/^-{0,2}[a-z][\w-]*$/i.test(property) && !/[;{}<>\r\n]|\/\*/.test(value)) return;
  throw new Refusal(`\`${property}: ${value}\` is not one CSS value`);
}

function revisedBlock(node: Node, block: TypedDeclarations | TypedRule, revision: Revision): Cut[] {
  const { outline, inside, declarations } = block;
  const isEmptied = revision.added.length === 0 && declarations.every((each) => revision.changed.get(each) === null);
  if (!('selector' in block)) {
    const [outer = '"', inner = "'"] = outline.text[inside.end] === "'" ? `'"` : `"'`;
    const splices = revised(block, revision).map((splice) => ({
      ...splice,
      text: splice.text.replaceAll(outer, inner),
    }));
    return isEmptied ? withAttribute(node, 'style', null) : cutsIn(outline, ...splices);
  }
  const isBare = !/[{]|\/\*/.test(outline.blotted.slice(inside.start, inside.end));
  return isEmptied && isBare ? removal(outline, block) : cutsIn(outline, ...revised(block, revision));
}

/** A class that is this element's alone, and the cuts that give it one if it has none. */
export function ownClassOf(study: Study, node: Node): { name: string; cuts: Cut[] } {
  const found = classesOf(node).findLast((name) => !isSharedClass(study, node, name));
  if (found) return { name: found, cuts: [] };
  const field = /\{\{~?(?:rich |icon |image )?([\w.]+)~?\}\}/.exec(node.outline.slice(node))?.[1];
  const name = freshClass(study, field ?? classesOf(node)[0] ?? (node.name === 'div' ? 'box' : node.name));
  const old = attributeOf(node, 'class');
  if (old && !old.value) throw new Refusal('its class is worked out by the template', placeOf(node));
  return { name, cuts: withAttribute(node, 'class', old?.value ? `${node.outline.slice(old.value)} ${name}` : name) };
}

function newRule(
  study: Study,
  part: DrawnElement,
  lines: readonly { line: string; rival?: AppliedDeclaration }[],
): Cut[] {
  const { name, cuts } = ownClassOf(study, part.node);
  const home = ruleFileOf(study, part.node);
  // A tie goes to the later rule, and a partial's styles may come after these.
  const weights = lines.map(({ rival: { rule, block } = {} }) => {
    const isEarlier = block?.outline === home || /\.css$/i.test(block?.outline.file ?? '');
    return Math.ceil(((rule?.specificity ?? 0) + Number(!isEarlier)) / 1e3);
  });
  const needed = Math.max(1, ...weights);
  const outer = part.parent && classesOf(part.parent.node).find(() => part.parent?.node.outline === part.node.outline);
  const selector = needed > 1 && outer ? `.${outer} ${`.${name}`.repeat(needed - 1)}` : `.${name}`.repeat(needed);
  if (needed > 9) throw new Refusal('a rule with an `#id` styles it', placeOf(part.node));
  return [...cuts, ...withRules(home, [[selector, lines.map(({ line }) => line)]])];
}

/** Adds rules after the file's last one, set out as that is. */
export function withRules(
  outline: TypedTemplate,
  rules: readonly (readonly [selector: string, lines: readonly string[]])[],
): Cut[] {
  const sheet = outline.sheets.at(-1);
  const last = outline.rules.findLast(({ isNested }) => !isNested);
  const newLine = last ? newLineAt(outline, last.start) : `${lineBreakNear(outline.text, 0)}  `;
  const long = outline.rules.filter(({ declarations }) => declarations.length > 1);
  const listed = long.filter(({ declarations }) =>
    declarations.every(({ start }) => indentAt(outline, start) !== undefined),
  );
  const isListed = 2 * listed.length > long.length;
  const written = rules.map(([selector, lines]) => {
    const oneLine = `${newLine}${selector} { ${lines.join('; ')}; }`;
    const isTall = lines.length > 1 && (isListed || !last || oneLine.length > LONGEST_LINE);
    return isTall
      ? `${newLine}${selector} {${lines.map((line) => `${newLine}  ${line};`).join('')}${newLine}}`
      : oneLine;
  });
  if (sheet) return cutsIn(outline, insertion(sheet.start + outline.slice(sheet).trimEnd().length, written.join('')));
  const first = outline.nodes.find(
    (node) => !node.parent && (isPrinted(node) || node.kind === 'block' || node.kind === 'partial'),
  );
  const lineBreak = lineBreakNear(outline.text, 0);
  // In a partial that is used among words, a line break would print as a space.
  const isAmongWords = first?.kind !== 'element' || /^(?:span|b|i|img|svg)$/.test(first.name);
  return cutsIn(
    outline,
    insertion(first?.start ?? 0, `<style>${written.join('')}${lineBreak}</style>${isAmongWords ? '' : lineBreak}`),
  );
}
