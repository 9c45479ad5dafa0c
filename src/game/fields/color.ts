import type { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import type { SourceScalar } from '../../source/node.ts';
import { COLOR_NAMES, parseColor } from '../../units/color.ts';
import { quoted } from '../nodes.ts';
import { suggestion } from '../suggestion.ts';

/** As `#rrggbb`, or `#rrggbbaa` if it is not opaque. */
export function readColor({ text, span }: SourceScalar, problems: Problems): string | undefined {
  const color = parseColor(text);
  if (color?.startsWith('#')) return color;
  const general = 'write a name such as `teal`, or digits such as `"#1e90ff"`';
  const bareHex = parseColor(`#${text}`) === undefined ? undefined : `write \`"#${text}"\``;
  return problems.error('color-invalid', span, `${quoted(text)} is not a colour`, {
    hint: bareHex ?? suggestion('color', text, problems, () => didYouMean(text, COLOR_NAMES, general)) ?? general,
  });
}
