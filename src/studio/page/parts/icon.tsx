import type { VNode } from 'preact';

const PATHS = {
  undo: 'M7 4 3 8l4 4M3 8h9a4.5 4.5 0 0 1 0 9H8',
  redo: 'm13 4 4 4-4 4M17 8H8a4.5 4.5 0 0 0 0 9h4',
  plus: 'M10 4v12M4 10h12',
  minus: 'M4 10h12',
  close: 'm5 5 10 10M15 5 5 15',
  copy: 'M7 7h10v10H7zM13 4V3H3v10h1',
  trash: 'M3 5h14M8 5V3h4v2M5 5l1 12h8l1-12M8.5 9v5M11.5 9v5',
  grid: 'M3 3h5.5v5.5H3zM11.5 3H17v5.5h-5.5zM3 11.5h5.5V17H3zM11.5 11.5H17V17h-5.5z',
  table: 'M3 4h14v12H3zM3 8h14M3 12h14M8 4v12',
  search: 'M14 8.5a5.5 5.5 0 1 1-11 0 5.5 5.5 0 0 1 11 0zM12.5 12.5 17 17',
  up: 'm5 12 5-5 5 5',
  down: 'm5 8 5 5 5-5',
  download: 'M10 3v10M6 9l4 4 4-4M4 17h12',
  lock: 'M5 9h10v8H5zM7 9V6a3 3 0 0 1 6 0v3',
  check: 'm4 10.5 4 4 8-9',
  error: 'M17.5 10a7.5 7.5 0 1 1-15 0 7.5 7.5 0 0 1 15 0zM7.5 7.5l5 5M12.5 7.5l-5 5',
  warning: 'M10 3 2 17h16zM10 8.5v3.5M10 14.5v.1',
  note: 'M17.5 10a7.5 7.5 0 1 1-15 0 7.5 7.5 0 0 1 15 0zM10 9.5V14M10 6.5v.1',
  revert: 'M4 3v4h4M4.5 7A6.5 6.5 0 1 1 3.5 11',
  rename: 'M10 6H3v8h7M16 6h1v8h-1M13 3v14M11 3h4M11 17h4',
  edit: 'm4 16 1-4 9-9 3 3-9 9zM12 5l3 3',
  face: 'M5 2.5h10v15H5z',
  text: 'M4 6V4h12v2M10 4v12M7.5 16h5',
  picture: 'M3 4h14v12H3zM3 14l4.5-4.5L12 14l2-2 3 3M13.5 7.5v.1',
  icon: 'm10 2.5 2.3 5 5.2.6-3.8 3.6 1 5.3-4.7-2.7L5.3 17l1-5.3-3.8-3.6 5.2-.6z',
  pips: 'M5.5 10a1.5 1.5 0 1 1-3 0 1.5 1.5 0 0 1 3 0zM11.5 10a1.5 1.5 0 1 1-3 0 1.5 1.5 0 0 1 3 0zM17.5 10a1.5 1.5 0 1 1-3 0 1.5 1.5 0 0 1 3 0z',
  shape: 'M3 7h10v10H3zM7.5 7A5 5 0 1 1 13 12.5',
  stack: 'M3 4h5.5v12H3zM11.5 4H17v12h-5.5z',
  column: 'M4 3h12v5.5H4zM4 11.5h12V17H4z',
  group: 'M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4',
  drawing: 'M3 15C6 2 9 4 10 10s4 7 7-5',
  number: 'M8 3 6 17M14 3l-2 14M4 7.5h13M3 12.5h13',
  color: 'M10 2.5c3 4 5.5 6.5 5.5 9.5a5.5 5.5 0 0 1-11 0c0-3 2.5-5.5 5.5-9.5z',
  code: 'm6.5 6-4 4 4 4M13.5 6l4 4-4 4M11.2 4 8.8 16',
  condition: 'M10 17v-6M10 11 4.5 5M10 11l5.5-6M4 9V4.5h4.5M16 9V4.5h-4.5',
  hidden: 'M2.5 10C6 3.5 14 3.5 17.5 10 14 16.5 6 16.5 2.5 10zM4 17 16 3',
  italic: 'M8 4h7M5 16h7M11.5 4l-3 12',
  capitals: 'm2 15 3.5-10L9 15M3.2 12h4.6M11 15l3.5-10L18 15M12.2 12h4.6',
  alignLeft: 'M3 2.5v15M6 5.5h11v3H6zM6 11.5h6v3H6z',
  alignCentre: 'M10 2.5v3M10 8.5v3M10 14.5v3M4 5.5h12v3H4zM6.5 11.5h7v3h-7z',
  alignRight: 'M17 2.5v15M3 5.5h11v3H3zM8 11.5h6v3H8z',
  alignTop: 'M2.5 3h15M5.5 6h3v11h-3zM11.5 6h3v6h-3z',
  alignMiddle: 'M2.5 10h3M8.5 10h3M14.5 10h3M5.5 4h3v12h-3zM11.5 6.5h3v7h-3z',
  alignBottom: 'M2.5 17h15M5.5 3h3v11h-3zM11.5 8h3v6h-3z',
  spreadAcross: 'M3 3v14M17 3v14M8.5 6h3v8h-3z',
  spreadDown: 'M3 3h14M3 17h14M6 8.5h8v3H6z',
  textLeft: 'M3 5h14M3 10h8M3 15h11',
  textCentre: 'M3 5h14M6 10h8M4.5 15h11',
  textRight: 'M3 5h14M9 10h8M6 15h11',
  textTop: 'M3 3h14M10 16V7M7 10l3-3 3 3',
  textMiddle: 'M3 10h14M10 2v5M8 5l2 2 2-2M10 18v-5M8 15l2-2 2 2',
  textBottom: 'M3 17h14M10 4v9M7 10l3 3 3-3',
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  readonly icon: IconName;
  readonly label: string;
  readonly disabled?: boolean;
  readonly isPressed?: boolean;
  readonly isOnce?: boolean;
  onClick(): void;
}

/** For a button that the next row's takes the place of, where a double click would act on both. */
export function once(act: () => unknown): (event: MouseEvent) => void {
  return ({ detail }) => detail <= 1 && act();
}

export function IconButton({ icon, label, disabled, isPressed, isOnce, onClick }: IconButtonProps): VNode {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      aria-pressed={isPressed}
      disabled={disabled}
      onClick={isOnce ? once(onClick) : onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
