// The asynchronous calls that device.c and mapping.c declare. Each takes its arguments from bridge.js.

/**
 * The WGPUErrorType of an error.
 * @param {GPUError | null} error
 */
function gpuErrorType(error) {
  if (!error) return 1;
  if (error instanceof GPUValidationError) return 2;
  return error instanceof GPUOutOfMemoryError ? 3 : 4;
}

/**
 * An error's message. Firefox leaves out the place and the cause of a shader's, and gives them with the module.
 * @param {GPUError | null} error
 * @param {GPUShaderModule | undefined} module
 */
async function gpuExplain(error, module) {
  if (!error || !module || /:\d+:\d+/.test(error.message)) return error?.message;
  const fault = (await module.getCompilationInfo()).messages.find(({ type }) => type === "error");
  return fault?.message ?? error.message;
}

/** @param {GPURequestAdapterOptions} options */
async function gpuFindAdapter(options) {
  if (!navigator.gpu) {
    throw new Error(
      isSecureContext
        ? "this browser has no WebGPU; update it, or try another"
        : "WebGPU needs a secure page; serve it over HTTPS or from localhost",
    );
  }
  const adapter = await navigator.gpu.requestAdapter(options);
  if (!adapter) {
    throw new Error(
      "this browser offers no WebGPU adapter; turn on its hardware acceleration, update the graphics driver, " +
        "or try another browser",
    );
  }
  return adapter;
}

/** @type {Library} */
const deviceLibrary = {
  $gpuErrorType: gpuErrorType,
  $gpuExplain: gpuExplain,
  $gpuFindAdapter: gpuFindAdapter,

  tli_js_open_instance: () => gpuHandle(null),
  tli_js_close_instance: (instance) => {
    if (gpuRelease(instance)) gpu.epoch++;
  },

  tli_js_request_adapter__deps: ["$gpuFindAdapter"],
  tli_js_request_adapter: () => {
    const [options, done] = gpuArguments();
    gpuFindAdapter(options).then(
      (adapter) => done(gpuHandle(adapter)),
      (error) => done(0, error.message),
    );
  },

  tli_js_request_device__deps: ["$gpuErrorType"],
  tli_js_request_device: (handle) => {
    const [options, done, onLost, onError] = gpuArguments();
    /** @type {GPUAdapter} */
    const adapter = gpu.objects[handle];
    adapter.requestDevice(options).then(
      (device) => {
        gpu.onError = onError;
        // Safari has the event, but no `onuncapturederror`.
        device.addEventListener("uncapturederror", (event) => {
          event.preventDefault(); // Talus logs it
          onError(gpuErrorType(event.error), event.error.message);
        });
        device.lost.then((loss) => onLost(0, loss.message));
        done(gpuHandle(device));
      },
      (error) => done(0, error.message),
    );
  },

  tli_js_has_feature: (adapter, name) => gpu.objects[adapter].features.has(gpuWord(name)),

  tli_js_describe_adapter__deps: ["$stringToUTF8"],
  tli_js_describe_adapter: (adapter, name, size) => {
    /** @type {GPUAdapterInfo} */
    const info = gpu.objects[adapter].info;
    stringToUTF8(info.description || `${info.vendor} ${info.architecture}`.trim() || "WebGPU", name, size);
    return !!info.isFallbackAdapter;
  },

  tli_js_push_scope: (device, filter) => {
    gpu.scopes.push({ filter: gpuWord(filter) });
    gpu.objects[device].pushErrorScope(gpuWord(filter));
  },

  tli_js_note_module: (module) => {
    const scope = gpu.scopes.findLast(({ filter }) => filter === "validation");
    if (scope) scope.module = gpu.objects[module];
  },

  tli_js_pop_scope__deps: ["$gpuErrorType", "$gpuExplain"],
  tli_js_pop_scope: (handle) => {
    const [done] = gpuArguments();
    const { thrown, module } = gpu.scopes.pop() ?? {};
    /** @type {GPUDevice} */
    const device = gpu.objects[handle];
    device.popErrorScope().then(
      async (error) => (thrown ? done(2, thrown) : done(gpuErrorType(error), await gpuExplain(error, module))),
      (error) => done(4, error.message),
    );
  },

  tli_js_map: (buffer) => {
    const [mode, offset, size, done] = gpuArguments();
    Promise.resolve(gpuInvoke(buffer, "mapAsync", mode, offset, size) ?? Promise.reject("no such buffer")).then(
      () => done(1),
      (error) => done(0, String(error)),
    );
  },

  tli_js_copy_mapped: (buffer, offset, size, to) => {
    const range = /** @type {ArrayBuffer | undefined} */ (gpuInvoke(buffer, "getMappedRange", offset, size));
    if (range) HEAPU8.set(new Uint8Array(range), to);
    return !!range;
  },
};
autoAddDeps(deviceLibrary, "$gpu");
addToLibrary(deviceLibrary);
