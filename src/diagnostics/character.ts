/** A character with its code point, or the code point alone where the character would not show. */
export function describeCharacter(character: string): string {
  const code = `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
  return /\p{C}/u.test(character) ? code : `\`${character}\` (${code})`;
}
