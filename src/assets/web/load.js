// The fetches that load.c declares.

/** @typedef {{ abort: AbortController, parts?: Uint8Array[], failure?: string }} Load */

/** By the address of their C halves. @type {Record<number, Load>} */
const loads = {};

/**
 * A file's name may hold `%`, `#` or `?`, so they are special only in a full URL.
 * @param {string} path
 */
function loadUrl(path) {
  const full = /^(https?:\/\/|blob:|data:)/i.test(path);
  return new URL(full ? path : path.split("/").map(encodeURIComponent).join("/"), document.baseURI);
}

/** @type {(path: string, maxSize: number, signal: AbortSignal) => Promise<Uint8Array[]>} */
async function loadParts(path, maxSize, signal) {
  const url = loadUrl(path);
  const response = await fetch(url, { signal }).catch(() => {
    throw new Error(`${url} did not answer, or does not allow this page to read it`);
  });
  if (!response.ok) throw new Error(`${url} answered ${response.status} ${response.statusText}`.trim());
  const reader = response.body?.getReader();
  const parts = [];
  for (let size = 0, part; (part = (await reader?.read())?.value); ) {
    if ((size += part.length) > maxSize) throw new Error(`${url} is larger than the limit of ${maxSize} bytes`);
    parts.push(part);
  }
  return parts;
}

/** @type {Library} */
const loadLibrary = {
  $loads: loads,
  $loadUrl: loadUrl,
  $loadParts: loadParts,

  tli_js_fetch__deps: ["$loadUrl", "$loadParts", "$UTF8ToString"],
  tli_js_fetch: (id, path, maxSize) => {
    /** @type {Load} */
    const load = (loads[id] = { abort: new AbortController() });
    loadParts(UTF8ToString(path), maxSize, load.abort.signal).then(
      (parts) => (load.parts = parts),
      (error) => (load.failure = error.message),
    );
  },

  tli_js_fetch_poll__deps: ["$stringToUTF8"],
  tli_js_fetch_poll: (id, size, why, whySize) => {
    const { parts, failure } = loads[id];
    if (parts) HEAPU32[size >>> 2] = parts.reduce((sum, part) => sum + part.length, 0);
    if (failure) stringToUTF8(failure, why, whySize);
    return parts ? 1 : failure ? 2 : 0;
  },

  tli_js_fetch_end: (id, to) => {
    for (const part of (to && loads[id].parts) || []) {
      HEAPU8.set(part, to);
      to += part.length;
    }
    loads[id]?.abort.abort();
    delete loads[id];
  },
};
autoAddDeps(loadLibrary, "$loads");
addToLibrary(loadLibrary);
