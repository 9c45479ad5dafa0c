import type { Located } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { joined } from '../../diagnostics/wording.ts';
import type { Files } from '../../source/files.ts';
import type { SourceNode } from '../../source/node.ts';
import type { Game } from '../game.ts';
import { asScalar, child, entriesOf, located, locatedAt, quoted } from '../nodes.ts';
import { readFonts, readLanguageTag } from '../settings.ts';

/** An entry of `translations:`. */
export interface DeclaredTranslation {
  readonly language: string;
  /** As typed. It need not exist until the language is asked for. */
  readonly file: Located;
  /** A line for the credits, in the language. */
  readonly credit?: Located;
  /** Families that are added, or that take the place of those with the same name. */
  readonly fonts: Game['fonts'];
  /** The picture to print in place of each, by their names in `Files`. */
  readonly pictures: ReadonlyMap<string, string>;
}

export function readTranslations(
  node: SourceNode | undefined,
  files: Files,
  problems: Problems,
): DeclaredTranslation[] {
  const found = new Map<string, DeclaredTranslation>();
  for (const { key, keySpan, value } of entriesOf(node)) {
    const language = readLanguageTag(key, keySpan, problems);
    const scalar = asScalar(value);
    const file = scalar ? located(scalar) : locatedAt(value, 'file');
    if (language === undefined || !file) continue;
    if (!/\.po$/i.test(file.value)) {
      problems.error('value-invalid', file.span, `${quoted(file.value)} is not a PO file`, {
        hint: `write \`lang/${language}.po\``,
      });
    } else if (found.has(language)) {
      problems.error('name-repeated', keySpan, `\`${language}\` has a translation already`, {
        hint: 'remove one of them',
      });
    } else {
      const pictures = entriesOf(child(value, 'pictures')).flatMap((entry): [string, string][] => {
        const typed = asScalar(entry.value);
        const [usual, own] = [
          files.resolve(entry.key, entry.keySpan, problems),
          typed && files.resolve(typed.text, typed.span, problems),
        ];
        return usual === undefined || own === undefined ? [] : [[usual, own]];
      });
      const [credit, fonts] = [locatedAt(value, 'credit'), readFonts(child(value, 'fonts'), files, problems)];
      found.set(language, { language, file, credit, fonts, pictures: new Map(pictures) });
    }
  }
  return [...found.values()];
}

export function declaredFor(game: Game, language: string): DeclaredTranslation | undefined {
  return game.translations.find((each) => each.language === language);
}

/** The tag that `--lang` names, if it is the game's own language or one of its translations. */
export function chosenLanguage(game: Game, typed: string, problems: Problems): string | undefined {
  const language = readLanguageTag(typed, undefined, problems);
  if (language === undefined || declaredFor(game, language) || language === (game.language ?? 'en')) return language;
  const known = game.translations.map((each) => quoted(each.language));
  const start = game.isLoneFile ? 'make a game of it with `cutsheet init`, then run' : 'run';
  return problems.error('language-unknown', undefined, `\`${game.name}\` has no translation into \`${language}\``, {
    hint: `${known.length > 0 ? `use ${joined(known, 'or')}, or ` : ''}${start} \`cutsheet translate GAME ${language}\``,
  });
}
