// What Emscripten gives a --js-library: the first two while it links, the rest at run time.

/** Functions that C calls, `$name` for what only JavaScript uses, and `name__deps` for what each needs. */
type Library = {
  [name: `tli_${string}`]: ((...args: number[]) => unknown) | string[];
  [name: `$${string}`]: unknown;
};
declare function addToLibrary(library: Library): void;
declare function autoAddDeps(library: Library, name: string): void;

declare const Module: { onExit?: (code: number) => void };
declare const HEAPU8: Uint8Array<ArrayBuffer>;
declare const HEAPU32: Uint32Array<ArrayBuffer>;
declare const HEAPF32: Float32Array<ArrayBuffer>;
declare function UTF8ToString(address: number, maxBytes?: number): string;
declare function stringToUTF8(text: string, address: number, maxBytes: number): number;
declare function stringToUTF8OnStack(text: string): number;
declare function stackSave(): number;
declare function stackRestore(stack: number): void;
declare function getWasmTableEntry(address: number): (...args: number[]) => number;
declare function lengthBytesUTF8(text: string): number;
