import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

interface Viewport {
  readonly ref: RefObject<HTMLDivElement | null>;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  /** Scrolls just far enough to show what lies between these heights. */
  reveal(from: number, to: number): void;
}

/** The part of a scrolling element that is in view, so that a long list can draw only that. */
export function useViewport(): Viewport {
  const ref = useRef<HTMLDivElement>(null);
  const [box, setBox] = useState({ top: 0, width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return undefined;
    const measure = (): void =>
      setBox({ top: element.scrollTop, width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure, { passive: true });
    measure();
    return () => observer.disconnect();
  }, []);
  return {
    ...box,
    ref,
    reveal(from, to) {
      const element = ref.current;
      if (element) element.scrollTop = Math.min(from, Math.max(element.scrollTop, to - element.clientHeight));
    },
  };
}

/** The lines of equal height that are in view: the first, and the one after the last. */
export function linesInView({ top, height }: Viewport, lineHeight: number): [number, number] {
  return [Math.max(0, Math.floor(top / lineHeight)), Math.ceil((top + height) / lineHeight)];
}
