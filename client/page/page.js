// Loads the window, and shows the form that comes before it.

import { copyLetter, drawLetter } from "./letters.js";
import { copy, listenToTyping, showTyping } from "./typing.js";

const KEY_FILE_MAX = 4096; // bytes
const TEXT_MAX = 4096; // characters, since arguments go on the window's stack
const IDLE_MS = 500;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (element(id));

const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
const progress = /** @type {HTMLProgressElement} */ (element("progress"));
const query = new URLSearchParams(location.search);

/** @param {string} text */
function report(text) {
  element("report").textContent = text;
}

/** @param {string} failure */
function showFront(failure) {
  showTyping(null, canvas.getBoundingClientRect());
  sessionStorage.removeItem("railhead.playing");
  element("front").hidden = element("join").hidden = false;
  report(failure);
}

/** @param {string} reason */
function giveUp(reason) {
  element("front").hidden = false;
  element("join").hidden = element("key").hidden = progress.hidden = true;
  report(`${reason} Reload the page to try again.`);
}

/** @param {string} text */
function saveKey(text) {
  const link = document.createElement("a");
  link.href = `data:application/octet-stream,${encodeURIComponent(text)}`;
  link.download = "railhead-identity.key";
  link.click();
}

function toggleFullScreen() {
  if (document.fullscreenElement) {
    document.exitFullscreen();
  } else if (document.fullscreenEnabled) {
    document.documentElement.requestFullscreen();
  }
}

async function download() {
  const response = await fetch("window.wasm");
  if (!response.ok || response.body === null) {
    throw new Error(`the server answered ${response.status}`);
  }
  const whole = response.clone().arrayBuffer();
  const reader = response.body.getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    progress.value += part.value.length;
  }
  return whole;
}

/**
 * Returns a way to call the window's functions, which view/platform/browser/page.h lists.
 * @returns {Promise<(name: string, ...texts: string[]) => void>}
 */
async function load() {
  const module = await createWindow({
    canvas,
    wasmBinary: await download(),
    onAbort: () => giveUp("The game has stopped on a fault."),
    page: {
      readKey: () => localStorage.getItem("railhead.key"),
      writeKey: (text) => localStorage.setItem("railhead.key", text),
      saveKey, showFront, report, showTyping, copy, toggleFullScreen, drawLetter, copyLetter,
    },
  });
  // Sound may start only within a gesture, and a touch counts as one only when it ends.
  for (const gesture of ["pointerup", "touchend", "keydown"]) {
    addEventListener(gesture, () => {
      if (module.SDL2 && module.SDL2.audioContext) {
        module.SDL2.audioContext.resume();
      }
    });
  }
  return (name, ...texts) =>
    module.ccall(`window_${name}`, null, texts.map(() => "string"),
                 texts.map((text) => text.slice(0, TEXT_MAX)));
}

/** @param {Awaited<ReturnType<typeof load>>} call */
function connectPage(call) {
  listenToTyping((line) => call("retype", line));
  setInterval(() => call("idle"), IDLE_MS);
  addEventListener("pagehide", () => call("leave"));
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextlost", () => {
    call("leave");
    giveUp("The browser has taken the graphics card away.");
  });
  element("export").addEventListener("click", () => call("export_key"));
  element("import").addEventListener("click", () => element("key-file").click());
  element("key-file").addEventListener("change", async () => {
    const [file] = input("key-file").files || [];
    if (file && confirm("Replace this browser's key? Unless you saved it, its names are lost.")) {
      call("import_key", await file.slice(0, KEY_FILE_MAX).text());
    }
    input("key-file").value = "";
  });
  if (navigator.keyboard) {
    navigator.keyboard.getLayoutMap().then((keys) =>
      keys.forEach((key, code) => call("learn_key", code, key)));
  }
  progress.hidden = true;
  element("key").hidden = false;
}

async function start() {
  const storedName = localStorage.getItem("railhead.name") || "";
  input("name").value = query.get("name") || storedName;
  const atOnce = query.has("name") || sessionStorage.getItem("railhead.playing") !== null;
  element("join").hidden = atOnce;
  progress.hidden = false;
  input("name").focus();

  const loading = load();
  const join = async () => {
    const call = await loading;
    const name = input("name").value.trim();
    localStorage.setItem("railhead.name", name);
    sessionStorage.setItem("railhead.playing", "yes"); // so that reloading joins again
    element("front").hidden = true;
    call("join", new URL(".", location.href).href, name, input("password").value,
         ...["follow", "view", "quality"].map((part) => query.get(part) || ""));
  };
  element("join").addEventListener("submit", (event) => {
    event.preventDefault();
    join();
  });
  connectPage(await loading);
  if (atOnce) {
    await join();
  }
}

const trial = document.createElement("canvas").getContext("webgl2");
if (trial === null) {
  element("unfit").hidden = false;
} else {
  start().catch((error) =>
    giveUp(error.name === "SecurityError"
      ? "Railhead keeps your key in this browser, so allow this site to store data."
      : `The game did not load: ${error.message || error}.`));
}
