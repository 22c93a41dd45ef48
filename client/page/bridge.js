// What the C code calls in the page: see view/platform/browser/page.h and lib/browser/identity.h.
// Emscripten builds this into window.js. It only converts between C's values and the page's.

mergeInto(LibraryManager.library, {
  // SDL's sound uses the last two without saying so.
  page_read_key__deps: ["malloc", "$stringToNewUTF8", "$autoResumeAudioContext", "$dynCall"],
  page_read_key: function () {
    const text = Module["page"].readKey();
    return text === null ? 0 : stringToNewUTF8(text);
  },

  /** @param {Pointer} text */
  page_write_key: function (text) {
    Module["page"].writeKey(UTF8ToString(text));
  },

  /** @param {Pointer} text */
  page_save_key: function (text) {
    Module["page"].saveKey(UTF8ToString(text));
  },

  /** @param {Pointer} failure */
  page_show_front: function (failure) {
    Module["page"].showFront(UTF8ToString(failure));
  },

  /** @param {Pointer} text */
  page_report: function (text) {
    Module["page"].report(UTF8ToString(text));
  },

  /** @type {(text: Pointer, x: number, y: number, width: number, height: number) => void} */
  page_show_typing: function (text, x, y, width, height) {
    Module["page"].showTyping(text === 0 ? null : UTF8ToString(text), { x, y, width, height });
  },

  /** @param {Pointer} text */
  page_copy: function (text) {
    return Module["page"].copy(UTF8ToString(text));
  },

  page_toggle_full_screen: function () {
    Module["page"].toggleFullScreen();
  },

  /** @type {(code: number, sizePx: number, bold: number, measures: Pointer) => void} */
  page_draw_letter: function (code, sizePx, bold, measures) {
    HEAP32.set(Module["page"].drawLetter(code, sizePx, bold !== 0), measures >>> 2);
  },

  /** @type {(x: number, y: number) => void} */
  page_copy_letter: function (x, y) {
    Module["page"].copyLetter(GLctx, x, y);
  },
});
