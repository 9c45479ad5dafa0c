/** An SVG to draw at the size in pixels that it states. */
export interface RasterJob {
  readonly svg: string;
  /** Draws on white, and gives a PNG without alpha. */
  readonly opaque?: boolean;
  /** The resolution to record in the PNG. */
  readonly dpi?: number;
  /** Gives the bare pixels, four bytes each, in place of a PNG. */
  readonly raw?: boolean;
}

export type RasterReply = ({ readonly bytes: Uint8Array } | { readonly fault: string }) & {
  /** The process has grown, or is still at a drawing that was given up, and should be replaced. */
  readonly isSpent: boolean;
};
