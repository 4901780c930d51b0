// What only the window's scripts use of Emscripten's run time.

declare const HEAPF64: Float64Array<ArrayBuffer>;
declare function lengthBytesUTF8(text: string): number;
