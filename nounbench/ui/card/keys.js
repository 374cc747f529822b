// Turns keys and clicks into presses of the buttons on screen, and drops those that were not meant.

const DOUBLE_TAP_MS = 300;
// Nobody reads a new card faster than this.
const READING_MS = 700;

const isField = (element) => element.matches?.("input[type=text], textarea, select");

function keyOf(event) {
  // By position too, because French keyboards need Shift for digits.
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
  return event.key?.length === 1 && digit && !/\d/.test(event.key) ? digit : event.key?.toLowerCase();
}

/** `screen()` gives what is shown now: its `element`, when it appeared (`since`), and any `onKey`. */
export function listen(root, screen) {
  function onKeyDown(event) {
    // Streamlit has shortcuts of its own, such as R to rerun.
    event.stopImmediatePropagation();
    if (event.isComposing || event.keyCode === 229 || event.ctrlKey || event.metaKey || event.altKey) return;
    const target = event.composedPath()[0];
    const key = keyOf(event);
    const typing = isField(target);
    if (key === "escape") event.preventDefault();
    if (key === "tab" || (typing && key !== "enter" && key !== "escape")) return;

    const { since, onKey } = screen();
    // A held key, or one pressed before this screen could be seen, was meant for an earlier one.
    if (event.repeat || event.timeStamp < since) {
      if (key === "enter" || (key === " " && target.matches("button"))) event.preventDefault();
      return;
    }
    if (key === "enter" && target.matches("button:not([role=radio]), a, select")) return;
    if (onKey?.(key, typing ? target : null)) return event.preventDefault();
    if (typing && key === "escape") return screen().element.focus();
    const pressed = [...root.querySelectorAll("[data-key]:enabled")].find((one) => one.dataset.key === key);
    if (pressed) {
      event.preventDefault();
      pressed.click();
    }
  }

  // Taken from the press itself, since not every browser says that a click came from a finger.
  let touchedAt = null;

  function isEarlyTap(event) {
    if (touchedAt === null || event.detail === 0) return false;
    const answers = event.target.closest(".card") && !event.target.closest(".banner");
    return touchedAt - screen().since < (answers ? READING_MS : DOUBLE_TAP_MS);
  }

  function onClick(event) {
    const isDoubleClick = event.detail > 1 && event.target.closest("button:not([role=radio])");
    if (event.isTrusted && (isDoubleClick || isEarlyTap(event))) {
      event.stopImmediatePropagation();
      event.preventDefault();
    }
  }

  addEventListener("keydown", onKeyDown, true);
  root.addEventListener("pointerdown", (event) => (touchedAt = event.pointerType === "mouse" ? null : event.timeStamp), true);
  // Nor may an early tap focus a field, and raise the keyboard.
  root.addEventListener("mousedown", (event) => isEarlyTap(event) && event.preventDefault(), true);
  root.addEventListener("click", onClick, true);
}

/** Has the browser's Back button call `close`. Gives a function to call whenever there is something to close. */
export function catchBack(close) {
  // Streamlit would take it for a move to another page.
  addEventListener("popstate", (event) => (event.stopImmediatePropagation(), close()), true);
  return () => history.state?.detour || history.pushState({ detour: true }, "");
}
