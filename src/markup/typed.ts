import type { Inline } from './tree.ts';

const SPECIAL =
  /[\\*`]|\[(?=[[^])|\](?=[({])|\{(?=[^{}\s]+\})|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|<(?=[a-z/!])|~(?=~)|&(?=#?\w+;)/giu;

/** A paragraph as Markdown again, on one line but for its breaks, and the same however it was wrapped or spelt. */
export function typedOf(inlines: readonly Inline[]): string {
  return inlines.map(markdownOf).join('');
}

function markdownOf(inline: Inline): string {
  switch (inline.kind) {
    case 'text':
      return inline.text.replace(/[ \t]*[\r\n]+[ \t]*/g, ' ').replace(SPECIAL, '\\$&');
    case 'break':
      return '\n';
    case 'bold':
      return `**${typedOf(inline.children)}**`;
    case 'italic':
      return `*${typedOf(inline.children)}*`;
    case 'struck':
      return `~~${typedOf(inline.children)}~~`;
    case 'code':
      return /^\s*=|`/.test(inline.text) ? `\`\` ${inline.text} \`\`` : `\`${inline.text}\``;
    case 'link':
      return `[${typedOf(inline.children)}](${encoded(inline.url)})`;
    case 'icon':
      return `{${inline.name}}`;
    case 'reference':
      return `[[${inline.target}${inline.label === undefined ? '' : `|${inline.label}`}]]`;
    case 'styled': {
      const isBare = inline.children.length === 1 && inline.children[0]?.kind === 'reference';
      return (isBare ? typedOf(inline.children) : `[${typedOf(inline.children)}]`) + inline.style.value;
    }
    case 'footnote':
      return `[^${inline.label}]`;
    case 'image':
      return `![${inline.description.replace(/[[\]]/g, '\\$&')}](${encoded(inline.path)})`;
    case 'ruby':
      return `{${[inline.base, ...inline.readings].join('|')}}`;
    case 'live':
      return inline.source.replace(/\s*\n\s*/g, ' ');
  }
}

export function encoded(url: string): string {
  return url.replace(/[ ()]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
}
