import { describeSpan } from '../../diagnostics/diagnostic.ts';
import { sameValue } from '../../formula/compare.ts';
import { formatValue, showValue } from '../../formula/format.ts';
import { compileFormula, describeInputs, type Formula, runFormula } from '../../formula/formula.ts';
import type { Scope } from '../../formula/scope.ts';
import { isList, NUMBER, type Value } from '../../formula/value.ts';
import type { SourceNode, SourceScalar } from '../../source/node.ts';
import { FixedScalar, scalarOf } from '../../source/plain.ts';
import { FAULT_WEIGHT, weightOf } from '../budget.ts';
import type { Context } from '../context.ts';
import { evaluateAt } from '../evaluate-at.ts';
import { coerce, readsTwoWays, reportTwoWays, textFor } from '../fields/coerce.ts';
import { readColor } from '../fields/color.ts';
import { mayBeBlank } from '../fields/schema.ts';
import { typeOfField } from '../fields/types.ts';
import { type ComputedField, fitsField } from '../fields/validate.ts';
import type { Field } from '../game.ts';
import { fillLiveValues } from '../live-values.ts';
import { entriesOf, isBlank, isFaulty, isFormula, located, nodeOf } from '../nodes.ts';
import { findRow } from '../references.ts';
import { checkIconName, marksIn } from '../text.ts';
import { checkValueSize } from '../value-size.ts';
import { nodesByField } from './keys.ts';
import { FieldRecord } from './record.ts';

/** The value of one field of a record, from what is typed for it. `undefined` after a reported error. */
export function readField(record: FieldRecord, name: string, field: Field, node?: SourceNode): Value | undefined {
  const { values, problems } = record.state.context;
  if (!values.take(weightOf(isBlank(node) ? field.default : node), record.span) || field.broken || isFaulty(node))
    return undefined;
  const errorsBefore = problems.errorCount;
  const value = readOrFill(record, name, field, node);
  if (problems.errorCount > errorsBefore) values.take(FAULT_WEIGHT, record.span);
  return value;
}

function readOrFill(record: FieldRecord, name: string, field: Field, node?: SourceNode): Value | undefined {
  const { problems } = record.state.context;
  if (node && !isBlank(node)) return readGiven(record, name, field, node);
  const span = node?.span ?? record.span;
  if (field.formula) {
    const value = compute(record, field);
    const computed =
      value !== undefined && checkValueSize(value, span, record.state.context) ? nodeOf(value, span) : undefined;
    return computed && !isFaulty(computed) ? readOrFill(record, name, withoutFormula(field), computed) : undefined;
  }
  if (field.default) return readGiven(record, name, field, field.default);
  if (field.type === 'list' && mayBeBlank(field)) return [];
  if (field.optional) return null;
  if (field.type === 'record' && mayBeBlank(field))
    return readGiven(record, name, field, { kind: 'map', entries: [], span });
  return problems.error('field-missing', span, `\`${name}\` is ${node ? 'blank' : 'missing'}`, {
    hint: 'give it a value, or declare it with `optional: true` or a `default`',
  });
}

const plainFields = new WeakMap<Field, Field>();

function withoutFormula(field: Field): ComputedField {
  if (!field.formula) return field;
  const plain = plainFields.get(field) ?? { ...field, formula: undefined, computedBy: field.formula };
  plainFields.set(field, plain);
  return plain;
}

function readGiven(record: FieldRecord, name: string, field: Field, node: SourceNode): Value | undefined {
  const { context } = record.state;
  if (field.type === 'list') return readList(record, name, field, field.of, node);
  if (field.type === 'record') {
    if (!fitsField(node.kind === 'map' ? {} : '', field, name, node, context.problems)) return undefined;
    const type = typeOfField(field, context.rowTypes);
    if (type.kind !== 'record') return undefined;
    const nodes = nodesByField(entriesOf(node), field.fields, context);
    return new FieldRecord(type, field.fields, nodes, node.span, record.state, record);
  }
  if (node.kind !== 'scalar') {
    fitsField(null, field, name, node, context.problems);
    return undefined;
  }
  const scalar = workedOut(record, field, node);
  if (!scalar) return undefined;
  if (!isBlank(scalar)) return readScalar(record, name, field, scalar);
  // A formula that gives a blank falls back on the default, unless it is the default.
  const fallback = node === field.default ? undefined : field.default;
  return readField(record, name, { ...field, formula: undefined, default: fallback }, scalar);
}

/** Runs an `=` formula in a numeric field, and the live values of a generated row. */
function workedOut(record: FieldRecord, field: Field, scalar: SourceScalar): SourceScalar | undefined {
  const { context, isGenerated } = record.state;
  if ((field.type === 'integer' || field.type === 'number') && isFormula(scalar)) {
    const value = runFormula(scalar, record.scope, context.problems, NUMBER);
    return value === undefined ? undefined : scalarOf(typeof value === 'number' ? value : null, scalar.span);
  }
  if (!isGenerated || !scalar.text.includes('`')) return scalar;
  if (!context.values.take(marksIn(scalar.text), record.span)) return undefined;
  const text = fillLiveValues(scalar, record.scope, context.problems);
  if (text === undefined) return undefined;
  return text === scalar.text ? scalar : scalarOf(text, scalar.span);
}

