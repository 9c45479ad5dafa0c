import type { VNode } from 'preact';
import type { PrintJob } from '../../api.ts';
import { Icon } from '../parts/icon.tsx';
import { fileUrl } from '../state/printing.ts';

export function Downloads({ job, sheetsName }: { job: PrintJob; sheetsName?: string }): VNode {
  const sizeOf = (bytes: number): string =>
    bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
  return (
    <div class="downloads">
      {job.files.map(({ name, bytes }, index) => (
        <a
          key={name}
          class={index === 0 ? 'button primary' : 'link'}
          href={fileUrl(job, name)}
          download={(name === 'sheets.pdf' && sheetsName) || name}
        >
          <Icon name="download" />
          <span class="name">{name}</span>
          <span class="count">{sizeOf(bytes)}</span>
        </a>
      ))}
    </div>
  );
}
