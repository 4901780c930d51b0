// The handle table and the argument builder that bridge.h declares, and the calls made once a draw.

/**
 * @typedef {(value: number, message?: string) => void} Listener
 * @typedef {{ thrown?: string, module?: GPUShaderModule, filter: string }} Scope
 */

const gpu = {
  /** What each handle stands for; handle 0 is nothing. @type {any[]} */
  objects: [],
  /** @type {number[]} */
  references: [0],
  /** @type {number[]} */
  freeHandles: [],
  /** The argument list being built, then each open object or array in it. @type {any[]} */
  open: [[]],
  /** C's static strings, by address. @type {Record<number, string>} */
  words: {},
  /** Open error scopes, innermost last. @type {Scope[]} */
  scopes: [],
  /** @type {Listener | null} */
  onError: null,
  /** Counts released instances, so that a listener knows when its app is gone. */
  epoch: 0,
};

/** @param {unknown} object */
function gpuHandle(object) {
  const handle = gpu.freeHandles.pop() ?? gpu.references.length;
  gpu.objects[handle] = object;
  gpu.references[handle] = 1;
  return handle;
}

/** @param {number} handle */
function gpuRelease(handle) {
  if (!handle || --gpu.references[handle]) return false;
  gpu.objects[handle] = undefined;
  gpu.freeHandles.push(handle);
  return true;
}

/** @param {number} address */
function gpuWord(address) {
  return (gpu.words[address] ??= UTF8ToString(address));
}

/** @type {(key: number, value: unknown) => void} */
function gpuPut(key, value) {
  const top = gpu.open[gpu.open.length - 1];
  if (key) top[gpuWord(key)] = value;
  else top.push(value);
}

/** @returns {any[]} */
function gpuArguments() {
  return gpu.open[0].splice(0);
}

/**
 * Browsers throw for some mistakes that wgpu reports as validation errors; this sends them the same way.
 * @param {unknown} error
 */
function gpuThrown(error) {
  const scope = gpu.scopes.findLast(({ filter }) => filter === "validation");
  if (scope) {
    scope.thrown ??= String(error);
  } else {
    const listener = gpu.onError;
    queueMicrotask(() => listener?.(2, String(error)));
  }
}

/** @type {(self: number, method: string, ...args: unknown[]) => unknown} */
function gpuInvoke(self, method, ...args) {
  try {
    return gpu.objects[self][method](...args);
  } catch (error) {
    return gpuThrown(error);
  }
}

/** @type {(relay: number, callback: number, userdata1: number, userdata2: number) => Listener} */
function gpuListener(relay, callback, userdata1, userdata2) {
  const epoch = gpu.epoch;
  return (value, message = "") => {
    if (!callback || epoch !== gpu.epoch) return;
    const stack = stackSave();
    const text = stringToUTF8OnStack(message.slice(0, 4000));
    getWasmTableEntry(relay)(callback, value, text, userdata1, userdata2);
    stackRestore(stack);
  };
}

/** @type {Library} */
const bridgeLibrary = {
  $gpu: gpu,
  $gpu__deps: ["$gpuHandle", "$gpuRelease", "$gpuWord", "$gpuPut", "$gpuArguments", "$gpuThrown", "$gpuInvoke"],
  $gpuHandle: gpuHandle,
  $gpuRelease: gpuRelease,
  $gpuWord: gpuWord,
  $gpuWord__deps: ["$UTF8ToString"],
  $gpuPut: gpuPut,
  $gpuArguments: gpuArguments,
  $gpuThrown: gpuThrown,
  $gpuInvoke: gpuInvoke,
  $gpuListener: gpuListener,
  $gpuListener__deps: ["$stackSave", "$stackRestore", "$stringToUTF8OnStack", "$getWasmTableEntry"],

  tli_js_object: (key) => {
    const object = {};
    gpuPut(key, object);
    gpu.open.push(object);
  },
  tli_js_array: (key) => {
    /** @type {unknown[]} */
    const array = [];
    gpuPut(key, array);
    gpu.open.push(array);
  },
  tli_js_end: () => {
    gpu.open.pop();
  },
  tli_js_end_entries: (key) => gpuPut(key, Object.fromEntries(gpu.open.pop())),
  tli_js_number: (key, value) => gpuPut(key, value),
  tli_js_bool: (key, value) => gpuPut(key, !!value),
  tli_js_word: (key, word) => gpuPut(key, word ? gpuWord(word) : undefined),
  tli_js_text: (key, text, length) => gpuPut(key, UTF8ToString(text, length)),
  tli_js_bytes: (data, size) => gpuPut(0, HEAPU8.subarray(data, data + size)),
  tli_js_handle: (key, handle) => gpuPut(key, gpu.objects[handle]),
  tli_js_listener__deps: ["$gpuListener"],
  tli_js_listener: (relay, callback, userdata1, userdata2) =>
    gpuPut(0, gpuListener(relay, callback, userdata1, userdata2)),

  tli_js_call: (self, method) => {
    gpuInvoke(self, gpuWord(method), ...gpuArguments());
  },
  tli_js_create: (self, method) => gpuHandle(gpuInvoke(self, gpuWord(method), ...gpuArguments())),
  tli_js_member: (self, name) => gpuHandle(gpu.objects[self]?.[gpuWord(name)]),
  tli_js_read_number: (self, name) => gpu.objects[self]?.[gpuWord(name)] ?? 0,
  tli_js_retain: (handle) => {
    gpu.references[handle]++;
  },
  tli_js_release: (handle) => gpuRelease(handle),

  tli_js_set_pipeline: (pass, pipeline) => gpuInvoke(pass, "setPipeline", gpu.objects[pipeline]),
  tli_js_set_bind_group: (pass, index, group, offsets, count) =>
    gpuInvoke(pass, "setBindGroup", index, gpu.objects[group], HEAPU32, offsets >>> 2, count),
  tli_js_set_vertex_buffer: (pass, slot, buffer, offset, size) =>
    gpuInvoke(pass, "setVertexBuffer", slot, gpu.objects[buffer], offset, size < 0 ? undefined : size),
  tli_js_set_index_buffer: (pass, buffer, format, offset, size) =>
    gpuInvoke(pass, "setIndexBuffer", gpu.objects[buffer], gpuWord(format), offset, size < 0 ? undefined : size),
  tli_js_draw: (pass, vertices, instances, first, firstInstance) =>
    gpuInvoke(pass, "draw", vertices >>> 0, instances >>> 0, first >>> 0, firstInstance >>> 0),
  tli_js_draw_indexed: (pass, indices, instances, first, base, firstInstance) =>
    gpuInvoke(pass, "drawIndexed", indices >>> 0, instances >>> 0, first >>> 0, base, firstInstance >>> 0),
};
autoAddDeps(bridgeLibrary, "$gpu");
addToLibrary(bridgeLibrary);
