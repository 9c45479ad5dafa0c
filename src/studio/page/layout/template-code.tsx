import type { VNode } from 'preact';
import { CodePane, type Completions, languageOf } from '../code/code-pane.tsx';
import { Select } from '../parts/controls.tsx';
import { IconButton } from '../parts/icon.tsx';
import { useSession } from '../state/session.ts';
import { useDesk } from './desk.ts';

const HELPERS = ['rich', 'icon', 'image', 'calc', 'game.name'];

/** The face's files as text, beside the canvas. Either follows the other. */
export function TemplateCode(): VNode {
  const desk = useDesk();
  const { textOf, editTexts } = useSession();
  const { file = '', jump } = desk.code ?? {};
  const { files = [], columns = [] } = desk.drawn ?? {};
  const foreign = files.find(({ name }) => name === file)?.text;
  const text = foreign ?? textOf(file);
  function complete(before: string): Completions | undefined {
    const typed = /\{\{[^{}]*?([\w.]*)$/.exec(before.slice(-200))?.[1];
    const options = [
      ...columns.map(({ key, type }) => ({ label: key, detail: type })),
      ...HELPERS.map((label) => ({ label })),
    ];
    return typed === undefined ? undefined : { typed: typed.length, options };
  }
  function follow(line: number): void {
    const thing = desk.things.find(({ place }) => place.file === file && place.line === line);
    if (thing && !desk.selected.some(({ place }) => place.file === file && place.line === line))
      desk.select([thing.id]);
  }
  return (
    <section class="template-code" aria-label="Code">
      <header>
        <Select
          label="File"
          value={file}
          choices={[...new Set([...files.map(({ name }) => name), file])].map((name) => [name, name])}
          onChange={(name) => desk.showCode({ file: name })}
        />
        <IconButton icon="close" label="Close the code" onClick={() => desk.showCode(undefined)} />
      </header>
      <CodePane
        key={file}
        label={file}
        text={text ?? ''}
        language={languageOf(file)}
        isReadOnly={foreign !== undefined || text === undefined}
        problems={desk.problems.filter((problem) => problem.file === file)}
        {...{ jump, complete }}
        onChange={(typed) => editTexts({ [file]: typed }, 'code')}
        onCursor={follow}
      />
    </section>
  );
}
