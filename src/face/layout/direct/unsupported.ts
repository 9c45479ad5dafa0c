/** The face uses something that only satori can lay out. */
export class Unsupported extends Error {}

export function decline(what: string): never {
  throw new Unsupported(what);
}
