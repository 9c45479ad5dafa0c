// An SVG without what drawing programs note in it: authors, paths on their disks, comments, and their photos' metadata.
import { Parser } from 'htmlparser2';
import { bytesOf } from '../../drawing/svg/image.ts';

type CleanPicture = (bytes: Uint8Array, isSvg: boolean) => Promise<{ bytes: Uint8Array; type: string } | undefined>;

interface Cut {
  readonly start: number;
  readonly end: number;
  readonly replacement?: () => Promise<string>;
}

/** Elements that draw nothing: those that describe, and those of a program's own namespace. */
const NOTE_ELEMENT = /^(?:(?:svg:)?(?:metadata|title|desc)$|(?!svg:|x?html:)[^:]+:)/;
/** diagrams.net keeps its whole document in `content`. */
const NOTE_ATTRIBUTE = /^(?:content$|data-|aria-|(?!xml:|xmlns:|[^:]+:href$)[^:]+:)/;

/** Cuts the notes out of the text, so that all that draws stays as it was typed. */
export async function bareSvg(text: string, cleanPicture: CleanPicture): Promise<string> {
  const cuts: Cut[] = [];
  // A style may pick its shapes by any attribute.
  const selected = new Set(text.match(/(?<=\[)[\w-]+/g));
  let [depth, noteStart] = [0, 0];
  const cut = (start: number, replacement?: Cut['replacement']): void => {
    if (depth === 0) cuts.push({ start, end: parser.endIndex + 1, replacement });
  };
  const parser: Parser = new Parser(
    {
      onopentagname(name) {
        if (depth === 0) noteStart = parser.startIndex;
        if (depth > 0 || NOTE_ELEMENT.test(name)) depth += 1;
      },
      onopentag(_, attributes) {
        const typed = text.slice(noteStart, parser.endIndex + 1);
        cut(noteStart, () => bareTag(typed, attributes, selected, cleanPicture));
      },
      onclosetag() {
        if (depth > 0 && --depth === 0) cut(noteStart);
      },
      oncomment: () => cut(parser.startIndex),
      // The declaration goes too, since the text is saved as UTF-8 whatever it says.
      onprocessinginstruction(name) {
        if (!name.startsWith('?')) return;
        const start = text.indexOf('<?', parser.startIndex - 1);
        if (depth === 0) cuts.push({ start, end: text.indexOf('>', parser.endIndex) + 1 });
      },
    },
    { xmlMode: true },
  );
  parser.write(text);
  let [bare, kept] = ['', 0];
  for (const { start, end, replacement } of cuts) {
    bare += text.slice(kept, start) + ((await replacement?.()) ?? '');
    kept = end;
  }
  return (bare + text.slice(kept)).trimStart();
}

async function bareTag(
  typed: string,
  values: Record<string, string>,
  selected: ReadonlySet<string>,
  cleanPicture: CleanPicture,
): Promise<string> {
  const addresses = new Map<string, string>();
  for (const [name, value] of Object.entries(values)) {
    const href = value.trim();
    if (!/(?:^|:)href$/.test(name) || !/^data:/i.test(href)) continue;
    const picture = await cleanPicture(bytesOf(href), /^data:image\/svg/i.test(href));
    if (picture) addresses.set(name, `data:${picture.type};base64,${Buffer.from(picture.bytes).toString('base64')}`);
  }
  return typed.replace(/(?<!\s)\s+([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')/g, (whole, name: string) => {
    if (NOTE_ATTRIBUTE.test(name) && !selected.has(name)) return '';
    return addresses.has(name) ? ` ${name}="${addresses.get(name)}"` : whole;
  });
}
