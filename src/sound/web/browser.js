// What decode.c and device.h ask of the browser.

/** @typedef {{ sound?: AudioBuffer, failed?: boolean }} Decoding */

/** @type {{ last: number, jobs: Record<number, Decoding> }} */
const decodings = { last: 0, jobs: {} };

/** @type {Library} */
const soundLibrary = {
  $decodings: decodings,

  tli_js_decode: (file, size, rate) => {
    /** @type {Decoding} */
    const job = (decodings.jobs[++decodings.last] = {});
    new OfflineAudioContext(1, 1, rate).decodeAudioData(HEAPU8.slice(file, file + size).buffer).then(
      (sound) => (job.sound = sound),
      () => (job.failed = true),
    );
    return decodings.last;
  },

  tli_js_decode_poll: (id, facts) => {
    const { sound, failed } = decodings.jobs[id];
    if (sound) HEAPU32.set([sound.numberOfChannels, sound.length], facts >>> 2);
    return sound ? 1 : failed ? 2 : 0;
  },

  tli_js_decode_end: (id, to) => {
    const sound = decodings.jobs[id]?.sound;
    for (let channel = 0; to && sound && channel < sound.numberOfChannels; channel++) {
      const step = sound.numberOfChannels;
      sound.getChannelData(channel).forEach((sample, i) => (HEAPF32[(to >>> 2) + i * step + channel] = sample));
    }
    delete decodings.jobs[id];
  },

  tli_speaker_is_blocked: () => navigator.userActivation?.hasBeenActive === false,
};
autoAddDeps(soundLibrary, "$decodings");
addToLibrary(soundLibrary);
