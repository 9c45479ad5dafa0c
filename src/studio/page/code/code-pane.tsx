import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Problem } from '../../api.ts';
import type { Editor } from './editor.ts';

export interface Completions {
  /** How many characters before the cursor an option replaces. They also filter the options. */
  readonly typed: number;
  readonly options: readonly { readonly label: string; readonly detail?: string; readonly apply?: string }[];
}

export interface CodePaneProps {
  readonly label: string;
  readonly text: string;
  readonly language?: 'html' | 'css' | 'markdown' | 'yaml';
  readonly isReadOnly?: boolean;
  /** For a formula: no line numbers, and Enter adds no line. */
  readonly isOneLine?: boolean;
  /** Those of this file. Each is marked at its line and column. */
  readonly problems?: readonly Problem[];
  /** Puts the cursor here, counting from 1. Each jump is a new object. */
  readonly jump?: { readonly line: number; readonly column?: number };
  onChange?(text: string): void;
  onCursor?(line: number): void;
  /** Is given the text before the cursor, and all of it. */
  complete?(before: string, text: string): Completions | undefined | Promise<Completions | undefined>;
}

export function languageOf(file: string): CodePaneProps['language'] {
  return /\.css$/i.test(file) ? 'css' : /\.md$/i.test(file) ? 'markdown' : /\.ya?ml$/i.test(file) ? 'yaml' : 'html';
}

/** A code editor, loaded when first shown. It has no history of its own: Ctrl-Z goes to the log. Give each file its own `key`. */
export function CodePane(props: CodePaneProps): VNode {
  const host = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const [editor, setEditor] = useState<Editor>();
  useEffect(() => {
    const made = import('./editor.ts').then(
      ({ Editor }) => host.current && new Editor(host.current, () => latest.current),
    );
    made.then((own) => setEditor(own ?? undefined));
    return () => void made.then((own) => own?.close());
  }, []);
  useLayoutEffect(() => editor?.show(props.text));
  useLayoutEffect(() => editor?.mark(props.problems ?? []), [editor, JSON.stringify(props.problems)]);
  useLayoutEffect(() => props.jump && editor?.goTo(props.jump), [editor, props.jump]);
  return <div ref={host} class={props.isOneLine ? 'code-pane one-line' : 'code-pane'} data-logged />;
}
