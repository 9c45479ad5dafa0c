import { Parser } from 'htmlparser2';
import { LIMITS } from '../../diagnostics/limits.ts';
import { decode } from '../encoding.ts';
import { WorkbookFault } from './zip.ts';

export type Attributes = Readonly<Record<string, string | undefined>>;

/** Names come without their namespace prefix. `path` holds the open elements, the innermost last. */
export interface XmlVisitor {
  open?(name: string, attributes: Attributes, path: readonly string[]): void;
  text?(text: string, path: readonly string[]): void;
  close?(name: string): void;
}

const MOST_ATTRIBUTES = 200;

/** Streams a part's elements. Entities other than XML's own five are never expanded. */
export function visitXml(part: Uint8Array | undefined, visitor: XmlVisitor): void {
  if (!part) return;
  const path: string[] = [];
  let attributeCount = 0;
  const parser = new Parser(
    {
      onattribute(): void {
        if (++attributeCount > MOST_ATTRIBUTES) throw new WorkbookFault('damaged');
      },
      onopentag(tag, attributes): void {
        attributeCount = 0;
        const name = tag.slice(tag.indexOf(':') + 1);
        visitor.open?.(name, attributes, path);
        if (path.push(name) > LIMITS.nesting.most) throw new WorkbookFault('nesting');
      },
      ontext: (text): void => visitor.text?.(text, path),
      onclosetag(): void {
        const name = path.pop();
        if (name !== undefined) visitor.close?.(name);
      },
    },
    { xmlMode: true },
  );
  parser.write(decode(part).text);
  // Cut short, a sheet would pass for one with fewer rows.
  if (path.length > 0) throw new WorkbookFault('damaged');
}
