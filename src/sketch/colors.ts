// Colours that follow a field. Each is a CSS variable on the outermost element, so several things can share it.
import { parseColor } from '../drawing/color.ts';
import { columnsOf } from './columns.ts';
import { pathTo } from './content.ts';
import { cutsIn, type Draft, Refusal, withAttribute } from './draft.ts';
import { attributeOf } from './outline.ts';
import { restyle } from './placing.ts';
import { ownClassOf, withRules } from './restyle.ts';
import { appliedDeclarationsOf, ruleFileOf, typedValueOf, winnerOf } from './rules.ts';
import type { ColorVariable } from './sketch.ts';
import { idOf, placeOf, type Study } from './study.ts';
import type { TypedDeclaration, TypedRule } from './typed-css.ts';

/** Each is dark enough for white text, and tells itself from its neighbours in grey. */
const FIRST_COLORS = '#b23a2e #1f6391 #3d7a3a #7b4397 #a8620a #17756f #a23468 #4a5568'.split(' ');
const OTHERWISE = '#6b7280';
const LONE_FIELD = /^\{\{([\p{L}\d_.]+)\}\}$/u;

interface Choice {
  readonly rule: TypedRule;
  readonly declaration: TypedDeclaration;
  readonly attribute: string;
  readonly value: string;
}

/** The rules such as `.card[data-type="Fire"] { --tint: red }`. */
function choicesOf(study: Study, variable: string): Choice[] {
  return study.outlines
    .flatMap(({ rules }) => rules)
    .flatMap((rule) => {
      const [, attribute, value] = /^[\w.:-]*\[(data-[\w-]+)="((?:[^"\\]|\\.)*)"\]$/.exec(rule.selector) ?? [];
      const declaration = rule.declarations.findLast(({ property }) => property === variable);
      if (!attribute || value === undefined || !declaration) return [];
      const plain = value.replace(/\\([\da-f]+) /gi, (_, code: string) =>
        String.fromCodePoint(Number.parseInt(code, 16)),
      );
      return { rule, declaration, attribute, value: plain.replace(/\\(.)/g, '$1') };
    });
}

function selectorFor(root: string, attribute: string, value: string): string {
  return `.${root}[${attribute}="${value.replace(/["\\<>{};,\r\n]/g, (sign) => `\\${sign.charCodeAt(0).toString(16)} `)}"]`;
}

function fieldIn({ root: { node } }: Study, attribute: string): string | undefined {
  const value = attributeOf(node, attribute)?.value;
  return value && LONE_FIELD.exec(node.outline.slice(value))?.[1];
}

export function variablesOf(study: Study): ColorVariable[] {
  const settings = appliedDeclarationsOf(study, study.root);
  return [...study.root.styled.inherited.variables].flatMap(([name, { value }]): ColorVariable | [] => {
    const winner = winnerOf(settings, name);
    const typed = winner ? typedValueOf(winner) : '';
    const [color, field] = [parseColor(value), LONE_FIELD.exec(typed)?.[1]];
    if (field && (color || value === '')) return { name, color: color ?? OTHERWISE, field };
    if (!color || /\{\{|var\(/.test(typed)) return [];
    const choices = choicesOf(study, name);
    const chooser = choices[0] && fieldIn(study, choices[0].attribute);
    const colors = choices.map(({ rule, declaration, value }) => [
      value,
      parseColor(rule.outline.slice(declaration.value)) ?? color,
    ]);
    return chooser ? { name, color, field: chooser, colors: Object.fromEntries(colors) } : { name, color };
  });
}

export function colorBy(draft: Draft, id: string, property: string, field: string): void {
  const name = variablesOf(draft.study).find((variable) => variable.field === field)?.name ?? addVariable(draft, field);
  restyle(draft, id, { [property]: `var(${name})` });
}

function addVariable(draft: Draft, field: string): string {
  const { study } = draft;
  const { node } = study.root;
  const column = columnsOf(study.sitter.game, study.sitter.component).find(({ key }) => key === field);
  if (!column || (column.type !== 'color' && !column.values))
    throw new Refusal(`\`${field}\` is no colour, nor a field with a few values that repeat`);
  const stem =
    field
      .replace(/[^a-z\d]+/gi, '-')
      .replace(/^-|-$/g, '')
      .toLowerCase() || 'field';
  const isFree = (word: string): boolean =>
    !study.outlines.some(({ text }) => new RegExp(`${word}(?![\\w-])`).test(text));
  const numbered = (word: string): string =>
    Array.from({ length: 99 }, (_, at) => (at ? `${word}-${at + 1}` : word)).find(isFree) ?? word;
  const name = numbered(`--${column.type === 'color' ? stem : `${stem}-color`}`);
  const tag = `{{${pathTo(field)}}}`;
  if (column.type === 'color') {
    const old = attributeOf(node, 'style')?.value;
    const others = old ? node.outline.slice(old).replace(/;?\s*$/, '; ') : '';
    draft.change(withAttribute(node, 'style', `${others}${name}: ${tag}`));
    return name;
  }
  restyle(draft, idOf(node), { [name]: OTHERWISE });
  const root = draft.study.root.node;
  const attribute =
    root.attributes.find((each) => each.name.startsWith('data-') && fieldIn(draft.study, each.name) === field)?.name ??
    numbered(`data-by-${stem}`);
  const own = ownClassOf(draft.study, root);
  const rules = (column.values ?? []).map(
    (value, at) =>
      [selectorFor(own.name, attribute, value), [`${name}: ${FIRST_COLORS[at % FIRST_COLORS.length]}`]] as const,
  );
  draft.change([
    ...own.cuts,
    ...withAttribute(root, attribute, tag),
    ...withRules(ruleFileOf(draft.study, root), rules),
  ]);
  return name;
}

export function recolor(draft: Draft, variable: string, value: string | undefined, color: string): void {
  const { study } = draft;
  const { node } = study.root;
  if (!parseColor(color)) throw new Refusal(`\`${color}\` is not a colour`);
  const choices = choicesOf(study, variable);
  const found = choices.findLast((choice) => choice.value === value);
  if (value === undefined) restyle(draft, idOf(node), { [variable]: color });
  else if (found) draft.change(cutsIn(found.rule.outline, { ...found.declaration.value, text: color }));
  else if (!choices[0]) throw new Refusal(`\`${variable}\` does not follow a field`, placeOf(node));
  else {
    const own = ownClassOf(study, node);
    const rule = [selectorFor(own.name, choices[0].attribute, value), [`${variable}: ${color}`]] as const;
    draft.change([...own.cuts, ...withRules(ruleFileOf(study, node), [rule])]);
  }
}
