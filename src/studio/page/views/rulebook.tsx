import type { TargetedEvent, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Empty, ProgressBar } from '../parts/controls.tsx';
import { Icon } from '../parts/icon.tsx';
import { ProblemList, worstOf } from '../parts/problems.tsx';
import { useLatest } from '../state/latest.ts';
import { useJumps, useSession } from '../state/session.ts';
import { BROWSER_SHELF, read } from '../state/stored.ts';

export function RulebookView(): VNode {
  const { snapshot, revision, changes, conflicts, spot, goTo } = useSession();
  const jumps = useJumps();
  const { books, isBroken, path } = snapshot;
  const book = books.find(({ key }) => key === spot.book) ?? books[0];
  const { reply, request, isCurrent, error } = useLatest('book', book && { changes, key: book.key }, revision);
  if (!book) {
    return isBroken ? (
      <Empty title="Mend the errors to see the book" />
    ) : (
      <Empty title="This game has no rulebook yet">
        <p>
          Write the rules in <code>rules.md</code>, and add <code>{'rulebooks: { rules: rules.md }'}</code> to
          game.yaml.
        </p>
      </Empty>
    );
  }
  const { url, isStale, problems = [] } = (request?.key === book.key && reply) || {};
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
        <div class="segments">
          {books.map(({ key, title }) => (
            <button type="button" key={key} aria-pressed={key === book.key} onClick={() => goTo({ book: key })}>
              {title}
            </button>
          ))}
        </div>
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
      <div class="strip">
        <ProblemList problems={problems} hasPlaces {...jumps} />
      </div>
      {url && <BookFrame key={book.key} url={url} title={book.title} placeKey={`place ${book.key} ${path}`} />}
      {!url && (
        <div class="empty">
          {isCurrent || error ? (
            <h2>{error ?? 'Mend the errors to see the book'}</h2>
          ) : (
            <ProgressBar progress={{ step: 'setting the book', done: 0, total: 1 }} />
          )}
        </div>
      )}
    </section>
  );
}

/** Keeps the reader's place, and adds nothing to the browser's history, where Back would find an old book. */
function BookFrame({ url, title, placeKey }: { url: string; title: string; placeKey: string }): VNode {
  const frame = useRef<HTMLIFrameElement>(null);
  const [first] = useState(url);
  const shown = useRef(url);
  useLayoutEffect(() => {
    if (shown.current !== url) frame.current?.contentWindow?.location.replace(url);
    shown.current = url;
  }, [url]);
  function follow({ currentTarget: { contentWindow: view } }: TargetedEvent<HTMLIFrameElement>): void {
    if (!view || view.location.href === 'about:blank') return;
    view.scrollTo({ top: Number(read(placeKey)), behavior: 'instant' });
    view.addEventListener('scroll', () => BROWSER_SHELF.write(placeKey, String(view.scrollY)));
    view.addEventListener('click', (event) => {
      const anchor = (event.target as Element).closest('a[href^="#"]')?.getAttribute('href');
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
