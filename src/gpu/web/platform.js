// The canvas as a surface, as platform.c and download.c declare it.

/** @type {Library} */
const platformLibrary = {
  tli_js_canvas_context__deps: ["$canvases"],
  tli_js_canvas_context: (id) => {
    const context = canvases[id].element.getContext("webgpu");
    // Without WebGPU, or in Firefox without an adapter, no canvas has a context. The request for an adapter says why.
    const taken = !context && document.createElement("canvas").getContext("webgpu");
    return taken ? 0 : gpuHandle(context);
  },

  tli_js_spare_context: () => gpuHandle(document.createElement("canvas").getContext("webgpu")),

  tli_js_download__deps: ["$UTF8ToString"],
  tli_js_download: (surface, name) => {
    const link = Object.assign(document.createElement("a"), { download: UTF8ToString(name) });
    /** @type {HTMLCanvasElement} */
    const canvas = gpu.objects[surface].canvas;
    canvas.toBlob((png) => png && Object.assign(link, { href: URL.createObjectURL(png) }).click());
  },

  tli_js_prefers_bgra: () => navigator.gpu.getPreferredCanvasFormat() === "bgra8unorm",

  tli_js_size_canvas: (surface, width, height) => {
    Object.assign(gpu.objects[surface].canvas, { width, height });
  },
};
autoAddDeps(platformLibrary, "$gpu");
addToLibrary(platformLibrary);
