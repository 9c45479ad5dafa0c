import type { TargetedEvent, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Problem } from '../../api.ts';
import { Obstacle, useOutline } from '../game/setup.tsx';
import { Empty, ProgressBar, Toggle } from '../parts/controls.tsx';
import { Icon } from '../parts/icon.tsx';
import { ProblemList, worstOf } from '../parts/problems.tsx';
import { useLatest } from '../state/latest.ts';
import { useJumps, useSession } from '../state/session.ts';
import { BROWSER_SHELF, read, useStored } from '../state/stored.ts';
import { BookDesignForm, NoRulebook, RulesSource } from './rules-source.tsx';

/** The book is set again when typing has paused for this long. */
const PAUSE_MS = 400;

export function RulebookView(): VNode {
  const { snapshot, revision, changes, conflicts, spot, goTo, textOf } = useSession();
  const outline = useOutline();
  const [isHidden, setHidden] = useStored('rules hidden', false);
  const [jump, setJump] = useState<{ line: number; column?: number }>();
  const [line, setLine] = useState<number>();
  const jumps = useJumps();
  const { books, isBroken, path } = snapshot;
  const book = books.find(({ key }) => key === spot.book) ?? books[0];
  const { reply, request, isCurrent, error } = useLatest(
    'book',
    book && { changes, key: book.key },
    revision,
    line === undefined ? 0 : PAUSE_MS,
  );
  if (!book) {
    return isBroken ? <Empty title="Mend the errors to see the book" /> : <NoRulebook outline={outline} />;
  }
  const { url, isStale, problems = [] } = (request?.key === book.key && reply) || {};
  const file = outline?.books[book.key]?.file;
  const isEditable = outline && !outline.obstacle && file !== undefined && textOf(file) !== undefined;
  const isEditing = isEditable && !isHidden;
  const isInRules = (problem: Problem): boolean => !!isEditing && problem.file === file && problem.line !== undefined;
  const isFaulty = worstOf(problems) === 'error';
  const isWhole = isCurrent && url !== undefined && !isFaulty;
  function status(): string {
    if (!isCurrent) return error ? 'Out of date' : 'Updating…';
    if (isFaulty)
      return isStale ? 'Showing the last good book' : url ? 'Parts are missing until the errors are mended' : '';
    if (conflicts.length > 0) return 'With your side of each conflict';
    return changes.length > 0 ? 'With your unsaved changes' : 'Up to date';
  }
  return (
    <section class="browser">
      <header class="toolbar stacked">
        <h1 class="unseen">Rulebook</h1>
        <div class="segments">
          {books.map(({ key, title }) => (
            <button type="button" key={key} aria-pressed={key === book.key} onClick={() => goTo({ book: key })}>
              {title}
            </button>
          ))}
        </div>
        {isEditable && <Toggle label="Edit the rules" value={!isHidden} onChange={(isOn) => setHidden(() => !isOn)} />}
        {isEditable && <BookDesignForm book={book.key} outline={outline} />}
        <p class={isFaulty || error ? 'aside fault' : 'aside'} role="status">
          {status()}
        </p>
        {isWhole && (
          <a
            class="link"
            href={url}
            download={`${book.key}.html`}
            aria-label="Download the book"
            title="Download the book"
          >
            <Icon name="download" /> <span class="off-phone">Download</span>
          </a>
        )}
      </header>
      {outline && <Obstacle outline={outline} />}
      <div class="rules">
        {isEditing && (
          <RulesSource
            file={file}
            outline={outline}
            problems={problems}
            jump={jump}
            onJump={setJump}
            onCursor={setLine}
          />
        )}
        <div class="browser">
          <div class="strip">
            <ProblemList
              problems={problems}
              hasPlaces
              nameOf={(problem) => (isInRules(problem) ? `Line ${problem.line}` : jumps.nameOf(problem))}
              onJump={(problem) =>
                isInRules(problem)
                  ? setJump({ line: problem.line ?? 1, column: problem.column })
                  : jumps.onJump(problem)
              }
            />
          </div>
          {url && (
            <BookFrame
              key={book.key}
              url={url}
              title={book.title}
              placeKey={`place ${book.key} ${path}`}
              line={line}
              onPoint={isEditing ? (at) => setJump({ line: at }) : undefined}
            />
          )}
          {!url && (
            <div class="empty">
              {isCurrent || error ? (
                <h2>{error ?? 'Mend the errors to see the book'}</h2>
              ) : (
                <ProgressBar progress={{ step: 'setting the book', done: 0, total: 1 }} />
              )}
            </div>
          )}
        </div>
      </div>
    </section>
  );
}

