import { basename, dirname, join } from 'node:path';
import { FileError } from '../../source/system-errors.ts';
import { writeAtomically } from '../../source/write.ts';
import { hashOfContent, type Output, RECORD, readRecord, recordText } from '../ownership.ts';
import { whileLocked } from '../swap.ts';

/** If an export wrote this file, lets the next one replace it: the game now holds all that these bytes do. */
export async function markImported(path: string, bytes: Uint8Array): Promise<void> {
  const [folder, name, hash] = [dirname(path), basename(path), hashOfContent(bytes)];
  const isEdited = ({ command, files }: Output): boolean =>
    /^export (?:csv|xlsx)$/.test(command) && name in files && files[name] !== hash;
  const marked = (output: Output): Output =>
    isEdited(output) ? { ...output, files: { ...output.files, [name]: hash } } : output;
  try {
    if (!readRecord(folder)?.some(isEdited)) return;
    await whileLocked(folder, () => {
      const outputs = readRecord(folder);
      if (outputs) writeAtomically(join(folder, RECORD), recordText(outputs.map(marked)));
    });
  } catch (error) {
    // The import stands, and the next export will ask for `--force`.
    if (!(error instanceof FileError)) throw error;
  }
}
