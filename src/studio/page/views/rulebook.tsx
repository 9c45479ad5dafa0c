import type { TargetedEvent, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Empty, ProgressBar } from '../parts/controls.tsx';
import { ProblemList } from '../parts/problems.tsx';
import { useLastGood, useLatest } from '../state/latest.ts';
import { useSession } from '../state/session.ts';

export function RulebookView(): VNode {
  const { snapshot, changes } = useSession();
  const { books, revision, isBroken } = snapshot;
  const [chosen, setChosen] = useState<string>();
  const book = books.find(({ key }) => key === chosen) ?? books[0];
  const { reply, request, isCurrent, error } = useLatest('book', book && { changes, key: book.key }, revision);
  const own = request?.key === book?.key ? reply : undefined;
  const url = useLastGood(isBroken ? undefined : own?.url, book?.key ?? '');
  if (!book) {
    return (
      <Empty title="This game has no rulebook yet">
        <p>
          Write the rules in <code>rules.md</code>, and add <code>{'rulebooks: { rules: rules.md }'}</code> to
          game.yaml.
        </p>
      </Empty>
    );
  }
  return (
    <section class="browser">
      <header class="toolbar">
        <div class="segments">
          {books.map(({ key, title }) => (
            <button type="button" key={key} aria-pressed={key === book.key} onClick={() => setChosen(key)}>
              {title}
            </button>
          ))}
        </div>
        <p class="aside" role="status">
          {error ?? (isCurrent ? 'Follows the rules file and your unsaved cards as they change.' : 'Updating…')}
        </p>
      </header>
      <div class="strip">
        <ProblemList problems={own?.problems ?? []} hasPlaces />
      </div>
      {url && <BookFrame key={book.key} url={url} title={book.title} />}
      {!url && (
        <div class="empty">
          {isCurrent ? (
            <h2>Mend the errors to see the book</h2>
          ) : (
            <ProgressBar progress={{ step: 'setting the book', done: 0, total: 1 }} />
          )}
        </div>
      )}
    </section>
  );
}

/** Keeps the reader's place when the book is replaced. */
function BookFrame({ url, title }: { url: string; title: string }): VNode {
  const top = useRef(0);
  function follow({ currentTarget: { contentWindow: view } }: TargetedEvent<HTMLIFrameElement>): void {
    view?.scrollTo({ top: top.current, behavior: 'instant' });
    view?.addEventListener('scroll', () => {
      top.current = view.scrollY;
    });
  }
  return <iframe class="book" src={url} title={title} sandbox="allow-same-origin" onLoad={follow} />;
}
