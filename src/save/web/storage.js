// The calls that storage.c declares. A browser throws where its storage is full or switched off.

/** @type {Library} */
const storageLibrary = {
  tli_js_storage_write__deps: ["$UTF8ToString"],
  tli_js_storage_write: (path, text, size) => {
    try {
      localStorage.setItem(UTF8ToString(path), UTF8ToString(text, size));
      return true;
    } catch {
      return false;
    }
  },

  tli_js_storage_read__deps: ["$UTF8ToString", "$lengthBytesUTF8", "$stringToUTF8"],
  tli_js_storage_read: (path, text, capacity) => {
    try {
      const entry = localStorage.getItem(UTF8ToString(path));
      if (entry === null) return -1;
      stringToUTF8(entry, text, capacity);
      return lengthBytesUTF8(entry);
    } catch {
      return -2;
    }
  },
};
addToLibrary(storageLibrary);
