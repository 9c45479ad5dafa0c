import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import type { Progress } from '../../../pipeline/progress.ts';
import { Icon, IconButton } from './icon.tsx';

interface Labelled<T> {
  readonly label: string;
  readonly value: T;
  onChange(value: T): void;
}

export type Choices = readonly (readonly [value: string, label: string])[];

export function Select({ label, value, choices, onChange }: Labelled<string> & { choices: Choices }): VNode {
  const id = useId();
  return (
    <div class="labelled">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {choices.map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

export function TextInput({ label, value, onChange, hint }: Labelled<string> & { hint?: string }): VNode {
  return (
    <label class="labelled">
      <span>{label}</span>
      <input type="text" value={value} placeholder={hint} onInput={(event) => onChange(event.currentTarget.value)} />
    </label>
  );
}

export function Toggle({ label, value, onChange }: Labelled<boolean>): VNode {
  return (
    <label class="toggle">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function Search({ label, value, onChange }: Labelled<string>): VNode {
  return (
    <label class="search">
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function ProgressBar({ progress: { step, done, total } }: { progress: Progress }): VNode {
  const text = `${step.charAt(0).toUpperCase()}${step.slice(1)}${total > 1 && done > 0 ? `: ${done} of ${total}` : '…'}`;
  return (
    <div class="progress">
      <span>{text}</span>
      {done > 0 ? (
        <progress key="known" aria-label={step} value={done} max={total} />
      ) : (
        <progress key="unknown" aria-label={step} />
      )}
    </div>
  );
}

interface DialogProps {
  readonly title: string;
  readonly isWide?: boolean;
  /** Nearly the whole window. */
  readonly isFull?: boolean;
  readonly children: ComponentChildren;
  readonly actions?: ComponentChildren;
  onClose(): void;
}

/** The browser's own dialog, which keeps the focus inside it and closes on Escape. */
export function Dialog({ title, isWide, isFull, children, actions, onClose }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('.dialog-body input, footer button')?.focus();
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  return (
    <dialog ref={dialog} class={isFull ? 'full' : isWide ? 'wide' : undefined} aria-label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" onClick={onClose} />
      </header>
      <div class="dialog-body">{children}</div>
      {actions && <footer>{actions}</footer>}
    </dialog>
  );
}
