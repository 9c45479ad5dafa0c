import type { VNode } from 'preact';
import { useEffect, useReducer, useState } from 'preact/hooks';
import { call } from './client.ts';
import { Empty } from './parts/controls.tsx';
import { Shell } from './shell.tsx';
import { Link } from './state/link.ts';
import { BROWSER_SHELF } from './state/stored.ts';

/** Follows the server's word on the files and the log. */
export function App(): VNode {
  const [link] = useState(() => new Link((request) => call('sync', request), BROWSER_SHELF));
  const [isListening, setListening] = useState(true);
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => {
    link.onChange = refresh;
    let events: EventSource | undefined;
    // A browser has only six connections to a server, so a tab that is out of sight gives its own up.
    function listen(): void {
      events?.close();
      if (document.hidden) return void link.sync();
      events = new EventSource('/api/events');
      events.onerror = () => setListening(false);
      events.onmessage = async ({ data }) => {
        if (data !== String(link.log?.serial) || link.failure) await link.sync();
        setListening(true);
      };
    }
    link.sync();
    listen();
    document.addEventListener('visibilitychange', listen);
  }, []);
  const { snapshot, failure } = link;
  const isConnected = isListening && !failure;
  if (!snapshot) return <Empty title={isConnected ? 'Opening the game…' : 'The studio is not running'} />;
  return <Shell link={link} snapshot={snapshot} isConnected={isConnected} />;
}
