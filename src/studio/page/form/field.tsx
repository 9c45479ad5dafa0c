import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { FieldInfo } from '../../api.ts';
import { isItems, isValues, summaryOf, type Value, valueAt } from '../../values.ts';
import { Icon, IconButton } from '../parts/icon.tsx';
import { ProblemList, worstOf } from '../parts/problems.tsx';
import { type FieldProps, problemsWithin } from './field-props.ts';
import { Input } from './input.tsx';

const NARROW_TYPES = ['integer', 'number', 'boolean', 'enum', 'ref', 'color'];

/** `isBrief` text takes one line. `isBare` leaves out the label, for an item of a list. */
export function FieldView(props: FieldProps & { isBrief?: boolean; isBare?: boolean }): VNode {
  const { field, path, problems, isBare } = props;
  const id = useId();
  if (field.of) return <ListField {...props} of={field.of} />;
  if (field.fields) return <RecordField {...props} fields={field.fields} />;
  const isNarrow = NARROW_TYPES.includes(field.type) && !isBare;
  const help = isBare ? undefined : field.formula ? `= ${field.formula}` : field.description;
  // Messages take a line of their own, so that no box moves or changes its width while it is typed in.
  return (
    <>
      <div class={`field ${isNarrow ? 'narrow' : ''} ${worstOf(problems) ?? ''}`} data-path={path.join('.')}>
        {!isBare && <label for={id}>{field.label}</label>}
        <Input {...props} id={id} describedBy={`${id}-help ${id}-problems`} />
        {help && (
          <p id={`${id}-help`} class="help" title={help}>
            {help}
          </p>
        )}
      </div>
      {problems.length > 0 && (
        <div id={`${id}-problems`} class="field-problems" role="status">
          <ProblemList problems={problems} />
        </div>
      )}
    </>
  );
}

function ListField({ field, of, path, name, value, shown, problems, onChange }: FieldProps & { of: FieldInfo }): VNode {
  const items = isItems(value) ? value : value === '' ? [] : [value];
  const isOfItem = (step: unknown): boolean => typeof step === 'number' && step < items.length;
  const fallback = items.length === 0 && field.hasFallback && summaryOf(shown);
  const swapUp = (index: number): Value =>
    items.toSpliced(index - 1, 2, ...items.slice(index - 1, index + 1).reverse());
  return (
    <fieldset class="group" data-path={path.join('.')}>
      <legend>{field.label}</legend>
      {field.description && <p class="help">{field.description}</p>}

      {items.map((item, index) => (
        <div key={index} class={of.fields || of.of ? 'item boxed' : 'item'}>
          <div class="fields">
            <FieldView
              field={of}
              path={[...path, index]}
              name={`${name} ${index + 1}`}
              value={item}
              shown={valueAt(shown, [index])}
              problems={problemsWithin(problems, [...path, index])}
              isBare
              onChange={(inner, typedAt) => onChange(items.with(index, inner), typedAt)}
            />
          </div>
          <div class="item-tools">
            <IconButton
              icon="close"
              label={`Remove ${name} ${index + 1}`}
              isOnce
              onClick={() => onChange(items.toSpliced(index, 1))}
            />
            {index > 0 && (
              <IconButton icon="up" label={`Move ${name} ${index + 1} up`} onClick={() => onChange(swapUp(index))} />
            )}
          </div>
        </div>
      ))}
      <ProblemList problems={problems.filter((problem) => !isOfItem(problem.path?.[path.length]))} />
      {fallback && <p class="help">Left empty, it is: {fallback}</p>}
      {items.length < (field.maxItems ?? Infinity) && (
        <button
          type="button"
          class="link"
          aria-label={`Add to ${name}`}
          onClick={() => onChange([...items, of.fields ? {} : ''])}
        >
          <Icon name="plus" /> Add
        </button>
      )}
    </fieldset>
  );
}

function RecordField(props: FieldProps & { fields: readonly FieldInfo[]; isBare?: boolean }): VNode {
  const { field, fields, path, name, value, shown, problems, isBare, onChange } = props;
  const record = isValues(value) ? value : {};
  const parts = (
    <>
      <ProblemList
        problems={problems.filter((problem) => !fields.some(({ key }) => key === problem.path?.[path.length]))}
      />
      {fields.map((inner) => (
        <FieldView
          key={inner.key}
          field={inner}
          path={[...path, inner.key]}
          name={`${name} ${inner.label.toLowerCase()}`}
          value={valueAt(record, [inner.key])}
          shown={valueAt(shown, [inner.key])}
          problems={problemsWithin(problems, [...path, inner.key])}
          isBrief={inner.formula !== undefined}
          onChange={(part, typedAt) => onChange({ ...record, [inner.key]: part }, typedAt)}
        />
      ))}
    </>
  );
  if (isBare) return parts;
  return (
    <fieldset class="group" data-path={path.join('.')}>
      <legend>{field.label}</legend>
      {field.description && <p class="help">{field.description}</p>}
      <div class="item boxed">
        <div class="fields">{parts}</div>
      </div>
    </fieldset>
  );
}
