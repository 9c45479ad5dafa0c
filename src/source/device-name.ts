/** Windows keeps these names for devices, whatever extension follows, so no file may have one. */
export function isDeviceName(fileName: string): boolean {
  return /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i.test(fileName);
}
