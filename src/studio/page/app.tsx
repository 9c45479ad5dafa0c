import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Snapshot } from '../api.ts';
import { call } from './client.ts';
import { Empty } from './parts/controls.tsx';
import { Shell } from './shell.tsx';

/** Follows the server's word on the files. */
export function App(): VNode {
  const [snapshot, setSnapshot] = useState<Snapshot>();
  const [isConnected, setConnected] = useState(true);
  useEffect(() => {
    const events = new EventSource('/api/events');
    let turn = 0;
    events.onerror = () => setConnected(false);
    events.onmessage = async () => {
      const own = ++turn;
      const newest = await call('game', {}).catch(() => undefined);
      setConnected(newest !== undefined);
      if (newest && own === turn) setSnapshot(newest);
    };
    return () => events.close();
  }, []);
  if (!snapshot) return <Empty title={isConnected ? 'Opening the game…' : 'The studio is not running'} />;
  return <Shell snapshot={snapshot} isConnected={isConnected} onSnapshot={setSnapshot} />;
}
