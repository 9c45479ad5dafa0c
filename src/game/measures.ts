import type { Span } from '../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { didYouMean } from '../diagnostics/suggest.ts';
import type { SourceNode } from '../source/node.ts';
import { formatSize, type Micrometres, MM, parseLength, type Size } from '../units/length.ts';
import { parseSize } from '../units/sizes.ts';
import { quoted, scalarAt } from './nodes.ts';

const LARGEST = LIMITS.pieceMillimetres.most * MM;

/** The length under `key`, if it is given and sound. */
export function lengthAt(node: SourceNode | undefined, key: string, problems: Problems): Micrometres | undefined {
  const scalar = scalarAt(node, key);
  if (!scalar) return undefined;
  const length = parseLength(scalar.text);
  if (length === undefined || length < 0) {
    const lacksUnit = typeof scalar.value === 'number' && scalar.value > 0;
    return problems.error(
      'length-invalid',
      scalar.span,
      `\`${key}\` must be a length, but it is ${quoted(scalar.text)}`,
      {
        hint: lacksUnit ? `add its unit: \`${scalar.text}mm\`` : 'write it like `3mm` or `0.125in`',
      },
    );
  }
  return length <= LARGEST
    ? length
    : reportLimit(problems, 'pieceMillimetres', scalar.span, `\`${key}\``, 'check its unit');
}

/** The size under `key`, if it is given and sound. One length is a square. */
export function sizeAt(
  node: SourceNode | undefined,
  key: string,
  named: ReadonlyMap<string, Size>,
  problems: Problems,
): Size | undefined {
  const scalar = scalarAt(node, key);
  if (!scalar) return undefined;
  const { text, span } = scalar;
  const side = parseLength(text) ?? 0;
  const size = parseSize(text, named) ?? (side > 0 ? { width: side, height: side } : undefined);
  if (size) return withinLimits(size, span, problems);
  const names = named.size > 0 ? `, or use one of ${[...named.keys()].slice(0, 9).map(quoted).join(', ')}` : '';
  const hint =
    parseSize(`${text}mm`, named) || (parseLength(`${text}mm`) ?? 0) > 0
      ? `add its unit: \`${text}mm\``
      : didYouMean(text, named.keys(), `write it like \`63x88mm\` or \`2.5x3.5in\`${names}`);
  return problems.error('size-invalid', span, `${quoted(text)} is not a size`, { hint });
}

export function withinLimits(size: Size, span: Span, problems: Problems): Size | undefined {
  if (Math.max(size.width, size.height) > LARGEST) {
    return reportLimit(
      problems,
      'pieceMillimetres',
      span,
      formatSize(size),
      'check its unit, or split it into several pieces',
    );
  }
  if (Math.min(size.width, size.height) >= MM) return size;
  return problems.error('size-invalid', span, `${formatSize(size)} is too small to cut`, { hint: 'check its unit' });
}
