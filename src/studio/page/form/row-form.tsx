import type { VNode } from 'preact';
import type { CollectionInfo, FieldInfo, Problem } from '../../api.ts';
import { type Path, type Values, valueAt } from '../../values.ts';
import { RARELY_USED } from '../cards/rows.ts';
import { ProblemList } from '../parts/problems.tsx';
import { FieldView } from './field.tsx';
import { problemsWithin } from './field-props.ts';

interface RowFormProps {
  readonly collection: CollectionInfo;
  readonly values: Values;
  readonly shown: Values;
  readonly problems: readonly Problem[];
  /** The box for its effect, where it can have one. */
  readonly effect?: FieldInfo;
  readonly isReadOnly?: boolean;
  onChange(values: Values, typedAt?: string): void;
}

export function RowForm({ collection, values, shown, problems, effect, isReadOnly, onChange }: RowFormProps): VNode {
  const { fields, namedBy } = collection;
  const ordered = fields.toSorted((a, b) => Number(b.key === namedBy) - Number(a.key === namedBy));
  const rare = ordered.filter(({ key }) => RARELY_USED.includes(key));
  const usual = ordered.filter((field) => !rare.includes(field));
  const view = (field: FieldInfo): VNode => (
    <FieldView
      key={field.key}
      field={field}
      path={[field.key]}
      name={field.label}
      value={valueAt(values, [field.key])}
      shown={valueAt(shown, [field.key])}
      problems={problemsWithin(problems, [field.key])}
      isBrief={field.key === namedBy || field.key === 'id'}
      onChange={(value, typedAt) => onChange({ ...values, [field.key]: value }, typedAt)}
    />
  );
  const computed = usual.filter(({ formula }) => formula !== undefined);
  const hasRareProblem = rare.some(({ key }) => problemsWithin(problems, [key]).length > 0);
  return (
    <fieldset class="form" disabled={isReadOnly} aria-label="Fields" data-logged>
      <ProblemList
        problems={problems.filter(({ path }) => ![...fields, effect].some((field) => field && field.key === path?.[0]))}
      />
      <div class="fields">{usual.filter((field) => !computed.includes(field)).map(view)}</div>
      {effect && (
        <div class="fields effect" spellcheck={false}>
          {view(effect)}
        </div>
      )}
      {computed.length > 0 && <h3 class="overline">Worked out for you</h3>}
      {computed.length > 0 && <div class="fields">{computed.map(view)}</div>}
      <details open={hasRareProblem || undefined}>
        <summary class="overline">Id, aliases and provenance</summary>
        <div class="fields">{rare.map(view)}</div>
      </details>
    </fieldset>
  );
}

/** Puts the cursor in the field at `path`, or the nearest that holds it. */
export function focusField(within: HTMLElement | null, path: Path): void {
  const field = within?.querySelector(`[data-path="${CSS.escape(path.join('.'))}"]`);
  if (!field && path.length > 0) {
    focusField(within, path.slice(0, -1));
    return;
  }
  const holder = field ?? within?.querySelector('.panel-body');
  const control = holder?.querySelector<HTMLElement>('input, textarea, select') ?? holder?.querySelector('button');
  control?.closest('details')?.setAttribute('open', '');
  control?.focus({ preventScroll: true });
  if (control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement) control.select();
  if (field) field.scrollIntoView({ block: 'center' });
  else holder?.scrollTo(0, 0);
}
