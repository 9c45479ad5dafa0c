import type { Inline } from './tree.ts';

/** The words alone. An icon is its name, ruby its base, and a live value that is not yet worked out is as typed. */
export function plainText(inlines: readonly Inline[]): string {
  return inlines.map(wordsOf).join('');
}

function wordsOf(inline: Inline): string {
  switch (inline.kind) {
    case 'text':
    case 'code':
      return inline.text;
    case 'break':
      return '\n';
    case 'icon':
      return inline.name;
    case 'reference':
      return inline.label ?? inline.target;
    case 'ruby':
      return inline.base;
    case 'footnote':
      return '';
    case 'image':
      return inline.description;
    case 'live':
      return inline.source;
    default:
      return plainText(inline.children);
  }
}
