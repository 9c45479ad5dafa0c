import type { VNode } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { svgUrl } from '../client.ts';

/** The browser keeps the old picture up until the new one is ready, so typing does not flicker. */
export function SvgPicture({ svg, alt }: { svg: string; alt: string }): VNode {
  const url = useMemo(() => svgUrl(svg), [svg]);
  useLayoutEffect(() => () => URL.revokeObjectURL(url), [url]);
  return <img src={url} alt={alt} draggable={false} />;
}
