import type { Assets } from '../assets/assets.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { OnProgress } from './progress.ts';

/** Writing a picture finds any damage in it. This is the last step of every run, for the pictures that were not written. */
export async function checkPictures(
  { bitmaps }: Assets,
  onProgress: OnProgress | undefined,
  problems: Problems,
): Promise<undefined> {
  await bitmaps.check(problems, (done, total) => onProgress?.({ step: 'checking pictures', done, total }));
}