function readScalar(record: FieldRecord, name: string, field: Field, scalar: SourceScalar): Value | undefined {
  const { context } = record.state;
  const { problems } = context;
  const value = coerce(scalar, field);
  if (!fitsField(value, field, name, scalar, problems)) return undefined;
  switch (field.type) {
    case 'integer':
      return readsTwoWays(scalar) ? reportTwoWays(scalar, 'error', '', problems) : value;
    case 'number':
      // An inferred field has had one warning for its whole column.
      if (readsTwoWays(scalar) && !field.isInferred)
        reportTwoWays(scalar, 'warning', `, and is read as ${value}`, problems);
      return value;
    case 'text':
      if (field.standsForNumber && typeof scalar.value === 'number') return scalar.value;
      return name === 'id' ? value : markedText(record, name, scalar);
    case 'ref':
      return findRow([context.rowsOf(field.to)], located(scalar), problems);
    case 'image':
      if (field.pictures?.has(scalar.text)) return field.pictures.get(scalar.text);
      return context.files.resolve(scalar.text, scalar.span, problems);
    case 'icon':
      return checkIconName(context, scalar.text, scalar.span, problems) ? value : undefined;
    case 'color':
      return readColor(scalar, problems) === undefined ? undefined : value;
    default:
      return value;
  }
}

function markedText(record: FieldRecord, name: string, scalar: SourceScalar): string | undefined {
  const text = textFor(name, scalar);
  return keepMarkup(record, text === scalar.text ? scalar : scalarOf(text, scalar.span)) ? text : undefined;
}

/** Each mark is worked out again wherever the text is used, so it counts as a value. False beyond that limit. */
function keepMarkup(record: FieldRecord, source: SourceScalar): boolean {
  const { context, texts } = record.state;
  const marks = marksIn(source.text);
  if (marks === 0) return true;
  if (!context.values.take(marks, record.span)) return false;
  texts.push({ source, scope: record.scope });
  return true;
}

function readList(record: FieldRecord, name: string, field: Field, of: Field, node: SourceNode): Value | undefined {
  const { problems } = record.state.context;
  const items = node.kind === 'list' ? node.items : entriesOfCell(node, of);
  const values = items.map((item) => readField(record, name, of, item));
  const whole = values.filter((value) => value !== undefined);
  if (whole.length < values.length) return undefined;
  const identities = field.uniqueItems ? whole.map((value) => identityOf(nodeOf(value, node.span))) : whole;
  return fitsField(identities, field, name, node, problems) ? whole : undefined;
}

/** One value is a list of one, but a cell may hold several, between semicolons or else commas. */
function entriesOfCell(node: SourceNode, of: Field): SourceNode[] {
  if (node.kind !== 'scalar' || !node.isCell || isFormula(node) || of.type === 'list' || of.type === 'record')
    return [node];
  return node.text
    .split(node.text.includes(';') ? ';' : ',')
    .map((part) => part.trim())
    .filter((part) => part !== '')
    .map((part) => new FixedScalar(part, part, true, node.span));
}

function identityOf(node: SourceNode): string {
  if (node.kind === 'scalar') return JSON.stringify(node.value);
  return `[${(node.kind === 'list' ? node.items : node.entries.map(({ value }) => value)).map(identityOf)}]`;
}

/** A field's formula, checked once for all rows. */
export function formulaOf(field: Field, scope: Scope, context: Context): Formula | undefined {
  if (field.formula && !context.formulas.has(field)) {
    const isStrict = ['integer', 'number', 'boolean'].includes(field.type);
    const expected = isStrict ? typeOfField(field, context.rowTypes) : undefined;
    context.formulas.set(field, compileFormula(field.formula, scope, context.problems, expected));
  }
  return context.formulas.get(field);
}

function compute(record: FieldRecord, field: Field): Value | undefined {
  const { context } = record.state;
  const formula = formulaOf(field, record.scope, context);
  return formula && evaluateAt(formula, record.scope, record.span, context.problems);
}

/** Reports a typed value that its field's formula disagrees with. */
export function checkGivenValue(record: FieldRecord, name: string, field: Field, given: Value, node: SourceNode): void {
  const { context } = record.state;
  const formula = formulaOf(field, record.scope, context);
  const computed = compute(record, field);
  if (!formula || computed === undefined || sameValue(given, computed)) return;
  if (field.type === 'text' && !isList(computed) && given === formatValue(computed)) return;
  const message = `\`${name}\` is ${showValue(given)}, but \`${formula.text}\` gives ${showValue(computed)}`;
  const inputs = describeInputs(formula, record.scope);
  context.problems.error('field-mismatch', node.span, message, {
    notes: [`${inputs === undefined ? '' : `${inputs}; `}the formula is at ${describeSpan(formula.span)}`],
    hint: `change it to ${showValue(computed)}, or leave it blank to have it computed`,
  });
}
