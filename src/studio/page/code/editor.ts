// CodeMirror, set up for the code pane. Nothing else imports it, so it loads only when a pane opens.
import { autocompletion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import { css } from '@codemirror/lang-css';
import { html } from '@codemirror/lang-html';
import { markdown } from '@codemirror/lang-markdown';
import { yaml } from '@codemirror/lang-yaml';
import { bracketMatching, HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { Annotation, EditorState } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Problem } from '../../api.ts';
import type { CodePaneProps } from './code-pane.tsx';

const LANGUAGES = { html: () => html({ autoCloseTags: false }), css, markdown, yaml };
const FROM_OUTSIDE = Annotation.define<true>();

const COLOURS = HighlightStyle.define([
  { tag: [tags.tagName, tags.keyword, tags.link, tags.url], color: '#3a46c0' },
  { tag: [tags.attributeName, tags.propertyName, tags.processingInstruction], color: '#8a3a8f' },
  { tag: [tags.string, tags.attributeValue, tags.className, tags.monospace], color: '#146b42' },
  { tag: [tags.number, tags.unit, tags.color, tags.atom], color: '#8a4b00' },
  { tag: tags.comment, color: '#5b6377', fontStyle: 'italic' },
  { tag: [tags.heading, tags.strong], fontWeight: '700' },
  { tag: tags.emphasis, fontStyle: 'italic' },
]);

const THEME = EditorView.theme({
  '&': { height: '100%', fontSize: '13px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'ui-monospace, Menlo, Consolas, monospace', lineHeight: '1.5' },
  '.cm-gutters': { color: 'var(--soft-ink)', backgroundColor: 'var(--paper)', borderColor: 'var(--line)' },
  '.cm-tooltip': {
    overflow: 'hidden',
    border: '1px solid var(--strong-line)',
    borderRadius: '6px',
    backgroundColor: 'var(--paper)',
    boxShadow: '0 4px 14px #0003',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { maxHeight: '15em', fontFamily: 'inherit', fontSize: '14px' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '4px 10px' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': { backgroundColor: 'var(--accent)' },
  '.cm-completionDetail': { marginLeft: '1em', fontSize: '12px', fontStyle: 'normal' },
  '.cm-activeLine': { backgroundColor: '#4553d812' },
});

export class Editor {
  readonly #view: EditorView;

  constructor(host: HTMLElement, props: () => CodePaneProps) {
    const { text, label, language, isReadOnly = false, isOneLine } = props();
    async function complete({ state, pos }: CompletionContext): Promise<CompletionResult | null> {
      const found = await props().complete?.(state.sliceDoc(0, pos), state.sliceDoc());
      return found ? { from: pos - found.typed, options: found.options } : null;
    }
    // In a shadow root its styles are sheets made by script, which the page's policy allows. A `<style>` is not.
    const root = host.attachShadow({ mode: 'open' });
    this.#view = new EditorView({
      root,
      parent: root,
      doc: text,
      extensions: [
        // With the separator given, every line ending stays as it is.
        EditorState.lineSeparator.of(text.includes('\r\n') ? '\r\n' : '\n'),
        EditorState.readOnly.of(isReadOnly),
        EditorState.languageData.of(() => [{ autocomplete: complete }]),
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        EditorView.lineWrapping,
        isOneLine
          ? EditorState.transactionFilter.of((change) =>
              change.newDoc.lines > change.startState.doc.lines ? [] : change,
            )
          : [lineNumbers(), highlightActiveLine()],
        language ? LANGUAGES[language]() : [],
        autocompletion({ icons: false }),
        bracketMatching(),
        syntaxHighlighting(COLOURS),
        keymap.of(defaultKeymap),
        THEME,
        EditorView.updateListener.of(({ state, docChanged, selectionSet, transactions }) => {
          if (transactions.some((change) => change.annotation(FROM_OUTSIDE))) return;
          if (docChanged) props().onChange?.(state.sliceDoc());
          if (selectionSet) props().onCursor?.(state.doc.lineAt(state.selection.main.head).number);
        }),
      ],
    });
  }

  /** Replaces only the part that differs, so the cursor and the scrolling stay. */
  show(text: string): void {
    const { state } = this.#view;
    if (state.sliceDoc() === text) return;
    const wanted = state.toText(text);
    const [old, now] = [state.doc.toString(), wanted.toString()];
    const shorter = Math.min(old.length, now.length);
    let [head, tail] = [0, 0];
    while (head < shorter && old[head] === now[head]) head++;
    while (head + tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
    const changes = { from: head, to: old.length - tail, insert: wanted.slice(head, now.length - tail) };
    this.#view.dispatch({ changes, annotations: FROM_OUTSIDE.of(true) });
  }

  mark(problems: readonly Problem[]): void {
    const { state } = this.#view;
    const marks = problems.map(({ line = 1, column, severity, message, hint }) => {
      const from = this.#offsetOf(line, column);
      const level = severity === 'error' || severity === 'warning' ? severity : ('info' as const);
      return {
        from,
        to: state.wordAt(from)?.to ?? from,
        severity: level,
        message: hint ? `${message}: ${hint}` : message,
      };
    });
    this.#view.dispatch(setDiagnostics(state, marks));
  }

  goTo({ line, column }: NonNullable<CodePaneProps['jump']>): void {
    const anchor = this.#offsetOf(line, column);
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    this.#view.focus();
  }

  close(): void {
    this.#view.destroy();
  }

  #offsetOf(line: number, column = 1): number {
    const { doc } = this.#view.state;
    const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    return Math.min(from + column - 1, to);
  }
}
