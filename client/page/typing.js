// Text in and out: a real field that lies over the window's line of chat, and the clipboard.

const field = /** @type {HTMLInputElement} */ (document.getElementById("typing"));

/** @type {string | null} */
let shown = null;

/** @param {(line: string) => void} retype is given the whole line whenever it changes */
export function listenToTyping(retype) {
  field.addEventListener("input", () => retype(field.value));
  field.addEventListener("keydown", (event) => {
    if (event.isComposing || !["Enter", "Escape", "ArrowUp"].includes(event.key)) {
      event.stopPropagation();
    } else if (event.key !== "ArrowUp") {
      hide(); // now, since the next key may come before the next frame
    }
  });
}

function hide() {
  field.blur();
  field.hidden = true;
  shown = null;
}

/** @type {Page["showTyping"]} */
export function showTyping(text, place) {
  if (text === null) {
    if (!field.hidden) {
      hide();
    }
    return;
  }
  // Setting the same text would still move the caret and end a composition.
  if (text !== shown && text !== field.value) {
    field.value = text;
  }
  shown = text;
  field.style.left = `${place.x}px`;
  field.style.top = `${place.y}px`;
  field.style.width = `${place.width + 1}px`;
  field.style.height = `${place.height + 1}px`;
  field.hidden = false;
  field.focus();
}

/**
 * navigator.clipboard does not exist on plain HTTP, where most games are.
 * @type {Page["copy"]}
 */
export function copy(text) {
  const holder = document.createElement("textarea");
  holder.value = text;
  holder.readOnly = true;
  document.body.append(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  return copied;
}
