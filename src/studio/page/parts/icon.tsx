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
  edit: 'm4 16 1-4 9-9 3 3-9 9zM12 5l3 3',
} as const;

type IconName = keyof typeof PATHS;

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
