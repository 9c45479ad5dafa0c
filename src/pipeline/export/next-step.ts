import type { ExportSettings } from './options.ts';

/** Where Tabletop Simulator looks for saved objects. */
export function savedObjectsFolder(platform: NodeJS.Platform): string {
  if (platform === 'win32') return '%USERPROFILE%\\Documents\\My Games\\Tabletop Simulator\\Saves\\Saved Objects';
  return `${platform === 'darwin' ? '~/Library' : '~/.local/share'}/Tabletop Simulator/Saves/Saved Objects`;
}

/** How to bring an export into its program, on this computer. */
export function nextStep({ format, baseUrl }: ExportSettings): string | undefined {
  if (format === 'tts') {
    const others = baseUrl ? `Upload the pictures and PDFs to ${baseUrl}` : 'Leave the other files where they are.';
    return `Copy the .json file into ${savedObjectsFolder(process.platform)}. ${others}`;
  }
  if (format === 'pcio') return 'Import the .pcio file into a room at playingcards.io or virtualtabletop.io.';
  if (format === 'screentop') return 'what-to-type.txt says what to enter in Screentop’s editor.';
  if (format === 'cut') return 'how-to-cut.txt says how to print and cut them.';
  return undefined;
}
