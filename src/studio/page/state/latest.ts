import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { CallName, ReplyOf, RequestOf } from '../../api.ts';
import { datedCall, messageOf } from '../client.ts';

interface Latest<Name extends CallName> {
  /** The newest reply, which may be to an earlier request. */
  readonly reply?: ReplyOf<Name>;
  readonly request?: RequestOf<Name>;
  readonly error?: string;
  /** This very request has come back, if only with an error. */
  readonly isAnswered: boolean;
  /** The reply is true of this very request, and of the files at `revision`. Nothing else may be called current. */
  readonly isCurrent: boolean;
}

/**
 * Keeps a reply up to date with its request, and with the files' `revision`. One call is out at a time and only the
 * newest waits behind it, so fast typing cannot build a queue.
 */
export function useLatest<Name extends CallName>(
  name: Name,
  request: RequestOf<Name> | undefined,
  revision: string,
  delay = 0,
): Latest<Name> {
  const signature = request && revision + JSON.stringify(request);
  const [answer, setAnswer] = useState<Partial<Latest<Name>> & { signature?: string; revision?: string | null }>({});
  const line = useRef<{ isBusy: boolean; next?: () => Promise<void> }>({ isBusy: false }).current;

  useLayoutEffect(() => {
    if (!request) return undefined;
    const send = (): Promise<void> =>
      datedCall(name, request).then(
        (dated) => setAnswer({ ...dated, request, signature }),
        (error) => setAnswer((old) => ({ ...old, error: messageOf(error), signature })),
      );
    async function join(): Promise<void> {
      line.next = send;
      if (line.isBusy) return;
      line.isBusy = true;
      for (let next: (() => Promise<void>) | undefined = send; next; next = line.next) {
        line.next = undefined;
        await next();
      }
      line.isBusy = false;
    }
    const timer = delay > 0 ? setTimeout(join, delay) : void join();
    return () => {
      clearTimeout(timer);
      line.next = undefined;
    };
  }, [signature]);

  const isAnswered = request !== undefined && answer.signature === signature;
  const error = isAnswered ? answer.error : undefined;
  return { ...answer, error, isAnswered, isCurrent: isAnswered && !error && answer.revision === revision };
}

/** The last value that was not `undefined`, since `scope` last changed. */
export function useLastGood<T>(value: T | undefined, scope: string): T | undefined {
  const kept = useRef({ value, scope });
  if (value !== undefined || kept.current.scope !== scope) kept.current = { value, scope };
  return kept.current.value;
}
