import { type UnzipFileInfo, unzipSync } from 'fflate';
import { LIMITS } from '../../diagnostics/limits.ts';

/** Ends the reading of a workbook. It never leaves this folder's entry point. */
export class WorkbookFault extends Error {
  constructor(readonly reason: 'damaged' | 'unpackedBytes' | 'nesting' | 'cells' | 'reported') {
    super(reason);
  }
}

/** Each read looks through the whole directory. */
const MOST_PARTS = 10_000;

/** Unpacks a ZIP's parts on demand, within one limit for them all. */
export class Zip {
  #room: number = LIMITS.unpackedBytes.most;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly onUnpack?: (bytes: number) => void,
  ) {}

  /** No more comes out than the part declares, so one that lies about its size is cut short, and found damaged. */
  read(name: string): Uint8Array | undefined {
    const wanted = name.toLowerCase();
    let partCount = 0;
    const filter = (part: UnzipFileInfo): boolean => {
      if (++partCount > MOST_PARTS) throw new WorkbookFault('damaged');
      if (part.name.replaceAll('\\', '/').toLowerCase() !== wanted) return false;
      const size = Math.max(part.originalSize, part.size);
      if (size > this.#room) throw new WorkbookFault('unpackedBytes');
      this.#room -= size;
      this.onUnpack?.(size);
      return true;
    };
    try {
      return Object.values(unzipSync(this.bytes, { filter }))[0];
    } catch (error) {
      throw error instanceof WorkbookFault ? error : new WorkbookFault('damaged');
    }
  }
}
