import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { startCall } from '../client.ts';

/** The studio's mark, which leads back to the start page where there is one. */
export function HomeLink(): VNode {
  const [hasHome, setHasHome] = useState(false);
  useEffect(() => {
    startCall('home', {}).then(
      (home) => setHasHome(home !== null),
      () => {},
    );
  }, []);
  if (!hasHome) return <img src="/favicon.svg" alt="cutsheet" />;
  return (
    <a class="home-link" href="/?start" title="Start page">
      <img src="/favicon.svg" alt="Start page" />
    </a>
  );
}