interface BookFrameProps {
  readonly url: string;
  readonly title: string;
  readonly placeKey: string;
  /** Of the Markdown: the block typed there is kept in sight. */
  readonly line?: number;
  onPoint?(line: number): void;
}

function reveal(view: Window | null | undefined, line: number | undefined): void {
  if (!view || line === undefined) return;
  const blocks = [...view.document.querySelectorAll<HTMLElement>('[data-line]')];
  const block = blocks
    .filter(({ dataset }) => Number(dataset.line) <= line)
    .sort((a, b) => Number(a.dataset.line) - Number(b.dataset.line))
    .at(-1);
  const { top = 0, bottom = 0 } = block?.getBoundingClientRect() ?? {};
  if (bottom < 0 || top > view.innerHeight * 0.9)
    view.scrollBy({ top: top - view.innerHeight / 3, behavior: 'instant' });
}

/** Keeps the reader's place, and adds nothing to the browser's history, where Back would find an old book. */
function BookFrame(props: BookFrameProps): VNode {
  const { url, title, placeKey, line } = props;
  const latest = useRef(props);
  latest.current = props;
  const frame = useRef<HTMLIFrameElement>(null);
  const [first] = useState(url);
  const shown = useRef(url);
  useLayoutEffect(() => {
    if (shown.current === url) return;
    shown.current = url;
    // Swapped in place, since loading it afresh would flash at every pause in typing.
    async function swap(): Promise<void> {
      const response = await fetch(url);
      const [html, view] = [await response.text(), frame.current?.contentWindow];
      if (!view || !response.ok || shown.current !== url) return;
      if (view.document.readyState !== 'complete' || view.location.href === 'about:blank')
        return view.location.replace(url);
      const top = view.scrollY;
      view.document.documentElement.innerHTML = html;
      view.scrollTo({ top, behavior: 'instant' });
      reveal(view, latest.current.line);
    }
    swap().catch(() => {});
  }, [url]);
  useLayoutEffect(() => reveal(frame.current?.contentWindow, line), [line]);
  function follow({ currentTarget: { contentWindow: view } }: TargetedEvent<HTMLIFrameElement>): void {
    if (!view || view.location.href === 'about:blank') return;
    view.scrollTo({ top: Number(read(placeKey)), behavior: 'instant' });
    view.addEventListener('scroll', () => BROWSER_SHELF.write(placeKey, String(view.scrollY)));
    view.addEventListener('click', (event) => {
      const anchor = (event.target as Element).closest('a[href^="#"]')?.getAttribute('href');
      const typedAt = (event.target as Element).closest('[data-line]')?.getAttribute('data-line');
      if (typedAt && !anchor && view.getSelection()?.isCollapsed) latest.current.onPoint?.(Number(typedAt));
      if (!anchor) return;
      event.preventDefault();
      (view.document.getElementById(anchor.slice(1)) ?? view.document.body).scrollIntoView();
    });
    // Keys go to the frame once it has been clicked, and the studio's shortcuts must still hear them.
    view.addEventListener('keydown', (event) => {
      const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
      const copy = new KeyboardEvent('keydown', { key, ctrlKey, metaKey, altKey, shiftKey, cancelable: true });
      if (!dispatchEvent(copy)) event.preventDefault();
    });
  }
  const sandbox = 'allow-same-origin allow-popups allow-popups-to-escape-sandbox';
  return <iframe ref={frame} class="book" src={first} title={title} sandbox={sandbox} onLoad={follow} />;
}
