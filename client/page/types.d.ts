// Types for the page's scripts, and for what Emscripten supplies to them.

type Pointer = number;
type Place = { x: number; y: number; width: number; height: number };

/** What page.js does for the window. */
interface Page {
  readKey(): string | null;
  writeKey(text: string): void;
  saveKey(text: string): void;
  showFront(failure: string): void;
  report(text: string): void;
  showTyping(text: string | null, place: Place): void;
  copy(text: string): boolean;
  toggleFullScreen(): void;
  drawLetter(code: number, sizePx: number, bold: boolean): number[];
  copyLetter(gl: WebGL2RenderingContext, x: number, y: number): void;
}

interface WindowSettings {
  page: Page;
  canvas: HTMLCanvasElement;
  wasmBinary: ArrayBuffer;
  onAbort(): void;
}

interface WindowModule {
  ccall(name: string, result: null, types: string[], values: string[]): void;
  SDL2?: { audioContext?: AudioContext };
}

declare function createWindow(settings: WindowSettings): Promise<WindowModule>;

interface Navigator {
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}

// In bridge.js only.
declare const Module: WindowSettings;
declare const LibraryManager: { library: object };
declare const HEAP32: Int32Array;
declare const GLctx: WebGL2RenderingContext;
declare function mergeInto(library: object, functions: object): void;
declare function UTF8ToString(text: Pointer): string;
declare function stringToNewUTF8(text: string): Pointer;
