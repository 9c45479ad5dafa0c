import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';

const PAUSE_MS = 250;

/** Through `<img>`, where nothing in an SVG can run. The browser keeps the old picture up until the new one is ready. */
export function SvgPicture({ svg, alt }: { svg: string; alt: string }): VNode {
  const url = useMemo(() => `data:image/svg+xml,${encodeURIComponent(svg)}`, [svg]);
  return <img src={url} alt={alt} draggable={false} />;
}

/** Changes only when typing pauses, so that a keystroke pays for drawing the large preview alone. */
export function SmallPicture({ svg }: { svg: string }): VNode {
  const [shown, setShown] = useState(svg);
  useEffect(() => {
    const timer = setTimeout(() => setShown(svg), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [svg]);
  return <SvgPicture svg={shown} alt="" />;
}
